"""Groups of columns side by side. Under the names of classes they are those classes, and otherwise a question."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from linclass.reading.cells import filled_cells
from linclass.reading.column import Column
from linclass.reading.formats.grid import Row
from linclass.reading.inference.labels import label_choices, stands_out
from linclass.reading.inference.stacking import joined, stack
from linclass.reading.names import CLASS_NAME, fold, is_class_name, is_id_name, is_label_name, stem
from linclass.reading.request import Request
from linclass.reading.table import Table
from linclass_core.errors import InputError

PANDAS_SUFFIX = re.compile(r"(?<=[^\d.])\.\d$|(?<=[a-z]\d)\.\d$")
"""pandas tells repeated names apart as x.1 and y.1."""


def count_groups(names: Sequence[str]) -> int:
    """How often the names repeat: 2 for x, y, x, y and for x1, y1, x2, y2. Ids don't count."""
    keys = [PANDAS_SUFFIX.sub("", fold(name)) for name in names if name and not is_id_name(name)]
    if len(set(keys)) == len(keys) and len(set(map(stem, keys))) > 1:
        keys = [stem(key) for key in keys]
    width = len(set(keys))
    count = len(keys) // max(width, 1)
    return count if count and keys == keys[:width] * count else 1


def heads_groups(names: Sequence[str]) -> bool:
    """Whether several names repeat together; one word that repeats is more likely a unit or a type."""
    return count_groups(names) > 1 and len(set(filter(None, names))) > 1


def with_groups(table: Table, above: Sequence[Row], request: Request) -> Table:
    """The table, stacked if its groups are its classes. `above` are the rows over the header."""
    columns = [column for column in table.columns if column.filled.any() and not is_id_name(column.name)]
    names = [column.name for column in columns]
    count = count_groups(names)
    # Where no label is sought, x1, y1, x2, y2 are as likely four features.
    is_one_table = not request.needs_label and (count == 1 or len(set(names)) == len(names))
    is_one_table |= request.like is not None and not request.like.stacked and count == 1
    if request.label is not None or not columns or is_one_table:
        return table
    classes = _classes_above(table, above, count)
    if classes and len(columns) % len(classes) == 0:
        width = len(columns) // len(classes)
        parts = [_part(table, columns[start : start + width]) for start in range(0, len(columns), width)]
        is_certain = count > 1 and all(map(is_class_name, classes))
        if is_certain or not _has_own_label(joined(parts) if count > 1 else table):
            return _stacked(table, dict(zip(classes, parts, strict=True)))
    elif request.features or not (count > 1 or _has_equal_runs(table) or _repeats_a_label(columns)):
        return table
    raise InputError(
        "The columns seem to be several tables side by side. Put those one below the other with a label column, "
        "or write each one's class above a header that repeats; if they are one table, give --label or --features."
    )


def _classes_above(table: Table, above: Sequence[Row], count: int) -> list[str]:
    """A name for each group: over an empty column before it, or in a row above the header."""
    markers = [column.name for column in table.columns if column.name and not column.filled.any()]
    rows = [filled_cells(row.cells) for row in reversed(above)]
    # Between spaces, "class 1" is two cells.
    spaced = [[found.group() for found in CLASS_NAME.finditer(" ".join(cells))] for cells in rows if count > 1]
    for cells in [markers, *rows, *spaced]:
        names = [cell for cell in dict.fromkeys(cells) if not (is_id_name(cell) or is_label_name(cell))]
        if len(names) > 1 and (len(names) == count or (count == 1 and all(map(is_class_name, names)))):
            return names
    return []


def _part(table: Table, columns: list[Column]) -> Table:
    """A group may end before the others do."""
    plain = tuple(replace(column, name=PANDAS_SUFFIX.sub("", column.name)) for column in columns)
    return Table(plain, table.places).take(np.any([column.filled for column in columns], axis=0))


def _has_own_label(table: Table) -> bool:
    choices = [j for j in label_choices(table, Request()) if table.columns[j].has_few_values]
    return any(table.columns[j].is_whole and stands_out(table, j) for j in choices)


def _stacked(table: Table, parts: dict[str, Table]) -> Table:
    ids = [j for j, column in enumerate(table.columns) if is_id_name(column.name)]
    whole = replace(stack(parts, origins=[""] * len(parts)), omissions=table.omissions, remarks=table.remarks)
    return whole.with_omission(table.omission(ids, "id")) if ids else whole


def _has_equal_runs(table: Table) -> bool:
    """Whether empty columns part the others into runs that nothing tells apart."""
    runs = groupby(table.columns, key=lambda column: bool(column.filled.any()))
    kinds = [[(column.is_text, stem(column.name)) for column in run] for is_filled, run in runs if is_filled]
    return len(kinds) > 1 and len(kinds[0]) > 1 and all(kind == kinds[0] for kind in kinds)


def _repeats_a_label(columns: list[Column]) -> bool:
    """Whether the columns are alike from group to group, with a label in each, as in a table folded to fit a page."""
    for width in range(max(2, len(columns) // 4), len(columns) // 2 + 1):
        if len(columns) % width or len(columns[0]) < 4:
            continue
        has_label = any(columns[j].count_values(2) == 2 or columns[j].has_codes for j in (0, width - 1))
        has_features = any(column.count_values(2) > 2 and not column.has_codes for column in columns[:width])
        if has_label and has_features and all(map(_are_alike, columns, columns[width:])):
            return True
    return False


def _are_alike(first: Column, second: Column) -> bool:
    if stem(first.name) != stem(second.name) or first.is_text != second.is_text:
        return False
    if first.is_text or min(first.count_values(2), second.count_values(2)) <= 2:
        return set(first.categories.names) == set(second.categories.names)
    if first.has_codes != second.has_codes and max(first.count_values(10), second.count_values(10)) > 10:
        return False
    lowest = max(np.nanmin(first.numbers), np.nanmin(second.numbers))
    return bool(lowest < min(np.nanmax(first.numbers), np.nanmax(second.numbers)))
