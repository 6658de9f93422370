"""Ho-Kashyap's panels at any moment of a run."""

import numpy as np

from linclass_core import Trace
from linclass_core.numerics.arrays import Indices, Vector
from linclass_core.data.scaling import Scaling
from linclass_core.geometry.space import unit
from linclass_core.methods.pseudo_inverse import misses
from linclass_scenes.stories.board import Board
from linclass_scenes.stories.pacing import Moment
from linclass_scenes.views.blend import mix
from linclass_scenes.views.charts import History, Span, span
from linclass_scenes.views.shot import STAGE, Plots, Shot, columns, rows
from linclass_scenes.words.numbers import equals
from linclass_scenes.words.text import Text, Tone

FEATURES, CHARTS = columns(STAGE, 1, 1.65)
MARGINS, _LOWER = rows(CHARTS, 1.5, 1)
ERRORS, HISTORY = columns(_LOWER, 1.55, 1)


class Screen:
    """Feature space, margins against their targets, the errors, and the largest error so far."""

    def __init__(self, board: Board, trace: Trace) -> None:
        self.board, self.trace = board, trace
        self._targets: dict[int, Vector] = {}
        self._scaling = Scaling.of(trace.dataset.samples)
        steps = History.steps(trace.updates)
        sizes = np.array([self.largest_error(k) for k in steps.tolist()])
        title = board.say("panel.largest_error" if trace.separable else "panel.largest_excess")
        self._history = History(title, steps, sizes, Tone.WEIGHTS, log=True)
        self.has_second_step = trace.updates >= 2 and bool((self.errors(1) > 0.05 * self.targets(1)).any())
        """Whether there is one, with enough in it to see."""

    def targets(self, step: int) -> Vector:
        if step not in self._targets:
            self._targets = dict(list(self._targets.items())[-1:])
            self._targets[step] = np.asarray(self.trace.steps[step].target_margins)
        return self._targets[step]

    def errors(self, step: int) -> Vector:
        return np.asarray(self.trace.steps[step].errors)

    def largest_error(self, step: int) -> float:
        """The number whose fall ends the run, and no less than a logarithmic axis can show."""
        e = self.errors(step)
        return max(float((np.abs(e) if self.trace.separable else e).max()), self.trace.settings.tolerance / 10)

    def scales(self, steps: Indices | list[int]) -> tuple[Span, Span]:
        """Ranges for the margins and the errors of these steps."""
        ends = [self.trace.steps[int(k)] for k in (steps[0], steps[-1])]
        errors = [np.asarray(step.errors) for step in ends]
        tall = max(self.trace.settings.tolerance, *(float(np.abs(e).max()) for e in errors))
        return span(*(step.margins for step in ends), self.targets(int(steps[-1]))), span(
            *errors, 0.4 * tall, -0.4 * tall
        )

    def plots(
        self,
        moment: Moment,
        scales: tuple[Span, Span],
        *,
        b: Vector | None = None,
        lit: bool = True,
        focus: int | None = None,
    ) -> Plots:
        board, trace, a = self.board, self.trace, moment.weights
        b = mix(self.targets(moment.before), self.targets(moment.after), moment.t) if b is None else b
        named = {} if focus is None else {focus: board.notation.y(focus, trace.dataset.labels[focus]).text}
        features = board.space.plot(FEATURES, a, settled=moment.is_settled, focus=named)
        if moment.after:
            name = board.say("panel.start" if trace.settings.start else "panel.pseudo_inverse")
            features = features.plus(
                board.space.other_line(features, trace.path[0], "ghost", name if self._has_left(moment.after) else None)
            )
        margins = board.space.margins(a)
        errors = misses(margins, b)
        return {
            "features": features,
            "margins": board.charts.margins(MARGINS, board.say("panel.targets"), scales[0], margins, b, focus),
            "errors": board.charts.errors(ERRORS, board.say("panel.errors"), scales[1], margins, errors, lit),
            "history": self._history.plot(HISTORY, moment.position),
        }

    def _has_left(self, step: int) -> bool:
        """Whether the boundary is far enough from the first one for that one to carry a name."""
        start, now = unit(self._scaling.scaled_weights(self.trace.path[[0, step]]))
        return bool(start @ now < 0.999)

    def counter(self, step: int) -> Text:
        return self.board.say("counter.step", step=step, total=self.trace.updates)

    def shot(self, plots: Plots, step: int, *formulas: str | Text | None) -> Shot:
        return self.board.shot(plots, *formulas, counter=self.counter(step))

    def solved_line(self, k: int) -> str:
        n, a = self.board.notation, self.trace.path[k]
        return f"{n.a(k)} = {n.Y}^+ {n.b(k)} {equals(a)} {n.vector(a, 7)}"
