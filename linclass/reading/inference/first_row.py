"""First rows of numbers that may be no sample: the 0, 1, 2 that pandas writes, and counts of what follows."""

from collections.abc import Sequence
from itertools import pairwise

from linclass.reading.cells import Cell, filled_cells, is_number, number_in, spelled
from linclass.reading.inference.shape import Rows, is_name

SMALL = 10
"""In a table of whole numbers up to this, as textbooks have, 0, 1, 2 is as likely a sample as any other."""


def is_numbering(row: Sequence[Cell], start: int = 0) -> bool:
    return [spelled(cell) for cell in row] == [str(start + j) for j in range(len(row))]


def is_surely_numbering(row: Sequence[Cell], below: Rows, needs_label: bool) -> bool:
    """Whether the row runs 0, 1, 2 and is unlike a sample, which would have a class, or be written 0.0."""
    below = [other for other in below if len(other) == len(row)]
    if len(row) < 2 or not is_numbering(row) or not below:
        return False
    labels = {number_in(other[-1]) for other in below if is_number(other[-1])}
    could_be_a_third = len(below) <= 4 and labels == {1, 3}
    has_no_class = needs_label and len(labels) == 2 and len(row) - 1 not in labels and not could_be_a_third
    columns = list(zip(*(other for other in below if other != row), strict=True))
    heads_text = any(all(map(is_name, column)) for column in columns)
    return has_no_class or heads_text or sum(len(column) for column in columns if _have_points(column)) >= 6


def may_be_numbering(row: Sequence[Cell], below: Rows) -> bool:
    columns = list(zip(*(other for other in below if len(other) == len(row)), strict=True))
    if not columns:
        return False
    if is_numbering(row, start=1):
        return len(row) > 1 and _is_all_large(columns[0])
    if not is_numbering(row):
        return False
    is_large = any(abs(number_in(cell)) > SMALL for column in columns for cell in column)
    is_a_sample_twice = len(row) > 2 and any(is_numbering(other[:-1]) for other in below if len(other) == len(row))
    return is_large or is_a_sample_twice or any(map(_have_points, columns)) or any(map(_are_fractions, columns))


def may_be_counts(row: Sequence[Cell], below: Rows, count: int) -> bool:
    """Whether the row has the number of samples, `count`, and of features, and so stands out from the others."""
    sizes = [int(text) for text in filled_cells(row) if text.isdecimal() and len(text) < 10]
    width = max((len(filled_cells(other)) for other in below), default=0)
    # A shorter row lacks a value, and is left out for that.
    if len(filled_cells(row)) < width or len(sizes) < sum(map(is_number, row)) or len(sizes) > 4 or count < 4:
        return False
    if not (width == 1 or width in sizes or width - 1 in sizes):
        return False
    values = [number_in(cell) for other in below for cell in other if is_number(cell)]
    among_fractions = 3 * sum(not value.is_integer() for value in values) > len(values)
    if count in sizes:
        return among_fractions or count >= SMALL or _is_all_large([other[0] for other in below])
    # It may give the size of each class.
    return among_fractions and len(sizes) > 2 and count in map(sum, pairwise(sizes))


def _is_all_large(cells: Sequence[Cell]) -> bool:
    return all(abs(number_in(cell)) > SMALL for cell in cells)


def _have_points(cells: Sequence[Cell]) -> bool:
    """As pandas writes every float: 2.0, or 2,0."""
    written = [cell for cell in cells if cell != ""]
    return bool(written) and all(isinstance(cell, str) and ("." in cell or "," in cell) for cell in written)


def _are_fractions(cells: Sequence[Cell]) -> bool:
    """A sheet keeps values, and not how they were written."""
    return 2 * sum(isinstance(cell, float) and not cell.is_integer() for cell in cells) > len(cells)
