"""The arithmetic of one perceptron update, for each rule."""

import numpy as np

from linclass_core import Trace
from linclass_core.linear_algebra import without_dust
from linclass_core.methods.perceptron import criterion, dual_counts, gram
from linclass_scenes.words.arithmetic import as_printed
from linclass_scenes.words.notation import Notation, symbol
from linclass_scenes.words.numbers import abbreviated, equals, factor, matrix, number, vector
from linclass_scenes.words.text import Math, Tone, toned

MOST = 4
"""Entries of a vector in a line that holds three vectors."""


def rule_line(trace: Trace, n: Notation) -> str:
    a, y, b = n.a(), n.y(), n.margin if trace.settings.margin else "0"
    change = {
        "single": f"{n.rho} thin {y}",
        "batch": f"{n.rho} sum {y}",
        "relaxation": f"{n.rho} thin ({b} - {n.score()}) thin {y} slash norm({y})^2",
    }[trace.settings.rule]
    given = f"{n.rho} = {number(trace.settings.rate)}"
    given += f", quad {n.margin} = {number(trace.settings.margin)}" * bool(trace.settings.margin)
    return f"{n.score()} <= {b} quad arrow.r.double quad {a} arrow.l {a} + {change} wide {given}"


def test_line(trace: Trace, n: Notation, step: int) -> str:
    """Why the update that leads to `step` is due."""
    settings, before = trace.settings, trace.steps[step - 1]
    if settings.rule == "batch":
        jp, score = criterion(before.margins, settings.margin), n.score(step - 1)
        shortfall = f"({n.margin} - {score})" if settings.margin else f"(-{score})"
        return f"J_p = sum {shortfall} {equals(jp)} {toned(number(jp).code, Tone.MISTAKE)}"
    i = int(trace.visited[step])
    sign, score, (a, y) = as_printed(np.dot, before.margins[i], before.weights, trace.dataset.normalized[i])
    work = f"{n.vector(a, MOST)} dot {n.vector(y, MOST)}"
    if settings.dual:
        work = _dual_score(trace, n, step - 1, i)
    verdict = toned(f"{number(score)} <= {number(settings.margin)}", Tone.MISTAKE)
    return f"{n.score(step - 1, i, trace.dataset.labels[i])} {sign} {work} {sign} {verdict}"


def update_line(trace: Trace, n: Notation, step: int) -> str:
    settings, Y, labels = trace.settings, trace.dataset.normalized, trace.dataset.labels
    used = list(trace.steps[step].corrected or ())
    if settings.dual:
        alpha = settings.rate * dual_counts(trace.dataset, trace.visited[: step + 1])
        name, weights = symbol("alpha", used[0] + 1), trace.path[step]
        return (
            f"{name} arrow.l {name} + {n.rho} = {number(alpha[used[0]])} wide "
            f"{n.a(step)} = sum alpha_j thin {n.y('j')} {equals(weights)} {n.vector(weights, MOST)}"
        )
    size, term = settings.rate, f"{n.rho} thin {n.y(used[0], labels[used[0]])}"
    if settings.rule == "batch":
        term = f"{n.rho} sum {n.y()}"
    elif settings.rule == "relaxation":
        size, term = _relaxed_size(trace, step), f"s thin {n.y(used[0], labels[used[0]])}"
    mistakes_sum = without_dust(Y[used].sum(axis=0), np.abs(Y[used]).sum(axis=0))
    sign, after, (a, size, y) = as_printed(
        lambda a, size, y: a + size * y, trace.path[step], trace.path[step - 1], size, mistakes_sum
    )
    added = (
        n.vector(y, MOST).code if settings.rule == "batch" else n.vector(y, MOST).toned(Tone.of_class(labels[used[0]]))
    )
    return (
        f"{n.a(step)} = {n.a(step - 1)} + {term} {sign} {n.vector(a, MOST)} + {'' if size == 1 else number(size)}"
        f" {added} {sign} {n.vector(after, MOST).toned(Tone.WEIGHTS)}"
    )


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
        f"J_p = sum_({n.score()} <= 0) (-{n.score()}) wide nabla J_p = -sum_({n.score()} <= 0) {n.y()}",
    )


def gram_matrix(trace: Trace, n: Notation) -> tuple[str, str]:
    """Its definition and its corner. Li Hang's holds the plain features; the other books' the normalized vectors."""
    rows = trace.dataset.samples if n.keeps_labels else trace.dataset.normalized
    rows = rows if len(rows) <= 5 else rows[[0, 1, 2, 3, 4, -1]]
    values = gram(rows, rows)
    entry = "x_i dot x_j" if n.keeps_labels else f"{n.y('i')}^T {n.y('j')}"
    return f"G_(i j) = {entry}", f"G {equals(values)} {matrix([[number(v, 3) for v in row] for row in values])}"


def alpha_line(trace: Trace, step: int) -> str:
    return f"alpha = {vector(trace.settings.rate * dual_counts(trace.dataset, trace.visited[: step + 1]), 12)}"


def _dual_score(trace: Trace, n: Notation, step: int, i: int) -> str:
    alpha, Y = trace.settings.rate * dual_counts(trace.dataset, trace.visited[: step + 1]), trace.dataset.normalized
    used = np.flatnonzero(alpha)
    products = gram(Y[used], Y[[i]])[:, 0]
    terms = [Math(f"{number(alpha[j])} dot {factor(g)}", "") for j, g in zip(used, products, strict=True)]
    entry = f"y_j y_({i + 1}) (G_(j, {i + 1}) + 1)" if n.keeps_labels else f"G_(j, {i + 1})"
    return f"sum alpha_j thin {entry}" + f" {equals(products)} {' + '.join(map(str, abbreviated(terms, 4)))}" * bool(
        terms
    )


def _relaxed_size(trace: Trace, step: int) -> float:
    """s in a(k + 1) = a(k) + s·y, read off the trace."""
    y = trace.dataset.normalized[trace.visited[step]]
    return float((trace.path[step] - trace.path[step - 1]) @ y / (y @ y))
