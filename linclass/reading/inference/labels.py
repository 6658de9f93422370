"""Which column is the label."""

import re

import numpy as np

from linclass.reading.cells import read_cell, spelled
from linclass.reading.column import MOST_CLASSES, Column
from linclass.reading.names import fold, is_id_name, is_label_name, listed, shown_list, stem
from linclass.reading.request import Request
from linclass.reading.table import Table
from linclass_core.errors import InputError

REST = "rest"
"""In --classes, all the classes but the one that is named."""


def find_label(table: Table, request: Request) -> int:
    if table.label is not None:
        if request.label is not None:
            raise InputError("--label does not apply, since the classes are given apart from the columns; remove it.")
        return table.label
    if request.label is not None:
        index = table.find(request.label)
        if index is None:
            raise table.no_such_column(request.label, "--label")
        return index
    choices = label_choices(table, request)
    if len(choices) == 1:
        return choices[0]
    if not choices:
        raise InputError(
            "No column has two classes in it; name the label with --label, give a file of labels with --labels, "
            "or give one file per class."
        )
    described = [f"{table.title(j)} ({values_of(table.columns[j], 3)})" for j in choices]
    raise InputError(f"The label could be {listed(described)}; choose one with --label.")


def label_choices(table: Table, request: Request) -> list[int]:
    """The columns that could be the label, narrowed as far as is safe."""
    columns = _open_columns(table, request)
    if not columns:
        return []
    last = max(columns)
    named = [j for j, column in columns.items() if is_label_name(column.name)]
    if columns[last].count_values(2) == 2:
        # A third value does not rule out a column with a label's name: it may be a typo.
        rivals = {j for j in named if columns[j].count_values(2) > 1 and _could_be_classes(columns[j])}
        first = min(columns)
        if fold(columns[first].name) == "y" and columns[first].count_values(2) == 2:
            rivals.add(first)
        return [last] if last in named else sorted({*rivals, last})
    two_valued = [j for j, column in columns.items() if column.count_values(2) == 2]
    if named := [j for j in named if _could_be_classes(columns[j])]:
        return [j for j in named if j in two_valued] or named
    if two_valued:
        # Beside a last column of one class or three, a column of two values may well be a feature.
        count = columns[last].count_values(10)
        is_rival = _could_be_classes(columns[last]) and count <= min(10, len(table) / 3)
        is_remark = count == 1 and any(columns[j].is_text or fold(columns[j].name) == "y" for j in two_valued)
        return [*two_valued, last] if is_rival and not is_remark else two_valued
    possible = [j for j, column in columns.items() if _could_be_classes(column) and _repeats(column)]
    at_an_end = [j for j in possible if j in (min(columns), last)]
    return [j for j in possible if columns[j].is_text] or at_an_end or possible


def other_labels(table: Table, label: int, request: Request) -> list[int]:
    """The columns that could have been the label, where only its place or its values spoke for this one."""
    name = fold(table.columns[label].name)
    if table.label is not None or request.label is not None or is_label_name(name):
        return []
    others = []
    for j, column in _open_columns(table, request).items():
        is_x_beside_y = name == "y" and re.fullmatch(r"x\d*", fold(column.name))
        most = max(2, min(10, len(table) / 2)) if column.is_text else 2
        if j != label and not is_x_beside_y and 2 <= column.count_values(MOST_CLASSES) <= most:
            others.append(j)
    return others


def stands_out(table: Table, index: int) -> bool:
    """Whether its name or values set a column apart from the features, unlike the z of points with z = 0 or 1."""
    column = table.columns[index]
    others = [other for other in table.columns if other is not column and not other.is_text and other.filled.any()]
    if column.is_text or not others or not all(other.is_whole for other in others):
        return True
    are_coordinates = "".join(fold(each.name) for each in [*others, column]) in ("xy", "xyz")
    if column.name and not are_coordinates and stem(column.name) not in {stem(other.name) for other in others}:
        return True
    if len(column) >= 8 and column.count_values(2) == 2 and all(other.count_values(3) > 3 for other in others):
        return True
    values = np.concatenate([other.numbers for other in others])
    if set(column.categories.names) == {"1", "-1"}:
        return all(other.count_values(2) != 2 for other in others) or bool(np.nanmin(values) >= 0)
    return bool(np.nanmin(column.numbers) < np.nanmin(values) or np.nanmax(column.numbers) > np.nanmax(values))


def _open_columns(table: Table, request: Request) -> dict[int, Column]:
    """The columns that the options leave for the label."""
    features = {j for name in request.features or () for j in table.find_all(name)}
    columns = {j: column for j, column in enumerate(table.columns) if j not in features and _is_in_use(column)}
    if not request.classes:
        return columns
    wanted = set(map(class_key, request.classes)) - {REST}
    holding = {
        j: column for j, column in columns.items() if _could_be_classes(column) and wanted <= set(class_keys(column))
    }
    return holding or columns


def _is_in_use(column: Column) -> bool:
    """Not an id, and not empty but for a remark or two."""
    filled = np.count_nonzero(column.filled)
    if is_id_name(column.name) and column.count_values(2) == filled:
        return False
    return bool(filled > len(column.filled) / 3 or (filled and is_label_name(column.name)))


def _could_be_classes(column: Column) -> bool:
    count = column.count_values(MOST_CLASSES)
    return count <= 2 or (count <= MOST_CLASSES and (column.is_text or column.is_whole))


def _repeats(column: Column) -> bool:
    return column.is_text or bool(column.count_values(MOST_CLASSES) <= np.count_nonzero(column.filled) * 2 / 3)


def class_key(name: str) -> str:
    """What two spellings of one class have in common: +1 and 1.0, or Cat and cat."""
    number, _ = read_cell(name)
    return fold(name if np.isnan(number) else spelled(number))


def class_keys(column: Column) -> list[str]:
    return [fold(name) for name in column.categories.names]


def values_of(column: Column, most: int = 8) -> str:
    return shown_list(column.categories.names, most)
