"""Columns that name the samples rather than measure them."""

from itertools import groupby

import numpy as np

from linclass.reading.cells import spelled
from linclass.reading.column import Column
from linclass.reading.names import is_id_name
from linclass.reading.table import Table
from linclass_core.errors import InputError


def is_id(table: Table, index: int, label: int) -> bool:
    column = table.columns[index]
    is_subscript = column.name == "i" and column.numbers[0] in (0, 1) and counts_rows(column)
    has_the_name = is_id_name(column.name) or is_subscript or is_row_names(table, index)
    return has_the_name and _tells_samples_apart(column, table.columns[label])


def is_row_names(table: Table, index: int) -> bool:
    """Whether this is the column that R and pandas write first, unnamed under a header that names the rest."""
    names = [column.name for j, column in enumerate(table.columns[:2]) if j != table.label]
    return index == 0 and len(names) > 1 and not names[0] and bool(names[1])


def counts_rows(column: Column) -> bool:
    return bool((column.numbers[1:] == column.numbers[:-1] + 1).all())


def refuse_unnamed_id(table: Table, features: list[int], label: int) -> None:
    """Without a name, an id cannot be told from a feature that has the values of one."""
    if table.features_declared or len(features) < 2:
        return
    for index in features:
        column = table.columns[index]
        is_named = column.name and not table.starts_with_numbering
        if is_named or not _tells_samples_apart(column, table.columns[label]) or _are_years(column):
            continue
        others = [j for j in features if j != index]
        other_columns = [table.columns[j] for j in others]
        if _is_a_count(column, other_columns) or (index == features[0] and _is_a_code(column, other_columns)):
            examples = ", ".join(spelled(column.cell(row)) for row in range(3))
            raise InputError(
                f"Column {index + 1} ({examples}, ...) could be an id; "
                f"give --features {_ranges(others)} to leave it out, or --features {_ranges(features)} to keep it."
            )


def _tells_samples_apart(column: Column, label: Column) -> bool:
    """Ids may start again in each class, and real ones have the odd duplicate."""
    # The first rows rule out most columns of a large table at little cost.
    for rows in slice(1000), slice(None):
        numbers, codes = column.numbers[rows], label.categories.codes[rows]
        known = ~np.isnan(numbers)
        pairs = set(zip(numbers[known].tolist(), codes[known].tolist(), strict=True))
        if len(pairs) < 0.9 * np.count_nonzero(known) or not column.is_whole:
            return False
    return True


def _are_years(column: Column) -> bool:
    return bool(((column.numbers >= 1800) & (column.numbers <= 2100))[column.filled].all())


def _is_a_count(column: Column, others: list[Column]) -> bool:
    """Whether it mostly goes up by 1, or would if it were sorted. A textbook's few small points do so by chance."""
    if len(others) == 1 and (column.numbers <= 1).any():
        return False  # Points in the plane, as of hours and marks.
    among_small_numbers = all(other.is_whole and np.nanmax(other.numbers, initial=0) <= 20 for other in others)
    if len(column) < (10 if among_small_numbers else 6):
        return False
    is_shuffled = len(column) >= 8 and (np.diff(np.sort(column.numbers)) == 1).all()
    return bool(is_shuffled or np.mean(np.diff(column.numbers) == 1) >= 0.7)


def _is_a_code(column: Column, others: list[Column]) -> bool:
    """Whether its numbers are long, are not rounded as amounts are, and dwarf the measurements beside them."""
    numbers = column.numbers[np.isfinite(column.numbers)]
    if len(numbers) < 4 or numbers.min() < 0 or (numbers % 10 == 0).all():
        return False
    usual = float(np.median(numbers))
    sizes = [float(np.nanmedian(np.abs(other.numbers))) for other in others if not np.isnan(other.numbers).all()]
    if usual >= (10_000 if len(others) > 1 else 100_000):
        return usual > 5 * float(np.median(sizes or [0]))
    could_be_heights = numbers.max() < 250 and (np.diff(numbers) <= 0).any()
    if len(others) == 1 or could_be_heights or any(other.is_whole for other in others):
        return False
    return usual >= 100 and usual > 20 * max(sizes, default=0)


def _ranges(indices: list[int]) -> str:
    """The columns as --features takes them: 1,3-32."""
    texts = []
    for _, run in groupby(enumerate(indices), key=lambda pair: pair[1] - pair[0]):
        numbers = [index + 1 for _, index in run]
        texts.append(f"{numbers[0]}-{numbers[-1]}" if len(numbers) > 1 else str(numbers[0]))
    return ",".join(texts)
