"""What DATA can be: a built-in name, a worksheet's problem, files, or something in memory."""

import os
import re
import sys
import warnings
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from linclass_core import BUILTIN, Dataset, InputError
from linclass_core.data.scaling import Scaling
from linclass_core.options import require

OPTIONS = ("label", "classes", "features", "header", "transpose")
"""The options that say how to read the data."""


class LeftOutWarning(UserWarning):
    """Rows or columns of the data were left out. `Dataset.left_out` says which."""


@dataclass(frozen=True)
class Loaded:
    dataset: Dataset
    note: str
    """What was read, in one line."""
    files: tuple[Path, ...] = ()


def load(data: object, labels: object = None, **options: Any) -> Loaded:
    """`labels` are values or the path of a file, and `options` are the `OPTIONS`."""
    options = {name: value for name, value in options.items() if value is not None}
    names = _names(data)
    known = _known(names[0]) if len(names) == 1 else None
    if isinstance(data, Dataset):
        return _chosen(data, "Using", labels, options)
    if known:
        return _chosen(known, f"Built-in set {names[0]}:", labels, options)
    return _read(data, names, labels, options)


def _read(data: object, names: list[str], labels: object, options: dict[str, Any]) -> Loaded:
    from linclass.reading import read_arrays, read_files

    _refuse_near_miss(names)
    labels_file = os.fspath(labels) if isinstance(labels, str | os.PathLike) else None
    if names and labels is not None and labels_file is None:
        raise InputError("The labels of a file are a column of it (label=) or the path of another file (labels=).")
    reading = read_files(names, labels_file, **options) if names else read_arrays(data, labels, **options)
    if reading.warning:
        warnings.warn(reading.warning, LeftOutWarning, stacklevel=_level_of_caller())
    files = names if labels_file is None else [*names, labels_file]
    return Loaded(reading.dataset, reading.note, tuple(Path("/dev/stdin" if name == "-" else name) for name in files))


def _level_of_caller() -> int:
    """The `stacklevel` of the first frame outside this package, for a warning from the function that asks."""
    level = 1
    frame = sys._getframe(1)
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] == "linclass":
        frame = frame.f_back
        level += 1
    return level


def _names(data: object) -> list[str]:
    items = data if isinstance(data, list | tuple) else [data]
    names = [os.fspath(item) for item in items if isinstance(item, str | os.PathLike)]
    return names if len(names) == len(items) else []


def _known(name: str) -> Dataset | None:
    """A file of the same name wins over a built-in set."""
    if os.path.isfile(name):  # noqa: PTH113 (Path.is_file raises for a name that the system refuses)
        return None
    if found := re.fullmatch(r"exercise:([a-z-]+):(\d{1,10}):(\d{1,4})", name):
        from linclass.solutions.worksheets.problems import problem

        return problem(found[1], int(found[2]), int(found[3])).dataset
    return BUILTIN[name].load() if name in BUILTIN else None


def _refuse_near_miss(names: list[str]) -> None:
    from difflib import get_close_matches

    for name in names:
        near = get_close_matches(name, BUILTIN, 1) if name.replace("-", "").isalpha() else []
        if near and not os.path.lexists(name):
            hint = (
                "A built-in set is used on its own."
                if name in BUILTIN
                else f"Did you mean the built-in set {near[0]!r}?"
            )
            raise InputError(f"There is no file {name!r}. {hint}")


def _chosen(dataset: Dataset, opening: str, labels: object, options: dict[str, Any]) -> Loaded:
    """A dataset that is already read, or the classes and features that are chosen from it."""
    for name, value in {"labels": labels, **options}.items():
        is_a_choice = name in ("classes", "features")
        require(is_a_choice or value is None, name, "applies to files and tables; this data is already read")
    if not options:
        first = int(dataset.in_first.sum())
        features = "1 feature" if dataset.dimension == 1 else f"{dataset.dimension} features"
        return Loaded(dataset, f"{opening} {len(dataset):,} samples ({first:,} in class 1), {features}.")

    from linclass.reading import read_arrays

    columns = dict(zip(dataset.features, dataset.samples.T, strict=True))
    classes = [dataset.classes[0 if is_first else 1] for is_first in dataset.in_first]
    everything = {"classes": dataset.classes, "features": dataset.features}
    reading = read_arrays(columns, classes, **(everything | options))
    kept = [dataset.features.index(name) for name in reading.dataset.features]
    scaling = Scaling(dataset.scaling.centre[kept], dataset.scaling.spread[kept]) if dataset.scaling else None
    return Loaded(replace(reading.dataset, scaling=scaling, left_out=dataset.left_out), reading.note)
