"""A sum of potentials that is kept up to date at every sample, so that no table of all pairs is needed."""

from collections.abc import Iterator

import numpy as np

from linclass_core.data.dataset import Dataset
from linclass_core.numerics.arrays import Indices, Vector
from linclass_core.numerics.kernels import TINY, Kernel
from linclass_core.numerics.passes import suspects


class RunningSum:
    def __init__(self, dataset: Dataset, kernel: Kernel) -> None:
        self._X, self._labels, self._kernel = dataset.samples, dataset.labels, kernel
        self.weights: Vector = np.zeros(len(dataset) + 1)
        self._scores, self._doubt = np.zeros(len(dataset)), np.full(len(dataset), TINY)

    def add(self, index: int, amount: float) -> None:
        self.weights = self.weights.copy()
        self.weights[index + 1] += amount
        change = amount * self._kernel.column(self._X, index)
        self._scores += change
        self._doubt += 1e-9 * np.abs(change)

    def score(self, index: int) -> float:
        """Near 0 the running sum cannot be trusted, and the score is worked out afresh."""
        if abs(self._scores[index]) > self._doubt[index]:
            return float(self._scores[index])
        return float(self._kernel.scores(self._X[index : index + 1], self._X, self.weights)[0])

    def in_doubt(self, samples: Indices) -> Iterator[int]:
        """Those that may be mistakes when their turn comes."""
        return suspects(samples, lambda rows: self._labels[rows] * self._scores[rows] <= self._doubt[rows])
