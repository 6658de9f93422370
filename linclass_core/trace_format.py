"""Traces as strict JSON. docs/trace-format.md describes the fields. Loading runs no solver."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from linclass_core.analysis.separability import Certificate, Overlap, Separator
from linclass_core.data.base import LeftOut
from linclass_core.data.dataset import Dataset
from linclass_core.data.scaling import Scaling
from linclass_core.driver import checked_options, method_named
from linclass_core.errors import InputError
from linclass_core.method import Method, Outcome, Shapes
from linclass_core.migration import missing_columns
from linclass_core.numerics.arrays import Matrix, read_only
from linclass_core.steps import Column, Steps
from linclass_core.trace import AnyTrace, Trace

FORMAT = 1
MOST_NUMBERS = 1_000_000
"""A field that has a number for each sample at each step is left out past this many numbers."""


def to_json(trace: AnyTrace) -> str:
    return "".join(json_pieces(trace))


def json_pieces(trace: AnyTrace) -> Iterator[str]:
    """The JSON text bit by bit, with one field or step to a line, so that a large trace is never held whole."""
    encode = json.JSONEncoder(allow_nan=False, separators=(",", ":"), default=np.ndarray.tolist).encode
    yield "{\n"
    for name, value in summary(trace).items():
        yield f'"{name}":{encode(value)},\n'
    yield '"samples":['
    for first in range(0, len(trace.dataset), 1000):
        yield ("," if first else "") + encode(trace.dataset.samples[first : first + 1000])[1:-1]
    yield '],\n"steps":['
    for number, fields in enumerate(step_fields(trace)):
        yield (",\n" if number else "\n") + encode(fields)
    yield "\n]}\n"


def summary(trace: AnyTrace) -> dict[str, Any]:
    dataset = trace.dataset
    return {
        "format": FORMAT,
        "method": trace.method,
        "settings": asdict(trace.settings),
        "classes": dataset.classes,
        "features": dataset.features,
        "scaling": asdict(dataset.scaling) if dataset.scaling else None,
        **({"left_out": asdict(dataset.left_out)} if dataset.left_out != LeftOut() else {}),
        "outcome": trace.outcome,
        "separable": trace.separable,
        "weights": trace.weights,
        "misclassified": trace.misclassified,
        "certificate": asdict(trace.certificate),
        "details": trace.details,
        "labels": dataset.labels,
    }


def step_fields(trace: AnyTrace) -> Iterator[dict[str, Any]]:
    steps = trace.steps
    if _is_small(len(steps), trace.dataset):
        names = ("weights", *steps.kind.names(), *steps.kind.derived)
        for step in steps:
            yield {name: value for name in names if (value := getattr(step, name)) is not None}
        return
    replayed = method_named(trace.method).replayed(trace.dataset, trace.settings)
    columns = {"weights": steps.path} | {name: each for name, each in steps.columns.items() if name not in replayed}
    for number in range(len(steps)):
        yield {name: column[number] for name, column in columns.items() if column[number] is not None}


def _is_small(steps: int, dataset: Dataset) -> bool:
    return steps * len(dataset) <= MOST_NUMBERS


def from_json(text: str | bytes) -> AnyTrace:
    """The trace that was saved, once its fields are found to fit together."""
    try:
        saved = json.loads(text)
        if isinstance(saved["format"], int) and saved["format"] > FORMAT:
            raise InputError(f"it has format {saved['format']} and this linclass reads {FORMAT}; upgrade linclass")
        return _trace(saved)
    except InputError as error:
        raise InputError(f"This trace cannot be used: {str(error).rstrip('.')}.") from None
    except KeyError as error:
        raise InputError(f"This trace is damaged: it has no {error}.") from None
    except (ValueError, TypeError, IndexError, AttributeError, ArithmeticError, RecursionError) as error:
        raise InputError(f"This is not a trace from `linclass solve --json`, or it is damaged ({error}).") from None


def _trace(saved: Mapping[str, Any]) -> AnyTrace:
    method, dataset = method_named(saved["method"]), _dataset(saved)
    settings = method.options(**checked_options(method, dataset, saved["settings"]))
    steps = _steps(saved["steps"], method, dataset, settings)
    outcome = Outcome(saved["outcome"])
    result_step = steps.result_step(outcome == Outcome.STEP_LIMIT)

    certificate = _certificate(saved["certificate"])
    if not certificate.holds(dataset):
        raise InputError("its certificate does not hold for its samples")
    shapes = dict(method.details(dataset, settings))
    if dataset.scaling:
        shapes["original_weights"] = (dataset.dimension + 1,)
    _check_shapes("details", saved["details"], shapes)
    details = {name: saved["details"][name] for name in shapes}

    trace = Trace(method.name, settings, outcome, steps, result_step, details, certificate)
    follows = summary(trace)
    for name in ("format", "separable", "weights", "misclassified"):
        _require_same(name, saved[name], follows[name])
    if outcome == Outcome.NOT_SEPARABLE and trace.separable:
        raise InputError("its outcome does not fit its certificate")
    if outcome == Outcome.CONVERGED and method.seeks_solution and trace.misclassified:
        raise InputError("its outcome does not fit its weights")
    return trace


def _dataset(saved: Mapping[str, Any]) -> Dataset:
    first, second = map(str, saved["classes"])
    features, scaling, left_out = tuple(map(str, saved["features"])), None, saved.get("left_out", {})
    if saved["scaling"]:
        scaling = Scaling(_array(saved["scaling"]["centre"]), _array(saved["scaling"]["spread"]))
        if not scaling.centre.shape == scaling.spread.shape == (len(features),) or scaling.spread.min() <= 0:
            raise InputError("its scaling needs a centre and a positive spread for each feature")
    rows, columns = (tuple(map(str, left_out.get(name, ()))) for name in ("rows", "columns"))
    return Dataset(saved["samples"], saved["labels"], (first, second), features, scaling, LeftOut(rows, columns))


def _steps(saved: Sequence[Mapping[str, Any]], method: Method[Any, Any], dataset: Dataset, settings: Any) -> Steps[Any]:
    path = _array([step["weights"] for step in saved])
    if path.shape != (len(saved), dataset.dimension + 1):
        raise InputError(f"its steps need {dataset.dimension + 1} weights each, and there must be one at least")
    columns: dict[str, Column] = {"pocket": [None] * len(path)}
    columns |= {name: replay(path) for name, replay in method.replayed(dataset, settings).items()}
    for name in method.step.names():
        if name in saved[0]:
            columns[name] = [_field(name, step[name], number, dataset) for number, step in enumerate(saved)]
    if "corrected" in method.step.names() and "corrected" not in columns:
        raise KeyError("corrected")
    steps = Steps(method.step, dataset, path, columns)
    steps = replace(steps, columns=columns | missing_columns(steps, settings))
    for number, fields in enumerate(saved):
        for name in method.step.derived:
            if name in fields:
                _require_same(f"steps[{number}].{name}", fields[name], getattr(steps[number], name))
    return steps


def _field(name: str, value: Any, number: int, dataset: Dataset) -> Any:
    """One field of a step, as the type that a solver gives it."""
    if name == "corrected":
        fits = all(type(i) is int and 0 <= i < len(dataset) for i in value) and bool(value) == bool(number)
        value = tuple(value)
    elif name == "pocket":
        fits = type(value) is int and 0 <= value <= number
    elif isinstance(value, list):
        value = _array(value)
        fits = value.shape == (len(dataset),)
    else:
        fits = bool(np.isfinite(value))
    if not fits:
        raise InputError(f"its steps[{number}].{name} does not fit its samples")
    return value


def _certificate(saved: Mapping[str, Any]) -> Certificate:
    if "weights" in saved:
        return Separator(_array(saved["weights"]))
    return Overlap(_array(saved["point"]), read_only(np.array(saved["samples"])), _array(saved["coefficients"]))


def _array(values: Any) -> Matrix:
    return read_only(np.asarray_chkfinite(values, dtype=float))


def _check_shapes(name: str, saved: Mapping[str, Any], shapes: Shapes) -> None:
    for key, shape in shapes.items():
        if not isinstance(shape, tuple):
            _check_shapes(f"{name}.{key}", saved[key], dict.fromkeys(saved[key], ()) | dict(shape))
        elif np.asarray(saved[key]).dtype.kind not in "bif" or _array(saved[key]).shape != shape:
            raise InputError(f"its {name}.{key} does not fit its samples")


def _require_same(name: str, saved: Any, follows: Any) -> None:
    if not agree(saved, follows):
        raise InputError(f"its {name} does not follow from its other fields")


def agree(first: Any, second: Any) -> bool:
    """Numbers may differ in their last digits, as they do between processors."""
    if isinstance(second, dict):
        return all(key in first and agree(first[key], value) for key, value in second.items())
    got, want = np.asarray(first), np.asarray(second)
    if got.shape == want.shape and want.dtype.kind == "f" and want.size:
        return bool(np.abs(got - want).max() <= 1e-6 * np.abs(want).max() + 1e-9)
    return bool(np.array_equal(got, want))
