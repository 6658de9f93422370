"""Curves of a run's history."""

from typing import Any

import numpy as np

from linclass_core.geometry.plane import Rectangle
from linclass_core.numerics.arrays import Indices, Vector
from linclass_core.trace import LinearTrace
from linclass_scenes.views import axes
from linclass_scenes.views.marks import Dots, Lines, Marks
from linclass_scenes.views.shot import Plot, heading
from linclass_scenes.words.text import Text, Tone

Span = tuple[float, float]


def span(*values: Vector | float) -> Span:
    """A range that holds 0 and all the values, with a little room."""
    low, high = min(0.0, *(float(np.min(v)) for v in values)), max(0.0, *(float(np.max(v)) for v in values))
    room = 0.08 * (high - low)
    return (low - room, high + room) if room else (-1.0, 1.0)


class History:
    """A number against the step, drawn as far as the run has got. Long runs get a logarithmic step axis."""

    def __init__(self, title: Text, steps: Indices, values: Vector | Indices, tone: Tone, log: bool = False) -> None:
        self._title, self._tone, self._log, self.looked_up = title, tone, log, steps
        self._log_steps = steps[-1] > 150
        self._points = np.column_stack([self._across(steps), np.log10(values) if log else values]).astype(float)
        self._frames: dict[Rectangle, Plot] = {}

    @classmethod
    def of_mistakes(cls, title: Text, trace: LinearTrace[Any, Any, Any], best: int) -> "History":
        """A perceptron's. Its steps take in the result and the `best` one, which captions speak of."""
        steps = np.union1d(cls.steps(trace.updates), [trace.result_step, best])
        return cls(title, steps, trace.dataset.mistakes_of_each(trace.path[steps]), Tone.MISTAKE)

    @staticmethod
    def steps(last: int) -> Indices:
        """The steps worth looking up: all of a short run, and of a long one those that the axis can tell apart."""
        return np.unique(np.geomspace(1, last + 1, 150).round().astype(int) - 1) if last > 150 else np.arange(last + 1)

    def _across(self, steps: Indices | float) -> Vector:
        """On a logarithmic axis, step 0 stands a little to the left of step 1."""
        return np.asarray(np.log10(np.maximum(steps, 0.5)) if self._log_steps else steps, dtype=float)

    def plot(self, box: Rectangle, position: float, value: float | None = None) -> Plot:
        """`value` is the exact number at `position`, which may lie between the steps that were looked up."""
        x = float(self._across(position))
        y = np.interp(x, *self._points.T) if value is None else np.log10(value) if self._log else value
        done = np.vstack([self._points[self._points[:, 0] < x], (x, y), (x, y)])
        marks: Marks = {"curve": Lines(done, 3.2, tone=self._tone), "now": Dots(done[-1:], 6.5, tone=self._tone)}
        if box not in self._frames:
            self._frames[box] = self._frame(box)
        return self._frames[box].plus(marks)

    def _frame(self, box: Rectangle) -> Plot:
        (left, low), (right, high) = self._points.min(axis=0).tolist(), self._points.max(axis=0).tolist()
        room = 0.04 * max(right - left, 1)
        heights = (low - 0.6, high + 0.6) if self._log else span(high)
        window = Rectangle(left - room, max(right, left + 1) + room, *heights)
        across = (
            axes.log_ticks(0, 0, window.x1, int(box.width / 85)) if self._log_steps else axes.ticks(0, window, box, 1)
        )
        whole = float(np.all(self._points[:, 1] % 1 == 0))
        up = (
            axes.log_ticks(1, window.y0, window.y1, int(box.height / 44))
            if self._log
            else axes.ticks(1, window, box, whole)
        )
        return Plot(box, window, heading(self._title, box) | across | up)
