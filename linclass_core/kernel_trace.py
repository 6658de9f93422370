"""A run whose result is g(x) = b + Σ cᵢK(x, xᵢ). Its weights are b, and then a c for each sample."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from linclass_core.analysis.separability import Certificate, Separator, certify
from linclass_core.classifier import Classifier
from linclass_core.data.dataset import Dataset
from linclass_core.method import Outcome
from linclass_core.numerics.arrays import Indices, Matrix, Vector, read_only
from linclass_core.numerics.kernels import Kernel
from linclass_core.trace import BaseTrace


@dataclass(frozen=True, eq=False, repr=False)
class KernelTrace(BaseTrace[Dataset]):
    """It keeps the corrections and the result. The weights between them are counted up on demand."""

    settings: Any
    outcome: Outcome
    data: Dataset
    kernel: Kernel
    result: Vector
    columns: Mapping[str, Sequence[Any]]
    """`corrected` and `pass_number`, by step."""
    details: dict[str, Any]
    saved_certificate: Certificate | None = None

    @property
    def dataset(self) -> Dataset:
        return self.data

    @property
    def updates(self) -> int:
        return len(self.columns["corrected"]) - 1

    @property
    def result_step(self) -> int:
        return self.updates

    @property
    def weights(self) -> Vector:
        return self.result

    @cached_property
    def steps(self) -> list["KernelStep"]:
        return [KernelStep(self, number) for number in range(self.updates + 1)]

    @cached_property
    def corrections(self) -> Indices:
        """The sample that each update corrected."""
        return np.array([i for corrected in self.columns["corrected"] for i in corrected], dtype=int)

    def weights_at(self, step: int) -> Vector:
        """The result, less the corrections that came after this step."""
        later = np.bincount(self.corrections[step:], minlength=len(self.dataset))
        return read_only(np.asarray(self.result - np.append(0, later * self.dataset.labels)))

    def scores_at(self, step: int, features: Matrix) -> Vector:
        return self.classifier.scores(features, self.weights_at(step))

    @property
    def classifier(self) -> Classifier:
        return Classifier(self.dataset, kernel=self.kernel)

    @property
    def certificate(self) -> Certificate:
        """Whether a flat boundary would do."""
        return self.saved_certificate or certify(self.dataset)

    @property
    def separable(self) -> bool:
        return isinstance(self.certificate, Separator)


@dataclass(frozen=True, eq=False)
class KernelStep:
    trace: KernelTrace
    number: int

    @property
    def corrected(self) -> tuple[int, ...]:
        return tuple(self.trace.columns["corrected"][self.number])

    @property
    def pass_number(self) -> int:
        return int(self.trace.columns["pass_number"][self.number])

    @property
    def weights(self) -> Vector:
        return self.trace.weights_at(self.number)

    @property
    def margins(self) -> Vector:
        """Each sample's score times its label."""
        dataset = self.trace.dataset
        return read_only(self.trace.scores_at(self.number, dataset.samples) * dataset.labels + 0.0)
