"""The perceptron's panels at any moment of a run."""

from collections.abc import Mapping

import numpy as np

from linclass_core import Trace
from linclass_core.numerics.arrays import Indices, Matrix, Vector
from linclass_core.geometry.plane import Rectangle
from linclass_core.geometry.region import good_weights
from linclass_scenes.stories.board import Board
from linclass_scenes.stories.pacing import Moment
from linclass_scenes.stories.perceptron_dual import ledger
from linclass_scenes.views import axes
from linclass_scenes.views.charts import History, Span, span
from linclass_scenes.views.globe import Globe
from linclass_scenes.views.marks import Marks
from linclass_scenes.views.shot import STAGE, Plot, Plots, Shot, columns, rows
from linclass_scenes.views.weight_plane import WeightPlane
from linclass_scenes.words.numbers import number
from linclass_scenes.words.text import Text, Tone, formula

TRAIL = 5
ARROWS = 24
EARLY = 3


class Screen:
    """Feature space, weight space where it can be drawn, the margins, and the count of mistakes."""

    def __init__(self, board: Board, trace: Trace) -> None:
        self.board, self.trace, dataset = board, trace, trace.dataset
        steps = np.union1d(History.steps(trace.updates), [0 if trace.outcome == "converged" else trace.best_step])
        # The run ends when no margin is at or below this one.
        self.goal = 0.0 if trace.settings.rule == "relaxation" else trace.settings.margin
        counts = np.array([self._failing(trace.path[k]) for k in steps])
        self._history = History(
            board.say("panel.failing" if self.goal else "panel.mistakes"), steps, counts, Tone.MISTAKE
        )
        self.weights: Globe | WeightPlane | None = None
        if trace.settings.dual:
            features, table, charts = columns(STAGE, 1, 0.93, 0.72)
            self.boxes = dict(zip(("margins", "history"), rows(charts, 1.1, 1), strict=True))
            self.boxes |= {"features": features, "ledger": table._replace(x0=table.x0 - 56)}
        elif dataset.dimension == 1:
            self.weights = WeightPlane.whole(dataset, board.script)
            left, weights = columns(STAGE, 1.25, 1)
            features, charts = rows(left, 1, 1)
            self.boxes = dict(zip(("margins", "history"), columns(charts, 1, 1), strict=True))
            self.boxes |= {"features": features, "weights": weights}
        elif dataset.dimension == 2:
            self.weights = Globe(dataset, board.script, len(dataset) if trace.separable else self._fewest_mistakes())
            features, weights, charts = columns(STAGE, 1, 0.93, 0.72)
            self.boxes = dict(zip(("margins", "history"), rows(charts, 1.1, 1), strict=True))
            self.boxes |= {"features": features, "weights": weights._replace(x0=weights.x0 - 56, x1=weights.x1 + 4)}
        else:
            features, charts = columns(STAGE, 1.2, 1)
            self.boxes = dict(zip(("margins", "history"), rows(charts, 1.1, 1), strict=True)) | {"features": features}

    def _fewest_mistakes(self) -> Vector:
        trace = self.trace
        return min(good_weights(trace.dataset), trace.path[trace.best_step], key=trace.dataset.mistakes)

    def framing(self, steps: Indices | list[int]) -> "Framing":
        return Framing(self, np.asarray(steps))

    def counter(self, step: int) -> Text:
        return self.board.say("counter.update", step=step, total=self.trace.updates)

    def pocket_step(self, step: int) -> int:
        return int(self.trace.mistake_counts[: step + 1].argmin())

    def history(self, moment: Moment, whole: bool = False) -> Plot:
        return self._history.plot(self.boxes["history"], moment.position, self._failing(moment.weights), whole)

    def _failing(self, a: Vector) -> int:
        return int((self.trace.dataset.margins(a, self.goal) <= 0).sum())


