"""Labels as neural networks take them: a column for each class, with a 1 in the sample's own."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linclass.reading.column import Column
from linclass.reading.inference.labels import label_choices
from linclass.reading.names import is_label_name
from linclass.reading.request import Request
from linclass.reading.table import Table
from linclass_core.data.limits import MAX_CLASSES
from linclass_core.errors import InputError


def one_hot_label(columns: Sequence[Column]) -> Column | None:
    """The label that the columns spell, if they do. Unnamed ones are the classes 1, 2, 3; of two, 0 and 1."""
    if len(columns) < 2 or any(column.count_values(2) > 2 for column in columns):
        return None
    is_asked = np.any([column.is_asked for column in columns], axis=0)
    values = np.column_stack([column.numbers for column in columns])
    known = values[~is_asked]
    if not len(known) or not np.isin(known, (0, 1)).all() or (known.sum(axis=1) != 1).any():
        return None
    names = [column.name or str(number) for number, column in enumerate(columns, int(len(columns) > 2))]
    return Column.of_classes(names, np.where(is_asked, -1, values.argmax(axis=1)))


def with_one_hot_label(table: Table, request: Request) -> Table:
    """The table with one label in place of three or more such columns at its end."""
    if table.label is not None or request.label is not None:
        return table
    features = {j for name in request.features or () for j in table.find_all(name)}
    width = len(table.columns)
    starts = range(width - 3, max(0, width - MAX_CLASSES - 1, *features), -1)
    if request.like is not None:
        starts = range(width - request.like.one_hot_width, width)[:1]
    for start in starts:
        label = one_hot_label(table.columns[start:])
        if label is None or (request.like is None and len(label.categories.names) < width - start):
            continue
        rest = replace(table, columns=table.columns[:start])
        titles = table.titles(range(start, width))
        if request.like is None:
            _refuse_other_label(rest, titles, request)
        table = replace(rest.with_label(label), one_hot_width=width - start)
        return table.with_remark(f"The class is the one of {titles} that holds a 1.")
    return table


def _refuse_other_label(rest: Table, titles: str, request: Request) -> None:
    """The columns may as well spell a feature, such as a colour."""
    for j in label_choices(rest, request):
        column = rest.columns[j]
        if column.is_text or column.count_values(2) == 2 or is_label_name(column.name) or column.has_codes:
            raise InputError(
                f"The label could be {rest.title(j)}, or the one of {titles} that holds a 1; "
                f"give --label {j + 1}, or else name the other columns with --features."
            )
