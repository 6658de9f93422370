"""Which sample the perceptron corrects next: the orders of testing, and the rule for ties."""

from collections.abc import Iterator
from itertools import repeat

import numpy as np

from linclass_core.arrays import Indices, Mask, Matrix, Vector
from linclass_core.dataset import Dataset
from linclass_core.errors import InputError
from linclass_core.linear_algebra import decimal_scale
from linclass_core.settings import Settings

ONE_BY_ONE = 4
"""Samples are tested singly while mistakes come this close together, and in growing blocks after that."""


def passes(count: int, settings: Settings) -> Iterator[Indices]:
    """The order of the samples in each pass."""
    if settings.order != "random":
        yield from repeat(np.arange(count))
    random = np.random.RandomState(settings.seed)
    while True:
        yield random.permutation(count)


class MistakeFinder:
    """Tests samples in the chosen order. A mistake has aᵀy ≤ margin, and a tie by hand is a tie here."""

    def __init__(self, dataset: Dataset, settings: Settings) -> None:
        self.dataset, self.margin = dataset, settings.margin
        self.pass_number, self.position = 0, 0
        self._relaxing, self._restarts = settings.rule == "relaxation", settings.order == "restart"
        self._shuffles = settings.order == "random"
        self._picks = list(enumerate(settings.picks, 1))[::-1]
        self._passes = passes(len(dataset), settings)

        Y, start = dataset.normalized, settings.first_weights(dataset)
        # Sums of short decimals are short decimals, so rounding to their places undoes all drift.
        places = [decimal_scale(np.append(column, first)) for column, first in zip(Y.T, start, strict=True)]
        self._scale = np.array(places) * decimal_scale(np.array([settings.rate])) * (not self._relaxing)
        # Scores further than this from the margin are safe to judge in plain floating point.
        sizes = np.abs(Y)
        reach = np.abs(start) + self.margin + settings.rate * sizes.max(axis=0) * max(settings.max_steps, len(Y))
        self._doubt = 1e-12 * float((sizes @ reach).max())
        self._order = next(self._passes)
        self._rows = np.ascontiguousarray(Y[self._order] if self._shuffles else Y)
        self._dense = True

    @property
    def has_picks(self) -> bool:
        return bool(self._picks)

    def by_hand(self, weights: Matrix) -> Matrix:
        """The weights as exact decimal arithmetic gives them."""
        whole = np.rint(weights * self._scale)
        exact = (self._scale > 0) & (np.abs(whole) < 1e13)
        return np.where(exact, whole / np.maximum(self._scale, 1), weights) + 0.0

    def all(self, a: Vector, rows: slice = slice(None)) -> Mask:
        """Which samples are mistakes. Relaxation would not move a sample that is exactly on its margin."""
        beyond = self.dataset.margins(self.by_hand(a), self.margin, rows)
        return beyond < 0 if self._relaxing else beyond <= 0

    def next(self, a: Vector) -> int | None:
        """The next mistake, or None when every sample passes."""
        if self._picks:
            return self._pick(a)
        if self._restarts and self.position:
            self._begin_pass()
        fresh = self.position == 0
        while (i := self._rest_of_pass(a)) is None and not fresh:
            self._begin_pass()
            fresh = True
        return i

    def _pick(self, a: Vector) -> int:
        entry, number = self._picks.pop()
        if not self.all(a, slice(number - 1, number))[0]:
            score = self.dataset.margins(self.by_hand(a))[number - 1]
            raise InputError(f"--picks: entry {entry}, sample {number}, is not a mistake then; it scores {score:g}.")
        self.position = 0 if self._shuffles else number
        return number - 1

    def _begin_pass(self) -> None:
        self.pass_number, self.position = self.pass_number + 1, 0
        if self._shuffles:
            self._order = next(self._passes)
            self._rows = self.dataset.normalized[self._order]

    def _rest_of_pass(self, a: Vector) -> int | None:
        rows, first = self._rows, self.position
        p, count, high = first, len(rows), self.margin + self._doubt
        while p < count:
            if self._dense and p - first < ONE_BY_ONE:
                score = rows[p].dot(a)
            else:
                scores = rows[p : p + 32 + 4 * (p - first)].dot(a)
                j = int((scores <= high).argmax())
                score = scores[j]
                p += j if score <= high else len(scores) - 1
            p += 1
            if score <= high:
                i = self._order.item(p - 1)
                if score < self.margin - self._doubt or self.all(a, slice(i, i + 1))[0]:
                    self.position, self._dense = p, p - first <= 2 * ONE_BY_ONE
                    return int(i)
        return None
