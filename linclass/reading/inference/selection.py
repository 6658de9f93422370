"""From a table to a dataset, with a note of what was read."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from linclass.reading.column import Column
from linclass.reading.inference.classes import Class, find_classes
from linclass.reading.inference.features import check_numbers, feature_names, find_features
from linclass.reading.inference.ids import counts_rows
from linclass.reading.inference.labels import class_keys, find_label, other_labels
from linclass.reading.inference.one_hot import with_one_hot_label
from linclass.reading.inference.summaries import refuse_summaries
from linclass.reading.names import counted, shown, shown_list
from linclass.reading.request import Request
from linclass.reading.table import Omission, Table
from linclass_core.data.base import LeftOut
from linclass_core.data.dataset import Dataset
from linclass_core.data.limits import check_size
from linclass_core.data.multi import REST, AnyDataset, MultiDataset
from linclass_core.errors import InputError
from linclass_core.numerics.arrays import Indices, Mask, Matrix


@dataclass(frozen=True)
class Layout:
    """How a dataset came from its table, so that a test set can come from another in the same way."""

    table: Table
    label: int
    features: list[int]
    labels: dict[str, int]
    """For the `class_key` of each value of the label, the label in the dataset, or 0 if it was left out."""
    request: Request


@dataclass(frozen=True)
class Reading:
    dataset: AnyDataset
    note: str
    """The samples, the features, the classes in order, and what was left out."""
    warning: str
    """What was left out without the user asking, if anything was."""
    layout: Layout


class Rows(NamedTuple):
    labels: Indices
    """The label of each row of the table that is kept as a sample, and 0 for the others."""
    samples: Matrix
    queries: Matrix | None
    others: list[Omission]
    """The rows of classes that the user did not choose."""
    gaps: list[Omission]


def select(table: Table, request: Request) -> Reading:
    if len(table) < 2:
        raise InputError(f"The data has {counted(len(table), 'sample')}; two classes need at least two.")
    check_size(len(table), 0)
    table = with_one_hot_label(table, request)
    label = find_label(table, request)
    classes = find_classes(table, label, request)
    features, columns_left_out = find_features(table, label, request)
    request.check_shape(len(table), len(table.columns), len(features))

    values = (1, -1) if len(classes) == 2 else range(1, len(classes) + 1)
    labels = np.select([each.rows for each in classes], values)
    rows = take_rows(table, features, table.columns[label], labels)
    _refuse_empty_classes(table, features, classes, rows.labels != 0)
    refuse_summaries(table, label, features, [rows.labels == value for value in values])
    omissions = [*columns_left_out, *rows.others, *rows.gaps, *table.omissions]

    names = feature_names(table, label)
    dataset = (Dataset if len(classes) == 2 else MultiDataset)(
        samples=rows.samples,
        labels=rows.labels[rows.labels != 0],
        classes=tuple(each.name for each in classes),
        features=tuple(names[j] or table.name(j) for j in features),
        left_out=LeftOut(
            rows=_rows_in_file_order(omissions, table),
            columns=tuple(column for omission in omissions for column in omission.columns),
        ),
        queries=rows.queries,
    )

    sentences = [
        _summary(dataset, "" if table.label is not None else table.title(label)),
        to_classify(rows.queries),
        left_out(omissions),
        *table.remarks,
        *_remarks(table, label, features, dataset, request),
    ]
    codes = table.columns[label].categories.codes
    by_code = dict(zip(codes.tolist(), labels.tolist(), strict=True))
    by_key = {key: by_code[code] for code, key in enumerate(class_keys(table.columns[label]))}
    layout = Layout(table, label, features, by_key, request)
    unasked = left_out([*columns_left_out, *rows.gaps, *table.omissions])
    return Reading(dataset, " ".join(filter(None, sentences)), unasked, layout)


def take_rows(table: Table, features: list[int], label: Column, labels: Indices) -> Rows:
    """The samples, which are the rows with `labels` other than 0, and the points to classify."""
    is_wanted = (labels != 0) | ~label.filled
    is_kept = (labels != 0) | label.is_asked
    for j in features:
        check_numbers(table, j, is_wanted)
        is_kept &= ~np.isnan(table.columns[j].numbers)

    def matrix(rows: Mask) -> Matrix:
        values = np.empty((np.count_nonzero(rows), len(features)), order="F")
        for place, j in enumerate(features):
            values[:, place] = table.columns[j].numbers[rows]
        return values

    others, has_gap, is_query = int(np.count_nonzero(~is_wanted)), is_wanted & ~is_kept, is_kept & label.is_asked
    return Rows(
        labels=np.where(is_kept, labels, 0),
        samples=matrix(is_kept & ~is_query),
        queries=matrix(is_query) if is_query.any() else None,
        others=[Omission(f"{counted(others, 'row')} of other classes")] if others else [],
        gaps=[table.places.take(has_gap).omission("with a missing value")] if has_gap.any() else [],
    )


def to_classify(queries: Matrix | None, of: str = "") -> str:
    return "" if queries is None else f"{counted(len(queries), 'row')}{of} labelled ? will be classified."


def _refuse_empty_classes(table: Table, features: list[int], classes: list[Class], is_kept: Mask) -> None:
    for name, rows in classes:
        if not is_kept[rows].any():
            gaps = [np.count_nonzero(np.isnan(table.columns[j].numbers[rows])) for j in features]
            worst = features[int(np.argmax(gaps))]
            class_name = shown(name, among=[each.name for each in classes])
            raise InputError(
                f"Every row of class {class_name} lacks a value, most often in {table.title(worst)}; "
                "choose other columns with --features."
            )


def _rows_in_file_order(omissions: list[Omission], table: Table) -> tuple[str, ...]:
    rank = {origin: index for index, origin in enumerate(dict.fromkeys(table.places.origins))}
    places = {place for omission in omissions for place in omission.rows}
    in_order = sorted(places, key=lambda place: (rank.get(place.origin, 0), place.number))
    return tuple(f"{origin}:{number}" if origin else str(number) for origin, number in in_order)


def left_out(omissions: list[Omission], of: str = "") -> str:
    return f"Left out{of}: {'; '.join(omission.text for omission in omissions)}." if omissions else ""


def _remarks(table: Table, label: int, features: list[int], dataset: AnyDataset, request: Request) -> list[str]:
    remarks = []
    classes = table.columns[label].categories.names
    if REST in dataset.classes and REST not in classes:
        remarks.append(f"The rest is {shown_list([name for name in classes if name not in dataset.classes], 5)}.")
    is_guessed = table.label is None and request.label is None and not request.classes
    if is_guessed and len(classes) > 2 and not (table.columns[label].name or table.columns[label].is_text):
        remarks.append(
            f"The numbers in {table.title(label)} were taken for classes; if they measure something, give --labels."
        )
    if others := other_labels(table, label, request):
        remarks.append(f"The label could also be {table.titles(others)}; if so, give --label.")
    if not request.features and len(table) >= 6 and counts_rows(table.columns[features[0]]):
        name = shown(dataset.features[0], dataset.features)
        remarks.append(f"{name} counts the rows; if it is an id, leave it out with --features.")
    return remarks


def _summary(dataset: AnyDataset, label: str) -> str:
    classes = []
    for number, (name, value) in enumerate(zip(dataset.classes, dataset.class_labels, strict=True), 1):
        size = int(np.count_nonzero(dataset.labels == value))
        count = counted(size, "sample") if number == 1 else f"{size:,}"
        classes.append(f"{number} is '{shown(name, dataset.classes)}' ({count})")
    opening = f"By {label}, class" if label else "Class"
    return (
        f"Read {counted(len(dataset), 'sample')} with {counted(dataset.dimension, 'feature')} "
        f"({shown_list(dataset.features, 6)}). {opening} {', class '.join(classes[:-1])} and class {classes[-1]}."
    )
