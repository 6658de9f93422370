"""From the data as it was read to the data that a method sees. Scaling and maps are fitted on training samples."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from linclass_core import AnyDataset, InputError
from linclass_core.data.feature_map import FeatureMap
from linclass_core.data.split import split as held_out
from linclass_core.options import MAX_SEED, require, switch, whole

OPTIONS = ("split", "predict", "standardize", "map", "bias", "no_bias")
"""`bias=False` and `no_bias=True` both spell --no-bias."""


def prepared(dataset: AnyDataset, seed: object = None, **options: Any) -> AnyDataset:
    """The steps are taken in this order whatever the data has been through, so a loaded dataset may come back."""
    feature_map, was_scaled = dataset.feature_map, dataset.inputs.scaling is not None
    if not options:
        return dataset
    dataset = dataset.inputs
    if "split" in options:
        dataset = _split(dataset.in_file_units, options["split"], seed)
    if "predict" in options:
        dataset = _with_queries(dataset, options["predict"])
    if not has_bias(options):
        dataset = replace(dataset, has_bias=False)
    if switch("standardize", options.get("standardize", False)) or was_scaled:
        require(len(dataset), "standardize", "needs data, and --weights alone has none")
        dataset = dataset.standardized()
    if "map" in options:
        require(feature_map is None, "map", "does not apply, since this data is mapped already")
        feature_map = FeatureMap.parse(_map_text(options["map"]), dataset.features)
    return dataset.mapped(feature_map) if feature_map else dataset


def has_bias(options: Mapping[str, Any]) -> bool:
    return switch("bias", options.get("bias", True)) and not switch("no_bias", options.get("no_bias", False))


def _map_text(value: object) -> str:
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ",".join(map(str, value))
    return str(value)


def _split(dataset: AnyDataset, fraction: Any, seed: object) -> AnyDataset:
    fits = isinstance(fraction, Real) and 0 < float(fraction) < 1
    require(fits, "split", f"takes the part to hold out, between 0 and 1, such as 0.2, not {fraction!r}")
    require(dataset.test is None, "split", "does not go with --test; give one of them")
    require(len(dataset), "split", "needs data, and --weights alone has none")
    return held_out(dataset, float(fraction), None if seed is None else whole("seed", seed, 0, MAX_SEED))


def _with_queries(dataset: AnyDataset, values: object) -> AnyDataset:
    """They follow any rows of the file that were labelled with a question mark."""
    try:
        points = dataset.points(values)
    except InputError as error:
        raise InputError(f"--predict: {error}") from None
    return replace(dataset, queries=points if dataset.queries is None else np.vstack([dataset.queries, points]))
