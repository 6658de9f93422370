"""Potential functions: each mistake drops a hill or a hollow, and the zero contour moves."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from linclass_core import KernelTrace, Outcome
from linclass_core.numerics.arrays import Vector
from linclass_scenes.stories import iterative
from linclass_scenes.stories.board import Board, StoryOptions, Working
from linclass_scenes.stories.endings import FINAL_HOLD, result_shot
from linclass_scenes.stories.least_squares import BESIDE, POSTS
from linclass_scenes.stories.openings import introduce
from linclass_scenes.timeline.beat import Beat, Glide, Motion
from linclass_scenes.timeline.pacing import Moment, Passage, lapse_steps, swing, time_lapse
from linclass_scenes.views.blend import ease
from linclass_scenes.views.hills import Hills
from linclass_scenes.views.marks import Dots, Marks
from linclass_scenes.views.shot import MAIN, SIDE, Plots, Shot
from linclass_scenes.views.zone_space import ZoneSpace
from linclass_scenes.words import formulas, rules
from linclass_scenes.words.notation import sample_symbol
from linclass_scenes.words.text import Math, Text, Tone

ABOVE = BESIDE._replace(x1=BESIDE.x1 - 20, y1=520)
BELOW = BESIDE._replace(y0=560)
MOST_SLIDING = 60
"""With more potentials than this, a time-lapse cuts from step to step, since every frame sums them all."""


def potential_story(trace: KernelTrace, options: StoryOptions) -> Iterator[Beat]:
    return iterative.storyboard(PotentialStory(trace, options))


class PotentialStory:
    def __init__(self, trace: KernelTrace, options: StoryOptions) -> None:
        self.trace: Any = trace
        self.board = Board("potential", trace, options)
        self.hills = Hills(self.board.space) if isinstance(self.board.space, ZoneSpace) else None
        self.slow = [1, 2, 3, trace.updates if trace.outcome == Outcome.CONVERGED else None]
        self.pauses: list[int | None] = []
        self._rule: Working = {"sum": self.board.math(formulas.POTENTIAL)}

    def _tallest(self, *steps: int) -> float:
        return self.hills.tallest(*map(self.trace.weights_at, steps)) if self.hills else 1.0

    def _shot(self, moment: Moment, tallest: float, lines: Working, turn: float, index: int | None = None) -> Shot:
        board, weights, counter = self.board, moment.weights, moment.counter(self.board.script)
        focus: dict[int, Text | None] = {} if index is None else {index: None}
        if self.hills is None:
            plot = board.space.plot(MAIN, weights, settled=moment.is_settled, focus=focus)
            return board.shot({"features": plot}, lines, SIDE, counter=counter)
        landscape = self.hills.plot(POSTS, weights, tallest, turn)
        if index is not None:
            name = self._score_name(index, self._score(index, weights)).text if moment.is_settled else None
            landscape = landscape.plus(self.hills.pole(index, self._score(index, weights), tallest, name))
        above = board.space.plot(ABOVE, weights, settled=moment.is_settled, focus=focus, bare=True).without("count")
        plots: Plots = {"features": landscape, "above": above.without("no boundary")}
        return board.shot(plots, lines, BELOW, counter=counter)

    def _score(self, index: int, weights: Vector) -> float:
        return float(self.trace.classifier.scores(self.trace.dataset.samples[[index]], weights)[0])

    def _score_name(self, index: int, score: float) -> Math:
        return rules.stated(self.board.math("g({})", sample_symbol(index)), score, self.board.notation, 3)

    def opening(self) -> Iterator[Beat]:
        board, trace = self.board, self.trace
        yield from introduce(board, board.say("potential.question"))
        kernel: Working = {"kernel": rules.kernel(trace.kernel, board.notation)}
        if self.hills:
            hills, one = self.hills, np.zeros(len(trace.dataset) + 1)
            first = int(trace.dataset.in_first.argmax())
            one[first + 1] = 1
            tallest = hills.tallest(one)

            def rising(t: float) -> Shot:
                plot = hills.plot(POSTS, t * one, tallest, 0.18 * (1 - t), judged=False)
                pole = hills.pole(first, self._score(first, t * one), tallest, None)
                return board.shot({"features": plot.plus(pole)}, kernel, BESIDE)

            key = "potential.hill" if trace.kernel.name == "gaussian" else "potential.field"
            yield board.beat(
                "kernel", board.say(key), Glide(rising(0.0), 1.8), Motion(lambda t: rising(ease(t)), 2.2), linger=0.6
            )
        shot = self._shot(Moment.at(trace, 0), 1.0, {**kernel, **self._rule}, 0.0)
        yield board.beat("start", board.say("potential.start"), Glide(shot, 1.6), step=0, linger=0.6)

    def explain(self, step: int) -> Iterator[Beat]:
        board, trace, (i,) = self.board, self.trace, self.trace.steps[step].corrected
        label, tallest, turn = int(trace.dataset.labels[i]), self._tallest(step - 1, step), 0.1 * (-1) ** step
        score = self._score(i, trace.weights_at(step - 1))
        test = board.math("{} ≤ 0" if label > 0 else "{} ≥ 0", self._score_name(i, score)).toned(Tone.MISTAKE)
        key = "potential.level" if score == 0 else "potential.low" if label > 0 else "potential.high"
        shot = self._shot(Moment.at(trace, step - 1), tallest, {**self._rule, "test": test}, turn, i)
        yield board.beat(f"test-{step}", board.say(key, i=i + 1), Glide(shot, 1.6), step=step - 1)

        sign, sample = board.math("+" if label > 0 else "−"), sample_symbol(i).toned(Tone.of_class(label))
        lines = {**self._rule, "update": board.math(formulas.POTENTIAL_STEP, sign=sign, sample=sample)}
        key = "potential.add" if label > 0 else "potential.subtract"
        if step == trace.updates and trace.outcome == Outcome.CONVERGED:
            key = "potential.last"
        moves = (
            swing(trace, step, lambda moment: self._shot(moment, tallest, lines, turn, i), 2.0),
            self._shot(Moment.at(trace, step), tallest, lines, turn, i),
        )
        yield board.beat(f"update-{step}", board.say(key, step=step), *moves, step=step, linger=0.5)

    def time_lapse(self, passage: Passage) -> Iterator[Beat]:
        board, trace, keys = self.board, self.trace, lapse_steps(passage, self.trace.updates)
        tallest, slides = self._tallest(*keys.tolist()), np.count_nonzero(trace.weights) <= MOST_SLIDING
        at_step = lru_cache(maxsize=2)(lambda step: self._shot(Moment.at(trace, step), tallest, self._rule, 0.0))

        def shot(moment: Moment) -> Shot:
            if not slides:
                return at_step(moment.after if moment.t > 0.5 else moment.before)
            turn = float(np.interp(moment.position, keys, np.linspace(-0.15, 0.15, len(keys))))
            return self._shot(moment, tallest, self._rule, turn)

        lapse = time_lapse(trace, passage, shot, jumpy=True)
        moves = Glide(lapse.shot_at(0.0), 0.8), lapse, shot(Moment.at(trace, passage.end))
        yield board.beat(
            f"time-lapse-{passage.start + 1}",
            board.say("potential.lapse", count=passage.count),
            *moves,
            step=passage.end,
        )

    def ending(self) -> Iterator[Beat]:
        board, trace, space = self.board, self.trace, self.board.space
        plot, used = space.plot(MAIN, trace.weights), np.intersect1d(np.flatnonzero(trace.weights[1:]), space.shown)
        centres: Marks = {"centres": Dots(space.points(trace.weights)[used], space.radius_in(MAIN) + 9, "ring")}
        shot = result_shot(
            board,
            trace,
            Moment.at(trace, trace.updates).counter(board.script),
            plot.plus(centres if len(used) <= MOST_SLIDING and not trace.misclassified else {}),
        )
        cleared = (
            [Glide(board.shot({"features": self.hills.table.cleared(POSTS, trace.weights)}), 0.8)] if self.hills else []
        )
        key = "potential.answer" if trace.outcome == Outcome.CONVERGED else "potential.out"
        count = np.count_nonzero(trace.weights) if trace.outcome == Outcome.CONVERGED else trace.misclassified
        yield board.beat(
            "answer",
            board.say(key, count=int(count)),
            *cleared,
            Glide(shot, 1.8),
            step=trace.updates,
            linger=FINAL_HOLD,
        )
