"""Ho-Kashyap: least squares in which the targets b may rise."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from linclass_core.analysis.separability import is_separable
from linclass_core.data.dataset import Dataset
from linclass_core.method import Loop, Method, Outcome, Replay, Run
from linclass_core.numerics.arrays import Matrix, Vector
from linclass_core.numerics.pseudo_inverse import scaled_pinv
from linclass_core.numerics.replay import TargetHistory
from linclass_core.options import (
    USUAL_STEPS,
    BaseOptions,
    Positive,
    Seed,
    StepLimit,
    Targets,
    Weights,
    choice,
    longer_run,
    require,
    target_vector,
)
from linclass_core.steps import TargetStep

STOPS = ("tolerance", "separated")


@dataclass(frozen=True)
class Options(BaseOptions):
    start: Weights = None
    rate: Positive = 0.5
    max_steps: StepLimit = USUAL_STEPS
    targets: Targets = (1.0,)
    tolerance: Positive = 0.001
    stop: Annotated[str, choice(STOPS)] = "tolerance"
    seed: Seed = 0

    def __post_init__(self) -> None:
        require(self.rate <= 1, "rate", f"must be at most 1 for ho-kashyap, not {self.rate:g}")


class Step(TargetStep):
    """The targets, and the weights that were fitted to them."""


def raised(b: Vector, e: Vector, rate: float) -> Vector:
    """A target rises where its margin has passed it, and never falls."""
    return b + rate * (e + np.abs(e))


def ho_kashyap(
    Y: Matrix, Y_plus: Matrix, a: Vector, b: Vector, rate: float, stop: Callable[[Vector, Vector], Outcome | None]
) -> Loop[Step]:
    """Minimize ‖Ya − b‖² over a and b."""
    while True:
        yield Step(a, b)
        e = Y.dot(a) - b
        if outcome := stop(a, e):
            return outcome
        b = raised(b, e, rate)
        a = Y_plus.dot(b)


def _start(dataset: Dataset, options: Options) -> Run[Step]:
    Y, Y_plus, b = dataset.normalized, scaled_pinv(dataset), target_vector(options.targets, dataset)
    start = np.array(options.start) if options.start else Y_plus.matrix @ b

    def tidy(weights: Matrix) -> Matrix:
        return Y_plus.tidy(weights, b.max())

    def solved(a: Vector, e: Vector) -> Outcome | None:
        is_close = (Y @ a).min() > 0 if options.stop == "separated" else np.abs(e).max() < options.tolerance
        return Outcome.CONVERGED if is_close and not dataset.mistakes(tidy(a)) else None

    def stuck(a: Vector, e: Vector) -> Outcome | None:
        """e ≤ 0 and e ≠ 0 is a proof only for a least-squares a, which a given start need not be."""
        highest = e.max()
        if highest > options.tolerance or (options.start and a is start):
            return None
        return Outcome.NOT_SEPARABLE if highest <= -options.tolerance * e.min() else None

    # e's positive part only tends to 0, so a thin gap looks like an overlap. The exact test says which can happen.
    stop = solved if is_separable(dataset) else stuck
    return Run(ho_kashyap(Y, Y_plus.matrix, start, b, options.rate, stop), options.max_steps, tidy)


def _replayed(dataset: Dataset, options: Options) -> dict[str, Replay]:
    b = target_vector(options.targets, dataset)
    return {"target_margins": lambda path: TargetHistory(dataset.normalized, path, b, raised, options.rate)}


def _remedies(dataset: Dataset, options: Options) -> list[dict[str, Any]]:
    """It takes the same steps in any units, so standardizing is not among them."""
    early = [{"stop": "separated"}] if options.stop == "tolerance" and is_separable(dataset) else []
    return [*early, *longer_run(dataset, options.max_steps)]


METHOD = Method("ho-kashyap", Options, Step, _start, replayed=_replayed, remedies=_remedies, seeks_solution=True)
