"""The soft margin's quadratic program, by an interior point method. Its time grows in step with the samples."""

from dataclasses import dataclass

import numpy as np

from linclass_core.numerics.arrays import Mask, Matrix, Vector


@dataclass(frozen=True, eq=False)
class Optimum:
    weights: Vector
    shares: Vector
    """Each multiplier as a part of the cost, from 0 to 1."""


def minimize(Y: Matrix, stiffness: Vector, give: Vector | float = 0.0) -> Optimum:
    """Minimize ½ Σ stiffnessⱼ aⱼ² + Σ ξᵢ with Ya ≥ 1 − ξ and ξ ≥ 0. Each margin also gains `give` times its share."""
    a = np.zeros(Y.shape[1])
    # Shares α and β = 1 − α belong to the spare margins s = Ya + ξ − 1 and to the slacks ξ.
    state = np.array([0.5, 0.5, 1.0, 2.0])[:, None] * np.ones(len(Y))
    for _ in range(200):
        (alpha, _, _, slack), gap = state, float((state[:2] * state[2:]).sum())
        if gap <= 1e-13 * (stiffness @ a**2 + slack.sum() + give * alpha @ alpha):
            break
        newton = _Newton(Y, stiffness, give, a, state)
        # Mehrotra's rule: aim at no gap, see how far that gets, and aim again.
        trial = newton.step(np.zeros((2, len(Y))))[1]
        reached = state + _length(state, trial) * trial
        aim = (float((reached[:2] * reached[2:]).sum()) / gap) ** 3 * gap / (2 * len(Y))
        change, changes = newton.step(aim - trial[:2] * trial[2:])
        length = 0.99 * _length(state, changes)
        if length < 1e-6:
            break
        a, state = a + length * change, state + length * changes
    alpha, beta, spare, slack = state
    shares = np.where(spare * alpha.max() > alpha, 0.0, np.where(slack > beta, 1.0, alpha))
    exact = None if np.any(give) else _exact(Y, stiffness, Optimum(a, shares))
    # Without the exact answer, a share is rounded to its bound only where that changes no margin.
    return exact or Optimum(a, np.where(np.abs(shares - alpha) < 1e-11 * alpha.max(), shares, alpha))


class _Newton:
    """The conditions for the optimum, made linear at one point."""

    def __init__(self, Y: Matrix, stiffness: Vector, give: Vector | float, a: Vector, state: Matrix) -> None:
        alpha, beta, spare, slack = state
        self._Y, self._state, self._ease = Y, state, 1 / (slack / beta + spare / alpha + give)
        weighted = Y * np.sqrt(self._ease)[:, None]
        self._matrix = weighted.T @ weighted + np.diag(stiffness)
        self._matrix[np.diag_indices(len(a))] *= 1 + 1e-14
        self._imbalance, self._shortfall = alpha @ Y - stiffness * a, 1 + spare - slack - Y @ a - give * alpha

    def step(self, aims: Matrix) -> tuple[Vector, Matrix]:
        """The changes of a and of the state that take αs and βξ to their aims."""
        Y, state = self._Y, self._state
        wanted = aims / state[:2] - state[2:]
        pull = self._shortfall + wanted[0] - wanted[1]
        change = np.linalg.solve(self._matrix, self._imbalance + (self._ease * pull) @ Y)
        alpha = self._ease * (pull - Y @ change)
        shares = np.array([alpha, -alpha])
        return change, np.vstack([shares, wanted - state[2:] / state[:2] * shares])


def _length(state: Matrix, changes: Matrix) -> float:
    """How much of a step keeps everything positive."""
    return 1 / max(float((-changes / state).max()), 1.0)


def _exact(Y: Matrix, stiffness: Vector, near: Optimum) -> Optimum | None:
    """Once it is known which samples lie on the margin, the optimum solves linear equations. None if it was not."""
    on: Mask = (near.shares > 0) & (near.shares < 1)
    a, shares = near.weights, near.shares.copy()
    left, values, right = np.linalg.svd(Y[on], full_matrices=on.sum() < len(a)) if on.any() else _nothing(len(a))
    rank = int(np.count_nonzero(values > 1e-10 * values.max(initial=0)))
    left, values, held, free = left[:, :rank], values[:rank], right[:rank], right[rank:]
    a = a + (1 - Y[on] @ a) @ left / values @ held
    pull = free @ ((shares == 1) @ Y - stiffness * a)
    a = a + np.linalg.lstsq(free * stiffness @ free.T, pull, rcond=None)[0] @ free
    shares[on] += left @ (held @ (stiffness * a - shares @ Y) / values)

    margins, noise = Y @ a, 1e-9 * shares.max()
    fits = (np.abs(margins[on] - 1) < 1e-8).all() and -noise <= shares.min() and shares.max() <= 1 + 1e-9
    if not fits or (margins[near.shares == 0] < 1 - 1e-8).any() or (margins[near.shares == 1] > 1 + 1e-8).any():
        return None
    return Optimum(a, np.where(shares < noise, 0.0, np.where(shares > 1 - 1e-9, 1.0, shares)))


def _nothing(size: int) -> tuple[Matrix, Vector, Matrix]:
    """The SVD of no rows."""
    return np.zeros((0, 0)), np.zeros(0), np.eye(size)
