"""A dataset that is already read, as a table again, so that classes and features can be chosen from it."""

from dataclasses import replace
from typing import Any

import numpy as np

from linclass.reading.cells import no_words
from linclass.reading.column import Column
from linclass.reading.inference.labels import class_key
from linclass.reading.inference.selection import Layout, Reading, select
from linclass.reading.request import Request
from linclass.reading.table import Table
from linclass_core.data.base import HeldOut
from linclass_core.data.multi import AnyDataset
from linclass_core.data.scaling import Scaling
from linclass_core.numerics.arrays import Indices
from linclass_core.options import require


def table_of_dataset(dataset: AnyDataset) -> Table:
    features = zip(dataset.features, dataset.samples.T, strict=True)
    table = Table.of([Column(name, values, no_words(len(values))) for name, values in features])
    codes = (dataset.labels[:, None] == dataset.class_labels).argmax(axis=1)
    return replace(table.with_label(Column.of_classes(dataset.classes, codes)), features_declared=True)


def read_dataset(dataset: AnyDataset, note: str, **options: Any) -> Reading:
    """The classes and features that the options choose. Without options it is the dataset itself, with this `note`."""
    inputs = dataset.inputs
    table, request = table_of_dataset(inputs), Request.of(**options)
    keys = dict(zip(inputs.class_labels, map(class_key, inputs.classes), strict=True))
    if not options:
        labels = {key: label for label, key in keys.items()}
        layout = Layout(table, inputs.dimension, list(range(inputs.dimension)), labels, request)
        return Reading(dataset, note, "", _with_numbers(layout, keys))

    require(not (request.features and dataset.feature_map), "features", "does not apply, since this data is mapped")
    everything = tuple(str(j + 1) if name.isdecimal() else name for j, name in enumerate(inputs.features))
    reading = select(
        table, replace(request, classes=request.classes or inputs.classes, features=request.features or everything)
    )
    kept, new_labels = reading.layout.features, {label: reading.layout.labels[key] for label, key in keys.items()}
    chosen = replace(
        reading.dataset,
        scaling=inputs.scaling and Scaling(inputs.scaling.centre[kept], inputs.scaling.spread[kept]),
        left_out=inputs.left_out,
        has_bias=inputs.has_bias,
        test=_chosen_test(inputs, kept, new_labels),
        queries=None if inputs.queries is None else inputs.queries[:, kept],
    )
    return replace(
        reading,
        dataset=chosen.mapped(dataset.feature_map) if dataset.feature_map else chosen,
        layout=_with_numbers(reading.layout, keys),
    )


def _with_numbers(layout: Layout, keys: dict[int, str]) -> Layout:
    """A test set may have the dataset's labels in place of its classes' names, where the two cannot be confused."""
    if any(str(label) in layout.labels and str(label) != key for label, key in keys.items()):
        return layout
    return replace(layout, labels=layout.labels | {str(label): layout.labels[key] for label, key in keys.items()})


def _chosen_test(dataset: AnyDataset, features: list[int], new_labels: dict[int, int]) -> HeldOut | None:
    def relabelled(labels: Indices) -> Indices:
        return np.array([new_labels[label] for label in labels.tolist()], dtype=int)

    test = dataset.test
    if test is None or not (labels := relabelled(test.labels)).any():
        return None
    is_kept, rows = labels != 0, test.rows
    if rows is not None:
        # The samples of the classes that are left out no longer count.
        stays = np.ones(len(dataset) + len(rows), dtype=bool)
        stays[np.setdiff1d(np.arange(len(stays)), rows)] = relabelled(dataset.labels) != 0
        stays[rows] = is_kept
        rows = (np.cumsum(stays) - 1)[rows[is_kept]]
    return HeldOut(test.samples[is_kept][:, features], labels[is_kept], rows)
