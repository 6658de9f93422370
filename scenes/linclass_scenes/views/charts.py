"""Bars for each sample's margin, target and error, and curves of a run's history."""

from functools import lru_cache

import numpy as np

from linclass_core import Dataset
from linclass_core.numerics.arrays import Indices, Matrix, Vector, spread_out
from linclass_core.geometry.plane import Rectangle
from linclass_scenes.views import axes
from linclass_scenes.views.marks import Area, Bars, Dots, Lines, Marks
from linclass_scenes.views.shot import Plot, heading
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Text, Tone

MOST_BARS = 60
Span = tuple[float, float]


def span(*values: Vector | float) -> Span:
    """A range that holds 0 and all the values, with a little room."""
    low, high = min(0.0, *(float(np.min(v)) for v in values)), max(0.0, *(float(np.max(v)) for v in values))
    room = 0.08 * (high - low)
    return (low - room, high + room) if room else (-1.0, 1.0)


class SampleCharts:
    """One bar for each sample. Past `MOST_BARS` samples, a curve over the samples sorted by margin."""

    def __init__(self, dataset: Dataset, script: Script) -> None:
        self.dataset, self.script = dataset, script
        self.has_bars = len(dataset) <= MOST_BARS
        self._places = np.arange(1.0, len(dataset) + 1)
        self._some = spread_out(len(dataset), 240)

    def margins(
        self,
        box: Rectangle,
        title: Text,
        heights: Span,
        margins: Vector | None,
        targets: Vector | None = None,
        focus: int | None = None,
    ) -> Plot:
        """Margins filled, in red below 0; targets in outline."""
        marks = Marks()
        if self.has_bars:
            if margins is not None:
                above, first = margins.clip(0), self.dataset.in_first
                marks["class 1"] = Bars(self._places, above * first, tone=Tone.FIRST, opacity=0.9)
                marks["class 2"] = Bars(self._places, above * ~first, tone=Tone.SECOND, opacity=0.9)
                marks["below"] = Bars(self._places, margins.clip(None, 0), tone=Tone.MISTAKE)
                ties = np.column_stack([self._places, margins])[margins == 0]
                marks["ties"] = Dots(ties, 4.5, "square", slides=False, tone=Tone.MISTAKE)
            if targets is not None:
                marks["targets"] = Bars(self._places, targets, hollow=True)
            if focus is not None:
                column = Rectangle(focus + 0.5, focus + 1.5, *heights).corners
                marks[f"focus {focus}"] = Area(column, opacity=0.16)
        else:
            order = self._order(margins)
            if margins is not None:
                marks |= self._curve(margins[order], Tone.DIM, Tone.MISTAKE)
            if targets is not None:
                marks["targets"] = Lines(np.column_stack([self._ranks(len(order)), targets[order]]), 2.4)
        return self._frame(box, title, heights).plus(marks)

    def errors(self, box: Rectangle, title: Text, heights: Span, margins: Vector, errors: Vector, lit: bool) -> Plot:
        """When `lit`, the positive part is bright."""
        bright = Tone.TEXT if lit else Tone.DIM
        marks: Marks = {
            "above": Bars(self._places, errors.clip(0), tone=bright),
            "below": Bars(self._places, errors.clip(None, 0), tone=Tone.DIM),
        }
        if not self.has_bars:
            marks = self._curve(errors[self._order(margins)], bright, Tone.DIM)
        return self._frame(box, title, heights).plus(marks)

    def _order(self, margins: Vector | None) -> Indices:
        if margins is None:
            return self._some
        some = np.append(self._some, [margins.argmin(), margins.argmax()])
        return np.asarray(some[margins[some].argsort()])

    def _ranks(self, count: int) -> Vector:
        return np.linspace(1.0, len(self.dataset), count)

    def _curve(self, heights: Vector, above: Tone, below: Tone) -> Marks:
        ranks = self._ranks(len(heights))

        def area(part: Vector) -> Matrix:
            return np.vstack([(ranks[0], 0), np.column_stack([ranks, part]), (ranks[-1], 0)])

        return {
            "above": Area(area(heights.clip(0)), tone=above),
            "below": Area(area(heights.clip(None, 0)), tone=below),
        }

    def _frame(self, box: Rectangle, title: Text, heights: Span) -> Plot:
        if not self.has_bars:
            title = self.script("panel.sorted", title=title)
        return _sample_frame(box, title, heights, len(self.dataset))


@lru_cache(maxsize=32)
def _sample_frame(box: Rectangle, title: Text, heights: Span, count: int) -> Plot:
    window = Rectangle(0.3, count + 0.7, *heights)
    ticks = axes.ticks(0, window, box, 1) | axes.ticks(1, window, box)
    return Plot(box, window, heading(title, box) | ticks | {"zero": axes.level()})


class History:
    """A number against the step, drawn as far as the run has got. Long runs get a logarithmic step axis."""

    def __init__(self, title: Text, steps: Indices, values: Vector | Indices, tone: Tone, log: bool = False) -> None:
        self._title, self._tone, self._log = title, tone, log
        self._log_steps = steps[-1] > 150
        self._points = np.column_stack([self._across(steps), np.log10(values) if log else values]).astype(float)
        self._frames: dict[Rectangle, Plot] = {}

    @staticmethod
    def steps(last: int) -> Indices:
        """The steps worth looking up: all of a short run, and of a long one those that the axis can tell apart."""
        return np.unique(np.geomspace(1, last + 1, 150).round().astype(int) - 1) if last > 150 else np.arange(last + 1)

    def _across(self, steps: Indices | float) -> Vector:
        """On a logarithmic axis, step 0 stands a little to the left of step 1."""
        return np.asarray(np.log10(np.maximum(steps, 0.5)) if self._log_steps else steps, dtype=float)

    def plot(self, box: Rectangle, position: float, value: float | None = None, whole: bool = False) -> Plot:
        """`value` is the exact number at `position`, which may lie between the steps that were looked up."""
        x = float(self._across(position))
        y = np.interp(x, *self._points.T) if value is None else np.log10(value) if self._log else value
        done = np.vstack([self._points[self._points[:, 0] < x], (x, y), (x, y)])
        marks: Marks = {"curve": Lines(done, 3.2, tone=self._tone), "now": Dots(done[-1:], 6.5, tone=self._tone)}
        if whole:
            marks |= {"curve": Lines(self._points, 2.4, tone=self._tone), "mark": Dots(done[-1:], 15, "ring")}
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
