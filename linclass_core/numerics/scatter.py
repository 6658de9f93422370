"""Means and scatter matrices that keep their digits far from the origin, and Fisher's solve with Sw."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from linclass_core.data.dataset import Dataset
from linclass_core.data.multi import AnyDataset
from linclass_core.data.scaling import Scaling
from linclass_core.errors import InputError
from linclass_core.numerics.arrays import Matrix, Vector
from linclass_core.numerics.pseudo_inverse import decompose, part_along
from linclass_core.numerics.rounding import ROUNDING, from_first, snap_to_zero


def mean(X: Matrix) -> Vector:
    """Measuring from a sample keeps a constant feature's mean exact."""
    offsets = from_first(X)
    return snap_to_zero(X[0] + offsets.mean(axis=0), np.abs(offsets).mean(axis=0))


def scatter(X: Matrix) -> Matrix:
    """Σ(x − m)(x − m)ᵀ"""
    deviations = _deviations(X)
    return tidy_scatter(deviations.T @ deviations)


def tidy_scatter(matrix: Matrix) -> Matrix:
    """Its diagonal bounds the terms of every other entry, which tells a true 0 from rounding."""
    spreads = np.sqrt(matrix.diagonal())
    return snap_to_zero(matrix, np.outer(spreads, spreads))


def difference_of_means(dataset: Dataset) -> Vector:
    """m₁ − m₂. Far from the origin the means themselves have no digits to spare for it."""
    offsets = from_first(dataset.samples)
    first, second = mean(offsets[dataset.in_first]), mean(offsets[~dataset.in_first])
    return snap_to_zero(first - second, np.abs(offsets).mean(axis=0))


def _deviations(X: Matrix) -> Matrix:
    offsets = from_first(X)
    return np.asarray(offsets - offsets.mean(axis=0))


class ScatterInverse:
    """Sw⁻¹, taken from the deviations and not from Sw, which would square their rounding."""

    def __init__(self, dataset: AnyDataset) -> None:
        scaling = Scaling.of(dataset.samples)
        self._spread = scaling.spread
        deviations = np.vstack([_deviations(X) for X in dataset.by_class])
        self._parts = decompose(deviations / scaling.spread, dataset, scaling)
        self.is_singular = len(self._parts.null) > 0

    def is_zero(self, difference: Vector) -> bool:
        return bool(np.linalg.norm(difference / self._spread) <= self._parts.noise)

    def times(self, difference: Vector) -> Vector:
        """For a singular Sw, the part of the difference along which nothing scatters; failing that, Sw⁺ serves."""
        return self._times(difference, self._reaches_null(difference))

    def times_each(self, means: Matrix) -> Matrix:
        """One linear map for all the means, so that the difference of any two rows is `times` that of their means."""
        reaching = {self._reaches_null(first - second) for first, second in combinations(means, 2)}
        if len(reaching) > 1:
            raise InputError(
                "Sw is singular, and only some classes differ where nothing scatters; use --scheme pairs, "
                "or leave out the feature that is constant within each class."
            )
        return np.array([self._times(each, True in reaching) for each in means])

    def _reaches_null(self, difference: Vector) -> bool:
        return bool(np.linalg.norm(self._parts.null @ (difference / self._spread)) > 1e3 * self._parts.noise)

    def _times(self, vector: Vector, in_null: bool) -> Vector:
        parts, spread = self._parts, self._spread
        null = parts.null / spread
        if in_null:
            w = part_along(vector, null)
        else:
            w = (parts.right @ (vector / spread) / parts.values**2) @ parts.right / spread
            if self.is_singular:
                w = w - part_along(w, null)
        return snap_to_zero(w, np.abs(w * spread).max() / spread)


@dataclass(frozen=True, eq=False)
class Statistics:
    means: Matrix
    """m₁ and m₂"""
    scatters: Matrix
    """S₁ and S₂"""
    difference: Vector
    """m₁ − m₂"""

    @classmethod
    def of(cls, dataset: Dataset) -> "Statistics":
        X1, X2 = dataset.by_class
        return cls(np.array([mean(X1), mean(X2)]), np.array([scatter(X1), scatter(X2)]), difference_of_means(dataset))

    @property
    def within(self) -> Matrix:
        """Sw = S₁ + S₂"""
        return tidy_scatter(self.scatters.sum(axis=0))

    @property
    def within_inverse(self) -> Matrix:
        """Sw⁻¹ for printing, inverted with its diagonal scaled to 1 so that the features' units do not matter."""
        spreads = np.sqrt(self.within.diagonal())
        scale = np.outer(spreads, spreads)
        return np.asarray(np.linalg.pinv(self.within / scale) / scale)

    def criterion(self, w: Vector) -> float:
        """J(w) = (wᵀ(m₁ − m₂))² / wᵀSw w, which is infinite where the classes have no scatter."""
        Sw = self.within
        between, within = float(w @ self.difference) ** 2, float(w @ Sw @ w)
        if within > ROUNDING * (np.abs(w) @ np.abs(Sw) @ np.abs(w) + ROUNDING * between):
            return between / within
        return np.inf if between > ROUNDING * float(np.abs(w) @ np.abs(self.difference)) ** 2 else 0.0
