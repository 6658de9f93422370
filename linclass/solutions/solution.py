"""A trace as the worked solution that a student would hand in."""

from collections.abc import Callable, Iterator

from linclass.solutions import conclusion, data
from linclass.solutions.document import Block, Heading
from linclass.solutions.workings import fisher, ho_kashyap, lms, perceptron, pseudo_inverse
from linclass.solutions.writer import Writer
from linclass_core import AnyTrace

WORKINGS: dict[str, Callable[[AnyTrace, Writer], Iterator[Block]]] = {
    "perceptron": perceptron.working,
    "pseudo-inverse": pseudo_inverse.working,
    "ho-kashyap": ho_kashyap.working,
    "lms": lms.working,
    "fisher": fisher.working,
}


def samples(trace: AnyTrace, write: Writer) -> Iterator[Block]:
    return data.samples(trace.dataset, write, normalized=trace.method != "fisher")


def solution(trace: AnyTrace, write: Writer) -> Iterator[Block]:
    yield from data.describe(trace.dataset, write)
    yield from samples(trace, write)
    yield Heading(write.script(f"topic.{trace.method}"))
    yield from WORKINGS[trace.method](trace, write)
    yield Heading(write("result"))
    yield from conclusion.result(trace, write)
    yield from conclusion.verdict(trace, write)
