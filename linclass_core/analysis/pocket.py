"""The pocket: the first weights with the fewest mistakes so far."""

from collections.abc import Callable
from itertools import islice
from typing import Any

import numpy as np

from linclass_core.analysis.separability import is_separable
from linclass_core.data.multi import AnyDataset
from linclass_core.method import Loop
from linclass_core.numerics.arrays import Matrix
from linclass_core.options import is_quick, longer_run
from linclass_core.steps import StepT

BLOCK = 128
"""Mistakes are counted for this many steps at once, which is several times faster than one by one."""


class Pocket:
    def __init__(self, dataset: AnyDataset) -> None:
        self._dataset, self._seen = dataset, 0
        self._fewest, self._kept = len(dataset) + 1, 0

    def offer(self, path: Matrix) -> list[int]:
        """Take the weights of the next steps, and say which step is in the pocket after each."""
        kept = []
        for number, mistakes in enumerate(self._dataset.mistakes_of_each(path).tolist(), self._seen):
            if mistakes < self._fewest:
                self._fewest, self._kept = mistakes, number
            kept.append(self._kept)
        self._seen += len(path)
        return kept


def with_pocket(loop: Loop[StepT], dataset: AnyDataset, tidy: Callable[[Matrix], Matrix]) -> Loop[StepT]:
    """The same steps, with the `pocket` of each filled in."""
    pocket = Pocket(dataset)
    while block := list(islice(loop, BLOCK)):
        for step, kept in zip(block, pocket.offer(tidy(np.array([step.weights for step in block]))), strict=True):
            step.pocket = kept
            yield step
    return None


def pocket_remedies(dataset: AnyDataset, max_steps: int, has_pocket: bool) -> list[dict[str, Any]]:
    """What to try when a perceptron's steps run out."""
    if is_separable(dataset):
        return [{"standardize": True}, *longer_run(dataset, max_steps)]
    if has_pocket or not is_quick(dataset, max_steps):
        return [{"standardize": True}]
    return [{"pocket": True}, {"standardize": True, "pocket": True}]
