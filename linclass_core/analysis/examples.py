"""Weights and points that are chosen to make a picture clear."""

import numpy as np

from linclass_core.analysis.separability import Separator, certify
from linclass_core.data.dataset import Dataset
from linclass_core.data.findings import found_once
from linclass_core.data.multi import AnyDataset
from linclass_core.geometry.plane import angle_of, direction_at, foot, turned_left
from linclass_core.geometry.space import unit
from linclass_core.numerics.arrays import Indices, Mask, Matrix, Vector
from linclass_core.numerics.margins import hard_margin
from linclass_core.numerics.pseudo_inverse import augmented_pinv, scaled_pinv


@found_once
def good_weights(dataset: Dataset) -> Vector:
    """Weights to show as an example: a solution if there is one, else the best of a few tries."""
    if isinstance(certificate := certify(dataset), Separator):
        widest = hard_margin(dataset) if dataset.dimension <= 3 else None
        return certificate.weights if widest is None else widest.weights
    scaling = dataset.even_units
    tries = scaling.original_weights(np.random.RandomState(0).randn(300, dataset.dimension + 1))
    tries[:, 0] *= dataset.has_bias
    fitted = scaled_pinv(dataset).times(np.ones(len(dataset)))
    candidates = np.vstack([fitted, tries]) if fitted[1:].any() else tries
    return np.asarray(candidates[dataset.mistakes_of_each(candidates).argmin()])


@found_once
def example_weights(dataset: AnyDataset) -> Matrix:
    """Short weights that suit the data."""
    if isinstance(dataset, Dataset):
        return short_form(dataset, good_weights(dataset))
    inverse = augmented_pinv(dataset).matrix
    fitted = np.array([inverse @ (dataset.labels == label) for label in dataset.class_labels])
    if dataset.mistakes(fitted) and isinstance(certificate := certify(dataset), Separator):
        return short_form(dataset, certificate.weights)
    return short_form(dataset, fitted)


def short_form(dataset: AnyDataset, weights: Matrix) -> Matrix:
    """A multiple of the weights, rounded as far as it can be without a change of any sample's side."""
    weights = weights / (np.abs(weights[..., 1:]).max() or 1.0)
    sides = np.sign(dataset.margins(weights))
    for decimals in range(1, 8):
        if (np.sign(dataset.margins(short := weights.round(decimals) + 0.0)) == sides).all():
            return short
    return weights


def rough_guess(dataset: Dataset, weights: Vector, targets: Vector) -> Vector:
    """Weights that are plainly off these, for a picture of least squares settling."""
    scaling = dataset.even_units
    scaled = scaling.scaled_weights(weights)
    sideways = np.linalg.svd(scaled[None, 1:])[2][-1] if dataset.dimension > 1 else np.ones(1)
    return scaling.original_weights(
        0.55 * scaled + np.mean(targets) * np.append(0.25 * dataset.has_bias, 0.22 * sideways)
    )


def casting_about(points: Matrix, in_first: Mask, t: float, turns: bool) -> Vector:
    """A line that sways to and fro between two classes' means as t goes from 0 to 1, and never settles."""
    first, second = points[in_first].mean(axis=0), points[~in_first].mean(axis=0)
    sway = np.sin(2.4 * np.pi * t - 0.9 * np.pi)
    normal = direction_at(angle_of(first - second) + (0.55 * sway if turns else 0.0))
    return np.append((0.0 if turns else 0.4 * sway) - normal @ (first + second) / 2, normal)


def casting_among(points: Matrix, labels: Indices, t: float) -> Matrix:
    """A machine that takes the nearest of some centres, which circle about the classes' means as t goes from 0 to 1."""
    means = np.array([points[labels == label].mean(axis=0) for label in np.unique(labels)])
    angles = 2 * np.pi * (0.9 * t + 0.382 * np.arange(len(means)))
    centres = means + 0.16 * np.column_stack([np.cos(angles), np.sin(angles)])[:, : points.shape[1]]
    return np.column_stack([-np.square(centres).sum(axis=1) / 2, centres])


def new_sample(dataset: Dataset, weights: Vector) -> Vector:
    """A point of a line or a plane with round coordinates, well inside class 1's side and clear of the samples."""
    samples, w = dataset.samples, weights[1:]
    size = np.ptp(samples, axis=0).max() or 1.0
    centre, normal = (samples.min(axis=0) + samples.max(axis=0)) / 2, unit(w)
    on_boundary = foot(centre, weights)
    along = turned_left(normal) if len(w) == 2 else np.zeros(1)
    offsets = [(out, side) for out in (0.3, 0.36, 0.24, 0.42) for side in (0, 0.1, -0.1, 0.2, -0.2)]
    points = on_boundary + size * np.array(offsets) @ np.array([normal, along])
    points = points.round(1 - int(np.floor(np.log10(size)))) + 0.0
    clearance = np.linalg.norm(points[:, None] - samples[:500], axis=2).min(axis=1)
    return np.asarray(points[np.minimum(clearance, 0.18 * size).argmax()])
