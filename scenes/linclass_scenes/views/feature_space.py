"""Two classes and a flat boundary: on a line, in the plane, in space, or by signed distance for more features."""

import numpy as np

from linclass_core import AnyDataset, Dataset, Overlap
from linclass_core.analysis.examples import casting_about
from linclass_core.classifier import Classifier
from linclass_core.geometry import space
from linclass_core.geometry.band import strip
from linclass_core.geometry.plane import Rectangle, chords, convex_hull
from linclass_core.geometry.projection import (
    distance_unit,
)
from linclass_core.geometry.space import Camera
from linclass_core.numerics.arrays import Mask, Matrix, Vector
from linclass_core.numerics.kernels import Kernel
from linclass_scenes.views import axes
from linclass_scenes.views.marks import Area, Dots, Label, Lines, Marks, Pane, Side, Walls
from linclass_scenes.views.sample_space import UPRIGHT, SampleSpace
from linclass_scenes.views.samples import CLASSES
from linclass_scenes.views.shot import Plot
from linclass_scenes.views.zones import TINT
from linclass_scenes.words.notation import sample_symbol
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Text, Tone


class FeatureSpace(SampleSpace[Dataset]):
    def __init__(
        self,
        dataset: Dataset,
        script: Script,
        title: Text | None = None,
        true_angles: bool = False,
        roomy: bool = False,
        *,
        solid: bool = True,
        others: Matrix | None = None,
        kernel: Kernel | None = None,
    ) -> None:
        """A projection, whose heights are the scores, is true under a `kernel` too."""
        super().__init__(dataset, script, title, true_angles, roomy, solid=solid and not kernel, others=others)
        self.classifier = Classifier(dataset, kernel=kernel)

    def wrong(self, weights: Vector) -> Mask:
        return self.classifier.wrong(weights) if self.classifier.kernel else self.dataset.misclassified(weights)

    def _scores(self, weights: Vector) -> Vector:
        """Of all that the plot holds."""
        if self.classifier.kernel or len(self._held) > len(self.dataset):
            return self.classifier.scores(self._held, weights)
        return self.dataset.scores(weights)

    def _places_under(self, weights: Vector) -> Matrix:
        """In a projection, height is the score, scaled to fill the plot."""
        if not self.is_projection:
            return self.places
        scores = self._scores(weights)
        return np.column_stack([self.places[:, 0], scores / (np.abs(scores).max() or 1.0)])

    def line(self, weights: Vector) -> Vector:
        """The boundary in the plot's coordinates, with class 1 on its positive side."""
        if self.is_projection:
            return np.array([0.0, 0, 1])
        drawn = self.units.scaled_weights(weights)
        return np.append(drawn[0], drawn[1:][UPRIGHT]) if self.is_solid else np.pad(drawn, (0, 3 - len(drawn)))

    def unit(self, weights: Vector) -> float:
        """What `line` gives where the score is 1."""
        return 1 / (np.abs(self._scores(weights)).max() or 1.0) if self.is_projection else 1.0

    def with_samples(self, dataset: Dataset) -> "FeatureSpace":
        """The same axes, for data in which some sample has moved."""
        moved = FeatureSpace(dataset, self.script, self._title)
        moved.units, moved.shown, moved.framed = self.units, self.shown, self.framed
        return moved

    def band(self, plot: Plot, weights: Vector, reach: float = 1.0) -> Marks:
        """Where the score is within `reach` of 0. Three features must be projected for it."""
        line, unit, marks = self.line(weights), reach * self.unit(weights), Marks()
        # At one length, an edge keeps step with the band between them in a glide.
        sides = np.array([(unit, 0, 0) - label * line for label in (1, -1)]) / np.linalg.norm(line[1:])
        marks["band"] = Area(strip(line, unit, plot.window), tone=Tone.WEIGHTS, opacity=0.14)
        for side, (label, tone) in zip(sides, CLASSES, strict=True):
            marks[f"band {label}"] = Walls(side[None], 3, dashed=True, tone=tone)
        return marks

    def other_line(
        self, plot: Plot, weights: Vector, key: str, name: Text | None, tone: Tone = Tone.WEIGHTS, at: float = 0.2
    ) -> Marks:
        """A dashed boundary for other weights. With three features or more there is room for one boundary only."""
        if self.dataset.dimension > 2:
            return {}
        marks: Marks = {key: Walls(self.line(weights)[None], 2.8, dashed=True, tone=tone, opacity=0.8)}
        return marks | (line_name(plot, self.line(weights), key, name, tone, at) if name else {})

    def hull_marks(self, plot: Plot, weights: Vector | None) -> Marks:
        """Both classes' hulls as the plot sees them."""
        points, marks = plot.on_screen(self.points(weights)), Marks()
        if self.dataset.dimension == 1:
            points = points * (1, 0)
        for label, tone in CLASSES:
            hull = convex_hull(points[self.dataset.labels == label])
            if self.dataset.dimension == 1:
                hull = Rectangle(hull[:, 0].min(), hull[:, 0].max(), -0.3 - 0.02 * label, 0.3 + 0.02 * label).corners
            marks[f"hull {label}"] = Area(hull, tone=tone, opacity=0.2)
            marks[f"hull edge {label}"] = Lines(np.vstack([hull, hull[:1]]), 3.5, tone=tone)
        return marks

    def hulls(self, plot: Plot, weights: Vector | None, overlap: Overlap) -> Marks:
        """With the point that lies in both."""
        points, marks = plot.on_screen(self.points(weights)), self.hull_marks(plot, weights)
        points = points * (1, self.dataset.dimension > 1)
        point = overlap.coefficients @ points[overlap.samples] / 2
        for i in overlap.samples.tolist() if len(overlap.samples) <= 6 else ():
            name = sample_symbol(i).toned(Tone.of_class(self.dataset.labels[i]))
            marks[f"shared by {i}"] = Label(points[i], name.text, 30)
        return marks | {
            "shared": Dots(point[None], 11, "diamond"),
            "shared ring": Dots(point[None], 28, "ring"),
            "shared name": Label(point, self.script("panel.in_both"), 30),
        }

    def _camera(self, weights: Vector | None, turn: float) -> Camera:
        if weights is None or not weights[1:].any():
            return self.home.turned(turn, 0)
        return space.edge_on(self.line(weights)[1:], self.home, self.resting[self.shown])

    def _projection_axes(self, frame: Plot, weights: Vector | None, numbered: bool) -> Marks:
        marks = super()._projection_axes(frame, weights, numbered)
        if weights is None:
            return marks
        marks |= axes.axis_name(1, self.script("axis.score" if self.classifier.kernel else "axis.distance"), frame.box)
        length = 1.0 if self.classifier.kernel else distance_unit(weights)
        if not numbered or not length:
            return marks
        furthest = np.abs(self._scores(weights)).max() / length or 1.0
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
            marks |= {name: mark for name, mark in flat_boundary(line).items() if has_direction or name != "boundary"}
        if not settled:
            return marks
        if has_direction and (
            name := line_name(plot, line, "boundary", self.script("boundary.name"), Tone.WEIGHTS, 0.87)
        ):
            return marks if bare else marks | name
        why = "boundary.outside" if has_direction else "boundary.bias_only" if weights.any() else "boundary.zero"
        top = plot.window.centre + np.array([0, 0.33 * plot.window.height])
        return marks | {"no boundary": Label(top, self.script(why), 26, tone=Tone.WEIGHTS, leads=False)}


