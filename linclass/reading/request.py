"""What the user asked for, and how much can be asked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from linclass.reading.table import Table
from linclass_core.data.limits import MAX_CLASSES, MAX_FEATURES, MAX_SAMPLES, check_size
from linclass_core.errors import InputError
from linclass_core.options import switch

MAX_BYTES = 200 * 2**20
MAX_COLUMNS = MAX_FEATURES + 10
"""Room for the most features, with the label and a few columns that are left out."""

MAX_CELLS = MAX_SAMPLES * MAX_COLUMNS


@dataclass(frozen=True)
class Request:
    """None leaves a choice to the reader."""

    label: str | None = None
    classes: tuple[str, ...] | None = None
    features: tuple[str, ...] | None = None
    header: bool | None = None
    transpose: bool | None = None
    needs_label: bool = True
    """False where the file holds a single class, or its labels are given apart."""
    label_count: int | None = None
    """How many labels are given apart."""
    like: Table | None = None
    """The data, where this is its test set."""

    @classmethod
    def of(
        cls,
        *,
        label: str | None = None,
        classes: Sequence[str] | None = None,
        features: Sequence[str] | None = None,
        header: bool | None = None,
        transpose: bool | None = None,
    ) -> "Request":
        """The options as users give them, checked."""
        request = cls(
            label=None if label is None else str(label),
            classes=_names(classes),
            features=_names(features),
            header=None if header is None else switch("header", header),
            transpose=None if transpose is None else switch("transpose", transpose),
        )
        if request.classes is not None and not 2 <= len(request.classes) <= MAX_CLASSES:
            raise InputError(
                f"--classes takes from 2 to {MAX_CLASSES} names: A,B or A,B,C, or A,rest for one against the others."
            )
        if request.features == ():
            raise InputError("--features needs at least one column.")
        return request

    def beside_labels(self, count: int) -> "Request":
        """For reading samples whose labels are given apart."""
        return replace(self, label=None, needs_label=False, label_count=count)

    def check_shape(self, rows: int, columns: int, features: int = 0) -> None:
        """Refuse a table before the work of reading it. `features` is how many it will have, at least."""
        if self.features:
            features = len(self.features)
        elif features > MAX_FEATURES and rows <= MAX_COLUMNS and self.transpose is None:
            raise InputError(
                f"The data has {features:,} features and the limit is {MAX_FEATURES}; "
                "choose with --features, or give --transpose if each column is a sample."
            )
        check_size(rows, features)
        if rows * columns > MAX_CELLS:
            raise InputError(f"The data has more than {MAX_CELLS:,} cells, which is the limit; use a part of it.")


def refuse_option(option: str, is_given: bool | None, because: str) -> None:
    """Refuse an option that would otherwise be passed over."""
    if is_given:
        raise InputError(f"--{option} does not apply, since {because}; remove it.")


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"The data is larger than {MAX_BYTES // 2**20} MB, which is the limit; use a part of it.")


def _names(names: Sequence[str] | None) -> tuple[str, ...] | None:
    if names is None:
        return None
    if isinstance(names, str):
        return tuple(names.split(","))
    return tuple(map(str, names if np.iterable(names) else [names]))
