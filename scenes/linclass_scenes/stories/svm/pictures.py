"""A band, the samples that hold it, and those that it has to let in."""

import numpy as np

from linclass_core import Dataset
from linclass_core.geometry.band import free_place, shortfalls
from linclass_core.geometry.plane import chords
from linclass_core.numerics.arrays import Vector
from linclass_core.scheme_trace import TwoClassTrace
from linclass_scenes.stories.board import Board, Working
from linclass_scenes.views.feature_space import FeatureSpace, flat_boundary, line_name
from linclass_scenes.views.marks import Contour, Dots, Label, Lines, Marks, Walls
from linclass_scenes.views.samples import CLASSES, MOST_RINGS
from linclass_scenes.views.shot import MAIN, Plot, Shot
from linclass_scenes.views.zone_space import ZoneSpace
from linclass_scenes.words import formulas, rules
from linclass_scenes.words.notation import symbol
from linclass_scenes.words.text import Math, Tone

AT_THE_EDGE = 1 - 1e-5
"""A margin below this has slack."""


class BandPictures:
    def __init__(self, board: Board, trace: TwoClassTrace) -> None:
        self.board, self.trace, dataset = board, trace, trace.dataset
        if trace.classifier.is_flat or isinstance(board.space, FeatureSpace):
            # A width looks true only on one scale, which is kept unless it would squash the samples flat.
            ranges = np.ptp(dataset.samples, axis=0)
            one_scale = bool(ranges.max() <= 10 * ranges.min() or not ranges.min())
            board.space = FeatureSpace(
                dataset, board.script, true_angles=one_scale, solid=False, kernel=trace.classifier.kernel
            )
        assert isinstance(board.space, FeatureSpace | ZoneSpace)
        self.space: FeatureSpace | ZoneSpace = board.space
        self.is_plain = trace.classifier.is_flat and dataset.dimension <= 2
        """Whether the samples stay where they are, whatever the weights."""
        self.has_true_lengths = trace.classifier.is_flat and (not self.is_plain or not np.ptp(self.space.units.spread))

    def band(self, weights: Vector, grown: float = 1.0, settled: bool = True, dataset: Dataset | None = None) -> Plot:
        """`grown` is the part of its width that it has reached. Another `dataset` has some sample moved."""
        space = self.space
        if dataset is not None:
            assert isinstance(space, FeatureSpace)
            space = space.with_samples(dataset)
        plot = space.plot(MAIN, weights, settled=settled)
        if isinstance(space, FeatureSpace) and weights[1:].any():
            line = space.line(weights) / np.linalg.norm(space.line(weights)[1:])  # As the edges are, for glides.
            plot = plot.plus(flat_boundary(line))
        return plot.plus(space.band(plot, weights, max(grown, 1e-3)) if weights[1:].any() else {})

    def held(self, run: TwoClassTrace, settled: bool = True) -> Plot:
        """A run's band, with its support vectors circled and their slack drawn."""
        space, is_moved = self.space, run.dataset is not self.trace.dataset
        if is_moved:
            assert isinstance(space, FeatureSpace)
            space = space.with_samples(run.dataset)
        plot, points = (
            self.band(run.weights, 1.0, settled, run.dataset if is_moved else None),
            space.points(run.weights),
        )
        support, margins = np.array(run.details["support_vectors"]), run.steps[0].margins
        right = support[margins[support] > 0]
        if len(right) > MOST_RINGS // 2:
            right = np.intersect1d(right[margins[right] > AT_THE_EDGE], space.shown)[: MOST_RINGS // 2]
        marks: Marks = {"support": Dots(points[right], space.radius_in(MAIN) * 1.35 + 4, "ring", right.tobytes())}
        short = np.intersect1d(np.flatnonzero(margins < AT_THE_EDGE), space.shown)
        if isinstance(space, FeatureSpace) and run.weights[1:].any() and len(short) <= MOST_RINGS:
            gaps = shortfalls(
                points[short], run.dataset.labels[short], space.line(run.weights), space.unit(run.weights)
            )
            marks["slack"] = Contour(gaps, 3, tone=Tone.MISTAKE, opacity=0.85)
        return plot.plus(marks)

    def slack_named(self, plot: Plot) -> Plot:
        """The longest slack carries the letter."""
        slack = plot.marks.get("slack")
        if not isinstance(slack, Contour) or not len(slack.points):
            return plot
        longest = slack.points[np.linalg.norm(slack.points[:, 1] - slack.points[:, 0], axis=1).argmax()]
        return plot.plus({"slack name": Label(longest.mean(axis=0), self.board.math("ξᵢ").text, 38, tone=Tone.MISTAKE)})

    def edge_names(self, plot: Plot) -> Marks:
        marks: Marks = {}
        for label, tone in CLASSES:
            if isinstance(edge := plot.marks.get(f"band {label}"), Walls):
                name = self.board.math("g(x) = 1" if label > 0 else "g(x) = −1").text
                marks |= line_name(plot, edge.lines[0], f"band {label}", name, tone, 0.45 + 0.33 * label)
        return marks

    def ruler(self, plot: Plot, run: TwoClassTrace) -> Marks:
        """Across the band, clear of the samples."""
        space = self.space
        if not (self.has_true_lengths and isinstance(space, FeatureSpace) and run.details["norm"]):
            return {}
        line, marks = space.line(run.weights), Marks()
        for chord in chords(line[None], plot.window):
            half = space.unit(run.weights) * line[1:] / (line[1:] @ line[1:])
            middle = free_place(chord, space.points(run.weights)[space.shown])
            marks["ruler"] = Lines(np.array([(middle, middle + half), (middle, middle - half)]), 3, heads=True)
            marks["ruler name"] = Label(middle + half / 2, self.board.math(formulas.WIDTH).text, 34, backed=1.0)
        return marks

    def multipliers(self, run: TwoClassTrace) -> Marks:
        support, alpha, points = (
            run.details["support_vectors"],
            run.details["multipliers"],
            self.space.points(run.weights),
        )
        names = {i: rules.stated(symbol("α", i + 1), alpha[i], self.board.notation, 3) for i in support[:7]}
        return {f"alpha {i}": Label(points[i], name.text, 30) for i, name in names.items()} if len(support) < 7 else {}

    def width(self, norm: float) -> Math | None:
        return rules.stated(self.board.math(formulas.WIDTH), 2 / norm, self.board.notation, 3) if norm else None

    def shot(self, plot: Plot, lines: Working) -> Shot:
        return self.board.shot({"features": plot}, lines)
