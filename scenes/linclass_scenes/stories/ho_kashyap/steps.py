"""One step, slowly: the posts that the plane has passed, their growth, and the new fit."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from linclass_core import AnyTrace
from linclass_core.methods.ho_kashyap import Step, raised
from linclass_core.numerics.arrays import Mask
from linclass_scenes.stories.board import Board
from linclass_scenes.stories.ho_kashyap.pictures import BARS, LOWER, HoKashyapPictures
from linclass_scenes.stories.quiz import ask
from linclass_scenes.timeline.beat import Beat, Glide
from linclass_scenes.timeline.pacing import Moment, swing
from linclass_scenes.views.shot import Shot
from linclass_scenes.words import formulas, numbers, rules
from linclass_scenes.words.arithmetic import Sum, as_printed
from linclass_scenes.words.text import Math, Text, listed

MOST_LISTED = 5
MOST_GIVEN = 24


def explain(pictures: HoKashyapPictures, k: int) -> Iterator[Beat]:
    """The step from k − 1 to k, with the sums for the post that grows most."""
    board, trace, posts, notation = pictures.board, pictures.trace, pictures.posts, pictures.board.notation
    old, new, before = trace.steps[k - 1], trace.steps[k], Moment.at(trace, k - 1)
    i, passed = int(posts.shown[old.errors[posts.shown].argmax()]), old.errors > 0
    target, error, count = notation.target_of(i), notation.error_of(i), int(passed.sum())
    gap, error_line = worked_error(board, old, i)
    grown, raise_line = worked_raise(board, trace, k, i)
    fit = replace(pictures.fit(before, pictures.tallest(k - 1, k), turn=0.08), lit=passed if count else None)
    yield from which_grow(pictures, k)

    lines = {
        "errors": board.math(formulas.ERRORS),
        "error": error_line,
    }
    names = posts.names(
        fit,
        i,
        rules.stated(target, old.target_margins[i], notation).text,
        board.math("{} {} {}", error, gap.sign, gap.result).text,
    )
    key = "ho_kashyap.passed" if k == 1 else "ho_kashyap.passed_again"
    shot = pictures.on_posts(before, fit, lines, names, walks=k > 1)
    yield board.beat(f"errors-{k}", board.say(key, count=count), Glide(shot, 1.8), step=k - 1, linger=0.5)

    lines = {
        "raise": board.math(formulas.RAISE),
        "error": raise_line,
        "grown": board.math("{} {}", grown.sign, grown.result),
    }
    risen = replace(fit, targets=new.target_margins, turn=0.0)
    names = posts.names(risen, i, board.math("{} {} {}", target, grown.sign, grown.result).text)
    shot = pictures.on_posts(before, risen, lines, names, walks=k > 1)
    key = "ho_kashyap.grow" if k == 1 else "ho_kashyap.grow_again"
    yield board.beat(f"grow-{k}", board.say(key, count=count), Glide(shot, 2.0), step=k - 1, linger=0.6)

    def fitting(moment: Moment) -> Shot:
        return pictures.on_posts(moment, pictures.fit(moment, fit.tallest, new.target_margins), pictures.rules)

    moves = Glide(fitting(before), 0.7), swing(trace, k, fitting, 2.0), fitting(Moment.at(trace, k))
    yield board.beat(f"fit-{k}", board.say("ho_kashyap.fit" if k == 1 else "ho_kashyap.fit_again"), *moves, step=k)


def worked_error(board: Board, step: Step, i: int) -> tuple[Sum, Math]:
    """One sample's e, as a sum that adds up as printed and as a line."""
    gap = as_printed(np.subtract, step.errors[i], step.margins[i], step.target_margins[i])
    difference = board.math(formulas.ERROR, Ya=gap.terms[0], b=gap.terms[1])
    return gap, board.math("{} {} {} {} {}", board.notation.error_of(i), gap.sign, difference, gap.sign, gap.result)


def worked_raise(board: Board, trace: AnyTrace, k: int, i: int) -> tuple[Sum, Math]:
    """The same for its new target, with a line that stops short of the result."""
    old, new, rate = trace.steps[k - 1], trace.steps[k], trace.settings.rate
    grown = as_printed(lambda b, e: raised(b, e, rate), new.target_margins[i], old.target_margins[i], old.errors[i])
    work = board.math(formulas.RAISED, b=grown.terms[0], eta=rate, e=numbers.factor(grown.terms[1]))
    return grown, board.math("{} ← {}", board.notation.target_of(i), work)


def which_grow(pictures: HoKashyapPictures, k: int) -> list[Beat]:
    """Asked on the bars, where the samples have numbers."""
    board, trace, e = pictures.board, pictures.trace, pictures.trace.steps[k - 1].errors
    if not board.options.quiz or not (e > 0).any() or (k == 1 and trace.updates > 1):
        return []
    moment = Moment.at(trace, k - 1)
    bars = pictures.posts.lined_up(BARS, pictures.fit(moment, pictures.tallest(k - 1)))
    shot = board.shot({"features": bars}, counter=moment.counter(board.script))
    why = board.say("quiz.rising_why", count=int((e > 0).sum()))
    wrong = [(board.say("quiz.none"), board.say("quiz.some_rise", i=int(e.argmax()) + 1, value=e.max()))]
    if (e < 0).any():
        wrong = [
            (_listed(board, e < 0), board.say("quiz.never_fall")),
            (board.say("quiz.all"), board.say("quiz.not_all", i=int(e.argmin()) + 1, value=e.min())),
        ]
    box, right = LOWER._replace(y0=300, y1=700), _listed(board, e > 0)
    prompt, given = board.say("quiz.rising"), _margins_and_targets(board, trace.steps[k - 1])
    return ask(board, f"targets-{k}", prompt, shot, box, right=right, wrong=wrong, why=why, given=given, step=k - 1)


def _margins_and_targets(board: Board, step: Step) -> list[Text]:
    """Of all samples, or among many of those that the choices name."""
    samples, notation, given = np.arange(len(step.errors)), board.notation, []
    if len(samples) > MOST_GIVEN:
        samples = np.union1d(samples[step.errors > 0][:MOST_LISTED], samples[step.errors < 0][:MOST_LISTED])
    for i in samples.tolist():
        gap, _ = worked_error(board, step, i)
        pairs = (notation.score(None, i), step.margins[i]), (notation.target_of(i), step.target_margins[i])
        given.append(
            listed(
                board.math("{} {} {}", name, numbers.EQUAL if short == value else numbers.ABOUT, short).text
                for (name, value), short in zip(pairs, gap.terms, strict=True)
            )
        )
    return given


def _listed(board: Board, chosen: Mask) -> Text:
    samples = [str(i + 1) for i in np.flatnonzero(chosen).tolist()]
    shown = samples if len(samples) <= MOST_LISTED else [*samples[:MOST_LISTED], "…"]
    return board.say("quiz.samples", list=", ".join(shown), count=len(samples))
