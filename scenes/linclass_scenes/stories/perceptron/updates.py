"""One update, slowly: the test that fails, the sample sliding to the tip of the weights, and the swing to their sum."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from linclass_core import Outcome
from linclass_core.analysis.perceptron import added, stumble_at
from linclass_core.methods.perceptron import criterion
from linclass_scenes.stories.board import Working
from linclass_scenes.stories.perceptron import dual, quiz
from linclass_scenes.stories.perceptron.close_up import CloseUp
from linclass_scenes.stories.sums import Addition
from linclass_scenes.timeline.beat import Beat, Glide
from linclass_scenes.timeline.pacing import Moment, swing
from linclass_scenes.views.marks import Marks
from linclass_scenes.views.shot import SIDE_BOTTOM, Shot
from linclass_scenes.words import formulas, numbers, rules
from linclass_scenes.words.arithmetic import as_printed
from linclass_scenes.words.text import Math, Text, Tone


def explain(close_up: CloseUp) -> Iterator[Beat]:
    board, trace, view, k, i = close_up.board, close_up.trace, close_up.view, close_up.number, close_up.sample
    before, after, name = Moment.at(trace, k - 1), Moment.at(trace, k), change_name(close_up)
    change = close_up.step.size * added(trace, k)
    addition = Addition(board, SIDE_BOTTOM, k, trace.path, name, change, close_up.tone)
    sample = {} if i is None else view.sample(i)

    def shot(moment: Moment, marks: Marks, working: Marks, named: bool = True) -> Shot:
        plots = close_up.plots(moment, None if i is None else {i: None}, named, close=True)
        vectors = plots["vectors"]
        plots["vectors"] = replace(vectors, marks=marks | sample | vectors.marks)
        return board.shot(plots, marks=working, counter=moment.counter(board.script))

    angle = (
        {} if i is None else view.angle(close_up.plots(before, close=True)["vectors"], i, before.weights, Tone.MISTAKE)
    )
    tested = shot(before, view.links(laid=False) | angle, test_working(close_up, addition))
    yield from quiz.which_sample(close_up)
    yield board.beat(f"test-{k}", test_caption(close_up), Glide(tested, 1.5), step=k - 1, linger=0.7)
    yield from quiz.new_weights(close_up, tested)

    lines = update_lines(close_up)
    set_out, worked = addition.set_out(lines), addition.worked(lines)
    if trace.settings.dual:
        set_out, worked = dual.counted(close_up, k - 1), dual.counted(close_up, k)
    laid = view.old_weights(board.notation.a(board.notation.before(k)))
    laid |= view.links(laid=True, name=board.math("+{}", name) if before.weights.any() else None)
    yield board.beat(
        f"update-{k}",
        update_caption(close_up),
        Glide(shot(before, laid, set_out, named=False), 1.4 if before.weights.any() else 0.6),
        swing(trace, k, lambda moment: shot(moment, laid, worked)),
        shot(after, laid, worked),
        step=k,
        linger=0.8,
    )
    if k == 1 and not before.weights.any() and after.weights.any():
        plots = close_up.plots(after)
        plots["vectors"] = plots["vectors"].spotlight("a", "wall", "class", "mistakes", "origin")
        whole = board.shot(
            plots, {"test": board.math(formulas.CORRECT)}, SIDE_BOTTOM, counter=after.counter(board.script)
        )
        yield board.beat("half-plane", board.say("perceptron.half_plane"), whole, step=k, linger=0.6)
    elif i is not None and k <= 3 and k < trace.updates:
        yield from stumble(close_up)


def change_name(close_up: CloseUp) -> Math:
    """What is added: the sample, or a multiple of it."""
    board, settings = close_up.board, close_up.trace.settings
    if settings.rule == "relaxation":
        return board.math("s{}", close_up.sample_name)
    return close_up.sample_name if settings.rate == 1 else board.math("{rho}{}", close_up.sample_name)


def test_caption(close_up: CloseUp) -> Text:
    board, trace, i = close_up.board, close_up.trace, close_up.sample
    a = trace.path[close_up.number - 1]
    if trace.settings.rule == "batch":
        key = "perceptron.mistakes" if a.any() or trace.settings.margin else "perceptron.all_zero"
        return board.say(key, count=len(close_up.step.corrected))
    assert i is not None
    score = trace.dataset.margins(a)[i]
    key = "perceptron.obtuse" if score < 0 else "perceptron.tie" if score == 0 else "perceptron.close"
    return board.say(key, i=i + 1)


def test_working(close_up: CloseUp, addition: Addition) -> Marks:
    """Why the update is due."""
    board, trace, notation, k = close_up.board, close_up.trace, close_up.board.notation, close_up.number
    a, y, settings = trace.path[k - 1], added(trace, k), trace.settings
    if settings.rule == "batch":
        shortfall = criterion(trace.dataset, a, settings)
        value = numbers.number(shortfall).toned(Tone.MISTAKE)
        line = board.math("{} {} {}", rules.perceptron_criterion(settings, notation), numbers.equals(shortfall), value)
        return addition.operands(close_up.sample_name, notation.ordered(a), notation.ordered(y), {"test": line})
    (i,) = close_up.step.corrected
    shown = as_printed(np.dot, trace.dataset.margins(a)[i], a, y)
    verdict = rules.perceptron_test(settings, notation, score=shown.result, margin=settings.margin).toned(Tone.MISTAKE)
    if settings.dual:
        return dual.scored(close_up, board.math("{} {}", shown.sign, verdict))
    line = board.math("{} {} {}", notation.score(notation.before(k), i, trace.dataset.labels[i]), shown.sign, verdict)
    short_a, short_y = map(notation.ordered, shown.terms)
    return addition.operands(close_up.sample_name, short_a, short_y, {"test": line})


def update_lines(close_up: CloseUp) -> Working:
    board, trace, settings = close_up.board, close_up.trace, close_up.trace.settings
    if settings.rule != "relaxation":
        return {"rule of update": rules.perceptron_update(settings, board.notation)}
    (i,) = close_up.step.corrected
    y, score = trace.dataset.normalized[i], trace.dataset.margins(trace.path[close_up.number - 1])[i]
    return {"size": rules.relaxed_size(settings, board.notation, close_up.step.size, score, y @ y)}


def update_caption(close_up: CloseUp) -> Text:
    board, trace, settings, k = close_up.board, close_up.trace, close_up.trace.settings, close_up.number
    if k == trace.updates and trace.outcome == Outcome.CONVERGED:
        return board.say("perceptron.last_relaxed" if settings.rule == "relaxation" else "perceptron.last", step=k)
    if settings.rule == "batch":
        return board.say("perceptron.add_batch" if k == 1 else "perceptron.again_batch")
    (i,) = close_up.step.corrected
    old, new = (trace.dataset.margins(a)[i] for a in trace.path[k - 1 : k + 1])
    if settings.rule == "relaxation":
        key = "perceptron.add_relaxation"
    elif settings.dual:
        key = "perceptron.add_dual"
    else:
        key = "perceptron.add" if trace.path[k - 1].any() else "perceptron.add_to_zero"
    return board.say(key, i=i + 1, old=_margin(old), new=_margin(new))


def _margin(value: float) -> Math:
    return numbers.number(value, 3).toned(Tone.REGION if value > 0 else Tone.MISTAKE)


def stumble(close_up: CloseUp) -> Iterator[Beat]:
    """The first update that falls short, and the first that makes a mistake of another sample."""
    board, trace, k = close_up.board, close_up.trace, close_up.number
    found = stumble_at(trace, k)
    earlier = [stumble_at(trace, step) for step in range(2, k)]
    if found is None or any(each and each.falls_short == found.falls_short for each in earlier):
        return
    moment = Moment.at(trace, k)
    plots = close_up.plots(moment, {found.sample: None})
    plots["vectors"] = plots["vectors"].plus(close_up.view.sample(found.sample))
    score = board.notation.score(k, found.sample, trace.dataset.labels[found.sample]).toned(Tone.TEXT)
    margin = rules.stated(score, trace.dataset.margins(moment.weights)[found.sample], board.notation)
    lines: Working = {
        "words": board.say("perceptron.its_margin", i=found.sample + 1),
        "test": margin.toned(Tone.MISTAKE),
    }
    shot = board.shot(plots, lines, SIDE_BOTTOM, counter=moment.counter(board.script))
    name, key = ("short", "perceptron.short") if found.falls_short else ("breaks", "perceptron.breaks")
    yield board.beat(f"{name}-{k}", board.say(key, i=found.sample + 1), shot, step=k, aside=True)
