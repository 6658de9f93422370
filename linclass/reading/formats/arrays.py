"""Arrays as columns."""

from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from linclass.reading.cells import Cell, no_words, read_cells
from linclass.reading.column import Column
from linclass.reading.request import Request
from linclass_core.errors import InputError
from linclass_core.numerics.arrays import Vector

Variables: TypeAlias = dict[str, NDArray[Any]]
"""Arrays by their names, as in a .mat file."""


def as_array(values: Any) -> NDArray[Any]:
    if hasattr(values, "toarray"):
        Request().check_shape(min(values.shape), max(values.shape))
        values = values.toarray()
    if isinstance(values, np.ma.MaskedArray):
        values = np.where(np.ma.getmaskarray(values), np.array(None), values.data.astype(object))
    try:
        array = np.asarray(values)
    except ValueError:
        raise InputError("The rows are not all of one length; each sample needs the same features.") from None
    # Among words, numpy spells numbers as words too, and True as a number.
    return np.asarray(values, dtype=object) if array.dtype.kind == "U" else array


def is_records(values: object) -> bool:
    return isinstance(values, list | tuple) and bool(values) and all(isinstance(row, Mapping) for row in values)


def record_columns(records: Sequence[Mapping[Any, object]]) -> dict[Any, list[object]]:
    """The values under each key, with None where a record lacks it."""
    keys = dict.fromkeys(key for record in records for key in record)
    Request().check_shape(len(records), len(keys))
    return {key: [record.get(key) for record in records] for key in keys}


def as_cell(value: object) -> Cell:
    """A value from a sheet or from Python. Truth values and dates are words."""
    if isinstance(value, np.floating):
        return float(str(value))
    if isinstance(value, Real) and not isinstance(value, bool):
        # An integer can be too large for a float; its digits read as infinity.
        return str(value) if isinstance(value, int) and value.bit_length() > 1000 else float(value)
    if isinstance(value, str) and value.isspace():
        return ""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return "" if value is None else str(value)


def column_of(name: str, values: NDArray[Any]) -> Column:
    if values.dtype.kind == "c":
        raise InputError("The data has complex numbers; give their real and imaginary parts as two features.")
    if values.dtype.kind == "f" and values.dtype.itemsize < 8:
        return Column(name, _as_printed(values), no_words(len(values)))
    if values.dtype.kind in "iuf":
        return Column(name, values.astype(float, copy=False), no_words(len(values)))
    return Column(name, *read_cells([as_cell(value) for value in values]))


def _as_printed(values: NDArray[Any]) -> Vector:
    """Short floats as the decimals they print as: 0.1, not 0.10000000149. Going through text is far slower."""
    result = values.astype(float)
    left = np.flatnonzero(np.isfinite(result) & (result != 0))
    fewest = np.finfo(values.dtype).precision
    for digits in range(fewest, fewest + 4):
        wide = result[left]
        places = digits - 1 - np.floor(np.log10(np.abs(wide)))
        scale = 10.0 ** np.abs(places)
        rounded = np.where(places >= 0, np.rint(wide * scale) / scale, np.rint(wide / scale) * scale)
        with np.errstate(over="ignore"):
            # Powers of ten are exact only up to 1e22.
            fits = (rounded.astype(values.dtype) == values[left]) & (np.abs(places) <= 22)
        result[left[fits]] = rounded[fits]
        left = left[~fits]
    result[left] = values[left].astype(str).astype(float)
    return result


def columns_of(matrix: NDArray[Any], request: Request) -> tuple[Column, ...]:
    """The columns of a matrix; a vector is one column, and a record array has names for them."""
    if matrix.ndim not in (1, 2):
        raise InputError(f"The samples must be a table with one in each row, not an array of shape {matrix.shape}.")
    if matrix.dtype.names:
        return tuple(
            column_of(name, matrix[name].ravel()) for name in matrix.dtype.names if not matrix.dtype[name].shape
        )
    matrix = matrix[:, None] if matrix.ndim == 1 else matrix
    request.check_shape(len(matrix), matrix.shape[1], matrix.shape[1] - 1)
    if matrix.dtype == bool:
        matrix = matrix.astype(float)
    return tuple(column_of("", values) for values in matrix.T)
