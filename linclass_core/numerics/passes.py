"""The order in which the perceptron tests samples, and a quick way past those that plainly pass."""

from collections.abc import Callable, Iterator
from itertools import count

import numpy as np

from linclass_core.data.dataset import Dataset
from linclass_core.numerics.arrays import Indices, Mask, Matrix, Vector
from linclass_core.numerics.rounding import exact_sums

ORDERS = ("cyclic", "restart", "random")
ONE_BY_ONE = 10
"""Samples are scored singly while mistakes come this close together, and in growing blocks after that."""


class Scorer:
    """Scores samples so that a tie with the margin by hand is a tie here."""

    def __init__(self, dataset: Dataset, start: Vector, margin: float, rate: float, steps: int, fixed: bool) -> None:
        """The run takes at most so many `steps`, which are `fixed` if each adds rate × some samples."""
        self.dataset, self.margin = dataset, margin
        Y = dataset.normalized
        self.by_hand: Callable[[Matrix], Matrix] = exact_sums(np.vstack([Y, start]), rate) if fixed else np.asarray
        """The weights as exact decimal arithmetic gives them."""
        sizes = np.abs(Y)
        largest_weights = np.abs(start) + margin + rate * sizes.max(axis=0) * max(steps, len(Y))
        doubt = 1e-12 * float((sizes @ largest_weights).max())
        self.below, self.above = margin - doubt, margin + doubt
        """Scores outside this band are safe to judge in plain floating point."""

    def scores(self, a: Vector, rows: slice = slice(None)) -> Vector:
        return self.dataset.margins(self.by_hand(a), self.margin, rows)


class Pass:
    """One trip through some samples. Pass 0 is a pick: one sample that the user chose."""

    def __init__(self, entry: int, number: int, samples: Indices, rows: Matrix, scorer: Scorer) -> None:
        self.entry, self.number, self.samples = entry, number, samples
        """`entry` counts picks and passes alike, from 1."""
        self.is_whole = len(samples) == len(scorer.dataset)
        self._rows, self._scorer, self._position, self._singly = rows, scorer, 0, ONE_BY_ONE

    def next_test(self, a: Vector) -> tuple[int, float] | None:
        """The next sample that may be a mistake, and its score aᵀy. None at the end of the pass."""
        rows, scorer, position = self._rows, self._scorer, self._position
        start, end = position, len(rows)
        while position < end:
            if position - start < self._singly:
                score = rows[position].dot(a)
            else:
                scores = rows[position : position + 48 + 4 * (position - start)].dot(a)
                first = int((scores <= scorer.above).argmax())
                score = scores[first]
                position += first if score <= scorer.above else len(scores) - 1
            position += 1
            if score <= scorer.above or self.number == 0:
                self._position = position
                self._singly = ONE_BY_ONE if position - start <= ONE_BY_ONE else 0
                i = self.samples.item(position - 1)
                return i, score if score < scorer.below else scorer.scores(a, slice(i, i + 1))[0]
        return None


def suspects(samples: Indices, may_fail: Callable[[Indices], Mask]) -> Iterator[int]:
    """The samples of a pass that may fail, in turn. Those after each one are judged afresh, in growing blocks."""
    position, size = 0, ONE_BY_ONE
    while position < len(samples):
        flagged = may_fail(samples[position : position + size])
        first = int(flagged.argmax())
        if flagged[first]:
            yield int(samples[position + first])
            position, size = position + first + 1, ONE_BY_ONE + 2 * first
        else:
            position, size = position + size, 4 * size


def orders(samples: int, order: str, seed: int, picks: tuple[int, ...]) -> Iterator[tuple[int, Indices]]:
    """The number of each pass, and its samples in turn. After picks, a cyclic order goes on from the last of them."""
    for pick in picks:
        yield 0, np.array([pick - 1])
    in_turn = np.arange(samples)
    if order == "random":
        random = np.random.RandomState(seed)
        for number in count(1):
            yield number, random.permutation(samples)
    yield 1, in_turn[picks[-1] % samples :] if picks and order == "cyclic" else in_turn
    for number in count(2):
        yield number, in_turn


def passes(Y: Matrix, scorer: Scorer, order: str, seed: int, picks: tuple[int, ...]) -> Iterator[Pass]:
    for entry, (number, samples) in enumerate(orders(len(Y), order, seed, picks), 1):
        is_reordered = order == "random" or len(samples) < len(Y)
        yield Pass(entry, number, samples, Y[samples] if is_reordered else Y, scorer)
