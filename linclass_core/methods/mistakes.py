"""Which sample the perceptron corrects next: the orders of testing, and the rule for ties."""

from collections.abc import Generator, Iterator
from itertools import repeat

import numpy as np

from linclass_core.arrays import Indices, Mask, Matrix, Vector
from linclass_core.dataset import Dataset
from linclass_core.errors import InputError
from linclass_core.linear_algebra import decimal_scale
from linclass_core.settings import Settings

ONE_BY_ONE = 10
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
        self._relaxing = settings.rule == "relaxation"
        self._picks = list(enumerate(settings.picks, 1))[::-1]

        Y, start = dataset.normalized, settings.first_weights(dataset)
        # Sums of short decimals are short decimals, so rounding to their places undoes all drift.
        places = [decimal_scale(np.append(column, first)) for column, first in zip(Y.T, start, strict=True)]
        self._scale = np.array(places) * decimal_scale(np.array([settings.rate])) * (not self._relaxing)
        # Scores further than this from the margin are safe to judge in plain floating point.
        sizes = np.abs(Y)
        reach = np.abs(start) + self.margin + settings.rate * sizes.max(axis=0) * max(settings.max_steps, len(Y))
        self._doubt = 1e-12 * float((sizes @ reach).max())
        search = self._search(settings)
        next(search)
        self.next = search.send
        """The next mistake under the given weights, or None when every sample passes."""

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

    def _pick(self, a: Vector) -> int:
        entry, number = self._picks.pop()
        if not self.all(a, slice(number - 1, number))[0]:
            score = self.dataset.margins(self.by_hand(a))[number - 1]
            raise InputError(f"--picks: entry {entry}, sample {number}, is not a mistake then; it scores {score:g}.")
        return number - 1

    def _search(self, settings: Settings) -> Generator[int | None, Vector, None]:
        """Is sent the weights, and yields the next mistake. It keeps its place among the samples between the two."""
        Y, shuffles, restarts = self.dataset.normalized, settings.order == "random", settings.order == "restart"
        low, high, count = self.margin - self._doubt, self.margin + self._doubt, len(Y)
        a = yield None
        while self._picks:
            a = yield self._pick(a)
        p = settings.picks[-1] if settings.picks and settings.order == "cyclic" else 0
        rows, singly = np.ascontiguousarray(Y), ONE_BY_ONE
        for order in passes(count, settings):
            rows = Y[order] if shuffles else rows
            clean, since = p == 0, p
            while p < count:
                if p - since < singly:
                    score = rows[p].dot(a)
                else:
                    scores = rows[p : p + 48 + 4 * (p - since)].dot(a)
                    j = int((scores <= high).argmax())
                    score = scores[j]
                    p += j if score <= high else len(scores) - 1
                p += 1
                if score <= high:
                    i = order.item(p - 1) if shuffles else p - 1
                    if score < low or self.all(a, slice(i, i + 1))[0]:
                        a = yield i
                        clean, singly, since = False, ONE_BY_ONE * (p - since <= ONE_BY_ONE), p
                        if restarts:
                            break
            if clean:
                yield None
            p = 0
