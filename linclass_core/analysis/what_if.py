"""Changes to the samples or to the cost, and the widest margin after each."""

from dataclasses import replace

import numpy as np

from linclass_core.analysis.reruns import attempt
from linclass_core.data.dataset import Dataset
from linclass_core.data.findings import found_once
from linclass_core.geometry.band import nearest_points
from linclass_core.numerics.arrays import Vector
from linclass_core.scheme_trace import TwoClassTrace
from linclass_core.trace import AnyTrace

MOST_SAMPLES = 2000
"""A film solves again for every frame of a change, which takes too long past this many samples."""


def moved(dataset: Dataset, index: int, point: Vector) -> Dataset:
    samples = dataset.samples.copy()
    samples[index] = point
    return replace(dataset, samples=samples)


def idle_move(trace: AnyTrace) -> tuple[int, Vector] | None:
    """The sample that is furthest from a hard margin, and a place for it among its class and still outside the band."""
    dataset, margins = trace.dataset, trace.steps[0].margins
    i = int(margins.argmax())
    if margins[i] < 1.05:
        return None
    own = dataset.samples[dataset.labels == dataset.labels[i]][:30]
    # Halfway between any two samples of a class is outside the band too.
    places = ((own[:, None] + own) / 2).reshape(-1, dataset.dimension)
    room = np.linalg.norm((places[:, None] - dataset.samples[:200]) / dataset.even_units.spread, axis=2).min(axis=1)
    way = np.linalg.norm((places - dataset.samples[i]) / dataset.even_units.spread, axis=1)
    return i, places[(room * way * (dataset.augment(places) @ trace.weights * dataset.labels[i] > 1.3)).argmax()]


def pushing_move(trace: AnyTrace) -> tuple[int, Vector]:
    """The support vector with the largest multiplier, and a place for it halfway across the band."""
    dataset, alpha = trace.dataset, np.array(trace.details["multipliers"])
    i, w = int(alpha.argmax()), trace.weights[1:]
    across = np.subtract(*nearest_points(dataset.samples, dataset.labels, alpha)) if dataset.has_bias else w / (w @ w)
    return i, dataset.samples[i] - 0.55 * dataset.labels[i] * across


def crossing_move(trace: AnyTrace) -> tuple[int, Vector]:
    """That support vector, and a place for it inside the other class."""
    dataset, (i, _) = trace.dataset, pushing_move(trace)
    others = dataset.labels != dataset.labels[i]
    nearest = np.flatnonzero(others)[trace.steps[0].margins[others].argmin()]
    return i, 0.55 * dataset.samples[others].mean(axis=0) + 0.45 * dataset.samples[nearest]


def at_cost(trace: TwoClassTrace, dataset: Dataset, cost: float | None) -> TwoClassTrace | None:
    return attempt("svm", dataset, **trace.settings.as_given() | {"cost": cost})


@found_once
def at_telling_costs(trace: TwoClassTrace) -> list[TwoClassTrace | None]:
    return [at_cost(trace, trace.dataset, cost) for cost in telling_costs(trace)]


def telling_costs(trace: TwoClassTrace) -> tuple[float, float]:
    """A low cost and a high one, on either side of the run's own, between which the band changes most."""
    dataset, cost = trace.dataset, trace.settings.cost
    if trace.classifier.kernel:
        return cost / 10, cost * 100
    gap = np.subtract(*(X.mean(axis=0) for X in dataset.by_class))
    size = float(gap @ gap) or float(np.square(dataset.even_units.spread).sum())
    low = 10.0 ** round(float(np.log10(8 / (len(dataset) * size))))
    own = float(np.log10(cost))
    return min(low, 10.0 ** np.ceil(own - 1)), max(1000 * low, 10.0 ** np.floor(own + 1))
