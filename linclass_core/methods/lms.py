"""Widrow-Hoff: descend the squared error one sample at a time."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np

from linclass_core.data.dataset import Dataset
from linclass_core.errors import InputError
from linclass_core.method import Loop, Method, Replay, Run
from linclass_core.numerics.arrays import Matrix, Vector
from linclass_core.numerics.lms_rate import PATIENCE, decaying_rate, first_digits, growth_per_pass
from linclass_core.numerics.pseudo_inverse import scaled_pinv
from linclass_core.options import (
    USUAL_STEPS,
    BaseOptions,
    NotNegative,
    Positive,
    Seed,
    StepLimit,
    Targets,
    Weights,
    first_weights,
    longer_run,
    target_vector,
)
from linclass_core.steps import TargetStep


@dataclass(frozen=True)
class Options(BaseOptions):
    start: Weights = None
    rate: Positive = 1.0
    decay: NotNegative = 0.0
    max_steps: StepLimit = USUAL_STEPS
    targets: Targets = (1.0,)
    tolerance: Positive = 0.02
    seed: Seed = 0
    unlisted = ("decay",)

    def rate_at(self, k: int) -> float:
        """The ρ that takes a(k) to a(k + 1)."""
        return self.rate / (1 + self.decay * k)

    def as_given(self) -> dict[str, Any]:
        """A rate that decays came from the data, and so did a usual limit."""
        given = super().as_given()
        if given.pop("decay"):
            del given["rate"]
        if self.max_steps in (USUAL_STEPS, PATIENCE):
            del given["max_steps"]
        return given


@dataclass(eq=False)
class Step(TargetStep):
    corrected: tuple[int, ...] = ()
    """The one sample that was used."""
    rate: float = 0.0


def widrow_hoff(
    Y: Matrix, a: Vector, b: Vector, options: Options, is_near: Callable[[int, Vector], bool]
) -> Loop[Step]:
    """Every sample in turn moves its margin toward its target."""
    yield Step(a, b)
    for k in count():
        if is_near(k, a):
            break
        i, rate = k % len(Y), options.rate_at(k)
        a = a + rate * (b[i] - a.dot(Y[i])) * Y[i]
        yield Step(a, b, (i,), rate)
    return None


def _start(dataset: Dataset, options: Options) -> Run[Step]:
    Y, b = np.ascontiguousarray(dataset.normalized), target_vector(options.targets, dataset)
    start, goal = first_weights(options.start, dataset), scaled_pinv(dataset).times(b)
    # ‖Rv‖ = ‖Yv‖, so the distance between two sets of margins costs nothing per sample.
    R = np.asarray(np.linalg.qr(Y, mode="r")) / np.linalg.norm(b)
    hopeless = 1e12 * (1 + np.linalg.norm(R @ start))

    def is_near(k: int, a: Vector) -> bool:
        gap = R.dot(a - goal)
        distance = gap.dot(gap) ** 0.5
        if distance < options.tolerance:
            return True
        # A few steps at a rate that diverges are still an exercise; a whole run is not.
        if distance > hopeless or (k == options.max_steps >= USUAL_STEPS and _growth(dataset, options)):
            raise _diverges(dataset, options, k)
        return False

    details = {"least_squares_weights": goal.tolist()}
    return Run(widrow_hoff(Y, start, b, options, is_near), options.max_steps, details=lambda *_: details)


def _growth(dataset: Dataset, options: Options) -> float | None:
    return None if options.decay else growth_per_pass(dataset.normalized, options.rate)


def _diverges(dataset: Dataset, options: Options, step: int) -> InputError:
    growth = _growth(dataset, options)
    why = f"every pass multiplies the error by {growth:.6g}" if growth else f"by step {step:,} it is out of all bounds"
    safe = first_digits(2 / np.square(dataset.normalized).sum(axis=1).max(), 2)
    return InputError(f"The run diverges: {why}. No --rate up to {safe:g} can diverge, nor can the default.")


def _defaults(dataset: Dataset, given: Mapping[str, Any]) -> dict[str, Any]:
    return {} if "rate" in given else decaying_rate(dataset)


def _replayed(dataset: Dataset, options: Options) -> dict[str, Replay]:
    return {"target_margins": lambda path: [target_vector(options.targets, dataset)] * len(path)}


def _remedies(dataset: Dataset, options: Options) -> list[dict[str, Any]]:
    if options.decay:
        return [{"standardize": True}, *longer_run(dataset, options.max_steps)]
    return [{"rate": None}, {"standardize": True, "rate": None}, *longer_run(dataset, options.max_steps)]


METHOD = Method(
    "lms",
    Options,
    Step,
    _start,
    _defaults,
    details=lambda dataset, _options: {"least_squares_weights": (dataset.dimension + 1,)},
    replayed=_replayed,
    remedies=_remedies,
    growth=_growth,
)
