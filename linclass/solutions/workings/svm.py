"""The widest margin's working: the two problems, the multipliers that solve them, and what follows from those."""

from collections.abc import Iterator

import numpy as np

from linclass.solutions.data import signed_label
from linclass.solutions.document import BLANK, Block, Equation, Table
from linclass.solutions.functions import signed_sum
from linclass.solutions.workings.potential import kernel
from linclass.solutions.writer import Writer, cell
from linclass_core import KernelTrace
from linclass_core.analysis.support import Support
from linclass_core.numerics.rounding import product
from linclass_core.scheme_trace import TwoClassTrace
from linclass_scenes.words import formulas, numbers
from linclass_scenes.words.notation import sample_symbol, symbol
from linclass_scenes.words.text import Text

FEW_SAMPLES = 8
"""So many constraints, and the matrix of the dual, are written out."""


def working(trace: TwoClassTrace, write: Writer) -> Iterator[Block]:
    support = Support.of(trace)
    yield from problem(trace, write)
    if len(trace.dataset) <= FEW_SAMPLES:
        yield from _constraints(trace, write)
    yield from _dual(trace, write)
    yield from _multipliers(trace, support, write)
    yield from _weights(trace, support, write)
    if trace.details["norm"]:
        yield write(
            "svm_width_kernel" if isinstance(trace, KernelTrace) else "svm_width",
            length=write.stated(write.math("‖{w}‖"), trace.details["norm"]),
            width=write.stated(write.math(formulas.WIDTH), 2 / trace.details["norm"]),
        )
    primal = write.math(formulas.SOFT_OBJECTIVE if trace.settings.cost else formulas.HARD_OBJECTIVE)
    yield write(
        "svm_optimal" if np.isclose(support.primal, support.dual, rtol=1e-4, atol=0) else "svm_nearly_optimal",
        primal=write.stated(primal, support.primal),
        dual=write.stated(write.math("Σᵢ αᵢ − " + formulas.HARD_OBJECTIVE), support.dual),
    )


def problem(trace: TwoClassTrace, write: Writer) -> Iterator[Text]:
    cost = trace.settings.cost
    yield write("svm_labels", positive=write.math("yᵢ = +1"), negative=write.math("yᵢ = −1"))
    if isinstance(trace, KernelTrace):
        yield from kernel(trace, write)
    if cost is None:
        yield write("svm_hard", objective=write.math(formulas.HARD_OBJECTIVE), clear=write.math(formulas.CLEAR))
        return
    yield write(
        "svm_soft",
        objective=write.math(formulas.SOFT_OBJECTIVE),
        clear=write.math(formulas.CLEAR_WITH_SLACK),
        slack=write.math("ξᵢ ≥ 0"),
        cost=write.stated(symbol("C"), cost),
    )


def _constraints(trace: TwoClassTrace, write: Writer) -> Iterator[Block]:
    dataset, notation = trace.dataset, write.notation
    if isinstance(trace, KernelTrace) or dataset.dimension >= write.most_entries:
        return
    names = [notation.bias(dataset.dimension), *(symbol("w", j + 1) for j in range(dataset.dimension))]
    rows = []
    for i, y in enumerate(dataset.normalized.tolist()):
        left = signed_sum(notation.in_order(list(zip(y, names, strict=True))), write)
        least = write.math("1 − {}", symbol("ξ", i + 1)) if trace.settings.cost else write.math("1")
        rows.append([cell(i + 1), write.formula("{} ≥ {}", left, least)])
    yield Table([write("sample"), write("constraint")], rows, "rr")


def _dual(trace: TwoClassTrace, write: Writer) -> Iterator[Block]:
    dataset, has_kernel = trace.dataset, isinstance(trace, KernelTrace)
    bounds = write.formula("0 ≤ αᵢ ≤ C" if trace.settings.cost else "αᵢ ≥ 0")
    yield write(
        "svm_dual",
        objective=write.math(formulas.DUAL_OBJECTIVE),
        bounds=write("and", one=bounds, other=write.math(formulas.BALANCED)) if dataset.has_bias else bounds,
        entry=write.math(formulas.KERNEL_ENTRY if has_kernel else formulas.DUAL_ENTRY),
    )
    if len(dataset) <= FEW_SAMPLES:
        X, y = dataset.samples, dataset.labels
        products = trace.kernel.table(X, X) if isinstance(trace, KernelTrace) else product(X, X.T)
        yield Equation([symbol("H"), *write.matrix(products * np.outer(y, y) + 0.0)])


def _multipliers(trace: TwoClassTrace, support: Support, write: Writer) -> Iterator[Block]:
    dataset, is_soft = trace.dataset, trace.settings.cost is not None
    shown = np.arange(len(dataset)) if len(dataset) <= write.most_rows else support.vectors
    yield write("svm_support", count=len(support.vectors), samples=write.numbered(support.vectors))

    def row(place: int) -> list[Text]:
        i = int(shown[place])
        label, margin = dataset.labels[i], support.margins[i]
        where = "wrong" if margin <= 0 else "inside_margin" if margin < 1 else "on_margin" if margin == 1 else None
        values = [support.multipliers[i], margin, *([support.slacks[i]] if is_soft else [])]
        return [cell(i + 1), signed_label(label, write), *map(cell, values), write(where) if where else BLANK]

    names = map(write.formula, ["yᵢ", "αᵢ", "yᵢg(xᵢ)", *(["ξᵢ"] if is_soft else [])])
    header = [write("sample"), *names, BLANK]
    yield Table(header, list(write.excerpt(len(shown), row, "samples")), "r" * (len(header) - 1) + "l")


def _weights(trace: TwoClassTrace, support: Support, write: Writer) -> Iterator[Text]:
    dataset, bias = trace.dataset, write.notation.bias(trace.dataset.dimension)
    if isinstance(trace, KernelTrace):
        yield write("svm_weights", weights=write.math(formulas.KERNEL_SUPPORTED, bias=bias))
    else:
        total = write.math(formulas.SUPPORTED)
        if len(support.vectors) <= write.most_entries:
            pulls = support.multipliers * dataset.labels
            is_short = len(support.vectors) * dataset.dimension <= 2 * write.most_entries
            used = support.vectors.tolist()
            names = [write.vector(dataset.samples[i]) if is_short else sample_symbol(i) for i in used]
            terms = signed_sum(zip(pulls[used], names, strict=True), write)
            total = write.math("{} {} {}", total, numbers.equals(pulls[used], dataset.samples[used]), terms)
        yield write("svm_weights", weights=write.stated(total, trace.weights[1:]))
    if not dataset.has_bias:
        return
    if not len(support.free):
        yield write("svm_bias_between", bias=write.stated(bias, trace.weights[0]))
        return
    j = int(support.free[0])
    label, point = float(dataset.labels[j]), sample_symbol(j)
    rest = write.math("Σᵢ αᵢyᵢK({}, xᵢ)" if isinstance(trace, KernelTrace) else "{w}ᵀ{}", point)
    value = label - trace.weights[0]
    worked = write.math(
        "{} = {} − {} {} {} − {}", bias, symbol("y", j + 1), rest, numbers.equals(value), label, numbers.factor(value)
    )
    yield write("svm_bias", sample=j + 1, bias=write.stated(worked, trace.weights[0]))
