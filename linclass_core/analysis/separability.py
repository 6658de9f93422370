"""The exact answer to "can a hyperplane separate these classes?", with a proof either way.

Wolfe's method finds the point of the convex hull of Y's rows that is nearest the origin. Away from
the origin that point is a solution. At the origin its coefficients give a point in both classes' hulls.
"""

from bisect import bisect_left
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from linclass_core.data.dataset import Dataset
from linclass_core.data.scaling import Scaling
from linclass_core.errors import InputError
from linclass_core.numerics.arrays import Indices, Matrix, Vector, read_only
from linclass_core.numerics.rounding import snap_to_zero

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True, eq=False)
class Separator:
    """Weights that give every sample a positive margin."""

    weights: Vector

    def holds(self, dataset: Dataset) -> bool:
        return dataset.mistakes(self.weights) == 0


@dataclass(frozen=True, eq=False)
class Overlap:
    """A point that is a weighted mean of class 1 samples, and also of class 2 samples."""

    point: Vector
    samples: Indices
    coefficients: Vector
    """One for each of `samples`; those of each class add up to 1."""

    def shares(self, dataset: Dataset, label: int) -> list[tuple[int, float]]:
        """One class's samples in order, each with its coefficient."""
        pairs = zip(self.samples.tolist(), self.coefficients.tolist(), strict=True)
        return sorted((i, share) for i, share in pairs if dataset.labels[i] == label)

    def holds(self, dataset: Dataset) -> bool:
        first, points = dataset.in_first[self.samples], dataset.samples[self.samples]
        slack = 1e-7 * np.ptp(dataset.samples, axis=0) + 1e-11 * np.abs(self.point)
        well_formed = self.point.shape == (dataset.dimension,) and self.samples.min() >= 0
        return bool(well_formed and self.coefficients.min() >= 0) and all(
            abs(self.coefficients[side].sum() - 1) < 1e-9
            and (np.abs(self.coefficients[side] @ points[side] - self.point) <= slack).all()
            for side in (first, ~first)
        )


Certificate = Separator | Overlap
_known: WeakKeyDictionary[Dataset, Certificate] = WeakKeyDictionary()


def certify(dataset: Dataset) -> Certificate:
    """The proof, worked out once for each dataset. It does not depend on the features' units."""
    if dataset not in _known:
        _known[dataset] = _certify(dataset)
    return _known[dataset]


def is_separable(dataset: Dataset) -> bool:
    return isinstance(certify(dataset), Separator)


def _certify(dataset: Dataset) -> Certificate:
    scaling = Scaling.of(dataset.samples)
    rows, shares, a = nearest_in_hull(dataset.normalized_in(scaling))
    weights = scaling.original_weights(a)
    reach = np.append(1, np.abs(dataset.samples).max(axis=0))
    terms = weights * reach
    # The tidy weights come first, but a thin gap may need every digit.
    for candidate in (np.where(snap_to_zero(terms, np.abs(terms).sum()), weights, 0.0), weights):
        if (separator := Separator(read_only(candidate))).holds(dataset):
            return separator
    samples, shares = np.array(rows)[shares > 1e-11], shares[shares > 1e-11]
    first = dataset.in_first[samples]
    shares = shares / np.where(first, shares[first].sum(), shares[~first].sum())
    point = snap_to_zero(shares[first] @ dataset.samples[samples[first]], reach[1:])
    overlap = Overlap(read_only(point), read_only(samples), read_only(shares))
    if not overlap.holds(dataset):
        raise InputError("The classes are too close, for values this large, to tell if they touch; try --standardize.")
    return overlap


def nearest_in_hull(Y: Matrix) -> tuple[list[int], Vector, Vector]:
    """`wolfe` on the rows of Y."""

    def lowest(a: Vector) -> tuple[int, Vector]:
        i = int((Y @ a).argmin())
        return i, Y[i]

    return wolfe(lowest, Y.mean(axis=0))


def wolfe(lowest: Callable[[Vector], tuple[Key, Vector]], guess: Vector) -> tuple[list[Key], Vector, Vector]:
    """The point x of a convex hull that is nearest the origin.

    `lowest(a)` names the hull's corner with the least aᵀy. The result is the corners that make up x,
    their shares in it, and a = x / ‖x‖², which scores 1 on those corners and no less on the others.
    """
    key, y = lowest(guess)
    keys, corners = [key], y[None]
    shares: Vector = np.ones(1)
    a = _nearest_in_plane(corners)[1]
    while True:
        key, y = lowest(a)
        if key in keys or y @ a > 1 - 1e-10 or len(keys) > len(y):
            return keys, shares, a
        new_keys, corners, new_shares = [*keys, key], np.vstack([corners, y]), np.append(shares, 0.0)
        goal, new_a = _nearest_in_plane(corners)
        while goal.min() < 0:
            # Walk toward the goal until a share reaches 0, and drop that corner.
            falling = np.flatnonzero(goal < 0)
            reach = new_shares[falling] / (new_shares[falling] - goal[falling])
            keep = np.arange(len(goal)) != falling[reach.argmin()]
            new_shares = np.maximum(new_shares + reach.min() * (goal - new_shares), 0)[keep]
            new_keys, corners = [k for k, kept in zip(new_keys, keep, strict=True) if kept], corners[keep]
            goal, new_a = _nearest_in_plane(corners)
        if np.linalg.norm(goal @ corners) <= 1e-15 * np.abs(corners).max():
            return new_keys, goal, new_a
        if len(new_keys) <= len(y) and new_a @ new_a <= a @ a:
            return keys, shares, a  # Only rounding is left to gain.
        keys, shares, a = new_keys, goal, new_a


def _nearest_in_plane(corners: Matrix) -> tuple[Vector, Vector]:
    """The shares of the point nearest the origin in the corners' affine hull, and the shortest a with aᵀy = 1 on all.

    Solving for a, not for the point, keeps its direction accurate when the gap is tiny.
    """
    count, size = corners.shape
    left, values, right = np.linalg.svd(corners, full_matrices=count > size)
    values = np.maximum(np.pad(values, (0, count - len(values))), 1e-30 * values[0] + 1e-100)
    along = left.sum(axis=0) / values
    shares = left @ (along / values * values[-1])
    return shares / shares.sum(), along[:size] @ right


def widest_gap(dataset: Dataset) -> Vector | None:
    """Weights of the hyperplane that bisects the nearest points of the two hulls, if the classes are separable."""
    if not is_separable(dataset):
        return None
    first, second = dataset.by_class

    def lowest(w: Vector) -> tuple[tuple[int, int], Vector]:
        i, j = int((first @ w).argmin()), int((second @ w).argmax())
        return (i, j), first[i] - second[j]

    w = wolfe(lowest, first.mean(axis=0) - second.mean(axis=0))[2]
    weights = np.append(-((first @ w).min() + (second @ w).max()) / 2, w)
    return weights if Separator(weights).holds(dataset) else None


def survivors(dataset: Dataset) -> int:
    """How many samples, from the first on, still leave a solution."""

    def impossible(count: int) -> bool:
        labels = dataset.labels[:count]
        return bool(labels.min() < labels.max()) and not is_separable(Dataset(dataset.samples[:count], labels))

    if is_separable(dataset):
        return len(dataset)
    bound = 2
    while bound < len(dataset) and not impossible(bound):
        bound *= 2
    return bisect_left(range(min(bound, len(dataset))), True, lo=bound // 2, key=impossible) - 1
