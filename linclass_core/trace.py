"""A recorded run: the only link between solving and showing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, overload

import numpy as np

from linclass_core.arrays import Indices, Matrix, Vector, read_only
from linclass_core.dataset import Dataset
from linclass_core.linear_algebra import without_dust
from linclass_core.method import Outcome
from linclass_core.methods import METHODS
from linclass_core.methods.ho_kashyap import TargetHistory
from linclass_core.separability import Certificate, Separator, certify
from linclass_core.settings import Settings


@dataclass(frozen=True, eq=False, repr=False)
class Trace:
    """Only the weights are stored for each step. Margins, targets and errors follow from them on demand."""

    method: str
    settings: Settings
    dataset: Dataset
    outcome: Outcome
    path: Matrix
    """The weights at every step, one in each row, bias first. Row 0 is the start."""
    visited: Indices
    """The sample that led to each row of `path`, or −1."""

    def __repr__(self) -> str:
        return f"<Trace of {self.method}: {self.outcome} after {self.updates} steps, weights {self.weights.tolist()}>"

    @property
    def steps(self) -> "Steps":
        return Steps(self)

    @property
    def updates(self) -> int:
        return len(self.path) - 1

    @property
    def weights(self) -> Vector:
        """The result: the last weights, or the pocket's."""
        return self.steps[self.result_step].weights

    @property
    def result_step(self) -> int:
        return self.best_step if self.settings.pocket and self.outcome != Outcome.CONVERGED else self.updates

    @property
    def misclassified(self) -> int:
        return self.dataset.mistakes(self.weights)

    @cached_property
    def certificate(self) -> Certificate:
        return certify(self.dataset)

    @property
    def separable(self) -> bool:
        """The exact answer about the data, whatever the run did."""
        return isinstance(self.certificate, Separator)

    @cached_property
    def details(self) -> dict[str, Any]:
        details = METHODS[self.method].details(self.dataset, self.settings, self.visited)
        if self.settings.pocket:
            details["pocket_step"] = self.result_step
        if self.dataset.scaling:
            details["original_weights"] = self.dataset.scaling.original_weights(self.weights).tolist()
        return details

    @cached_property
    def mistake_counts(self) -> Indices:
        """How many samples are misclassified at each step."""
        return read_only(self.dataset.mistakes_of_each(self.path))

    @property
    def best_step(self) -> int:
        """The first step with the fewest mistakes."""
        return int(self.mistake_counts.argmin())

    @cached_property
    def cycle(self) -> tuple[int, int] | None:
        """The first two steps with the same weights and the same way on, after which a perceptron repeats itself."""
        if self.method != "perceptron" or self.outcome == Outcome.CONVERGED or self.settings.order == "random":
            return None
        seen: dict[tuple[bytes, int], int] = {}
        for k in range(len(self.settings.picks), self.updates):
            state = self.path[k].tobytes(), int(self.visited[k + 1])
            if seen.setdefault(state, k) != k:
                return seen[state], k
        return None

    @cached_property
    def _targets(self) -> TargetHistory:
        b = self.settings.target_vector(self.dataset)
        return TargetHistory(self.dataset.normalized, self.path, b, self.settings.rate)

    def targets_at(self, step: int) -> Vector | None:
        if "targets" not in METHODS[self.method].options:
            return None
        return read_only(self._targets[step if self.method == "ho-kashyap" else 0])


@dataclass(frozen=True, eq=False)
class Snapshot:
    """One step of a trace. All arrays are read-only."""

    trace: Trace
    number: int

    @property
    def weights(self) -> Vector:
        return np.asarray(self.trace.path[self.number])

    @cached_property
    def margins(self) -> Vector:
        """Ya"""
        return read_only(self.trace.dataset.margins(self.weights))

    @property
    def corrected(self) -> tuple[int, ...] | None:
        """The indices of the samples that led to this step, for the methods that use samples."""
        trace = self.trace
        if not METHODS[trace.method].visits_samples:
            return None
        if self.number == 0:
            return ()
        if trace.settings.rule == "batch":
            wrong = trace.dataset.margins(trace.path[self.number - 1], trace.settings.margin) <= 0
            return tuple(np.flatnonzero(wrong).tolist())
        return (int(trace.visited[self.number]),)

    @property
    def target_margins(self) -> Vector | None:
        """b, for the least-squares methods."""
        return self.trace.targets_at(self.number)

    @cached_property
    def errors(self) -> Vector | None:
        """e = Ya − b, for the least-squares methods."""
        if (b := self.target_margins) is None:
            return None
        sizes = np.abs(self.trace.dataset.normalized) @ np.abs(self.weights) + 10 * b.max()
        return read_only(without_dust(self.margins - b, sizes))


@dataclass(frozen=True)
class Steps(Sequence[Snapshot]):
    trace: Trace

    def __len__(self) -> int:
        return len(self.trace.path)

    def __iter__(self) -> Iterator[Snapshot]:
        return (Snapshot(self.trace, k) for k in range(len(self)))

    @overload
    def __getitem__(self, index: int) -> Snapshot: ...
    @overload
    def __getitem__(self, index: slice) -> list[Snapshot]: ...
    def __getitem__(self, index: int | slice) -> Snapshot | list[Snapshot]:
        numbers = range(len(self))[index]
        return [self[k] for k in numbers] if isinstance(numbers, range) else Snapshot(self.trace, numbers)
