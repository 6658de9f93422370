"""The end of every solution: the weights, the boundary, and the exact verdict with its proof."""

from collections.abc import Iterator

from linclass.solutions.data import class_cell, class_header
from linclass.solutions.document import Block, Heading, Table
from linclass.solutions.outcome import outcome_sentence
from linclass.solutions.writer import Writer, cell
from linclass_core import AnyTrace, Dataset, Overlap, Separator
from linclass_core.numerics.digits import digits_for_means
from linclass_scenes.words import formulas, numbers
from linclass_scenes.words.text import Math, Text
from linclass_scenes.words.weights import PrintedWeights


def result(trace: AnyTrace, write: Writer) -> Iterator[Block]:
    weights = PrintedWeights.of(trace.dataset, trace.weights, write.notation)
    yield outcome_sentence(trace, write.script)
    yield write("result_weights", weights=_stated(weights, write))
    if not trace.weights[1:].any():
        yield write("no_boundary")
        return
    yield write("boundary", equation=_boundary(weights, write), positive=write.math("g(x) > 0"))
    if trace.dataset.scaling:
        yield write("original_units", equation=_boundary(PrintedWeights.in_file_units(trace, write.notation), write))


def _stated(weights: PrintedWeights, write: Writer) -> Text:
    """All the weights, however many: they are the answer."""
    return weights.stated(write.math("{a} = (w, b)" if write.notation.keeps_labels else "{a}")).text


def _boundary(weights: PrintedWeights, write: Writer) -> Math:
    return write.math("{} = 0", weights.function())


def verdict(trace: AnyTrace, write: Writer) -> Iterator[Block]:
    yield Heading(write("verdict"))
    match trace.certificate:
        case Separator(weights):
            proof = _stated(PrintedWeights.of(trace.dataset, weights, write.notation), write)
            yield write("separable", weights=proof, test=write.math(formulas.CORRECT))
        case Overlap() as overlap:
            yield from _overlap(trace.dataset, overlap, write)


def _overlap(dataset: Dataset, overlap: Overlap, write: Writer) -> Iterator[Block]:
    digits = digits_for_means(dataset, overlap.samples, overlap.coefficients, overlap.point)
    point = write.math("x {} {}", numbers.equals(overlap.point), write.vector(overlap.point, digits))
    yield write("overlap", point=point)
    rows = []
    for label in (1, -1):
        for i, share in overlap.shares(dataset, label):
            features = write.vector(dataset.samples[i], digits).text
            rows.append([cell(i + 1), class_cell(label, write), features, numbers.number(share, digits).text])
    yield Table([write("sample"), class_header(write), write("features_header"), write("share")], rows, "rrlr")
