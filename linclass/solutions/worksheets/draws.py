"""Small problems, drawn at random and kept if their arithmetic is kind and they teach something.

A printed key names its problems by seed and number, so a change to what a draw keeps breaks old keys.
To make the sheets easier or harder, change which problems are `is_standard`; the others keep their names.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from random import Random
from typing import Any

import numpy as np

from linclass_core import AnyDataset, Dataset, MultiDataset, Outcome, record
from linclass_core.numerics.arrays import Matrix, Vector
from linclass_core.numerics.scatter import Statistics

REACH = 3
"""No coordinate is further than this from 0."""

_GRID = list(product(range(-2, REACH + 1), repeat=2))
_TWO_AND_TWO = np.array([1, 1, -1, -1])


@dataclass(frozen=True, eq=False)
class Problem:
    method: str
    dataset: AnyDataset
    options: dict[str, Any]

    @property
    def stated(self) -> frozenset[str]:
        """The options that the sheet settles: its own, and the defaults that it spells out."""
        return frozenset([*self.options, "classes", "start", "rule", "ties", "targets"])

    def solve(self) -> Any:
        return record(self.method, self.dataset, **self.options)


@dataclass(frozen=True)
class Kind:
    draw: Callable[[Random], Problem | None]
    is_standard: Callable[[Any], bool] = lambda _: True
    """From a problem's trace: whether it takes just the work that every sheet should."""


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
    dataset = Dataset(np.array(samples), np.array([1, 1, 1, -1, -1]))
    found, statistics = Problem("fisher", dataset, {"threshold": "midpoint"}), Statistics.of(dataset)
    (a, b), (_, d) = statistics.within.tolist()
    if not 0 < a * d - b * b <= 100 or found.dataset.margins(by_means_alone(statistics)).min() >= 0:
        return None
    trace = found.solve()
    return found if _is_short(trace.weights, 2) and trace.weights[1:].all() and not trace.misclassified else None


def by_means_alone(statistics: Statistics) -> Vector:
    """Weights of the line that bisects the means at right angles."""
    return np.append(-statistics.difference @ statistics.means.mean(axis=0), statistics.difference)


def _svm(random: Random) -> Problem | None:
    """Three support vectors, short numbers, a slanted margin at least 1 wide, and two samples clear of it."""
    points, sign = np.array(_points(5, random)), (1, -1)[_below(2, random)]
    # Two samples of one class hold their edge of the margin, and one of the other class faces a point between them.
    p, q, _, r, _ = points
    along = q - p
    normal = np.array([-along[1], along[0]])
    share = (r - p) @ along / (along @ along)
    if not (normal.all() and normal @ (p - r) and 0 < share < 1):
        return None
    w = 2 * normal / (normal @ (p - r))
    multipliers, scores = w @ w / 2 * np.array([share, 1 - share]), (points - p) @ w + 1
    if w @ w > 4.01 or not (_is_short(w, 1) and _is_short(multipliers, 2) and scores[2] > 1.01 and scores[4] < -1.01):
        return None
    labels = sign * np.array([1, 1, 1, -1, -1])
    order = sorted(range(5), key=lambda i: (-labels[i], *points[i]))
    return Problem("svm", Dataset(points[order], labels[order]), {})


def _machine(random: Random) -> Problem | None:
    """Four corrections in two passes, by one offender and by two, and three regions that meet on the plot."""
    labels = np.sort([1, 2, 3, 1 + _below(3, random)])
    options = {"rate": 1, "order": "cyclic", "rivals": "offending"}
    found = Problem("perceptron", MultiDataset(np.array(_points(4, random)), labels), options)
    trace = record(found.method, found.dataset, max_steps=4, **options)
    if trace.outcome != Outcome.CONVERGED or trace.updates != 4 or trace.steps[-1].pass_number != 2:
        return None
    leads = trace.weights[1:] - trace.weights[0]
    if {len(step.offenders) for step in trace.steps[2:]} != {1, 2} or abs(np.linalg.det(leads[:, 1:])) < 0.5:
        return None
    return found if np.abs(np.linalg.solve(leads[:, 1:], -leads[:, 0])).max() < REACH else None


def _has_decimals(values: Vector | Matrix, decimals: int) -> bool:
    return _is_short(values, decimals) and not _is_short(values, decimals - 1)


def _inverse(trace: Any) -> Matrix:
    return np.linalg.inv(trace.dataset.normalized.T @ trace.dataset.normalized)


KINDS = {
    "perceptron": Kind(_perceptron, lambda trace: trace.updates == 5 and trace.steps[-1].pass_number == 3),
    "machine": Kind(_machine),
    "pseudo-inverse": Kind(_pseudo_inverse, lambda trace: _has_decimals(_inverse(trace), 2)),
    "ho-kashyap": Kind(_ho_kashyap, lambda trace: trace.updates == 1 and _has_decimals(trace.path, 2)),
    "fisher": Kind(
        _fisher, lambda trace: _has_decimals(trace.weights[1:], 1) and trace.details["within_scatter"][0][1]
    ),
    "svm": Kind(_svm),
}
