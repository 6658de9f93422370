"""Excel and OpenDocument workbooks."""

import io
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from linclass.reading.formats.arrays import as_cell
from linclass.reading.inference.grid import Row, tabulate
from linclass.reading.inference.labels import label_choices
from linclass.reading.inference.stacking import stack
from linclass.reading.names import fold, listed, shown
from linclass.reading.request import Request
from linclass.reading.table import Table
from linclass_core.errors import InputError

if TYPE_CHECKING:
    from python_calamine import CalamineSheet


def read_workbook(data: bytes, request: Request) -> Table:
    """The first sheet that has a label; where none has, each sheet is a class."""
    tables = dict(_tables(data, request))
    if not tables:
        raise InputError("No sheet has rows of numbers; the data needs one sample in each row.")
    if len(tables) == 1:
        return next(iter(tables.values()))
    # A cover sheet can have a number or two.
    tables = {name: table for name, table in tables.items() if len(table) >= 4} or tables
    named = {name: table for name, table in tables.items() if fold(name) in map(fold, request.classes or ())}
    if len(named) == 2:
        return stack(named)
    labelled = [name for name, table in tables.items() if _has_label(table, request)]
    if not labelled and len(tables) > 1 and not request.one_class:
        return stack(tables)
    name = (labelled or list(tables))[0]
    others = [shown(other) for other in tables if other != name]
    remark = f"The sheet is '{shown(name)}'{f', not {listed(others, 5)}' if others else ''}."
    return replace(tables[name], remarks=(remark,))


def _has_label(table: Table, request: Request) -> bool:
    if request.label is not None:
        return table.find(request.label) is not None
    columns = [table.columns[j] for j in label_choices(table, request)]
    return any(c.count_values(2) == 2 or (c.is_text and 2 < c.count_values(30) <= len(table) / 3) for c in columns)


def _tables(data: bytes, request: Request) -> Iterator[tuple[str, Table]]:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            for about in workbook.sheets_metadata:
                if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
                    sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
                    table = tabulate(_rows(sheet), sheet.height, request, unit="row") if sheet.height else None
                    if table:
                        yield about.name, table
    except PasswordError:
        raise InputError("This workbook has a password; save a copy without one.") from None
    except CalamineError as error:
        raise InputError("This is not a workbook that can be read; save it as .xlsx or .csv.") from error


def _rows(sheet: "CalamineSheet") -> Iterator[Row]:
    for number, values in enumerate(sheet.iter_rows(), 1):
        yield number, [value if type(value) is float else as_cell(value) for value in values]
