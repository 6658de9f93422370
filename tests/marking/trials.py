"""A program's run on some data, with the step at which its bug first shows, worked out without linclass."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

import linclass
from marking.programs import HO_KASHYAPS, ITERATIONS, PERCEPTRONS

PROGRAMS = PERCEPTRONS | HO_KASHYAPS
SHOWS = {"full": lambda value: repr(float(value)), "4 decimals": "{:.4f}".format, "2 decimals": "{:.2f}".format}


def random_data(seed):
    """Separable, with 5 to 30 samples of 2 to 4 features in whole numbers, tenths or thousandths."""
    chance = np.random.RandomState(seed)
    count, features, decimals = chance.choice([4, 6, 10, 30]), chance.choice([2, 2, 3, 4]), chance.choice([0, 1, 3])
    while True:
        X = chance.uniform(-4, 4, (10 * count, features)).round(decimals)
        direction = chance.normal(size=features)
        scores = X @ direction / np.linalg.norm(direction) + chance.uniform(-1.5, 1.5)
        kept = np.flatnonzero(abs(scores) > 0.4)[: max(count, features + 3)]
        X, labels = X[kept], np.sign(scores[kept]).astype(int)
        if len(set(labels)) == 2 and np.linalg.matrix_rank(np.c_[X, np.ones(len(X))]) > features:
            order = np.argsort(-labels, kind="stable") if seed % 2 else np.arange(len(X))
            return X[order], labels[order]


@dataclass
class Trial:
    mark: linclass.marking.Mark
    step: int | None
    """Where the bug first shows in the digits that are printed. None if it does not, or is off."""
    is_finished: bool
    """Whether the program without its bug ends before its own limit."""


def steps_of(program, X, labels, show, bug):
    lines = list(program(X, labels, show, bug))
    rows = [tuple(np.round(weights, 9)) for _, weights in lines if weights is not None]
    if program in PERCEPTRONS:
        rows = [row for row, _ in groupby(rows)]
        has_start = len(set(rows[0])) == 1 and rows[0][0] in (0, 1) and program.__name__ not in NO_START
        rows = rows if has_start else [(0.0,) * len(rows[0]), *rows]
    return "\n".join(text for text, _ in lines), [[float(show(value)) for value in row] for row in rows], rows


NO_START = ("after_li_hang", "misplaced_indent", "like_scikit", "with_a_threshold")


def trial(program, X, labels, show, bug, folder):
    with np.errstate(all="ignore"):
        text, rows, _ = steps_of(program, X, labels, show, bug)
        _, right, exact = steps_of(program, X, labels, show, False)
    differing = [k for k, (one, other) in enumerate(zip(rows, right, strict=False)) if one != other]
    step = differing[0] if differing else None if len(rows) == len(right) else min(len(rows), len(right))
    (folder / "run.txt").write_text(text, encoding="utf-8")
    method = "perceptron" if program in PERCEPTRONS else "ho-kashyap"
    mark = linclass.marking.verify(method, X, labels, run=folder / "run.txt")
    return Trial(mark, step, len(right) < ITERATIONS if program in HO_KASHYAPS else is_solution(exact[-1], X, labels))


def is_solution(row, X, labels):
    """With the bias in either place and of either sign, and either class positive; a tie may pass."""
    for w, bias in (row[1:], row[0]), (row[:-1], row[-1]), (row[:-1], -row[-1]):
        margins = labels * (X @ w + bias)
        if margins.min() > -1e-9 or margins.max() < 1e-9:
            return True
    return False
