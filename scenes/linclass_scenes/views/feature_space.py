"""The samples and a boundary: on a line, in the plane, or by signed distance for three features or more."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from linclass_core import Dataset, Overlap
from linclass_core.numerics.arrays import Indices, Matrix, Vector, spread_out
from linclass_core.geometry.plane import Rectangle, chords, convex_hull
from linclass_core.geometry.projection import distance_unit, evenly_scaled, principal_view
from linclass_scenes.views import axes
from linclass_scenes.views.marks import Area, Dots, Label, Lines, Marks, Side, Walls
from linclass_scenes.views.shot import Plot, centred, heading
from linclass_scenes.words.names import feature_name
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Text, Tone

MOST_POINTS = 700
MOST_RINGS = 120
STRIP_HEIGHT = 280


def representatives(dataset: Dataset, most: int) -> Indices:
    """About `most` samples, evenly from each class; a small class keeps all of its own."""
    sides = [np.flatnonzero(dataset.in_first), np.flatnonzero(~dataset.in_first)]
    shares = [max(most // 6, round(most * len(side) / len(dataset))) for side in sides]
    return np.sort(np.concatenate([side[spread_out(len(side), n)] for side, n in zip(sides, shares, strict=True)]))


def class_dots(points: Matrix, labels: Indices, radius: float, name: str = "") -> Marks:
    """Blue circles and orange squares. The circles go on top, so that a point in both classes shows both."""
    return {
        f"{name}class 2": Dots(points[labels < 0], radius, "square", tone=Tone.SECOND),
        f"{name}class 1": Dots(points[labels > 0], radius * 0.92, "circle", tone=Tone.FIRST),
    }


class FeatureSpace:
    def __init__(self, dataset: Dataset, script: Script, title: Text | None = None, true_angles: bool = False) -> None:
        self._give = 1.0 if true_angles else 2.0
        self.dataset, self.script, self._title = dataset, script, title
        self.is_projection = dataset.dimension > 2
        self.radius = float(np.interp(len(dataset), [8, 24, 120, 500], [13, 11, 6, 3.6]))
        self._frames: dict[tuple[Rectangle, bool], Plot] = {}
        self._latest: tuple[Vector | None, Vector] = None, np.zeros(0)

    @cached_property
    def resting(self) -> Matrix:
        """Where each sample is drawn, unless a projection moves it."""
        dataset = self.dataset
        if dataset.dimension > 1:
            return principal_view(dataset.samples) if self.is_projection else dataset.samples
        x = dataset.samples[:, 0]
        if np.diff(np.sort(x)).min() > 0.04 * np.ptp(x):
            return np.column_stack([x, 0 * x])
        # Crowded samples stand off the line, one class on each side.
        scatter = (np.arange(len(x)) * 0.618 % 1) * (len(x) > 30)
        return np.column_stack([x, dataset.labels * (0.14 + 0.34 * scatter)])

    @cached_property
    def shown(self) -> Indices:
        extremes = np.append(self.resting.argmin(axis=0), self.resting.argmax(axis=0))
        return np.union1d(representatives(self.dataset, MOST_POINTS // (2 if self.is_projection else 1)), extremes)

    def margins(self, weights: Vector) -> Vector:
        """Remembered, since every panel of a frame asks for the same ones."""
        if self._latest[0] is not weights:
            self._latest = weights, self.dataset.margins(weights)
        return self._latest[1]

    def points(self, weights: Vector | None) -> Matrix:
        """Where each sample is drawn. In a projection, height is the score, scaled to fill the plot."""
        if not self.is_projection:
            return self.resting
        heights = self.resting[:, 1] if weights is None else self.margins(weights) * self.dataset.labels
        return np.column_stack([self.resting[:, 0], heights / (np.abs(heights).max() or 1.0)])

    def line(self, weights: Vector) -> Vector:
        """The boundary in the plot's coordinates, with class 1 on its positive side."""
        return np.array([0.0, 0, 1]) if self.is_projection else np.pad(weights, (0, 3 - len(weights)))

    def plot(
        self,
        box: Rectangle,
        weights: Vector | None = None,
        *,
        settled: bool = True,
        focus: Mapping[int, Text] | None = None,
        bare: bool = False,
    ) -> Plot:
        """`focus` rings and names some samples. A `bare` plot has no numbers on its axes."""
        frame, points = self._frame(box, bare), self.points(weights)
        marks: Marks = {}
        if self.is_projection:
            marks |= class_dots(points[self.shown], self.dataset.labels[self.shown], self.radius)
            marks |= self._height_axis(frame, weights, settled and not bare)
        if weights is not None:
            marks |= self._boundary(frame, weights, settled) | self._mistakes(points, self.margins(weights) <= 0)
        for i, name in (focus or {}).items():
            marks |= (
                class_dots(points[[i]], self.dataset.labels[[i]], self.radius, f"{i} ") if i not in self.shown else {}
            )
            marks[f"focus {i}"] = Dots(points[[i]], self.radius + 14, "ring")
            marks[f"name {i}"] = Label(name, points[i], 34)
        return frame.plus(marks)

    def other_line(
        self,
        plot: Plot,
        weights: Vector,
        key: str,
        name: Text | None = None,
        tone: Tone = Tone.WEIGHTS,
        at: float = 0.2,
        width: float = 2.6,
    ) -> Marks:
        """A dashed boundary for other weights. A projection has room for one boundary only, and gets nothing."""
        if self.is_projection or not len(self._chord(plot, weights)):
            return {}
        marks: Marks = {key: Walls(self.line(weights)[None], width, dashed=True, tone=tone, opacity=0.8)}
        return marks | (self.line_name(plot, weights, key, name, tone, at) if name else {})

    def line_name(self, plot: Plot, weights: Vector, key: str, name: Text, tone: Tone, at: float) -> Marks:
        """A name beside a boundary, the fraction `at` of the way up it."""
        ends = [sorted(chord, key=lambda end: end[1]) for chord in self._chord(plot, weights)]
        return {f"{key} name": Label(name, low + at * (high - low), 26, tone=tone) for low, high in ends}

    def hulls(self, weights: Vector | None, overlap: Overlap, name: Text) -> Marks:
        """Both classes' hulls, and the point that lies in both."""
        points, first = self.points(weights), self.dataset.in_first
        if self.dataset.dimension == 1:
            points = points * (1, 0)
        marks: Marks = {}
        for tone, side in (Tone.FIRST, first), (Tone.SECOND, ~first):
            hull = convex_hull(points[side])
            if self.dataset.dimension == 1:
                hull = Rectangle(hull[:, 0].min(), hull[:, 0].max(), -0.62, 0.62).corners
            marks[f"hull {tone}"] = Area(hull, tone=tone, opacity=0.2)
            marks[f"hull edge {tone}"] = Lines(np.vstack([hull, hull[:1]]), 3, tone=tone)
        point = overlap.coefficients @ points[overlap.samples] / 2
        return marks | {
            "shared": Dots(point[None], 10, "diamond"),
            "shared ring": Dots(point[None], 26, "ring"),
            "shared name": Label(name, point, 28),
        }

    def _chord(self, plot: Plot, weights: Vector) -> Matrix:
        x0, _, y0, _ = window = plot.window
        corner, size, line = np.array([x0, y0]), np.array([window.width, window.height]), self.line(weights)
        in_unit_square = np.append(line[0] + line[1:] @ corner, line[1:] * size)
        return np.asarray(corner + size * chords(in_unit_square[None], Rectangle(0, 1, 0, 1)))

    def _frame(self, box: Rectangle, bare: bool) -> Plot:
        if (box, bare) not in self._frames:
            self._frames[box, bare] = self._new_frame(box, bare)
        return self._frames[box, bare]

    def _new_frame(self, box: Rectangle, bare: bool) -> Plot:
        dataset, say, flat = self.dataset, self.script, self.dataset.dimension == 1
        box = centred(box, height=STRIP_HEIGHT) if flat else box
        equal = dataset.dimension == 2 and evenly_scaled(dataset.samples)
        window = axes.fit(self.points(None), box, equal, (60 if flat else 34, 62), self._give)
        if dataset.dimension != 2:
            reach = 1 if flat else box.height / max(box.height - 124, 40)
            window = window._replace(y0=-reach, y1=reach)
        title = self._title or say(
            "panel.projection" if self.is_projection else "panel.features", count=dataset.dimension
        )
        if dataset.scaling:
            title = say("panel.standardized", title=title)
        if len(self.shown) < len(dataset):
            title = say("panel.some", title=title, count=len(self.shown), total=len(dataset))
        marks = heading(title, box) | ({"axis": axes.level()} if flat else {})
        if self.is_projection:
            return Plot(box, window, marks | axes.axis_name(0, say("axis.principal"), box))
        for axis in (0,) if flat else (0, 1):
            name = feature_name(dataset, axis, int(box.width / 17) - 10)
            marks |= axes.axis_name(axis, name, box) if bare else axes.named_axis(axis, name, window, box)
        return Plot(box, window, marks | class_dots(self.resting[self.shown], dataset.labels[self.shown], self.radius))

    def _height_axis(self, frame: Plot, weights: Vector | None, numbered: bool) -> Marks:
        marks = axes.axis_name(1, self.script("axis.second" if weights is None else "axis.distance"), frame.box)
        if weights is None or not numbered or not (length := distance_unit(weights)):
            return marks
        furthest = np.abs(self.margins(weights)).max() / length or 1.0
        values = axes.round_values(-furthest, furthest, frame.box.height, 90)
        return marks | axes.tick_marks(1, {value / furthest: axes.short(value) for value in values})

    def _boundary(self, frame: Plot, weights: Vector, settled: bool) -> Marks:
        line, marks, window = self.line(weights), Marks(), frame.window
        if weights.any():
            marks["side 1"] = Side(line, tone=Tone.FIRST, opacity=0.13)
            marks["side 2"] = Side(-line, tone=Tone.SECOND, opacity=0.13)
        if weights[1:].any():
            marks["boundary"] = Walls(line[None], 5, tone=Tone.WEIGHTS)
        if settled and not (weights[1:].any() and len(self._chord(frame, weights))):
            why = "outside" if weights[1:].any() else "bias_only" if weights.any() else "zero"
            top = np.array([(window.x0 + window.x1) / 2, window.y1 - 0.14 * window.height])
            marks["no boundary"] = Label(self.script(f"boundary.{why}"), top, 26, tone=Tone.WEIGHTS, leads=False)
        return marks

    def _mistakes(self, points: Matrix, wrong: np.ndarray) -> Marks:
        if len(self.dataset) <= MOST_RINGS:
            return {"mistakes": Dots(points[wrong], self.radius * 1.35 + 4, "ring", tone=Tone.MISTAKE, slides=False)}
        # Mistakes are drawn even if they are not among the samples shown, so that a few never go unseen.
        everyone = np.flatnonzero(wrong)
        drawn = np.union1d(self.shown[wrong[self.shown]], everyone if len(everyone) <= 60 else everyone[:0])
        drawn = drawn if len(drawn) else everyone[:60]
        first = self.dataset.in_first[drawn]
        return {
            "mistakes": Dots(points[drawn[first]], self.radius + 0.6, "circle", tone=Tone.MISTAKE, slides=False),
            "mistakes 2": Dots(points[drawn[~first]], self.radius + 0.6, "square", tone=Tone.MISTAKE, slides=False),
        }
