"""One file with a label, a file for each class, or samples and a file of their labels."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from linclass.reading.column import MOST_CLASSES, Column
from linclass.reading.formats.content import STANDARD_INPUT, Content, read_content
from linclass.reading.inference.labels_apart import fitted, labels_in, lone_list, with_labels
from linclass.reading.inference.orientation import refuse_wide_classes
from linclass.reading.inference.selection import Reading, select
from linclass.reading.inference.stacking import stack
from linclass.reading.inference.tables import table_of
from linclass.reading.inference.variables import is_one_hot
from linclass.reading.names import fold, shown_file
from linclass.reading.request import Request
from linclass.reading.table import Table
from linclass_core.errors import InputError

PathLike: TypeAlias = str | os.PathLike[str]


@dataclass(frozen=True)
class File:
    name: str
    content: Content

    @classmethod
    def read(cls, path: PathLike, request: Request) -> "File":
        with _naming(os.fspath(path)):
            return cls(os.fspath(path), read_content(os.fspath(path), request))

    def table(self, request: Request) -> Table:
        with _naming(self.name):
            return table_of(self.content, request)

    def lone_list(self, request: Request) -> Table | None:
        with _naming(self.name):
            return lone_list(self.content, request)


def read_files(paths: Sequence[PathLike], labels: PathLike | None = None, **options: Any) -> Reading:
    """Read one file or two. "-" is standard input, and the options are those of `Request.of`."""
    request = Request.of(**options)
    if labels is not None and len(paths) != 1:
        raise InputError(f"--labels goes with one file of samples, not {len(paths)}.")
    if len(paths) not in (1, 2):
        raise InputError(f"Give one file with a label column, or two files with one class each, not {len(paths)}.")
    given = [*paths] if labels is None else [*paths, labels]
    if len({Path(path).absolute() for path in given}) < len(given):
        raise InputError(f"{shown_file(os.fspath(given[0]))} is given twice; give two different files.")

    if labels is not None:
        samples, given_labels = File.read(paths[0], request), read_labels(labels, request)
        table = samples.table(request.beside_labels(len(given_labels)))
        return select(with_labels(table, given_labels, request), replace(request, label=None))
    if len(paths) == 1:
        return select(File.read(paths[0], request).table(request), request)
    return _read_two(File.read(paths[0], request), File.read(paths[1], request), request)


def read_labels(path: PathLike, request: Request) -> Table:
    file = File.read(path, Request())
    with _naming(file.name):
        return labels_in(file.content, request)


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        source = "Standard input" if name == STANDARD_INPUT else shown_file(name)
        raise InputError(f"{source}: {error}") from error.__cause__


def _read_two(first: File, second: File, request: Request) -> Reading:
    """Samples and their labels in either order, or else a class in each file."""
    classes = _class_names(first.name, second.name)
    may_be_labels = set(map(fold, request.classes or ())) != set(map(fold, classes))
    for samples, other in (first, second), (second, first):
        table = _labelled_if_plain(samples, other, classes, request) if may_be_labels else None
        if table is not None:
            return select(table.with_remark(f"The labels are those in {shown_file(other.name)}."), request)

    tables = [file.table(replace(request, needs_label=False)) for file in (first, second)]
    could_pair = may_be_labels and len(tables[0]) == len(tables[1]) >= 2 * len(tables[1].columns) >= 4
    if could_pair and is_one_hot(np.column_stack([column.numbers for column in tables[1].columns])):
        raise _labels_or_class(first, second, classes)
    refuse_wide_classes(tables, request)
    has_headers = all(table.columns[0].name for table in tables)
    if request.header is None and all(table.starts_with_numbering for table in tables) and not has_headers:
        raise InputError(
            "Both files begin with a row that could number the columns; "
            "give --header, or --no-header if it is a sample."
        )
    file_names = [Path(file.name).name for file in (first, second)]
    origins = file_names if len(set(file_names)) == 2 else [first.name, second.name]
    table = stack(dict(zip(classes, tables, strict=True)), origins)
    return select(table, replace(request, classes=request.classes or tuple(classes)))


def _labelled_if_plain(samples: File, other: File, classes: list[str], request: Request) -> Table | None:
    """The samples with the other file as their labels, if it plainly is that; None if it is a class."""
    labels = other.lone_list(request)
    if labels is None or not _could_be_labels(labels.columns[-1]):
        return None
    table = samples.table(request.beside_labels(len(labels)))
    is_a_row = labels.places.unit == "column"
    columns_as_written = len(table) if table.places.unit == "column" else len(table.columns)
    # As a class, a column would be one feature, and a row one sample.
    if labels.columns[-1].is_text or columns_as_written != (len(labels) if is_a_row else 1):
        return with_labels(table, labels, request)
    if len(fitted(labels, table, request)) == len(table) >= (4 if is_a_row else 3):
        raise _labels_or_class(samples, other, classes)
    return None


def _labels_or_class(samples: File, other: File, classes: list[str]) -> InputError:
    return InputError(
        f"{shown_file(other.name)} could hold the labels of {shown_file(samples.name)}, or a class of its own; "
        f"give it with --labels, or give --classes {','.join(map(shown_file, classes))}."
    )


def _could_be_labels(column: Column) -> bool:
    count = column.count_values(MOST_CLASSES)
    most = len(column) - 1 if column.is_text else len(column) / 2
    return column.is_whole and (count == 2 or 2 < count <= min(MOST_CLASSES, most))


def _class_names(first: str, second: str) -> list[str]:
    """The stems, or as much more of the paths as tells them apart."""
    paths = [Path("stdin" if name == STANDARD_INPUT else name).absolute() for name in (first, second)]
    for names in [path.stem for path in paths], [path.name for path in paths], [path.parent.name for path in paths]:
        if names[0].casefold() != names[1].casefold():
            return names
    return ["1", "2"]
