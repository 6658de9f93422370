"""LMS: the same posts and plane, with one post pulling at a time."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from linclass_core import Outcome, Trace
from linclass_core.analysis.least_squares import goes_too_far, miss_before, squared_error
from linclass_core.analysis.progress import divergence
from linclass_core.methods.lms import Options, Step
from linclass_scenes.stories import iterative
from linclass_scenes.stories.board import Board, StoryOptions
from linclass_scenes.stories.endings import FINAL_HOLD, result_shot
from linclass_scenes.stories.least_squares import BESIDE, BY_THE_WORKING, POSTS, stand_posts, tilt_plane
from linclass_scenes.stories.lms_quiz import LmsQuiz, first_overshoot
from linclass_scenes.stories.openings import introduce
from linclass_scenes.stories.sums import Addition
from linclass_scenes.timeline.beat import Beat, Glide
from linclass_scenes.timeline.pacing import Moment, Passage, lapse_steps, swing, time_lapse
from linclass_scenes.views import axes
from linclass_scenes.views.history import History
from linclass_scenes.views.marks import Label, Marks
from linclass_scenes.views.posts import Fit, Posts
from linclass_scenes.views.shot import MAIN, SIDE_BOTTOM, SIDE_TOP, Shot
from linclass_scenes.views.working import stacked
from linclass_scenes.words import formulas, numbers, rules
from linclass_scenes.words.arithmetic import as_printed
from linclass_scenes.words.text import Math, Tone

CHART = BESIDE._replace(x0=BESIDE.x0 + 50, x1=BESIDE.x1 - 20, y1=570)


def lms_story(trace: Trace[Options, Step], options: StoryOptions) -> Iterator[Beat]:
    return iterative.storyboard(LmsStory(trace, options))


def size_lines(board: Board, trace: Trace[Options, Step], step: int) -> dict[str, Math]:
    """s, the multiple of its sample that a step adds: in symbols, in numbers, and worked out."""
    now, notation = trace.steps[step], board.notation
    (i,), s = now.corrected, now.rate * miss_before(trace, step)
    b, score = now.target_margins[i], trace.steps[step - 1].margins[i]
    size = as_printed(lambda rate, b, score: rate * (b - score), s, now.rate, b, score)
    work = board.math(formulas.LMS_SIZE, rho=size.terms[0], target=size.terms[1], score=numbers.factor(size.terms[2]))
    name = notation.score(step - 1, i, trace.dataset.labels[i])
    return {
        "size": board.math("s = " + formulas.LMS_SIZE, target=notation.target_of(i), score=name),
        "work": board.math("{} {}", size.sign, work),
        "value": board.math("{} {}", size.sign, size.result),
    }


class LmsStory:
    def __init__(self, trace: Trace[Options, Step], options: StoryOptions) -> None:
        self.trace, self.board, dataset = trace, Board("lms", trace, options), trace.dataset
        self.b, self.goal = trace.steps[0].target_margins, np.array(trace.details["least_squares_weights"])
        # Of the early steps at which the plane is past a post, the one that moves it most.
        early = range(3, min(trace.updates, 40) + 1)
        pulls = {
            k: miss_before(trace, k) * np.square(dataset.normalized[trace.steps[k].corrected]).sum() for k in early
        }
        self._overshoot = min((k for k in early if pulls[k] < 0), key=pulls.__getitem__, default=None)
        if options.quiz:
            self._overshoot = self._overshoot or first_overshoot(trace)
        self._quiz = LmsQuiz(self.board, trace)
        self._one_pass = len(dataset) if 3 < len(dataset) < trace.updates / 2 and not self._overshoot else None
        self.slow, self.pauses = [1, 2, self._overshoot], [self._one_pass]
        used = [trace.steps[k].corrected[0] for k in iterative.explained(options, trace.updates, self.slow)]
        guide = self.goal if self.goal[1:].any() else np.append(0.0, np.ones(dataset.dimension))
        self.posts = Posts(self.board.space, guide, np.array(used, dtype=int))
        steps = History.steps(trace.updates)
        errors = np.array([squared_error(dataset, trace.path[k], self.b) for k in steps.tolist()])
        self._history = History(self.board.say("panel.squared_error"), steps, errors, Tone.TEXT)
        self._least = squared_error(dataset, self.goal, self.b)

    def _tallest(self, steps: list[int]) -> float:
        margins = [self.trace.dataset.margins(weights) for weights in (self.goal, *self.trace.path[steps])]
        return self.posts.tallest(self.b, *margins)

    def _goal_marks(self) -> Marks:
        return self.posts.other_shore(self.goal, self.board.say("panel.goal"))

    def opening(self) -> Iterator[Beat]:
        board, settings, start = self.board, self.trace.settings, Moment.at(self.trace, 0)
        fit = Fit(self.goal, self.b, self._tallest([0]), gaps=True)
        yield from introduce(board, board.say("lms.question"))
        yield stand_posts(board, self.posts, fit, board.say("posts.targets"))
        lines = {
            "system": board.math(formulas.SQUARED_ERROR),
            "value": board.math("≈ {}", numbers.rounded(self._least)),
        }
        yield board.beat("goal", board.say("lms.goal"), *tilt_plane(board, self.posts, fit, lines))
        plot = self.posts.plot(BY_THE_WORKING, replace(fit, weights=start.weights, gaps=False, turn=-0.08))
        lines = {"rule of update": board.math(formulas.LMS), "rate": rules.lms_rate(settings, board.notation)}
        shot = board.shot(
            {"features": plot.plus(self._goal_marks())}, lines, SIDE_TOP, counter=start.counter(board.script)
        )
        yield board.beat("start", board.say("lms.rule"), Glide(shot, 2.0), step=0, linger=0.6)

    def explain(self, step: int) -> Iterator[Beat]:
        board, trace, notation, posts = self.board, self.trace, self.board.notation, self.posts
        (i,), miss, rate = trace.steps[step].corrected, miss_before(trace, step), trace.steps[step].rate
        label, before = trace.dataset.labels[i], Moment.at(trace, step - 1)
        y = trace.dataset.normalized[i]
        lines = {"rule of update": board.math(formulas.LMS), "gap": None, **size_lines(board, trace, step)}
        name = board.math("s{}", notation.y(i, label))
        addition = Addition(
            board, SIDE_BOTTOM._replace(y0=700), step, trace.path, name, rate * miss * y, Tone.of_class(label)
        )
        tallest, lit = self._tallest([step - 1, step]), np.arange(len(trace.dataset)) == i
        turn = 0.08 if step % 2 else -0.04

        def shot(moment: Moment, marks: Marks) -> Shot:
            fit = Fit(moment.weights, self.b, tallest, gaps=True, lit=lit, turn=turn, named=moment.is_settled)
            names = posts.names(fit, i, rules.stated(notation.target_of(i), self.b[i], notation).text)
            plot = posts.plot(BY_THE_WORKING, fit).plus(self._goal_marks() | names)
            return board.shot({"features": plot}, marks=marks, counter=moment.counter(board.script))

        kind = "short" if miss > 0 else "past" if miss < 0 else "exact"
        if board.options.quiz:
            yield from self._quiz.about(step, shot(before, {}))
        working = stacked(SIDE_TOP._replace(y1=660), lines, 40)
        keys = {"short": "lms.short_of", "past": "lms.past", "exact": "lms.exact"}
        yield board.beat(
            f"test-{step}", board.say(keys[kind], i=i + 1), Glide(shot(before, working), 1.6), step=step - 1
        )
        worked = working | addition.worked({})
        key = "lms.too_far" if goes_too_far(trace, step) else "lms.pull" if miss else "lms.still"
        yield board.beat(
            f"update-{step}",
            board.say(key, i=i + 1),
            Glide(shot(before, working | addition.set_out({})), 0.7),
            swing(trace, step, lambda moment: shot(moment, worked)),
            shot(Moment.at(trace, step), worked),
            step=step,
        )

    def time_lapse(self, passage: Passage) -> Iterator[Beat]:
        board, trace, keys = self.board, self.trace, lapse_steps(passage, self.trace.updates)
        tallest, least = self._tallest(keys.tolist()), axes.level(self._least, dashed=True)

        def shot(moment: Moment) -> Shot:
            lit = None
            if moment.after - moment.before == 1:
                lit = np.arange(len(trace.dataset)) == trace.steps[moment.after].corrected[0]
            turn = 0.24 * np.interp(moment.position, keys, np.linspace(0, 1, len(keys))) - 0.12
            fit = Fit(moment.weights, self.b, tallest, gaps=True, lit=lit, turn=float(turn), named=moment.is_settled)
            chart = self._history.plot(CHART, moment.position)
            name = Label(
                np.array([chart.window.x0 + 0.25 * chart.window.width, self._least]), board.say("panel.least_error"), 24
            )
            plots = {
                "features": self.posts.plot(POSTS, fit).plus(self._goal_marks()),
                "history": chart.plus({"least": least, "least name": name}),
            }
            lines = {"rule of update": board.math(formulas.LMS)}
            return board.shot(plots, lines, BESIDE._replace(y0=630), counter=moment.counter(board.script))

        if passage.end <= len(trace.dataset):
            key = "lms.in_turn"
        else:
            key = "lms.lapse" if trace.settings.decay else "lms.lapse_constant"
        lapse = time_lapse(trace, passage, shot, jumpy=True)
        moves = Glide(lapse.shot_at(0.0)), lapse, shot(Moment.at(trace, passage.end))
        yield board.beat(f"time-lapse-{passage.start + 1}", board.say(key), *moves, step=passage.end)

    def ending(self) -> Iterator[Beat]:
        board, trace, k = self.board, self.trace, self.trace.updates
        growth = divergence(trace)
        if trace.outcome == Outcome.CONVERGED:
            key = "lms.converged"
        elif growth:
            key = "lms.diverges"
        else:
            key = "lms.short" if trace.settings.decay else "lms.circles"
        plot = board.space.plot(MAIN, trace.weights)
        plot = plot.plus(board.space.other_line(plot, self.goal, "ghost", board.say("panel.goal")))
        shot = Glide(result_shot(board, trace, Moment.at(trace, k).counter(board.script), plot), 2.2)
        caption = board.say(key, count=k, growth=numbers.rounded(growth or 1, 6))
        yield board.beat("answer", caption, shot, step=k, linger=FINAL_HOLD)
