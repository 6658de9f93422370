"""A run's file, or its rows in memory, as the numbers that the student wrote."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from linclass.marking.columns import readings
from linclass.marking.shape import Columns, Shape
from linclass.marking.tokens import Field, plain, with_decimal_points
from linclass.reading.cells import spelled
from linclass.reading.formats.arrays import as_array, as_cell
from linclass.reading.formats.content import TRACE, read_binary, read_bytes
from linclass.reading.formats.lines import Line, read_lines
from linclass.reading.formats.workbooks import Workbook
from linclass.reading.request import Request
from linclass_core import InputError
from linclass_core.analysis.marking.written import Rounded, Written

MOST_BYTES = 20 * 2**20
MOST_ROWS = 250_000


def read_run(name: str, shape: Shape) -> list[tuple[Written, bool]]:
    """Each way to read the file, and whether it is a guess. Of several sheets or arrays, the first that holds a run."""
    data = read_bytes(name)
    if len(data) > MOST_BYTES:
        raise InputError(
            f"A run may have {MOST_BYTES // 2**20} MB at most; print only the steps that change the weights."
        )
    errors = []
    for lines in _texts(name, data):
        try:
            return _read(lines, shape)
        except InputError as error:
            errors.append(error)
    raise errors[0] if errors else InputError("The file is empty.")


def read_rows(rows: object, shape: Shape) -> list[tuple[Written, bool]]:
    return _read(_array_lines(as_array(rows)), shape)


def _texts(name: str, data: bytes) -> Iterator[list[Line]]:
    content = read_binary(name, data, Request())
    if content is None:
        yield read_lines(data)
    elif isinstance(content, Workbook):
        for sheet in content.sheets.values():
            yield [Line(row.number, "\t".join(map(spelled, row.cells)).replace("\n", " ")) for row in sheet.rows()]
    else:
        for _, array in sorted(content.items(), key=lambda item: not item[0].lower().startswith(("w", "a"))):
            yield _array_lines(array)


def _array_lines(array: Any) -> list[Line]:
    rows = array.reshape(len(array), -1) if array.ndim > 1 and array.size else array.reshape(1, -1)
    _check_length(len(rows))
    return [Line(k, "\t".join(spelled(as_cell(value)) for value in row)) for k, row in enumerate(rows, 1)]


def _check_length(rows: int) -> None:
    if rows > MOST_ROWS:
        raise InputError(f"A run may have {MOST_ROWS:,} lines at most; print only the steps that change the weights.")


def _read(lines: Sequence[Line], shape: Shape) -> list[tuple[Written, bool]]:
    _check_length(len(lines))
    if TRACE.match("".join(line.text[:100] for line in lines[:3])):
        raise InputError("This is a saved trace, not a student's run; use verify --trace FILE.")
    lines = with_decimal_points([Line(number, plain(text)) for number, text in lines])
    return [(_written(columns), columns.is_guess) for columns in readings(lines, shape)]


def _written(columns: Columns) -> Written:
    rows = columns.weights
    targets = columns.targets[: len(rows)] if abs(len(columns.targets) - len(rows)) <= 1 else []
    places = [each.place for row in (*rows, *targets) for each in row.numbers if each.place is not None]
    return Written(
        _rounded(rows),
        np.array([row.line for row in rows]),
        _step_numbers(rows, columns.steps),
        _rounded(targets) if targets else None,
        max(-min(places, default=0), 0),
        bias=columns.bias,
    )


def _step_numbers(rows: list[Field], steps: dict[int, float]) -> Any:
    """A number may stand on a line above its weights."""
    lines, numbers = np.array(sorted(steps)), np.array([steps[line] for line in sorted(steps)])
    if not steps or not ((numbers >= 0) & (numbers < 1e9)).all():
        return None
    found = np.searchsorted(lines, [row.line for row in rows], side="right") - 1
    return np.where(found < 0, 0, numbers[found]).astype(int)


def _rounded(rows: Iterable[Field]) -> Rounded:
    """A number with decimals is judged to its own. A whole number has lost its zeros, so it has those of the rest."""
    values, places, digits = np.array([row.numbers for row in rows], dtype=float).transpose(2, 0, 1)
    has_decimals = ~np.isnan(places)
    # A program prints whole numbers as 3.0, so a file that has no others rounds nothing.
    if not (values != np.floor(values))[has_decimals].any():
        return Rounded(values, np.zeros_like(values))
    with np.errstate(all="ignore"):
        by_digits = np.floor(np.log10(np.abs(np.nan_to_num(values)))) + 1 - max(digits[has_decimals].max(), 3)
        usual = np.minimum(np.maximum(places[has_decimals].min(), by_digits), 0)
        # Where floating point is printed in full, a short number is short because it is exact.
        own = np.where(has_decimals & (digits.max() < 12), places, usual)
        return Rounded(values, np.where(digits > 0, 0.5 * 10.0**own, 0.0))
