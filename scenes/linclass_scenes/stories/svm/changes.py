"""What the band does when a sample moves, or the cost changes. Every frame is solved afresh."""

from collections.abc import Callable, Iterator

import numpy as np

from linclass_core import AnyTrace
from linclass_core.analysis import what_if
from linclass_core.analysis.separability import is_separable
from linclass_core.numerics.arrays import Vector
from linclass_core.scheme_trace import TwoClassTrace
from linclass_scenes.stories.board import Working
from linclass_scenes.stories.svm.pictures import AT_THE_EDGE, BandPictures
from linclass_scenes.timeline.beat import Beat, Glide, Motion
from linclass_scenes.views.blend import ease, mix
from linclass_scenes.views.marks import Lines, Marks
from linclass_scenes.views.shot import Shot
from linclass_scenes.words import formulas, numbers


def move_samples(pictures: BandPictures, trace: AnyTrace) -> Iterator[Beat]:
    board, dataset = pictures.board, trace.dataset
    pushed = what_if.moved(dataset, *what_if.pushing_move(trace))
    if len(dataset) > what_if.MOST_SAMPLES or not what_if.at_cost(trace, pushed, None):
        return
    if idle := what_if.idle_move(trace):
        shot = moving(pictures, trace, *idle)
        yield board.beat("idle", board.say("svm.idle"), Glide(shot(0.0), 0.9), Motion(lambda t: shot(ease(t)), 3.0))
    push = moving(pictures, trace, *what_if.pushing_move(trace))
    yield board.beat(
        "push", board.say("svm.push"), Glide(push(0.0), 0.9), Motion(lambda t: push(ease(t)), 3.0), linger=0.4
    )

    crossed = what_if.moved(dataset, *what_if.crossing_move(trace))
    if not is_separable(crossed) and (soft := what_if.at_cost(trace, crossed, None)):
        soft = what_if.at_cost(trace, crossed, 10 * what_if.telling_costs(soft)[0]) or soft
        lines: Working = {"clear": board.math(formulas.CLEAR_WITH_SLACK)}
        crossing = pictures.shot(pictures.slack_named(pictures.held(soft)), lines)
        yield board.beat("cross", board.say("svm.cross"), Glide(crossing, 2.2), linger=1.0)
        yield from vary_cost(pictures, soft)


def moving(pictures: BandPictures, trace: AnyTrace, index: int, goal: Vector) -> Callable[[float], Shot]:
    board, space, dataset = pictures.board, pictures.space, trace.dataset
    start = space.resting[index]

    def shot(t: float) -> Shot:
        point = mix(dataset.samples[index], goal, t)
        run = what_if.at_cost(trace, what_if.moved(dataset, index, point), None) or trace
        place = np.append(space.units.apply(point), start[len(point) :])
        marks: Marks = {f"way {index}": Lines(np.array([start, place]), 3, dashed=True)}
        width = numbers.steady(2 / run.details["norm"], 2 / trace.details["norm"])
        lines: Working = {"words": board.say("svm.width"), "width": board.math("≈ {}", width)}
        return pictures.shot(pictures.held(run).without("boundary name").plus(marks), lines)

    return shot


def vary_cost(pictures: BandPictures, trace: TwoClassTrace) -> Iterator[Beat]:
    board, dataset = pictures.board, trace.dataset
    is_quick = len(dataset) <= what_if.MOST_SAMPLES and trace.classifier.is_flat
    if trace.classifier.kernel and len(dataset) > what_if.MOST_SAMPLES:
        return

    def shot(run: TwoClassTrace, settled: bool) -> Shot:
        norm, short = run.details["norm"], int((run.steps[0].margins < AT_THE_EDGE).sum())
        lines: Working = {
            "objective": board.math(formulas.SOFT_OBJECTIVE),
            "gap": None,
            "cost": board.math(
                "C {} {}",
                numbers.EQUAL if settled else numbers.ABOUT,
                numbers.rounded(run.settings.cost, 4 if settled else 1),
            ),
            "width": board.math(formulas.WIDTH + " ≈ {}", numbers.rounded(2 / norm)) if norm else None,
            "violations": board.say("svm.violations", count=short),
        }
        return pictures.shot(pictures.held(run, settled).without("boundary name"), lines)

    def sweep(start: TwoClassTrace, end: TwoClassTrace) -> list[Glide | Motion | Shot]:
        def on_the_way(t: float) -> Shot:
            cost = start.settings.cost * (end.settings.cost / start.settings.cost) ** ease(t)
            return shot(what_if.at_cost(trace, dataset, cost) or trace, False)

        return [Motion(on_the_way, 3.4), shot(end, True)] if is_quick else [Glide(shot(end, True), 1.6)]

    low, high = what_if.at_telling_costs(trace)
    if low and high:
        yield board.beat("low-cost", board.say("svm.low_cost"), *sweep(trace, low), linger=0.6)
        yield board.beat("high-cost", board.say("svm.high_cost"), *sweep(low, high), linger=0.6)
