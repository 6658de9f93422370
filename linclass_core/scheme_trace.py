"""Several classes told apart by several two-class runs."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np

from linclass_core.classifier import Classifier
from linclass_core.data.multi import MultiDataset
from linclass_core.kernel_trace import KernelTrace
from linclass_core.method import Outcome
from linclass_core.numerics.arrays import Matrix, read_only
from linclass_core.schemes import Contest, contests
from linclass_core.trace import AnyTrace, BaseTrace, MachineTrace

TwoClassTrace: TypeAlias = AnyTrace | KernelTrace


@dataclass(frozen=True, eq=False, repr=False)
class SchemeTrace(BaseTrace[MultiDataset]):
    scheme: str
    """"rest" or "pairs"."""
    data: MultiDataset
    parts: tuple[TwoClassTrace, ...]
    """An ordinary trace for each function."""

    @property
    def dataset(self) -> MultiDataset:
        return self.data

    @property
    def contests(self) -> list[Contest]:
        return contests(self.scheme, len(self.dataset.classes))

    @property
    def outcome(self) -> Outcome:
        """A proof that one part cannot succeed says more than another's running out of steps."""
        outcomes = {part.outcome for part in self.parts}
        return next(each for each in (Outcome.NOT_SEPARABLE, Outcome.STEP_LIMIT, Outcome.CONVERGED) if each in outcomes)

    @property
    def updates(self) -> int:
        return sum(part.updates for part in self.parts)

    @cached_property
    def weights(self) -> Matrix:
        """With a kernel, a row has a coefficient for every sample, and 0 for those outside its pair."""
        if not isinstance(self.parts[0], KernelTrace):
            return read_only(np.array([part.weights for part in self.parts]))
        weights = np.zeros((len(self.parts), len(self.dataset) + 1))
        for row, part, contest in zip(weights, self.parts, self.contests, strict=True):
            row[np.append(0, self.dataset.rows_of(*contest) + 1)] = part.weights
        return read_only(weights)

    @property
    def details(self) -> dict[str, Any]:
        if "original_weights" not in self.parts[0].details:
            return {}
        return {"original_weights": [part.details["original_weights"] for part in self.parts]}

    @property
    def separable(self) -> bool:
        """Whether flat boundaries under this scheme can get every sample right."""
        return all(part.separable for part in self.parts)

    @property
    def classifier(self) -> Classifier:
        return Classifier(self.dataset, self.scheme, self.parts[0].classifier.kernel)


SeveralTrace: TypeAlias = MachineTrace[Any, Any] | SchemeTrace
Recorded: TypeAlias = TwoClassTrace | SeveralTrace
"""Any run at all."""
