"""The run as a whole: its walk through weight space, the boundary, and the count of mistakes."""

from collections.abc import Iterator

import numpy as np

from linclass_core import Outcome
from linclass_core.analysis.perceptron import PerceptronTrace
from linclass_core.analysis.progress import best_step
from linclass_core.numerics.arrays import Indices
from linclass_scenes.stories.board import Board
from linclass_scenes.stories.weight_space import Walk, has_walk
from linclass_scenes.timeline.beat import Beat, Glide, Motion
from linclass_scenes.timeline.pacing import Moment, Passage, lapse_steps, time_lapse
from linclass_scenes.views.blend import ease
from linclass_scenes.views.globe import Globe
from linclass_scenes.views.history import History
from linclass_scenes.views.shot import MAIN, SIDE, SIDE_TOP, STAGE, Plot, Plots, Shot
from linclass_scenes.words.text import Text, Tone

CHART = SIDE._replace(x0=SIDE.x0 + 60, y0=670)
TRAIL = 4


class Overview:
    def __init__(self, board: Board, trace: PerceptronTrace) -> None:
        self.board, self.trace, dataset = board, trace, trace.dataset
        best = trace.updates if trace.outcome == Outcome.CONVERGED else best_step(trace)
        self._history = History.of_mistakes(board.say("panel.mistakes"), trace, best)
        steps = self._history.looked_up
        self.walk = Walk(board, trace, steps, trace.settings.margin) if has_walk(dataset) else None
        self._is_introduced = False

    def introduce(self, step: int) -> Iterator[Beat]:
        """Weight space, the first time that it is needed."""
        board, moment = self.board, Moment.at(self.trace, step)
        if self._is_introduced or self.walk is None:
            return
        self._is_introduced, view = True, self.walk.view
        counter, name = moment.counter(board.script), board.notation.a(step).text
        shot = self.shot(moment, charted=False)
        if not isinstance(view, Globe):
            key = "perceptron.plane" if self.trace.separable else "perceptron.plane_empty"
            yield board.beat("weight-space", board.say(key), shot, step=step)
            return

        latest = next(iter(self.trace.steps[step].corrected), 0)

        def turning(t: float) -> Shot:
            turn = 0.8 * (1 - ease(t))
            globe = view.plot(STAGE, turn=turn).plus(view.marker(moment.weights, name, turn=turn))
            return board.shot({"weights": globe.plus(view.wall(globe, latest, turn))}, counter=counter)

        if "region" not in board.options.known:
            yield board.beat("globe", board.say("perceptron.globe"), Motion(turning, 3.0), step=step)
        key = "perceptron.region" if self.trace.separable else "perceptron.no_region"
        yield board.beat("weight-space", board.say(key), Glide(shot, 1.5), step=step)

    def shot(self, moment: Moment, keys: Indices | None = None, charted: bool = True, close: bool = False) -> Shot:
        """`keys` are the steps that a time-lapse passes through."""
        board, trace = self.board, self.trace
        if self.walk:
            passed = np.arange(moment.before + 1) if keys is None else keys[keys <= moment.before]
            recent = passed[-TRAIL:] if isinstance(self.walk.view, Globe) else passed[-8 * TRAIL :]
            plots: Plots = {"weights": self.walk.plot(MAIN, moment, recent[-1:] if close else recent, close)}
            plots["features"] = board.space.plot(SIDE_TOP, moment.weights, settled=moment.is_settled, bare=True)
        else:
            plots = {"features": board.space.plot(MAIN, moment.weights, settled=moment.is_settled)}
        plots["features"] = self._with_pocket(plots["features"], moment)
        if charted:
            box = CHART if self.walk else CHART._replace(y0=SIDE.y0)
            plots["history"] = self._history.plot(box, moment.position, trace.dataset.mistakes(moment.weights))
        return board.shot(plots, counter=moment.counter(board.script))

    def _with_pocket(self, plot: Plot, moment: Moment) -> Plot:
        kept = self.trace.steps.columns["pocket"][moment.before]
        if kept is None:
            return plot
        name = self.board.say("panel.pocket", count=self.trace.dataset.mistakes(self.trace.path[kept]))
        return plot.plus(self.board.space.other_line(plot, self.trace.path[kept], "pocket", name, Tone.TEXT))

    def time_lapse(self, passage: Passage, caption: Text) -> Beat:
        keys = lapse_steps(passage, self.trace.updates)
        lapse = time_lapse(self.trace, passage, lambda moment: self.shot(moment, keys), jumpy=True)
        moves = Glide(lapse.shot_at(0.0), 0.8), lapse, self.shot(Moment.at(self.trace, passage.end), keys)
        return self.board.beat(f"time-lapse-{passage.start + 1}", caption, *moves, step=passage.end)
