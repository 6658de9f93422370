"""A trace from its JSON, once the fields are found to fit together. Loading runs no solver."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from linclass_core.analysis.separability import Balance, Certificate, Overlap, Separator
from linclass_core.choices import checked_options, chosen
from linclass_core.data.base import HeldOut, LeftOut
from linclass_core.data.dataset import Dataset
from linclass_core.data.feature_map import FeatureMap
from linclass_core.data.multi import AnyDataset, MultiDataset
from linclass_core.data.scaling import Scaling
from linclass_core.errors import InputError
from linclass_core.kernel_trace import KernelTrace
from linclass_core.method import Method, Outcome, Shapes
from linclass_core.migration import missing_columns
from linclass_core.numerics.arrays import Matrix, read_only
from linclass_core.scheme_trace import Recorded, SchemeTrace
from linclass_core.schemes import contests
from linclass_core.steps import Column, Steps
from linclass_core.trace import AnyTrace, linear_trace
from linclass_core.trace_format import FORMAT, agree, format_of, new_sample_fields, run_fields

Fields = Mapping[str, Any]


def from_json(text: str | bytes) -> AnyTrace | Any:
    """The trace that was saved, of whichever kind `record` made."""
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


def _trace(saved: Fields) -> Recorded:
    method, dataset, scheme = chosen(saved["method"], _dataset(saved), saved.get("scheme"))
    trace: Recorded
    if isinstance(dataset, MultiDataset) and scheme and scheme != "machine":
        problems = (dataset.two_classes(*contest) for contest in contests(scheme, len(dataset.classes)))
        parts = (_run(part, method, problem) for part, problem in zip(saved["parts"], problems, strict=True))
        trace = SchemeTrace(method.name, scheme, dataset, tuple(parts))
        _require_result(saved, trace)
    else:
        trace = _run(saved, method, dataset)
    _require_same("format", saved["format"], format_of(trace))
    for name, fields in new_sample_fields(trace).items():
        _require_same(name, saved[name], fields)
    return trace


def _dataset(saved: Fields) -> AnyDataset:
    classes, features = tuple(map(str, saved["classes"])), tuple(map(str, saved["features"]))
    scaling, left_out = None, saved.get("left_out", {})
    if saved["scaling"]:
        scaling = Scaling(_array(saved["scaling"]["centre"]), _array(saved["scaling"]["spread"]))
        if not scaling.centre.shape == scaling.spread.shape == (len(features),) or scaling.spread.min() <= 0:
            raise InputError("its scaling needs a centre and a positive spread for each feature")
    rows, columns = (tuple(map(str, left_out.get(name, ()))) for name in ("rows", "columns"))
    samples = np.zeros((0, len(features))) if saved["samples"] == [] else saved["samples"]
    kind = MultiDataset if "scheme" in saved else Dataset
    dataset = kind(
        samples,
        saved["labels"],
        classes,
        features,
        scaling,
        LeftOut(rows, columns),
        has_bias=saved.get("bias") is not False,
        test=_held_out(saved["test"]) if "test" in saved else None,
        queries=saved["queries"]["samples"] if "queries" in saved else None,
    )
    return dataset.mapped(FeatureMap.named(saved["map"], len(features))) if "map" in saved else dataset


def _held_out(saved: Fields) -> HeldOut:
    rows = np.array(saved["rows"], dtype=int).reshape(len(saved["labels"])) if "rows" in saved else None
    return HeldOut(saved["samples"], saved["labels"], rows)


def _run(saved: Fields, method: Method[Any, Any], dataset: AnyDataset) -> AnyTrace | Any:
    settings = method.options(**checked_options(method, dataset, saved["settings"]))
    outcome, kernel = Outcome(saved["outcome"]), method.kernel(settings)
    certificate = _certificate(saved["certificate"]) if len(dataset) else None
    if certificate and not certificate.holds(dataset):
        raise InputError("its certificate does not hold for its samples")
    shapes = dict(method.details(dataset, settings))
    if dataset.scaling and not kernel:
        shapes["original_weights"] = dataset.weight_shape
    _check_shapes("details", saved["details"], shapes)
    details = {name: saved["details"][name] for name in shapes}
    if "support_vectors" in details:
        _require_same("support_vectors", details["support_vectors"], np.flatnonzero(details["multipliers"]))

    trace: Any
    if kernel and isinstance(dataset, Dataset):
        weights = _array(saved["weights"]).reshape(len(dataset) + 1)
        columns = {name: _column(name, saved["steps"], dataset) for name in ("corrected", "pass_number")}
        trace = KernelTrace(method.name, settings, outcome, dataset, kernel, weights, columns, details, certificate)
        if method.seeks_solution and trace.weights_at(0).any():
            raise InputError("its weights do not follow from its corrections")
    else:
        steps = _steps(saved["steps"], method, dataset, settings)
        result_step = steps.result_step(outcome == Outcome.STEP_LIMIT)
        trace = linear_trace(dataset)(method.name, settings, outcome, steps, result_step, details, certificate)
    for number, fields in enumerate(saved["steps"]):
        for name in method.step.derived:
            if name in fields:
                _require_same(f"steps[{number}].{name}", fields[name], getattr(trace.steps[number], name))
    _require_result(saved, trace)
    if outcome == Outcome.NOT_SEPARABLE and trace.separable:
        raise InputError("its outcome does not fit its certificate")
    if outcome == Outcome.CONVERGED and method.seeks_solution and trace.misclassified:
        raise InputError("its outcome does not fit its weights")
    return trace


def _require_result(saved: Fields, trace: Recorded) -> None:
    follows = run_fields(trace)
    for name in ("outcome", "separable", "weights", "misclassified"):
        _require_same(name, saved[name], follows[name])


def _steps(saved: Sequence[Fields], method: Method[Any, Any], dataset: AnyDataset, settings: Any) -> Steps[Any]:
    path = _array([step["weights"] for step in saved])
    if path.shape != (len(saved), *dataset.weight_shape):
        raise InputError(f"its steps need {dataset.dimension + 1} weights each, and there must be one at least")
    columns: dict[str, Column] = {"pocket": [None] * len(path)}
    columns |= {name: replay(path) for name, replay in method.replayed(dataset, settings).items()}
    columns |= {name: _column(name, saved, dataset) for name in method.step.names() if name in saved[0]}
    if "corrected" in method.step.names() and "corrected" not in columns:
        raise KeyError("corrected")
    steps = Steps(method.step, dataset, path, columns)
    steps = replace(steps, columns=columns | missing_columns(steps, settings))
    if isinstance(dataset, MultiDataset) and (missing := set(method.step.names()) - set(steps.columns)):
        raise KeyError(min(missing))
    return steps


def _column(name: str, saved: Sequence[Fields], dataset: AnyDataset) -> list[Any]:
    return [_field(name, step[name], number, dataset) for number, step in enumerate(saved)]


def _field(name: str, value: Any, number: int, dataset: AnyDataset) -> Any:
    """One field of a step, as the type that a solver gives it."""
    if name in ("corrected", "offenders"):
        allowed = range(len(dataset)) if name == "corrected" else dataset.class_labels
        fits = all(type(i) is int and i in allowed for i in value) and bool(value) == bool(number)
        value = tuple(value)
    elif name == "changes":
        value = tuple(_array(value).tolist())
        fits = np.shape(value) == (len(dataset.classes) if number else 0,)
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


def _certificate(saved: Fields) -> Certificate:
    if "weights" in saved:
        return Separator(_array(saved["weights"]))
    samples, coefficients = read_only(np.array(saved["samples"])), _array(saved["coefficients"])
    if "point" in saved:
        return Overlap(_array(saved["point"]), samples, coefficients)
    return Balance(samples, coefficients, read_only(np.array(saved["rivals"])) if "rivals" in saved else None)


def _array(values: Any) -> Matrix:
    return read_only(np.asarray_chkfinite(values, dtype=float))


def _check_shapes(name: str, saved: Fields, shapes: Shapes) -> None:
    for key, shape in shapes.items():
        if not isinstance(shape, tuple):
            _check_shapes(f"{name}.{key}", saved[key], dict.fromkeys(saved[key], ()) | dict(shape))
            continue
        wanted = (len(saved[key]),) if shape == (-1,) else shape
        if np.asarray(saved[key]).dtype.kind not in "bif" or _array(saved[key]).shape != wanted:
            raise InputError(f"its {name}.{key} does not fit its samples")


def _require_same(name: str, saved: Any, follows: Any) -> None:
    if not agree(saved, follows):
        raise InputError(f"its {name} does not follow from its other fields")
