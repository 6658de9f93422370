"""Why raw units slow a method down: seen from the origin, the samples lie along nearly one line."""

import numpy as np

from linclass_core.data.dataset import Dataset
from linclass_core.geometry.space import unit
from linclass_core.numerics.arrays import Matrix

NARROW = 0.3
"""In radians."""


def spread_of_lines(vectors: Matrix) -> float:
    """The typical angle between the vectors' lines and the line that they follow most."""
    directions = unit(vectors)
    least = np.linalg.eigvalsh(directions.T @ directions / len(directions))[0]
    return float(np.arcsin(np.sqrt(max(least, 0))))


def crowded_axes(dataset: Dataset) -> list[int]:
    """Two entries of the augmented vectors that show the crowding: the two largest, or else the largest and the 1."""
    vectors = dataset.augmented
    largest, second = np.argsort(-np.abs(vectors).mean(axis=0), kind="stable")[:2].tolist()
    if largest and spread_of_lines(vectors[:, [largest, second]]) > NARROW:
        second = 0
    spreads = np.ptp(vectors, axis=0)
    if not spreads[[largest, second]].any():
        second = int(spreads.argmax())  # All samples would be drawn at one point.
    # A feature runs across the screen, and the added 1 up it.
    return sorted([largest, second], key=lambda axis: axis or len(vectors[0]))
