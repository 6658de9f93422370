"""The one driver that runs every method, with or without a record."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import count
from operator import attrgetter
from typing import Any

import numpy as np

from linclass_core.choices import chosen, part_options, settle
from linclass_core.data.dataset import Dataset
from linclass_core.data.multi import AnyDataset, MultiDataset
from linclass_core.errors import InputError
from linclass_core.kernel_trace import KernelTrace
from linclass_core.method import Method, Outcome, Run
from linclass_core.numerics.arrays import Matrix, read_only
from linclass_core.numerics.kernels import Kernel
from linclass_core.numerics.rounding import ROUNDING
from linclass_core.scheme_trace import SchemeTrace
from linclass_core.schemes import contests
from linclass_core.steps import BaseStep, Column, Steps, StepT
from linclass_core.trace import AnyTrace, linear_trace

Progress = Callable[[float], object]
"""Hears, now and then, what part of the allowed steps has been taken."""


def _unheard(_: float) -> None:
    pass


def drive(run: Run[StepT], keep: Callable[[StepT], object], progress: Progress = _unheard) -> Outcome:
    """Hand each step to `keep` until the loop ends or the steps run out."""
    loop, number = run.loop, 0
    try:
        with np.errstate(over="raise", invalid="raise"):
            for number in range(run.max_steps + 1):
                keep(next(loop))
                if number % 64 == 1:
                    progress(number / (run.max_steps + 1))
            next(loop)
    except StopIteration as end:
        return end.value or Outcome.CONVERGED
    except FloatingPointError:
        raise InputError(f"The run diverged by step {number:,}: its weights grew past every bound.") from None
    return Outcome.STEP_LIMIT


def record(method: str, dataset: AnyDataset, progress: Progress = _unheard, /, **options: Any) -> AnyTrace | Any:
    """Run the method and keep every step.

    The result is a `Trace`; with a kernel a `KernelTrace`; for several classes a `MachineTrace` or a `SchemeTrace`.
    """
    solver, dataset, scheme = chosen(method, dataset, options.pop("scheme", None))
    if isinstance(dataset, MultiDataset) and scheme != "machine":
        assert scheme
        problems = [dataset.two_classes(*contest) for contest in contests(scheme, len(dataset.classes))]
        given = part_options(solver, dataset, scheme, options)
        parts: list[Any] = []
        for problem, own in zip(problems, given, strict=True):
            progress(len(parts) / len(problems))
            parts.append(_part(solver, problem, own, lambda done: progress((len(parts) + done) / len(problems))))
        return SchemeTrace(method, scheme, dataset, tuple(parts))
    return record_with(solver, dataset, settle(solver, dataset, options), progress)


def _part(method: Method[Any, Any], dataset: Dataset, options: Mapping[str, Any], progress: Progress) -> AnyTrace | Any:
    settings = settle(method, dataset, options)
    try:
        return record_with(method, dataset, settings, progress)
    except InputError as error:
        raise InputError(f"{dataset.classes[0]!r:.40} against {dataset.classes[1]!r:.40}: {error}") from None


def record_with(
    method: Method[Any, Any], dataset: AnyDataset, settings: Any, progress: Progress = _unheard
) -> AnyTrace | Any:
    if kernel := method.kernel(settings):
        assert isinstance(dataset, Dataset)
        return _record_with_kernel(method, dataset, settings, kernel, progress)
    run, replayed = method.start(dataset, settings), method.replayed(dataset, settings)
    names = [name for name in method.step.names() if name not in replayed]
    read, rows = attrgetter("weights", *names), list[Any]()
    outcome = drive(run, lambda step: rows.append(read(step)), progress)

    weights, *kept = zip(*rows, strict=True)
    path = read_only(run.tidy(np.concatenate(weights).reshape(len(rows), *dataset.weight_shape)))
    columns: dict[str, Column] = dict(zip(names, kept, strict=True))
    columns |= {name: replay(path) for name, replay in replayed.items()}
    steps = Steps(method.step, dataset, path, columns)
    result_step = steps.result_step(outcome == Outcome.STEP_LIMIT)
    if outcome == Outcome.CONVERGED and len(dataset):
        _check_precision(dataset, path[-1])
    details = run.details(steps, result_step)
    if dataset.scaling:
        details["original_weights"] = dataset.scaling.original_weights(path[result_step]).tolist()
    return linear_trace(dataset)(method.name, settings, outcome, steps, result_step, details)


def _record_with_kernel(
    method: Method[Any, Any], dataset: Dataset, settings: Any, kernel: Kernel, progress: Progress
) -> KernelTrace:
    """Each step has a weight for every sample, so only the last one's are kept."""
    run, last = method.start(dataset, settings), list[BaseStep]()
    columns: dict[str, list[Any]] = {"corrected": [], "pass_number": []}

    def keep(step: BaseStep) -> None:
        last[:] = [step]
        columns["corrected"].append(getattr(step, "corrected", ()))
        columns["pass_number"].append(getattr(step, "pass_number", 0))

    outcome = drive(run, keep, progress)
    details = run.details(last, len(columns["corrected"]) - 1)
    return KernelTrace(method.name, settings, outcome, dataset, kernel, read_only(last[0].weights), columns, details)


def _check_precision(dataset: AnyDataset, weights: Matrix) -> None:
    """Refuse a result whose scores, or a machine's leads, would be lost in the rounding of their terms."""
    rows = np.atleast_2d(weights)[:, 1:]
    slopes = np.ptp(rows, axis=0) if len(rows) > 1 else np.abs(rows[0])
    low, high = dataset.samples.min(axis=0), dataset.samples.max(axis=0)
    if 0 < slopes @ (high - low) < 100 * ROUNDING * (np.abs(rows) @ np.maximum(-low, high)).max():
        raise InputError(
            "The features vary too little, for values this large, to tell the sides apart; use --standardize."
        )


@dataclass(frozen=True, eq=False)
class Result:
    weights: Matrix
    outcome: Outcome
    updates: int


def result_of(method: str, dataset: AnyDataset, options: Mapping[str, Any]) -> Result:
    """Run the same loop as `record`, and keep only the result."""
    options = dict(options)
    solver, dataset, scheme = chosen(method, dataset, options.pop("scheme", None))
    if scheme not in (None, "machine"):
        trace = record(method, dataset, scheme=scheme, **options)
        return Result(trace.weights, trace.outcome, trace.updates)
    run = solver.start(dataset, settle(solver, dataset, options))
    numbers, kept = count(), dict[str, Matrix]()

    def keep(step: BaseStep) -> None:
        number, kept["last"] = next(numbers), step.weights
        if step.pocket in (None, number):
            kept["best"] = step.weights

    outcome = drive(run, keep)
    weights = kept["best" if outcome == Outcome.STEP_LIMIT else "last"]
    return Result(run.tidy(weights), outcome, next(numbers) - 1)


def fit(method: str, dataset: AnyDataset, **options: Any) -> tuple[Matrix, Outcome]:
    result = result_of(method, dataset, options)
    return result.weights, result.outcome
