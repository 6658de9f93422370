"""Flat pictures of data that has many features, or features in very different units."""

from dataclasses import dataclass, replace

import numpy as np

from linclass_core.numerics.arrays import Matrix, Vector, spread_out
from linclass_core.data.dataset import Dataset
from linclass_core.data.scaling import Scaling
from linclass_core.geometry.space import unit
from linclass_core.numerics.rounding import snap_to_zero


def spreads(points: Matrix) -> Vector:
    """The range of each coordinate, and 0 where it is only rounding."""
    return snap_to_zero(np.ptp(points, axis=0), 100 * np.abs(points).max(axis=0))


def evenly_scaled(samples: Matrix) -> bool:
    """Whether the features that vary can share one scale on screen."""
    ranges = spreads(samples)
    return not ranges.any() or bool(ranges.max() <= 4 * ranges[ranges > 0].min())


def principal_directions(centred: Matrix) -> Matrix:
    """Directions of falling variance, each signed so that the picture does not depend on the processor."""
    some = centred[spread_out(len(centred), 5000)]
    directions = np.linalg.eigh(some.T @ some)[1].T[::-1]
    largest = np.take_along_axis(directions, np.abs(directions).argmax(axis=1)[:, None], axis=1)
    return np.asarray(directions * np.sign(largest))


def principal_view(samples: Matrix) -> Matrix:
    """The standardized samples along their first two principal directions."""
    scaled = Scaling.of(samples).apply(samples)
    return scaled @ principal_directions(scaled)[:2].T


def distance_unit(weights: Vector) -> float:
    """‖w‖: a score divided by it is the signed distance to the boundary."""
    return float(np.linalg.norm(weights[1:]))


def smallest_distance(dataset: Dataset, weights: Vector) -> float:
    """From the boundary to the worst-placed sample; negative if that sample is on the wrong side."""
    return float(dataset.margins(weights).min()) / distance_unit(weights)


@dataclass(frozen=True, eq=False)
class Histograms:
    """Counts of wᵀx for each class, on an axis where the least projection is 0 and the greatest is 1."""

    middles: Vector
    widths: Vector
    counts: Matrix
    cut: float

    @classmethod
    def of(cls, dataset: Dataset, w: Vector, cut: float | None = None) -> "Histograms":
        """A cut splits its bin in two, so that no bar seems to lie on both sides of it."""
        y, bins = dataset.samples @ w, int(np.clip(len(dataset) // 2, 12, 32))
        extent = max(np.ptp(y), 1e-9 * np.ptp(dataset.samples, axis=0) @ np.abs(w), 1e-100)
        edges = (np.arange(bins + 2) - 0.5) / bins
        split = edges[0] if cut is None else (cut - y.min()) / extent
        edges = np.sort(np.append(edges, split))
        counts = [
            np.histogram((y[side] - y.min()) / extent, edges)[0] for side in (dataset.in_first, ~dataset.in_first)
        ]
        return cls((edges[:-1] + edges[1:]) / 2, np.diff(edges), np.array(counts, dtype=float), split)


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
        return Flat(replace(dataset, samples=samples, scaling=scaling) if scaling else dataset, scaling)
    w = unit((scaling.scaled_weights(weights) if scaling else weights)[1:])
    difference = samples[dataset.in_first].mean(axis=0) - samples[~dataset.in_first].mean(axis=0)
    others = np.vstack([unit(difference), principal_directions(samples - samples.mean(axis=0))[:2]])
    across = next(rest for other in others if np.linalg.norm(rest := other - (other @ w) * w) > 1e-6)
    basis = np.array([unit(across), w])
    flat = snap_to_zero(samples @ basis.T, 100 * np.abs(samples).sum(axis=1, keepdims=True))
    return Flat(Dataset(flat, dataset.labels, dataset.classes), scaling, basis)
