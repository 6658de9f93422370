"""A trace as the worked solution that a student would hand in."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from importlib import import_module
from typing import Any

from linclass.solutions import conclusion, data, decisions
from linclass.solutions.document import Block, Heading, Table
from linclass.solutions.functions import function_names, function_of
from linclass.solutions.outcome import run_sentence
from linclass.solutions.verdict import verdict
from linclass.solutions.writer import Writer, cell
from linclass.threads import blas_threads
from linclass_core import MachineTrace, Recorded, SchemeTrace

Working = Callable[[Any, Writer], Iterator[Block]]


def _working_in(module: str) -> Working:
    """A module of `workings` is imported only by a solution that needs it."""
    return lambda trace, write: import_module(f"linclass.solutions.workings.{module}").working(trace, write)


WORKINGS = {
    "perceptron": _working_in("perceptron"),
    "pseudo-inverse": _working_in("pseudo_inverse"),
    "ho-kashyap": _working_in("ho_kashyap"),
    "lms": _working_in("lms"),
    "fisher": _working_in("fisher"),
    "svm": _working_in("svm"),
    "potential": _working_in("potential"),
    "discriminant": _working_in("discriminant"),
}
MACHINE_WORKINGS = {
    "perceptron": _working_in("machine_perceptron"),
    "pseudo-inverse": _working_in("machine_least_squares"),
    "fisher": _working_in("machine_fisher"),
    "discriminant": _working_in("discriminant"),
}
USE_VECTORS = ("perceptron", "pseudo-inverse", "ho-kashyap", "lms")
MOST_PARTS = 6
"""The pairs of four classes. Of more parts than this, only the first two are worked."""


def solution(trace: Recorded, write: Writer) -> list[Block]:
    with blas_threads(trace.dataset):
        return list(_blocks(trace, write.about(trace)))


def _blocks(trace: Recorded, write: Writer) -> Iterator[Block]:
    yield from data.describe(trace.dataset, write)
    if len(trace.dataset):
        yield from samples(trace, write)
    yield Heading(write.script(f"topic.{trace.method}"))
    yield from working(trace, write)
    yield Heading(write("result"))
    yield from conclusion.result(trace, write)
    yield from decisions.errors(trace, write)
    yield from decisions.queries(trace, write)
    if len(trace.dataset):
        yield from verdict(trace, write)


def samples(trace: Recorded, write: Writer) -> Iterator[Block]:
    has_vectors = trace.method in USE_VECTORS and not isinstance(trace, SchemeTrace)
    return data.samples(trace.dataset, write, normalized=has_vectors)


def working(trace: Recorded, write: Writer) -> Iterator[Block]:
    if isinstance(trace, SchemeTrace) and trace.method != "discriminant":
        return _parts(trace, write)
    return (MACHINE_WORKINGS if isinstance(trace, MachineTrace) else WORKINGS)[trace.method](trace, write)


def _parts(trace: SchemeTrace, write: Writer) -> Iterator[Block]:
    """Each two-class problem, and then their joint decision."""
    count, names = len(trace.parts), function_names(trace, write)
    shown = count if write.full or count <= MOST_PARTS else 2
    yield write(f"scheme_{trace.scheme}", count=count)
    for index, part in enumerate(trace.parts[:shown]):
        own = write.about(part, trace.contests[index])
        yield Heading(write("part", name=names[index], contest=own("against")))
        if trace.method == "fisher":
            yield own("indices")
        if trace.scheme == "pairs" or trace.method in USE_VECTORS:
            yield from samples(part, own)
        yield from working(part, own)
        yield run_sentence(part, own.script, is_part=True)
        yield function_of(part, names[index], own).text
    yield Heading(write("together"))
    if shown < count:
        yield write("left_out", what=write("other_parts", count=count - shown))
    has_steps = bool(trace.updates)
    rows = [
        [
            name.text,
            replace(write, contest=contest)("against"),
            *([cell(part.updates)] if has_steps else []),
            cell(part.misclassified),
            cell(len(part.dataset)),
        ]
        for name, contest, part in zip(names, trace.contests, trace.parts, strict=True)
    ]
    header = [
        write("function"),
        write("between"),
        *([write("steps_header")] if has_steps else []),
        write("misclassified"),
        write("out_of"),
    ]
    yield Table(header, rows, "ll" + "r" * (len(header) - 2))
    yield from decisions.training_table(trace, write)
