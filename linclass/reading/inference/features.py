"""Which columns are features, and why the others are not."""

from itertools import count

import numpy as np

from linclass.reading.cells import NO_NUMBER, is_number
from linclass.reading.inference.ids import is_id, is_row_names, refuse_unnamed_id
from linclass.reading.names import fold, is_label_name, shown
from linclass.reading.request import Request
from linclass.reading.table import Omission, Table
from linclass_core.data.limits import check_size
from linclass_core.errors import InputError
from linclass_core.numerics.arrays import Mask


def feature_names(table: Table, label: int) -> list[str]:
    """A name for each column. Unnamed number columns are x1, x2, ..., whichever of them are chosen."""
    taken = {fold(column.name) for column in table.columns}
    names = []
    numbers = count(1)
    for j, column in enumerate(table.columns):
        name = " ".join(column.name.split())
        if j != label and not column.is_text and column.filled.any() and not is_row_names(table, j):
            fresh = f"x{next(numbers)}"
            name = name or (table.name(j) if fresh in taken else fresh)
        names.append(name)
    return names


def find_features(table: Table, label: int, request: Request) -> tuple[list[int], list[Omission]]:
    """The feature columns, and the columns left out for each reason."""
    if request.features:
        return _requested(table, label, request.features), []
    reasons: dict[str, list[int]] = {}
    for j, column in enumerate(table.columns):
        if j != label and (column.name or column.filled.any()):
            reasons.setdefault(_reason_to_leave_out(table, j, label), []).append(j)
    features = reasons.pop("", [])
    if not features:
        raise InputError("No column of numbers is left as a feature; the data needs one beside its label and ids.")
    refuse_unnamed_id(table, features, label)
    return features, [table.omission(columns, reason) for reason, columns in reasons.items()]


def check_numbers(table: Table, index: int, rows: Mask) -> None:
    """Refuse a typo or an infinity in these rows of a feature."""
    column = table.columns[index]
    for row in np.flatnonzero(rows & (column.is_word | np.isinf(column.numbers))):
        word = column.words[row]
        place = f"in {table.title(index)}, {table.places.describe(int(row))},"
        if not word:
            raise InputError(f"The value {place} is infinite; correct it, or choose other columns with --features.")
        if is_number(word):
            raise InputError(
                f"'{shown(word)}' {place} could have decimals or thousands; "
                "write such numbers without a thousands mark, or with a fourth decimal."
            )
        if not NO_NUMBER.fullmatch(word):
            raise InputError(
                f"'{shown(word)}' {place} is not a number; correct it, or choose other columns with --features."
            )


def _requested(table: Table, label: int, wanted: tuple[str, ...]) -> list[int]:
    aliases = feature_names(table, label)
    features: list[int] = []
    for name in wanted:
        found = table.find_all(name, aliases)
        if not found or (table.stacked and label in found):
            raise table.no_such_column(name, "--features")
        features += found
    check_size(0, len(features))
    for j in features:
        if j == label:
            raise InputError(f"--features includes {table.title(j)}, which is the label; leave it out.")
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
    if is_id(table, index, label):
        return "id"
    if _repeats_label(table, index, label):
        return "repeats the label"
    return ""


def _repeats_label(table: Table, index: int, label: int) -> bool:
    """Whether the column is the label again: a code beside the class's name, or a label in a class's own file."""
    column = table.columns[index]
    names, codes = table.columns[label].categories
    # In a textbook's few points, a true feature can be constant in each class.
    rows_needed = 2 if index == label - 1 and index > 1 else 5
    at_an_end = table.stacked and index in (0, label - 1) and np.bincount(codes[codes >= 0]).min() >= rows_needed
    if not (((is_label_name(column.name) or at_an_end) and column.is_whole) or _gave_labels(table, index)):
        return False
    pairs = set(zip(column.categories.codes[codes >= 0].tolist(), codes[codes >= 0].tolist(), strict=True))
    return len(pairs) == len(names) == len(column.categories.names)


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