class Framing:
    """The screen with scales that suit some steps, so that they hold still while those steps are played."""

    def __init__(self, screen: Screen, steps: Indices) -> None:
        self.screen, self.board, self.trace, self.steps = screen, screen.board, screen.trace, steps
        trace, self.view = screen.trace, screen.weights
        self._heights: Span = span(*(trace.steps[int(k)].margins for k in steps), trace.settings.margin)
        if isinstance(self.view, WeightPlane):
            self.view = self.view.holding(
                np.vstack([trace.path[steps], trace.path[: max(steps.max(), 2) + 1][-ARROWS:]])
            )
        self._bases: dict[tuple[Rectangle, bool], Plot] = {}

    def weight_plot(self, box: Rectangle, named: bool = False) -> Plot:
        """Weight space without the run."""
        if (box, named) not in self._bases:
            if isinstance(self.view, WeightPlane):
                self._bases[box, named] = self.view.plot(box, margin=self.trace.settings.margin, named=named)
            elif self.view:
                self._bases[box, named] = self.view.plot(box, named=named)
        return self._bases[box, named]

    def plots(
        self, moment: Moment, sample: int | None = None, *, moved: bool = False, focus: Mapping[int, Text] | None = None
    ) -> Plots:
        """`sample` is the one in hand; `moved` shows the update that has just used it."""
        board, trace, boxes, a = self.board, self.trace, self.screen.boxes, moment.weights
        if sample is not None:
            focus = {sample: board.notation.y(sample, trace.dataset.labels[sample]).text}
        features = board.space.plot(boxes["features"], a, settled=moment.is_settled, focus=focus)
        if moved:
            features = features.plus(board.space.other_line(features, trace.path[moment.after - 1], "before"))
        title, margins = board.say("panel.margins"), board.space.margins(a)
        # The history joins once there is some; until then the margins have its room.
        is_early, box = self.steps.max() <= EARLY, boxes["margins"]
        box = box._replace(x1=boxes["history"].x1, y1=boxes["history"].y1) if is_early else box
        bars = board.charts.margins(box, title, self._heights, margins, focus=sample)
        if trace.settings.margin:
            bars = bars.plus({"margin": axes.level(trace.settings.margin, Tone.REGION, dashed=True)})
        if trace.settings.pocket and moment.step:
            kept = trace.path[self.screen.pocket_step(moment.step)]
            features = features.plus(
                board.space.other_line(features, kept, "pocket", board.say("panel.pocket"), Tone.TEXT)
            )
        plots = {"features": features, "margins": bars} | ({} if is_early else {"history": self.screen.history(moment)})
        if trace.settings.dual:
            plots["ledger"] = ledger(
                trace, board.script, boxes["ledger"], moment.after if moved else moment.step, sample
            )
        if self.view:
            base = self.weight_plot(boxes["weights"], named=moment.is_settled and sample is None)
            plots["weights"] = base.plus(self._run_marks(self.view, base, moment, sample, moved))
        return plots

    def shot(
        self, moment: Moment, *formulas: str | Text | None, sample: int | None = None, moved: bool = False
    ) -> Shot:
        step = moment.after if moved else moment.step
        return self.board.shot(self.plots(moment, sample, moved=moved), *formulas, counter=self.screen.counter(step))

    def _run_marks(
        self, view: Globe | WeightPlane, base: Plot, moment: Moment, sample: int | None, moved: bool
    ) -> Marks:
        trace, n, a = self.trace, self.board.notation, moment.weights
        last = moment.after - 1 if moved else moment.before
        marks = view.trail(self._recent(last))
        if moved or moment.after - moment.before == 1 or (not moment.is_settled and isinstance(view, Globe)):
            # In the plane, an update is the sample's own arrow.
            used = sample if isinstance(view, WeightPlane) else None
            marks |= view.move(
                trace.path[last], a, Tone.WEIGHTS if used is None else Tone.of_class(trace.dataset.labels[used])
            )
        if sample is not None:
            marks |= self.wall(view, base, sample)
        return marks | view.marker(a, n.a(moment.step).text if moment.is_settled else None)

    def wall(self, view: Globe | WeightPlane, base: Plot, sample: int) -> Marks:
        """The globe has no lengths, so its walls ignore the margin."""
        score, margin = self.board.notation.score(None, sample), self.trace.settings.margin
        if isinstance(view, WeightPlane):
            return view.wall(base, sample, formula(f"{score} = {number(margin)}"), margin)
        return view.wall(base, sample, formula(f"{score} = 0"))

    def _recent(self, last: int) -> Matrix:
        """In the plane every arrow is a real update. On the globe the trail follows the steps that were shown."""
        if isinstance(self.view, WeightPlane):
            return self.trace.path[max(0, last - ARROWS) : last + 1]
        seen = np.union1d(np.arange(max(0, self.steps[0] - TRAIL), self.steps[0]), self.steps)
        return np.asarray(self.trace.path[seen[seen <= last][-TRAIL:]])
