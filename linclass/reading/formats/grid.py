"""Rows of cells, as a text table or a sheet holds them."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from linclass.reading.cells import ASKED, Cell, Notation, Words, no_words, plain_numbers, read_cells, spelled
from linclass.reading.column import Column
from linclass.reading.table import Places, Table

SPACES = " "
"""The delimiter that stands for any run of spaces and tabs."""

HEAD_ROWS = 100
"""The layout is judged by this many rows."""

BATCH_CELLS = 50_000
"""Cells become numbers a batch at a time, so a large file is never held as separate strings."""


class Row(NamedTuple):
    number: int
    cells: Sequence[Cell]


@dataclass(frozen=True)
class Grid:
    rows: Callable[[], Iterator[Row]]
    """The rows that are not blank, from the top on each call."""
    height: int
    """How many they are, at most."""
    unit: str = "line"
    delimiter: str = ""
    comments: Mapping[int, str] = field(default_factory=dict)
    """By the number of their line, without their marks."""


def collect(
    rows: Iterator[Row], most: int, names: Sequence[str], notation: Notation, unit: str, nominal: Container[int] = ()
) -> Table:
    """At most `most` rows of one width, as columns. In a `nominal` column, only "?" is a missing value."""
    width = len(names)
    row_numbers: list[int] = []
    numbers = np.empty((width, most))
    words: dict[int, Words] = {}
    while batch := list(islice(rows, max(100, BATCH_CELLS // width))):
        part = slice(len(row_numbers), len(row_numbers) + len(batch))
        row_numbers += [row.number for row in batch]
        cells = list(chain.from_iterable(row.cells for row in batch))
        if not (words or nominal) and (plain := plain_numbers(cells, notation)) is not None:
            numbers[:, part] = plain.reshape(-1, width).T
            continue
        for j in range(width):
            numbers[j, part], found = read_cells(cells[j::width], notation)
            is_no_number = np.isnan(numbers[j, part])
            if j in nominal:
                values = np.array([spelled(cell) for cell in cells[j::width]], dtype=object)
                found = np.where(is_no_number & (found != ASKED), values, found)
            if is_no_number.any() and any(found):
                if j not in words:
                    words[j] = np.full(most, "", dtype=object)
                words[j][part] = found
    count = len(row_numbers)
    columns = tuple(
        Column(name, numbers[j, :count], words.get(j, no_words(most))[:count], nominal=j in nominal)
        for j, name in enumerate(names)
    )
    return Table(columns, Places.of(unit, row_numbers))
