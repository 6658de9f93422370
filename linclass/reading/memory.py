"""Data that is already in Python: arrays, lists, dicts of columns and data frames."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from numbers import Integral
from typing import Any

from linclass.reading.formats.arrays import as_array, column_of, columns_of
from linclass.reading.inference.selection import Reading, select
from linclass.reading.names import listed, shown
from linclass.reading.request import Request
from linclass.reading.table import Column, Table
from linclass_core.errors import InputError


def read_arrays(
    samples: object,
    labels: object = None,
    *,
    label: str | None = None,
    classes: Sequence[str] | None = None,
    features: Sequence[str] | None = None,
) -> Reading:
    """Read one sample from each row. Without `labels`, the label is a column, found as in a file."""
    request = Request.of(label, classes, features)
    numbered = _numbered_columns(samples)
    request = _by_new_names(request, numbered)
    columns = _columns(samples, numbered, request)
    if labels is None:
        return select(Table(columns), request)
    values = as_array(labels)
    count = len(Table(columns))
    if values.size != count or count not in values.shape:
        raise InputError(f"There are {count:,} samples but labels of shape {values.shape}; give one label for each.")
    source = _column_name(getattr(labels, "name", ""), numbered)
    return select(Table((*columns, column_of("", values.ravel())), label=len(columns), label_source=source), request)


def _has_columns(samples: object) -> bool:
    return isinstance(samples, Mapping) or (hasattr(samples, "columns") and hasattr(samples, "items"))


def _numbered_columns(samples: Any) -> dict[str, str]:
    """New names for the columns 0, 1, 2 of a frame made from an array; they are x1, x2, x3, as in the array."""
    numbers = [name for name in samples if isinstance(name, Integral)] if _has_columns(samples) else []
    return {str(number): f"x{int(number) + 1}" for number in numbers} if 0 in map(int, numbers) else {}


def _column_name(name: object, numbered: Mapping[str, str]) -> str:
    return numbered.get(str(name), str(name).strip())


def _by_new_names(request: Request, numbered: Mapping[str, str]) -> Request:
    """Where columns are called by numbers, a number is a name and never a place."""

    def renamed(name: str) -> str:
        if numbered and name.isdecimal() and name not in numbered:
            raise InputError(f"There is no column {shown(name)}; the numbered ones are {listed(list(numbered))}.")
        return _column_name(name, numbered)

    return replace(
        request,
        label=request.label and renamed(request.label),
        features=request.features and tuple(map(renamed, request.features)),
    )


def _columns(samples: Any, numbered: Mapping[str, str], request: Request) -> tuple[Column, ...]:
    if isinstance(samples, list | tuple) and samples and all(isinstance(row, Mapping) for row in samples):
        samples = {key: [row.get(key) for row in samples] for key in dict.fromkeys(k for row in samples for k in row)}
    if not _has_columns(samples):
        return columns_of(as_array(samples), request)
    named = [(_column_name(name, numbered), as_array(values)) for name, values in samples.items()]
    if any(values.ndim != 1 for _, values in named) or len({len(values) for _, values in named}) > 1:
        shapes = listed([f"{shown(name)} has shape {values.shape}" for name, values in named])
        raise InputError(f"Each column needs one value for each sample, but {shapes}.")
    return tuple(column_of(name, values) for name, values in named)
