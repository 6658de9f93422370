"""Least squares for a linear machine: each class's function aims at 1 on its own samples, and at 0 on the others."""

import numpy as np

from linclass_core.data.multi import MultiDataset
from linclass_core.method import Method, Run, only
from linclass_core.numerics.arrays import Matrix
from linclass_core.numerics.pseudo_inverse import augmented_pinv
from linclass_core.options import BaseOptions
from linclass_core.steps import BaseStep


def targets_of(dataset: MultiDataset) -> Matrix:
    """B, with a row for each sample and a column for each class."""
    return np.eye(len(dataset.classes))[dataset.labels - 1]


def _start(dataset: MultiDataset, _: BaseOptions) -> Run[BaseStep]:
    Y_plus = augmented_pinv(dataset)
    A = Y_plus.tidy((Y_plus.matrix @ targets_of(dataset)).T, 1.0)  # A = Y⁺B, with a row for each class
    details = {"rank": Y_plus.rank, "singular": Y_plus.rank < dataset.free_weights}
    return Run(only(BaseStep(A)), details=lambda *_: details)


METHOD = Method(
    "pseudo-inverse", BaseOptions, BaseStep, _start, details=lambda _dataset, _options: {"rank": (), "singular": ()}
)
