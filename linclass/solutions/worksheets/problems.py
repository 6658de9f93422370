"""Small problems for homework, drawn at random and kept if their arithmetic is kind and they teach something.

A printed key names its problems by seed and number, so a change to what is drawn or kept breaks old keys.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice, product
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from linclass_core import AnyTrace, Dataset, InputError, Outcome, record
from linclass_core.numerics.arrays import Matrix, Vector
from linclass_core.numerics.scatter import Statistics
from linclass_core.options import whole

MOST_PROBLEMS = 200
REACH = 3
"""No coordinate is further than this from 0."""

_GRID = list(product(range(-2, REACH + 1), repeat=2))
_TWO_AND_TWO = np.array([1, 1, -1, -1])


@dataclass(frozen=True, eq=False)
class Problem:
    method: str
    dataset: Dataset
    options: dict[str, Any]

    @property
    def stated(self) -> frozenset[str]:
        """The options that the sheet settles: its own, and the defaults that it spells out."""
        return frozenset([*self.options, "classes", "start", "rule", "targets"])

    def solve(self) -> AnyTrace:
        return record(self.method, self.dataset, **self.options)


def problem_named(data: object) -> Problem | None:
    """The problem that DATA names, if it is exercise:METHOD:SEED:NUMBER and no file has that name."""
    name = data[0] if isinstance(data, list | tuple) and len(data) == 1 else data
    found = re.fullmatch(r"exercise:([a-z-]+):(\d{1,10}):(\d{1,4})", name) if isinstance(name, str) else None
    return problem(found[1], int(found[2]), int(found[3])) if found and not Path(found[0]).is_file() else None


def problem(method: str, seed: int, number: int) -> Problem:
    """The problem on page `number`, counted from 1."""
    if not 1 <= number <= MOST_PROBLEMS:
        raise InputError(f"Exercises are numbered from 1 to {MOST_PROBLEMS}, so there is no number {number}.")
    return problems(method, seed, number)[-1]


def problems(method: str, seed: int, count: int) -> list[Problem]:
    """Problems that all differ in their samples. A larger count only adds to the end."""
    if method not in _DRAWS:
        raise InputError(f"There are no exercises for {method!r}; choose from {', '.join(_DRAWS)}.")
    random = Random(f"{method}:{whole('seed', seed, 0, 2**32 - 1)}")
    return list(islice(_distinct(_DRAWS[method], random), whole("count", count, 1, MOST_PROBLEMS)))


def _distinct(draw: Callable[[Random], Problem | None], random: Random) -> Iterator[Problem]:
    seen = set()
    while True:
        if found := draw(random):
            key = frozenset(map(tuple, found.dataset.normalized.tolist()))
            if key not in seen:
                seen.add(key)
                yield found


def _below(limit: int, random: Random) -> int:
    """Python promises the same numbers in every release for `random()` alone."""
    return int(random.random() * limit)


def _points(count: int, random: Random) -> list[tuple[int, ...]]:
    left = list(_GRID)
    return [left.pop(_below(len(left), random)) for _ in range(count)]


def _is_short(values: Vector | Matrix, decimals: int) -> bool:
    return bool(np.abs(values - values.round(decimals)).max() < 1e-9)


def _perceptron(random: Random) -> Problem | None:
    """Four to six corrections within three passes, and some sample has to be corrected twice."""
    found = Problem("perceptron", Dataset(np.array(_points(4, random)), _TWO_AND_TWO), {"rate": 1, "order": "cyclic"})
    trace = record(found.method, found.dataset, max_steps=6, **found.options)
    corrected = np.array([step.corrected[0] for step in trace.steps[1:]])
    quick = trace.outcome == Outcome.CONVERGED and trace.updates >= 4 and (np.diff(corrected) <= 0).sum() <= 2
    return found if quick and len(set(corrected.tolist())) < len(corrected) and trace.weights.all() else None


def _easily_inverted(random: Random) -> Dataset:
    """Four samples for which YᵀY has a small determinant that divides 1000."""
    while True:
        points = _points(4, random)
        (a, b), (c, d), (e, f) = ((x - points[0][0], y - points[0][1]) for x, y in points[1:])
        areas = a * d - b * c, c * f - d * e, e * b - f * a
        # By the Cauchy-Binet formula, the determinant adds up the squared double areas of the four triangles.
        if sum(area**2 for area in areas) + sum(areas) ** 2 in (4, 10, 20, 40, 50, 100):
            return Dataset(np.array(points), _TWO_AND_TWO)


def _pseudo_inverse(random: Random) -> Problem | None:
    """The equations Ya = b have no exact solution; no sample lands on the boundary, and at most one beyond it."""
    found = Problem("pseudo-inverse", _easily_inverted(random), {"targets": 1})
    result = found.solve().steps[0]
    instructive = result.weights.all() and result.margins.all() and not _is_short(result.margins, 0)
    return found if instructive and (result.margins < 0).sum() <= 1 else None


def _ho_kashyap(random: Random) -> Problem | None:
    """One target starts too high, so the first line fails and a step or two mend it; or no line exists."""
    targets = [1] * 4
    targets[_below(4, random)] = 2 + _below(3, random)
    options = {"targets": tuple(targets), "rate": (0.5, 1)[_below(2, random)], "stop": "separated"}
    found = Problem("ho-kashyap", _easily_inverted(random), options)
    # Classes that cross are common and take no step, so most of them are turned away.
    may_cross = _below(12, random) == 0
    first = record("pseudo-inverse", found.dataset, targets=targets)
    if first.steps[0].margins.min() >= 0 or not first.weights[1:].any():
        return None
    trace = record(found.method, found.dataset, max_steps=2, **options)
    mended = trace.outcome == Outcome.CONVERGED and _is_short(trace.path, 3)
    crossed = trace.outcome == Outcome.NOT_SEPARABLE and trace.updates == 0
    return found if mended or (crossed and may_cross) else None


def _class_with_whole_mean(count: int, random: Random) -> list[tuple[int, ...]]:
    while True:
        points = _points(count, random)
        if not any(sum(column) % count for column in zip(*points, strict=True)):
            return points


def _fisher(random: Random) -> Problem | None:
    """Whole means and a short w, which separates the classes where the line between the means does not."""
    samples = _class_with_whole_mean(3, random) + _class_with_whole_mean(2, random)
    found = Problem("fisher", Dataset(np.array(samples), np.array([1, 1, 1, -1, -1])), {"threshold": "midpoint"})
    statistics = Statistics.of(found.dataset)
    (a, b), (_, d) = statistics.within.tolist()
    if not 0 < a * d - b * b <= 100 or found.dataset.margins(by_means_alone(statistics)).min() >= 0:
        return None
    trace = found.solve()
    return found if _is_short(trace.weights, 2) and trace.weights[1:].all() and not trace.misclassified else None


def by_means_alone(statistics: Statistics) -> Vector:
    """Weights of the line that bisects the means at right angles."""
    return np.append(-statistics.difference @ statistics.means.mean(axis=0), statistics.difference)


_DRAWS = {"perceptron": _perceptron, "pseudo-inverse": _pseudo_inverse, "ho-kashyap": _ho_kashyap, "fisher": _fisher}
METHODS = tuple(_DRAWS)
