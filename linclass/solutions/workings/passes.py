"""The table of a run that tests one sample at a time: every test, or those at the ends of a long run."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from linclass.solutions.document import BLANK, Row, Table
from linclass.solutions.writer import Writer, cell
from linclass_core import KernelTrace
from linclass_core.analysis.presentations import Stepped, Stretch, stretches
from linclass_scenes.words.text import Text

Rows = Callable[[int, int, bool], Sequence[Sequence[Text]]]
"""The rows of one test, from the step whose weights it uses, the sample, and whether it leads to a correction."""


class Counted(NamedTuple):
    stretch: Stretch
    earlier: int
    """How many samples were tested before it."""


def order_of_tests(trace: Stepped, write: Writer) -> Iterator[Text]:
    yield write(trace.settings.order, seed=str(trace.settings.seed))
    if write.notation.counts_tests and not isinstance(trace, KernelTrace):
        yield write("counts_tests", same=write.math("{} = {}", write.notation.a("k + 1"), write.notation.a("k")))


def table_of_tests(
    trace: Stepped, write: Writer, header: Sequence[Text], align: str, rows: Rows, room: int = 0
) -> Table:
    """Each test follows its pass, and its k in a book that counts tests. A long run keeps `room` at each end."""
    counts = write.notation.counts_tests
    opening = [write("pass"), *[write.formula("k")] * counts]

    def tests(part: Iterable[Counted]) -> Iterator[Row]:
        previous = None
        for (number, step, samples, corrects), earlier in part:
            shown = _shown(len(samples), write)
            for place in shown:
                if place is None:
                    yield write.gap("passing", len(samples) - len(shown) + 1)
                    continue
                where = [BLANK if number == previous else cell(number) if number else write("pick")]
                where += [cell(earlier + place + 1)] if counts else []
                first, *more = rows(step, int(samples[place]), corrects and place == len(samples) - 1)
                yield [*where, *first]
                yield from ([*[BLANK] * len(where), *row] for row in more)
                previous = number

    head, tail = _ends(_counted(trace), write, write.most_rows // 2 if write.full else room or write.most_rows)
    body = list(tests(head))
    if tail:
        body += [write.gap("corrections", _corrections_between(head[-1], tail[0])), *tests(tail)]
    return Table([*opening, *header], body, "r" * len(opening) + align)


def _counted(trace: Stepped) -> Iterator[Counted]:
    earlier = 0
    for stretch in stretches(trace):
        yield Counted(stretch, earlier)
        earlier += len(stretch.samples)


def _corrections_between(earlier: Counted, later: Counted) -> int:
    return later.stretch.step - earlier.stretch.step - earlier.stretch.corrects


def _shown(count: int, write: Writer) -> Sequence[int | None]:
    """The places in a stretch, with None for the middle of a long one."""
    return range(count) if count <= write.most_rows else [0, 1, None, count - 2, count - 1]


def _ends(everything: Iterator[Counted], write: Writer, room: int) -> tuple[list[Counted], list[Counted]]:
    """The stretches to show before a gap, and those after it. A short run has no gap."""

    def filling(part: Iterable[Counted], room: int) -> list[Counted]:
        taken = []
        for counted in part:
            taken.append(counted)
            if (room := room - len(_shown(len(counted.stretch.samples), write))) <= 0:
                break
        return taken

    head = filling(everything, room)
    rest = deque(everything, maxlen=room + 1)
    tail = filling(reversed(rest), room)[::-1]
    skips_corrections = bool(tail) and _corrections_between(head[-1], tail[0]) > 0
    return (head, tail) if skips_corrections else ([*head, *rest], [])
