"""Traces as strict JSON. docs/trace-format.md describes the fields."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import numpy as np

from linclass_core.choices import solver_for
from linclass_core.data.base import LeftOut
from linclass_core.data.multi import AnyDataset
from linclass_core.kernel_trace import KernelTrace
from linclass_core.scheme_trace import Recorded, SchemeTrace
from linclass_core.trace import MachineTrace, Trace

FORMAT = 2
FORMAT_1_METHODS = ("perceptron", "pseudo-inverse", "ho-kashyap", "lms", "fisher")
MOST_NUMBERS = 1_000_000
"""A field that has a number for each sample at each step is left out past this many numbers."""

_encode = json.JSONEncoder(allow_nan=False, separators=(",", ":"), default=np.ndarray.tolist).encode


def to_json(trace: Recorded) -> str:
    return "".join(json_pieces(trace))


def json_pieces(trace: Recorded) -> Iterator[str]:
    """The JSON text bit by bit, with one field or step to a line, so that a large trace is never held whole."""
    samples = trace.dataset.inputs.samples
    yield "{\n"
    yield from _fields(summary(trace))
    yield '"samples":['
    for first in range(0, len(samples), 1000):
        yield ("," if first else "") + _encode(samples[first : first + 1000])[1:-1]
    yield "],\n"
    if isinstance(trace, SchemeTrace):
        yield '"parts":['
        for number, part in enumerate(trace.parts):
            yield ",\n{" if number else "\n{"
            yield from _fields({"classes": part.dataset.classes, **run_fields(part)})
            yield from _steps(step_fields(part, MOST_NUMBERS // len(trace.parts)))
        yield "\n],\n"
    yield from _steps(step_fields(trace))
    yield "\n"


def _fields(fields: dict[str, Any]) -> Iterator[str]:
    return (f'"{name}":{_encode(value)},\n' for name, value in fields.items())


def _steps(steps: Iterator[dict[str, Any]]) -> Iterator[str]:
    """The last field of a run."""
    yield '"steps":['
    for number, fields in enumerate(steps):
        yield (",\n" if number else "\n") + _encode(fields)
    yield "\n]}"


def format_of(trace: Recorded) -> int:
    """The earliest that can hold it."""
    is_plain = trace.dataset.has_bias and not trace.dataset.feature_map
    return 1 if isinstance(trace, Trace) and trace.method in FORMAT_1_METHODS and is_plain else 2


def summary(trace: Recorded) -> dict[str, Any]:
    """All but the samples, the parts and the steps."""
    return {
        "format": format_of(trace),
        "method": trace.method,
        **({"scheme": trace.scheme} if isinstance(trace, MachineTrace | SchemeTrace) else {}),
        **_data_fields(trace.dataset),
        **run_fields(trace),
        **new_sample_fields(trace),
        "labels": trace.dataset.labels,
    }


def _data_fields(dataset: AnyDataset) -> dict[str, Any]:
    inputs = dataset.inputs
    return {
        "classes": dataset.classes,
        "features": inputs.features,
        "scaling": asdict(inputs.scaling) if inputs.scaling else None,
        **({"left_out": asdict(dataset.left_out)} if dataset.left_out != LeftOut() else {}),
        **({"map": dataset.feature_map.names} if dataset.feature_map else {}),
        **({} if dataset.has_bias else {"bias": False}),
    }


def run_fields(trace: Recorded) -> dict[str, Any]:
    has_data, certificate = len(trace.dataset) > 0, None
    if isinstance(trace, SchemeTrace):
        first, *others = (asdict(part.settings) for part in trace.parts)
        settings = {name: value for name, value in first.items() if all(other[name] == value for other in others)}
    else:
        settings = asdict(trace.settings)
        if has_data:
            certificate = {name: value for name, value in asdict(trace.certificate).items() if value is not None}
    return {
        "settings": settings,
        "outcome": trace.outcome,
        "separable": trace.separable if has_data else None,
        "weights": trace.weights,
        "misclassified": trace.misclassified,
        "certificate": certificate,
        "details": trace.details,
    }


def new_sample_fields(trace: Recorded) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, decided in ("test", trace.test), ("queries", trace.queries):
        if decided:
            fields[name] = {"samples": decided.samples, "scores": decided.scores, "predictions": decided.predictions}
    if (test := trace.test) and (held := trace.dataset.test):
        fields["test"] |= {"labels": test.labels, "misclassified": test.misclassified, "confusion": test.confusion}
        fields["test"] |= {} if held.rows is None else {"rows": held.rows}
    return fields


def step_fields(trace: Recorded, most_numbers: int = MOST_NUMBERS) -> Iterator[dict[str, Any]]:
    if isinstance(trace, SchemeTrace):
        yield {"weights": trace.weights}
        return
    if len(trace.steps) * len(trace.dataset) <= most_numbers:
        for step in trace.steps:
            yield {name: value for name in _step_names(trace) if (value := getattr(step, name)) is not None}
        return
    columns: dict[str, Any] = dict(trace.columns)
    if not isinstance(trace, KernelTrace):
        replayed = solver_for(trace.method, trace.dataset).replayed(trace.dataset, trace.settings)
        columns = {"weights": trace.path} | {name: each for name, each in columns.items() if name not in replayed}
    for number in range(len(trace.steps)):
        yield {name: column[number] for name, column in columns.items() if column[number] is not None}


def _step_names(trace: Trace[Any, Any] | MachineTrace[Any, Any] | KernelTrace) -> tuple[str, ...]:
    if isinstance(trace, KernelTrace):
        return "weights", *trace.columns, "margins"
    return "weights", *trace.steps.kind.names(), *trace.steps.kind.derived


def agree(first: Any, second: Any) -> bool:
    """Numbers may differ in their last digits, as they do between processors."""
    if isinstance(second, dict):
        return all(key in first and agree(first[key], value) for key, value in second.items())
    got, want = np.asarray(first), np.asarray(second)
    if got.shape == want.shape and want.dtype.kind == "f" and want.size:
        return bool(np.abs(got - want).max() <= 1e-6 * np.abs(want).max() + 1e-9)
    return bool(np.array_equal(got, want))
