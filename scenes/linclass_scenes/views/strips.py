"""Several boundaries at once, in any number of features: one row each, with the samples by signed distance."""

from collections.abc import Sequence

import numpy as np

from linclass_core.geometry.plane import Rectangle
from linclass_core.geometry.projection import coinciding, representatives
from linclass_core.numerics.arrays import Vector
from linclass_scenes.views.axes import level
from linclass_scenes.views.feature_space import FeatureSpace
from linclass_scenes.views.marks import Marks, Note, Walls
from linclass_scenes.views.samples import MOST_RINGS, class_dots, count_labels, mistake_marks
from linclass_scenes.views.shot import Plot, heading
from linclass_scenes.views.table import row_places
from linclass_scenes.words.text import Text, Tone


def strips(space: FeatureSpace, box: Rectangle, weights: Sequence[Vector], names: Sequence[Text], room: int) -> Plot:
    """Each row has its own scale, and the boundary in the middle.

    The `room` rows are level with those of a table beside them, under its header.
    """
    top, height = row_places(box, room + 1)
    dataset, radius = space.dataset, min(space.radius, 8.0)
    marks: Marks = heading(space.script("panel.strips"), box) | {
        "boundary": Walls(np.array([(0.0, 1, 0)]), 4, tone=Tone.WEIGHTS)
    }
    for row, (a, name) in enumerate(zip(weights, names, strict=True)):
        margins = dataset.margins(a)
        some = np.union1d(representatives(dataset, 110), [margins.argmin()])
        labels, scores = dataset.labels[some], (margins * dataset.labels)[some] / (np.abs(margins).max() or 1.0)
        points = np.column_stack([scores, 0.06 * labels - row])
        marks[f"{row} axis"] = level(-row, Tone.DIM)
        marks |= class_dots(points, labels, radius, f"{row} ")
        is_wrong, at = margins[some] <= 0, top + (row + 1.14) * height
        notes = mistake_marks(points, labels, is_wrong, radius, most_rings=MOST_RINGS if is_wrong.sum() < 12 else 0)
        notes |= count_labels(points, coinciding(points)) if len(some) <= 40 else {}
        marks |= {f"{row} {key}": mark for key, mark in notes.items()}
        if not a[1:].any():
            why = space.script("boundary.bias_only" if a.any() else "boundary.zero")
            marks[f"{row} none"] = Note(why, at=(0.75, at), size=24, backed=1.0, tone=Tone.WEIGHTS)
        marks[f"{row} name"] = Note(name, at=(0, at), offset=(20, 0), align=0, room=480)
    return Plot(box, Rectangle(-1.08, 1.08, 0.5 - room - top / height, 1.5 + top / height), marks)
