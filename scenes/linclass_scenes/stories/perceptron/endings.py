"""How a perceptron run ends: in the region and why it had to, out of steps, or with no region to reach."""

from collections.abc import Iterator

import numpy as np

from linclass_core import Outcome
from linclass_core.analysis.perceptron import Novikoff, novikoff
from linclass_core.analysis.progress import best_step
from linclass_core.analysis.reruns import from_other_starts
from linclass_scenes.stories.board import Working
from linclass_scenes.stories.endings import FINAL_HOLD, out_of_steps, prove_overlap, result_shot
from linclass_scenes.stories.perceptron.overview import Overview
from linclass_scenes.timeline.beat import Beat, Glide, Motion
from linclass_scenes.timeline.pacing import Moment, Passage
from linclass_scenes.views.bound import BoundChart
from linclass_scenes.views.marks import Marks
from linclass_scenes.views.shot import MAIN, SIDE_TOP, Shot
from linclass_scenes.views.weight_plane import WeightPlane
from linclass_scenes.words import formulas, numbers
from linclass_scenes.words.arithmetic import as_printed
from linclass_scenes.words.text import Tone


def conclude(overview: Overview) -> Iterator[Beat]:
    board, trace = overview.board, overview.trace
    last = Moment.at(trace, trace.result_step)
    if trace.outcome != Outcome.CONVERGED:
        yield from unfinished(overview)
        return
    if overview.walk:
        yield from overview.introduce(trace.updates)
        moves = overview.shot(last), Glide(overview.shot(last, close=True), 2.0)
        yield board.beat("inside", board.say("perceptron.inside"), *moves, step=trace.updates)
        yield from other_starts(overview)
    if trace.updates > 1 and (theorem := novikoff(trace)):
        yield from why_it_ends(overview, theorem)
    caption = board.say("perceptron.answer", count=trace.updates)
    shot = result_shot(board, trace, last.counter(board.script))
    yield board.beat("answer", caption, Glide(shot, 1.5), step=trace.updates, linger=FINAL_HOLD)


def other_starts(overview: Overview) -> Iterator[Beat]:
    board, trace = overview.board, overview.trace
    runs = from_other_starts(trace) if trace.updates <= 2000 else []
    if not runs or overview.walk is None:
        return
    view = overview.walk.view
    if isinstance(view, WeightPlane):
        view = view.holding(np.vstack([trace.weights, *(run.path for run in runs)]))
        base = view.plot(MAIN, named=True)
    else:
        base = view.plot(MAIN, named=True, close_on=np.array([run.weights for run in runs]))
    features = board.space.plot(SIDE_TOP, trace.weights, bare=True)

    def shot(t: float) -> Shot:
        lines, walks = Marks(), Marks()
        for number, run in enumerate(runs):
            keys = Passage(0, run.updates).keyframes(8)
            moment = Moment.along(run, keys, t, eased=True)
            passed = run.path[keys[keys <= moment.before]][-2:]
            walks |= view.trail(np.vstack([passed, moment.weights]), f"walk {number}")
            walks |= view.marker(moment.weights, None, f"other {number}")
            lines |= board.space.other_line(features, moment.weights, f"line {number}", None)
        return board.shot({"weights": base.plus(walks), "features": features.plus(lines)})

    moves = Glide(shot(0.0)), Motion(shot, 3.2, lead=0.0)
    yield board.beat("other-starts", board.say("perceptron.other_starts"), *moves, aside=True)


def why_it_ends(overview: Overview, theorem: Novikoff) -> Iterator[Beat]:
    board, trace, settings = overview.board, overview.trace, overview.trace.settings
    chart = BoundChart(theorem, trace.path, board.script)
    template = formulas.NOVIKOFF_WITH_MARGIN if settings.margin else formulas.NOVIKOFF
    shown = as_printed(theorem.bound_for, theorem.bound, theorem.radius, theorem.gap)
    radius, gap = (board.math("{} {}", shown.sign, value) for value in shown.terms)
    lower: Working = {
        "solution": board.say("perceptron.solution"),
        "least": board.math(formulas.LEAST_PROGRESS).toned(Tone.REGION),
        "gap": board.say("perceptron.gap", gap=board.math("γ {}", gap)),
    }
    upper: Working = {
        **lower,
        "space": None,
        "most": board.math(formulas.MOST_LENGTH_WITH_MARGIN if settings.margin else formulas.MOST_LENGTH),
        "radius": board.say("perceptron.radius", radius=board.math("R {}", radius)),
    }
    bound = board.math("k {} {}", shown.sign, shown.result)
    both = {
        **upper,
        "more space": None,
        "bound": board.math("k ≤ {} {} {}", board.math(template), shown.sign, shown.result),
    }

    progress = Glide(board.shot({"bound": chart.progress(MAIN)}, lower), 2.2)
    yield board.beat("progress", board.say("perceptron.progress"), progress, linger=0.8)
    length = Glide(board.shot({"bound": chart.length(MAIN)}, upper), 2.0)
    yield board.beat("length", board.say("perceptron.length"), length, linger=0.8)
    crossing = Glide(board.shot({"bound": chart.crossing(MAIN, bound.text)}, both), 3.0)
    yield board.beat("bound", board.say("perceptron.bound", bound=numbers.number(shown.result)), crossing, linger=1.2)


def unfinished(overview: Overview) -> Iterator[Beat]:
    board, trace, best = overview.board, overview.trace, best_step(overview.trace)
    counter = Moment.at(trace, trace.result_step).counter(board.script)
    if trace.path[best].any():
        key = "perceptron.pocket" if trace.settings.pocket else "perceptron.best"
        caption = board.say(key, step=best, count=int(trace.mistake_counts[best]))
        yield board.beat("best", caption, overview.shot(Moment.at(trace, best), charted=False), step=best)
    if not trace.separable:
        yield prove_overlap(board, trace)
    elif trace.misclassified:
        yield out_of_steps(board, trace, counter)
    else:
        shot = result_shot(board, trace, counter)
        yield board.beat(
            "answer", board.say("perceptron.short_of_margin"), shot, step=trace.result_step, linger=FINAL_HOLD
        )
