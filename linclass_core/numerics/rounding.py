"""Sums that come out as they do by hand, whatever the features' units or origin."""

from collections.abc import Callable

import numpy as np

from linclass_core.numerics.arrays import Matrix, Vector, in_blocks

ROUNDING = 1e-14
"""A sum this small beside its terms is 0 by hand; only floating point says otherwise."""


def snap_to_zero(sums: Matrix, sizes: Matrix | float) -> Matrix:
    """The sums with exactly 0 where their terms cancel by hand. `sizes` adds up the terms without their signs."""
    return np.where(np.abs(sums) > ROUNDING * sizes, sums, 0.0)


def term_sizes(Y: Matrix, a: Matrix) -> Matrix:
    """Ya with the signs of its terms left out."""
    return in_blocks(lambda rows: np.abs(rows) @ np.abs(a), Y)


def product(left: Matrix, right: Matrix) -> Matrix:
    """left @ right, with exactly 0 where the terms cancel."""
    return snap_to_zero(left @ right, np.abs(left) @ np.abs(right))


def total(rows: Matrix) -> Vector:
    """The sum of the rows, with exactly 0 where they cancel."""
    return snap_to_zero(rows.sum(axis=0), np.abs(rows).sum(axis=0))


def decimal_scale(values: Vector) -> float:
    """The least power of ten that makes every value whole, or 0 where there is none up to 10¹²."""
    for scale in 10.0 ** np.arange(13):
        # The first few values rule out most scales cheaply.
        if _whole_at(values[:16], scale) and _whole_at(values, scale):
            return float(scale)
    return 0.0


def _whole_at(values: Vector, scale: float) -> bool:
    return bool((np.rint(values * scale) / scale == values).all())


def exact_sums(rows: Matrix, rate: float) -> Callable[[Matrix], Matrix]:
    """Sums of `rate` times short decimals are short decimals, so rounding to their places undoes all drift."""
    scale = np.array([decimal_scale(column) for column in rows.T]) * decimal_scale(np.array([rate]))

    def by_hand(sums: Matrix) -> Matrix:
        whole = np.rint(sums * scale)
        return np.where((scale > 0) & (np.abs(whole) < 1e13), whole / np.maximum(scale, 1), sums) + 0.0

    return by_hand


def shortened(values: Vector) -> Vector:
    """Each value, or a decimal of eight digits that differs from it by no more than a solver's rounding."""
    short = values.copy()
    short[values != 0] = [float(f"{value:.8g}") for value in values[values != 0].tolist()]
    return np.where(np.abs(short - values) <= 1e-12 * np.abs(values), short, values)


def from_first(samples: Matrix) -> Matrix:
    """Each sample less the first, as by hand: 1000.3 − 1000.1 is 0.2, where floating point keeps only 12 digits."""
    differences = samples - samples[0]
    for j, column in enumerate(samples.T):
        if scale := decimal_scale(column):
            differences[:, j] = np.rint(differences[:, j] * scale) / scale
    return np.asarray(differences)
