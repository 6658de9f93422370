"""One table for each class, be they files, sheets or matrices, as one table with a label."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from linclass.reading.cells import no_words
from linclass.reading.column import Column
from linclass.reading.inference.summaries import MENTION
from linclass.reading.names import (
    HELD_OUT,
    SPECIES_NAME,
    fold,
    is_class_name,
    is_label_name,
    listed,
    shown,
    shown_file,
    shown_list,
)
from linclass.reading.request import Request
from linclass.reading.table import Omission, Place, Places, Table
from linclass_core.errors import InputError


def stack(tables: Mapping[str, Table], origins: Sequence[str] = ()) -> Table:
    """The names of the tables become the names of the classes. `origins` are what else messages should call them."""
    for name, table in tables.items():
        _refuse_own_classes(name, table)
    if len({len(table.columns) for table in tables.values()}) > 1:
        widths = listed([f"{shown(name, tables)} has {len(table.columns)}" for name, table in tables.items()])
        raise InputError(f"The classes need the same number of columns, but {widths}.")
    parts = list(tables.values())
    origins = origins or list(tables)
    part_of = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
    whole = joined(parts).with_label(Column.of_classes(list(tables), part_of))
    return replace(
        whole,
        places=replace(whole.places, origins=np.array(origins, dtype=object)[part_of]),
        stacked=True,
        starts_with_numbering=all(part.starts_with_numbering for part in parts),
        omissions=tuple(
            _in(origin, omission) for origin, part in zip(origins, parts, strict=True) for omission in part.omissions
        ),
        remarks=tuple(dict.fromkeys(remark for part in parts for remark in part.remarks)),
    )


def refuse_odd_part(tables: Mapping[str, Table], kind: str, request: Request) -> None:
    """Ask about a sheet or a variable among several that may be the user's working, such as means or a covariance."""
    if len(tables) < 3 or request.classes or request.like is not None or all(map(is_class_name, tables)):
        return
    largest = max(map(len, tables.values()))
    for name, table in tables.items():
        is_small = len(table) <= max(len(tables), len(table.columns)) and 2 * len(table) <= largest
        if is_small or MENTION.search(name) or HELD_OUT.search(name):
            raise InputError(
                f"The {kind} '{shown(name, tables)}' may be no class of its own; "
                f"name the classes among {shown_list(list(tables), 10)} with --classes."
            )


def joined(parts: Sequence[Table]) -> Table:
    """Tables of one width, one below the other."""
    headers = [[column.name for column in part.columns] for part in parts]
    header = next((names for names in headers if any(names)), headers[0])
    aligned = zip(*(_in_order(list(part.columns), header) for part in parts), strict=True)
    columns = tuple(_joined_column(name, pieces) for name, pieces in zip(header, aligned, strict=True))
    units = {part.places.unit for part in parts}
    numbers = np.concatenate([part.places.numbers for part in parts])
    return Table(columns, Places(units.pop() if len(units) == 1 else "row", numbers, no_words(len(numbers))))


def _in(origin: str, omission: Omission) -> Omission:
    rows = tuple(Place(origin, row.number) for row in omission.rows)
    return replace(omission, text=f"{omission.text} in {shown_file(origin)}", rows=rows)


def _refuse_own_classes(name: str, table: Table) -> None:
    for j, column in enumerate(table.columns):
        is_named = is_label_name(column.name) or SPECIES_NAME.fullmatch(fold(column.name))
        count = column.count_values(2) if j == table.label or is_named else 0
        if count == 2 or (count > 2 and (j == table.label or column.has_few_values)):
            raise InputError(
                f"{shown(name)} has {'two' if count == 2 else 'several'} classes of its own, in {table.title(j)}; "
                "give it alone, with --test if it is a test set, or with --labels if it holds the labels."
            )


def _in_order(columns: list[Column], header: list[str]) -> list[Column]:
    """Columns that have the header's names are matched by name; others, by position."""
    by_name = {fold(column.name): column for column in columns}
    wanted = [fold(name) for name in header]
    if sorted(by_name) == sorted(wanted):
        return [by_name[name] for name in wanted]
    for name, column in zip(wanted, columns, strict=True):
        if name and name in by_name and by_name[name] is not column:
            raise InputError(f"The classes have the column '{shown(name)}' in different places; give them one header.")
    return columns


def _joined_column(name: str, parts: Sequence[Column]) -> Column:
    numbers = np.concatenate([part.numbers for part in parts])
    has_words = any(part.has_words for part in parts)
    words = np.concatenate([part.words for part in parts]) if has_words else no_words(len(numbers))
    return Column(name, numbers, words, any(part.nominal for part in parts))
