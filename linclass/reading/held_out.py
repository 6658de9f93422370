"""A test set, read as its data was."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from linclass.reading.cells import is_number
from linclass.reading.column import Column
from linclass.reading.datasets import table_of_dataset
from linclass.reading.files import File, origins_of, refuse_repeats
from linclass.reading.formats.arrays import as_array, is_records
from linclass.reading.formats.grid import Grid
from linclass.reading.formats.workbooks import Workbook
from linclass.reading.inference.file_classes import classes_of_files
from linclass.reading.inference.labels import class_key, class_keys
from linclass.reading.inference.matching import match_columns
from linclass.reading.inference.one_hot import with_one_hot_label
from linclass.reading.inference.selection import Layout, Reading, Rows, left_out, take_rows, to_classify
from linclass.reading.memory import has_columns, label_of, table_in_memory
from linclass.reading.names import counted, listed, shown, shown_file, shown_list
from linclass.reading.request import Request
from linclass.reading.table import Table
from linclass_core.data.base import HeldOut
from linclass_core.data.dataset import Dataset
from linclass_core.data.limits import check_size
from linclass_core.data.multi import REST, AnyDataset, MultiDataset
from linclass_core.errors import InputError
from linclass_core.numerics.arrays import Indices
from linclass_core.options import require


def with_test(reading: Reading, test: object, paths: Sequence[str], labels: object) -> Reading:
    """`test` is a dataset, a pair (X, y), an array or a frame, unless `paths` name its files."""
    try:
        if paths:
            return _with_tables(reading, _of_files(paths, labels, reading.layout))
        return _with_tables(reading, {"": _in_memory(test, labels, reading)})
    except InputError as error:
        raise InputError(f"--test: {error}") from error.__cause__


def _request(layout: Layout) -> Request:
    """The columns are matched with the data's later, so no label is sought."""
    label = layout.request.label if layout.table.label is None else None
    return replace(layout.request, label=label, classes=None, like=layout.table)


def _of_files(paths: Sequence[str], labels: object, layout: Layout) -> dict[str, Table]:
    require(labels is None or len(paths) == 1, "test-labels", f"goes with one file of samples, not {len(paths)}")
    refuse_repeats(paths)
    tables = {}
    for path in paths:
        request = _request(layout)
        file = File.read(path, request)
        if not isinstance(file.content, Grid | Workbook):
            request = replace(
                request, header=None, transpose=None if isinstance(file.content, Table) else request.transpose
            )
        tables[path] = _of_file(file, labels, request)
        if request.header and _lost_a_sample(tables[path], layout):
            tables[path] = _of_file(file, labels, replace(request, header=None))
    return tables


def _of_file(file: File, labels: object, request: Request) -> Table:
    if isinstance(labels, str | os.PathLike):
        return file.table_with(labels, replace(request, label=None))
    table = file.table(request)
    return table if labels is None else table.with_label(label_of(labels, len(table)))


def _lost_a_sample(table: Table, layout: Layout) -> bool:
    """Whether --header, which the data needed, took a sample from a test set that has none."""
    names, own = ([column.name for column in each.columns] for each in (layout.table, table))
    return any(is_number(name) and name not in names for name in own)


def _in_memory(test: Any, labels: object, reading: Reading) -> Table:
    if isinstance(test, Dataset | MultiDataset):
        require(labels is None, "test-labels", "does not apply, since this test set has its labels")
        return table_of_dataset(_with_known_names(test.inputs.in_file_units, reading))
    one_feature = len(reading.layout.features) == 1
    if isinstance(test, tuple | list) and len(test) == 2 and not is_records(test) and labels is None:
        first = test[0]
        if has_columns(first) or is_records(first) or as_array(first).ndim == 2 or _is_a_pair(test, one_feature):
            test, labels = test
    request = _request(reading.layout)
    if has_columns(test) or is_records(test):
        request = replace(request, header=None, transpose=None)
    elif not (values := as_array(test)).dtype.names and values.ndim < 2:
        test, request = (
            values.reshape((-1, 1) if one_feature else (1, -1)),
            replace(request, header=None, transpose=None),
        )
    return table_in_memory(test, labels, replace(request, label=None))


def _is_a_pair(test: Sequence[Any], one_feature: bool) -> bool:
    """A tuple of a vector and its labels, or of one sample and its label, rather than two samples."""
    samples, labels = map(as_array, test)
    return isinstance(test, tuple) and samples.ndim == 1 and (one_feature or labels.size == 1)


def _with_known_names(test: AnyDataset, reading: Reading) -> AnyDataset:
    """A dataset that was made without names for its classes has the data's, in turn."""
    numbers = tuple(str(number) for number in range(1, len(test.classes) + 1))
    names = reading.layout.table.columns[reading.layout.label].categories.names
    is_unnamed = test.classes == numbers and not set(numbers) <= set(map(class_key, names))
    fits = len(numbers) == len(reading.dataset.classes)
    return replace(test, classes=reading.dataset.classes) if is_unnamed and fits else test


