"""The working of the pseudo-inverse method and of LMS, which solve the same equations."""

from collections.abc import Iterator

import numpy as np

from linclass.tables.data import class_cell, class_header, listed
from linclass.tables.document import BLANK, Block, Equation, Table, equations
from linclass.tables.writer import Writer, cell
from linclass_core import Dataset, Trace
from linclass_core.arrays import Matrix
from linclass_core.linear_algebra import PseudoInverse, scaled_pinv, without_dust
from linclass_core.methods.lms import rate_at
from linclass_core.methods.pseudo_inverse import normal_equations, squared_error
from linclass_scenes.words.text import Math, Text


def targets(trace: Trace, write: Writer, step: int | None = None) -> Text:
    return write.stated(write.notation.b(step), trace.settings.target_vector(trace.dataset))


def pseudo_inverse_matrix(inverse: PseudoInverse, write: Writer) -> Matrix:
    """Y⁺ with its rows in the book's order."""
    matrix = write.notation.ordered(inverse.matrix.T).T
    return without_dust(matrix, abs(matrix).max(axis=1, keepdims=True))


def inversion(dataset: Dataset, inverse: PseudoInverse, write: Writer) -> Iterator[Block]:
    """YᵀY, and its inverse or the reason that it has none."""
    Y, rank = write.notation.ordered(dataset.normalized), inverse.rank
    product = write.math("{Y}ᵀ{Y}")
    square = [product, *write.matrix(normal_equations(Y, np.ones(len(Y)))[0])]
    if rank <= dataset.dimension:
        yield Equation(square)
        yield write("singular", product=product, rank=rank, size=Y.shape[1], inverse=write.math("{Y}⁺"))
        return
    # Y⁺Y⁺ᵀ is that inverse, and keeps its accuracy for features in very different units.
    P = pseudo_inverse_matrix(inverse, write)
    inverted = [write.math("({})⁻¹", product), *write.matrix(without_dust(P @ P.T, abs(P) @ abs(P).T))]
    yield from equations(square, inverted)


def pseudo_inverse_working(trace: Trace, write: Writer) -> Iterator[Block]:
    dataset, notation = trace.dataset, write.notation
    b, Y = trace.settings.target_vector(dataset), notation.ordered(dataset.normalized)
    yield write(
        "normal_equations",
        criterion=write.math("‖{Ya} − {b}‖²"),
        targets=targets(trace, write),
        equations=write.math("{Y}ᵀ{Ya} = {Y}ᵀ{b}"),
    )
    yield from inversion(dataset, scaled_pinv(dataset), write)
    right = normal_equations(Y, b)[1]
    solution = "{a} = {Y}⁺{b}" if trace.details["singular"] else "{a} = ({Y}ᵀ{Y})⁻¹{Y}ᵀ{b}"
    yield from equations(
        [write.math("{Y}ᵀ{b}"), *write.matrix(right[:, None])],
        [write.math(solution), *write.matrix(notation.ordered(trace.weights)[:, None])],
    )
    yield write("both_forms", signed=write.math("±{b}"))
    yield from _fit(trace, write)


def _fit(trace: Trace, write: Writer) -> Iterator[Block]:
    """Both forms side by side: g(x) against ±b, and aᵀy against b."""
    dataset, last = trace.dataset, trace.steps[-1]
    margins, b, e = last.margins, last.target_margins, last.errors
    assert b is not None and e is not None

    def row(i: int) -> list[Text]:
        label = dataset.labels[i]
        values = map(cell, (label * margins[i], label * b[i], margins[i], b[i], e[i]))
        return [cell(i + 1), class_cell(label, write), *values, write("wrong") if margins[i] <= 0 else BLANK]

    formulas = map(write.formula, ("g(x)", "±{b}", "{score}", "{b}", "{e}"))
    header = [write("sample"), class_header(write), *formulas, BLANK]
    yield Table(header, list(write.excerpt(len(dataset), row, "samples")), "rrrrrrrl").without_empty_end()
    name = write.math("{} = ‖{e}‖² = ‖{Ya} − {b}‖²", Math("J_s", "Jₛ"))
    yield write.stated(name, squared_error(b + e, b))


def lms_working(trace: Trace, write: Writer) -> Iterator[Block]:
    dataset, settings, notation = trace.dataset, trace.settings, write.notation
    b, b_i = settings.target_vector(dataset), write.math("{b}ᵢ")
    rate = write.stated(notation.rho, settings.rate)
    if settings.decay:
        rate = write.formula("{rho} = {}/(1 + {}k)", settings.rate, settings.decay)
    yield write("start", values=listed([write.stated_weights(0, trace.path[0]), rate, targets(trace, write)]))
    yield write("lms_rule", update=write.math("{a} ← {a} + {rho}({} − {score}){y}", b_i))

    def row(k: int) -> list[Text]:
        i = int(trace.visited[k + 1])
        score, excess = (dataset.margins(trace.path[k], beyond, slice(i, i + 1))[0] for beyond in (0, b[i]))
        name = notation.y(i, dataset.labels[i]).text
        values = map(cell, (score, -excess, rate_at(settings, k)))
        return [cell(k), cell(k // len(dataset) + 1), name, *values, write.stated_weights(k + 1, trace.path[k + 1])]

    formulas = notation.score().text, write.formula("{} − {score}", b_i), notation.rho.text
    header = [write.formula("k"), write("pass"), write("sample"), *formulas, write("new_weights")]
    if trace.updates:
        yield Table(header, list(write.excerpt(trace.updates, row, "steps")), "rrlrrrl")
    goal = notation.ordered(np.array(trace.details["least_squares_weights"]))
    yield write("lms_goal", goal=write.stated(write.math("{Y}⁺{b}"), goal))
