"""A grid as a table of columns, without its header and what stands around the samples."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from linclass.reading.cells import Cell, filled_cells, is_number, spelled
from linclass.reading.formats.grid import BATCH_CELLS, HEAD_ROWS, SPACES, Grid, Row, collect
from linclass.reading.inference.first_row import is_numbering
from linclass.reading.inference.header import find_header
from linclass.reading.inference.margins import without_margins
from linclass.reading.inference.notation import find_notation
from linclass.reading.inference.side_by_side import count_groups, with_groups
from linclass.reading.inference.summaries import SUMMARY
from linclass.reading.request import MAX_COLUMNS, Request
from linclass.reading.table import Places, Table
from linclass_core.errors import InputError


def tabulate(grid: Grid, request: Request) -> Table | None:
    """None if the grid holds no numbers."""
    rows = grid.rows()
    head = _head(rows)
    header = find_header(head, grid, request)
    if header is None or header.start == len(head):
        return None
    samples = [row.cells for row in head[header.start :]]
    numbers = sum(map(is_number, samples[0]))
    request.check_shape(grid.height - header.start, len(header.names), numbers - 1 if numbers > MAX_COLUMNS else 0)
    notation = find_notation(samples, grid.delimiter)

    header_cells = [] if header.row is None else head[header.row].cells
    # Files that were joined repeat their header.
    repeated = [] if header.is_like_a_sample else header_cells
    body = (row for row in chain(head[header.start :], rows) if row.cells != repeated)
    uneven: dict[int, Sequence[Cell]] = {}
    evened = _evened(body, len(header.names), grid.delimiter, uneven)
    table = collect(evened, grid.height, header.names, notation, grid.unit)
    if not len(table):
        return None
    if grid.delimiter == SPACES and count_groups(header.names) > 1:
        _refuse_short_rows(uneven)

    above = [row for i, row in enumerate(head[: header.start]) if i != header.row]
    table = without_margins(table, above, uneven)
    if commented := _commented_samples(grid, len(header.names)):
        table = table.with_omission(Places.of(grid.unit, commented).omission("commented out"))
    if header.row is not None and request.header is None and any(map(is_number, header_cells)):
        place = f"{grid.unit.capitalize()} {head[header.row].number}"
        table = table.with_remark(f"{place} was taken for a header; if it is a sample, give --no-header.")
    first = next((j for j, column in enumerate(table.columns) if column.name or column.filled.any()), 0)
    table = replace(
        table, columns=table.columns[first:], starts_with_numbering=is_numbering(header_cells or samples[0])
    )
    if table.starts_with_numbering and header.row is None and request.header is None:
        table = table.with_remark("The first row was taken for a sample; if it numbers the columns, give --header.")
    return with_groups(table, above, request)


def _head(rows: Iterator[Row]) -> list[Row]:
    """Enough rows to judge the layout by, and fewer where they are very long."""
    head: list[Row] = []
    cells = 0
    for row in rows:
        if len(row.cells) > BATCH_CELLS:
            raise InputError(
                f"A row has more than {BATCH_CELLS:,} cells, which is the limit; "
                "put one sample in each, or give --transpose."
            )
        head.append(row)
        cells += len(row.cells)
        if len(head) == HEAD_ROWS or (cells >= BATCH_CELLS / 5 and len(head) >= 4):
            break
    return head


def _commented_samples(grid: Grid, width: int) -> list[int]:
    """The lines of comments that have a sample's cells, since their mark may have been meant as part of a name."""
    numbers = []
    for number, text in grid.comments.items():
        cells = text.split(None if grid.delimiter == SPACES else grid.delimiter)
        if len(cells) == width and 2 * sum(map(is_number, cells)) > width:
            numbers.append(number)
    return numbers


def _evened(rows: Iterable[Row], width: int, delimiter: str, uneven: dict[int, Sequence[Cell]]) -> Iterator[Row]:
    """The rows, all of one width. Those that had another are put in `uneven` as they were."""
    for row in rows:
        if len(row.cells) == width:
            yield row
        else:
            uneven[row.number] = row.cells
            cells = _fitted(row, width, delimiter)
            yield Row(row.number, [*cells, *[""] * (width - len(cells))])


def _fitted(row: Row, width: int, delimiter: str) -> Sequence[Cell]:
    """The cells that can be given a column."""
    number, cells = row
    is_long = bool(filled_cells(cells[width:]))
    if not is_long and (delimiter != SPACES or SUMMARY.fullmatch(spelled(cells[0]))):
        return cells[:width]
    numbers = sum(map(is_number, cells))
    if is_long and (is_number(cells[0]) or 3 * numbers >= len(cells)):
        raise InputError(f"There are {len(cells)} values in line {number} and {width} in the others; correct it.")
    # Prose has no columns at all, and spaces don't show which value is missing.
    is_prose = is_long or not numbers
    return [" ".join(map(spelled, cells))] if is_prose else []


def _refuse_short_rows(uneven: dict[int, Sequence[Cell]]) -> None:
    for number, cells in uneven.items():
        if all(map(is_number, cells)):
            raise InputError(f"Spaces don't show which columns are empty in line {number}; write NA in them.")
