"""Data that is already in Python: arrays, lists, dicts of columns and data frames."""

from collections.abc import Mapping, Sequence
from typing import Any

from linclass.reading.arrays import as_array, column_of, columns_of
from linclass.reading.names import listed, shown
from linclass.reading.request import Request
from linclass.reading.selection import Reading, select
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
    columns = _columns(samples, request)
    if labels is None:
        return select(Table(columns), request)
    values = as_array(labels)
    count = len(Table(columns))
    if values.size != count or count not in values.shape:
        raise InputError(f"There are {count:,} samples but labels of shape {values.shape}; give one label for each.")
    return select(Table((*columns, column_of("", values.ravel())), label=len(columns)), request)


def _columns(samples: Any, request: Request) -> tuple[Column, ...]:
    if isinstance(samples, list | tuple) and samples and all(isinstance(row, Mapping) for row in samples):
        samples = {key: [row.get(key) for row in samples] for key in dict.fromkeys(k for row in samples for k in row)}
    if not (isinstance(samples, Mapping) or (hasattr(samples, "columns") and hasattr(samples, "items"))):
        return columns_of(as_array(samples), request)
    # A frame made from an array numbers its columns from 0; as names, they would clash with numbers from 1.
    named = [(name if name != j else "", as_array(values)) for j, (name, values) in enumerate(samples.items())]
    if any(values.ndim != 1 for _, values in named) or len({len(values) for _, values in named}) > 1:
        shapes = listed([f"{shown(str(name))} has shape {values.shape}" for name, values in named])
        raise InputError(f"Each column needs one value for each sample, but {shapes}.")
    return tuple(column_of(str(name).strip(), values) for name, values in named)
