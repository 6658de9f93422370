"""The pseudo-inverse's working: the normal equations, and how well their solution fits."""

from collections.abc import Iterator

from linclass.solutions.data import class_cell, class_header
from linclass.solutions.document import BLANK, Block, Equation, Table, equations
from linclass.solutions.writer import Writer, cell
from linclass_core import AnyTrace
from linclass_core.analysis.least_squares import entries, normal_equations, squared_error
from linclass_core.numerics.arrays import Matrix
from linclass_core.numerics.digits import digits_for
from linclass_core.numerics.pseudo_inverse import PseudoInverse, scaled_pinv
from linclass_core.numerics.rounding import product
from linclass_scenes.words import formulas
from linclass_scenes.words.text import Text


def targets(trace: AnyTrace, write: Writer, step: int | None = None) -> Text:
    return write.stated(write.notation.b(step), trace.steps[0].target_margins)


def pseudo_inverse_matrix(inverse: PseudoInverse, write: Writer) -> Matrix:
    """Y⁺ with its rows in the book's order."""
    return write.notation.ordered(entries(inverse).T).T


def inversion(YtY: Matrix, inverse: PseudoInverse, write: Writer) -> Iterator[Block]:
    """YᵀY, and its inverse or the reason that it has none."""
    name = write.math("{Y}ᵀ{Y}")
    square = [name, *write.matrix(YtY)]
    if inverse.rank < len(YtY):
        yield Equation(square)
        yield write("singular", product=name, rank=inverse.rank, size=len(YtY), inverse=write.math("{Y}⁺"))
        return
    # Y⁺Y⁺ᵀ is that inverse, and keeps its accuracy for features in very different units.
    P = pseudo_inverse_matrix(inverse, write)
    inverted = [write.math("({})⁻¹", name), *write.matrix(product(P, P.T))]
    yield from equations(square, inverted)


def working(trace: AnyTrace, write: Writer) -> Iterator[Block]:
    dataset, notation = trace.dataset, write.notation
    b, Y = trace.steps[0].target_margins, notation.ordered(dataset.normalized)
    yield write(
        "normal_equations",
        criterion=write.math(formulas.SQUARED_ERROR),
        targets=targets(trace, write),
        equations=write.math(formulas.NORMAL_EQUATIONS),
    )
    YtY, right = normal_equations(Y, b)
    yield from inversion(YtY, scaled_pinv(dataset), write)
    solution = formulas.LEAST_SQUARES if trace.details["singular"] else formulas.SOLVED
    yield from equations(
        [write.math("{Y}ᵀ{b}"), *write.matrix(right[:, None])],
        [
            write.math(solution),
            *write.matrix(notation.ordered(trace.weights)[:, None], digits_for(dataset, trace.weights)),
        ],
    )
    yield write("both_forms", signed=write.math("±{b}"))
    yield from _fit(trace, write)


def _fit(trace: AnyTrace, write: Writer) -> Iterator[Block]:
    """Both forms side by side: g(x) against ±b, and aᵀy against b."""
    dataset, last = trace.dataset, trace.steps[-1]
    margins, b, e = last.margins, last.target_margins, last.errors

    def row(i: int) -> list[Text]:
        label = dataset.labels[i]
        values = map(cell, (label * margins[i], label * b[i], margins[i], b[i], e[i]))
        return [cell(i + 1), class_cell(label, write), *values, write("wrong") if margins[i] <= 0 else BLANK]

    names = map(write.formula, ("g(x)", "±{b}", "{score}", "{b}", "{e}"))
    header = [write("sample"), class_header(write), *names, BLANK]
    yield Table(header, list(write.excerpt(len(dataset), row, "samples")), "rrrrrrrl").without_empty_end()
    yield write.stated(write.math(formulas.SQUARED_ERROR), squared_error(dataset, trace.weights, b))
