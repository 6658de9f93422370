"""Which column is the label."""

import re

import numpy as np

from linclass.reading.cells import read_cell, spelled
from linclass.reading.column import MOST_CLASSES, Column
from linclass.reading.inference.ids import is_row_names
from linclass.reading.names import (
    SPECIES_NAME,
    fold,
    is_class_name,
    is_id_name,
    is_kind_name,
    is_label_name,
    listed,
    shown_list,
    stem,
)
from linclass.reading.request import Request
from linclass.reading.table import Table
from linclass_core.data.limits import MAX_CLASSES
from linclass_core.data.multi import REST
from linclass_core.errors import InputError

TEXTBOOK_CLASSES = 4
"""An exercise may have this many classes of one sample each. A longer run of 1, 2, 3, ... is more likely an id."""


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
            "No column has classes in it; name the label with --label, give a file of labels with --labels, "
            "or give one file per class."
        )
    described = [f"{table.title(j)} ({values_of(table.columns[j], 3)})" for j in choices]
    raise InputError(f"The label could be {listed(described)}; choose one with --label.")


def label_choices(table: Table, request: Request) -> list[int]:
    """The columns that could be the label, narrowed as far as is safe."""
    columns = _open_columns(table, request)
    if not columns:
        return []
    first, last = min(columns), max(columns)
    named = [j for j, column in columns.items() if is_label_name(column.name) or _names_classes(column)]
    if columns[last].count_values(2) == 2:
        # A third value does not rule out a column with a label's name: it may be a typo.
        rivals = {j for j in named if columns[j].count_values(2) > 1 and _could_be_classes(columns[j])}
        if len(rivals) == 1 and holds_several_classes(table, min(rivals)) and not stands_out(table, last):
            return list(rivals)
        if fold(columns[first].name) == "y" and columns[first].count_values(2) == 2:
            rivals.add(first)
        return [last] if last in named else sorted({*rivals, last})
    two_valued = [
        j for j, column in columns.items() if column.count_values(2) == 2 and (column.is_text or column.is_whole)
    ]
    if named := [j for j in named if _could_be_classes(columns[j])]:
        return [j for j in named if j in two_valued] or named
    several = [j for j in columns if holds_several_classes(table, j)]
    if species := [j for j in several if SPECIES_NAME.fullmatch(fold(columns[j].name))]:
        return species
    if two_valued:
        return _beside_two_values(table, columns, two_valued, several)
    if last in several and (columns[last].is_text or len(several) == 1):
        return [last]
    possible = [j for j, column in columns.items() if _could_be_classes(column) and _repeats(column)]
    possible = [j for j in possible if columns[j].is_text or columns[j].is_whole]
    if several:
        return [*several, last] if last not in several and _has_few_classes(columns[last]) else several
    at_an_end = [j for j in possible if j in (first, last)]
    return [j for j in possible if columns[j].is_text] or at_an_end or possible


def _beside_two_values(
    table: Table, columns: dict[int, Column], two_valued: list[int], several: list[int]
) -> list[int]:
    """Beside a column of one class or several at an end, a column of two values may well be a feature."""
    first, last = min(columns), max(columns)
    has_text = any(columns[j].is_text for j in two_valued)
    rivals = {j for j in several if j in (first, last) and (not has_text or columns[j].has_few_values)}
    is_remark = columns[last].count_values(2) == 1 and (
        has_text or any(fold(columns[j].name) == "y" for j in two_valued)
    )
    if _has_few_classes(columns[last]) and not is_remark:
        rivals.add(last)
    rivals |= {j for j, column in columns.items() if is_label_name(column.name)}
    if not any(stands_out(table, j) for j in two_valued):
        rivals |= {
            j for j in (first, last) if columns[j].has_codes and columns[j].is_sorted and not is_row_names(table, j)
        }
    are_coordinates = not any(j == first or stands_out(table, j) for j in two_valued)
    if last in several and columns[last].has_codes and are_coordinates:
        return [last]
    return sorted({*two_valued, *rivals})


