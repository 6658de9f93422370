"""The samples and a boundary: on a line, in the plane, in space, or by signed distance for more features."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

import numpy as np

from linclass_core import Dataset, Overlap
from linclass_core.analysis.examples import casting_about
from linclass_core.geometry import space
from linclass_core.geometry.plane import Rectangle, chords, convex_hull
from linclass_core.geometry.projection import (
    coinciding,
    distance_unit,
    evenly_scaled,
    fitting_units,
    principal_view,
    representatives,
)
from linclass_core.geometry.space import Camera
from linclass_core.numerics.arrays import Indices, Mask, Matrix, Vector
from linclass_scenes.views import axes
from linclass_scenes.views.marks import Area, Dots, Label, Lines, Marks, Note, Pane, Side, Walls
from linclass_scenes.views.samples import CLASSES, class_dots, count_labels, focus_marks, mistake_marks, radius_for
from linclass_scenes.views.shot import Plot, heading
from linclass_scenes.words.names import feature_name
from linclass_scenes.words.notation import sample_symbol
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Text, Tone

MOST_POINTS = 700
UPRIGHT = [2, 0, 1]
"""Three features as a camera takes them: the third points up."""


class FeatureSpace:
    """Its plots have the samples between −1 and 1, whatever their units; only the ticks know the file's numbers."""

    def __init__(
        self,
        dataset: Dataset,
        script: Script,
        title: Text | None = None,
        true_angles: bool = False,
        roomy: bool = False,
    ) -> None:
        """A `roomy` plot has space for a line of samples to turn in."""
        self._is_roomy = roomy
        self.dataset, self.script, self._title = dataset, script, title
        self.is_solid, self.is_projection = dataset.dimension == 3, dataset.dimension > 3
        self.radius = radius_for(len(dataset))
        self.units = fitting_units(dataset.samples, true_angles or evenly_scaled(dataset.samples))
        self._frames: dict[tuple[Rectangle, bool], Plot] = {}

    @cached_property
    def resting(self) -> Matrix:
        """Where each sample is drawn, unless a projection moves it."""
        dataset = self.dataset
        if self.is_projection:
            return principal_view(dataset.samples) * (1.3, 1)
        points = self.units.apply(dataset.samples)
        if dataset.dimension > 1:
            return points[:, UPRIGHT] if self.is_solid else points
        x = points[:, 0]
        if np.diff(np.sort(x)).min() > 0.05:
            return np.column_stack([x, 0 * x])
        # Crowded samples stand off the line, one class on each side.
        scatter = np.arange(len(x)) * 0.618 % 1 if len(x) > 30 else 0.0
        return np.column_stack([x, dataset.labels * (0.04 + 0.2 * scatter)])

    @cached_property
    def shown(self) -> Indices:
        extremes = np.append(self.resting.argmin(axis=0), self.resting.argmax(axis=0))
        most = MOST_POINTS if self.dataset.dimension < 3 else MOST_POINTS // 2
        return np.union1d(representatives(self.dataset, most), extremes)

    @cached_property
    def home(self) -> Camera:
        """For three features, the view from which the plot is first seen."""
        views = [Camera(0.5 + turn, 0.32 + tilt) for turn in (0, 0.1, -0.12, 0.22) for tilt in (0, 0.12, -0.08)]
        return space.clearest(views, self.resting[self.shown])

    def points(self, weights: Vector | None) -> Matrix:
        """Where each sample is drawn. In a projection, height is the score, scaled to fill the plot."""
        if not self.is_projection or weights is None:
            return self.resting
        scores = self.dataset.scores(weights)
        return np.column_stack([self.resting[:, 0], scores / (np.abs(scores).max() or 1.0)])

    def line(self, weights: Vector) -> Vector:
        """The boundary in the plot's coordinates, with class 1 on its positive side."""
        if self.is_projection:
            return np.array([0.0, 0, 1])
        drawn = self.units.scaled_weights(weights)
        return np.append(drawn[0], drawn[1:][UPRIGHT]) if self.is_solid else np.pad(drawn, (0, 3 - len(drawn)))

    def plot(
        self,
        box: Rectangle,
        weights: Vector | None = None,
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
            marks |= self._sample_marks(points, box) | self._height_axis(plot, weights, settled and not bare)
        if weights is not None:
            wrong = self.dataset.misclassified(weights)
            marks |= self._boundary(plot, weights, settled, bare) | self._mistakes(points, wrong, box)
            marks["count"] = self.count_note(int(wrong.sum()))
        plot = plot.plus(marks)
        if not focus:
            return plot
        for name in ("class 1", "class 2"):
            plot.marks[name] = replace(plot.marks[name], opacity=0.5)
        for i, text in focus.items():
            plot = plot.plus(focus_marks(i, points[i], self.dataset.labels[i], self.radius_in(box), text))
        return plot

    def radius_in(self, box: Rectangle) -> float:
        return max(self.radius * float(np.interp(box.height, [240, 460, 800], [0.5, 0.78, 1])), 3.2)

    def window(self, box: Rectangle, points: Matrix) -> Rectangle:
        if self._is_roomy:
            points = np.vstack([points, np.linalg.norm(points, axis=1).max() * np.array([(0, -0.8), (0, 0.8)])])
        across = 0.09 * box.width if self.dataset.dimension == 1 else 40
        return axes.fit(points, box, (across, float(np.interp(box.height, [240, 460, 800], [30, 62, 76]))))

    def count_note(self, mistakes: int) -> Note:
        text, tone = self.script("panel.count", count=mistakes), Tone.MISTAKE if mistakes else Tone.REGION
        return Note(text, at=(1, 0), offset=(-14, 26), align=1, room=200, backed=1.0, tone=tone)

    def trial_line(self, plot: Plot, t: float) -> Marks:
        """A boundary that casts about between the classes, for a question over one or two features."""
        points = self.resting * (1, 0) if self.dataset.dimension == 1 else self.resting
        line = casting_about(points, self.dataset.in_first, t, turns=self.dataset.dimension == 2)
        name = line_name(plot, line, "trial", self.script("boundary.trial"), Tone.WEIGHTS, 0.9)
        return {"trial": Walls(line[None], 3.5, dashed=True, tone=Tone.WEIGHTS, opacity=0.8)} | name

    def other_line(
        self, plot: Plot, weights: Vector, key: str, name: Text | None, tone: Tone = Tone.WEIGHTS, at: float = 0.2
    ) -> Marks:
        """A dashed boundary for other weights. With three features or more there is room for one boundary only."""
        if self.dataset.dimension > 2:
            return {}
        marks: Marks = {key: Walls(self.line(weights)[None], 2.8, dashed=True, tone=tone, opacity=0.8)}
        return marks | (line_name(plot, self.line(weights), key, name, tone, at) if name else {})

    def hulls(self, plot: Plot, weights: Vector | None, overlap: Overlap) -> Marks:
        """Both classes' hulls as the plot sees them, and the point that lies in both."""
        points, marks = plot.on_screen(self.points(weights)), Marks()
        if self.dataset.dimension == 1:
            points = points * (1, 0)
        for label, tone in CLASSES:
            hull = convex_hull(points[self.dataset.labels == label])
            if self.dataset.dimension == 1:
                hull = Rectangle(hull[:, 0].min(), hull[:, 0].max(), -0.3 - 0.02 * label, 0.3 + 0.02 * label).corners
            marks[f"hull {label}"] = Area(hull, tone=tone, opacity=0.2)
            marks[f"hull edge {label}"] = Lines(np.vstack([hull, hull[:1]]), 3.5, tone=tone)
        point = overlap.coefficients @ points[overlap.samples] / 2
        for i in overlap.samples.tolist() if len(overlap.samples) <= 6 else ():
            name = sample_symbol(i).toned(Tone.of_class(self.dataset.labels[i]))
            marks[f"shared by {i}"] = Label(points[i], name.text, 30)
        return marks | {
            "shared": Dots(point[None], 11, "diamond"),
            "shared ring": Dots(point[None], 28, "ring"),
            "shared name": Label(point, self.script("panel.in_both"), 30),
        }

    def title(self, base: Text | None = None, shown: int | None = None) -> Text:
        """A heading that owns up to standardizing, and to showing only some samples."""
        dataset, say = self.dataset, self.script
        title = (
            base
            or self._title
            or say("panel.projection" if self.is_projection else "panel.features", count=dataset.dimension)
        )
        if dataset.scaling:
            title = say("panel.standardized", title=title)
        shown = shown or len(self.shown)
        return say("panel.some", title=title, count=shown, total=len(dataset)) if shown < len(dataset) else title

    def frame(self, box: Rectangle, bare: bool = False) -> Plot:
        """What does not depend on the weights."""
        if (box, bare) not in self._frames:
            frame = self._solid_frame(box) if self.is_solid else self._flat_frame(box, bare)
            marks = heading(self.title(), box) | ({} if self.is_projection else self._sample_marks(self.resting, box))
            self._frames[box, bare] = frame.plus(marks)
        return self._frames[box, bare]

    def _flat_frame(self, box: Rectangle, bare: bool) -> Plot:
        if self.is_projection:
            across, up = 1.3 * box.width / (box.width - 80), box.height / max(box.height - 124, 40)
            return Plot(box, Rectangle(-across, across, -up, up), axes.axis_name(0, self.script("axis.principal"), box))
        is_line = self.dataset.dimension == 1
        window = self.window(box, self.resting)
        marks: Marks = {"axis": axes.level()} if is_line else {}
        for axis in range(self.dataset.dimension):
            name = feature_name(self.dataset, axis, int(box.width / 15) - 22)
            if bare:
                marks |= axes.axis_name(axis, name, box)
            else:
                marks |= axes.named_axis(axis, name, window, box, self.units.centre[axis], self.units.spread[axis])
        return Plot(box, window, marks)

    @cached_property
    def _half(self) -> Vector:
        """Of the box that holds three features."""
        return np.asarray(np.maximum(np.abs(self.resting).max(axis=0), 0.2))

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

    def _camera(self, weights: Vector | None, turn: float) -> Camera:
        if weights is None or not weights[1:].any():
            return self.home.turned(turn, 0)
        return space.edge_on(self.line(weights)[1:], self.home, self.resting[self.shown])

    @cached_property
    def _counts(self) -> dict[int, int]:
        return coinciding(self.dataset.samples) if len(self.dataset) <= MOST_POINTS else {}

    def _sample_marks(self, points: Matrix, box: Rectangle) -> Marks:
        dots = class_dots(points[self.shown], self.dataset.labels[self.shown], self.radius_in(box))
        return dots | count_labels(points, self._counts)

    def _height_axis(self, frame: Plot, weights: Vector | None, numbered: bool) -> Marks:
        marks = axes.axis_name(1, self.script("axis.second" if weights is None else "axis.distance"), frame.box)
        if weights is None or not numbered or not (length := distance_unit(weights)):
            return marks
        furthest = np.abs(self.dataset.margins(weights)).max() / length or 1.0
        values = axes.round_values(-furthest, furthest, frame.box.height, 90)
        return marks | axes.tick_marks(1, {value / furthest: axes.short(value) for value in values})

    def _boundary(self, plot: Plot, weights: Vector, settled: bool, bare: bool) -> Marks:
        line, marks = self.line(weights), Marks()
        has_direction = weights[1:].any()
        if self.is_solid:
            assert plot.camera
            if has_direction and len(polygon := space.section(line, 1.12 * self._half)):
                marks["plane"] = Pane(polygon, 0.6, tone=Tone.WEIGHTS)
                marks["plane edge"] = Lines(np.vstack([polygon, polygon[:1]]), 2.6, tone=Tone.WEIGHTS)
            if not settled:
                return marks
            line = np.append(line[0], plot.camera.project(line[1:]))
        if weights.any():
            marks["side 1"] = Side(line, tone=Tone.FIRST, opacity=0.13)
            marks["side 2"] = Side(-line, tone=Tone.SECOND, opacity=0.13)
        if has_direction:
            marks["boundary"] = Walls(line[None], 5, tone=Tone.WEIGHTS)
        if not settled:
            return marks
        if has_direction and (
            name := line_name(plot, line, "boundary", self.script("boundary.name"), Tone.WEIGHTS, 0.87)
        ):
            return marks if bare else marks | name
        why = "boundary.outside" if has_direction else "boundary.bias_only" if weights.any() else "boundary.zero"
        top = plot.window.centre + np.array([0, 0.33 * plot.window.height])
        return marks | {"no boundary": Label(top, self.script(why), 26, tone=Tone.WEIGHTS, leads=False)}

    def _mistakes(self, points: Matrix, wrong: Mask, box: Rectangle) -> Marks:
        """A few mistakes are all drawn, even if they are not among the samples shown."""
        everyone, drawn = np.flatnonzero(wrong), self.shown
        if len(drawn) < len(points) and (len(everyone) <= 60 or not wrong[drawn].any()):
            drawn = np.union1d(drawn, everyone[:60])
        return mistake_marks(points[drawn], self.dataset.labels[drawn], wrong[drawn], self.radius_in(box))


def line_name(plot: Plot, line: Vector, key: str, name: Text, tone: Tone, at: float) -> Marks:
    """A name beside a line, the fraction `at` of the way up it; nothing if the line is out of view."""
    marks: Marks = {}
    for chord in chords(line[None], plot.window):
        low, high = sorted(chord, key=lambda end: (end[1], end[0]))
        marks[f"{key} name"] = Label(low + at * (high - low), name, 28, tone=tone)
    return marks
