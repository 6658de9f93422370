"""What a method is made of."""

from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, TypeAlias, TypeVar

import numpy as np

from linclass_core.numerics.arrays import Matrix
from linclass_core.numerics.kernels import Kernel
from linclass_core.options import BaseOptions
from linclass_core.steps import Column, StepT


class Outcome(StrEnum):
    """Why a run ended."""

    CONVERGED = "converged"
    NOT_SEPARABLE = "not_separable"
    STEP_LIMIT = "step_limit"


OptionsT = TypeVar("OptionsT", bound=BaseOptions)
Loop: TypeAlias = Generator[StepT, None, Outcome | None]
"""The book's loop. It yields the start and then every step, and has converged unless it returns another outcome."""
Replay: TypeAlias = Callable[[Matrix], Column]
"""From the weights of every step to a field's value at every step."""
Shapes: TypeAlias = Mapping[str, "tuple[int, ...] | Shapes"]


def only(step: StepT) -> Loop[StepT]:
    """The loop of a method that needs none."""
    yield step
    return None


@dataclass(frozen=True)
class Run(Generic[StepT]):
    """A loop that is ready to start."""

    loop: Loop[StepT]
    max_steps: int = 0
    tidy: Callable[[Matrix], Matrix] = np.asarray
    """Turns weights into the numbers that a student gets by hand."""
    details: Callable[[Any, int], dict[str, Any]] = lambda _steps, _result_step: {}
    """What the method adds to its trace, from the steps and the number of the result's."""


@dataclass(frozen=True)
class Method(Generic[OptionsT, StepT]):
    """Its functions take a `Dataset`, or for a machine a `MultiDataset`."""

    name: str
    options: type[OptionsT]
    step: type[StepT]
    start: Callable[[Any, OptionsT], Run[StepT]]
    defaults: Callable[[Any, Mapping[str, Any]], dict[str, Any]] = lambda _dataset, _given: {}
    """Those that depend on the data or on other options."""
    details: Callable[[Any, OptionsT], Shapes] = lambda _dataset, _options: {}
    """The shape of each of a trace's details. A file that lacks one is damaged, unless `migration` supplies it.

    A length of −1 may be any.
    """
    replayed: Callable[[Any, OptionsT], dict[str, Replay]] = lambda _dataset, _options: {}
    """The fields of a step that have an entry for each sample, which are too large to keep."""
    remedies: Callable[[Any, OptionsT], list[dict[str, Any]]] = lambda _dataset, _options: []
    """Changes of options worth trying when the steps run out, the likeliest first. None leaves an option out."""
    growth: Callable[[Any, OptionsT], float | None] = lambda _dataset, _options: None
    """For settings under which it diverges, the factor by which each pass over the samples multiplies the error."""
    seeks_solution: bool = False
    """Whether it goes on until no sample is misclassified."""
    kernel: Callable[[OptionsT], Kernel | None] = lambda _options: None
    """Under a kernel, its weights are a bias and a coefficient for each sample."""
