"""Whether the samples are the rows or the columns."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice, zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass.reading.cells import ASKED, filled_cells, is_number, read_cells
from linclass.reading.column import Column
from linclass.reading.formats.arrays import column_of
from linclass.reading.formats.grid import Grid, Row
from linclass.reading.inference.labels import class_key
from linclass.reading.inference.shape import is_name
from linclass.reading.inference.side_by_side import heads_groups
from linclass.reading.names import fold, is_label_name
from linclass.reading.request import MAX_COLUMNS, Request
from linclass.reading.table import Table
from linclass_core.data.limits import MAX_CLASSES, MAX_FEATURES
from linclass_core.errors import InputError

TRANSPOSED = "Each column was read as a sample."
QUESTION = "Each column could be a sample, rather than each row; give --transpose if it is, or else --no-transpose."


def is_transposed_grid(grid: Grid, request: Request) -> bool:
    """People type tables with a sample in each row, so a sign of the other way is a question."""
    if request.like is not None and request.transpose is None:
        return False
    if request.transpose is not None or grid.height > MAX_COLUMNS:
        return bool(request.transpose)
    rows = [filled_cells(row.cells) for row in _full_rows(list(grid.rows()))]
    if not rows or not any(is_number(cell) for row in rows for cell in row[:10]):
        return False
    if request.label_count is not None:
        # A row may begin with its name.
        return len(rows) < request.label_count and len(rows[-1]) in (request.label_count, request.label_count + 1)
    if request.needs_label and request.label is None and not request.features and _has_label_row(rows):
        raise InputError(QUESTION)
    return False


def refuse_wide_classes(tables: Collection[Table], request: Request) -> None:
    """Ask about classes that each have the same few rows, as they would if those were their features."""
    if request.transpose is not None or request.like is not None or request.features or len(set(map(len, tables))) > 1:
        return
    for table in tables:
        rows, columns = len(table), len(table.columns)
        is_far_wider = _is_wide(rows, columns) and (rows <= 4 or columns >= 10 * rows)
        are_pixels = columns >= 9 and len(np.unique([column.numbers for column in table.columns])) <= 2
        if not is_far_wider or are_pixels or table.columns[-1].name or table.is_transposed:
            return
    raise InputError(QUESTION)


def transposed(grid: Grid, request: Request) -> Grid:
    """The columns of the grid as rows, without its titles."""
    request.check_shape(max(len(row.cells) for row in islice(grid.rows(), 10)) - 1, grid.height)
    columns = list(zip_longest(*(row.cells for row in _full_rows(list(grid.rows()))), fillvalue=""))

    def rows() -> Iterator[Row]:
        return (Row(number, cells) for number, cells in enumerate(columns, 1) if filled_cells(cells))

    return Grid(rows, len(columns), unit="column", delimiter=grid.delimiter)


def is_transposed_matrix(matrix: NDArray[Any], request: Request) -> bool:
    """Programs save matrices either way, so the labels or the shape decide."""
    if matrix.ndim != 2 or matrix.dtype.names:
        return False
    if request.transpose is not None:
        return request.transpose
    rows, columns = matrix.shape
    if request.label_count is not None:
        return bool(rows != request.label_count == columns)
    if request.like is not None:
        fitting = len(request.like.columns), len(request.like.columns) - 1
        return rows in fitting and (columns not in fitting or request.like.is_transposed)
    if not request.needs_label:
        return _is_wide(rows, columns)
    if rows >= columns or request.label is not None:
        return _is_wide(rows, columns) and not request.features
    has_label_row = any(column_of("", matrix[end]).has_few_values for end in (0, -1))
    has_label_column = any(column_of("", matrix[:, end]).has_few_values for end in (0, -1))
    return has_label_row and (not has_label_column or (rows <= 4 and _is_wide(rows, columns)))


def _is_wide(rows: int, columns: int) -> bool:
    """Whether the shape is far likelier for a few features than for a few samples."""
    return columns > rows and (columns > MAX_FEATURES + 1 or (rows <= 10 and columns >= max(4, 2 * rows)))


def _full_rows(rows: list[Row]) -> list[Row]:
    """The rows from the first to the last that are not a title or a footer."""
    cells = [filled_cells(row.cells) for row in rows]
    longest = max(map(len, cells))
    full = [i for i, each in enumerate(cells) if 2 * len(each) > longest or sum(map(is_number, each)) > 1]
    return rows[full[0] : full[-1] + 1] if full else []


def _has_label_row(rows: list[list[str]]) -> bool:
    """Whether the first or the last row looks like labels."""
    if any(all(map(is_name, row)) and heads_groups(row) for row in rows[:2]):
        return False
    if len(rows) > 2 and len(rows[0]) == len(rows[1]) - 1 and not _are_labels(rows[0]):
        rows = rows[1:]  # It names the samples, and has nothing above the names of the rows.
    by_name = {row[0]: row[1:] for row in rows if row and is_name(row[0])}
    if len(by_name) == len(rows):
        rows = list(by_name.values())
        if any(len(set(row)) < len(row) for name, row in by_name.items() if is_label_name(name) or fold(name) == "y"):
            return True
    has_header = not any(map(is_number, rows[0])) and not _are_labels(rows[0])
    if has_header or not 2 <= len(rows) < len(rows[-1]):
        return False
    if len({cell for row in rows for cell in row}) <= 3:
        # Every row of a truth table has two values, and no two of its samples are the same.
        samples = list(zip(*rows, strict=False))
        return len(rows) <= 4 and all(map(_are_labels, rows)) and len(set(samples)) == len(samples)
    return _are_labels(rows[0]) or _are_labels(rows[-1])


def _are_labels(cells: Sequence[str]) -> bool:
    cells = [cell for cell in cells if fold(cell) != ASKED]
    count = len({class_key(cell) for cell in set(cells)})
    is_few = count == 2 < len(cells) or 2 < count <= min(MAX_CLASSES, len(cells) / 5)
    if 2 < count <= min(MAX_CLASSES, len(cells) / 2):
        column = Column("", *read_cells(cells))
        is_few |= column.has_codes and column.is_sorted
    is_one_kind = len(set(map(is_number, set(cells)))) == 1
    return is_few and is_one_kind
