"""Samples standing on a floor, with their scores as heights: g(x) is a plane over it."""

from dataclasses import dataclass

import numpy as np

from linclass_core.data.dataset import Dataset
from linclass_core.geometry.plane import turned_left
from linclass_core.geometry.space import unit
from linclass_core.numerics.arrays import Matrix, Vector

DEPTH = 0.55
"""The samples stand between −1 and 1 across the floor, and this far to the front and the back."""


@dataclass(frozen=True, eq=False)
class Ground:
    places: Matrix
    """Where each sample stands."""
    plane: Vector
    """The score at a place p is plane[0] + plane[1:]·p."""

    @classmethod
    def edge_on(cls, dataset: Dataset, weights: Vector, fallback: Vector) -> "Ground":
        """In any dimension: the samples in a row along w. A level plane takes the fallback's w."""
        scores = dataset.scores(weights)
        along = scores if np.ptp(scores) else dataset.scores(fallback)
        middle, half = (along.max() + along.min()) / 2, np.ptp(along) / 2
        row = (along - middle) / half if half else np.linspace(-1, 1, len(along))
        plane = [middle, half, 0.0] if np.ptp(scores) else [scores[0], 0.0, 0.0]
        return cls(np.column_stack([row, np.zeros(len(row))]), np.array(plane))

    def heights(self, places: Matrix) -> Vector:
        return np.asarray(self.plane[0] + places @ self.plane[1:])


@dataclass(frozen=True, eq=False)
class Floor:
    """The plane of two features, turned and stretched so that one w runs across it and its plane is a plain ramp."""

    matrix: Matrix
    shift: Vector

    @classmethod
    def under(cls, points: Matrix, w: Vector) -> "Floor":
        along = unit(w) if w.any() else np.array([1.0, 0.0])
        along = along if along[0] >= 0 else -along
        axes = np.array([along, turned_left(along)])
        low, high = (points @ axes.T).min(axis=0), (points @ axes.T).max(axis=0)
        half = (high - low) / 2
        stretch = np.array([1, DEPTH]) / np.maximum(half, 0.05 * half.max() or 1.0)
        return cls(stretch[:, None] * axes, -stretch * (low + high) / 2)

    def places(self, points: Matrix) -> Matrix:
        return np.asarray(points @ self.matrix.T + self.shift)

    def line(self, line: Vector) -> Vector:
        """The same scores, as a function of the place on the floor."""
        slope = np.linalg.solve(self.matrix.T, line[1:])
        return np.append(line[0] - slope @ self.shift, slope)
