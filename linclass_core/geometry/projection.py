"""Flat pictures of data that has many features, or features in very different units."""

from dataclasses import dataclass, replace

import numpy as np

from linclass_core.data.dataset import Dataset
from linclass_core.data.multi import AnyDataset
from linclass_core.data.scaling import Scaling
from linclass_core.geometry.plane import foot
from linclass_core.geometry.space import unit
from linclass_core.numerics.arrays import Indices, Matrix, Vector, in_blocks, spread_out
from linclass_core.numerics.rounding import snap_to_zero


def representatives(dataset: AnyDataset, most: int) -> Indices:
    """About `most` samples, evenly from each class; a small class keeps all of its own."""
    sides = [np.flatnonzero(dataset.labels == label) for label in dataset.class_labels]
    shares = [max(most // (3 * len(sides)), round(most * len(side) / len(dataset))) for side in sides]
    return np.sort(np.concatenate([side[spread_out(len(side), n)] for side, n in zip(sides, shares, strict=True)]))


def coinciding(samples: Matrix) -> dict[int, int]:
    """For each place that holds several samples, the first of them and their count."""
    sizes = np.ptp(samples, axis=0)
    places = ((samples - samples[0]) / np.where(sizes > 0, sizes, 1)).round(9) + 0.0
    _, first, counts = np.unique(places, axis=0, return_index=True, return_counts=True)
    return dict(zip(first[counts > 1].tolist(), counts[counts > 1].tolist(), strict=True))


def evenly_scaled(samples: Matrix) -> bool:
    """Whether the features that vary can share one scale on screen."""
    ranges = np.ptp(samples, axis=0)
    return not ranges.any() or bool(ranges.max() <= 4 * ranges[ranges > 0].min())


def fitting_units(samples: Matrix, one_scale: bool) -> Scaling:
    """Units in which the samples lie between −1 and 1."""
    low, high = samples.min(axis=0), samples.max(axis=0)
    half = (high - low) / 2
    largest = half.max() or 1.0
    return Scaling((low + high) / 2, np.where(one_scale | (half == 0), largest, half))


def principal_directions(centred: Matrix) -> Matrix:
    """Directions of falling variance, each signed so that the picture does not depend on the processor."""
    some = centred[spread_out(len(centred), 5000)]
    directions = np.linalg.eigh(some.T @ some)[1].T[::-1]
    largest = np.take_along_axis(directions, np.abs(directions).argmax(axis=1)[:, None], axis=1)
    return np.asarray(directions * np.sign(largest))


def principal_view(samples: Matrix) -> Matrix:
    """The standardized samples along their first two principal directions, each between −1 and 1."""
    scaling = Scaling.of(samples)
    first, second = principal_directions(scaling.apply(samples[spread_out(len(samples), 5000)]))[:2]
    directions = np.array([telling_apart(first, scaling.apply(samples[:64])), second]).T
    view = in_blocks(lambda rows: scaling.apply(rows) @ directions, samples)
    view = snap_to_zero(view, 1e3 * np.abs(scaling.apply(np.array([samples.min(axis=0), samples.max(axis=0)]))).max())
    return fitting_units(view, one_scale=False).apply(view)


def discriminant_view(dataset: AnyDataset, points: Matrix) -> Matrix:
    """Points along the two directions in which the classes' means spread most for their scatter, between −1 and 1."""
    scaling = Scaling.of(dataset.samples)
    classes = [scaling.apply(X) for X in dataset.by_class]
    means = np.array([X.mean(axis=0) for X in classes])
    within = sum((X - mean).T @ (X - mean) for X, mean in zip(classes, means, strict=True)) / len(dataset)
    # A little scatter in every direction keeps one that has none from hiding all the others.
    whitening = np.linalg.inv(np.linalg.cholesky(within + 0.01 * np.eye(dataset.dimension))).T
    first, second = principal_directions((means - means.mean(axis=0)) @ whitening)[:2]
    whitened = scaling.apply(points) @ whitening
    view: Matrix = whitened @ np.array([telling_apart(first, whitened), second]).T
    view = snap_to_zero(view, 1e3 * np.abs(whitened).max())
    return fitting_units(view, one_scale=False).apply(view)


def telling_apart(direction: Vector, points: Matrix) -> Vector:
    """The direction, or one turned a little if distinct points would coincide along it, as a cube's corners do."""
    some = np.unique(points[:64], axis=0)
    if len(some) < 2:
        return direction

    def least_gap(way: Vector) -> float:
        return float(np.diff(np.sort(some @ way)).min() / (np.ptp(some @ way) or 1.0))

    if least_gap(direction) > 1e-3 / len(some):
        return direction
    tries = unit(direction + 0.7 * unit(np.random.RandomState(0).randn(200, len(direction))))
    return np.asarray(max(tries, key=least_gap))


def distance_unit(weights: Vector) -> float:
    """‖w‖: a score divided by it is the signed distance to the boundary."""
    return float(np.linalg.norm(weights[1:]))


def smallest_distance(dataset: Dataset, weights: Vector) -> float:
    """From the boundary to the worst-placed sample; negative if that sample is on the wrong side."""
    return float(dataset.margins(weights).min()) / distance_unit(weights)


def shortest_way(dataset: Dataset, weights: Vector) -> Matrix:
    """The worst-placed sample, and the point of the boundary that is nearest to it."""
    sample = dataset.samples[dataset.margins(weights).argmin()]
    return np.array([sample, foot(sample, weights)])


def square_to(direction: Vector, candidates: Matrix) -> Vector:
    """The unit vector at right angles to a unit direction that is left of the first candidate to differ from it."""
    for candidate in np.vstack([unit(candidates), np.eye(len(direction))[:2]]):
        rest = candidate - (candidate @ direction) * direction
        if np.linalg.norm(rest) > 1e-6:
            return unit(rest)
    raise ValueError("One dimension has no right angle.")


@dataclass(frozen=True, eq=False)
class Flat:
    """At most two features that stand for the data, exactly so for weights whose direction lies in their plane."""

    dataset: Dataset
    scaling: Scaling | None = None
    basis: Matrix | None = None

    def weights(self, weights: Vector) -> Vector:
        """The same boundary in the flat picture's coordinates."""
        scaled = self.scaling.scaled_weights(weights) if self.scaling else weights
        return scaled if self.basis is None else np.append(scaled[0], self.basis @ scaled[1:])


def flatten(dataset: Dataset, weights: Vector, standardize: bool) -> Flat:
    """The data in the plane of these weights' direction and the difference of the means."""
    scaling = Scaling.of(dataset.samples) if standardize else None
    samples = scaling.apply(dataset.samples) if scaling else dataset.samples
    if dataset.dimension <= 2:
        return Flat(
            replace(dataset, samples=samples, scaling=scaling, test=None, queries=None) if scaling else dataset, scaling
        )
    w = unit((scaling.scaled_weights(weights) if scaling else weights)[1:])
    difference = samples[dataset.in_first].mean(axis=0) - samples[~dataset.in_first].mean(axis=0)
    centred = samples - samples.mean(axis=0)
    across = square_to(w, np.vstack([difference, principal_directions(centred)[:2]]))
    if _hides_samples(samples, np.array([across, w])):
        across = square_to(w, telling_apart(across, centred - np.outer(centred @ w, w))[None])
    basis = np.array([across, w])
    flat = snap_to_zero(samples @ basis.T, 100 * np.abs(samples) @ np.abs(basis).T)
    flat[:, 0] -= (
        dataset.has_bias * (flat[:, 0].min() + flat[:, 0].max()) / 2
    )  # No score depends on it, so it may start anywhere.
    flat = snap_to_zero(flat, np.abs(flat).max())
    return Flat(Dataset(flat, dataset.labels, dataset.classes, has_bias=dataset.has_bias), scaling, basis)


def _hides_samples(samples: Matrix, basis: Matrix) -> bool:
    some = np.unique(samples[:64], axis=0)
    flat = (some - some[0]) @ basis.T
    return len(np.unique((flat / (np.abs(flat).max() or 1.0)).round(6), axis=0)) < len(some)
