"""From a table to a dataset, with a note of what was read."""

from dataclasses import dataclass

import numpy as np

from linclass.reading.inference.classes import Class, find_classes
from linclass.reading.inference.features import check_numbers, feature_names, find_features
from linclass.reading.inference.ids import counts_rows
from linclass.reading.inference.labels import REST, find_label, other_labels
from linclass.reading.inference.summaries import refuse_summaries
from linclass.reading.names import counted, shown, shown_list
from linclass.reading.request import Request
from linclass.reading.table import Omission, Table
from linclass_core.data.base import LeftOut
from linclass_core.data.dataset import Dataset
from linclass_core.data.limits import check_size
from linclass_core.errors import InputError
from linclass_core.numerics.arrays import Mask


@dataclass(frozen=True)
class Reading:
    dataset: Dataset
    note: str
    """The samples, the features, which class is class 1, and what was left out."""
    warning: str
    """What was left out without the user asking, if anything was."""


def select(table: Table, request: Request) -> Reading:
    if len(table) < 2:
        raise InputError(f"The data has {counted(len(table), 'sample')}; two classes need at least two.")
    check_size(len(table), 0)
    label = find_label(table, request)
    first, second = find_classes(table, label, request)
    features, omissions = find_features(table, label, request)
    request.check_shape(len(table), len(table.columns), len(features))

    is_wanted = first.rows | second.rows | ~table.columns[label].filled
    is_kept = _complete_rows(table, features, is_wanted, (first, second))
    refuse_summaries(table, label, features, [first.rows & is_kept, second.rows & is_kept])
    others = int(np.count_nonzero(~is_wanted))
    asked = Omission(f"{counted(others, 'row')} of other classes")
    if others:
        omissions.append(asked)
    if (is_wanted & ~is_kept).any():
        omissions.append(table.places.take(is_wanted & ~is_kept).omission("with a missing value"))
    omissions += table.omissions

    samples = np.empty((np.count_nonzero(is_kept), len(features)), order="F")
    for place, j in enumerate(features):
        samples[:, place] = table.columns[j].numbers[is_kept]
    names = feature_names(table, label)
    dataset = Dataset(
        samples=samples,
        labels=np.where(first.rows[is_kept], 1, -1),
        classes=(first.name, second.name),
        features=tuple(names[j] or table.name(j) for j in features),
        left_out=LeftOut(
            rows=_rows_in_file_order(omissions, table),
            columns=tuple(column for omission in omissions for column in omission.columns),
        ),
    )

    sentences = [
        _summary(dataset, "" if table.label is not None else table.title(label)),
        _left_out(omissions),
        *table.remarks,
        *_remarks(table, label, features, dataset, request),
    ]
    unasked = [omission for omission in omissions if omission is not asked]
    return Reading(dataset, " ".join(filter(None, sentences)), _left_out(unasked))


def _complete_rows(table: Table, features: list[int], is_wanted: Mask, classes: tuple[Class, Class]) -> Mask:
    """The rows of the two classes that have every feature."""
    is_kept = classes[0].rows | classes[1].rows
    for j in features:
        check_numbers(table, j, is_wanted)
        is_kept &= ~np.isnan(table.columns[j].numbers)
    for name, rows in classes:
        if not is_kept[rows].any():
            gaps = [np.count_nonzero(np.isnan(table.columns[j].numbers[rows])) for j in features]
            worst = features[int(np.argmax(gaps))]
            class_name = shown(name, among=[each.name for each in classes])
            raise InputError(
                f"Every row of class {class_name} lacks a value, most often in {table.title(worst)}; "
                "choose other columns with --features."
            )
    return is_kept


def _rows_in_file_order(omissions: list[Omission], table: Table) -> tuple[str, ...]:
    rank = {origin: index for index, origin in enumerate(dict.fromkeys(table.places.origins))}
    places = {place for omission in omissions for place in omission.rows}
    in_order = sorted(places, key=lambda place: (rank.get(place.origin, 0), place.number))
    return tuple(f"{origin}:{number}" if origin else str(number) for origin, number in in_order)


def _left_out(omissions: list[Omission]) -> str:
    return f"Left out: {'; '.join(omission.text for omission in omissions)}." if omissions else ""


def _remarks(table: Table, label: int, features: list[int], dataset: Dataset, request: Request) -> list[str]:
    remarks = []
    classes = table.columns[label].categories.names
    if REST in dataset.classes and REST not in classes:
        remarks.append(f"The rest is {shown_list([name for name in classes if name not in dataset.classes], 5)}.")
    if others := other_labels(table, label, request):
        remarks.append(f"The label could also be {table.titles(others)}; if so, give --label.")
    if not request.features and len(table) >= 6 and counts_rows(table.columns[features[0]]):
        name = shown(dataset.features[0], dataset.features)
        remarks.append(f"{name} counts the rows; if it is an id, leave it out with --features.")
    return remarks


def _summary(dataset: Dataset, label: str) -> str:
    first, second = (shown(name, dataset.classes) for name in dataset.classes)
    size = int(np.count_nonzero(dataset.in_first))
    opening = f"By {label}, class" if label else "Class"
    return (
        f"Read {counted(len(dataset), 'sample')} with {counted(dataset.dimension, 'feature')} "
        f"({shown_list(dataset.features, 6)}). "
        f"{opening} 1 is '{first}' ({counted(size, 'sample')}) and class 2 is '{second}' ({len(dataset) - size:,})."
    )
