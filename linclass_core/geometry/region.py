"""The solution region: where it is, and flat slices through it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linclass_core.data.dataset import Dataset
from linclass_core.data.multi import AnyDataset
from linclass_core.data.scaling import Scaling
from linclass_core.geometry.plane import Rectangle, cut_all
from linclass_core.geometry.space import unit
from linclass_core.numerics.arrays import Matrix, Vector, column_sizes, in_blocks
from linclass_core.numerics.wolfe import nearest_in_hull


def near_origin(dataset: AnyDataset) -> bool:
    """Whether the features are of a size and a place at which directions in weight space can be told apart."""
    spreads = np.ptp(dataset.samples, axis=0)
    sizes, varying = column_sizes(dataset.samples), spreads > 0
    return bool(sizes.max() <= 15 and (spreads[varying] >= np.maximum(0.4, sizes[varying] / 3)).all())


def drawing_scale(dataset: Dataset) -> Scaling:
    """Units in which to draw weight space. The change is linear there, so walls stay flat and sides stay sides."""
    if near_origin(dataset):
        return Scaling(np.zeros(dataset.dimension), np.ones(dataset.dimension))
    return dataset.even_units


def _directions(dataset: Dataset, weights: Sequence[Vector]) -> Matrix:
    """Of length 1, for standardized features."""
    return unit(Scaling.of(dataset.samples).scaled_weights(np.array(weights)))


def differ(dataset: Dataset, first: Vector, second: Vector) -> bool:
    """Whether two boundaries are plainly apart among the samples."""
    one, other = _directions(dataset, [first, second])
    return bool(one @ other < 0.995)


def first_alike(dataset: Dataset, weights: Sequence[Vector]) -> list[int]:
    """For each boundary, the number of the first that would hide it among the samples, or else its own."""
    directions, firsts = _directions(dataset, weights), list[int]()
    for k, direction in enumerate(directions):
        firsts.append(next((first for first in firsts if directions[first] @ direction > 0.99995), k))
    return firsts


def is_barely_acute(Y: Matrix, weights: Vector) -> bool:
    """Whether some row is within a degree of a right angle with the weights."""
    return bool(in_blocks(lambda rows: unit(rows) @ unit(weights), Y).min() < np.sin(np.radians(1)))


def middle(Y: Matrix) -> Vector:
    """The unit vector that is furthest in angle from every wall."""
    return unit(nearest_in_hull(unit(Y))[2])


def sideways_of(weights: Vector, dataset: Dataset) -> Matrix:
    """The directions of weight space that are at right angles to these weights."""
    free = np.eye(len(weights))[-dataset.free_weights :]
    return np.asarray(np.linalg.svd(weights[None] @ free.T)[2][1:] @ free)


@dataclass(frozen=True, eq=False)
class Slice:
    """The weights a = origin + x·basis[0] + y·basis[1]: a plane in weight space."""

    origin: Vector
    basis: Matrix

    @classmethod
    def across(cls, dataset: Dataset, count: int, least_margin: float = 2.0) -> "Slice":
        """A plane across the cone of the first `count` samples, stretched so that the region spans about ±1.

        Its origin is a solution whose smallest margin is `least_margin`.
        """
        scaling = drawing_scale(dataset)
        Y = dataset.normalized_in(scaling)[:count]
        centre = middle(Y)
        margins = Y @ centre
        # The two directions in which the nearest walls close in fastest.
        slopes = (Y - np.outer(margins, centre)) / margins[:, None]
        sideways = sideways_of(centre, dataset)
        tight = slopes[np.argsort(-np.linalg.norm(slopes, axis=1))[:200]] @ sideways.T
        basis = np.linalg.svd(tight)[2][:2] @ sideways
        polygon = cut_all(Rectangle.square(1.5).corners, np.column_stack([margins, Y @ basis.T]))
        turn = np.linalg.svd(polygon - polygon.mean(axis=0))[2]
        basis = np.abs(polygon @ turn.T).max(axis=0)[:, None] * (turn @ basis)
        size = least_margin / margins.min()
        return cls(scaling.original_weights(size * centre), scaling.original_weights(size * basis))

    def weights(self, point: Vector) -> Vector:
        return self.origin + point @ self.basis

    def locate(self, weights: Vector, scaling: Scaling) -> Vector:
        """Where the ray through these weights meets a slice made by `across`."""
        frame = scaling.scaled_weights(np.vstack([self.origin, self.basis]))
        along = np.linalg.lstsq(frame.T, scaling.scaled_weights(weights), rcond=None)[0]
        return np.asarray(along[1:] / along[0])

    def walls(self, Y: Matrix, margin: float = 0.0) -> Matrix:
        """aᵀy ≥ margin for each row, as half-planes of the slice."""
        return np.column_stack([Y @ self.origin - margin, Y @ self.basis.T])

    def region(self, Y: Matrix, view: Rectangle, margin: float = 0.0) -> Matrix:
        return cut_all(view.corners, self.walls(Y, margin))

    def exits(self, dataset: Dataset, start: Vector, view: Rectangle, beyond: float) -> dict[int, Vector]:
        """The sample of each class whose wall is nearest `start`, and a point past it by `beyond` of the view."""
        walls, found = self.walls(dataset.normalized), {}
        lengths = np.maximum(np.hypot(walls[:, 1], walls[:, 2]), 1e-100)
        distances = (walls[:, 0] + walls[:, 1:] @ start) / lengths
        for side in (dataset.in_first, ~dataset.in_first):
            i = int(np.where(side, distances, np.inf).argmin())
            point = start - (distances[i] + beyond * view.height) * walls[i, 1:] / lengths[i]
            if view.holds(point, (beyond - 0.05) * view.height):
                found[i] = point
        return found
