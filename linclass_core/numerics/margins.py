"""The flat boundary with the widest margin, hard or soft, worked out to the last digit."""

from dataclasses import dataclass

import numpy as np

from linclass_core.data.dataset import Dataset
from linclass_core.numerics.arrays import Indices, Matrix, Vector
from linclass_core.numerics.interior_point import minimize
from linclass_core.numerics.rounding import from_first, shortened
from linclass_core.numerics.wolfe import nearest_in_hull, wolfe


@dataclass(frozen=True, eq=False)
class Margin:
    weights: Vector
    multipliers: Vector
    """α for each sample, so that w = Σ αᵢyᵢxᵢ."""


def hard_margin(dataset: Dataset) -> Margin | None:
    """For separable data: w joins the nearest points of the two hulls. None where floating point cannot find it."""
    X, labels, alpha = _offsets(dataset), dataset.labels, np.zeros(len(dataset))
    if dataset.has_bias:
        firsts, seconds = np.flatnonzero(labels > 0), np.flatnonzero(labels < 0)
        first, second = X[firsts], X[seconds]

        def lowest(w: Vector) -> tuple[tuple[int, int], Vector]:
            i, j = int((first @ w).argmin()), int((second @ w).argmax())
            return (firsts[i], seconds[j]), (first[i] - second[j]) / 2

        pairs, shares, w = wolfe(lowest, first.mean(axis=0) - second.mean(axis=0))
        np.add.at(alpha, np.array(pairs), shares[:, None] * (w @ w) / 2)
    else:
        rows, shares, w = nearest_in_hull(X * labels[:, None])
        alpha[rows] = shares * (w @ w)
    alpha[alpha < 1e-11 * alpha.max()] = 0
    found = _finished(dataset, X, w, _evenly_shared(dataset, X, w, alpha), np.inf)
    return found if abs(dataset.margins(found.weights).min() - 1) < 1e-3 else None


def soft_margin(dataset: Dataset, cost: float) -> Margin:
    X, spread = _offsets(dataset), dataset.even_units.spread
    scaled = (X - X.mean(axis=0) if dataset.has_bias else X) / spread
    Y = dataset.augment(scaled) * dataset.labels[:, None]
    optimum = minimize(Y, np.append(0.0 if dataset.has_bias else 1.0, 1 / (cost * spread**2)))
    # Where the samples' pulls cancel, w is 0 by hand.
    pulls = np.abs(optimum.shares @ Y[:, 1:]) > 1e-12 * (optimum.shares @ np.abs(Y[:, 1:]))
    w = np.where(pulls | (np.abs(optimum.weights[1:]) > 1e-9), optimum.weights[1:], 0.0) / spread
    return _finished(dataset, X, w, cost * optimum.shares, cost)


def bias_between(scores: Vector, labels: Indices, multipliers: Vector, cost: float) -> float:
    """The bias that puts the free support vectors on the margin; with none, the middle of the biases that fit."""
    wanted = labels - scores
    if (free := (multipliers > 0) & (multipliers < cost)).any():
        return float(np.median(wanted[free]))
    at_least = (multipliers == 0) == (labels > 0)
    return float(wanted[at_least].max() + wanted[~at_least].min()) / 2


def _offsets(dataset: Dataset) -> Matrix:
    """A free bias lets the origin move to a sample, which keeps the digits of data that lies far away."""
    return from_first(dataset.samples) if dataset.has_bias else dataset.samples


def _evenly_shared(dataset: Dataset, X: Matrix, w: Vector, alpha: Vector) -> Vector:
    """Where more samples touch the margin than it takes to hold it, the multipliers that treat them alike."""
    scores = X @ w
    bias = bias_between(scores, dataset.labels, alpha, np.inf) if dataset.has_bias else 0.0
    on = dataset.labels * (scores + bias) < 1 + 1e-10
    if on.sum() <= np.count_nonzero(alpha):
        return alpha
    Y, even = dataset.augment(X[on] / dataset.even_units.spread) * dataset.labels[on, None], np.zeros(len(alpha))
    even[on] = np.linalg.lstsq(Y.T, alpha[on] @ Y, rcond=1e-10)[0]
    return np.where(even > 1e-11 * even.max(), even, 0.0) if even.min() > -1e-11 * even.max() else alpha


def _finished(dataset: Dataset, X: Matrix, w: Vector, alpha: Vector, cost: float) -> Margin:
    reach = np.abs(X).max(axis=0)
    # A weight that hardly moves a score is lost in the search's rounding. It is the samples' pull, unless that cancels.
    slight, pull = 1e-9 * (np.abs(w) @ reach), (alpha * dataset.labels) @ X
    is_pulled = (np.abs(pull) * reach <= slight) & (np.abs(pull) > 1e-6 * (alpha @ np.abs(X)))
    w = shortened(np.where(is_pulled, pull, np.where(np.abs(w) * reach > 1e-3 * slight, w, 0.0)))
    bias = 0.0
    if dataset.has_bias:
        bias = bias_between(X @ w, dataset.labels, alpha, cost) - dataset.samples[0] @ w
        bias *= abs(bias) > 1e-13 * (1 + np.abs(w) @ reach)
    return Margin(np.append(shortened(np.array([bias])), w) + 0.0, np.where(alpha == cost, cost, shortened(alpha)))
