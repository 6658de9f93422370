"""Labels that come apart from their samples: in a list, or in a file of their own."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from linclass.reading.cells import ASKED, Cell, filled_cells, is_number, read_cells
from linclass.reading.column import Column
from linclass.reading.formats.arrays import column_of
from linclass.reading.formats.content import Content
from linclass.reading.formats.grid import HEAD_ROWS, SPACES, Grid
from linclass.reading.formats.workbooks import Workbook
from linclass.reading.inference.ids import is_row_names
from linclass.reading.inference.labels import find_label
from linclass.reading.inference.one_hot import one_hot_label
from linclass.reading.inference.tables import table_of
from linclass.reading.names import counted, fold, is_class_name, is_id_name, is_kind_name, is_label_name
from linclass.reading.request import Request
from linclass.reading.table import Table
from linclass_core.errors import InputError


def lone_list(content: Content, request: Request) -> Table | None:
    """The one row or column that a file holds, if it holds no more than that and ids, as the table's label."""
    if isinstance(content, Workbook) and len(content.sheets) == 1:
        (content,) = content.sheets.values()
    if isinstance(content, dict) and len(content) == 1:
        (array,) = content.values()
        if not array.dtype.names and array.size in array.shape:
            return replace(Table.of([column_of("", array.ravel())]), label=0)
    if not isinstance(content, Grid) or not content.height:
        return None
    head = [_values(row.cells, content) for row in islice(content.rows(), HEAD_ROWS)]
    if all(len(values) <= 1 for values in head):
        request.check_shape(content.height - 1, 1)
        return _listed([" ".join(filled_cells(row.cells)) for row in content.rows()], "row", request)
    if content.height == 1:
        return _listed(head[0], "column", request)
    if all(len(values) <= 2 for values in head) and (len(head[0]) == 1 or is_id_name(head[0][0])):
        table = table_of(content, Request(needs_label=False, transpose=False))
        if len(table.columns) == 2 and (is_id_name(table.columns[0].name) or is_row_names(table, 0)):
            return replace(table, label=1)
    return None


def labels_in(content: Content, request: Request) -> Table:
    """A file of labels. Among several columns, the label is found as in any table."""
    table = lone_list(content, request)
    if table is not None and request.label is None:
        return table
    own = Request(label=request.label, transpose=False)
    table = table_of(content, own)
    if request.label is None and len(table.columns) > 2 and (label := one_hot_label(table.columns)) is not None:
        return replace(table, columns=(label,), label=0)
    return replace(table, label=find_label(table, own))


def fitted(labels: Table, samples: Table, request: Request) -> Column:
    """The labels with one more or one fewer, where the number of samples shows that the first was misjudged.

    pandas heads them with a 0, and a class of one sample passes for a header.
    """
    assert labels.label is not None
    column = labels.columns[labels.label]
    has_header = request.header or any(each.name for each in samples.columns)
    if has_header and not column.name and len(column) == len(samples) + 1 and column.numbers[0] == 0:
        return column.take(slice(1, None))
    is_a_name = is_label_name(column.name) or is_kind_name(column.name) or len(labels.columns) > 1
    could_be_a_class = column.name == "0" or (column.name and column.is_text and not is_a_name)
    if could_be_a_class and len(column) == len(samples) - 1 and (request.like is not None or len(column) < 10):
        return Column("", *read_cells([column.name, *map(column.cell, range(len(column)))]))
    return column


def with_labels(samples: Table, labels: Table, request: Request) -> Table:
    if samples.label is not None:
        raise InputError("The data has labels of its own, so it takes no others.")
    column = fitted(labels, samples, request)
    if len(column) != len(samples):
        raise InputError(
            f"There are {counted(len(samples), 'sample')} but {counted(len(column), 'label')}; give one label for each."
        )
    _check_ids(samples, labels)
    return replace(samples.with_label(replace(column, name="")), label_source=column.name)


def _values(cells: Sequence[Cell], grid: Grid) -> list[str]:
    values = filled_cells(cells)
    name = " ".join(values)
    is_one_name = is_class_name(name) or not any(map(is_number, values))
    return [name] if is_one_name and grid.delimiter == SPACES and grid.height > 1 else values


def _listed(values: list[str], unit: str, request: Request) -> Table:
    """The first value is a header if it could be no class: a word or pandas' 0, once, before two classes."""
    first, *rest = values or [""]
    could_be_a_name = not is_number(first) or (first == "0" and unit == "row")
    is_apart = could_be_a_name and first not in rest and len(set(rest) - {ASKED}) > 1
    if request.like is not None:
        is_apart = not is_number(first) and first not in rest and bool(rest)  # A test set may have one class.
    has_header = request.header is not False and (is_apart or is_label_name(first))
    column = Column(first, *read_cells(rest)) if has_header else Column("", *read_cells(values))
    return replace(Table.of([column], unit), label=0)


def _check_ids(samples: Table, labels: Table) -> None:
    """Labels go by their order, so ids that both files have must agree."""
    ids = {fold(column.name): column for column in labels.columns if is_id_name(column.name)}
    for column in samples.columns:
        other = ids.get(fold(column.name))
        if other is None or len(other) != len(column):
            continue
        differs = (column.words != other.words) | (np.nan_to_num(column.numbers) != np.nan_to_num(other.numbers))
        if differs.any():
            place = samples.places.describe(int(differs.argmax()))
            raise InputError(f"The samples and the labels differ in their ids from {place}; put both in one order.")
