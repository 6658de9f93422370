"""Where the samples begin among the first rows of a grid, and what their columns are called."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from linclass.reading.cells import Cell, filled_cells, is_number, spelled
from linclass.reading.formats.grid import SPACES, Grid, Row
from linclass.reading.inference.first_row import is_numbering, is_surely_numbering, may_be_counts, may_be_numbering
from linclass.reading.inference.shape import UNITS, Rows, Shape, find_shape, is_name
from linclass.reading.inference.side_by_side import heads_groups
from linclass.reading.names import is_class_name, is_kind_name, is_label_name, shown
from linclass.reading.request import Request
from linclass_core.errors import InputError


@dataclass(frozen=True)
class Header:
    names: list[str]
    """One for each column, empty where it has none."""
    row: int | None
    start: int
    """The first row of samples."""
    is_like_a_sample: bool = False
    """Only --header tells it from one."""


def find_header(head: Sequence[Row], grid: Grid, request: Request) -> Header | None:
    """None if the rows hold no numbers."""
    rows = [row.cells for row in head]
    shape = find_shape(rows)
    if shape is None:
        return None
    start = _find_start(rows, shape, may_have_header=request.header is not False)
    no_header = Header([""] * shape.width, None, start)
    if request.header is False:
        return no_header
    header = _find_names(rows, shape, start, spaced=grid.delimiter == SPACES) or no_header
    if header.row is not None and all(header.names[j] for j in shape.used - {0}):
        return header

    first, below = rows[start], rows[start + 1 :]
    is_sure = is_surely_numbering(first, below, request.needs_label and request.like is None)
    if request.like is not None and request.like.starts_with_numbering and request.like.columns[0].name:
        is_sure |= is_numbering(first)
    is_counts = may_be_counts(first, below, grid.height - start - 1)
    if is_sure or (request.header and (header.row is None or is_numbering(first))):
        names = [] if is_counts and not is_numbering(first) else _without_numbering(list(map(spelled, first)))
        return Header(_padded(names, shape.width), start, start + 1, is_like_a_sample=not is_sure)
    if is_counts or may_be_numbering(first, below):
        raise InputError(
            f"{grid.unit.capitalize()} {head[start].number} ({shown(' '.join(filled_cells(first)))}) could "
            f"{'count the samples and features' if is_counts else 'number the columns'}, or be a sample; "
            "give --header, or --no-header if it is a sample."
        )
    return header


def _find_start(rows: Rows, shape: Shape, may_have_header: bool) -> int:
    def is_header(i: int) -> bool:
        return may_have_header and _is_header_with_numbers(rows[i], rows[i + 1 :])

    start = shape.first
    if is_header(start):
        return start + 1
    # Details of an export, such as "Samples,150", pass for samples of a narrow table until the header comes.
    firsts = Counter(row[0] for row in rows)
    for i, row in enumerate(rows[start:-1], start):
        if not is_name(row[0]) or firsts[row[0]] > 1:
            break
        if len(row) == shape.width and all(map(is_name, row)) and shape.fits(rows[i + 1]):
            return i + 1
    while start and shape.fits(rows[start - 1]) and not is_header(start - 1):
        start -= 1
    return start


def _find_names(rows: Rows, shape: Shape, start: int, spaced: bool) -> Header | None:
    """A row of groups may stand above the names, and one of units below. Between spaces, a title has cells too."""
    best = None
    best_rank = None
    for i in range(max(0, start - 3), start):
        names = [spelled(cell) for cell in rows[i]]
        if len(names) == shape.width - 1 and len(names) in shape.used and _has_row_names(rows[start:]):
            names.insert(0, "")
        given = [names[j] for j in shape.used if j < len(names) and names[j]]
        if spaced:
            is_wide_enough = len(names) == shape.width
        elif len(names) == 2 and not names[0]:
            is_wide_enough = True  # One column beside the index that pandas writes.
        else:
            is_wide_enough = len(given) >= min(2, len(shape.used)) and 2 * len(given) >= len(shape.used)
        is_units = 2 * sum(bool(UNITS.fullmatch(name)) for name in given) > len(given)
        names_classes = 1 < len(set(given)) <= len(shape.used) / 2 and all(map(is_class_name, given))
        rank = (not is_units, heads_groups(names), len(set(given)))
        if is_wide_enough and not names_classes and (best_rank is None or rank >= best_rank):
            best, best_rank = Header(_padded(_without_numbering(names), shape.width), i, start), rank
    return best


def _padded(names: list[str], width: int) -> list[str]:
    return names + [""] * (width - len(names))


def _is_header_with_numbers(row: Sequence[Cell], below: Rows) -> bool:
    """Whether the row is a header of years beside a label's name, or 0, 1, 2 beside the index that pandas writes."""
    if not below:
        return False
    names = [spelled(cell) for cell in row]
    label_names = [name for name in names if is_label_name(name) or (name == names[-1] and is_kind_name(name))]
    if any(not any(name in other for other in below) for name in label_names):
        return True
    index = [other[0] for other in below]
    has_index = all(map(is_number, index)) and len(set(index)) == len(index)
    if names[:2] == ["", "0"] and _numbering(names):
        return has_index
    is_new_name = is_name(names[-1]) and all(is_number(other[-1]) for other in below)
    return is_new_name and len(names) > 2 and is_numbering(names[:-1])


def _numbering(names: Sequence[str]) -> list[str]:
    """The names that are numbers, if they run 0, 1, 2, ..."""
    numbers = [name for name in names if is_number(name)]
    return numbers if is_numbering(numbers) else []


def _without_numbering(names: list[str]) -> list[str]:
    """Names that count from 0 would be mistaken for column numbers, which count from 1."""
    numbering = set(_numbering(names))
    return [f"x{int(name) + 1}" if name in numbering else name for name in names]


def _has_row_names(rows: Rows) -> bool:
    """Whether the first column counts or names the rows; R and pandas print no header above it."""
    firsts = [spelled(row[0]) for row in rows]
    are_names = len(set(firsts)) == len(firsts) > 2 and all(map(is_name, firsts))
    return is_numbering(firsts) or is_numbering(firsts, start=1) or are_names
