"""Finding the data's features and label among the columns of its test set."""

from typing import NamedTuple

import numpy as np

from linclass.reading.column import Column
from linclass.reading.inference.features import feature_names
from linclass.reading.inference.labels import class_keys
from linclass.reading.inference.selection import Layout
from linclass.reading.names import counted, fold, is_label_name, shown, shown_list
from linclass.reading.table import Table
from linclass_core.errors import InputError


class Match(NamedTuple):
    places: dict[int, int]
    """For the data's columns, where the test set has them. All the features are among them."""
    remark: str = ""


def match_columns(test: Table, layout: Layout) -> Match:
    """By name where both have names, and else by position."""
    data = layout.table
    has_names = all(data.columns[j].name for j in layout.features)
    same_header = [fold(column.name) for column in test.columns] == [fold(column.name) for column in data.columns]
    by_name = {} if same_header else _by_name(test, layout)
    missing = [j for j in layout.features if j not in by_name]
    if has_names and not missing:
        return Match(by_name)
    if has_names and len(missing) < len(layout.features):
        raise InputError(f"There is no column '{data.title(missing[0])}', which is a feature of the data.")
    places = _by_position(test, layout)
    if places is None and missing:
        raise _wrong_width(test, layout)
    is_renamed = has_names and not same_header and any(column.name for column in test.columns)
    remark = "Its columns have other names than the data's, and were matched by position." if is_renamed else ""
    return Match(by_name if places is None else places, remark)


def _by_name(test: Table, layout: Layout) -> dict[int, int]:
    names = [fold(column.name) for column in test.columns]
    wanted = [fold(name) for name in feature_names(layout.table, layout.label)]
    for j in [*layout.features, layout.label]:
        if wanted[j] and wanted[j] in names and max(names.count(wanted[j]), wanted.count(wanted[j])) > 1:
            raise InputError(f"Several columns are called '{shown(wanted[j])}'; give it the data's header.")
    places = {j: names.index(name) for j, name in enumerate(wanted) if name and name in names}
    spare = [j for j, column in enumerate(test.columns) if j not in places.values() and column.name]
    labels = [j for j in spare if is_label_name(names[j])] or [j for j in spare if _holds_classes(test, j, layout)]
    if test.label is not None:
        places[layout.label] = test.label
    elif layout.label not in places and (labels or spare == [len(names) - 1]):
        # A last column that the data lacks is its label under another name, even if it has a class that is not known.
        places[layout.label] = (labels or spare)[-1]
    return places


def _by_position(test: Table, layout: Layout) -> dict[int, int] | None:
    """The test set has all the data's columns, or just the chosen features; with the label, or without."""
    own = [j for j in range(len(test.columns)) if j != test.label]
    everything = [j for j in range(len(layout.table.columns)) if j != layout.label]
    fitting = [columns for columns in (everything, layout.features) if len(columns) == len(own)]
    if test.label is not None:
        return dict(zip([*fitting[0], layout.label], [*own, test.label], strict=True)) if fitting else None
    if len(own) == len(everything) + 1:
        is_label_first = layout.table.label is not None and not _holds_classes(test, own[-1], layout)
        if is_label_first and _holds_classes(test, 0, layout):
            return dict(zip([layout.label, *everything], own, strict=True))
        return dict(enumerate(own))
    if len(own) == len(layout.features) + 1 and (not fitting or _holds_classes(test, own[-1], layout)):
        return dict(zip([*layout.features, layout.label], own, strict=True))
    if not fitting or _lacks_a_feature(test, layout, fitting[0]):
        return None
    return dict(zip(fitting[0], own, strict=True))


def _lacks_a_feature(test: Table, layout: Layout, columns: list[int]) -> bool:
    """Whether what would be a feature of unlabelled points is more likely the label of narrower samples."""
    end = 0 if layout.label == 0 else len(columns) - 1
    column, in_data = test.columns[end], layout.table.columns[columns[end]]
    if columns[end] not in layout.features or len(columns) == 1 or not _holds_classes(test, end, layout):
        return False
    is_like_labels = len(column) >= 4 and column.count_values(2) > 1
    return column.is_text or is_label_name(column.name) or (is_like_labels and not _are_classes(in_data, layout))


def _holds_classes(table: Table, index: int, layout: Layout) -> bool:
    return _are_classes(table.columns[index], layout)


def _are_classes(column: Column, layout: Layout) -> bool:
    is_used = bool(np.any(column.filled | column.is_asked))
    is_few = column.count_values(len(layout.labels)) <= len(layout.labels)
    return is_used and is_few and set(class_keys(column)) <= set(layout.labels)


def _wrong_width(test: Table, layout: Layout) -> InputError:
    names = feature_names(layout.table, layout.label)
    features = shown_list([names[j] or layout.table.name(j) for j in layout.features], 6)
    width = len(test.columns) - (test.label is not None)
    return InputError(
        f"It has {counted(width, 'column')}{'' if test.label is None else ' beside its labels'}, "
        f"and the data has {counted(len(layout.features), 'feature')} ({features}) and a label; give it the same."
    )
