"""The working of potential functions: the kernel, the potential of each sample that is used, and every test."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from linclass.solutions.data import class_cell, class_header
from linclass.solutions.decisions import score_cell
from linclass.solutions.document import BLANK, Block, Table
from linclass.solutions.functions import as_polynomial, kernel_at, kernel_sum, signed_sum
from linclass.solutions.workings.passes import order_of_tests, table_of_tests
from linclass.solutions.writer import Writer
from linclass_core import KernelTrace
from linclass_core.numerics.arrays import Vector
from linclass_scenes.words import formulas, numbers, rules
from linclass_scenes.words.notation import sample_symbol, symbol
from linclass_scenes.words.text import Math, Text, Tone
from linclass_scenes.words.weights import feature_symbols

FEW_TERMS = 4
"""While no more samples than this have been corrected, each correction shows the whole sum."""

MOST_BY_HAND = 200
"""With more samples, only the result is multiplied out."""

HERMITE = ("1", "2x", "4x² − 2", "8x³ − 12x")


def kernel(trace: KernelTrace, write: Writer) -> Iterator[Text]:
    yield write("kernel", kernel=rules.kernel(trace.kernel, write.notation))
    if trace.kernel.name == "hermite":
        degree = trace.kernel.degree
        first = [Math(text.replace("²", "^2").replace("³", "^3"), text) for text in HERMITE[: degree + 1]]
        polynomials = numbers.separated([*first, numbers.DOTS] if degree >= len(HERMITE) else first, ", ", ", ")
        yield write("hermite", polynomials=polynomials, degree=degree)


def working(trace: KernelTrace, write: Writer) -> Iterator[Block]:
    yield from kernel(trace, write)
    first, second = (
        write.math(formulas.POTENTIAL_STEP, sign=write.math(sign), sample=symbol("x", "i")) for sign in "+−"
    )
    yield write("potential_rule", sum=write.math(formulas.POTENTIAL), raised=first, lowered=second)
    yield from order_of_tests(trace, write)
    used = np.unique(trace.corrections).tolist()
    if 0 < len(used) <= write.most_entries and trace.dataset.dimension <= 3:
        potentials = [(i, _potential(trace, i, write)) for i in used]
        if all(potential for _, potential in potentials):
            yield write("potentials")
            yield from (write.formula("{} {}", kernel_at(i, write), each) for i, each in potentials if each)
    yield _tests(trace, write)


def _potential(trace: KernelTrace, i: int, write: Writer) -> Math | None:
    """An equals sign and K(x, xᵢ) in the features, where that is short."""
    centre, gamma = trace.dataset.samples[i], trace.kernel.gamma
    if trace.kernel.name != "gaussian":
        return _expansion(trace, np.eye(1, len(trace.weights), i + 1)[0], write)
    squares = [
        write.math("({})²" if value else "{}²", signed_sum([(1, name), (-value, None)], write))
        for name, value in zip(feature_symbols(len(centre)), centre.tolist(), strict=True)
    ]
    total = write.math("({})", numbers.summed(squares)) if len(squares) > 1 else squares[0]
    return write.math("{} exp({})", numbers.equals(centre, gamma), signed_sum([(-gamma, total)], write))


def _expansion(trace: KernelTrace, weights: Vector, write: Writer) -> Math | None:
    polynomial = as_polynomial(trace, weights, write)
    if polynomial is None:
        return None
    return write.math("{} {}", polynomial.sign, numbers.separated(polynomial.terms(), " ", " "))


def _tests(trace: KernelTrace, write: Writer) -> Table:
    dataset = trace.dataset
    weights_at = lru_cache(maxsize=2)(trace.weights_at)
    is_short, is_by_hand = len(np.unique(trace.corrections)) <= FEW_TERMS, len(dataset) <= MOST_BY_HAND

    def new_function(step: int, i: int) -> Text:
        weights = weights_at(step)
        if is_by_hand and (expansion := _expansion(trace, weights, write)):
            return write.formula("g(x) {}", expansion)
        if is_short:
            return write.formula("g(x) = {}", kernel_sum(weights, write))
        return write.stated(symbol("c", i + 1), weights[i + 1])

    def rows(step: int, i: int, corrects: bool) -> list[list[Text]]:
        label = dataset.labels[i]
        (score,) = trace.kernel.scores(dataset.samples[i : i + 1], dataset.samples, weights_at(step))
        test = [sample_symbol(i).text, class_cell(label, write), score_cell(score)]
        if not corrects:
            return [[*test, write.formula("> 0" if label > 0 else "< 0"), BLANK, BLANK]]
        failed = write.math("≤ 0" if label > 0 else "≥ 0").toned(Tone.MISTAKE).text
        added = write.formula("+ {}" if label > 0 else "− {}", kernel_at(i, write))
        return [[*test, failed, added, new_function(step + 1, i)]]

    header = [write("sample"), class_header(write), write.formula("g(xᵢ)"), BLANK, write("correction"), write("giving")]
    return table_of_tests(trace, write, header, "lrrlll", rows)
