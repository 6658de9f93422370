"""The end of every solution: the weights, the boundary, and the exact verdict with its proof."""

from collections.abc import Callable, Iterator

import numpy as np

from linclass.tables.data import class_cell, class_header, feature_symbols
from linclass.tables.document import Block, Heading, Table
from linclass.tables.outcome import outcome_sentence
from linclass.tables.writer import Writer, cell
from linclass_core import Dataset, Overlap, Separator, Trace
from linclass_core.arrays import Vector
from linclass_scenes.words import numbers
from linclass_scenes.words.text import Math, Text


def result(trace: Trace, write: Writer) -> Iterator[Block]:
    dataset, weights = trace.dataset, trace.weights
    yield outcome_sentence(trace, write.script)
    digits = _digits_needed(weights, dataset.margins)
    yield write("result_weights", weights=_stated(weights, digits, write))
    if not weights[1:].any():
        yield write("no_boundary")
        return
    yield write("boundary", equation=_boundary(weights, digits, dataset, write), positive=write.math("g(x) > 0"))
    if scaling := dataset.scaling:
        original = np.array(trace.details["original_weights"])
        digits = _digits_needed(original, lambda rounded: dataset.margins(scaling.scaled_weights(rounded)))
        yield write("original_units", equation=_boundary(original, digits, dataset, write))


def _digits_needed(weights: Vector, margins: Callable[[Vector], Vector]) -> int:
    """Far from the origin four digits give another line, so print enough to keep every sample on its side."""
    sides = np.sign(margins(weights))
    for digits in range(4, 17):
        printed = [value if numbers.is_exact(value) else float(f"{value:.{digits}g}") for value in weights.tolist()]
        if (np.sign(margins(np.array(printed))) == sides)[sides != 0].all():
            return digits
    return 17


def _stated(weights: Vector, digits: int, write: Writer) -> Text:
    """All the weights, however many: they are the answer."""
    name = write.math("{a} = (w, b)" if write.notation.keeps_labels else "{a}")
    return write.formula(
        "{} {} {}", name, numbers.equals(weights), write.notation.vector(weights, len(weights), digits)
    )


def _boundary(weights: Vector, digits: int, dataset: Dataset, write: Writer) -> Math:
    names: list[Math | None] = [None, *feature_symbols(dataset)]
    total = None
    for j in write.notation.ordered(np.arange(len(weights), dtype=float)).astype(int).tolist():
        if not weights[j]:
            continue
        term = numbers.number(abs(weights[j]), digits)
        if name := names[j]:
            term = name if term.plain == "1" else write.math("{} {}" if "×" in term.plain else "{}{}", term, name)
        if total:
            total = write.math("{} + {}" if weights[j] > 0 else "{} − {}", total, term)
        else:
            total = term if weights[j] > 0 else write.math("−{}", term)
    assert total
    return write.math("g(x) {} {} = 0", numbers.equals(weights), total)


def verdict(trace: Trace, write: Writer) -> Iterator[Block]:
    yield Heading(write("verdict"))
    dataset = trace.dataset
    match trace.certificate:
        case Separator(weights):
            proof = _stated(weights, _digits_needed(weights, dataset.margins), write)
            yield write("separable", weights=proof, test=write.math("{score} > 0"))
        case Overlap(point, samples, shares):
            yield write("overlap", point=write.stated(write.math("x"), point))
            rows = [
                [cell(i + 1), class_cell(dataset.labels[i], write), write.vector(dataset.samples[i]).text, cell(share)]
                for i, share in sorted(zip(samples, shares, strict=True), key=lambda s: (-dataset.labels[s[0]], s[0]))
            ]
            yield Table([write("sample"), class_header(write), write("features_header"), write("share")], rows, "rrlr")
