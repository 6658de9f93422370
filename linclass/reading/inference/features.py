"""Which columns are features, and why the others are not."""

from itertools import count

import numpy as np

from linclass.reading.cells import NO_NUMBER, is_number
from linclass.reading.names import fold, is_id_name, is_label_name, shown
from linclass.reading.request import Request
from linclass.reading.table import Column, Table
from linclass_core.arrays import Mask
from linclass_core.errors import InputError


def feature_names(table: Table, label: int) -> list[str]:
    """A name for each column. Unnamed number columns are x1, x2, ..., whichever of them are chosen."""
    taken = {fold(column.name) for column in table.columns}
    names, numbers = [], count(1)
    for j, column in enumerate(table.columns):
        name = " ".join(column.name.split())
        if j != label and not column.is_text and column.filled.any() and not _is_row_names(table, j):
            fresh = f"x{next(numbers)}"
            name = name or (table.title(j) if fresh in taken else fresh)
        names.append(name)
    return names


def find_features(table: Table, label: int, request: Request) -> tuple[list[int], dict[str, list[int]]]:
    """The feature columns, and the columns left out for each reason."""
    if request.features:
        return _requested(table, label, request.features), {}
    reasons: dict[str, list[int]] = {}
    for j, column in enumerate(table.columns):
        if j != label and (column.name or column.filled.any()):
            reasons.setdefault(_reason_to_leave_out(table, j, label), []).append(j)
    features = reasons.pop("", [])
    if not features:
        raise InputError("No column of numbers is left as a feature; the data needs one beside its label and ids.")
    return features, reasons


def check_numbers(table: Table, index: int, rows: Mask) -> None:
    """Refuse a typo or an infinity in these rows of a feature."""
    column = table.columns[index]
    for row in np.flatnonzero(rows & (column.is_word | np.isinf(column.numbers))):
        word, place = column.words[row], f"in {table.title(index)}, {table.locate(int(row))},"
        if not word:
            raise InputError(f"The value {place} is infinite; correct it, or choose other columns with --features.")
        if is_number(word):
            raise InputError(f"'{shown(word)}' {place} could have decimals or thousands; write it in one clear way.")
        if not NO_NUMBER.fullmatch(word):
            raise InputError(
                f"'{shown(word)}' {place} is not a number; correct it, or choose other columns with --features."
            )


def counts_rows(column: Column) -> bool:
    return bool(column.numbers[0] in (0, 1) and (column.numbers[1:] == column.numbers[:-1] + 1).all())


def _requested(table: Table, label: int, wanted: tuple[str, ...]) -> list[int]:
    aliases = feature_names(table, label)
    features = [table.require(name, "--features", aliases) for name in wanted]
    for name, j in zip(wanted, features, strict=True):
        if j == label:
            what = "past the last column" if table.stacked else "the label"
            raise InputError(f"'{shown(name)}' is {what}, so it cannot be in --features.")
        if features.count(j) > 1:
            raise InputError(f"--features names {table.title(j)} twice; give each column once.")
        if np.isnan(table.columns[j].numbers).all():
            raise InputError(f"There are no numbers in {table.title(j)}, so it cannot be in --features.")
    return features


def _reason_to_leave_out(table: Table, index: int, label: int) -> str:
    column = table.columns[index]
    filled = np.count_nonzero(column.filled)
    if not filled:
        return "empty"
    if column.is_text:
        return "text"
    if not column.name and filled <= len(table) / 3:
        return "mostly empty"
    if _is_id(table, index, label):
        return "id"
    if _repeats_label(table, index, label):
        return "repeats the label"
    return ""


def _is_row_names(table: Table, index: int) -> bool:
    """Whether this is the column that R and pandas write first, unnamed under a header that names the rest."""
    names = [column.name for j, column in enumerate(table.columns[:2]) if j != table.label]
    return index == 0 and len(names) > 1 and not names[0] and bool(names[1])


def _is_id(table: Table, index: int, label: int) -> bool:
    column = table.columns[index]
    is_subscript = column.name == "i" and counts_rows(column)
    if not ((is_id_name(column.name) or is_subscript or _is_row_names(table, index)) and column.is_whole):
        return False
    # Ids may start again in each class, and real ones have the odd duplicate.
    known = ~np.isnan(column.numbers)
    pairs = set(zip(column.numbers[known].tolist(), table.columns[label].categories[1][known].tolist(), strict=True))
    return bool(len(pairs) >= 0.9 * np.count_nonzero(known))


def _repeats_label(table: Table, index: int, label: int) -> bool:
    """Whether the column is the label again: a code beside the class's name, or a label in a class's own file."""
    column, (names, codes) = table.columns[index], table.columns[label].categories
    # In a textbook's few points, a true feature can be constant in each class.
    rows_needed = 2 if index == label - 1 and index > 1 else 5
    at_an_end = table.stacked and index in (0, label - 1) and np.bincount(codes).min() >= rows_needed
    if not (((is_label_name(column.name) or at_an_end) and column.is_whole) or _gave_labels(table, index)):
        return False
    pairs = set(zip(column.categories[1].tolist(), codes.tolist(), strict=True))
    return len(pairs) == len(names) == len(column.categories[0])


def _gave_labels(table: Table, index: int) -> bool:
    """Whether labels that were given apart seem to be taken from this column."""
    if table.label is None or table.stacked:
        return False
    column = table.columns[index]
    if table.label_source and column.name == table.label_source:
        return True
    # In the plane, y and the last column are coordinates, which can equal the labels of a few points by chance.
    is_placed = table.label > 2 and (index == table.label - 1 or fold(column.name) == "y")
    is_placed |= bool(column.name) and len(table) >= 10
    return is_placed and np.array_equal(column.numbers, table.columns[table.label].numbers, equal_nan=True)
