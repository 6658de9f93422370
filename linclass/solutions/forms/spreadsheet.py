"""A run as CSV: a row for each step and a column for each number, so that a spreadsheet can compute with it.

Every cell is a number or starts with our own words, so no name can be taken for a formula.
"""

import csv
import io
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from linclass_core import KernelTrace, MachineTrace, Recorded, SchemeTrace
from linclass_core.numerics.arrays import Vector
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Math, printable

MOST_SAMPLES = 200
"""With more, the steps go without the columns that have a number for each sample."""


class Columns(NamedTuple):
    names: list[str]
    at: Callable[[int], Iterable[object]]
    """Their cells at a step."""


def render(trace: Recorded, script: Script) -> bytes:
    runs = [(run, [*first, *_columns(run, numbers, script)]) for run, numbers, first in _runs(trace, script)]
    file = io.StringIO()
    # The runs of a scheme have different samples, and so may have different columns.
    writer = csv.DictWriter(file, dict.fromkeys(name for _, columns in runs for each in columns for name in each.names))
    writer.writeheader()
    for run, columns in runs:
        for step in range(run.updates + 1):
            writer.writerow(
                {name: cell for each in columns for name, cell in zip(each.names, each.at(step), strict=False)}
            )
    text = file.getvalue()
    # Without the mark, Excel reads the file in the system's own encoding.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _runs(trace: Recorded, script: Script) -> Iterator[tuple[Any, list[int], list[Columns]]]:
    """Each run, the numbers that its samples have in the data, and any column that tells it from the others."""
    if not isinstance(trace, SchemeTrace):
        yield trace, list(range(1, len(trace.dataset) + 1)), []
        return
    for contest, part in zip(trace.contests, trace.parts, strict=True):
        function = _constant(script("csv.function").plain, _name(script.notation.g_of(*contest)))
        yield part, (trace.dataset.rows_of(*contest) + 1).tolist(), [function]


def _constant(name: str, cell: str) -> Columns:
    return Columns([name], lambda _: [cell])


def _columns(run: Any, numbers: list[int], script: Script) -> Iterator[Columns]:
    notation, is_small = script.notation, len(numbers) <= MOST_SAMPLES

    def corrected(step: int) -> str:
        samples = [str(numbers[i]) for i in run.columns["corrected"][step][: MOST_SAMPLES + 1]]
        return " ".join(samples if len(samples) <= MOST_SAMPLES else [*samples[:-1], "..."])

    def each_sample(letter: str) -> list[str]:
        return [f"{letter}{number}" for number in numbers]

    yield Columns([script("csv.step").plain], lambda step: [step])
    if run.updates and "corrected" in run.columns:
        yield Columns([script("csv.sample").plain], lambda step: [corrected(step)])
    if isinstance(run, KernelTrace):
        names = ["b", *each_sample("c")]
        yield Columns(names, lambda step: _cells(run.weights_at(step)) if is_small or step == run.updates else [])
        return
    yield Columns(_weight_names(run, script), lambda step: _cells(notation.ordered(run.path[step]).ravel()))
    if numbers:
        yield Columns([script("csv.mistakes").plain], lambda step: [run.mistake_counts[step]])
    if run.method == "ho-kashyap" and is_small:
        yield Columns(each_sample(notation.target), lambda step: _cells(run.steps[step].target_margins))
        yield Columns(each_sample("e"), lambda step: _cells(run.steps[step].errors))


def _weight_names(run: Any, script: Script) -> list[str]:
    """In the book's order, each with the name of its feature if that has one."""
    notation, features = script.notation, run.dataset.features
    names = [_name(notation.component(j, len(features))) for j in range(len(features) + 1)]
    for j, feature in enumerate(features, 1):
        if feature != f"x{j}":
            names[j] += f" ({printable(feature)})"
    if not isinstance(run, MachineTrace):
        return notation.in_order(names)
    functions = [_name(notation.g_of(label + 1)) for label in range(len(run.dataset.classes))]
    return [f"{function} {name}" for function in functions for name in notation.in_order(names)]


def _name(symbol: Math) -> str:
    return unicodedata.normalize("NFKC", symbol.plain)


def _cells(values: Vector) -> list[str]:
    """Nearly all the digits that a spreadsheet keeps. The last would show the dust of binary fractions."""
    return [f"{value + 0.0:.14g}" for value in values.tolist()]
