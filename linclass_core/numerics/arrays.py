"""Names for the arrays that the package passes around."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Vector: TypeAlias = NDArray[np.floating[Any]]
Matrix: TypeAlias = NDArray[np.floating[Any]]
Indices: TypeAlias = NDArray[np.integer[Any]]
Mask: TypeAlias = NDArray[np.bool_]

_Array = TypeVar("_Array", bound=NDArray[Any])
BLOCK = 2048


def read_only(array: _Array) -> _Array:
    array.flags.writeable = False
    return array


def spread_out(count: int, most: int) -> Indices:
    """At most `most` of the indices below `count`, evenly spaced, with the first and the last."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(int)


def in_blocks(work: Callable[[Matrix], Matrix], rows: Matrix) -> Matrix:
    """`work(rows)`, for work that takes each row by itself, without a temporary copy of them all."""
    if len(rows) <= BLOCK:
        return work(rows)
    return np.concatenate([work(rows[first : first + BLOCK]) for first in range(0, len(rows), BLOCK)])


def column_sizes(rows: Matrix) -> Vector:
    """The largest absolute value in each column."""
    return np.asarray(np.maximum(rows.max(axis=0, initial=0), -rows.min(axis=0, initial=0)))
