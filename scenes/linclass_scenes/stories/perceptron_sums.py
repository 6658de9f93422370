"""The arithmetic of one perceptron update, for each rule."""

import numpy as np

from linclass_core import Trace
from linclass_core.numerics.rounding import snap_to_zero
from linclass_core.methods.perceptron import criterion
from linclass_scenes.stories import perceptron_dual as dual
from linclass_scenes.words.arithmetic import as_printed
from linclass_scenes.words.notation import Notation
from linclass_scenes.words.numbers import abbreviated, equals, factor, fitting, number
from linclass_scenes.words.text import Tone, toned


def limit(trace: Trace, n: Notation) -> str:
    return n.margin.code if trace.settings.margin else "0"


def fails(trace: Trace) -> str:
    """Relaxation leaves alone a sample that is exactly on its margin."""
    return "<" if trace.settings.rule == "relaxation" else "<="


def over_mistakes(trace: Trace, n: Notation) -> str:
    return f"sum_({n.score()} <= {limit(trace, n)})"


def criterion_sum(trace: Trace, n: Notation) -> str:
    return f"J_p = {over_mistakes(trace, n)} ({n.margin.code * bool(trace.settings.margin)} - {n.score()})"


def rule_line(trace: Trace, n: Notation) -> str:
    a, y, b = n.a(), n.y(), limit(trace, n)
    change = {
        "single": f"{n.rho} thin {y}",
        "batch": f"{n.rho} {over_mistakes(trace, n)} {y}",
        "relaxation": f"{n.rho} thin ({b} - {n.score()}) thin {y} slash norm({y})^2",
    }[trace.settings.rule]
    given = f"{n.rho} = {number(trace.settings.rate)}"
    given += f", quad {n.margin} = {number(trace.settings.margin)}" * bool(trace.settings.margin)
    test = f"{n.score()} {fails(trace)} {b} quad arrow.r.double quad " * (trace.settings.rule != "batch")
    rule = dual.rule_line(n, b) if trace.settings.dual else f"{test}{a} arrow.l {a} + {change}"
    return f"{rule} wide {given}"


def test_line(trace: Trace, n: Notation, step: int) -> str:
    """Why the update that leads to `step` is due."""
    settings, before = trace.settings, trace.steps[step - 1]
    if settings.rule == "batch":
        jp = criterion(before.margins, settings.margin)
        return f"{criterion_sum(trace, n)} {equals(jp)} {toned(number(jp).code, Tone.MISTAKE)}"
    i = int(trace.visited[step])
    sign, score, (a, y) = as_printed(np.dot, before.margins[i], before.weights, trace.dataset.normalized[i])
    most = fitting(a, y)
    work = f"{n.vector(a, most)} dot {n.vector(y, most)}"
    if settings.dual:
        work = dual.worked_score(trace, n, step - 1, i)
    verdict = toned(f"{number(score)} {fails(trace)} {number(settings.margin)}", Tone.MISTAKE)
    name = f"{n.score(step - 1, i, trace.dataset.labels[i])} {sign} " * (not settings.dual)
    return f"{name}{work} {sign} {verdict}"


def update_line(trace: Trace, n: Notation, step: int) -> str:
    settings, Y, labels = trace.settings, trace.dataset.normalized, trace.dataset.labels
    used = list(trace.steps[step].corrected or ())
    if settings.dual:
        return dual.update_line(trace, n, step)
    size, term = settings.rate, f"{n.rho} thin {n.y(used[0], labels[used[0]])}"
    if settings.rule == "batch":
        term = f"{n.rho} sum {n.y()}"
    elif settings.rule == "relaxation":
        size, term = _relaxed_size(trace, step), f"s thin {n.y(used[0], labels[used[0]])}"
    mistakes_sum = snap_to_zero(Y[used].sum(axis=0), np.abs(Y[used]).sum(axis=0))
    sign, after, (a, size, y) = as_printed(
        lambda a, size, y: a + size * y, trace.path[step], trace.path[step - 1], size, mistakes_sum
    )
    most = fitting(a, y, after)
    added = (
        n.vector(y, most).code if settings.rule == "batch" else n.vector(y, most).toned(Tone.of_class(labels[used[0]]))
    )
    return (
        f"{n.a(step)} = {n.a(step - 1)} + {term} {sign} {n.vector(a, most)} + {'' if size == 1 else number(size)}"
        f" {added} {sign} {n.vector(after, most).toned(Tone.WEIGHTS)}"
    )


def terms_line(trace: Trace, n: Notation, step: int) -> str:
    """The mistakes that the batch rule adds."""
    used, labels = trace.steps[step].corrected or (), trace.dataset.labels
    terms = abbreviated([n.y(i, labels[i]) for i in (used if len(used) <= 8 else (*used[:8], used[-1]))], 8)
    return f"-nabla J_p = sum {n.y()} = {' + '.join(map(str, terms))}"


def size_line(trace: Trace, n: Notation, step: int) -> str:
    """Relaxation's step length."""
    i, settings = int(trace.visited[step]), trace.settings
    y = trace.dataset.normalized[i]
    sign, size, (score, length) = as_printed(
        lambda score, length: settings.rate * (settings.margin - score) / length,
        _relaxed_size(trace, step),
        trace.steps[step - 1].margins[i],
        y @ y,
    )
    return (
        f"s = {n.rho} thin ({n.margin} - {n.score(step - 1, i)}) slash norm({n.y(i)})^2 {sign} {number(settings.rate)}"
        f" dot ({number(settings.margin)} - {factor(score)}) slash {number(length)} {sign} {number(size)}"
    )


def gain_lines(trace: Trace, n: Notation, step: int) -> tuple[str, str]:
    """The corrected sample's margin before and after."""
    i, rate = int(trace.visited[step]), trace.settings.rate
    y, label = trace.dataset.normalized[i], trace.dataset.labels[i]
    sign, after, (before, length) = as_printed(
        lambda before, length: before + rate * length,
        trace.steps[step].margins[i],
        trace.steps[step - 1].margins[i],
        y @ y,
    )
    gain = number(length).code if rate == 1 else f"{number(rate)} dot {number(length)}"
    return (
        f"{n.score(step, i, label)} = {n.score(step - 1, i, label)} + {n.rho} norm({n.y(i, label)})^2"
        f" {sign} {number(before)} + {gain} {sign} {number(after)}",
        f"{criterion_sum(trace, n)} wide nabla J_p = -{over_mistakes(trace, n)} {n.y()}",
    )


def _relaxed_size(trace: Trace, step: int) -> float:
    """s in a(k + 1) = a(k) + s·y, read off the trace."""
    y = trace.dataset.normalized[trace.visited[step]]
    return float((trace.path[step] - trace.path[step - 1]) @ y / (y @ y))