def flat_boundary(line: Vector) -> Marks:
    return {
        "side 1": Side(line, tone=Tone.FIRST, opacity=TINT),
        "side 2": Side(-line, tone=Tone.SECOND, opacity=TINT),
        "boundary": Walls(line[None], 5, tone=Tone.WEIGHTS),
    }


def line_name(plot: Plot, line: Vector, key: str, name: Text, tone: Tone, at: float) -> Marks:
    """A name beside a line, the fraction `at` of the way up it; nothing if the line is out of view."""
    marks: Marks = {}
    for chord in chords(line[None], plot.window):
        low, high = sorted(chord, key=lambda end: (end[1], end[0]))
        marks[f"{key} name"] = Label(low + at * (high - low), name, 28, tone=tone)
    return marks


def trial_line(samples: SampleSpace[AnyDataset], plot: Plot, t: float) -> Marks:
    """A boundary that casts about between class 1 and the others, for a question over one or two features."""
    is_plane = samples.dataset.dimension == 2
    line = casting_about(samples.resting * (1, is_plane), samples.dataset.labels == 1, t, turns=is_plane)
    name = line_name(plot, line, "trial", samples.script("boundary.trial"), Tone.WEIGHTS, 0.9)
    return {"trial": Walls(line[None], 3.5, dashed=True, tone=Tone.WEIGHTS, opacity=0.8)} | name
