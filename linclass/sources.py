"""What DATA can be: a built-in name, a worksheet's problem, files, or something in memory."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from linclass_core import BUILTIN, Dataset, InputError
from linclass_core.data.scaling import Scaling
from linclass_core.options import require, switch

OPTIONS = ("label", "classes", "features", "standardize")
"""The options that say how to read the data."""


@dataclass(frozen=True)
class Loaded:
    dataset: Dataset
    note: str
    """What was read, in one line."""
    files: tuple[Path, ...] = ()


def load(
    data: object,
    labels: object = None,
    *,
    label: str | None = None,
    classes: Sequence[str] | None = None,
    features: Sequence[str] | None = None,
    standardize: bool = False,
) -> Loaded:
    choices: dict[str, Any] = {"label": label, "classes": classes, "features": features}
    names = _names(data)
    if (names or isinstance(data, Dataset)) and labels is not None:
        raise InputError("Labels go with samples in arrays or lists; for a file, name the column with label=.")
    if isinstance(data, Dataset):
        loaded = _chosen(data, "Using", choices)
    elif len(names) == 1 and (known := _known(names[0])):
        loaded = _chosen(known, f"Built-in set {names[0]}:", choices)
    else:
        from linclass.reading import read_arrays, read_files

        _refuse_near_miss(names)
        reading = read_files(names, **choices) if names else read_arrays(data, labels, **choices)
        loaded = Loaded(
            reading.dataset, reading.note, tuple(Path("/dev/stdin" if name == "-" else name) for name in names)
        )
    return (
        Loaded(loaded.dataset.standardized(), loaded.note, loaded.files)
        if switch("standardize", standardize)
        else loaded
    )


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


def _chosen(dataset: Dataset, opening: str, choices: dict[str, Any]) -> Loaded:
    require(choices.pop("label") is None, "label", "applies to files and tables; this data already has its labels")
    if any(choice is not None for choice in choices.values()):
        from linclass.reading import read_arrays

        columns = dict(zip(dataset.features, dataset.samples.T, strict=True))
        labels = [dataset.classes[int(label < 0)] for label in dataset.labels]
        classes = dataset.classes if choices["classes"] is None else choices["classes"]
        reading = read_arrays(columns, labels, classes=classes, features=choices["features"])
        kept, units = [dataset.features.index(name) for name in reading.dataset.features], dataset.scaling
        scaling = Scaling(units.centre[kept], units.spread[kept]) if units else None
        return Loaded(replace(reading.dataset, scaling=scaling), reading.note)
    first, count = int(dataset.in_first.sum()), dataset.dimension
    sizes = f"{len(dataset):,} samples ({first:,} in class 1), {count} feature{'s' * (count > 1)}"
    return Loaded(dataset, f"{opening} {sizes}.")
