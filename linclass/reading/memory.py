"""Data that is already in Python: arrays, lists, dicts of columns and data frames."""

import os
from collections.abc import Mapping
from dataclasses import replace
from numbers import Integral
from typing import Any

from linclass.reading.cells import spelled
from linclass.reading.column import Column
from linclass.reading.files import read_labels
from linclass.reading.formats.arrays import as_array, as_cell, column_of, columns_of, is_records, record_columns
from linclass.reading.inference.labels_apart import with_labels
from linclass.reading.inference.one_hot import one_hot_label
from linclass.reading.inference.selection import Reading, select
from linclass.reading.names import listed, shown
from linclass.reading.request import Request, refuse_option
from linclass.reading.table import Table, range_in
from linclass_core.errors import InputError


def read_arrays(samples: Any, labels: object = None, **options: Any) -> Reading:
    """Read one sample from each row. `labels` are values or a file of them; without them, the label is a column."""
    request = Request.of(**options)
    if is_records(samples):
        samples = record_columns(samples)
    request = _by_new_names(request, _numbered_columns(samples))
    table = table_in_memory(samples, labels, request)
    return select(table, replace(request, label=None) if isinstance(labels, str | os.PathLike) else request)


def table_in_memory(samples: Any, labels: object, request: Request) -> Table:
    if is_records(samples):
        samples = record_columns(samples)
    numbered = _numbered_columns(samples)
    table = Table.of(_named_columns(samples, numbered, request) if has_columns(samples) else _columns(samples, request))
    if labels is None:
        return table
    table = replace(table, features_declared=True)
    if isinstance(labels, str | os.PathLike):
        return with_labels(table, read_labels(labels, request), request)
    source = _column_name(getattr(labels, "name", ""), numbered)
    return replace(table.with_label(label_of(labels, len(table))), label_source=source)


def label_of(labels: Any, count: int) -> Column:
    """A value for each sample, or a row with a 1 in the place of its class."""
    values = as_array(labels)
    if values.size == count and count in (*values.shape, 1):
        return column_of("", values.ravel())
    if values.ndim == 2 and len(values) == count:
        names = [str(name) for name in labels] if has_columns(labels) else [""] * values.shape[1]
        columns = [
            replace(column, name=name) for name, column in zip(names, columns_of(values, Request()), strict=True)
        ]
        if (label := one_hot_label(columns)) is not None:
            return label
    raise InputError(f"There are {count:,} samples but labels of shape {values.shape}; give one label for each.")


def has_columns(samples: object) -> bool:
    return isinstance(samples, Mapping) or (hasattr(samples, "columns") and hasattr(samples, "items"))


def _numbered_columns(samples: Any) -> dict[str, str]:
    """New names for the columns 0, 1, 2 of a frame made from an array; they are x1, x2, x3, as in the array."""
    numbers = [name for name in samples if isinstance(name, Integral)] if has_columns(samples) else []
    return {str(number): f"x{int(number) + 1}" for number in numbers} if 0 in map(int, numbers) else {}


def _column_name(name: object, numbered: Mapping[str, str]) -> str:
    return numbered.get(str(name), str(name).strip())


def _by_new_names(request: Request, numbered: Mapping[str, str]) -> Request:
    """Where columns are called by numbers, a number is a name and never a place."""

    def renamed(name: str) -> str:
        if numbered and name.isdecimal() and name not in numbered:
            raise InputError(f"There is no column {shown(name)}; the numbered ones are {listed(list(numbered))}.")
        return _column_name(name, numbered)

    features: list[str] = []
    for name in request.features or ():
        numbers = range_in(name) if numbered else range(0)
        features += [renamed(str(number)) for number in numbers] or [renamed(name)]
    return replace(request, label=request.label and renamed(request.label), features=tuple(features) or None)


def _columns(samples: object, request: Request) -> tuple[Column, ...]:
    matrix = as_array(samples)
    if request.transpose:
        matrix = matrix.T
    if not request.header or matrix.ndim != 2 or not len(matrix):
        return columns_of(matrix, request)
    names = [spelled(as_cell(name)) for name in matrix[0]]
    return tuple(
        replace(column, name=name) for name, column in zip(names, columns_of(matrix[1:], request), strict=True)
    )


def _named_columns(samples: Any, numbered: Mapping[str, str], request: Request) -> tuple[Column, ...]:
    refuse_option("header", request.header, because="the data has named columns")
    refuse_option("transpose", request.transpose, because="the data has named columns")
    named = [(_column_name(name, numbered), as_array(values)) for name, values in samples.items()]
    if any(values.ndim != 1 for _, values in named) or len({len(values) for _, values in named}) > 1:
        shapes = listed([f"{shown(name)} has shape {values.shape}" for name, values in named])
        raise InputError(f"Each column needs one value for each sample, but {shapes}.")
    return tuple(column_of(name, values) for name, values in named)
