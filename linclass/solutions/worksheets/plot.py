"""The samples on squared paper, as a call to `plot` in template.typ."""

from collections.abc import Iterable
from itertools import combinations

import numpy as np

from linclass.solutions.worksheets.draws import REACH
from linclass_core import AnyDataset
from linclass_core.geometry.plane import cut_all, lines_across
from linclass_core.numerics.arrays import Matrix, Vector

EDGE = REACH + 1
_PAPER = EDGE * np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1]])


def plot(
    dataset: AnyDataset,
    width_mm: int,
    weights: Matrix | None = None,
    dashed: Iterable[Vector] = (),
    ringed: Iterable[int] = (),
) -> str:
    """The boundaries of `weights` are solid. Class 1's side is shaded, or each region of a machine."""
    points = np.column_stack([dataset.samples, dataset.labels]).astype(int).tolist()
    regions, solid = ([], []) if weights is None else _regions(weights)
    others = [segment for line in dashed for segment in lines_across(_PAPER, line[None]).tolist()]
    parts = (points, regions, solid, others, [points[i][:2] for i in ringed])
    return f"plot({width_mm}mm, {EDGE}, {', '.join(map(_array, parts))})"


def _regions(weights: Matrix) -> tuple[list[object], list[object]]:
    """The corners of each shaded region, and the ends of each boundary."""
    if weights.ndim == 1:
        return [cut_all(_PAPER, weights[None]).tolist()], lines_across(_PAPER, weights[None]).tolist()
    classes, segments = range(len(weights)), []
    for i, j in combinations(classes, 2):
        above_the_rest = cut_all(_PAPER, weights[i] - np.delete(weights, [i, j], axis=0))
        segments += lines_across(above_the_rest, (weights[i] - weights[j])[None]).tolist()
    return [cut_all(_PAPER, weights[i] - np.delete(weights, i, axis=0)).tolist() for i in classes], segments


def _array(item: object) -> str:
    if isinstance(item, list):
        return "(" + "".join(f"{_array(each)}, " for each in item) + ")"
    return f"{item:.4f}" if isinstance(item, float) else str(item)
