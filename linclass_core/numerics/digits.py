"""How many digits to print, so that a student who works with the printed numbers reaches the printed verdict."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from math import lcm

import numpy as np

from linclass_core.data.dataset import Dataset
from linclass_core.data.multi import MultiDataset
from linclass_core.numerics.arrays import Indices, Matrix, Vector
from linclass_core.numerics.rounding import term_sizes

USUAL_DIGITS = 4
SHORT_DIGITS = 8
"""A number with no more significant digits than this is printed in full."""
Printed = Decimal | Fraction
"""The very number that is printed."""


def is_short(value: float) -> bool:
    return abs(float(f"{value:.{SHORT_DIGITS}g}") - value) <= 1e-13 * abs(value)


def to_digits(value: float, digits: int) -> Decimal:
    """So many significant digits, but below a million no whole digit is blanked."""
    decimal = Decimal(f"{value + 0.0:.{digits - 1}e}")
    return Decimal(f"{value:.0f}") if digits <= decimal.adjusted() < 6 else decimal


def as_decimal(value: float, digits: int = USUAL_DIGITS) -> Decimal:
    """In full if it is short, else to so many digits."""
    return to_digits(value, SHORT_DIGITS if is_short(value) else digits)


def printed_weights(dataset: Dataset, weights: Vector) -> Sequence[Printed]:
    """The shortest numbers for these weights that, in exact arithmetic, misclassify the same samples."""
    usual = [as_decimal(value) for value in weights.tolist()]
    if [float(value) for value in usual] == weights.tolist() and len(dataset) > 1000:
        return usual  # Nothing was rounded, which spares a long table of a large data set the check.
    margins = dataset.margins(weights)
    for printed in _candidates(weights, has_ties=not margins.all()):
        if _agrees(dataset, printed, margins <= 0):
            return printed
    return [Decimal(repr(value)) for value in weights.tolist()]


def printed_machine(dataset: MultiDataset, weights: Matrix) -> list[list[Printed]]:
    """The shortest decimals for a machine's weights that misclassify the same samples."""
    for digits in range(USUAL_DIGITS, 18):
        printed: list[list[Printed]] = [[as_decimal(value, digits) for value in row] for row in weights.tolist()]
        short = np.array(printed, dtype=float)
        if (short == weights).all() or (dataset.misclassified(short) == dataset.misclassified(weights)).all():
            break
    return printed


def digits_for(dataset: Dataset, *several: Vector) -> int:
    """The fewest significant digits at which each of these weights misclassifies the same samples as it should."""
    for digits in range(USUAL_DIGITS, 17):
        if all(
            _agrees(dataset, [as_decimal(value, digits) for value in a.tolist()], dataset.misclassified(a))
            for a in several
        ):
            return digits
    return 17


def _candidates(weights: Vector, has_ties: bool) -> Iterator[Sequence[Printed]]:
    values = weights.tolist()
    if all(map(is_short, values)):
        yield [as_decimal(value) for value in values]
    # A sample exactly on the boundary stays there only if thirds and the like are printed as fractions.
    if has_ties:
        yield from _fractions(values)
    for digits in range(USUAL_DIGITS, 18):
        yield [as_decimal(value, digits) for value in values]
    for digits in range(SHORT_DIGITS + 1, 18):
        yield [to_digits(value, digits) for value in values]


def _fractions(values: list[float]) -> Iterator[list[Fraction]]:
    """The bias is the least accurate far from the origin, so it takes its denominator from the other weights too."""
    for most in (10**3, 10**6):
        slopes = [Fraction(value).limit_denominator(most) for value in values[1:]]
        if all(abs(slope - value) <= 1e-11 * abs(value) for slope, value in zip(slopes, values[1:], strict=True)):
            shared = lcm(*(slope.denominator for slope in slopes))
            bias = (Fraction(values[0]) * shared).limit_denominator(10**4) / shared
            if abs(bias - values[0]) <= 1e-9 * abs(values[0]):
                yield [bias, *slopes]


def _agrees(dataset: Dataset, printed: Sequence[Printed], misclassified: np.ndarray) -> bool:
    """Floating point judges the samples that are clear of the boundary, and fractions the rest."""
    Y, a = dataset.normalized, np.array([float(value) for value in printed])
    margins = Y @ a
    doubtful = np.abs(margins) <= 1e-13 * term_sizes(Y, a)
    if ((margins <= 0) != misclassified)[~doubtful].any():
        return False
    for i in np.flatnonzero(doubtful)[:200].tolist():
        margin = sum(Fraction(weight) * Fraction(repr(y)) for weight, y in zip(printed, Y[i].tolist(), strict=True))
        if (margin <= 0) != misclassified[i]:
            return False
    return True


def digits_for_means(dataset: Dataset, samples: Indices, shares: Vector, point: Vector) -> int:
    """Enough for each class's weighted mean, worked from printed shares, to be the printed point.

    They count as the same to a thousandth of each feature's range.
    """
    points, first = dataset.samples[samples], dataset.in_first[samples]
    slack = 1e-3 * np.ptp(dataset.samples, axis=0) + 1e-13 * np.abs(point)
    for digits in range(USUAL_DIGITS, 17):
        short_shares, short_point = _shortened(shares, digits), _shortened(point, digits)
        if all((np.abs(short_shares[side] @ points[side] - short_point) <= slack).all() for side in (first, ~first)):
            return digits
    return 17


def _shortened(values: Vector, digits: int) -> Matrix:
    return np.array([float(as_decimal(value, digits)) for value in values.tolist()])
