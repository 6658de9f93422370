"""The dual form: counts in place of weights, and scores from the Gram matrix."""

import numpy as np

from linclass_core import Trace
from linclass_core.numerics.arrays import Indices, Matrix, Vector
from linclass_core.geometry.plane import Rectangle
from linclass_core.numerics.rounding import snap_to_zero
from linclass_core.methods.perceptron import dual_counts, gram
from linclass_scenes.views.sheet import sheet
from linclass_scenes.views.shot import Plot
from linclass_scenes.words.notation import Notation, symbol
from linclass_scenes.words.numbers import abbreviated, equals, factor, matrix, number
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Math, Text, Tone, formula

MOST_ROWS = 7


def alphas(trace: Trace, step: int) -> Vector:
    return trace.settings.rate * dual_counts(trace.dataset, trace.visited[: step + 1])


def entries(trace: Trace, n: Notation, rows: Indices, columns: Indices) -> Matrix:
    """Part of G. Li Hang's holds the plain features; the other books' the normalized vectors."""
    vectors = trace.dataset.samples if n.keeps_labels else trace.dataset.normalized
    left, right = vectors[rows], vectors[columns]
    return snap_to_zero(gram(left, right), gram(np.abs(left), np.abs(right)))


def gram_lines(trace: Trace, n: Notation) -> tuple[str, str]:
    """Its definition, and its corners."""
    count = len(trace.dataset)
    some = np.arange(count) if count <= 5 else np.array([0, 1, 2, 3, 4, count - 1])
    values, entry = entries(trace, n, some, some), "x_i dot x_j" if n.keeps_labels else f"{n.y('i')}^T {n.y('j')}"
    return f"G_(i j) = {entry}", f"G {equals(values)} {matrix([[number(v, 3) for v in row] for row in values])}"


def score_sum(n: Notation, i: int | str) -> str:
    return f"y_({i}) (sum alpha_j y_j G_(j, {i}) + b)" if n.keeps_labels else f"sum alpha_j G_(j, {i})"


def rule_line(n: Notation, limit: str) -> str:
    bias = f", quad b arrow.l b + {n.rho} y_i" * n.keeps_labels
    return f"{score_sum(n, 'i')} <= {limit} quad arrow.r.double quad alpha_i arrow.l alpha_i + {n.rho}{bias}"


def worked_score(trace: Trace, n: Notation, step: int, i: int) -> str:
    """Sample i's score at this step, term by term."""
    alpha, labels = alphas(trace, step), trace.dataset.labels
    used = np.flatnonzero(alpha)
    if not len(used):
        return score_sum(n, i + 1)
    products, signs = entries(trace, n, used, np.array([i]))[:, 0], labels if n.keeps_labels else np.abs(labels)
    terms = [Math(f"{factor(alpha[j] * signs[j])} dot {factor(g)}", "") for j, g in zip(used, products, strict=True)]
    total = " + ".join(map(str, abbreviated(terms, 4)))
    if n.keeps_labels:
        total = f"{'-' * int(labels[i] < 0)}({total} + {factor(trace.path[step][0])})"
    return f"{score_sum(n, i + 1)} {equals(products)} {total}"


def update_line(trace: Trace, n: Notation, step: int) -> str:
    i, weights = int(trace.visited[step]), trace.path[step]
    name = symbol("alpha", i + 1)
    return (
        f"{name} arrow.l {name} + {n.rho} = {number(alphas(trace, step)[i])} wide "
        f"{n.a(step)} = sum alpha_j thin {n.y('j')} {equals(weights)} {n.vector(weights)}"
    )


def ledger(trace: Trace, script: Script, box: Rectangle, step: int, sample: int | None) -> Plot:
    """Each corrected sample's count, and its entry of G against the sample in hand."""
    alpha, labels, n = alphas(trace, step), trace.dataset.labels, script.notation
    used = np.arange(len(alpha)) if len(alpha) < MOST_ROWS else np.flatnonzero(alpha)
    busiest = used[np.argsort(-alpha[used], kind="stable")[: MOST_ROWS - 1]]
    kept = busiest[np.argsort(busiest)] if sample is None else np.union1d(busiest, [sample])
    table: list[list[Text | None]] = [
        [formula("j"), formula("alpha_j"), None if sample is None else formula(f"G_(j, {sample + 1})")]
    ]
    for j in kept.tolist():
        entry = None if sample is None else number(entries(trace, n, np.array([j]), np.array([sample]))[0, 0], 3).text
        table.append([Text.of(str(j + 1)).toned(Tone.of_class(labels[j])), number(alpha[j]).text, entry])
    if not np.isin(used, kept).all():
        table.append([formula("dots.v")] * 2)
    lit = None if sample is None else kept.tolist().index(sample) + 1
    return sheet(box, script("panel.ledger"), table, (0.7, 1, 1.6), count=MOST_ROWS + 2, lit=lit, size=34)
