"""From a table to a dataset, with a note of what was read."""

from dataclasses import dataclass

import numpy as np

from linclass.reading.inference.features import check_numbers, counts_rows, feature_names, find_features
from linclass.reading.inference.labels import find_classes, find_label, other_labels
from linclass.reading.names import counted, listed, shown
from linclass.reading.request import Request
from linclass.reading.table import Table
from linclass_core.arrays import Mask
from linclass_core.dataset import Dataset, check_size
from linclass_core.errors import InputError


@dataclass(frozen=True)
class Reading:
    dataset: Dataset
    note: str
    """The samples, the features, which class is class 1, and what was left out."""


def select(table: Table, request: Request) -> Reading:
    if len(table) < 2:
        raise InputError(f"The data has {counted(len(table), 'sample')}; two classes need at least two.")
    check_size(len(table), 0)
    label = find_label(table, request)
    first, second = find_classes(table, label, request)
    features, unused = find_features(table, label, request)
    check_size(0, len(features))

    classes, codes = table.columns[label].categories
    wanted = np.isin(codes, (first, second, -1))
    kept = wanted & (codes >= 0)
    for j in features:
        check_numbers(table, j, wanted)
        kept &= ~np.isnan(table.columns[j].numbers)
    for code in first, second:
        if not kept[codes == code].any():
            gaps = max(features, key=lambda j: np.isnan(table.columns[j].numbers[codes == code]).sum())
            raise InputError(
                f"Every row of class {shown(classes[code])} lacks a value, most often in {table.title(gaps)}; "
                "choose other columns with --features."
            )

    names = feature_names(table, label)
    dataset = Dataset(
        samples=np.fromiter(
            (table.columns[j].numbers[kept] for j in features), (float, (kept.sum(),)), len(features)
        ).T,
        labels=np.where(codes[kept] == first, 1, -1),
        classes=(classes[first], classes[second]),
        features=tuple(names[j] or table.title(j) for j in features),
    )
    left_out = [
        *(f"{listed([table.title(j) for j in columns], 5)} ({reason})" for reason, columns in unused.items()),
        *_rows_left_out(table, wanted, kept),
        *table.left_out,
    ]
    remarks = list(table.remarks)
    if others := [table.title(j) for j in other_labels(table, label, request)]:
        remarks.append(f"The label could also be {listed(others, 5)}; if so, give --label.")
    if not request.features and len(table) >= 10 and counts_rows(table.columns[features[0]]):
        remarks.append(f"{shown(dataset.features[0])} counts the rows; if it is an id, leave it out with --features.")
    summary = _summary(dataset, "" if table.label is not None else table.title(label))
    return Reading(dataset, " ".join([summary, *([f"Left out: {'; '.join(left_out)}."] if left_out else []), *remarks]))


def _rows_left_out(table: Table, wanted: Mask, kept: Mask) -> list[str]:
    items = []
    if not wanted.all():
        items.append(f"{counted(int(np.count_nonzero(~wanted)), 'row')} of other classes")
    if len(gaps := np.flatnonzero(wanted & ~kept)):
        places = ", ".join(table.locate(int(row)) for row in gaps[:3]) + (", ..." if len(gaps) > 3 else "")
        items.append(f"{counted(len(gaps), 'row')} with a missing value ({places})")
    return items


def _summary(dataset: Dataset, label: str) -> str:
    first, second = map(shown, dataset.classes)
    size = np.count_nonzero(dataset.in_first)
    return (
        f"Read {counted(len(dataset), 'sample')} with {counted(dataset.dimension, 'feature')} "
        f"({listed([shown(name) for name in dataset.features], 6)}). "
        f"{f'By {label}, class' if label else 'Class'} 1 is '{first}' ({counted(int(size), 'sample')}) "
        f"and class 2 is '{second}' ({len(dataset) - size:,})."
    )
