"""The soft margin's quadratic program, by an interior point method. Its time grows in step with the samples."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from linclass_core.numerics.arrays import Mask, Matrix, Vector


@dataclass(frozen=True, eq=False)
class Optimum:
    weights: Vector
    shares: Vector
    """Each multiplier as a part of the cost, from 0 to 1."""


class Rows(Protocol):
    """A matrix Y, which may be too large to build."""

    def __len__(self) -> int: ...

    def times(self, a: Vector) -> Vector:
        """Ya"""

    def summed(self, amounts: Vector) -> Vector:
        """Σ amountᵢ yᵢ"""

    def moments(self, amounts: Vector) -> Matrix:
        """Σ amountᵢ yᵢyᵢᵀ"""


@dataclass(frozen=True, eq=False)
class _Whole:
    Y: Matrix

    def __len__(self) -> int:
        return len(self.Y)

    def times(self, a: Vector) -> Vector:
        return self.Y @ a

    def summed(self, amounts: Vector) -> Vector:
        return amounts @ self.Y

    def moments(self, amounts: Vector) -> Matrix:
        return moments(self.Y, amounts)


def moments(Y: Matrix, amounts: Vector) -> Matrix:
    weighted = Y * np.sqrt(amounts)[:, None]
    return np.asarray(weighted.T @ weighted)


def iterates(Y: Rows, stiffness: Vector, give: Vector | float = 0.0) -> Iterator[tuple[Vector, Matrix]]:
    """Toward the least ½ Σ stiffnessⱼ aⱼ² + Σ ξᵢ with Ya ≥ 1 − ξ and ξ ≥ 0: a, and the rows α, β, s and ξ.

    The shares α and β = 1 − α belong to the spare margins s = Ya + ξ − 1 and to the slacks ξ.
    Each margin also gains `give` times its share.
    """
    a, state = np.zeros(len(stiffness)), np.array([0.5, 0.5, 1.0, 2.0])[:, None] * np.ones(len(Y))
    for _ in range(200):
        yield a, state
        (alpha, _, _, slack), gap = state, float((state[:2] * state[2:]).sum())
        if gap <= 1e-13 * (stiffness @ a**2 + slack.sum() + give * alpha @ alpha):
            return
        newton = _Newton(Y, stiffness, give, a, state)
        # Mehrotra's rule: aim at no gap, see how far that gets, and aim again.
        trial = newton.step(np.zeros((2, len(Y))))[1]
        reached = state + _length(state, trial) * trial
        aim = (float((reached[:2] * reached[2:]).sum()) / gap) ** 3 * gap / (2 * len(Y))
        change, changes = newton.step(aim - trial[:2] * trial[2:])
        length = 0.99 * _length(state, changes)
        if length < 1e-6:
            return
        a, state = a + length * change, state + length * changes


def minimize(Y: Matrix, stiffness: Vector, give: Vector | float = 0.0) -> Optimum:
    """Where `iterates` lead."""
    a, state = deque(iterates(_Whole(Y), stiffness, give), maxlen=1)[0]
    alpha, beta, spare, slack = state
    shares = np.where(spare * alpha.max() > alpha, 0.0, np.where(slack > beta, 1.0, alpha))
    exact = None if np.any(give) else _exact(Y, stiffness, Optimum(a, shares))
    # Without the exact answer, a share is rounded to its bound only where that changes no margin.
    return exact or Optimum(a, np.where(np.abs(shares - alpha) < 1e-11 * alpha.max(), shares, alpha))


class _Newton:
    """The conditions for the optimum, made linear at one point."""

    def __init__(self, Y: Rows, stiffness: Vector, give: Vector | float, a: Vector, state: Matrix) -> None:
        alpha, beta, spare, slack = state
        self._Y, self._state, self._ease = Y, state, 1 / (slack / beta + spare / alpha + give)
        self._matrix = Y.moments(self._ease) + np.diag(stiffness)
        self._matrix[np.diag_indices(len(a))] *= 1 + 1e-14
        self._imbalance, self._shortfall = (
            Y.summed(alpha) - stiffness * a,
            1 + spare - slack - Y.times(a) - give * alpha,
        )

    def step(self, aims: Matrix) -> tuple[Vector, Matrix]:
        """The changes of a and of the state that take αs and βξ to their aims."""
        Y, state = self._Y, self._state
        wanted = aims / state[:2] - state[2:]
        pull = self._shortfall + wanted[0] - wanted[1]
        change = np.linalg.solve(self._matrix, self._imbalance + Y.summed(self._ease * pull))
        alpha = self._ease * (pull - Y.times(change))
        shares = np.array([alpha, -alpha])
        return change, np.vstack([shares, wanted - state[2:] / state[:2] * shares])


def _length(state: Matrix, changes: Matrix) -> float:
    """How much of a step keeps everything positive."""
    return 1 / max(float((-changes / state).max()), 1.0)


def _exact(Y: Matrix, stiffness: Vector, near: Optimum) -> Optimum | None:
    """Once it is known which samples lie on the margin, the optimum solves linear equations. None if it never is.

    A sample on the margin with its share at a bound may be misjudged at first, and shows it in the solution.
    """
    a, shares = near.weights, near.shares
    on: Mask = (shares > 0) & (shares < 1)
    for _ in range(10):
        a, shares = _solved(Y, stiffness, a, shares, on)
        margins, noise = Y @ a, 1e-10 * shares.max()
        beyond = (shares < -noise) | (shares > 1 + 1e-10)
        crossed = ~on & np.where(shares == 0, margins < 1 - 1e-9, margins > 1 + 1e-9)
        shares = np.where(shares < noise, 0.0, np.where(shares > 1 - 1e-10, 1.0, shares))
        if not (beyond | crossed).any():
            return Optimum(a, shares) if (np.abs(margins[on] - 1) < 1e-8).all() else None
        on = (on & ~beyond) | crossed
    return None


def _solved(Y: Matrix, stiffness: Vector, a: Vector, shares: Vector, on: Mask) -> tuple[Vector, Vector]:
    """The weights that put these samples on the margin and balance all pulls, and the nearest shares to match."""
    rows = Y[on] if on.any() else np.zeros((1, len(a)))
    left, values, right = np.linalg.svd(rows, full_matrices=len(rows) < len(a))
    rank = int(np.count_nonzero(values > 1e-10 * values[0]))
    left, values, held, free = left[: on.sum(), :rank], values[:rank], right[:rank], right[rank:]
    a = a + (1 - Y[on] @ a) @ left / values @ held
    pull = free @ ((shares * ~on) @ Y - stiffness * a)
    a = a + np.linalg.lstsq(free * stiffness @ free.T, pull, rcond=None)[0] @ free
    shares = shares.copy()
    shares[on] += left @ (held @ (stiffness * a - shares @ Y) / values)
    return a, shares
