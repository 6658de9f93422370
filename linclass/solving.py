"""From data and options as users give them to a dataset, and on to a trace. Each step takes its own options away."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from linclass import preparation, sources
from linclass.results import SILENT, Observer, PrintableTrace, printable
from linclass.threads import blas_threads
from linclass_core import METHODS, AnyDataset, record
from linclass_core.choices import without_samples
from linclass_core.numerics.arrays import Vector
from linclass_core.options import numbers, require, rows_of_numbers
from linclass_scenes.stories.topics import TOPICS
from linclass_scenes.words.script import Script


def given(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def take(options: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    return {name: options.pop(name) for name in names if name in options}


def refuse(leftovers: Mapping[str, Any], why: str) -> None:
    for name in leftovers:
        require(False, name, why)


def load(data: object, labels: object, options: dict[str, Any], observer: Observer) -> sources.Loaded:
    loaded = sources.load(data, labels, **take(options, sources.OPTIONS))
    observer.note(loaded.note)
    return replace(loaded, dataset=_prepared(loaded.dataset, options))


def _prepared(dataset: AnyDataset, options: dict[str, Any]) -> Any:
    """A split shares its seed with any other use of chance."""
    seed = options.get("seed")
    if "split" in options and not _is_random(options):
        options.pop("seed", None)
    return preparation.prepared(dataset, seed, **take(options, preparation.OPTIONS))


def load_for(topic: str, data: object, labels: object, options: dict[str, Any], observer: Observer) -> sources.Loaded:
    """Without data, the topic's own; given weights then have none."""
    if data is not None or topic != "discriminant" or "weights" not in options:
        return load(TOPICS[topic].data if data is None else data, labels, options, observer)
    refuse(take(options, sources.OPTIONS) | given({"labels": labels}), "needs data, and --weights alone has none")
    rows = rows_of_numbers("weights", options["weights"])
    features = len(rows[0]) - preparation.has_bias(options)
    if "map" in options:
        require("predict" in options, "map", "needs data or --predict, to know how many features there are")
        features = len(rows_of_numbers("predict", options["predict"])[0])
    return sources.Loaded(_prepared(without_samples(len(rows), features, options.get("scheme")), options), "")


def solved(
    method: str, dataset: AnyDataset, book: str, options: dict[str, Any], observer: Observer = SILENT
) -> PrintableTrace | Any:
    """`start` and `weights` are in the order of `book`."""
    names = METHODS[method].options.names()
    if "start" in options and "start" in names:
        options["start"] = _bias_first(numbers("start", options["start"]), dataset, book)
    if "weights" in options and "weights" in names:
        rows = rows_of_numbers("weights", options["weights"])
        options["weights"] = [_bias_first(row, dataset, book) for row in rows]
    has_use = _is_random(options) or "seed" not in options or "seed" not in names
    require(has_use, "seed", "applies only with --order random, --targets random or --split")
    with blas_threads(dataset):
        trace = record(method, dataset, lambda done: observer.progress(int(100 * done), 100), **options)
    observer.progress(100, 100)
    return printable(trace)


def _is_random(options: Mapping[str, Any]) -> bool:
    return any(isinstance(options.get(name), str) and options[name] == "random" for name in ("order", "targets"))


def _bias_first(weights: tuple[float, ...], dataset: AnyDataset, book: str) -> Vector:
    has_bias = len(weights) == dataset.dimension + 1
    return Script(book=book).notation.bias_first(np.array(weights)) if has_bias else np.array(weights)
