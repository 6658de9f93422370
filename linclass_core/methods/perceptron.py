"""The perceptron: while some sample is a mistake, add it to the weights."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from linclass_core.analysis.pocket import pocket_remedies, with_pocket
from linclass_core.data.dataset import Dataset
from linclass_core.errors import InputError
from linclass_core.method import Loop, Method, Replay, Run, Shapes
from linclass_core.numerics.arrays import Indices, Mask, Matrix, Vector
from linclass_core.numerics.passes import ORDERS, Pass, Scorer, passes
from linclass_core.numerics.replay import FailingHistory
from linclass_core.options import (
    USUAL_STEPS,
    BaseOptions,
    NotNegative,
    Picks,
    Positive,
    Seed,
    StepLimit,
    Switch,
    Weights,
    choice,
    first_weights,
    require,
)
from linclass_core.steps import BaseStep, Steps

RULES = ("single", "batch", "relaxation")


@dataclass(frozen=True)
class Options(BaseOptions):
    start: Weights = None
    rate: Positive = 1.0
    max_steps: StepLimit = USUAL_STEPS
    margin: NotNegative = 0.0
    rule: Annotated[str, choice(RULES)] = "single"
    order: Annotated[str, choice(ORDERS)] = "cyclic"
    picks: Picks = ()
    pocket: Switch = False
    dual: Switch = False
    seed: Seed = 0

    def __post_init__(self) -> None:
        if self.rule == "relaxation":
            require(self.rate < 2, "rate", "must be below 2 for --rule relaxation")
            require(self.margin > 0, "margin", "must be above 0 for --rule relaxation")
        if self.rule == "batch":
            why = "does not apply to --rule batch, which takes all mistakes at once"
            require(self.order == "cyclic", "order", why)
            require(not self.picks, "picks", why)
        if self.dual:
            require(self.rule == "single", "dual", "counts single corrections, so it needs --rule single")
            require(not any(self.start or ()), "dual", "starts from zero, so it does not go with --start")
        require(len(self.picks) <= self.max_steps, "picks", "has more entries than --max-steps allows")


@dataclass(eq=False)
class Step(BaseStep):
    """The weights are those of the step before, plus `size` times each corrected sample."""

    corrected: tuple[int, ...] = ()
    size: float = 0.0
    pass_number: int = 0
    """The pass that found the mistake, from 1. It is 0 for the start, for a pick and for the batch rule."""


def fails(score: Any, options: Options) -> Any:
    """The test, for one score aᵀy or many. Relaxation would not move a sample that is exactly on its margin."""
    return score < options.margin if options.rule == "relaxation" else score <= options.margin


def step_size(score: float, squared_length: float, options: Options) -> float:
    """ρ; for relaxation, what goes the fraction ρ of the way to the wall aᵀy = b."""
    if options.rule == "relaxation":
        return float(options.rate * (options.margin - score) / squared_length)
    return options.rate


def one_at_a_time(Y: Matrix, a: Vector, passes: Iterable[Pass], options: Options) -> Loop[Step]:
    """Test the samples in turn and add each mistake to the weights, until a whole pass finds none."""
    squared_lengths = np.square(Y).sum(axis=1)
    yield Step(a)
    for this_pass in passes:
        is_clean = this_pass.is_whole
        while test := this_pass.next_test(a):
            i, score = test
            if fails(score, options):
                size = step_size(score, squared_lengths[i], options)
                a = a + size * Y[i]
                yield Step(a, (i,), size, this_pass.number)
                is_clean = False
                if options.order == "restart":
                    break
            elif this_pass.number == 0:
                pick = f"entry {this_pass.entry}, sample {i + 1},"
                raise InputError(f"--picks: {pick} is not a mistake then; it scores {score:g}.")
        if is_clean:
            break
    return None


def batch(Y: Matrix, a: Vector, scorer: Scorer, options: Options) -> Loop[Step]:
    """Add all the mistakes at once: a step down the gradient of Jp."""
    yield Step(a)
    while (wrong := fails(scorer.scores(a), options)).any():
        a = a + options.rate * (wrong @ Y)
        yield Step(a, size=options.rate)
    return None


def until_solved(loop: Loop[Step], dataset: Dataset, picks: int) -> Loop[Step]:
    """Relaxation only approaches its margin, so it ends at the first solution after any picks."""
    for number, step in enumerate(loop):
        yield step
        if number >= picks and (dataset.normalized @ step.weights).min() > 0 and not dataset.mistakes(step.weights):
            break
    return None


def failing(dataset: Dataset, weights: Vector, options: Options) -> Mask:
    """Which samples the rule would correct."""
    return np.asarray(fails(dataset.margins(weights, tie=options.margin), options))


def criterion(dataset: Dataset, weights: Vector, options: Options) -> float:
    """Jp: by how much the mistakes fall short, in all."""
    return float(np.maximum(options.margin - dataset.margins(weights, tie=options.margin), 0).sum())


def dual_counts(steps: Steps[Step], last: int) -> Indices:
    """How often each sample was corrected up to a step; a = ρ Σ countᵢ yᵢ."""
    corrected = [i for number in range(last + 1) for i in steps.columns["corrected"][number]]
    return np.bincount(np.array(corrected, dtype=int), minlength=len(steps.dataset))


def _start(dataset: Dataset, options: Options) -> Run[Step]:
    Y, a = np.ascontiguousarray(dataset.normalized), first_weights(options.start, dataset)
    why = "relaxation cannot move a sample at the origin, so with this data it does not go with --no-bias"
    require(options.rule != "relaxation" or Y.any(axis=1).all(), "rule", why)
    scorer = Scorer(dataset, a, options.margin, options.rate, options.max_steps, fixed=options.rule != "relaxation")
    if options.rule == "batch":
        loop = batch(Y, a, scorer, options)
    else:
        loop = one_at_a_time(Y, a, passes(Y, scorer, options.order, options.seed, options.picks), options)
    if options.rule == "relaxation":
        loop = until_solved(loop, dataset, len(options.picks))
    if options.pocket:
        loop = with_pocket(loop, dataset, scorer.by_hand)

    def details(steps: Steps[Step], result_step: int) -> dict[str, Any]:
        found: dict[str, Any] = {"dual_counts": dual_counts(steps, len(steps) - 1).tolist()} if options.dual else {}
        return found | ({"pocket_step": result_step} if options.pocket else {})

    return Run(loop, options.max_steps, scorer.by_hand, details)


def _defaults(_: Dataset, given: Mapping[str, Any]) -> dict[str, Any]:
    return {"margin": 1.0} if given.get("rule") == "relaxation" else {}


def _details(dataset: Dataset, options: Options) -> Shapes:
    shapes: dict[str, tuple[int, ...]] = {"dual_counts": (len(dataset),)} if options.dual else {}
    return shapes | ({"pocket_step": ()} if options.pocket else {})


def _replayed(dataset: Dataset, options: Options) -> dict[str, Replay]:
    if options.rule != "batch":
        return {}
    return {"corrected": lambda path: FailingHistory(dataset, path, options, failing)}


def _remedies(dataset: Dataset, options: Options) -> list[dict[str, Any]]:
    return pocket_remedies(dataset, options.max_steps, options.pocket)


METHOD = Method("perceptron", Options, Step, _start, _defaults, _details, _replayed, _remedies, seeks_solution=True)
