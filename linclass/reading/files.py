"""One file with a label, a file for each class, or samples and a file of their labels."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import permutations
from pathlib import Path
from typing import Any, TypeAlias

from linclass.reading.column import MOST_CLASSES, Column
from linclass.reading.formats.content import STANDARD_INPUT, Content, read_content
from linclass.reading.inference.classes import in_order
from linclass.reading.inference.file_classes import name_choices
from linclass.reading.inference.labels import class_key
from linclass.reading.inference.labels_apart import fitted, labels_in, lone_list, with_labels
from linclass.reading.inference.one_hot import one_hot_label
from linclass.reading.inference.orientation import refuse_wide_classes
from linclass.reading.inference.selection import Reading, select
from linclass.reading.inference.stacking import stack
from linclass.reading.inference.tables import table_of
from linclass.reading.names import HELD_OUT, TRAINING, fold, shown_file
from linclass.reading.request import Request
from linclass.reading.table import Table
from linclass_core.data.limits import MAX_CLASSES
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

    def table_with(self, labels: PathLike, request: Request) -> Table:
        """The samples with the labels in another file."""
        given = read_labels(labels, request)
        table = self.table(request.beside_labels(len(given)))
        return with_labels(table, given, request)

    def lone_list(self, request: Request) -> Table | None:
        with _naming(self.name):
            return lone_list(self.content, request)


def read_files(paths: Sequence[PathLike], labels: PathLike | None = None, **options: Any) -> Reading:
    """Read one file, or one for each class. "-" is standard input, and the options are those of `Request.of`."""
    request = Request.of(**options)
    if labels is not None and len(paths) != 1:
        raise InputError(f"--labels goes with one file of samples, not {len(paths)}.")
    if not paths or (len(paths) > MAX_CLASSES and not request.classes):
        raise InputError(
            f"Give one file with a label column, or from 2 to {MAX_CLASSES} with one class each, not {len(paths):,}."
        )
    refuse_repeats([*paths] if labels is None else [*paths, labels])

    files = [File.read(path, request) for path in paths]
    if labels is not None:
        return select(files[0].table_with(labels, request), replace(request, label=None))
    if len(files) == 1:
        return select(files[0].table(request), request)
    return _read_several(files, request)


def refuse_repeats(paths: Sequence[PathLike]) -> None:
    counts = Counter(Path(path).absolute() for path in paths)
    for path in paths:
        if counts[Path(path).absolute()] > 1:
            raise InputError(f"{shown_file(os.fspath(path))} is given twice; give each file once.")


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


def _read_several(files: list[File], request: Request) -> Reading:
    """A class in each file, unless two are samples and their labels, in either order."""
    classes = _class_names([file.name for file in files])
    may_be_labels = len(files) == 2 and set(map(fold, request.classes or ())) != set(map(fold, classes))
    for samples, other in permutations(files) if may_be_labels else ():
        if (table := _labelled_if_plain(samples, other, classes, request)) is not None:
            return select(table.with_remark(f"The labels are those in {shown_file(other.name)}."), request)

    if not request.classes:
        _refuse_test_set(files, classes)
    tables = [file.table(replace(request, needs_label=False)) for file in files]
    if may_be_labels and len(tables[0]) == len(tables[1]) and (label := one_hot_label(tables[1].columns)) is not None:
        if len(tables[0].columns) != len(tables[1].columns) and tables[0].label is None:
            return select(
                tables[0].with_label(label).with_remark(f"The labels are those in {shown_file(files[1].name)}."),
                request,
            )
        if len(label) >= 2 * len(tables[1].columns):
            raise _labels_or_class(files[0], files[1], classes)
    refuse_wide_classes(tables, request)
    has_headers = all(table.columns[0].name for table in tables)
    if request.header is None and all(table.starts_with_numbering for table in tables) and not has_headers:
        raise InputError(
            f"{'Both' if len(files) == 2 else 'All the'} files begin with a row that could number the columns; "
            "give --header, or --no-header if it is a sample."
        )
    table = stack(dict(zip(classes, tables, strict=True)), origins_of([file.name for file in files]))
    in_turn = classes if len(files) == 2 else [classes[place] for place in in_order(classes)]
    return select(table, replace(request, classes=request.classes or tuple(in_turn)))


def _refuse_test_set(files: list[File], classes: list[str]) -> None:
    """train.txt beside test.txt is seldom a class beside a class."""
    tests = [file for file, name in zip(files, classes, strict=True) if HELD_OUT.search(name)]
    if tests and any(TRAINING.search(name) for name in classes):
        raise InputError(
            f"{shown_file(tests[0].name)} could be a test set, or a class of its own; "
            f"give it with --test, or give --classes {','.join(map(shown_file, classes))}."
        )


def origins_of(paths: list[str]) -> list[str]:
    """What messages call the files."""
    names = [Path(path).name for path in paths]
    return names if len(set(names)) == len(names) else paths


def _labelled_if_plain(samples: File, other: File, classes: list[str], request: Request) -> Table | None:
    """The samples with the other file as their labels, if it plainly is that; None if it is a class."""
    labels = other.lone_list(request)
    if labels is None or not _could_be_labels(labels.columns[-1]):
        return None
    table = samples.table(request.beside_labels(len(labels)))
    is_a_row = labels.is_transposed
    columns_as_written = len(table) if table.is_transposed else len(table.columns)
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
    return column.is_whole and (
        count == 2 or (column.has_codes and column.is_sorted) or 2 < count <= min(MOST_CLASSES, most)
    )


def _class_names(files: list[str]) -> list[str]:
    """The stems, or as much more of the paths as tells them apart."""
    paths = [str(Path("stdin" if name == STANDARD_INPUT else name).absolute()) for name in files]
    for names in name_choices(paths):
        if len(set(map(class_key, names))) == len(names):
            return names
    return [str(number) for number in range(1, len(paths) + 1)]
