"""What DATA can be: a built-in name, a worksheet's problem, files, or something in memory."""

import os
import sys
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from linclass_core import BUILTIN, AnyDataset, InputError
from linclass_core.data.dataset import Dataset
from linclass_core.data.multi import MultiDataset
from linclass_core.options import require

if TYPE_CHECKING:
    from linclass.reading import Reading

OPTIONS = ("label", "classes", "features", "header", "transpose", "test", "test_labels")
"""The options that say how to read the data."""


class LeftOutWarning(UserWarning):
    """Rows or columns of the data were left out. `Dataset.left_out` says which."""


@dataclass(frozen=True)
class Loaded:
    dataset: AnyDataset
    note: str
    """What was read, in one line."""
    files: tuple[Path, ...] = ()


def load(data: object, labels: object = None, **options: Any) -> Loaded:
    """`labels` are values or the path of a file, and `options` are the `OPTIONS`."""
    options = {name: value for name, value in options.items() if value is not None}
    test, test_labels = options.pop("test", ()), options.pop("test_labels", None)
    has_test = not (isinstance(test, tuple) and not test)
    require(has_test or test_labels is None, "test-labels", "goes with --test")
    dataset, names = _resolved(data)
    if dataset is None:
        reading = _read(data, names, labels, options)
    else:
        note = _described(dataset, "Using" if dataset is data else f"Built-in set {_names(data)[0]}:")
        _refuse_reading_options(labels, options)
        if not options and not has_test:
            return Loaded(dataset, note)
        from linclass.reading import read_dataset

        reading = read_dataset(dataset, note, **options)
    files = [*names, *_path(labels)]
    if has_test:
        from linclass.reading import with_test

        test_set, test_names = _resolved(test)
        require("-" not in files or "-" not in test_names, "test", "cannot be standard input, since the data is")
        reading = with_test(reading, test if test_set is None else test_set, test_names, test_labels)
        files += [*test_names, *_path(test_labels)]
    if reading.warning:
        warnings.warn(reading.warning, LeftOutWarning, stacklevel=_level_of_caller())
    return Loaded(reading.dataset, reading.note, tuple(Path("/dev/stdin" if name == "-" else name) for name in files))


def _resolved(data: object) -> tuple[AnyDataset | None, list[str]]:
    """The dataset that it is or names, or else the files that it names, if any."""
    if isinstance(data, Dataset | MultiDataset):
        return data, []
    names = _names(data)
    if len(names) == 1 and (known := _known(names[0])) is not None:
        return known, []
    _refuse_near_miss(names)
    return None, names


def _read(data: object, names: list[str], labels: object, options: dict[str, Any]) -> "Reading":
    from linclass.reading import read_arrays, read_files

    if not names:
        return read_arrays(data, labels, **options)
    if labels is not None and not _path(labels):
        raise InputError("The labels of a file are a column of it (label=) or the path of another file (labels=).")
    return read_files(names, *_path(labels), **options)


def _path(labels: object) -> list[str]:
    """The file of labels, if they are one."""
    return [os.fspath(labels)] if isinstance(labels, str | os.PathLike) else []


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


def _known(name: str) -> AnyDataset | None:
    """A file of the same name wins over a built-in set."""
    if os.path.isfile(name):  # noqa: PTH113 (Path.is_file raises for a name that the system refuses)
        return None
    if name.startswith("exercise:"):
        from linclass.solutions.worksheets.problems import problem_named

        return found.dataset if (found := problem_named(name)) else None
    return BUILTIN[name].load() if name in BUILTIN else None


def _refuse_near_miss(names: list[str]) -> None:
    for name in names:
        if os.path.lexists(name) or not name.replace("-", "").isalpha():
            continue
        from difflib import get_close_matches

        if near := get_close_matches(name, BUILTIN, 1):
            hint = (
                "A built-in set is used on its own."
                if name in BUILTIN
                else f"Did you mean the built-in set {near[0]!r}?"
            )
            raise InputError(f"There is no file {name!r}. {hint}")


def _refuse_reading_options(labels: object, options: dict[str, Any]) -> None:
    for name, value in {"labels": labels, **options}.items():
        is_a_choice = name in ("classes", "features")
        require(is_a_choice or value is None, name, "applies to files and tables; this data is already read")


def _described(dataset: AnyDataset, opening: str) -> str:
    features = "1 feature" if dataset.dimension == 1 else f"{dataset.dimension} features"
    if isinstance(dataset, Dataset):
        return f"{opening} {len(dataset):,} samples ({int(dataset.in_first.sum()):,} in class 1), {features}."
    return f"{opening} {len(dataset):,} samples in {len(dataset.classes)} classes, {features}."
