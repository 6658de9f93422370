"""The empty band around a boundary, and what holds it."""

import numpy as np

from linclass_core.data.dataset import Dataset
from linclass_core.geometry.plane import Rectangle, angle_of, direction_at, foot, turned_left
from linclass_core.numerics.arrays import Indices, Matrix, Vector


def band_along(dataset: Dataset, w: Vector) -> Vector | None:
    """Weights that score ±1 on the edges of the widest empty band that is square to w, if there is one."""
    along = dataset.samples @ w
    low, high = along[~dataset.in_first].max(), along[dataset.in_first].min()
    if not dataset.has_bias:
        high = min(high, -low)
        low = -high
    return np.append(-(high + low), 2 * w) / (high - low) if high > low else None


def strip(line: Vector, unit: float, view: Rectangle) -> Matrix:
    """Four corners, out of view, of the strip in which the line's score is within `unit` of 0."""
    length = float(np.linalg.norm(line[1:]))
    normal, middle = line[1:] / length, foot(view.centre, line)
    along, across = turned_left(normal) * (view.width + view.height), normal * unit / length
    return np.array(
        [middle - along - across, middle + along - across, middle + along + across, middle - along + across]
    )


def turned(weights: Vector, angle: float, spread: Vector) -> Vector:
    """The direction of w for two features, turned as it is seen with each feature divided by its `spread`."""
    return direction_at(angle_of(weights[1:] * spread) + angle) / spread


def _roomy_turns(dataset: Dataset, weights: Vector, spread: Vector) -> list[float]:
    """Turns of the widest band that still separate the classes, with a quarter of its room or more."""

    def width(angle: float) -> float:
        band = band_along(dataset, turned(weights, angle, spread))
        return 0.0 if band is None else float(1 / np.linalg.norm(band[1:] * spread))

    sizes, least = np.geomspace(1e-7, 1.0, 160), 0.27 * width(0)
    return [angle for angle in np.append(sizes, -sizes).tolist() if width(angle) > least]


def poor_angle(dataset: Dataset, weights: Vector, spread: Vector) -> float:
    """A turn of the widest band that still separates the classes, but with about a quarter of the room."""
    return max(_roomy_turns(dataset, weights, spread), key=abs, default=0.0)


def some_separators(dataset: Dataset, weights: Vector, spread: Vector) -> list[Vector]:
    """A fan of boundaries that all separate the classes, for two features."""
    turns = _roomy_turns(dataset, weights, spread)
    fan = np.linspace(min(turns), max(turns), 5).tolist() if turns else []
    return [band for angle in fan if (band := band_along(dataset, turned(weights, angle, spread))) is not None]


def free_place(chord: Matrix, points: Matrix) -> Vector:
    """A place toward either end of a boundary's chord, where the band around it is clearest of these points."""
    places = chord[0] + np.outer([0.2, 0.8, 0.12, 0.88, 0.3, 0.7, 0.4, 0.6], chord[1] - chord[0])
    room = np.linalg.norm(places[:, None] - points, axis=2).min(axis=1)
    return np.asarray(places[(room > 0.8 * room.max()).argmax()])


def nearest_points(points: Matrix, labels: Indices, multipliers: Vector) -> Matrix:
    """A hard margin's multipliers weigh each class's samples into the point of its hull that is nearest the other."""
    return np.array([np.average(points, axis=0, weights=multipliers * (labels == label)) for label in (1, -1)])


def shortfalls(points: Matrix, labels: Indices, line: Vector, unit: float) -> Matrix:
    """From each point to its own class's edge of the band, which is where the line's score is `unit`."""
    missing = labels * unit - line[0] - points @ line[1:]
    return np.stack([points, points + np.outer(missing, line[1:]) / (line[1:] @ line[1:])], axis=1)
