"""Fisher's discriminant: the direction in which the means are furthest apart for the scatter around them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from linclass_core.data.dataset import Dataset
from linclass_core.data.multi import AnyDataset
from linclass_core.errors import InputError
from linclass_core.method import Method, Run, Shapes, only
from linclass_core.numerics.arrays import Indices, Vector
from linclass_core.numerics.digits import digits_for
from linclass_core.numerics.rounding import ROUNDING, snap_to_zero
from linclass_core.numerics.scatter import ScatterInverse, Statistics
from linclass_core.options import BaseOptions, Priors, choice, require
from linclass_core.steps import BaseStep

THRESHOLDS = ("midpoint", "weighted", "prior", "scan")


@dataclass(frozen=True)
class Options(BaseOptions):
    threshold: Annotated[str, choice(THRESHOLDS)] = "midpoint"
    priors: Priors = (0.5, 0.5)


class Step(BaseStep):
    """The only one: the direction w, with the bias −y₀."""


def fisher(dataset: Dataset, options: Options) -> dict[str, Any]:
    """The whole calculation, as a trace's details. Class 1 is wᵀx > y₀."""
    statistics, Sw_inverse = Statistics.of(dataset), ScatterInverse(dataset)
    if Sw_inverse.is_zero(statistics.difference):
        raise InputError("The two classes have the same mean, so Fisher's method has no direction; try ho-kashyap.")

    w = Sw_inverse.times(statistics.difference)  # w = Sw⁻¹(m₁ − m₂)
    m1, m2 = statistics.means @ w
    (N1, N2), (P1, P2) = map(len, dataset.by_class), options.priors
    y0 = {"midpoint": (m1 + m2) / 2, "weighted": (N1 * m1 + N2 * m2) / (N1 + N2)}
    if not Sw_inverse.is_singular:
        y0["prior"] = (m1 + m2) / 2 - np.log(P1 / P2) / (N1 + N2 - 2)
    y0["scan"] = scan(dataset.samples @ w, dataset.labels, y0["midpoint"])

    # Rounding would put a sample at the origin on one side of a boundary through it.
    size = float(np.abs(dataset.samples).mean(axis=0) @ np.abs(w))
    y0 = {rule: float(snap_to_zero(np.array(cut), size)) for rule, cut in y0.items()}
    return {
        "means": statistics.means.tolist(),
        "scatters": statistics.scatters.tolist(),
        "within_scatter": statistics.within.tolist(),
        "singular": Sw_inverse.is_singular,
        "direction": w.tolist(),
        "projected_means": snap_to_zero(np.array([m1, m2]), size).tolist(),
        "thresholds": y0,
        "threshold_errors": {rule: dataset.mistakes(np.append(-cut, w)) for rule, cut in y0.items()},
    }


def scan(y: Vector, labels: Indices, midpoint: float) -> float:
    """The cut between neighbouring projections with the fewest errors; of several, the one nearest the midpoint."""
    order = np.argsort(y)
    y, step = y[order], np.ptp(y) / len(y)
    cuts = np.concatenate([[y[0] - step], (y[:-1] + y[1:]) / 2, [y[-1] + step]])
    errors = np.concatenate([[0], np.cumsum(labels[order])]).astype(float)
    errors[1:-1][np.diff(y) <= 10 * ROUNDING * np.abs(y).max()] = np.inf
    best = cuts[errors == errors.min()]
    return float(best[np.abs(best - midpoint).argmin()])


def weights_of(details: Mapping[str, Any], rule: str) -> Vector:
    return np.append(0.0 - details["thresholds"][rule], details["direction"])


def digits_of(dataset: Dataset, details: Mapping[str, Any]) -> int:
    """Enough to print w and every threshold so that each gives its count of mistakes."""
    return digits_for(dataset, *(weights_of(details, rule) for rule in details["thresholds"]))


def refuse_no_bias(dataset: AnyDataset) -> None:
    require(dataset.has_bias, "no_bias", "does not apply to fisher, whose threshold is its bias")


def _start(dataset: Dataset, options: Options) -> Run[Step]:
    refuse_no_bias(dataset)
    details = fisher(dataset, options)
    why = "prior needs an invertible Sw, and this one is singular; use midpoint"
    require(options.threshold in details["thresholds"], "threshold", why)
    return Run(only(Step(weights_of(details, options.threshold))), details=lambda *_: details)


def _defaults(dataset: Dataset, given: Mapping[str, Any]) -> dict[str, Any]:
    """Priors default to the classes' shares of the samples; giving them chooses the threshold that uses them."""
    share = float(dataset.in_first.mean())
    return {"threshold": "prior"} if "priors" in given else {"priors": (share, 1 - share)}


def _details(dataset: Dataset, options: Options) -> Shapes:
    d, rules = dataset.dimension, dict.fromkeys(("midpoint", "weighted", "scan", options.threshold), ())
    return {
        "means": (2, d),
        "scatters": (2, d, d),
        "within_scatter": (d, d),
        "singular": (),
        "direction": (d,),
        "projected_means": (2,),
        "thresholds": rules,
        "threshold_errors": rules,
    }


METHOD = Method("fisher", Options, Step, _start, _defaults, _details)
