"""Traces as strict JSON. docs/trace-format.md describes the fields."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from linclass_core.arrays import Matrix, read_only
from linclass_core.dataset import Dataset, Scaling
from linclass_core.errors import InputError
from linclass_core.methods import METHODS
from linclass_core.separability import Certificate, Overlap, Separator
from linclass_core.solving import record
from linclass_core.trace import Snapshot, Trace

FORMAT = 1
MOST_NUMBERS = 1_000_000
"""A field that has a number for each sample at each step is left out past this many numbers."""


def to_json(trace: Trace) -> str:
    return "".join(json_pieces(trace))


def json_pieces(trace: Trace) -> Iterator[str]:
    """The JSON text bit by bit, with one field or step to a line, so that a large trace is never held whole."""
    encode = json.JSONEncoder(allow_nan=False, separators=(",", ":"), default=np.ndarray.tolist).encode
    yield "{\n"
    for name, value in _summary(trace).items():
        yield f'"{name}":{encode(value)},\n'
    yield '"samples":['
    for first in range(0, len(trace.dataset), 1000):
        yield "," * (first > 0) + encode(trace.dataset.samples[first : first + 1000])[1:-1]
    yield '],\n"steps":['
    for step in trace.steps:
        yield "," * (step.number > 0) + "\n" + encode(_step(step))
    yield "\n]}\n"


def _summary(trace: Trace) -> dict[str, Any]:
    dataset = trace.dataset
    return {
        "format": FORMAT,
        "method": trace.method,
        "settings": {name: getattr(trace.settings, name) for name in METHODS[trace.method].options},
        "classes": dataset.classes,
        "features": dataset.features,
        "scaling": asdict(dataset.scaling) if dataset.scaling else None,
        "outcome": trace.outcome,
        "separable": trace.separable,
        "weights": trace.weights,
        "misclassified": trace.misclassified,
        "certificate": asdict(trace.certificate),
        "details": trace.details,
        "labels": dataset.labels,
    }


def _step(step: Snapshot) -> dict[str, Any]:
    trace = step.trace
    if len(trace.path) * len(trace.dataset) <= MOST_NUMBERS:
        names = ["weights", "corrected", "margins", "target_margins", "errors"]
    else:
        names = ["weights"] if trace.settings.rule == "batch" else ["weights", "corrected"]
    return {name: value for name in names if (value := getattr(step, name)) is not None}


def from_json(text: str | bytes) -> Trace:
    """The trace that was saved, after checking it against a fresh run with the same data and settings."""
    try:
        saved = json.loads(text)
        if isinstance(saved["format"], int) and saved["format"] > FORMAT:
            raise InputError(f"it has format {saved['format']} and this linclass reads {FORMAT}; upgrade linclass")
        return _rebuild(saved)
    except InputError as error:
        raise InputError(f"This trace cannot be used: {str(error).rstrip('.')}.") from None
    except KeyError as error:
        raise InputError(f"This trace is damaged: it has no {error}.") from None
    except (ValueError, TypeError, IndexError, AttributeError, ArithmeticError, RecursionError) as error:
        raise InputError(f"This is not a trace from `linclass solve --json`, or it is damaged ({error}).") from None


def _rebuild(saved: Mapping[str, Any]) -> Trace:
    scaling = _scaling(saved["scaling"], len(saved["features"])) if saved["scaling"] else None
    first, second = map(str, saved["classes"])
    dataset = Dataset(saved["samples"], saved["labels"], (first, second), tuple(map(str, saved["features"])), scaling)
    fresh = record(saved["method"], dataset, **saved["settings"])
    if len(saved["steps"]) != len(fresh.path):
        raise InputError(f"it has {len(saved['steps']):,} steps where its data and settings give {len(fresh.path):,}")
    for step, fields in zip(fresh.steps, saved["steps"], strict=True):
        for name, value in _step(step).items():
            _agree(f"steps[{step.number}].{name}", fields[name], value)

    certificate = _certificate(saved["certificate"])
    if not certificate.holds(dataset):
        raise InputError("its certificate does not hold for its samples")
    trace = replace(fresh, path=_array([step["weights"] for step in saved["steps"]]))
    vars(trace)["certificate"] = certificate  # Several can be right; keep the one that was saved.
    for name, value in _summary(trace).items():
        _agree(name, saved[name], value)
    vars(trace)["details"] = {name: saved["details"][name] for name in trace.details}
    return trace


def _scaling(saved: Mapping[str, Any], features: int) -> Scaling:
    centre, spread = _array(saved["centre"]), _array(saved["spread"])
    if not centre.shape == spread.shape == (features,) or spread.min() <= 0:
        raise InputError("its scaling needs a centre and a positive spread for each feature")
    return Scaling(centre, spread)


def _certificate(saved: Mapping[str, Any]) -> Certificate:
    if "weights" in saved:
        return Separator(_array(saved["weights"]))
    return Overlap(_array(saved["point"]), read_only(np.array(saved["samples"])), _array(saved["coefficients"]))


def _array(values: Any) -> Matrix:
    return read_only(np.asarray_chkfinite(values, dtype=float))


def _agree(name: str, saved: Any, fresh: Any) -> None:
    """Numbers may differ in their last digits, as they do between processors."""
    if isinstance(fresh, dict):
        for key, value in fresh.items():
            _agree(f"{name}.{key}", saved[key], value)
        return
    got, want = np.asarray(saved), np.asarray(fresh)
    if got.shape == want.shape and want.dtype.kind == "f" and want.size:
        same = np.abs(got - want).max() <= 1e-6 * np.abs(want).max() + 1e-9
    else:
        same = np.array_equal(got, want)
    if not same:
        raise InputError(f"its {name} does not follow from its data and settings")
