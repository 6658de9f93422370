"""How any weights of a run turn into scores and decisions."""

from dataclasses import dataclass

import numpy as np

from linclass_core import schemes
from linclass_core.data.multi import AnyDataset, machine_scores
from linclass_core.numerics.arrays import Indices, Mask, Matrix
from linclass_core.numerics.kernels import Kernel
from linclass_core.numerics.rounding import product


@dataclass(frozen=True, eq=False)
class Classifier:
    dataset: AnyDataset
    scheme: str | None = None
    """None for one function between two classes."""
    kernel: Kernel | None = None

    @property
    def is_flat(self) -> bool:
        """Whether its boundaries are flat among the inputs."""
        return self.kernel is None and self.dataset.feature_map is None

    def scores(self, features: Matrix, weights: Matrix) -> Matrix:
        """With exactly 0, or exactly equal scores, for a tie by hand."""
        if self.kernel:
            columns = [self.kernel.scores(features, self.dataset.samples, row) for row in np.atleast_2d(weights)]
            return np.column_stack(columns) if self.scheme else columns[0]
        Y = self.dataset.augment(features)
        return machine_scores(Y, weights) if self.scheme == "machine" else product(Y, weights.T)

    def sides(self, features: Matrix, weights: Matrix) -> Matrix:
        """For drawing: a column for each function, continuous and with the same decisions as the scores."""
        rows = np.atleast_2d(weights)
        if self.kernel:
            return np.column_stack([self.kernel.sides(features, self.dataset.samples, row) for row in rows])
        return np.asarray(features @ rows[:, 1:].T + rows[:, 0])

    def conditions(self, label: int) -> Matrix:
        """Rows r such that the class wins where r·g > 0 for all of them, with g the functions' scores."""
        if self.scheme is None:
            return np.array([[float(label)]])
        return schemes.conditions(self.scheme, len(self.dataset.classes), label)

    def decide(self, scores: Matrix) -> Indices:
        if self.scheme is None:
            return np.sign(scores).astype(int)
        return schemes.decide(self.scheme, len(self.dataset.classes), scores)

    def wrong(self, weights: Matrix) -> Mask:
        """Which of its samples these weights misclassify."""
        return np.asarray(self.decide(self.scores(self.dataset.samples, weights)) != self.dataset.labels)
