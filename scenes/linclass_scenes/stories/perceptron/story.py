"""The perceptron's storyboard."""

from collections.abc import Iterator
from dataclasses import replace

from linclass_core import Outcome
from linclass_core.analysis.examples import good_weights
from linclass_core.analysis.perceptron import PerceptronTrace, cycle
from linclass_core.geometry.region import is_barely_acute
from linclass_scenes.stories import iterative
from linclass_scenes.stories.board import Board, StoryOptions
from linclass_scenes.stories.openings import introduce, normalize
from linclass_scenes.stories.perceptron import dual
from linclass_scenes.stories.perceptron.close_up import CloseUp
from linclass_scenes.stories.perceptron.endings import conclude
from linclass_scenes.stories.perceptron.overview import Overview
from linclass_scenes.stories.perceptron.updates import explain
from linclass_scenes.timeline.beat import Beat, Glide
from linclass_scenes.timeline.pacing import Moment, Passage
from linclass_scenes.views.samples import class_dots
from linclass_scenes.views.shot import MAIN, SIDE_BOTTOM, SIDE_TOP
from linclass_scenes.words import rules

SLOW_START = 3


def perceptron_story(trace: PerceptronTrace, options: StoryOptions) -> Iterator[Beat]:
    return iterative.storyboard(PerceptronStory(trace, options))


class PerceptronStory:
    def __init__(self, trace: PerceptronTrace, options: StoryOptions) -> None:
        self.trace, self.board = trace, Board("perceptron", trace, options)
        self.overview, self.cycle = Overview(self.board, trace), cycle(trace)
        last = trace.updates if trace.outcome == Outcome.CONVERGED else None
        self.slow = [*range(1, SLOW_START + 1), last]
        self.pauses = [self.cycle[1] if self.cycle else None]
        self._close_up = CloseUp(self.board, trace, 0)

    def opening(self) -> Iterator[Beat]:
        yield from introduce(self.board, self.board.say("perceptron.question"))
        yield from normalize(self.board)
        yield self._fan_out()
        if self.trace.settings.dual:
            yield dual.gram_matrix(self.board, self._close_up.view.plot(MAIN, None))
        yield from self._start()

    def _fan_out(self) -> Beat:
        """The picture of the vectors grows out of feature space: each sample flies to the tip of its own."""
        board, view = self.board, self._close_up.view
        features, fan = board.space.plot(MAIN), view.plot(MAIN, None)
        at_home = fan.from_pixels(features.pixels(board.space.points(None)[view.shown]))
        copies = replace(fan, marks=class_dots(at_home, board.dataset.labels[view.shown], board.space.radius))
        small = board.space.plot(SIDE_TOP, bare=True)
        moves = [
            Glide(board.shot({"features": features}), 0.5),
            Glide(board.shot({"features": features, "vectors": copies}), 0.0),
            Glide(board.shot({"features": small, "vectors": fan}), 2.2),
        ]
        key = "perceptron.vectors"
        if self.trace.separable:
            solution = good_weights(board.dataset)
            key = "perceptron.vectors_barely" if is_barely_acute(board.dataset.normalized, solution) else key
            wanted = fan.plus(view.wanted(solution))
            moves.append(Glide(board.shot({"features": small, "vectors": wanted}), 1.2))
        return board.beat("vectors", board.say(key), *moves)

    def _start(self) -> Iterator[Beat]:
        board, trace, settings = self.board, self.trace, self.trace.settings
        given = [rules.stated(board.notation.rho, settings.rate, board.notation)]
        if settings.margin:
            given.append(rules.stated(board.notation.margin, settings.margin, board.notation))
        lines = {
            "if": board.math("{}  ⟹", rules.perceptron_test(settings, board.notation)),
            "rule of update": rules.perceptron_update(settings, board.notation),
            "given": board.math("  ".join("{}" for _ in given), *given),
        }
        moment = Moment.at(trace, 0)
        shot = board.shot(self._close_up.plots(moment), lines, SIDE_BOTTOM, counter=moment.counter(board.script))
        key = "perceptron.start" if moment.weights.any() else "perceptron.zero"
        yield board.beat(
            "start", board.say(key, count=trace.dataset.mistakes(moment.weights)), shot, step=0, linger=0.8
        )
        if settings.margin:
            yield board.beat("margin", board.say("perceptron.demand", value=settings.margin), shot)
        if settings.pocket:
            yield board.beat("pocket", board.say("perceptron.pocket_rule"), shot)

    def explain(self, step: int) -> Iterator[Beat]:
        self._close_up = CloseUp(self.board, self.trace, step, self._close_up)
        yield from explain(self._close_up)
        yield from self._repeats(step)

    def time_lapse(self, passage: Passage) -> Iterator[Beat]:
        key = "perceptron.lapse" if self.trace.separable else "perceptron.wanders"
        if self.cycle and passage.start >= self.cycle[1]:
            key = "perceptron.repeats"
        yield from self.overview.introduce(passage.start)
        yield self.overview.time_lapse(passage, self.board.say(key, count=passage.count))
        yield from self._repeats(passage.end)

    def _repeats(self, step: int) -> Iterator[Beat]:
        if self.cycle and step == self.cycle[1]:
            yield from self.overview.introduce(step)
            caption = self.board.say("perceptron.cycle", earlier=self.cycle[0], step=step)
            yield self.board.beat("cycle", caption, self.overview.shot(Moment.at(self.trace, step)), step=step)

    def ending(self) -> Iterator[Beat]:
        return conclude(self.overview)
