"""Fields with an entry for each sample at each step. They are worked out from the weights when asked for."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from linclass_core.data.dataset import Dataset
from linclass_core.numerics.arrays import Mask, Matrix, Vector, read_only


@dataclass(frozen=True, eq=False)
class FailingHistory:
    """At each step, the samples that failed a test at the step before."""

    dataset: Dataset
    path: Matrix
    options: Any
    failing: Callable[[Dataset, Vector, Any], Mask]

    def __getitem__(self, step: int) -> tuple[int, ...]:
        if step == 0:
            return ()
        return tuple(np.flatnonzero(self.failing(self.dataset, self.path[step - 1], self.options)).tolist())


class TargetHistory:
    """b at any step, for a rule from b, e and a rate to the next b. Milestones keep the replays short."""

    def __init__(
        self, Y: Matrix, path: Matrix, b: Vector, rule: Callable[[Vector, Vector, float], Vector], rate: float
    ) -> None:
        self._Y, self._path, self._rule, self._rate = Y, path, rule, rate
        self._stride = 1 + len(path) * len(b) // 2_000_000
        self._milestones = [b]
        self._latest = 0, b

    def __getitem__(self, step: int) -> Vector:
        nearest = min(step // self._stride, len(self._milestones) - 1)
        k, b = nearest * self._stride, self._milestones[nearest]
        if k < self._latest[0] <= step:
            k, b = self._latest
        while k < step:
            b = self._rule(b, self._Y.dot(self._path[k]) - b, self._rate)
            k += 1
            if k == len(self._milestones) * self._stride:
                self._milestones.append(b)
        self._latest = k, b
        return read_only(b)