def holds_several_classes(table: Table, index: int) -> bool:
    """Whether a column plainly has from three to ten classes, rather than measurements or the samples' names."""
    column = table.columns[index]
    count = column.count_values(MAX_CLASSES)
    if not 2 < count <= MAX_CLASSES or not _could_be_classes(column):
        return False
    used = [j for j, other in enumerate(table.columns) if _is_in_use(other) and not is_row_names(table, j)] or [index]
    others = [table.columns[j] for j in used if j != index]
    size = int(np.count_nonzero(column.filled))
    is_exercise = index == used[-1] and count <= TEXTBOOK_CLASSES
    is_named = is_label_name(column.name) or is_kind_name(column.name)
    if column.is_text:
        return is_named or _names_classes(column) or size >= 1.5 * count or (is_exercise and not column.name)
    if is_named:
        return column.has_codes or size > count
    if not column.has_codes or index not in (used[0], used[-1]):
        return False
    if column.name and not table.starts_with_numbering:
        # A rating or a count has a name of its own, and y beside x is a coordinate.
        return fold(column.name) in ("y", "t") and not any(fold(other.name) in ("x", "z") for other in others)
    is_large_enough = size >= 2 * count or (is_exercise and column.is_sorted)
    return is_large_enough and _codes_stand_out(column, others, size >= 4 * count)


def _codes_stand_out(column: Column, others: list[Column], are_many: bool) -> bool:
    """Whether an unnamed column of 1, 2, 3 is unlike the others, as no coordinate on a grid is."""
    others = [other for other in others if not other.is_text and not np.isnan(other.numbers).all()]
    if not others:
        return False
    rivals = [other for other in (others[0], others[-1]) if other.has_codes and _repeats(other)]
    if not all(other.is_whole for other in others):
        return not rivals or (column.is_sorted and not any(other.is_sorted for other in rivals))
    if len(others) == 1:
        # They could be points of the plane, unless the other numbers are of quite another size.
        return are_many and others[0].count_values(MAX_CLASSES) > MAX_CLASSES and column.is_sorted
    highest = np.nanmax(column.numbers)
    differs = any(np.nanmin(other.numbers) < 0 or np.nanmax(other.numbers) > highest for other in others)
    if not column.is_sorted:
        return differs and are_many and not rivals
    # On a grid, the same points come again at every height.
    points = np.unique(np.column_stack([other.numbers for other in others]), axis=0)
    is_a_rival_sorted = others[0].has_codes and others[0].is_sorted
    return 2 * len(points) > len(column) and not is_a_rival_sorted and (differs or len(column) <= TEXTBOOK_CLASSES)


def _names_classes(column: Column) -> bool:
    """Whether its values are ω1, ω2, ω3, or the like."""
    is_few = column.is_text and 2 < column.count_values(MAX_CLASSES) <= MAX_CLASSES
    return is_few and all(map(is_class_name, column.categories.names))


def _has_few_classes(column: Column) -> bool:
    return _could_be_classes(column) and column.count_values(MAX_CLASSES) <= min(MAX_CLASSES, len(column) / 3)


def other_labels(table: Table, label: int, request: Request) -> list[int]:
    """The columns that could have been the label, where only its place or its values spoke for this one."""
    name = fold(table.columns[label].name)
    if table.label is not None or request.label is not None or is_label_name(name):
        return []
    others = []
    for j, column in _open_columns(table, request).items():
        is_x_beside_y = name == "y" and re.fullmatch(r"x\d*", fold(column.name))
        most = max(2, min(10, len(table) / 2)) if column.is_text else 2
        could_be = 2 <= column.count_values(MOST_CLASSES) <= most or (
            column.has_codes and holds_several_classes(table, j)
        )
        if j != label and not is_x_beside_y and could_be:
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
    if np.isnan(values).all() or np.isnan(column.numbers).all():
        return True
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
    return bool(filled > np.count_nonzero(~column.is_asked) / 3 or (filled and is_label_name(column.name)))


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
