"""One or two inputs, with all that each class wins: for several classes, and for boundaries that curve."""

from functools import cached_property, lru_cache

import numpy as np

from linclass_core import AnyDataset
from linclass_core.analysis.examples import casting_among
from linclass_core.classifier import Classifier
from linclass_core.geometry.contours import Grid, edges, one_polygon, one_way
from linclass_core.geometry.plane import Rectangle, chords, clip_segments
from linclass_core.geometry.zones import Zones, curved_zones, flat_zones
from linclass_core.numerics.arrays import Mask, Matrix, Vector
from linclass_core.schemes import Contest, contests
from linclass_scenes.views.marks import Contour, Label, Marks, Zone
from linclass_scenes.views.sample_space import SampleSpace
from linclass_scenes.views.shot import Plot
from linclass_scenes.views.zones import around, borders, curve_name, tints
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Text, Tone

CELL = 9
"""Pixels between the points at which a curved function is looked up."""
HATCH = 24
MOST_NAMED = 6


class ZoneSpace(SampleSpace[AnyDataset]):
    def __init__(self, classifier: Classifier, script: Script, others: Matrix | None = None) -> None:
        super().__init__(classifier.dataset.inputs, script, others=others)
        self.classifier = classifier
        self.grid = lru_cache(maxsize=8)(self._grid)
        self._scores_on = lru_cache(maxsize=1)(self._scores)
        self._outlines: dict[tuple[object, ...], Outline] = {}

    def wrong(self, weights: Matrix) -> Mask:
        return self.classifier.wrong(weights)

    def features(self, points: Matrix) -> Matrix:
        """Points of the plot as the method sees them."""
        inputs = points[:, : self.dataset.dimension] * self.units.spread + self.units.centre
        return self.classifier.dataset.as_features(inputs)

    def lines(self, weights: Matrix) -> Matrix:
        """Flat functions in the plot's coordinates."""
        return np.pad(self.units.scaled_weights(np.atleast_2d(weights)), ((0, 0), (0, 2 - self.dataset.dimension)))

    def _grid(self, view: Rectangle, cells: int) -> tuple[Grid, Matrix]:
        """With the features of its points."""
        grid = Grid.over(around(view), cells, self.resting if len(self.dataset) <= 40 else None)
        if self.dataset.dimension == 1:
            grid = Grid(np.union1d(grid.across, self.resting[self.shown, 0]), grid.up[[0, -1]])
        return grid, self.features(grid.points)

    def outline(
        self, view: Rectangle, pixels: float, weights: Matrix, classifier: Classifier | None = None
    ) -> "Outline":
        """For a view that is so many pixels wide. The last few are kept, for a camera that turns over them."""
        key = view, pixels, weights.tobytes(), classifier
        if key not in self._outlines:
            self._outlines = dict(list(self._outlines.items())[-3:])
            self._outlines[key] = Outline(self, classifier or self.classifier, view, round(pixels / CELL), weights)
        return self._outlines[key]

    def _scores(self, view: Rectangle, cells: int, weights: bytes) -> Vector:
        return self.classifier.scores(self.grid(view, cells)[1], np.frombuffer(weights))

    def _boundary(self, plot: Plot, weights: Matrix, settled: bool, bare: bool) -> Marks:
        view, scheme = plot.window, self.classifier.scheme
        outline = self.outline(view, plot.box.width, weights)
        is_named = settled and not bare
        spacing = HATCH / plot.scale[0] if scheme else None
        marks = tints(outline.zones, view, spacing, self.script("new.undecided") if is_named else None)
        if scheme in ("rest", "pairs"):
            parts = contests(scheme, len(self.dataset.classes))
            for number, contest in enumerate(parts):
                at = (0.86, 0.14, 0.6, 0.35, 0.75, 0.25)[number] if is_named and len(parts) <= MOST_NAMED else None
                marks |= self.function_marks(outline.zero(number), view, contest, 4 if len(parts) < 7 else 2.2, at)
            return marks
        curve = outline.boundary
        marks["boundary"] = Contour(curve, 5, tone=Tone.WEIGHTS)
        if is_named:
            marks |= curve_name(curve, view, "boundary", self.script("boundary.name"), Tone.WEIGHTS)
        if settled and not len(curve):
            why = self.script("boundary.outside" if weights.any() else "boundary.all_zero")
            top = view.centre + np.array([0, 0.33 * view.height])
            marks["no boundary"] = Label(top, why, 26, tone=Tone.WEIGHTS, leads=False)
        return marks

    def function_marks(self, curve: Matrix, view: Rectangle, contest: Contest, width: float, at: float | None) -> Marks:
        """Where one of several functions is 0, with its name `at` that part of the way up."""
        tone = Tone.WEIGHTS if contest.second else Tone.of_class(contest.first)
        key, notation = f"function {contest.first} {contest.second}", self.script.notation
        marks: Marks = {key: Contour(curve, width, tone=tone)}
        name = notation.math("{} = 0", notation.g_of(*contest)).text
        return marks | (curve_name(curve, view, key, name, tone, at) if at else {})

    def other_line(
        self, plot: Plot, weights: Matrix, key: str, name: Text | None, tone: Tone = Tone.WEIGHTS, at: float = 0.2
    ) -> Marks:
        """A dashed boundary for other weights."""
        curve = self.outline(plot.window, plot.box.width, weights).boundary
        if self.classifier.scheme == "machine":
            curve = one_way(curve)  # The zones on both sides have each segment, and two sets of dashes would merge.
        marks: Marks = {key: Contour(curve, 2.8, dashed=True, tone=tone, opacity=0.8)}
        return marks | (curve_name(curve, plot.window, key, name, tone, at) if name else {})

    def trial_boundaries(self, plot: Plot, t: float) -> Marks:
        """A machine's, casting about among the classes, for a question."""
        lines = casting_among(self.resting[:, : self.dataset.dimension], self.dataset.labels, t)
        return self.other_line(
            plot, self.units.original_weights(lines), "trial", self.script("boundary.trials"), at=0.9
        )

    def band(self, plot: Plot, weights: Vector, reach: float = 1.0) -> Marks:
        """Where the score is within `reach` of 0."""
        view = plot.window
        grid, _ = self.grid(view, round(plot.box.width / CELL))
        scores = self._scores_on(view, round(plot.box.width / CELL), weights.tobytes()) / reach
        inside = one_polygon(grid.loops(1 - np.abs(scores))).clip((view.x0, view.y0), (view.x1, view.y1))
        marks: Marks = {"band": Zone(inside, tone=Tone.WEIGHTS, opacity=0.14)}
        for label in (1, -1):
            edge = clip_segments(edges(grid.loops(label * scores - 1)), view)
            marks[f"band {label}"] = Contour(edge, 3, dashed=True, tone=Tone.of_class(label))
        return marks


class Outline:
    """Some weights over one view: exact for flat boundaries, and traced on a grid for the others."""

    def __init__(self, space: ZoneSpace, classifier: Classifier, view: Rectangle, cells: int, weights: Matrix) -> None:
        self._view, self._is_flat, self._has_scheme = view, classifier.is_flat, classifier.scheme is not None
        self.zones: Zones
        if classifier.is_flat:
            self._lines = space.lines(weights)
            self.zones = flat_zones(classifier, self._lines, around(view))
        else:
            self._grid, features = space.grid(view, cells)
            self._sides = classifier.sides(features, weights)
            self.zones = curved_zones(classifier, self._grid, self._sides)

    @cached_property
    def boundary(self) -> Matrix:
        """The segments in view at which a class's zone ends."""
        return borders(self.zones if self._has_scheme else {1: self.zones[1]}, self._view)

    def zero(self, function: int) -> Matrix:
        """The segments in view along which a function is 0."""
        if self._is_flat:
            return chords(self._lines[[function]], self._view)
        return clip_segments(edges(self._grid.loops(self._sides[:, function])), self._view)