def _with_tables(reading: Reading, tables: dict[str, Table]) -> Reading:
    layout, dataset = reading.layout, reading.dataset
    check_size(sum(map(len, tables.values())), 0)
    names = layout.table.columns[layout.label].categories.names
    has_class_files = layout.table.stacked or len(tables) > 1
    by_file = classes_of_files(list(tables), names, layout.table.stacked) if names and has_class_files else []
    parts, remarks = [], []
    for place, (origin, table) in enumerate(zip(origins_of(list(tables)), tables.values(), strict=True)):
        try:
            rows, said = _rows(table, layout, by_file[place] if by_file else None, origin, len(tables) > 1)
        except InputError as error:
            raise InputError(f"{shown_file(origin)}: {error}" if origin else str(error)) from None
        parts.append(rows)
        remarks += said

    labels = np.concatenate([part.labels[part.labels != 0] for part in parts])
    asked = [part.queries for part in parts if part.queries is not None]
    if not len(labels) and not asked:
        raise InputError(f"It has no complete sample of the classes {shown_list(dataset.classes, 10)}.")
    queries = asked if dataset.queries is None else [dataset.queries, *asked]
    dataset = _with_samples(
        dataset,
        test=HeldOut(np.vstack([part.samples for part in parts]), labels) if len(labels) else dataset.test,
        queries=np.vstack(queries) if queries else None,
    )
    sizes = listed([f"{np.count_nonzero(labels == label):,}" for label in dataset.class_labels], 10)
    size = f"The test set has {counted(len(labels), 'sample')} (by class: {sizes})." if len(labels) else ""
    gaps = [gap for part in parts for gap in part.gaps]
    omissions = [omission for part in parts for omission in (*part.others, *part.gaps)]
    note = [reading.note, size, *dict.fromkeys(remarks), left_out(omissions, " of the test set")]
    warning = [reading.warning, left_out(gaps, " of the test set")]
    return replace(reading, dataset=dataset, note=" ".join(filter(None, note)), warning=" ".join(filter(None, warning)))


def _with_samples(dataset: Any, **new: Any) -> Any:
    """The data before a map holds them too."""
    if dataset.mapped_from is not None:
        new["mapped_from"] = replace(dataset.mapped_from, **new)
    return replace(dataset, **new)


def _rows(
    table: Table, layout: Layout, name: str | None, origin: str, is_one_of_several: bool
) -> tuple[Rows, list[str]]:
    """One table's samples and points, and what the note says of it. `name` is the class that its file stands for."""
    if not len(table):
        raise InputError("It has no samples.")
    if layout.table.one_hot_width:
        table = with_one_hot_label(table, Request(like=layout.table))
    if is_one_of_several and not table.stacked:
        table = replace(table, places=replace(table.places, origins=np.full(len(table), origin, dtype=object)))
    places, remark = match_columns(table, layout)
    subject, remarks = shown_file(origin) or "The test set", [remark]
    label, labels_by_key = _own_label(table, layout, places)
    is_labelled = label is not None
    if label is None:
        label = Column.of_classes([name or ""], np.full(len(table), 0 if name else -1))
    labels = _labels(table, label, labels_by_key, layout)
    rows = take_rows(table, [places[j] for j in layout.features], label, labels)
    if is_labelled:
        remarks.append(to_classify(rows.queries, " of the test set"))
    elif name:
        remarks.append(f"{subject} is of class '{shown(name)}'.")
    else:
        remarks.append(f"{subject} has no labels, so its points will be classified, and no errors counted.")
    return rows._replace(gaps=[*rows.gaps, *(each for each in table.omissions if each.rows)]), remarks


def _own_label(table: Table, layout: Layout, places: dict[int, int]) -> tuple[Column | None, dict[str, int]]:
    """The column of the test set's classes, and the dataset's label for each of its values."""
    if layout.label in places:
        label = table.columns[places[layout.label]]
        return (label if (label.filled | label.is_asked).any() else None), layout.labels
    # The data may have had a copy of its label, as class files often do.
    own = layout.table.columns[layout.label]
    keys = class_keys(own)
    for j in sorted(set(places) - set(layout.features)) if layout.table.label is not None else ():
        copy = layout.table.columns[j]
        if copy.count_values(len(keys)) == len(keys):
            pairs = set(
                zip(copy.categories.codes[own.filled].tolist(), own.categories.codes[own.filled].tolist(), strict=True)
            )
            if len(pairs) == len(keys):
                return table.columns[places[j]], {
                    class_keys(copy)[one]: layout.labels[keys[other]] for one, other in pairs
                }
    return None, layout.labels


def _labels(table: Table, label: Column, known: dict[str, int], layout: Layout) -> Indices:
    names, codes = label.categories
    if REST not in known:
        known = known | _the_rest(layout)
    for code, key in enumerate(class_keys(label)):
        if key not in known:
            classes = (
                layout.table.columns[layout.label].categories.names if known.keys() >= layout.labels.keys() else []
            )
            raise InputError(
                f"'{shown(names[code])}' in {table.places.describe(int(np.argmax(codes == code)))} is none of the "
                f"data's classes, which are {shown_list(classes or list(known), 10)}; correct it."
            )
    return np.array([*(known[key] for key in class_keys(label)), 0])[codes]


def _the_rest(layout: Layout) -> dict[str, int]:
    """A test set that was loaded with the same --classes has its rest merged already."""
    wanted = [class_key(name) for name in layout.request.classes or ()]
    if REST not in wanted:
        return {}
    return {REST: next(label for key, label in layout.labels.items() if label and key not in wanted)}
