"""A student's run as it was written down: the numbers, and how far each may be from the value that it stands for."""

from dataclasses import dataclass, replace

import numpy as np

from linclass_core.numerics.arrays import Indices, Matrix, Vector

NOISE = 2e-6
"""What a program may lose to floating point, even in single precision, beside the largest value so far."""


@dataclass(frozen=True, eq=False)
class Rounded:
    """Rows of numbers. Each number's `slack` is half a unit of its last digit."""

    values: Matrix
    slack: Matrix

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, which: slice | Indices | tuple[slice, slice | Indices]) -> "Rounded":
        return Rounded(self.values[which], self.slack[which])

    def reshaped(self, width: int) -> "Rounded":
        return Rounded(self.values.reshape(-1, width), self.slack.reshape(-1, width))

    def with_noise(self, floor: Vector | float) -> "Rounded":
        sizes = np.abs(np.nan_to_num(self.values, posinf=0, neginf=0))
        noise = NOISE * np.maximum.accumulate(sizes) + 1e-11 * sizes.max(axis=1, keepdims=True) + floor
        return Rounded(self.values, self.slack + noise)

    def agrees(self, row: int, true: Matrix, doubt: Vector | float = 0.0) -> np.ndarray:
        """For each entry of a row, whether it can stand for the true value."""
        return np.asarray(np.abs(true - self.values[row]) <= self.slack[row] + doubt)

    def fits(self, row: int, true: Vector, doubt: Vector | float = 0.0) -> bool:
        return bool(self.agrees(row, true, doubt).all())


@dataclass(frozen=True)
class NamedBias:
    """A bias that stands under a name of its own, as in "w = (1, 1), b = −3"."""

    is_last: bool
    is_threshold: bool


@dataclass(frozen=True, eq=False)
class Written:
    weights: Rounded
    """A row for each step. A machine's row holds its functions one after another."""
    lines: Indices
    """Where each row stands in the file."""
    numbers: Indices | None = None
    """The student's own number for each row."""
    targets: Rounded | None = None
    """Ho-Kashyap's b, for as many rows as have it."""
    decimals: int = 0
    """The most that any number has."""
    repeats: Indices | None = None
    """How many copies of each row were dropped."""
    is_dual: bool = False
    bias: NamedBias | None = None

    def __len__(self) -> int:
        return len(self.weights)

    def rows(self, which: slice | Indices) -> "Written":
        """Some rows of the weights."""
        numbers = None if self.numbers is None else self.numbers[which]
        return Written(self.weights[which], self.lines[which], numbers, None, self.decimals, bias=self.bias)

    def without_repeats(self) -> "Written":
        """A sample that passes its test leaves the weights as they were, so its row says nothing new."""
        values = self.weights.values
        kept = np.flatnonzero(np.append(True, (values[1:] != values[:-1]).any(axis=1)))
        return replace(self.rows(kept), repeats=np.diff(kept, append=len(values)) - 1)

    def from_counts(self, Y: Matrix, bias_last: bool) -> "Written":
        """The weights a = Σ αᵢyᵢ of rows that hold the dual form's α, and perhaps the bias after it."""
        alpha, own_bias = self.weights[:, : len(Y)], self.weights[:, len(Y) :]
        values, slack = alpha.values @ Y, alpha.slack @ np.abs(Y)
        if own_bias.values.size:
            values[:, :1], slack[:, :1] = own_bias.values, own_bias.slack
        weights = Rounded(*(np.roll(part, -bias_last, axis=1) for part in (values, slack)))
        return replace(self, weights=weights, is_dual=True)

    @property
    def is_rounded(self) -> bool:
        return 0 < self.decimals < 7


def by_hand(values: Matrix, decimals: int) -> Matrix:
    """Rounded as people do it, with halves away from zero."""
    return np.asarray(np.round(values * (1 + 1e-12), decimals))


def short_forms(value: float) -> list[float]:
    """What an estimate of a positive setting may stand for, the shortest first."""
    if not 1e-12 < value < 1e12:
        return []
    forms = [float(f"{value:.{digits}g}") for digits in (1, 2, 3)]
    return list(dict.fromkeys([*forms, *([1 / round(1 / value)] if value < 0.5 else []), float(f"{value:.9g}")]))
