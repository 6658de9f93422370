"""Ho-Kashyap: raise the targets that the margins have passed, and solve again."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from linclass_core import Outcome, Trace
from linclass_core.methods.ho_kashyap import raised
from linclass_scenes.stories.beat import Beat, Glide
from linclass_scenes.stories.board import Board, Telling
from linclass_scenes.stories.common import FINAL_HOLD, SOLO, in_file_units, introduce, prove_overlap, show_solution
from linclass_scenes.stories.ho_kashyap_screen import CHARTS, Screen
from linclass_scenes.stories.pacing import Moment, Passage, lapse_keys, pace, swing, time_lapse
from linclass_scenes.views.charts import Span
from linclass_scenes.views.shot import Shot
from linclass_scenes.words.arithmetic import as_printed
from linclass_scenes.words.numbers import equals, number, rounded, vector
from linclass_scenes.words.text import Text, Tone, toned


def ho_kashyap_story(trace: Trace, telling: Telling) -> Iterator[Beat]:
    board = Board("ho-kashyap", trace.dataset, telling)
    screen = Screen(board, trace)
    yield from introduce(board, board.say("ho_kashyap.question_again" if telling.recap else "ho_kashyap.question"))
    yield from islice(start(screen), 1 if telling.recap else None)
    first = trace.best_step if trace.separable and not trace.mistake_counts[trace.best_step] else None
    second = 2 if screen.has_second_step else None
    for passage in pace(trace.updates, [] if telling.recap else [1, second, telling.dwell], [first]):
        yield from explain(screen, passage.end) if passage.is_slow else hurry(screen, passage, first)
        if passage.end == first:
            yield separated(screen, first)
    yield from conclude(screen)


def start(screen: Screen) -> Iterator[Beat]:
    board, trace, n = screen.board, screen.trace, screen.board.notation
    a, b, moment = trace.path[0], screen.targets(0), Moment.at(trace, 0)
    line = board.weights_line(a, 0) if trace.settings.start else screen.solved_line(0)
    key = "given" if trace.settings.start else "start" if a.any() else "zero"
    shot = screen.shot({"features": board.space.plot(SOLO, a)}, 0, line)
    yield board.beat(board.say(f"ho_kashyap.{key}", count=trace.dataset.mistakes(a)), shot, step=0, weights=a)

    plots = screen.plots(moment, screen.scales([0, min(1, trace.updates)]), lit=False)
    large = board.charts.margins(
        CHARTS, board.say("panel.targets"), plots["margins"].window[2:], board.space.margins(a), b
    )
    shot = screen.shot(
        {"features": plots["features"], "margins": large},
        0,
        f"{n.Y} {n.a()} approx {n.b()} wide {n.b(0)} = {vector(b, 7)}",
    )
    yield board.beat(
        board.say("ho_kashyap.targets" if board.charts.has_bars else "ho_kashyap.targets_curve"),
        shot,
        step=0,
        weights=a,
    )
    yield board.beat(
        board.say("ho_kashyap.errors"), screen.shot(plots, 0, f"{n.e()} = {n.Y} {n.a()} - {n.b()}"), step=0, weights=a
    )


def explain(screen: Screen, k: int) -> Iterator[Beat]:
    """The step from k − 1 to k, with the sums for the sample whose target rises most."""
    board, trace, n = screen.board, screen.trace, screen.board.notation
    before, scales, rate = Moment.at(trace, k - 1), screen.scales([k - 1, k]), trace.settings.rate
    e, old, new = screen.errors(k - 1), screen.targets(k - 1), screen.targets(k)
    i, count, b = int(e.argmax()), int((e > 0).sum()), n.b().code
    sign, error, (margin, target) = as_printed(np.subtract, e[i], trace.steps[k - 1].margins[i], old[i])
    error_line = f"e_({i + 1}) = {n.score(k - 1, i, trace.dataset.labels[i])} - {b}_({i + 1})"
    error_line += f" {sign} {number(margin)} - {number(target)} {sign} {number(error)}"
    sign, risen, (target, error) = as_printed(lambda b, e: raised(b, e, rate), new[i], old[i], e[i])
    rise_line = f"{b}_({i + 1}) arrow.l {number(target)} + {number(rate)}"
    rise_line += f" dot ({number(error)} + {number(abs(error))}) {sign} {number(risen)}"
    rule = f"{n.b(k)} = {n.b(k - 1)} + {n.eta} thin (e + abs(e)) wide {n.eta} = {number(rate)}"

    if k > 1 or not screen.has_second_step:
        yield from ask_rising(screen, k, scales)
    shot = screen.shot(
        screen.plots(before, scales, focus=i), k - 1, f"{n.e(k - 1)} = {n.Y} {n.a(k - 1)} - {n.b(k - 1)}", error_line
    )
    yield board.beat(
        board.say("ho_kashyap.positive" if k == 1 else "ho_kashyap.positive_again", count=count),
        shot,
        step=k - 1,
        weights=before.weights,
    )
    told, risen_shot = (
        screen.shot(screen.plots(before, scales, b=b, focus=i), k - 1, rule, rise_line) for b in (old, new)
    )
    yield board.beat(
        board.say("ho_kashyap.rise" if k == 1 else "ho_kashyap.rise_again", count=count),
        told,
        Glide(risen_shot, 1.2),
        step=k - 1,
        weights=before.weights,
    )

    def solving(moment: Moment) -> Shot:
        return screen.shot(screen.plots(moment, scales, b=new), k, rule, screen.solved_line(k))

    caption = board.say("ho_kashyap.solve" if k == 1 else "ho_kashyap.solve_again")
    yield board.beat(caption, *swing(trace, k, solving), solving(Moment.at(trace, k)), step=k, weights=trace.path[k])


def ask_rising(screen: Screen, k: int, scales: tuple[Span, Span]) -> list[Beat]:
    board, e = screen.board, screen.errors(k - 1)
    if not board.telling.quiz or not (e > 0).any():
        return []
    plots = screen.plots(Moment.at(screen.trace, k - 1), scales, lit=False)

    def listed(chosen: np.ndarray) -> Text:
        numbers = (np.flatnonzero(chosen) + 1).tolist()
        return board.say(
            "quiz.samples", list=", ".join(map(str, numbers[:5])) + ", …" * (len(numbers) > 5), count=len(numbers)
        )

    why = board.say("quiz.rising_why", count=int((e > 0).sum()))
    wrong = [listed(e < 0), board.say("quiz.all")] if (e < 0).any() else [board.say("quiz.none")]
    return board.ask(board.say("quiz.rising"), screen.shot(plots, k - 1), listed(e > 0), wrong, why, k - 1)


def hurry(screen: Screen, passage: Passage, first: int | None) -> Iterator[Beat]:
    board, trace, n = screen.board, screen.trace, screen.board.notation
    keys = lapse_keys(passage, jumpy=False)[0]
    scales, largest = screen.scales(keys), np.abs(trace.path[keys]).max(axis=0)
    rule = f"{n.b()} arrow.l {n.b()} + {n.eta} thin (e + abs(e)) wide {n.a()} arrow.l {n.Y}^+ {n.b()}"

    def shot(moment: Moment) -> Shot:
        line = screen.solved_line(moment.step) if moment.is_settled else board.readout(moment, largest)
        return screen.shot(screen.plots(moment, scales), moment.step, rule, line)

    key = "lapse_on" if first is not None and passage.start >= first else "lapse"
    moves = time_lapse(trace, passage, shot, jumpy=False), shot(Moment.at(trace, passage.end))
    yield board.beat(board.say(f"ho_kashyap.{key}"), *moves, step=passage.end, weights=trace.path[passage.end])


def separated(screen: Screen, k: int) -> Beat:
    board, step = screen.board, screen.trace.steps[k]
    i = int(step.margins.argmin())
    least = f"min_i {board.notation.score(k)} {equals(step.margins[i])} {number(step.margins[i])} > 0"
    plots = screen.plots(Moment.at(screen.trace, k), screen.scales([k]), focus=i)
    shot = screen.shot(plots, k, toned(least, Tone.REGION), screen.solved_line(k))
    return board.beat(board.say("ho_kashyap.separated", step=k), shot, step=k, weights=step.weights, linger=0.6)


def conclude(screen: Screen) -> Iterator[Beat]:
    board, trace, k = screen.board, screen.trace, screen.trace.updates
    e, a = screen.errors(k), trace.weights
    scales = screen.scales([k])
    if trace.outcome == Outcome.CONVERGED:
        scales = scales[0], screen.scales([min(2, k), k])[1]
    plots, result = screen.plots(Moment.at(trace, k), scales), board.weights_line(a, k)
    size = f"max abs(e_i) {equals(np.abs(e).max())} {rounded(np.abs(e).max(), 4)}"
    if trace.outcome == Outcome.CONVERGED:
        key = "stopped" if trace.settings.stop == "separated" else "converged"
        shot = screen.shot(plots, k, result, in_file_units(board, trace) or size)
        yield board.beat(board.say(f"ho_kashyap.{key}", count=k), shot, step=k, weights=a, linger=FINAL_HOLD)
        return
    if trace.separable:
        plots["features"] = show_solution(board, plots["features"]) if trace.misclassified else plots["features"]
        caption = board.say("common.out_of_steps" if trace.misclassified else "ho_kashyap.out_but_separated")
        shot = screen.shot(plots, k, result, board.say("common.more_steps"))
        yield board.beat(caption, shot, step=k, weights=a, linger=FINAL_HOLD)
        return
    extremes = f"max e_i {equals(e.max())} {number(e.max(), 3)} wide min e_i {equals(e.min())} {number(e.min(), 3)}"
    key = "out" if trace.outcome == Outcome.STEP_LIMIT else "stuck" if e.max() <= 0 else "nearly_stuck"
    caption = board.say(f"ho_kashyap.{key}", limit=trace.settings.tolerance)
    yield board.beat(caption, screen.shot(plots, k, result, extremes), step=k, weights=a, linger=0.8)
    yield prove_overlap(board, run=trace)
