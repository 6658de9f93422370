"""What a classifier makes of some samples."""

from dataclasses import dataclass

import numpy as np

from linclass_core.numerics.arrays import Indices, Mask, Matrix
from linclass_core.schemes import UNDECIDED


@dataclass(frozen=True, eq=False)
class Decisions:
    samples: Matrix
    scores: Matrix
    """g(x) for each sample; with several functions, a row for each sample."""
    predictions: Indices
    """A class's label, or 0 for undecided."""


@dataclass(frozen=True, eq=False)
class Marked(Decisions):
    """Decisions about samples whose classes are known. An undecided sample is misclassified."""

    labels: Indices
    class_labels: tuple[int, ...]

    @property
    def wrong(self) -> Mask:
        return np.asarray(self.predictions != self.labels)

    @property
    def misclassified(self) -> int:
        return int(np.count_nonzero(self.wrong))

    @property
    def confusion(self) -> Indices:
        """A row for each true class, and a column for each decision. The last column counts the undecided."""
        rows = (self.predictions[self.labels == label] for label in self.class_labels)
        return np.array([[np.count_nonzero(row == each) for each in (*self.class_labels, UNDECIDED)] for row in rows])
