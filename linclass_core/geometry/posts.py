"""Samples standing on a floor, with their scores as heights: g(x) is a plane over it."""

from dataclasses import dataclass

import numpy as np

from linclass_core.data.dataset import Dataset
from linclass_core.geometry.plane import Rectangle, angle_of, turned_left
from linclass_core.geometry.space import Camera, unit
from linclass_core.numerics.arrays import Matrix, Vector


@dataclass(frozen=True, eq=False)
class Ground:
    places: Matrix
    """Where each sample stands."""
    plane: Vector
    """The score at a place p is plane[0] + plane[1:]·p."""

    @classmethod
    def edge_on(cls, dataset: Dataset, weights: Vector, fallback: Vector) -> "Ground":
        """In any dimension: the samples in a row along w, from −1 to 1. A level plane takes the fallback's w."""
        scores = dataset.scores(weights)
        along = scores if np.ptp(scores) else dataset.scores(fallback)
        middle, half = (along.max() + along.min()) / 2, np.ptp(along) / 2
        row = (along - middle) / half if half else np.linspace(-1, 1, len(along))
        plane = [middle, half, 0.0] if np.ptp(scores) else [scores[0], 0.0, 0.0]
        return cls(np.column_stack([row, np.zeros(len(row))]), np.array(plane))

    def heights(self, places: Matrix) -> Vector:
        return np.asarray(self.plane[0] + places @ self.plane[1:])


def floor_around(places: Matrix, w: Vector) -> Matrix:
    """A rectangle that holds the places and lies square to w, so that the plane over it is a plain ramp."""
    along = unit(w) if w.any() else np.array([1.0, 0.0])
    axes = np.array([along, turned_left(along)])
    turned = places @ axes.T
    half = np.maximum(np.ptp(turned, axis=0) / 2 + 0.12, 0.45)
    return Rectangle.around((turned.max(axis=0) + turned.min(axis=0)) / 2, half).corners @ axes


def beside_ramp(w: Vector, turn: float, elevation: float) -> Camera:
    """A view with the slope of w running across the screen, turned from edge-on toward the ramp's upper face."""
    slope = angle_of(w) if w.any() else 0.0
    if abs(slope) <= np.pi / 2:
        return Camera(slope - turn, elevation)
    return Camera(slope - np.copysign(np.pi, slope) + turn, elevation)
