"""Which column is the label, and which of its values are the two classes."""

import re

import numpy as np

from linclass.reading.cells import read_cell, spelled
from linclass.reading.names import fold, is_id_name, is_label_name, listed, shown
from linclass.reading.request import Request
from linclass.reading.table import Column, Table
from linclass_core.errors import InputError

FIRST_CLASS = {"1", "yes", "true", "是"}
MOST_CLASSES = 30


def find_label(table: Table, request: Request) -> int:
    if table.label is not None:
        if request.label is not None:
            raise InputError("--label does not apply, since the classes are given apart from the columns; remove it.")
        return table.label
    if request.label is not None:
        return table.require(request.label, "--label")
    choices = label_choices(table, request)
    if len(choices) == 1:
        return choices[0]
    if not choices:
        raise InputError("No column has two classes in it; name the label with --label, or give one file per class.")
    described = [f"{table.title(j)} ({_values(table.columns[j], 3)})" for j in choices[:8]] + [""] * len(choices[8:])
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
        is_remark = count == 1 and any(columns[j].is_text for j in two_valued)
        return [*two_valued, last] if is_rival and not is_remark else two_valued
    possible = [j for j, column in columns.items() if _could_be_classes(column) and _repeats(column)]
    at_an_end = [j for j in possible if j in (min(columns), last)]
    return [j for j in possible if columns[j].is_text] or at_an_end or possible


def other_labels(table: Table, label: int, request: Request) -> list[int]:
    """The columns that could have been the label, where only its place or its values spoke for this one."""
    name = fold(table.columns[label].name)
    if table.label is not None or request.label is not None or is_label_name(name):
        return []
    return [
        j
        for j, column in _open_columns(table, request).items()
        if j != label
        and not (name == "y" and re.fullmatch(r"x\d*", fold(column.name)))
        and 2 <= column.count_values(MOST_CLASSES) <= (max(2, min(10, len(table) / 2)) if column.is_text else 2)
    ]


def find_classes(table: Table, label: int, request: Request) -> tuple[int, int]:
    """Where class 1 and class 2 are among the label's categories."""
    column = table.columns[label]
    keys = _keys(column)
    where = "The data" if table.label is not None else f"The label, {table.title(label)},"
    if request.classes:
        for name in request.classes:
            if _key(name) not in keys:
                raise InputError(f"{where} has no class '{shown(name)}'; give --classes two of {_values(column)}.")
        first, second = (keys.index(_key(name)) for name in request.classes)
        if first == second:
            raise InputError(f"--classes names one class twice; give it two of {_values(column)}.")
        return first, second
    if len(keys) < 2:
        found = f"only one class, {_values(column)}" if keys else "no values"
        other = "" if table.label is not None else " (name another column with --label, or give one file per class)"
        raise InputError(f"{where} has {found}; two classes are needed{other}.")
    if len(keys) > 2:
        other = "" if table.label is not None else ", or another column with --label"
        raise InputError(
            f"{where} has {len(keys):,} classes: {_census(table, column)}; choose two with --classes{other}."
        )
    return (1, 0) if keys[1] in FIRST_CLASS and keys[0] not in FIRST_CLASS and not table.stacked else (0, 1)


def _open_columns(table: Table, request: Request) -> dict[int, Column]:
    """The columns that the options leave for the label."""
    features = {table.find(name) for name in request.features or ()}
    columns = {j: c for j, c in enumerate(table.columns) if j not in features and _is_in_use(c)}
    if not request.classes:
        return columns
    wanted = set(map(_key, request.classes))
    return {j: c for j, c in columns.items() if _could_be_classes(c) and wanted <= set(_keys(c))} or columns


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


def _key(name: str) -> str:
    number, _ = read_cell(name)
    return fold(name if np.isnan(number) else spelled(number))


def _keys(column: Column) -> list[str]:
    return [fold(name) for name in column.categories[0]]


def _values(column: Column, most: int = 8) -> str:
    names = column.categories[0]
    return listed([*map(shown, names[:most]), *names[most:]], most)


def _census(table: Table, column: Column) -> str:
    """Each class with its size, or with its place if it occurs once and so may be a typo."""
    names, codes = column.categories
    rows = [np.flatnonzero(codes == code) for code in range(min(8, len(names)))]
    sizes = [table.locate(int(found[0])) if len(found) == 1 else f"{len(found):,} rows" for found in rows]
    return listed([f"{shown(name)} ({size})" for name, size in zip(names, sizes, strict=False)] + names[8:])
