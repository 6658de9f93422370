"""The result of every solution: its outcome, the weights or the functions, and the boundaries."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from linclass.solutions.document import Block, Table
from linclass.solutions.functions import as_polynomial, function_names, functions, kernel_sum
from linclass.solutions.outcome import outcome_sentence
from linclass.solutions.writer import Writer, cell
from linclass_core import AnyTrace, KernelTrace, MachineTrace, Recorded, SchemeTrace, Trace
from linclass_core.numerics.rounding import total
from linclass_core.schemes import contests
from linclass_scenes.words import numbers
from linclass_scenes.words.text import Math, Text
from linclass_scenes.words.weights import PrintedWeights

MOST_BOUNDARIES = 10
"""Those of five classes."""


def result(trace: Recorded, write: Writer) -> Iterator[Block]:
    yield outcome_sentence(trace, write.script)
    if isinstance(trace, MachineTrace):
        yield from _of_machine(trace, write)
    elif isinstance(trace, KernelTrace):
        yield from _of_kernels(trace, write)
    elif isinstance(trace, Trace):
        yield from _of_two_classes(trace, write)
    elif trace.method != "discriminant":
        yield from (function.text for function in functions(trace, write))
    if isinstance(trace, MachineTrace | SchemeTrace) and "original_weights" in trace.details:
        yield write("in_file_units")
        yield from (function.text for function in _in_file_units(trace, write))
    elif trace.dataset.inputs.scaling and not (isinstance(trace, Trace) and trace.dataset.scaling):
        yield write("still_standardized")


def _of_two_classes(trace: AnyTrace, write: Writer) -> Iterator[Block]:
    weights = PrintedWeights.of(trace.dataset, trace.weights, write.notation)
    yield write("result_weights", weights=stated_weights(weights, write))
    if not trace.weights[1:].any():
        yield write("no_boundary")
        return
    yield write("boundary", equation=_boundary(weights, write), positive=write.math("g(x) > 0"))
    if trace.dataset.scaling:
        yield write("original_units", equation=_boundary(PrintedWeights.in_file_units(trace, write.notation), write))


def stated_weights(weights: PrintedWeights, write: Writer) -> Text:
    """All the weights, however many: they are the answer."""
    is_a_pair = write.notation.keeps_labels and write.notation.has_bias
    return weights.stated(write.math("{a} = (w, b)" if is_a_pair else "{a}")).text


def _boundary(weights: PrintedWeights, write: Writer) -> Math:
    return write.math("{} = 0", weights.function())


def _of_kernels(trace: KernelTrace, write: Writer) -> Iterator[Block]:
    function = write.math("g(x) {} {}", numbers.equals(trace.weights), kernel_sum(trace.weights, write))
    yield write("result_function", function=function)
    used = np.flatnonzero(trace.weights[1:]).tolist()
    # The widest margin's working has listed its multipliers.
    if len(used) > write.most_entries and trace.method == "potential":

        def row(place: int) -> list[Text]:
            i = used[place]
            return [cell(i + 1), write.vector(trace.dataset.samples[i]).text, cell(trace.weights[i + 1])]

        header = [write("sample"), write("features_header"), write.formula("cᵢ")]
        yield Table(header, list(write.excerpt(len(used), row, "samples")), "rlr")
    if polynomial := as_polynomial(trace, trace.weights, write):
        yield write("boundary", equation=_boundary(polynomial, write), positive=write.math("g(x) > 0"))


def _of_machine(trace: MachineTrace[Any, Any], write: Writer) -> Iterator[Block]:
    dataset, notation = trace.dataset, write.notation
    is_narrow = dataset.dimension <= write.most_entries
    for label, row in enumerate(PrintedWeights.rows(dataset, trace.weights, notation), 1):
        weights = row.stated(notation.a_of(label))
        yield write.formula("{},  {}", weights, row.function(notation.g_of(label))) if is_narrow else weights.text
    pairs = contests("pairs", len(dataset.classes))
    if not is_narrow or (len(pairs) > MOST_BOUNDARIES and not write.full):
        return
    yield write("machine_boundaries")
    for first, second in pairs:
        assert second
        difference = total(np.array([trace.weights[first - 1], -trace.weights[second - 1]]))
        printed = PrintedWeights.of(dataset.two_classes(first, second), difference, notation)
        terms = numbers.separated(printed.terms(), " ", " ")
        lead = write.math("{}(x) − {}(x) {} {}", notation.g_of(first), notation.g_of(second), printed.sign, terms)
        yield write.formula("{} = 0", lead) if difference[1:].any() else write("never_meet", difference=lead)


def _in_file_units(trace: MachineTrace[Any, Any] | SchemeTrace, write: Writer) -> list[Math]:
    if isinstance(trace, MachineTrace):
        weights = np.array(trace.details["original_weights"])
        rows = PrintedWeights.rows(trace.dataset.in_file_units, weights, write.notation)
    else:
        rows = [PrintedWeights.in_file_units(part, write.notation) for part in trace.parts if isinstance(part, Trace)]
    return [row.function(name) for row, name in zip(rows, function_names(trace, write), strict=True)]
