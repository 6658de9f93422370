"""Fisher's thresholds: the plane turned and stretched so that a sample's place across the plot is its projection."""

import numpy as np

from linclass_core import Dataset
from linclass_core.geometry.plane import Rectangle
from linclass_core.geometry.scatter import AlongDirection, turned_to_the_right
from linclass_core.numerics.arrays import Vector
from linclass_scenes.views import axes
from linclass_scenes.views.feature_space import FeatureSpace, flat_boundary
from linclass_scenes.views.marks import Dots, Label, Lines, Marks, Note, Walls
from linclass_scenes.views.projections import w_arrow
from linclass_scenes.views.samples import CLASSES
from linclass_scenes.views.shot import Plot, heading
from linclass_scenes.words.text import Text, Tone

WINDOW = Rectangle(-1.1, 1.1, -1.25, 2.25)
"""The samples lie between −1 and 1 both ways. Above them is a row for the means, and one for each cut's name."""
MEANS_ROW, ROW_HEIGHT = 1.2, 0.19


class Cuts:
    def __init__(self, space: FeatureSpace, dataset: Dataset, w: Vector, drawn_w: Vector, cuts: list[float]) -> None:
        """`space` draws the dataset in a plane, where its direction `w` looks like `drawn_w`."""
        self._space, self._dataset, self._w, self._drawn_w, self._cuts = space, dataset, w, drawn_w, cuts
        self._along = AlongDirection.of(dataset.samples @ w, space.resting, drawn_w, cuts)
        self._reach = float(np.linalg.norm(space.resting, axis=1).max())

    def turning(self, box: Rectangle, t: float) -> Plot:
        """The way from feature space: the samples and w, t of the way round, and not yet stretched."""
        space, w = self._space, self._drawn_w
        marks = space.sample_marks(turned_to_the_right(space.resting, w, t), box)
        marks |= w_arrow(np.zeros(2), turned_to_the_right(w, w, t), space.script)
        return Plot(box, axes.fit(Rectangle.square(self._reach).corners, box, (20, 20)), marks)

    def _line(self, threshold: float) -> Vector:
        return np.array([-self._along.place(threshold), 1.0, 0.0])

    def plot(self, box: Rectangle, threshold: float | None) -> Plot:
        space, along, script = self._space, self._along, self._space.script
        marks = heading(space.title(script("panel.along_w")), box) | space.sample_marks(along.points, box)
        marks |= axes.named_axis(0, script.notation.math("{w}ᵀx").text, WINDOW, box, along.centre, along.spread)
        if threshold is not None:
            wrong = self._dataset.misclassified(np.append(-threshold, self._w))
            marks |= flat_boundary(self._line(threshold)) | space.judged(along.points, wrong, box)
        return Plot(box, WINDOW, marks)

    def means(self, values: list[float], names: list[Text]) -> Marks:
        marks: Marks = {}
        for (label, tone), value, name in zip(CLASSES, values, names, strict=True):
            point = np.array([self._along.place(value), MEANS_ROW])
            marks[f"mean {label} line"] = Lines(np.array([point, (point[0], WINDOW.y0)]), 1.8, tone=tone, opacity=0.5)
            marks[f"mean {label}"] = Dots(point[None], 9, "diamond", tone=tone)
            marks[f"mean {label} name"] = Label(point, name, 36, tone=tone)
        return marks

    def named(self, row: int, name: Text, is_lit: bool) -> Marks:
        """One of the cuts, which stays when the boundary moves on. Their names stand in a column beside them all."""
        places, y = [self._along.place(cut) for cut in self._cuts], MEANS_ROW + (4 - row) * ROW_HEIGHT
        side = 1 if min(places) + max(places) < 0.3 else -1
        end = float(np.clip(max(places) + 0.06 if side > 0 else min(places) - 0.06, -0.7, 0.7))
        at = (end - WINDOW.x0) / WINDOW.width, (WINDOW.y1 - y) / WINDOW.height
        tone = Tone.WEIGHTS if is_lit else Tone.MUTED
        return {
            f"cut {row}": Walls(self._line(self._cuts[row])[None], 2.2, dashed=True, tone=Tone.MUTED),
            f"cut {row} leader": Lines(np.array([(places[row], y), (end, y)]), 1.8, tone=tone),
            f"cut {row} pin": Dots(np.array([(places[row], y)]), 7, tone=tone),
            f"cut {row} name": Note(
                name, at=at, offset=(12 * side, 0), align=(1 - side) / 2, size=30, room=170, tone=tone
            ),
        }
