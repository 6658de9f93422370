"""A table that comes in parts, which are either its classes or just how it was laid out."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

import numpy as np

from linclass.reading.column import Column
from linclass.reading.inference.labels import class_key, class_keys, label_choices
from linclass.reading.names import fold, is_class_name, is_label_name, stem
from linclass.reading.request import Request
from linclass.reading.table import Table
from linclass_core.errors import InputError
from linclass_core.numerics.arrays import Indices

MOST_PARTS = len(ascii_uppercase)


def with_parts(table: Table, part_of: Indices, headings: Sequence[str], layout: str, request: Request) -> Table:
    """The table as it is, or with a class for each part.

    `part_of` has the part of each row, `headings` what stands above each part, and `layout` says it for a message.
    """
    if request.label is not None:
        return table
    has_names = all(headings) and len(set(map(fold, headings))) > 1
    names = list(headings) if has_names else list(ascii_uppercase[: len(headings)])
    says_classes = has_names and all(map(is_class_name, names))
    choices = label_choices(table, request)

    wanted = set(map(class_key, request.classes or ())) - {"rest"}
    is_in_a_column = any(wanted <= set(class_keys(table.columns[j])) for j in choices)
    is_asked_for = bool(wanted) and wanted <= set(map(class_key, names)) and not is_in_a_column
    if not is_asked_for and any(_is_plainly_the_label(table, j, part_of, says_classes) for j in choices):
        return table
    if is_asked_for or says_classes or (has_names and not choices):
        return replace(table.with_label(Column.of_classes(names, part_of)), stacked=True)

    pair = ",".join(list(dict.fromkeys(names))[:2])
    as_classes = f'--classes "{pair}"' if " " in pair else f"--classes {pair}"
    otherwise = f"--label {choices[-1] + 1} if that column is the label" if choices else "add a label column"
    raise InputError(f"The samples stand in {layout}; give {as_classes} if each is a class, or {otherwise}.")


def _is_plainly_the_label(table: Table, index: int, part_of: Indices, says_classes: bool) -> bool:
    column = table.columns[index]
    others = [other for j, other in enumerate(table.columns) if j != index and not other.is_text and other.filled.any()]
    pairs = set(zip(part_of.tolist(), column.categories.codes.tolist(), strict=True))
    agrees_with_parts = len(pairs) == part_of.max() + 1 and len(column.categories.names) > 1
    if is_label_name(column.name):
        return True
    if says_classes:
        # Of two columns, each can well be a feature that is constant in a class.
        return agrees_with_parts and (column.is_text or len(others) > 1)
    return agrees_with_parts or not _is_like_a_feature(column, others)


def _is_like_a_feature(column: Column, others: list[Column]) -> bool:
    """Whether neither its name nor its values set it apart, as in points with coordinates 0 and 1."""
    if column.is_text or not others or not all(other.is_whole for other in others):
        return False
    coordinates = "".join(fold(each.name) for each in [*others, column]) in ("xy", "xyz")
    if column.name and not coordinates and stem(column.name) not in {stem(other.name) for other in others}:
        return False
    if len(column) >= 8 and column.count_values(2) == 2 and all(other.count_values(3) > 3 for other in others):
        return False
    values = np.concatenate([other.numbers for other in others])
    if set(column.categories.names) == {"1", "-1"}:
        return any(other.count_values(2) == 2 for other in others) and bool(np.nanmin(values) < 0)
    return bool(np.nanmin(values) <= np.nanmin(column.numbers) and np.nanmax(column.numbers) <= np.nanmax(values))
