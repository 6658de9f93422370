"""The one driver that runs every method, with or without a record."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import count
from operator import attrgetter
from typing import Any

import numpy as np

from linclass_core.data.dataset import Dataset
from linclass_core.errors import InputError
from linclass_core.method import Method, OptionsT, Outcome, Run
from linclass_core.methods import METHODS
from linclass_core.numerics.arrays import Vector, read_only
from linclass_core.numerics.rounding import ROUNDING
from linclass_core.options import flag, require
from linclass_core.steps import BaseStep, Column, Steps, StepT
from linclass_core.trace import AnyTrace, Trace


def method_named(name: str) -> Method[Any, Any]:
    if not isinstance(name, str) or name not in METHODS:
        raise InputError(f"There is no method {name!r:.40}; choose from {', '.join(METHODS)}.")
    return METHODS[name]


def checked_options(method: Method[Any, Any], dataset: Dataset, options: Mapping[str, Any]) -> dict[str, Any]:
    """None stands for an option that was not given."""
    given = {name: value for name, value in options.items() if value is not None}
    names = method.options.names()
    flags = ", ".join(flag(name) for name in names if name not in method.options.unlisted)
    for name in given:
        require(name in names, name, f"does not apply to {method.name}, which takes {flags}")
    return dict(method.options.checked(given, dataset))


def settle(method: Method[OptionsT, Any], dataset: Dataset, options: Mapping[str, Any]) -> OptionsT:
    """The given options, with the method's defaults for the rest."""
    given = checked_options(method, dataset, options)
    return method.options(**(method.defaults(dataset, given) | given))


def drive(run: Run[StepT], keep: Callable[[StepT], object]) -> Outcome:
    """Hand each step to `keep` until the loop ends or the steps run out."""
    loop, number = run.loop, 0
    try:
        with np.errstate(over="raise", invalid="raise"):
            for number in range(run.max_steps + 1):  # noqa: B007 (the message below needs it)
                keep(next(loop))
            next(loop)
    except StopIteration as end:
        return end.value or Outcome.CONVERGED
    except FloatingPointError:
        raise InputError(f"The run diverged by step {number:,}: its weights grew past every bound.") from None
    return Outcome.STEP_LIMIT


def record(method: str, dataset: Dataset, **options: Any) -> AnyTrace:
    """Run the method and keep every step."""
    chosen = method_named(method)
    return record_with(chosen, dataset, settle(chosen, dataset, options))


def record_with(method: Method[OptionsT, StepT], dataset: Dataset, settings: OptionsT) -> Trace[OptionsT, StepT]:
    run, replayed = method.start(dataset, settings), method.replayed(dataset, settings)
    names = [name for name in method.step.names() if name not in replayed]
    read, rows = attrgetter("weights", *names), list[Any]()
    outcome = drive(run, lambda step: rows.append(read(step)))

    weights, *kept = zip(*rows, strict=True)
    path = read_only(run.tidy(np.concatenate(weights).reshape(len(rows), -1)))
    columns: dict[str, Column] = dict(zip(names, kept, strict=True))
    columns |= {name: replay(path) for name, replay in replayed.items()}
    steps = Steps(method.step, dataset, path, columns)
    result_step = steps.result_step(outcome == Outcome.STEP_LIMIT)
    if outcome == Outcome.CONVERGED:
        _check_precision(dataset, path[-1])
    details = run.details(steps, result_step)
    if dataset.scaling:
        details["original_weights"] = dataset.scaling.original_weights(path[result_step]).tolist()
    return Trace(method.name, settings, outcome, steps, result_step, details)


def _check_precision(dataset: Dataset, weights: Vector) -> None:
    """Refuse a result whose scores would be lost in the rounding of their terms."""
    low, high, w = dataset.samples.min(axis=0), dataset.samples.max(axis=0), np.abs(weights[1:])
    if 0 < w @ (high - low) < 100 * ROUNDING * (w @ np.maximum(-low, high)):
        raise InputError(
            "The features vary too little, for values this large, to tell the sides apart; use --standardize."
        )


@dataclass(frozen=True, eq=False)
class Result:
    weights: Vector
    outcome: Outcome
    updates: int


def result_of(method: str, dataset: Dataset, options: Mapping[str, Any]) -> Result:
    """Run the same loop as `record`, and keep only the result."""
    chosen = method_named(method)
    run = chosen.start(dataset, settle(chosen, dataset, options))
    numbers, kept = count(), dict[str, Vector]()

    def keep(step: BaseStep) -> None:
        number, kept["last"] = next(numbers), step.weights
        if step.pocket in (None, number):
            kept["best"] = step.weights

    outcome = drive(run, keep)
    weights = kept["best" if outcome == Outcome.STEP_LIMIT else "last"]
    return Result(run.tidy(weights), outcome, next(numbers) - 1)


def fit(method: str, dataset: Dataset, **options: Any) -> tuple[Vector, Outcome]:
    result = result_of(method, dataset, options)
    return result.weights, result.outcome
