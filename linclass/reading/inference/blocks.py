"""Samples in blocks, one below the other. The blocks may be the classes, and the seeming label a feature."""

import re
from itertools import islice

import numpy as np

from linclass.reading.cells import filled_cells
from linclass.reading.formats.grid import HEAD_ROWS, Grid
from linclass.reading.inference.labels import label_choices, stands_out
from linclass.reading.names import CLASS_NAME, is_label_name
from linclass.reading.request import Request
from linclass.reading.table import Table
from linclass_core.errors import InputError
from linclass_core.numerics.arrays import Indices

OPENS_WITH_A_CLASS = re.compile(rf"[-=*#\s]*({CLASS_NAME.pattern})(?!\w)", re.IGNORECASE)


def refuse_blocks(table: Table, grid: Grid, request: Request) -> None:
    """Ask about samples with blank lines, rules or headings between them, unless a column is plainly the label."""
    if table.label is not None or request.label is not None or request.label_count is not None:
        return
    if request.like is not None and request.like.label is None:
        return
    is_sample = np.sum([column.filled for column in table.columns], axis=0) > 1
    is_sample &= ~np.any([column.is_word for column in table.columns if not column.is_text], axis=0)
    lines = table.places.numbers[is_sample]
    follows_a_gap = np.diff(lines, prepend=lines[:1]) > 1
    if not follows_a_gap.any():
        return
    block_of = np.cumsum(follows_a_gap)
    names_classes = len(_classes_in_headings(grid)) > 1
    if not names_classes and (np.bincount(block_of).min() < 2 or not request.needs_label):
        return
    samples = table.take(is_sample)
    choices = label_choices(samples, request)
    if any(_is_plainly_the_label(samples, j, block_of, names_classes) for j in choices):
        return
    otherwise = f"; if column {choices[-1] + 1} is the label, give --label {choices[-1] + 1}" if choices else ""
    raise InputError(
        f"The samples stand in blocks, the second from {samples.places.describe(int(follows_a_gap.argmax()))}. "
        f"If each is a class, give one file per class or add a label column{otherwise}."
    )


def _classes_in_headings(grid: Grid) -> set[str]:
    rows = (filled_cells(row.cells) for row in islice(grid.rows(), 10 * HEAD_ROWS))
    headings = [*grid.comments.values(), *(" ".join(cells) for cells in rows if len(cells) <= 2)]
    return {found[1] for found in map(OPENS_WITH_A_CLASS.match, headings) if found}


def _is_plainly_the_label(table: Table, index: int, block_of: Indices, names_classes: bool) -> bool:
    column = table.columns[index]
    pairs = set(zip(block_of.tolist(), column.categories.codes.tolist(), strict=True))
    agrees_with_blocks = len(pairs) == block_of[-1] + 1 and len(column.categories.names) > 1
    if is_label_name(column.name):
        return True
    if names_classes:
        # Of two columns, each can well be a feature that is constant in a class.
        return agrees_with_blocks and (column.is_text or len(table.columns) > 2)
    return agrees_with_blocks or stands_out(table, index)
