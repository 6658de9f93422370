"""The samples where they stand: on a line, in the plane, in space, or projected. Each subclass adds its boundaries."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Generic

import numpy as np

from linclass_core.geometry import space
from linclass_core.geometry.plane import Rectangle
from linclass_core.geometry.projection import coinciding, evenly_scaled, fitting_units, principal_view, representatives
from linclass_core.geometry.space import Camera
from linclass_core.numerics.arrays import Indices, Mask, Matrix, Vector
from linclass_core.trace import DataT
from linclass_scenes.views import axes
from linclass_scenes.views.marks import Dots, Label, Lines, Marks, Note
from linclass_scenes.views.samples import class_dots, count_labels, focus_marks, mistake_marks, radius_for
from linclass_scenes.views.shot import Plot, heading
from linclass_scenes.words.names import feature_name
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Text, Tone

MOST_POINTS = 700
UPRIGHT = [2, 0, 1]
"""Three features as a camera takes them: the third points up."""


class SampleSpace(ABC, Generic[DataT]):
    """Its plots have the samples between −1 and 1, whatever their units; only the ticks know the file's numbers."""

    def __init__(
        self,
        dataset: DataT,
        script: Script,
        title: Text | None = None,
        true_angles: bool = False,
        roomy: bool = False,
        *,
        solid: bool = True,
        others: Matrix | None = None,
    ) -> None:
        """A `roomy` plot has space for a line of samples to turn in, and it also holds the `others`.

        Three features are projected unless they may be `solid`.
        """
        self._is_roomy = roomy
        self.dataset, self.script, self._title = dataset, script, title
        self.is_solid = solid and dataset.dimension == 3
        self.is_projection = dataset.dimension > 2 and not self.is_solid
        self.radius = radius_for(len(dataset))
        self._shows_origin = not dataset.has_bias and not self.is_projection
        extra = [] if others is None else [others]
        if self._shows_origin:
            extra.append(np.zeros((1, dataset.dimension)))
        self._held = np.vstack([dataset.samples, *extra]) if extra else dataset.samples
        """The samples, then the others, then the origin if every boundary goes through it."""
        self._others = slice(len(dataset), len(self._held) - self._shows_origin)
        self.units = fitting_units(self._held, true_angles or evenly_scaled(self._held))
        self._frames: dict[tuple[Rectangle, bool], Plot] = {}

    @abstractmethod
    def wrong(self, weights: Matrix) -> Mask:
        """Which samples are misclassified."""

    @abstractmethod
    def _boundary(self, plot: Plot, weights: Matrix, settled: bool, bare: bool) -> Marks: ...

    @cached_property
    def places(self) -> Matrix:
        """Where all that the plot holds is drawn, unless a projection moves it."""
        if self.is_projection:
            return self._projected() * (1.3, 1)
        points = self.units.apply(self._held)
        if self.dataset.dimension > 1:
            return points[:, UPRIGHT] if self.is_solid else points
        heights = np.zeros(len(points))
        heights[: len(self.dataset)] = self._lanes(points[: len(self.dataset), 0])
        heights[self._others] = (0.42 + 0.3 * (np.arange(len(points)) * 0.618 % 1))[self._others]
        return np.column_stack([points, heights])

    @cached_property
    def framed(self) -> Matrix:
        """What the window is fitted to."""
        return self.places

    def place(self, point: Vector) -> Vector:
        """Where a point of one or two features is drawn."""
        return np.append(self.units.apply(point), 0.5)[:2]

    def _lanes(self, x: Vector) -> Vector:
        """Crowded samples stand off the line, each class in a lane of its own."""
        if np.diff(np.sort(x)).min(initial=1) > 0.05:
            return 0 * x
        labels, count = self.dataset.labels, len(self.dataset.classes)
        scatter = np.arange(len(x)) * 0.618 % 1 if len(x) > 30 else 0.0
        if -1 in self.dataset.class_labels:
            return np.asarray(labels * (0.04 + 0.2 * scatter))
        return np.asarray(0.3 - 0.9 * (labels - 0.8 * scatter) / max(count, 4))

    def _projected(self) -> Matrix:
        return principal_view(self._held)

    @cached_property
    def resting(self) -> Matrix:
        """Where each sample is drawn, unless a projection moves it."""
        return self.places[: len(self.dataset)]

    @cached_property
    def shown(self) -> Indices:
        if not len(self.dataset):
            return np.zeros(0, dtype=int)
        extremes = np.append(self.resting.argmin(axis=0), self.resting.argmax(axis=0))
        most = MOST_POINTS if self.dataset.dimension < 3 else MOST_POINTS // 2
        return np.union1d(representatives(self.dataset, most), extremes)

    @cached_property
    def home(self) -> Camera:
        """For three features, the view from which the plot is first seen."""
        views = [Camera(0.5 + turn, 0.32 + tilt) for turn in (0, 0.1, -0.12, 0.22) for tilt in (0, 0.12, -0.08)]
        return space.clearest(views, self.resting[self.shown])

    def _places_under(self, weights: Matrix) -> Matrix:
        """A projection may follow the weights."""
        return self.places

    def points(self, weights: Matrix | None) -> Matrix:
        """Where each sample is drawn."""
        return self.resting if weights is None else self._places_under(weights)[: len(self.dataset)]

    def other_points(self, weights: Matrix | None) -> Matrix:
        return (self.places if weights is None else self._places_under(weights))[self._others]

    def plot(
        self,
        box: Rectangle,
        weights: Matrix | None = None,
        *,
        settled: bool = True,
        focus: Mapping[int, Text | None] | None = None,
        bare: bool = False,
        turn: float = 0.0,
    ) -> Plot:
        """`focus` picks out and names some samples. A `bare` plot has no numbers on its axes.

        With three features, a `settled` boundary is seen edge-on; else the view is `turn` radians round from home.
        """
        plot, points, marks = self.frame(box, bare), self.points(weights), Marks()
        if self.is_solid:
            plot = replace(plot, camera=self._camera(weights if settled else None, turn))
        if self.is_projection:
            marks |= self.sample_marks(points, box) | self._projection_axes(plot, weights, settled and not bare)
        if weights is not None:
            marks |= self._boundary(plot, weights, settled, bare) | self.judged(points, self.wrong(weights), box)
        plot = plot.plus(marks)
        if not focus:
            return plot
        for name in [name for name in plot.marks if name.startswith("class")]:
            plot.marks[name] = replace(plot.marks[name], opacity=0.5)
        for i, text in focus.items():
            plot = plot.plus(focus_marks(i, points[i], self.dataset.labels[i], self.radius_in(box), text))
        return plot

    def radius_in(self, box: Rectangle) -> float:
        size = min(box.height, box.width)
        return max(self.radius * float(np.interp(size, [240, 460, 800], [0.5, 0.78, 1])), 3.2)

    def window(self, box: Rectangle, points: Matrix) -> Rectangle:
        if self._is_roomy:
            points = np.vstack([points, np.linalg.norm(points, axis=1).max() * np.array([(0, -0.8), (0, 0.8)])])
        across = 0.09 * box.width if self.dataset.dimension == 1 else 40
        return axes.fit(points, box, (across, float(np.interp(box.height, [240, 340, 800], [30, 64, 76]))))

    def count_note(self, mistakes: int) -> Note:
        text, tone = self.script("panel.count", count=mistakes), Tone.MISTAKE if mistakes else Tone.REGION
        return Note(text, at=(1, 0), offset=(-14, 26), align=1, room=200, backed=1.0, tone=tone)

    def title(self, base: Text | None = None, shown: int | None = None) -> Text:
        """A heading that owns up to standardizing, and to showing only some samples."""
        dataset, say = self.dataset, self.script
        key = "panel.projection" if self.is_projection else "panel.mapped" if dataset.feature_map else "panel.features"
        title = base or self._title or say(key, count=dataset.dimension)
        if dataset.inputs.scaling:
            title = say("panel.standardized", title=title)
        shown = shown or len(self.shown)
        return say("panel.some", title=title, count=shown, total=len(dataset)) if shown < len(dataset) else title

    def frame(self, box: Rectangle, bare: bool = False) -> Plot:
        """What does not depend on the weights."""
        if (box, bare) not in self._frames:
            frame = self._solid_frame(box) if self.is_solid else self._flat_frame(box, bare)
            marks = heading(self.title(), box) | ({} if self.is_projection else self.sample_marks(self.resting, box))
            if self._shows_origin:
                marks["origin"] = Dots(self.places[-1:], 9, "plus")
                marks["origin name"] = Label(self.places[-1], self.script("panel.origin"), 24, tone=Tone.MUTED)
            self._frames[box, bare] = frame.plus(marks)
        return self._frames[box, bare]

    def _flat_frame(self, box: Rectangle, bare: bool) -> Plot:
        if self.is_projection:
            across, up = 1.3 * box.width / (box.width - 80), box.height / max(box.height - 124, 40)
            return Plot(box, Rectangle(-across, across, -up, up), {})
        is_line = self.dataset.dimension == 1
        window = self.window(box, self.framed)
        marks: Marks = {"axis": axes.level()} if is_line else {}
        for axis in range(self.dataset.dimension):
            name = feature_name(self.dataset, axis, int(box.width / 15) - 22)
            if bare:
                marks |= axes.axis_name(axis, name, box)
            else:
                marks |= axes.named_axis(axis, name, window, box, self.units.centre[axis], self.units.spread[axis])
        return Plot(box, window, marks)

    def _projection_axes(self, frame: Plot, weights: Matrix | None, numbered: bool) -> Marks:
        across = axes.axis_name(0, self.script("axis.principal"), frame.box)
        return across | axes.axis_name(1, self.script("axis.second"), frame.box)

    @cached_property
    def _half(self) -> Vector:
        """Of the box that holds three features."""
        return np.asarray(np.maximum(np.abs(self.places).max(axis=0), 0.2))

    def _solid_frame(self, box: Rectangle) -> Plot:
        half = self._half
        window = axes.fit(Rectangle.square(float(np.linalg.norm(half))).corners, box, (30, 30))
        marks: Marks = {"box": Lines(space.box_edges(half), 1.8, tone=Tone.DIM)}
        for axis, feature in enumerate(UPRIGHT):
            ends = np.array([-half, -half])
            ends[1, axis] = 1.22 * half[axis]
            marks[f"axis {axis}"] = Lines(ends, 2.2, heads=True, tone=Tone.MUTED)
            marks[f"axis {axis} name"] = Label(ends[1], feature_name(self.dataset, feature, 18), 28, tone=Tone.MUTED)
        return Plot(box, window, marks, camera=self.home)

    def _camera(self, weights: Matrix | None, turn: float) -> Camera:
        return self.home.turned(turn, 0)

    @cached_property
    def _counts(self) -> dict[int, int]:
        return coinciding(self.dataset.samples) if 0 < len(self.dataset) <= MOST_POINTS else {}

    def sample_marks(self, points: Matrix, box: Rectangle) -> Marks:
        dots = class_dots(points[self.shown], self.dataset.labels[self.shown], self.radius_in(box))
        return dots | count_labels(points, self._counts)

    def judged(self, points: Matrix, wrong: Mask, box: Rectangle) -> Marks:
        """The mistakes and their count. A few mistakes are all drawn, even if they are not among the samples shown."""
        if not len(self.dataset):
            return {}
        everyone, drawn = np.flatnonzero(wrong), self.shown
        if len(drawn) < len(points) and (len(everyone) <= 60 or not wrong[drawn].any()):
            drawn = np.union1d(drawn, everyone[:60])
        marks = mistake_marks(points[drawn], self.dataset.labels[drawn], wrong[drawn], self.radius_in(box))
        return marks | {"count": self.count_note(len(everyone))}
