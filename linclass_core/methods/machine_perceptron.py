"""The perceptron for a linear machine: a mistake raises its own class's score, and lowers its rivals'."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from linclass_core.analysis.pocket import pocket_remedies, with_pocket
from linclass_core.data.multi import MultiDataset
from linclass_core.method import Loop, Method, Run, Shapes
from linclass_core.numerics.arrays import Indices, Matrix, Vector
from linclass_core.numerics.passes import ORDERS, orders, suspects
from linclass_core.numerics.rounding import exact_sums
from linclass_core.options import USUAL_STEPS, BaseOptions, Positive, Seed, StepLimit, Switch, choice, most_steps
from linclass_core.steps import BaseStep, Steps

RIVALS = ("offending", "top", "all", "each")


@dataclass(frozen=True)
class Options(BaseOptions):
    rate: Positive = 1.0
    max_steps: StepLimit = USUAL_STEPS
    rivals: Annotated[str, choice(RIVALS)] = "offending"
    order: Annotated[str, choice(ORDERS)] = "cyclic"
    pocket: Switch = False
    seed: Seed = 0


@dataclass(eq=False)
class Step(BaseStep):
    corrected: tuple[int, ...] = ()
    offenders: tuple[int, ...] = ()
    """The labels of the rivals that scored at least as much as the sample's own class."""
    changes: tuple[float, ...] = ()
    """For each class, the multiple of the sample that was added to its weights."""
    pass_number: int = 0


def multiples(leads: Vector, own: int, rivals: str) -> Vector:
    """How many times ρy each class gains. `leads` is the own class's score less each rival's."""
    losers = leads <= 0
    if rivals == "top":
        losers = np.arange(len(leads)) == np.argmax(leads <= leads.min() * (1 - 1e-12))  # Of equals, the first
    elif rivals == "all":
        losers = np.arange(len(leads)) != own
    change = 0.0 - losers
    change[own] = losers.sum() if rivals == "each" else 1
    return change


def machine(
    dataset: MultiDataset, passes: Iterable[tuple[int, Indices]], options: Options, tidy: Callable[[Matrix], Matrix]
) -> Loop[Step]:
    """Test the samples in turn and correct each that has an offender, until a whole pass finds none."""
    Y = dataset.vectors
    A: Matrix = np.zeros(dataset.weight_shape)

    def leads(rows: Indices | slice) -> Matrix:
        return dataset.leads(A, rows)

    yield Step(A)
    for number, samples in passes:
        is_clean = True
        for i in suspects(samples, lambda rows: leads(rows).min(axis=1) <= 0):
            (lead,) = leads(slice(i, i + 1))
            changes = options.rate * multiples(lead, dataset.labels[i] - 1, options.rivals)
            A = tidy(A + np.outer(changes, Y[i]))
            yield Step(A, (i,), tuple((np.flatnonzero(lead <= 0) + 1).tolist()), tuple(changes.tolist()), number)
            is_clean = False
            if options.order == "restart":
                break
        if is_clean:
            break
    return None


def _start(dataset: MultiDataset, options: Options) -> Run[Step]:
    tidy = exact_sums(dataset.vectors, options.rate)
    loop = machine(dataset, orders(len(dataset), options.order, options.seed, ()), options, tidy)

    def details(_: Steps[Step], result_step: int) -> dict[str, Any]:
        return {"pocket_step": result_step} if options.pocket else {}

    return Run(with_pocket(loop, dataset, tidy) if options.pocket else loop, options.max_steps, details=details)


def _defaults(dataset: MultiDataset, _: Mapping[str, Any]) -> dict[str, Any]:
    return {"max_steps": min(USUAL_STEPS, most_steps(dataset))}


def _details(_: MultiDataset, options: Options) -> Shapes:
    return {"pocket_step": ()} if options.pocket else {}


def _remedies(dataset: MultiDataset, options: Options) -> list[dict[str, Any]]:
    return pocket_remedies(dataset, options.max_steps, options.pocket)


METHOD = Method("perceptron", Options, Step, _start, _defaults, _details, remedies=_remedies, seeks_solution=True)
