"""Whatever a file holds, as one table."""

from linclass.reading.formats.content import Content
from linclass.reading.formats.grid import Grid
from linclass.reading.formats.workbooks import Workbook
from linclass.reading.inference.blocks import refuse_blocks
from linclass.reading.inference.labels import class_keys, holds_several_classes, label_choices, stands_out
from linclass.reading.inference.orientation import TRANSPOSED, is_transposed_grid, refuse_wide_classes, transposed
from linclass.reading.inference.stacking import refuse_odd_part, stack
from linclass.reading.inference.tabulation import tabulate
from linclass.reading.inference.variables import table_of_variables
from linclass.reading.names import HELD_OUT, fold, is_class_name, shown, shown_list
from linclass.reading.request import Request, refuse_option
from linclass.reading.table import Table
from linclass_core.errors import InputError


def table_of(content: Content, request: Request) -> Table:
    if isinstance(content, Workbook):
        return _table_of_workbook(content, request)
    if isinstance(content, Grid):
        table = _table_of_grid(content, request)
        if table is None:
            raise InputError("There are no rows of numbers; the data needs one sample in each line.")
        refuse_blocks(table, content, request)
        return table
    refuse_option("header", request.header, because="this is not a text table or a sheet")
    if isinstance(content, Table):
        refuse_option("transpose", request.transpose, because="this format says what the samples are")
        return content
    return table_of_variables(content, request)


def _table_of_grid(grid: Grid, request: Request) -> Table | None:
    if not grid.height or not is_transposed_grid(grid, request):
        return tabulate(grid, request)
    table = tabulate(transposed(grid, request), request)
    return None if table is None else table.with_remark(TRANSPOSED)


def _table_of_workbook(workbook: Workbook, request: Request) -> Table:
    """The first sheet that has a label; where none has, each sheet is a class."""
    tables = _tables_of_sheets(workbook, request)
    is_alone = len(tables) == 1
    if request.like is not None:
        tables = {name: table for name, table in tables.items() if HELD_OUT.search(name)} or tables
    tables = _without_covers(tables)
    named = {name: table for name, table in tables.items() if fold(name) in map(fold, request.classes or ())}
    if len(named) == len(request.classes or ()) > 0 and request.like is None:
        return stack(named)
    large = {name: table for name, table in tables.items() if len(table) >= 4} or tables
    labelled = [name for name, table in large.items() if _has_label(table, request)]
    if len(tables) > 1 and all(map(is_class_name, tables)) and request.label is None:
        # A feature can well have two values within one class.
        labelled = [name for name in labelled if _has_sure_label(tables[name], request)]
    if not labelled and len(tables) > 1 and request.needs_label:
        refuse_wide_classes(tables.values(), request)
        refuse_odd_part(tables, "sheet", request)
        return stack(tables)
    name = (labelled or list(tables))[0]
    if request.like is not None and request.like.stacked and fold(name) in class_keys(request.like.columns[-1]):
        return stack({name: tables[name]})
    refuse_blocks(tables[name], workbook.sheets[name], request)
    if is_alone:
        return tables[name]
    others = [other for other in tables if other != name]
    not_others = f", not {shown_list(others, 5)}" if others else ""
    return tables[name].with_remark(f"The sheet is '{shown(name)}'{not_others}.")


def _without_covers(tables: dict[str, Table]) -> dict[str, Table]:
    """A cover sheet can have a number or two. A small class has a class's name, or the header of the others."""
    headers = [[column.name for column in table.columns] for table in tables.values() if len(table) >= 4]

    def is_data(name: str, table: Table) -> bool:
        header = [column.name for column in table.columns]
        is_alike = header in headers and (any(header) or len(header) > 1)
        return len(table) >= 4 or is_alike or is_class_name(name)

    return {name: table for name, table in tables.items() if is_data(name, table)} if headers else tables


def _tables_of_sheets(workbook: Workbook, request: Request) -> dict[str, Table]:
    tables: dict[str, Table] = {}
    for name, grid in workbook.sheets.items():
        has_data = any(len(table) >= 4 and _has_label(table, request) for table in tables.values())
        try:
            table = _table_of_grid(grid, request)
        except InputError as error:
            if has_data and not request.classes:
                continue  # What follows the data is the user's own work on it.
            raise InputError(f"Sheet '{shown(name)}': {error}") from None
        if table is not None:
            tables[name] = table
    if not tables:
        raise InputError("No sheet has rows of numbers; the data needs one sample in each row.")
    return tables


def _has_sure_label(table: Table, request: Request) -> bool:
    choices = [j for j in label_choices(table, request) if len(table) >= 4 and stands_out(table, j)]
    return table.label is not None or any(table.columns[j].is_whole for j in choices)


def _has_label(table: Table, request: Request) -> bool:
    if table.label is not None:
        return True
    if request.label is not None:
        return table.find(request.label) is not None
    if request.like is not None:
        return not request.like.stacked
    choices = {j: table.columns[j] for j in label_choices(table, request)}
    return any(
        column.count_values(2) == 2 or (column.is_text and column.has_few_values) or holds_several_classes(table, j)
        for j, column in choices.items()
    )
