"""A trace as the worked solution that a student would hand in."""

from collections.abc import Iterator

from linclass.tables import conclusion, data, fisher, ho_kashyap, least_squares, perceptron
from linclass.tables.document import Block, Heading
from linclass.tables.writer import Writer
from linclass_core import Trace

WORKINGS = {
    "perceptron": perceptron.working,
    "pseudo-inverse": least_squares.pseudo_inverse_working,
    "ho-kashyap": ho_kashyap.working,
    "lms": least_squares.lms_working,
    "fisher": fisher.working,
}


def samples(trace: Trace, write: Writer) -> Iterator[Block]:
    return data.samples(trace.dataset, write, normalized=trace.method != "fisher")


def solution(trace: Trace, write: Writer) -> Iterator[Block]:
    yield from data.describe(trace.dataset, write)
    yield from samples(trace, write)
    yield Heading(write(trace.method))
    yield from WORKINGS[trace.method](trace, write)
    yield Heading(write("result"))
    yield from conclusion.result(trace, write)
    yield from conclusion.verdict(trace, write)
