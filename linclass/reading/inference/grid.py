"""Rows of cells, from a text table or a sheet, as a table of columns."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TypeAlias

import numpy as np

from linclass.reading.cells import Cell, Notation, Words, is_number, no_words, read_cells, spelled
from linclass.reading.inference.header import find_header
from linclass.reading.inference.margins import SUMMARY, check_margin, end_of_samples
from linclass.reading.names import counted, fold, is_id_name
from linclass.reading.request import Request
from linclass.reading.table import Column, Table
from linclass_core.errors import InputError

Row: TypeAlias = tuple[int, Sequence[Cell]]
"""The number of the line, and its cells."""

SPACES = " "
"""The delimiter that stands for any run of spaces and tabs."""

HEAD_ROWS = 100
BLOCK_CELLS = 50_000
"""Cells become numbers a block at a time, so a large file is never held as separate strings."""


def tabulate(
    rows: Iterable[Row], count: int, request: Request, delimiter: str = "", unit: str = "line"
) -> Table | None:
    """The table in at most `count` rows, without its title and footer. None if they hold no numbers."""
    rows = (row for row in rows if any(cell != "" for cell in row[1]))
    head = _head(rows)
    header = find_header([cells for _, cells in head], spaced=delimiter == SPACES)
    if header is None:
        return None
    samples = [cells for _, cells in head[header.start :]]
    request.check_shape(count - header.start, len(header.names), _fewest_features(header.names, samples))
    notation = Notation.of(chain.from_iterable(samples), delimiter)
    body: Iterable[Row] = chain(head[header.start :], rows)
    if header.row is not None:
        # Files that were joined repeat their header.
        repeat = head[header.row][1]
        body = (row for row in body if row[1] != repeat)
    tail: deque[Row] = deque(maxlen=HEAD_ROWS)
    columns, lines = read_columns(
        _evened(_noting(body, tail), len(header.names), delimiter), count, header.names, notation
    )

    end = end_of_samples(columns)
    samples_only = [column.head(end) for column in columns]
    outside = [row for i, row in enumerate(head[: header.start]) if i != header.row]
    outside += [row for row in tail if row[0] > lines[end - 1]]
    for line, cells in outside:
        check_margin(cells, samples_only, f"{unit} {line}")
    above = header.start - (header.row is not None)
    margins = {"above": above, "below": len(lines) - end}
    first = next((j for j, column in enumerate(columns) if column.name or column.filled.any()), 0)
    return Table(
        tuple(samples_only[first:]),
        lambda row: f"{unit} {lines[row]}",
        left_out=tuple(f"{counted(n, unit)} {side} the samples" for side, n in margins.items() if n),
    )


def _head(rows: Iterator[Row]) -> list[Row]:
    """Enough rows to judge the layout by, and fewer where they are very long."""
    head: list[Row] = []
    cells = 0
    while len(head) < HEAD_ROWS and (cells < BLOCK_CELLS / 5 or len(head) < 4) and (row := next(rows, None)):
        head.append(row)
        cells += len(row[1])
        if len(row[1]) > BLOCK_CELLS:
            raise InputError(f"A row has more than {BLOCK_CELLS:,} cells, which is the limit; put one sample in each.")
    return head


def _noting(rows: Iterable[Row], seen: deque[Row]) -> Iterator[Row]:
    for row in rows:
        seen.append(row)
        yield row


def _fewest_features(names: list[str], samples: Sequence[Sequence[Cell]]) -> int:
    columns = zip(names, zip(*(row for row in samples if len(row) >= len(names)), strict=False), strict=False)
    numeric = [cells for name, cells in columns if is_number(cells[0]) and not is_id_name(name)]
    has_row_names = any(names) and not names[0]
    return len(numeric) - has_row_names - any(len(set(cells)) < len(cells) / 2 for cells in numeric)


def _evened(rows: Iterable[Row], width: int, delimiter: str) -> Iterator[Row]:
    """The rows, all of one width."""
    for line, cells in rows:
        if len(cells) != width:
            numbers = sum(map(is_number, cells))
            is_long = any(spelled(cell) for cell in cells[width:])
            if is_long and (is_number(cells[0]) or 3 * numbers >= len(cells)):
                raise InputError(f"There are {len(cells)} values in line {line} and {width} in the others; correct it.")
            if is_long or (delimiter == SPACES and not SUMMARY.fullmatch(fold(spelled(cells[0])))):
                # Spaces don't show which value is missing, and prose has no columns at all.
                is_prose = is_long or not numbers
                cells = [" ".join(map(spelled, cells))] if is_prose else []
            cells = [*cells[:width], *[""] * (width - len(cells))]
        yield line, cells


def read_columns(
    rows: Iterator[Row], most: int, names: list[str], notation: Notation
) -> tuple[list[Column], list[int]]:
    """The columns of at most `most` rows of one width, and the number of each row's line."""
    lines: list[int] = []
    numbers = np.empty((len(names), most))
    words: defaultdict[int, Words] = defaultdict(lambda: np.full(most, "", dtype=object))
    while block := list(islice(rows, max(100, BLOCK_CELLS // len(names)))):
        part = slice(len(lines), len(lines) + len(block))
        lines += [line for line, _ in block]
        cells = list(chain.from_iterable(cells for _, cells in block))
        for j in range(len(names)):
            numbers[j, part], found = read_cells(cells[j :: len(names)], notation)
            if np.isnan(numbers[j, part]).any() and any(found):
                words[j][part] = found
    columns = [Column(name, numbers[j], words.get(j, no_words(most))) for j, name in enumerate(names)]
    return [column.head(len(lines)) for column in columns], lines
