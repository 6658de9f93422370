"""The samples on squared paper, as a call to `plot` in template.typ."""

from collections.abc import Iterable

import numpy as np

from linclass.solutions.worksheets.problems import REACH
from linclass_core import Dataset
from linclass_core.numerics.arrays import Vector

EDGE = REACH + 1


def plot(dataset: Dataset, width_mm: int, boundary: Vector | None = None, earlier: Vector | None = None) -> str:
    """`boundary` is drawn solid, with class 1's side shaded, and `earlier` dashed."""
    points = _array(map(_array, np.column_stack([dataset.samples, dataset.labels]).tolist()))
    return f"plot({width_mm}mm, {EDGE}, {points}, {_half_plane(boundary)}, {_half_plane(earlier)})"


def _array(items: Iterable[object]) -> str:
    return "(" + "".join(f"{item}, " for item in items) + ")"


def _half_plane(weights: Vector | None) -> str:
    """Four corners, the first two on the boundary, that cover all of class 1's side that the plot shows."""
    if weights is None or not weights[1:].any():
        return "none"
    length = np.linalg.norm(weights[1:])
    normal = weights[1:] / length
    foot, along = -weights[0] / length * normal, 2 * EDGE * np.array([-normal[1], normal[0]])
    inward = (2 * EDGE + np.linalg.norm(foot)) * normal
    corners = np.array([foot - along, foot + along, foot + along + inward, foot - along + inward])
    return _array(map(_array, corners.round(4).tolist()))
