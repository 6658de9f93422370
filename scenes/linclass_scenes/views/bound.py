"""Novikoff's argument as a chart: the run is squeezed between a straight line and a square root.

Each bound is dashed, in the colour of what it bounds.
"""

import numpy as np

from linclass_core.analysis.perceptron import Novikoff
from linclass_core.geometry.plane import Rectangle
from linclass_core.numerics.arrays import Matrix, spread_out
from linclass_scenes.views import axes
from linclass_scenes.views.marks import Area, Dots, Label, Lines, Marks
from linclass_scenes.views.shot import Plot, heading
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Text, Tone


class BoundChart:
    def __init__(self, theorem: Novikoff, path: Matrix, script: Script) -> None:
        self._theorem, self._script, self._last = theorem, script, len(path) - 1
        steps = spread_out(len(path), 200)
        self._progress = np.column_stack([steps, path[steps] @ theorem.solution])
        self._length = np.column_stack([steps, np.linalg.norm(path[steps], axis=1)])
        reach = 1.25 * theorem.bound
        ks = np.union1d(np.linspace(0, 1, 41) ** 2 * 1.1 * self._last, np.geomspace(self._last, reach, 80))
        self._floor = np.column_stack([ks, theorem.least_progress(ks)])
        self._ceiling = np.column_stack([ks, theorem.most_length(ks)])

    def progress(self, box: Rectangle) -> Plot:
        return self._plot(box, 1.08 * self._last, 1.2 * self._progress[:, 1].max(), self._lower(self._last))

    def length(self, box: Rectangle) -> Plot:
        top = 1.12 * float(self._theorem.most_length(np.array(self._last)))
        return self._plot(box, 1.08 * self._last, top, self._lower(self._last) | self._upper(self._last))

    def crossing(self, box: Rectangle, name: Text) -> Plot:
        """From far enough to see where the two meet."""
        bound = self._theorem.bound
        meeting = np.array([bound, self._theorem.least_progress(np.array(bound))])
        before = self._floor[:, 0] < bound
        marks = self._lower(0.7 * bound, named_run=False) | self._upper(0.9 * bound, named_run=False)
        marks |= {
            "between": Area(np.vstack([self._floor[before], meeting, self._ceiling[before][::-1]]), opacity=0.07),
            "meeting": Dots(meeting[None], 10),
            "meeting name": Label(meeting, name, 34),
            "run name": Label(self._length[-1], self._script("panel.this_run"), 28),
        }
        return self._plot(box, 1.2 * bound, 1.3 * meeting[1], marks)

    def _lower(self, reach: float, named_run: bool = True) -> Marks:
        say, k = self._script, np.array(0.8 * reach)
        marks: Marks = {
            "floor": Lines(self._floor, 3, dashed=True, tone=Tone.REGION),
            "floor name": Label(np.array([k, self._theorem.least_progress(k)]), say("panel.least"), tone=Tone.REGION),
            "progress": Lines(self._progress, 4.5, tone=Tone.REGION),
        }
        middle = self._progress[len(self._progress) * 3 // 5]
        return marks | ({"progress name": Label(middle, say("panel.progress"), tone=Tone.REGION)} if named_run else {})

    def _upper(self, reach: float, named_run: bool = True) -> Marks:
        say, k = self._script, np.array(0.6 * reach)
        marks: Marks = {
            "ceiling": Lines(self._ceiling, 3, dashed=True),
            "ceiling name": Label(np.array([k, self._theorem.most_length(k)]), say("panel.most")),
            "length": Lines(self._length, 4.5),
        }
        middle = self._length[len(self._length) * 4 // 5]
        return marks | ({"length name": Label(middle, say("panel.length"))} if named_run else {})

    def _plot(self, box: Rectangle, right: float, top: float, marks: Marks) -> Plot:
        window = Rectangle(-0.02 * right, right, -0.03 * top, top)
        frame = heading(self._script("panel.bound"), box) | axes.axis_name(0, self._script("axis.updates"), box)
        return Plot(box, window, frame | axes.ticks(0, window, box, 1) | axes.ticks(1, window, box) | marks)
