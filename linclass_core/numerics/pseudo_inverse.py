"""Pseudo-inverses whose rank and accuracy do not depend on the features' units or origin."""

from dataclasses import dataclass

import numpy as np

from linclass_core.data.dataset import Dataset
from linclass_core.data.multi import AnyDataset
from linclass_core.data.scaling import Scaling
from linclass_core.numerics.arrays import Matrix, Vector
from linclass_core.numerics.rounding import ROUNDING, decimal_scale, from_first, snap_to_zero


@dataclass(frozen=True, eq=False)
class Decomposition:
    """The SVD of centred and scaled samples, without the directions in which they do not vary."""

    left: Matrix
    values: Vector
    right: Matrix
    """Directions in which the samples vary, one in each row."""
    null: Matrix
    """The other directions."""
    noise: float
    """How much of a scaled sample may be rounding."""


def decompose(scaled: Matrix, dataset: AnyDataset, scaling: Scaling) -> Decomposition:
    n, d = scaled.shape
    left, values, right = np.linalg.svd(scaled, full_matrices=n < d)
    # Values far from the origin were rounded when they were read, and centring makes that rounding look large,
    # unless they are short decimals, whose differences are exact. One such feature must not drown the others.
    far = np.abs(scaling.centre / scaling.spread) * scaled.any(axis=0)
    for j in np.flatnonzero(far > 1e6):
        if 0 < decimal_scale(dataset.samples[:, j]) * np.abs(dataset.samples[:, j]).max() < 2**51:
            far[j] = 0
    noise = min(ROUNDING * (1 + 0.1 * float(np.linalg.norm(far))), 1e-4)
    rank = int(np.count_nonzero(values > noise * np.sqrt(n * d)))
    null = np.where(np.abs(right[rank:]) > noise, right[rank:], 0.0)
    return Decomposition(left[:, :rank], values[:rank], right[:rank], null, noise)


def part_along(vectors: Matrix, directions: Matrix) -> Matrix:
    """The projection of each row of `vectors` on the span of the rows of `directions`."""
    basis, _ = np.linalg.qr(directions.T)
    return np.asarray(vectors @ basis @ basis.T)


@dataclass(frozen=True, eq=False)
class PseudoInverse:
    matrix: Matrix
    """Y⁺"""
    rank: int

    def tidy(self, weights: Matrix, largest_target: float) -> Matrix:
        """Weights Y⁺b with exactly 0 where the terms cancel."""
        return snap_to_zero(weights, largest_target * np.abs(self.matrix).sum(axis=1))

    def times(self, b: Vector) -> Vector:
        """Y⁺b"""
        return self.tidy(self.matrix @ b, b.max())


def scaled_pinv(dataset: Dataset) -> PseudoInverse:
    """Y⁺ for the normalized samples."""
    plain = augmented_pinv(dataset)
    return PseudoInverse(np.multiply(plain.matrix, dataset.labels, order="C"), plain.rank)


def augmented_pinv(dataset: AnyDataset) -> PseudoInverse:
    """Centre and scale, invert, map back, and take the least-norm solution where there are several."""
    scaled: Matrix
    if dataset.has_bias:
        scaling = Scaling(dataset.samples[0], dataset.even_units.spread)
        scaled = from_first(dataset.samples) / scaling.spread
        centre = scaled.mean(axis=0)
    else:
        scaling = dataset.even_units
        scaled, centre = scaling.apply(dataset.samples), np.zeros(dataset.dimension)
    scaled -= centre
    parts = decompose(scaled, dataset, scaling)
    del scaled  # It is as large as the data.
    # Centred features are orthogonal to the column of ones, so the bias is solved on its own.
    slopes = parts.right / parts.values[:, None]
    columns = parts.left @ scaling.original_weights(np.column_stack([-slopes @ centre, slopes]))
    columns[:, 0] += dataset.has_bias / len(dataset)
    if len(parts.null):
        columns -= part_along(columns, scaling.original_weights(np.pad(parts.null, ((0, 0), (1, 0)))))
        columns[:, 0] *= dataset.has_bias
    return PseudoInverse(columns.T, len(parts.values) + dataset.has_bias)
