"""A recorded run: the only link between solving and showing."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeAlias

from linclass_core.analysis.separability import Certificate, Separator, certify
from linclass_core.data.dataset import Dataset
from linclass_core.method import OptionsT, Outcome
from linclass_core.numerics.arrays import Indices, Matrix, Vector, read_only
from linclass_core.steps import Steps, StepT


@dataclass(frozen=True, eq=False, repr=False)
class Trace(Generic[OptionsT, StepT]):
    method: str
    settings: OptionsT
    """The method's options, with every default filled in."""
    outcome: Outcome
    steps: Steps[StepT]
    """The start, then every step."""
    result_step: int
    details: dict[str, Any]
    """What the method adds, as it stands in the JSON."""
    saved_certificate: Certificate | None = None
    """Several proofs can be right, so a trace from a file keeps its own."""

    def __repr__(self) -> str:
        return f"<Trace of {self.method}: {self.outcome} after {self.updates} steps, weights {self.weights.tolist()}>"

    @property
    def dataset(self) -> Dataset:
        return self.steps.dataset

    @property
    def path(self) -> Matrix:
        """The weights at every step, one in each row, bias first. Row 0 is the start."""
        return self.steps.path

    @property
    def updates(self) -> int:
        return len(self.path) - 1

    @property
    def weights(self) -> Vector:
        """The result."""
        weights: Vector = self.path[self.result_step]
        return weights

    @property
    def misclassified(self) -> int:
        return self.dataset.mistakes(self.weights)

    @property
    def certificate(self) -> Certificate:
        return self.saved_certificate or certify(self.dataset)

    @property
    def separable(self) -> bool:
        """The exact answer about the data, whatever the run did."""
        return isinstance(self.certificate, Separator)

    @cached_property
    def mistake_counts(self) -> Indices:
        """How many samples are misclassified at each step."""
        return read_only(self.dataset.mistakes_of_each(self.path))


AnyTrace: TypeAlias = Trace[Any, Any]
