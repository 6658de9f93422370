"""A recorded run: the only link between solving and showing."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeAlias, TypeVar

from linclass_core.analysis.separability import Certificate, Separator, certify
from linclass_core.classifier import Classifier
from linclass_core.data.dataset import Dataset
from linclass_core.data.findings import KeepsFindings
from linclass_core.data.multi import AnyDataset, MultiDataset
from linclass_core.decisions import Decisions, Marked
from linclass_core.method import OptionsT, Outcome
from linclass_core.numerics.arrays import Indices, Matrix, read_only
from linclass_core.steps import Column, Steps, StepT

DataT = TypeVar("DataT", bound=AnyDataset, covariant=True)


@dataclass(frozen=True, eq=False, repr=False)
class BaseTrace(KeepsFindings, ABC, Generic[DataT]):
    """What every run can say: how it ended, and what it makes of any sample."""

    method: str

    def __repr__(self) -> str:
        return f"<Trace of {self.method}: {self.updates} steps, {self.misclassified} misclassified>"

    @property
    @abstractmethod
    def dataset(self) -> DataT: ...

    @property
    @abstractmethod
    def updates(self) -> int: ...

    @property
    @abstractmethod
    def weights(self) -> Matrix:
        """The result, bias first. Several functions have a row each."""

    @property
    @abstractmethod
    def separable(self) -> bool:
        """The exact answer about the data, whatever the run did."""

    @property
    @abstractmethod
    def classifier(self) -> Classifier: ...

    def scores_of(self, features: Matrix) -> Matrix:
        """The result's scores for samples as the method saw them."""
        return self.classifier.scores(features, self.weights)

    def decide(self, scores: Matrix) -> Indices:
        return self.classifier.decide(scores)

    def scores(self, samples: Any) -> Matrix:
        """g(x) for samples in the file's units; with several functions, a row for each sample."""
        dataset = self.dataset
        return self.scores_of(dataset.as_features(dataset.as_inputs(dataset.points(samples))))

    def predict(self, samples: Any) -> Indices:
        """A class's label for each sample, or 0 where it is undecided."""
        return self.decide(self.scores(samples))

    @cached_property
    def training(self) -> Marked:
        dataset, scores = self.dataset, self.scores_of(self.dataset.samples)
        return Marked(dataset.inputs.samples, scores, self.decide(scores), dataset.labels, dataset.class_labels)

    @property
    def misclassified(self) -> int:
        return self.training.misclassified

    @cached_property
    def test(self) -> Marked | None:
        if (test := self.dataset.test) is None:
            return None
        scores = self.scores(test.samples)
        return Marked(test.samples, scores, self.decide(scores), test.labels, self.dataset.class_labels)

    @cached_property
    def queries(self) -> Decisions | None:
        if (points := self.dataset.queries) is None:
            return None
        scores = self.scores(points)
        return Decisions(points, scores, self.decide(scores))


@dataclass(frozen=True, eq=False, repr=False)
class LinearTrace(BaseTrace[DataT], Generic[DataT, OptionsT, StepT]):
    """A run whose every step is a set of weights."""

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
    def dataset(self) -> DataT:
        dataset: DataT = self.steps.dataset
        return dataset

    @property
    def path(self) -> Matrix:
        """The weights at every step, bias first. Entry 0 is the start."""
        return self.steps.path

    @property
    def columns(self) -> Mapping[str, Column]:
        """Each field of the steps, by step."""
        return self.steps.columns

    @property
    def updates(self) -> int:
        return len(self.path) - 1

    @property
    def weights(self) -> Matrix:
        return self.weights_at(self.result_step)

    def weights_at(self, step: int) -> Matrix:
        weights: Matrix = self.path[step]
        return weights

    @property
    def misclassified(self) -> int:
        return self.dataset.mistakes(self.weights)

    @property
    def certificate(self) -> Certificate:
        return self.saved_certificate or certify(self.dataset)

    @property
    def separable(self) -> bool:
        return isinstance(self.certificate, Separator)

    @cached_property
    def mistake_counts(self) -> Indices:
        """How many samples are misclassified at each step."""
        return read_only(self.dataset.mistakes_of_each(self.path))


class Trace(LinearTrace[Dataset, OptionsT, StepT]):
    """Two classes, and one vector of weights at each step."""

    @property
    def classifier(self) -> Classifier:
        return Classifier(self.dataset)


class MachineTrace(LinearTrace[MultiDataset, OptionsT, StepT]):
    """Several classes, and at each step a row of weights for each. The largest score wins."""

    scheme = "machine"

    @property
    def classifier(self) -> Classifier:
        return Classifier(self.dataset, self.scheme)


def linear_trace(dataset: AnyDataset) -> type[LinearTrace[Any, Any, Any]]:
    """The kind of trace that this data makes."""
    return Trace if isinstance(dataset, Dataset) else MachineTrace


AnyTrace: TypeAlias = Trace[Any, Any]
"""A run of any linear method on two classes."""
