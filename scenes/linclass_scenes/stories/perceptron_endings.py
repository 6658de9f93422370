"""How a perceptron run ends: in the region, out of steps, or with no region to reach."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from linclass_core import Outcome
from linclass_core.geometry.region import other_starts
from linclass_core.methods.perceptron import novikoff
from linclass_core.driver import replay
from linclass_scenes.stories.beat import Beat, Motion
from linclass_scenes.stories.common import FINAL_HOLD, advice, in_file_units, prove_overlap, show_solution
from linclass_scenes.stories.pacing import Moment, Passage
from linclass_scenes.stories.perceptron_screen import Screen
from linclass_scenes.views.globe import Globe
from linclass_scenes.views.marks import Marks
from linclass_scenes.views.shot import STAGE, Plots, Shot, columns
from linclass_scenes.views.weight_plane import WeightPlane
from linclass_scenes.words.numbers import number, rounded


def conclude(screen: Screen) -> Iterator[Beat]:
    trace = screen.trace
    if trace.outcome == Outcome.CONVERGED:
        yield from inside(screen)
        yield from from_other_starts(screen)
        yield answer(screen)
    else:
        yield from unfinished(screen)


def inside(screen: Screen) -> Iterator[Beat]:
    """Where the region is thin on the globe, or a margin matters, look at a flat slice through the result."""
    board, trace, last = screen.board, screen.trace, screen.trace.updates
    plots = screen.framing([last]).plots(Moment.at(trace, last))
    if isinstance(screen.weights, Globe) and (screen.weights.thickness < 0.15 or screen.goal):
        close = WeightPlane.across(trace.dataset, board.script, len(trace.dataset), board.say("panel.zoomed"))
        close = close.through(trace.weights)
        marker = close.marker(trace.weights, board.notation.a(last).text)
        box = plots.pop("weights").box
        plots["zoomed"] = close.plot(box._replace(x0=box.x0 + 20, x1=box.x1 - 10), margin=screen.goal, named=True).plus(
            marker
        )
    shot = board.shot(plots, board.weights_line(trace.weights, last), counter=screen.counter(last))
    yield board.beat(
        board.say("perceptron.cleared" if screen.goal else "perceptron.inside"), shot, step=last, weights=trace.weights
    )


def from_other_starts(screen: Screen) -> Iterator[Beat]:
    board, trace = screen.board, screen.trace
    if not screen.weights or trace.updates > 2000:
        return
    starts = other_starts(trace.dataset, trace.weights)
    settings = replace(trace.settings, picks=(), max_steps=200 + 5 * trace.updates)
    runs = [replay("perceptron", trace.dataset, replace(settings, start=tuple(a))) for a in starts]
    runs = [run for run in runs if run.outcome == Outcome.CONVERGED and run.updates]
    if not runs:
        return
    view = screen.weights
    if isinstance(view, WeightPlane):
        view = view.holding(np.vstack([trace.weights, *(run.path for run in runs)]))
    left, right = columns(STAGE, 1, 1)
    features, base = board.space.plot(left, trace.weights), view.plot(right, named=True)

    def shot(t: float) -> Shot:
        lines, walks = Marks(), Marks()
        for r, run in enumerate(runs):
            keys = Passage(0, run.updates).keyframes(10)
            moment = Moment.along(run, keys, t, eased=True)
            a, passed = moment.weights, run.path[keys[keys <= moment.before]]
            walks |= view.trail(np.vstack([passed, a]), f"walk {r}", heads=False)
            walks |= view.marker(a, None, f"a {r}")
            lines |= board.space.other_line(features, a, f"line {r}")
        return board.shot({"features": features.plus(lines), "weights": base.plus(walks)})

    yield board.beat(board.say("perceptron.other_starts"), Motion(shot, 3.4), aside=True)


def answer(screen: Screen) -> Beat:
    board, trace, n = screen.board, screen.trace, screen.board.notation
    caption, second = board.say("perceptron.answer", count=trace.updates), in_file_units(board, trace)
    if limit := novikoff(trace.dataset, trace.settings):
        bound = float(np.floor(limit.bound * (1 + 1e-9)))
        caption = board.say(
            "perceptron.bound", count=trace.updates, bound=int(bound) if bound < 1e9 else rounded(bound)
        )
        top = f"(R^2 + 2 {n.margin} slash {n.rho})" if trace.settings.margin else "R^2"
        second = second or (
            f"{trace.updates} <= {top} slash gamma^2 approx {number(bound) if bound < 1e8 else rounded(bound)} wide"
            f" {board.say('perceptron.longest').in_math} space R approx {rounded(limit.radius, 4)} wide"
            f" {board.say('perceptron.widest').in_math} space gamma approx {rounded(limit.gap, 4)}"
        )
    shot = screen.framing([trace.updates]).shot(
        Moment.at(trace, trace.updates), board.weights_line(trace.weights, trace.updates), second
    )
    return board.beat(caption, shot, step=trace.updates, weights=trace.weights, linger=FINAL_HOLD)


def unfinished(screen: Screen) -> Iterator[Beat]:
    board, trace = screen.board, screen.trace
    best, last = trace.best_step, trace.result_step

    def plots(step: int) -> Plots:
        moment = Moment.at(trace, step)
        shown = screen.framing([step, trace.updates]).plots(moment)
        return shown | {name: screen.history(moment, whole=True) for name in shown if name == "history"}

    if trace.path[best].any():
        key = "perceptron.pocket" if trace.settings.pocket else "perceptron.best"
        shot = board.shot(plots(best), board.weights_line(trace.path[best], best), counter=screen.counter(best))
        yield board.beat(
            board.say(key, step=best, count=int(trace.mistake_counts[best])), shot, step=best, weights=trace.path[best]
        )
    if not trace.separable:
        yield prove_overlap(board, run=trace)
        return
    final = plots(last)
    final["features"] = show_solution(board, final["features"])
    shot = board.shot(final, board.weights_line(trace.weights, last), advice(board), counter=screen.counter(last))
    yield board.beat(board.say("common.out_of_steps"), shot, step=last, weights=trace.weights, linger=FINAL_HOLD)
