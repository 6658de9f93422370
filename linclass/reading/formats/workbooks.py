"""Excel and OpenDocument workbooks."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from linclass.reading.formats.arrays import as_cell
from linclass.reading.formats.grid import Grid, Row
from linclass.reading.names import shown
from linclass_core.errors import InputError

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

WIDEST_GAP = 20
"""More empty columns than this lead only to a stray cell, and are not carried along with every row."""


@dataclass(frozen=True)
class Workbook:
    sheets: dict[str, Grid]
    """Those that are visible and not blank."""


def read_workbook(data: bytes) -> Workbook:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            sheets = {
                about.name: _grid(_sheet(workbook, about.name))
                for about in workbook.sheets_metadata
                if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible
            }
    except PasswordError:
        raise InputError("This workbook has a password; save a copy without one.") from None
    except CalamineError as error:
        raise InputError("This is not a workbook that can be read; save it as .xlsx or .csv.") from error
    return Workbook({name: grid for name, grid in sheets.items() if grid.height})


def _sheet(workbook: "CalamineWorkbook", name: str) -> "CalamineSheet":
    from python_calamine import CalamineError

    try:
        return workbook.get_sheet_by_name(name, load_merged_cells=False)
    except CalamineError as error:
        if "Cell limit exceeded" not in str(error):
            raise
        raise InputError(
            f"The sheet '{shown(name)}' has a stray cell far from its table; "
            "delete the cell that Ctrl+End leads to, or copy the table to a new workbook."
        ) from None


def _grid(sheet: "CalamineSheet") -> Grid:
    """A sheet reaches as far as its last stray space, so its size is counted rather than asked for."""
    height = 0
    used: set[int] = set()
    for _, values in _filled_rows(sheet):
        height += 1
        if len(values) - values.count("") > sum(values[j] != "" for j in used):
            used.update(j for j, value in enumerate(values) if _is_filled(value))
    kept = sorted({j for last in used for j in range(max(0, last - WIDEST_GAP), last + 1)})

    def rows() -> Iterator[Row]:
        for number, values in _filled_rows(sheet):
            chosen = (values[j] for j in kept)
            yield Row(number, [value if type(value) is float else as_cell(value) for value in chosen])

    return Grid(rows, height, unit="row")


def _filled_rows(sheet: "CalamineSheet") -> Iterator[tuple[int, Sequence[object]]]:
    for number, values in enumerate(sheet.iter_rows() if sheet.height else (), 1):
        if values.count("") < len(values) and any(map(_is_filled, values)):
            yield number, values


def _is_filled(value: object) -> bool:
    return not isinstance(value, str) or bool(value.strip())
