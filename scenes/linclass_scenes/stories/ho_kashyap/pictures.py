"""Ho-Kashyap at any moment of a run: the posts beside weight space, or lined up as bars."""

from dataclasses import replace

import numpy as np

from linclass_core import Trace
from linclass_core.methods.ho_kashyap import Options, Step
from linclass_core.numerics.arrays import Vector
from linclass_scenes.stories.board import Board, Working
from linclass_scenes.stories.least_squares import BESIDE, POSTS
from linclass_scenes.stories.weight_space import Walk, has_walk
from linclass_scenes.timeline.pacing import Moment
from linclass_scenes.views.blend import mix
from linclass_scenes.views.history import History
from linclass_scenes.views.marks import Marks, Note
from linclass_scenes.views.posts import Fit, Posts
from linclass_scenes.views.shot import STAGE, Plots, Shot
from linclass_scenes.views.zone_space import ZoneSpace
from linclass_scenes.words import formulas
from linclass_scenes.words.text import Tone

UPPER = BESIDE._replace(x0=BESIDE.x0 + 30, x1=BESIDE.x1 - 20, y1=570)
LOWER = BESIDE._replace(y0=660)
BARS = STAGE._replace(x1=1330)


class HoKashyapPictures:
    def __init__(self, board: Board, trace: Trace[Options, Step], last_on_posts: int) -> None:
        self.board, self.trace, dataset = board, trace, trace.dataset
        self.rules: Working = {"raise": board.math(formulas.RAISE), "fit": board.math(formulas.REFIT)}
        guide = trace.path[min(2, trace.updates)]
        leading = [int(step.errors.argmax()) for step in trace.steps[:2]]
        self.posts = Posts(board.space, guide, np.array(leading))
        self._trail = History.steps(last_on_posts)
        self._walk = Walk(board, trace, self._trail) if has_walk(dataset) and trace.separable else None
        steps = History.steps(trace.updates)
        sizes = np.array([self._largest_error(k) for k in steps.tolist()])
        title = board.say("panel.largest_error" if trace.separable else "panel.largest_excess")
        self._history = History(title, steps, sizes, Tone.TEXT, log=True)

    def _largest_error(self, step: int) -> float:
        """The number whose fall ends the run, and no less than a logarithmic axis can show."""
        e = self.trace.steps[step].errors
        return max(float((np.abs(e) if self.trace.separable else e).max()), self.trace.settings.tolerance / 10)

    def tallest(self, *steps: int) -> float:
        """A scale that holds still over these steps. The first steps, which are told slowly, all share one."""
        steps = (0, 1, 2) if max(steps) <= 2 else steps
        some = [self.trace.steps[min(k, self.trace.updates)] for k in steps]
        return self.posts.tallest(*(step.margins for step in some), *(step.target_margins for step in some))

    def fit(self, moment: Moment, tallest: float, targets: Vector | None = None, turn: float = 0.0) -> Fit:
        if targets is None:
            before, after = (self.trace.steps[k].target_margins for k in (moment.before, moment.after))
            targets = mix(before, after, moment.t)
        return Fit(moment.weights, targets, tallest, gaps=True, turn=turn, named=moment.is_settled)

    def on_posts(
        self,
        moment: Moment,
        fit: Fit,
        lines: Working,
        marks: Marks | None = None,
        walks: bool = True,
        close: bool = False,
    ) -> Shot:
        board = self.board
        plot = (self.posts.close_up(POSTS, fit) if close else self.posts.plot(POSTS, fit)).plus(marks or {})
        if moment.after:
            name = board.say("panel.at_start") if moment.is_settled else None
            plot = plot.plus(self.posts.other_shore(self.trace.path[0], name, beside=moment.weights))
        plots: Plots = {"features": plot}
        if self._walk and walks:
            walk = self._walk.plot(UPPER, moment, self._trail[self._trail <= moment.before])
            is_inside = not self.trace.dataset.mistakes(moment.weights)
            words, tone = ("panel.inside", Tone.REGION) if is_inside else ("panel.not_inside", Tone.MUTED)
            status = Note(board.say(words), at=(0.5, 1), offset=(0, 58 if walk.backdrop else 30), room=460, tone=tone)
            plots["weights"] = walk.without("region name").plus({"status": status})
        elif walks and isinstance(board.space, ZoneSpace):
            plots["curve"] = board.space.plot(UPPER, moment.weights, settled=moment.is_settled, bare=True).without(
                "count"
            )
        box = LOWER if len(plots) > 1 else BESIDE
        return board.shot(plots, lines, box, counter=moment.counter(board.script))

    def as_bars(self, moment: Moment, fit: Fit, lines: Working) -> Shot:
        plots = {
            "features": self.posts.lined_up(BARS, replace(fit, turn=0.0)),
            "history": self._history.plot(UPPER._replace(x0=UPPER.x0 + 20), moment.position),
        }
        return self.board.shot(plots, lines, LOWER, counter=moment.counter(self.board.script))
