"""Ho-Kashyap's storyboard."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from linclass_core import Outcome, Trace
from linclass_core.analysis.progress import separating_step
from linclass_core.geometry.region import differ
from linclass_core.methods.ho_kashyap import Options, Step
from linclass_scenes.stories import iterative
from linclass_scenes.stories.board import Board, StoryOptions
from linclass_scenes.stories.endings import FINAL_HOLD, out_of_steps, prove_overlap, result_shot
from linclass_scenes.stories.ho_kashyap.pictures import HoKashyapPictures
from linclass_scenes.stories.ho_kashyap.steps import explain
from linclass_scenes.stories.least_squares import stand_posts, tilt_plane
from linclass_scenes.stories.openings import introduce
from linclass_scenes.timeline.beat import Beat, Glide
from linclass_scenes.timeline.pacing import Moment, Passage, time_lapse
from linclass_scenes.views.shot import MAIN, STAGE, Shot
from linclass_scenes.words import formulas, rules


def ho_kashyap_story(trace: Trace[Options, Step], options: StoryOptions) -> Iterator[Beat]:
    return iterative.storyboard(HoKashyapStory(trace, options))


class HoKashyapStory:
    """The run is seen on the posts until it separates the classes, and from then on as bars."""

    def __init__(self, trace: Trace[Options, Step], options: StoryOptions) -> None:
        self.trace, self.board = trace, Board("ho-kashyap", trace, options)
        self.separated = separating_step(trace) if trace.separable else None
        self.pictures = HoKashyapPictures(
            self.board, trace, trace.updates if self.separated is None else self.separated
        )
        self.is_recap = "ho-kashyap" in options.known
        has_second = trace.updates >= 2 and (trace.steps[1].errors > 0.05 * trace.steps[1].target_margins).any()
        self.slow = [] if self.is_recap else [1, 2 if has_second else None]
        self.pauses = [self.separated]
        self._is_lined_up = False

    def opening(self) -> Iterator[Beat]:
        board, trace, pictures, moment = self.board, self.trace, self.pictures, Moment.at(self.trace, 0)
        question = board.say("ho_kashyap.question_again" if self.is_recap else "ho_kashyap.question")
        yield from introduce(board, question, board.shot({"features": board.space.plot(STAGE, moment.weights)}))
        fit = pictures.fit(moment, pictures.tallest(0, 1))
        if not board.options.known & {"pseudo-inverse", "ho-kashyap"}:
            yield stand_posts(board, pictures.posts, fit, board.say("posts.targets"))
            lines = {"words": board.say("posts.fit"), "fit": pictures.rules["fit"]}
            tilting = tilt_plane(board, pictures.posts, replace(fit, gaps=False), lines)
            yield board.beat("plane", board.say("posts.plane"), *tilting)
        if trace.settings.start:
            key = "ho_kashyap.given"
        else:
            key = "ho_kashyap.start" if moment.weights.any() else "ho_kashyap.zero"
        shot = pictures.on_posts(moment, replace(fit, turn=-0.1), {"errors": board.math(formulas.ERRORS)}, walks=False)
        caption = board.say(key, count=trace.dataset.mistakes(moment.weights))
        yield board.beat("start", caption, Glide(shot, 2.0), step=0, linger=0.5)

    def explain(self, step: int) -> Iterator[Beat]:
        yield from explain(self.pictures, step)
        yield from self._on_separating(step)

    def time_lapse(self, passage: Passage) -> Iterator[Beat]:
        board, pictures, tallest = self.board, self.pictures, self.pictures.tallest(passage.start, passage.end)
        as_bars = self.separated is not None and passage.start >= self.separated
        if as_bars:
            yield from self._line_up(passage.start)

        def shot(moment: Moment) -> Shot:
            progress = (moment.position - passage.start) / passage.count
            fit = pictures.fit(moment, tallest, turn=0.12 * np.sqrt(progress))
            if as_bars:
                return pictures.as_bars(moment, fit, pictures.rules)
            return pictures.on_posts(moment, fit, pictures.rules, pictures.posts.plane_before(self.trace.path[0], fit))

        lapse = time_lapse(self.trace, passage, shot, jumpy=False)
        caption = board.say("ho_kashyap.lapse_on" if as_bars else "ho_kashyap.lapse")
        moves = Glide(lapse.shot_at(0.0)), lapse, shot(Moment.at(self.trace, passage.end))
        yield board.beat(f"time-lapse-{passage.start + 1}", caption, *moves, step=passage.end)
        yield from self._on_separating(passage.end)

    def _on_separating(self, step: int) -> Iterator[Beat]:
        if step != self.separated:
            return
        board, moment, margins = self.board, Moment.at(self.trace, step), self.trace.steps[step].margins
        least = rules.stated(board.math("min {}", board.notation.score(step)), margins.min(), board.notation)
        nearest = margins <= np.sort(margins)[:3].max()
        fit = replace(self.pictures.fit(moment, self.pictures.tallest(step), turn=-0.12), lit=nearest, gaps=False)
        lines = {"least": least, "solution": board.math(formulas.SOLUTION)}
        shot = self.pictures.on_posts(moment, fit, lines, close=True)
        caption = board.say("ho_kashyap.separated", step=step)
        yield board.beat("separated", caption, Glide(shot, 2.8), step=step, linger=0.8)

    def _line_up(self, step: int) -> Iterator[Beat]:
        if self._is_lined_up:
            return
        self._is_lined_up, moment = True, Moment.at(self.trace, step)
        fit = self.pictures.fit(moment, self.pictures.tallest(step))
        lines = {"errors": self.board.math(formulas.ERRORS)}
        moves = (
            Glide(self.pictures.on_posts(moment, fit, lines), 1.5),
            Glide(self.pictures.as_bars(moment, fit, lines), 3.0),
        )
        yield self.board.beat("bars", self.board.say("ho_kashyap.bars"), *moves, step=step, linger=0.6)

    def ending(self) -> Iterator[Beat]:
        board, trace, k = self.board, self.trace, self.trace.updates
        counter = Moment.at(trace, k).counter(board.script)
        if not trace.separable:
            yield from self._stuck()
            yield prove_overlap(board, trace)
            return
        if trace.misclassified:
            yield out_of_steps(board, trace, counter)
            return
        if trace.outcome == Outcome.STEP_LIMIT:
            key = "ho_kashyap.out_but_separated"
        else:
            key = "ho_kashyap.stopped" if trace.settings.stop == "separated" else "ho_kashyap.converged"
        plot = board.space.plot(MAIN, trace.weights)
        if differ(trace.dataset, trace.path[0], trace.weights):
            plot = plot.plus(board.space.other_line(plot, trace.path[0], "ghost", board.say("panel.at_start")))
        shot = Glide(result_shot(board, trace, counter, plot), 2.2)
        yield board.beat("answer", board.say(key, count=k, step=self.separated), shot, step=k, linger=FINAL_HOLD)

    def _stuck(self) -> Iterator[Beat]:
        board, trace, pictures, k = self.board, self.trace, self.pictures, self.trace.updates
        moment, e = Moment.at(trace, k), trace.steps[k].errors
        fit = pictures.fit(moment, pictures.tallest(k))
        extremes = {
            "highest": rules.stated(board.math("max {}", board.notation.error_of("i")), e.max(), board.notation),
            "lowest": rules.stated(board.math("min {}", board.notation.error_of("i")), e.min(), board.notation),
        }
        if trace.outcome == Outcome.STEP_LIMIT:
            yield board.beat("limit", board.say("ho_kashyap.out"), pictures.on_posts(moment, fit, extremes), step=k)
            return
        short = pictures.on_posts(moment, replace(fit, lit=e < 0.05 * e.min(), turn=-0.12), {})
        yield board.beat("unreached", board.say("ho_kashyap.unreached"), Glide(short, 2.0), step=k, linger=0.6)
        key = "ho_kashyap.stuck" if e.max() <= 0 else "ho_kashyap.nearly_stuck"
        caption = board.say(key, limit=trace.settings.tolerance)
        moves = Glide(pictures.on_posts(moment, fit, {}), 0.7), Glide(pictures.as_bars(moment, fit, extremes), 3.0)
        yield board.beat("stuck", caption, *moves, step=k, linger=0.8)
