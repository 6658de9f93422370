"""The plane in which one update happens. Projected on it, every vector keeps its score all through the update."""

from dataclasses import dataclass

import numpy as np

from linclass_core.geometry.plane import direction_at, turned_left
from linclass_core.geometry.projection import principal_directions, square_to, telling_apart
from linclass_core.geometry.space import unit
from linclass_core.numerics.arrays import Matrix, Vector

USUAL_ANGLE = 0.25
"""Where the weights point on screen, unless the update before left them elsewhere."""


@dataclass(frozen=True, eq=False)
class UpdatePlane:
    basis: Matrix
    """Two rows of length 1 at right angles: across the screen, and up it."""

    @classmethod
    def of(cls, Y: Matrix, a: Vector, change: Vector, angle: float = USUAL_ANGLE) -> "UpdatePlane":
        """With `a` at this angle on screen, and the change on whichever side of it lets the picture be larger."""
        first = unit(next(vector for vector in (a, change, Y[0]) if vector.any()))
        # Where the change leaves a choice of plane, take one that shows the vectors spread out and apart.
        spread = telling_apart(square_to(first, principal_directions(Y)[:2]), Y)
        second = square_to(first, np.array([change, spread]))
        forward = direction_at(angle)
        sides = [cls(np.outer(forward, first) + np.outer(way * turned_left(forward), second)) for way in (1, -1)]
        return min(sides, key=lambda plane: plane._room_needed(np.vstack([Y[:200], a, a + change])))

    def _room_needed(self, vectors: Matrix) -> float:
        """On a screen that is a third wider than it is tall."""
        return float((np.ptp(self.project(vectors), axis=0) / (4, 3)).max())

    def project(self, vectors: Matrix) -> Matrix:
        return vectors @ self.basis.T
