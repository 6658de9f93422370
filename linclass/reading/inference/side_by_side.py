"""Groups of columns side by side: one for each class, or a long table folded to fit a page."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from linclass.reading.cells import filled_cells
from linclass.reading.column import Column
from linclass.reading.formats.grid import Row
from linclass.reading.inference.parts import MOST_PARTS, with_parts
from linclass.reading.inference.stacking import joined
from linclass.reading.names import CLASS_NAME, fold, is_class_name, is_id_name, is_label_name, stem
from linclass.reading.request import Request
from linclass.reading.table import Table
from linclass_core.errors import InputError


def named_groups(names: Sequence[str]) -> list[list[int]]:
    """The columns of each group, if the names repeat as in x, y, x, y. An id may come before them."""
    # pandas tells repeated names apart as x.1 and y.1.
    keys = {j: re.sub(r"(?<=[^\d.])\.\d$|(?<=[a-z]\d)\.\d$", "", fold(name)) for j, name in enumerate(names) if name}
    named = list(keys)
    if named and is_id_name(keys[named[0]]) and list(keys.values()).count(keys[named[0]]) == 1:
        del named[0]
    width = len({keys[j] for j in named})
    if not 0 < width < len(named) or len(named) % width:
        return []
    groups = [named[start : start + width] for start in range(0, len(named), width)]
    is_repeated = all([keys[j] for j in group] == [keys[j] for j in groups[0]] for group in groups)
    return groups if is_repeated and len(groups) <= MOST_PARTS else []


def heads_groups(names: Sequence[str]) -> bool:
    """Whether several names repeat together; one word that repeats is more likely a unit or a type."""
    return any(len(group) > 1 for group in named_groups(names))


def unfolded(table: Table, above: Sequence[Row], request: Request) -> Table:
    """The groups one below the other, with a label if they are the classes. `above` are the rows over the header."""
    groups = named_groups([column.name if column.filled.any() else "" for column in table.columns])
    if not groups and request.label is None and not request.features:
        if request.needs_label:
            _refuse_unnamed_fold(table)
        groups = _groups_between_gaps(table) or _groups_under_classes(table, above)
    if not groups:
        return table

    parts = [_part(table, group) for group in groups]
    whole = replace(joined(parts), omissions=table.omissions, remarks=table.remarks)
    grouped = {j for group in groups for j in group}
    if shared := [j for j, column in enumerate(table.columns) if j not in grouped and column.filled.any()]:
        whole = whole.with_omission(table.omission(shared, "beside the groups"))
    part_of = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
    headings = _headings(table, groups, above)
    if not request.needs_label and not any(headings):
        return whole
    return with_parts(whole, part_of, headings, f"{len(groups)} groups of columns side by side", request)


def _part(table: Table, group: list[int]) -> Table:
    """A group may end before the others do."""
    columns = tuple(table.columns[j] for j in group)
    values = [column for column in columns if not is_id_name(column.name)] or list(columns)
    return Table(columns, table.places).take(np.any([column.filled for column in values], axis=0))


def _headings(table: Table, groups: list[list[int]], above: Sequence[Row]) -> list[str]:
    """A name for each group: over an empty column before it, or in a row above the header."""
    markers = [column.name for column in table.columns if column.name and not column.filled.any()]
    rows = [filled_cells(row.cells) for row in reversed(above)]
    # Between spaces, "class 1" is two cells.
    spaced = [[found.group() for found in CLASS_NAME.finditer(" ".join(cells))] for cells in rows]
    for cells in [markers, *rows, *spaced]:
        names = [cell for cell in dict.fromkeys(cells) if not (is_id_name(cell) or is_label_name(cell))]
        if len(names) == len(groups):
            return names
    return [""] * len(groups)


def _groups_between_gaps(table: Table) -> list[list[int]]:
    """Runs of number columns of one width, with empty columns between them and no names that tell them apart."""
    runs = groupby(range(len(table.columns)), key=lambda j: bool(table.columns[j].filled.any()))
    groups = [list(run) for is_filled, run in runs if is_filled]
    kinds = {tuple((table.columns[j].is_text, stem(table.columns[j].name)) for j in group) for group in groups}
    return groups if 1 < len(groups) <= MOST_PARTS and len(kinds) == 1 and len(groups[0]) > 1 else []


def _groups_under_classes(table: Table, above: Sequence[Row]) -> list[list[int]]:
    """The columns in equal shares, where a row above them names classes and none of them could be a label."""
    columns = [j for j, column in enumerate(table.columns) if column.filled.any() and not is_id_name(column.name)]
    for row in above:
        classes = {cell for cell in filled_cells(row.cells) if not is_id_name(cell)}
        if len(classes) < 2 or not all(map(is_class_name, classes)) or len(columns) % len(classes):
            continue
        if columns and not any(table.columns[j].is_text or table.columns[j].count_values(2) == 2 for j in columns):
            width = len(columns) // len(classes)
            return [columns[start : start + width] for start in range(0, len(columns), width)]
    return []


def _refuse_unnamed_fold(table: Table) -> None:
    """Refuse columns that are alike from group to group, with a label in each, where no header repeats."""
    columns = [column for column in table.columns if column.filled.any()]
    for width in range(max(2, len(columns) // 4), len(columns) // 2 + 1):
        if len(columns) % width or len(table) < 4:
            continue
        labels = [j for j in (0, width - 1) if columns[j].count_values(2) == 2]
        has_features = any(column.count_values(2) > 2 for column in columns[:width])
        if labels and has_features and all(map(_are_alike, columns, columns[width:])):
            raise InputError(
                f"The columns seem to be {len(columns) // width} tables side by side, each with a label; "
                "repeat one header over them, or give --label if they are one table."
            )


def _are_alike(first: Column, second: Column) -> bool:
    if stem(first.name) != stem(second.name) or first.is_text != second.is_text:
        return False
    if first.is_text or min(first.count_values(2), second.count_values(2)) <= 2:
        return set(first.categories.names) == set(second.categories.names)
    lowest = max(np.nanmin(first.numbers), np.nanmin(second.numbers))
    return bool(lowest < min(np.nanmax(first.numbers), np.nanmax(second.numbers)))
