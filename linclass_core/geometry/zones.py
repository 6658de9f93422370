"""The parts of a plane that each class wins."""

from itertools import combinations

import numpy as np

from linclass_core.classifier import Classifier
from linclass_core.geometry.contours import Grid
from linclass_core.geometry.plane import Rectangle, cut_all, direction_at, foot
from linclass_core.geometry.projection import fitting_units
from linclass_core.numerics.arrays import Matrix, Vector
from linclass_core.schemes import UNDECIDED

Zones = dict[int, list[Matrix]]
"""For each label, the closed paths around what it wins."""


def flat_zones(classifier: Classifier, lines: Matrix, view: Rectangle) -> Zones:
    """Exact, for functions that are these lines of the plane."""
    zones: Zones = {}
    for label in classifier.dataset.class_labels:
        half_planes = classifier.conditions(label) @ lines
        is_tied = not (np.abs(half_planes) > 1e-13 * np.abs(lines).max()).any(axis=1).all()
        polygon = np.zeros((0, 2)) if is_tied else cut_all(view.corners, half_planes)
        zones[label] = [np.vstack([polygon, polygon[:1]])] if len(polygon) else []
    return zones


def curved_zones(classifier: Classifier, grid: Grid, sides: Matrix) -> Zones:
    """From the functions' values on a grid."""
    labels = classifier.dataset.class_labels
    return {label: grid.loops((classifier.conditions(label) @ sides.T).min(axis=0)) for label in labels}


def most_undecided(classifier: Classifier, weights: Matrix, low: Vector, high: Vector) -> Vector | None:
    """The point of a box that is furthest from any that is decided, if there is a roomy one."""
    points = Grid(np.linspace(0, 1, 27), np.linspace(0, 1, 27) if len(low) > 1 else np.zeros(1)).points[:, : len(low)]
    is_open = (
        classifier.decide(classifier.scores(classifier.dataset.as_features(low + points * (high - low)), weights))
        == UNDECIDED
    )
    if is_open.all() or not is_open.any():
        return None
    room = np.linalg.norm(points[is_open, None] - points[~is_open], axis=2).min(axis=1)
    return np.asarray(low + points[is_open][room.argmax()] * (high - low)) if room.max() > 0.05 else None


def landmarks(classifier: Classifier, weights: Matrix) -> Matrix:
    """For weights without data, points that a picture should hold: where the boundaries meet, with room around."""
    size = classifier.dataset.inputs.dimension
    points: list[Vector] = [np.zeros(size)]
    if classifier.is_flat:
        lines = np.vstack([classifier.conditions(k) @ np.atleast_2d(weights) for k in classifier.dataset.class_labels])
        lines = lines[lines[:, 1:].any(axis=1)]
        points += [foot(points[0], line) for line in lines]
        for pair in map(np.array, combinations(np.unique(lines, axis=0), size)):
            if np.linalg.cond(pair[:, 1:]) < 30:
                points.append(np.linalg.solve(pair[:, 1:], -pair[:, 0]))
    low, high = np.min(points, axis=0), np.max(points, axis=0)
    room = 0.6 * (high - low).max() or 3.0
    return np.array([low - room, high + room])


def score_plane(scores: Matrix) -> tuple[Matrix, Matrix]:
    """Three scores of each sample as a point between −1 and 1, and lines of that plane that differ as the scores do.

    Only differences decide, so two dimensions hold them. The plane is stretched to spread the points out.
    """
    ways = np.array([direction_at(np.radians(angle)) for angle in (150, 30, 270)])
    points = scores @ ways
    moments, axes = np.linalg.eigh(points.T @ points)
    stretch = axes / np.sqrt(moments.clip(0) + 1e-4 * moments.max() + 1e-200) @ axes.T
    units = fitting_units(np.vstack([points @ stretch, np.zeros(2)]), one_scale=False)
    lines = units.scaled_weights(np.pad(ways @ np.linalg.inv(stretch), ((0, 0), (1, 0))))
    return units.apply(points @ stretch), lines


def highest(lines: Matrix, view: Rectangle) -> dict[tuple[int, ...], Matrix]:
    """Where each of a machine's planes is the highest, by the labels of the classes that share it."""
    planes, which = np.unique(lines, axis=0, return_inverse=True)
    found = {}
    for k, plane in enumerate(planes):
        polygon = cut_all(view.corners, np.delete(plane - planes, k, axis=0))
        if len(polygon):
            found[tuple((np.flatnonzero(which.ravel() == k) + 1).tolist())] = polygon
    return found
