"""Fisher's discriminant: the direction in which the means are furthest apart for the scatter around them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from linclass_core.arrays import Indices, Matrix, Vector
from linclass_core.dataset import ROUNDING, Dataset, Scaling
from linclass_core.errors import InputError
from linclass_core.linear_algebra import decompose, from_first, part_along, without_dust
from linclass_core.method import Method, Run
from linclass_core.settings import Settings, require


@dataclass(frozen=True, eq=False)
class Statistics:
    means: Matrix
    """m₁ and m₂"""
    scatters: Matrix
    """S₁ and S₂"""

    @classmethod
    def of(cls, dataset: Dataset) -> "Statistics":
        scatters = [_tidy(D.T @ D) for D in map(_deviations, dataset.by_class)]
        return cls(np.array([_mean(X) for X in dataset.by_class]), np.array(scatters))

    @property
    def difference(self) -> Vector:
        return without_dust(self.means[0] - self.means[1], np.abs(self.means).max(axis=0))

    @property
    def within(self) -> Matrix:
        """Sw = S₁ + S₂"""
        return _tidy(self.scatters.sum(axis=0))

    def criterion(self, w: Vector) -> float:
        """J(w) = (wᵀ(m₁ − m₂))² / wᵀSw w, which is infinite where the classes have no scatter."""
        between, within = float(w @ self.difference) ** 2, float(w @ self.within @ w)
        if within > ROUNDING * (np.abs(w) @ np.abs(self.within) @ np.abs(w) + ROUNDING * between):
            return between / within
        return np.inf if between > ROUNDING * float(np.abs(w) @ np.abs(self.difference)) ** 2 else 0.0


def _mean(X: Matrix) -> Vector:
    """Measuring from a sample keeps a constant feature's mean exact."""
    offsets = from_first(X)
    return without_dust(X[0] + offsets.mean(axis=0), np.abs(offsets).mean(axis=0))


def _deviations(X: Matrix) -> Matrix:
    """x − m in each row."""
    offsets = from_first(X)
    return np.asarray(offsets - offsets.mean(axis=0))


def _tidy(scatter: Matrix) -> Matrix:
    """A scatter matrix without dust. Its diagonal bounds the terms of every other entry."""
    spreads = np.sqrt(scatter.diagonal())
    return without_dust(scatter, np.outer(spreads, spreads))


def direction(dataset: Dataset, statistics: Statistics) -> tuple[Vector, bool]:
    """w = Sw⁻¹(m₁ − m₂), and whether Sw is singular."""
    scaling = Scaling.of(dataset.samples)
    parts = decompose(np.vstack([_deviations(X) for X in dataset.by_class]) / scaling.spread, scaling)
    # Far from the origin, the means themselves have no digits to spare for their difference.
    offsets = from_first(dataset.samples) / scaling.spread
    difference = _mean(offsets[dataset.in_first]) - _mean(offsets[~dataset.in_first])
    null = parts.null / scaling.spread
    if np.linalg.norm(difference) <= parts.noise:
        raise InputError("The two classes have the same mean, so Fisher's method has no direction; try ho-kashyap.")
    if np.linalg.norm(parts.null @ difference) > 1e3 * parts.noise:
        # Along this part the means differ and nothing scatters. No other direction can match it.
        w = part_along(statistics.difference, null)
    else:
        w = (parts.right @ difference / parts.values**2) @ parts.right / scaling.spread
        w = w - part_along(w, null) if len(null) else w
    return without_dust(w, np.abs(w * scaling.spread).max() / scaling.spread), bool(len(null))


def thresholds(dataset: Dataset, w: Vector, means: Matrix, priors: tuple[float, ...] | None) -> dict[str, float]:
    """Each rule's y₀; class 1 is wᵀx > y₀. The `prior` rule is left out without priors."""
    m1, m2 = (means @ w).tolist()
    n, n1 = len(dataset), int(dataset.in_first.sum())
    found = {"midpoint": (m1 + m2) / 2, "weighted": (n1 * m1 + (n - n1) * m2) / n}
    if priors:
        found["prior"] = (m1 + m2) / 2 - float(np.log(priors[0] / priors[1])) / (n - 2)
    found["scan"] = _scan(dataset.samples @ w, dataset.labels, found["midpoint"])
    return dict(zip(found, _projected(np.array([*found.values()]), dataset, w), strict=True))


def _projected(values: Vector, dataset: Dataset, w: Vector) -> list[float]:
    """Places along w without dust, which would put a sample at the origin on one side of a boundary through it."""
    return list(without_dust(values, float(np.abs(dataset.samples).mean(axis=0) @ np.abs(w))).tolist())


def _scan(y: Vector, labels: Indices, midpoint: float) -> float:
    """The cut between neighbouring projections with the fewest errors; of several, the one nearest the midpoint."""
    order = np.argsort(y)
    y, step = y[order], np.ptp(y) / len(y)
    cuts = np.concatenate([[y[0] - step], (y[:-1] + y[1:]) / 2, [y[-1] + step]])
    errors = np.concatenate([[0], np.cumsum(labels[order])]).astype(float)
    errors[1:-1][np.diff(y) <= 10 * ROUNDING * np.abs(y).max()] = np.inf
    best = cuts[errors == errors.min()]
    return float(best[np.abs(best - midpoint).argmin()])


def bayes_weights(dataset: Dataset, priors: tuple[float, ...]) -> Vector:
    """The Bayes boundary for two normal classes that share the covariance Σ = Sw / (N − 2)."""
    statistics = Statistics.of(dataset)
    w = direction(dataset, statistics)[0] * (len(dataset) - 2)
    return np.append(np.log(priors[0] / priors[1]) - w @ statistics.means.mean(axis=0), w)


def _details(dataset: Dataset, settings: Settings, _: Indices | None = None) -> dict[str, Any]:
    statistics = Statistics.of(dataset)
    w, singular = direction(dataset, statistics)
    cuts = thresholds(dataset, w, statistics.means, None if singular else settings.priors)
    return {
        "means": statistics.means.tolist(),
        "scatters": statistics.scatters.tolist(),
        "within_scatter": statistics.within.tolist(),
        "singular": singular,
        "direction": w.tolist(),
        "projected_means": _projected(statistics.means @ w, dataset, w),
        "thresholds": cuts,
        "threshold_errors": {name: dataset.mistakes(np.append(-cut, w)) for name, cut in cuts.items()},
    }


def _run(dataset: Dataset, settings: Settings) -> Run:
    details = _details(dataset, settings)
    cut = details["thresholds"].get(settings.threshold)
    require(cut is not None, "threshold", "prior needs an invertible Sw, and this one is singular; use midpoint")
    return Run(iter([(np.append(0.0 - cut, details["direction"]), -1)]))


def _settle(dataset: Dataset, given: Mapping[str, Any]) -> Settings:
    """Priors default to the classes' shares of the samples; giving them chooses the threshold that uses them."""
    share = float(dataset.in_first.mean())
    return Settings(
        **{"priors": (share, 1 - share), "threshold": "prior" if "priors" in given else "midpoint", **given}
    )


METHOD = Method("fisher", ("threshold", "priors"), _run, _settle, _details)
