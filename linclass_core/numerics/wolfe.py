"""Wolfe's method: the point of a convex hull that is nearest the origin, in a finite number of steps."""

from collections.abc import Callable, Hashable
from typing import TypeVar

import numpy as np

from linclass_core.numerics.arrays import Matrix, Vector

Key = TypeVar("Key", bound=Hashable)


def nearest_in_hull(Y: Matrix) -> tuple[list[int], Vector, Vector]:
    """`wolfe` on the rows of Y."""

    def lowest(a: Vector) -> tuple[int, Vector]:
        i = int((Y @ a).argmin())
        return i, Y[i]

    return wolfe(lowest, Y.mean(axis=0))


def wolfe(
    lowest: Callable[[Vector], tuple[Key, Vector]], guess: Vector, enough: float = 1 - 1e-10
) -> tuple[list[Key], Vector, Vector]:
    """The point x of a convex hull that is nearest the origin.

    `lowest(a)` names the hull's corner with the least aᵀy. The result is the corners that make up x,
    their shares in it, and a = x / ‖x‖², which scores 1 on those corners and no less on the others.
    Where any solution will do, a lower score is `enough` to stop at.
    """
    key, y = lowest(guess)
    keys, corners = [key], y[None]
    shares: Vector = np.ones(1)
    a = _nearest_in_plane(corners)[1]
    while True:
        key, y = lowest(a)
        if key in keys or y @ a > enough or len(keys) > len(y):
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
