"""One table for each class, be they files, sheets or matrices, as one table with a label."""

from collections.abc import Mapping, Sequence

import numpy as np

from linclass.reading.cells import no_words, read_cells
from linclass.reading.names import fold, is_label_name, listed, shown
from linclass.reading.table import Column, Table
from linclass_core.errors import InputError


def stack(tables: Mapping[str, Table]) -> Table:
    """The names of the tables become the names of the classes."""
    parts = {name: _own_columns(name, table) for name, table in tables.items()}
    if len({len(columns) for columns in parts.values()}) > 1:
        widths = listed([f"{shown(name)} has {len(columns)}" for name, columns in parts.items()])
        raise InputError(f"The classes need the same number of columns, but {widths}.")
    headers = [[column.name for column in columns] for columns in parts.values()]
    header = next((names for names in headers if any(names)), headers[0])
    aligned = zip(*(_in_order(columns, header) for columns in parts.values()), strict=True)
    columns = [_joined(name, pieces) for name, pieces in zip(header, aligned, strict=True)]

    names, sizes = list(tables), [len(table) for table in tables.values()]
    owners, starts = np.repeat(np.arange(len(sizes)), sizes), np.cumsum([0, *sizes])
    numbers, words = read_cells(names)
    # A file may be called NA, and still be a class.
    words = np.where(np.isnan(numbers), np.array(names, dtype=object), words)

    def locate(row: int) -> str:
        name = names[owners[row]]
        return f"{tables[name].locate(int(row - starts[owners[row]]))} of {shown(name)}"

    return Table(
        (*columns, Column("", numbers[owners], words[owners])),
        locate,
        label=len(columns),
        stacked=True,
        left_out=tuple(f"{item} in {shown(name)}" for name, table in tables.items() for item in table.left_out),
        remarks=tuple(dict.fromkeys(remark for table in tables.values() for remark in table.remarks)),
    )


def _own_columns(name: str, table: Table) -> list[Column]:
    for j, column in enumerate(table.columns):
        if (j == table.label or is_label_name(column.name)) and column.count_values(2) == 2:
            raise InputError(f"{shown(name)} has two classes of its own, in {table.title(j)}; give it alone.")
    return list(table.columns)


def _in_order(columns: list[Column], header: list[str]) -> list[Column]:
    """Columns that have the header's names are matched by name; others, by position."""
    by_name, wanted = {fold(column.name): column for column in columns}, [fold(name) for name in header]
    if sorted(by_name) == sorted(wanted):
        return [by_name[name] for name in wanted]
    for name, column in zip(wanted, columns, strict=True):
        if name and name in by_name and by_name[name] is not column:
            raise InputError(f"The classes have the column '{shown(name)}' in different places; give them one header.")
    return columns


def _joined(name: str, parts: Sequence[Column]) -> Column:
    """The parts one below the other."""
    numbers = np.concatenate([part.numbers for part in parts])
    has_words = any(part.is_word.any() for part in parts)
    words = np.concatenate([part.words for part in parts]) if has_words else no_words(len(numbers))
    return Column(name, numbers, words, any(part.nominal for part in parts))
