"""What following a run needs from a method: where it starts, which steps may come next, and when it stops."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from linclass_core.analysis.marking.procedure import Procedure
from linclass_core.analysis.marking.written import Rounded, Written
from linclass_core.numerics.arrays import Vector


@dataclass(frozen=True, eq=False)
class State:
    """A run after some step."""

    weights: Vector
    step: int = 0
    position: int | None = 0
    """Where the tests go on, in the order of the samples. After a slip that is not known."""
    passes: int = 1
    samples: tuple[int, ...] = ()
    """Those that this step used."""
    size: float = 0.0
    """The multiple of them that it added."""
    surprise: float = 0.0
    """Of this step, where the procedure allows several."""
    tested: Vector | None = None
    """The weights at the start of this pass."""
    targets: Vector = field(default_factory=lambda: np.zeros(0))
    doubt: Vector | float = 0.0
    target_doubt: Vector | float = 0.0
    """How far the student's weights and targets may be from these, through rounding that the file does not show."""


@dataclass(frozen=True)
class Convention:
    name: str
    value: Any = None
    options: tuple[str, ...] = ()
    """Those that would have settled it."""


class Model(ABC):
    """A method with its settings and data, and one student's rows."""

    faults: tuple[str, ...] = ()
    """Its typical bugs. Of two that explain a run equally well, the earlier is named."""

    def __init__(self, trace: Any, written: Written, bias_last: bool, stated: Collection[str]) -> None:
        self.trace, self.dataset, self.settings, self.stated = trace, trace.dataset, trace.settings, stated
        self.size: int = self.dataset.dimension + 1
        self.written = written
        self._arranged: dict[tuple[bool, bool, bool], Rounded] = {}
        self.given = self.opened(self.procedure(Procedure(bias_last=bias_last)))

    def opened(self, procedure: Procedure) -> Procedure:
        """With `has_start` as the first row suggests."""
        return replace(procedure, has_start=self.rows(procedure).fits(0, self.start(procedure).weights))

    def rows(self, procedure: Procedure) -> Rounded:
        """The student's weights as we would write them, if this is their procedure."""
        key = procedure.bias_last, procedure.threshold, procedure.swapped
        if key not in self._arranged:
            weights = self.written.weights
            values, slack = (procedure.ours(part, self.size) for part in (weights.values, weights.slack))
            largest = np.abs(self.dataset.augmented).max(axis=0).clip(1)
            floor = np.tile(1e-11 / largest, values.shape[1] // self.size)
            self._arranged[key] = Rounded(values, np.abs(slack)).with_noise(floor)
        return self._arranged[key]

    def fits(self, procedure: Procedure, state: State, row: int) -> bool:
        return self.rows(procedure).fits(row, state.weights, state.doubt)

    def first_weights(self, procedure: Procedure, given: Vector) -> Vector:
        match procedure.start:
            case "zeros":
                return np.zeros(len(given))
            case "ones":
                return procedure.ours(np.ones(len(given)), self.size)
            case "written" | "unknown":
                return np.asarray(self.rows(procedure).values[0])
        return given

    def as_written(self, procedure: Procedure, state: State, row: int) -> State:
        """The state from which a student goes on who trusts this row."""
        return replace(state, weights=self.rows(procedure).values[row])

    @abstractmethod
    def procedure(self, plain: Procedure) -> Procedure:
        """With the settings filled in."""

    @abstractmethod
    def start(self, procedure: Procedure) -> State: ...

    @abstractmethod
    def steps(self, procedure: Procedure, state: State, row: int) -> Iterator[State]:
        """Each state that one step may lead to, the plainest first. If any sample will do, `row` suggests one."""

    @abstractmethod
    def choices(self, procedure: Procedure) -> dict[str, Sequence[Any]]:
        """For the fields that are this method's own, the values worth trying."""

    @abstractmethod
    def stops(self, procedure: Procedure, state: State) -> bool:
        """Whether the run should end here."""

    def other_stop(self, procedure: Procedure, last: Sequence[State]) -> Convention | None:
        """A sound rule, other than the one asked for, by which a run ends with these states."""
        return None

    @property
    def can_overrun(self) -> bool:
        """Whether there is still a step to take where the run should end."""
        return True

    @property
    def is_endless(self) -> bool:
        """Whether nothing but a limit will end the run."""
        return False
