"""What the user asked for, and how much can be asked."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linclass_core.data.dataset import MAX_FEATURES, MAX_SAMPLES, check_size
from linclass_core.errors import InputError

MAX_BYTES = 200 * 2**20
MAX_CELLS = MAX_SAMPLES * (MAX_FEATURES + 10)
"""Room for the largest dataset, with its label and a few columns that are left out."""


@dataclass(frozen=True)
class Request:
    label: str | None = None
    classes: tuple[str, ...] | None = None
    features: tuple[str, ...] | None = None
    one_class: bool = False
    """The file holds a single class, so it needs no label."""

    @classmethod
    def of(cls, label: str | None, classes: Sequence[str] | None, features: Sequence[str] | None) -> "Request":
        request = cls(None if label is None else str(label), _names(classes), _names(features))
        if request.classes is not None and len(request.classes) != 2:
            raise InputError("--classes takes two names, as in --classes FIRST,SECOND.")
        if request.features == ():
            raise InputError("--features needs at least one column.")
        return request

    def check_shape(self, rows: int, columns: int, features: int = 0) -> None:
        """Refuse a table before the work of reading it. `features` is how many it will have, at least."""
        check_size(rows, len(self.features) if self.features else features)
        if rows * columns > MAX_CELLS:
            raise InputError(f"The data has more than {MAX_CELLS:,} cells, which is the limit; use a part of it.")


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"The data is larger than {MAX_BYTES // 2**20} MB, which is the limit; use a part of it.")


def _names(names: Sequence[str] | None) -> tuple[str, ...] | None:
    if names is None:
        return None
    if isinstance(names, str):
        return tuple(names.split(","))
    return tuple(map(str, names if np.iterable(names) else [names]))
