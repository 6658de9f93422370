"""Several boundaries at once, in any number of features: one row each, with the samples by signed distance."""

from collections.abc import Sequence

import numpy as np

from linclass_core.numerics.arrays import Vector
from linclass_core.geometry.plane import Rectangle
from linclass_scenes.views.feature_space import FeatureSpace, class_dots, representatives
from linclass_scenes.views.marks import Dots, Marks, Note, Walls
from linclass_scenes.views.shot import Plot, heading
from linclass_scenes.words.text import Text, Tone


def strips(space: FeatureSpace, box: Rectangle, weights: Sequence[Vector], room: int) -> Plot:
    """Each row has its own scale, and the boundary in the middle. There is room for `room` rows."""
    dataset, radius = space.dataset, min(space.radius, 8.0)
    marks: Marks = heading(space.script("panel.strips"), box) | {
        "boundary": Walls(np.array([(0.0, 1, 0)]), 4, tone=Tone.WEIGHTS)
    }
    for row, a in enumerate(weights):
        margins = dataset.margins(a)
        some = np.union1d(representatives(dataset, 120), [margins.argmin()])
        labels, scores = dataset.labels[some], (margins * dataset.labels)[some] / (np.abs(margins).max() or 1.0)
        points = np.column_stack([scores, 0.12 * labels - row])
        marks |= class_dots(points, labels, radius, f"{row} ")
        marks[f"{row} mistakes"] = Dots(points[margins[some] <= 0], radius + 5, "ring", tone=Tone.MISTAKE)
        if not a[1:].any():
            why = space.script("boundary.bias_only" if a.any() else "boundary.zero")
            marks[f"{row} none"] = Note(why, (0.3, (row + 0.15) / room), size=24, backed=1.0, tone=Tone.WEIGHTS)
        marks[f"{row} name"] = Note(Text.of(str(row + 1)), (0, (row + 0.5) / room), (26, 0), size=30, tone=Tone.WEIGHTS)
    return Plot(box, Rectangle(-1.25, 1.08, 0.5 - room, 0.5), marks)
