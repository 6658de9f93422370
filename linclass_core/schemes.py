"""The three ways to tell several classes apart with two-sided functions, and what each decides."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from linclass_core.numerics.arrays import Indices, Matrix

SCHEMES = ("machine", "rest", "pairs")
UNDECIDED = 0


class Contest(NamedTuple):
    """What one function tells apart, by labels. It is positive for the first."""

    first: int
    second: int | None
    """None for all the rest."""


def contests(scheme: str, classes: int) -> list[Contest]:
    """One for each function, in order."""
    labels = range(1, classes + 1)
    if scheme == "pairs":
        return [Contest(*pair) for pair in combinations(labels, 2)]
    return [Contest(label, None) for label in labels]


def conditions(scheme: str, classes: int, label: int) -> Matrix:
    """Rows r such that the class wins exactly where r·g > 0 for all of them, with g the functions' scores."""
    own = np.eye(classes)[label - 1]
    if scheme == "machine":
        return np.asarray(np.delete(own - np.eye(classes), label - 1, axis=0))
    if scheme == "rest":
        return np.diag(2 * own - 1)
    signs = np.array([(first == label) - (second == label) for first, second in contests(scheme, classes)], dtype=float)
    return np.asarray(np.diag(signs)[signs != 0])


def claims(scheme: str, classes: int, scores: Matrix) -> Matrix:
    """For each row of scores and each class, the weakest of its conditions. At most one class's is positive."""
    return np.column_stack([(scores @ conditions(scheme, classes, k + 1).T).min(axis=1) for k in range(classes)])


def decide(scheme: str, classes: int, scores: Matrix) -> Indices:
    """The label that wins at each row of scores, or 0."""
    if scheme == "rest":
        wins = (scores > 0) & (np.count_nonzero(scores > 0, axis=1) == 1)[:, None]  # A rival may score exactly 0.
    else:
        wins = claims(scheme, classes, scores) > 0
    return np.where(wins.any(axis=1), wins.argmax(axis=1) + 1, UNDECIDED)
