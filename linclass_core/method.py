"""What a method is, and the one driver that runs them all."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, TypeAlias

import numpy as np

from linclass_core.arrays import Indices, Matrix, Vector
from linclass_core.dataset import Dataset
from linclass_core.errors import InputError
from linclass_core.settings import Settings


class Outcome(StrEnum):
    """Why a run ended."""

    CONVERGED = "converged"
    NOT_SEPARABLE = "not_separable"
    STEP_LIMIT = "step_limit"


Step: TypeAlias = tuple[Vector, Any]
"""The weights, and what came with them: the sample just used (−1 for none), or Ho-Kashyap's error vector."""


@dataclass(frozen=True)
class Run:
    """A solver that is ready to start."""

    steps: Iterator[Step]
    """The start, then every step. A solver that runs out of steps to take has converged."""
    verdict: Callable[[Step], Outcome | None] | None = None
    """Why the run should end at this step, if it should."""
    tidy: Callable[[Matrix], Matrix] = np.asarray
    """Clears floating-point dust from weights, so that they are the numbers a student gets by hand."""


@dataclass(frozen=True)
class Method:
    name: str
    options: tuple[str, ...]
    """The fields of `Settings` that it reads."""
    run: Callable[[Dataset, Settings], Run]
    settle: Callable[[Dataset, Mapping[str, Any]], Settings] = lambda _, given: Settings(**given)
    """Fills in the method's own defaults, and refuses options that do not go together."""
    details: Callable[[Dataset, Settings, Indices], dict[str, Any]] = field(default=lambda *_: {})
    """What the method adds to a trace, given the sample used at each step."""
    visits_samples: bool = False
    """Whether each step names a sample."""


def drive(run: Run, max_steps: int, keep: Callable[[Step], object]) -> Outcome:
    """Hand each step to `keep` until the run ends."""
    verdict, k = run.verdict, 0
    try:
        with np.errstate(over="raise", invalid="raise"):
            for k, step in enumerate(run.steps):
                if k > max_steps:
                    return Outcome.STEP_LIMIT
                keep(step)
                if verdict and (outcome := verdict(step)):
                    return outcome
    except FloatingPointError:
        raise InputError(f"The run diverged by step {k:,}: use a smaller --rate, or --standardize.") from None
    return Outcome.CONVERGED
