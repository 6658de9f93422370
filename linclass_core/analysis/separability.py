"""The exact answer to "can a hyperplane separate these classes?", with a proof either way.

Wolfe's method finds the point of the convex hull of Y's rows that is nearest the origin. Away from
the origin that point is a solution. At the origin its coefficients give a point in both classes' hulls.
Several classes become one Y by Kesler's construction.
"""

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np

from linclass_core.analysis import kesler
from linclass_core.data.dataset import Dataset
from linclass_core.data.findings import found_once
from linclass_core.data.multi import AnyDataset, MultiDataset
from linclass_core.errors import InputError
from linclass_core.numerics.arrays import Indices, Matrix, Vector, column_sizes, read_only
from linclass_core.numerics.rounding import snap_to_zero
from linclass_core.numerics.wolfe import nearest_in_hull
from linclass_core.schemes import contests


@dataclass(frozen=True, eq=False)
class Separator:
    """Weights that give every sample a positive margin."""

    weights: Matrix

    def holds(self, dataset: AnyDataset) -> bool:
        return dataset.mistakes(self.weights) == 0


@dataclass(frozen=True, eq=False)
class Overlap:
    """A point that is a weighted mean of class 1 samples, and also of class 2 samples."""

    point: Vector
    samples: Indices
    coefficients: Vector
    """One for each of `samples`; those of each class add up to 1."""

    def shares(self, dataset: Dataset, label: int) -> list[tuple[int, float]]:
        """One class's samples in order, each with its coefficient."""
        pairs = zip(self.samples.tolist(), self.coefficients.tolist(), strict=True)
        return sorted((i, share) for i, share in pairs if dataset.labels[i] == label)

    def holds(self, dataset: AnyDataset) -> bool:
        first, points = dataset.labels[self.samples] == 1, dataset.samples[self.samples]
        slack = 1e-7 * np.ptp(dataset.samples, axis=0) + 1e-11 * np.abs(self.point)
        well_formed = self.point.shape == (dataset.dimension,) and self.samples.min() >= 0
        well_formed &= isinstance(dataset, Dataset)
        return bool(well_formed and self.coefficients.min() >= 0) and all(
            abs(self.coefficients[side].sum() - 1) < 1e-9
            and (np.abs(self.coefficients[side] @ points[side] - self.point) <= slack).all()
            for side in (first, ~first)
        )


@dataclass(frozen=True, eq=False)
class Balance:
    """Rows of Y whose weighted mean is 0, so that no weights score them all above 0.

    It is the proof for a boundary through the origin, and for a machine, where each row is a sample and a rival.
    """

    samples: Indices
    coefficients: Vector
    rivals: Indices | None = None

    def holds(self, dataset: AnyDataset) -> bool:
        vectors = dataset.augment(dataset.even_units.apply(dataset.samples))
        if isinstance(dataset, Dataset):
            total = self.coefficients @ (vectors * dataset.labels[:, None])[self.samples]
        elif self.rivals is None or self.rivals.min() < 1 or (self.rivals == dataset.labels[self.samples]).any():
            return False
        else:
            total = kesler.Kesler(dataset, vectors).sum_of(self.samples, self.rivals, self.coefficients)
        is_mean = self.samples.min() >= 0 and self.coefficients.min() >= 0 and abs(self.coefficients.sum() - 1) < 1e-9
        return bool(is_mean and np.abs(total).max() <= 1e-6)


Certificate = Separator | Overlap | Balance


@found_once
def certify(dataset: AnyDataset) -> Certificate:
    """The proof. It does not depend on the features' units."""
    certificate = _certify(dataset) if isinstance(dataset, Dataset) else _certify_machine(dataset)
    if not certificate.holds(dataset):
        raise InputError("The classes are too close, for values this large, to tell if they touch; try --standardize.")
    return certificate


def is_separable(dataset: AnyDataset) -> bool:
    return isinstance(certify(dataset), Separator)


def _certify(dataset: Dataset) -> Certificate:
    if not len(dataset):
        return Separator(np.zeros(dataset.weight_shape))
    if not (has_length := dataset.normalized.any(axis=1)).all():
        return Balance(np.array([has_length.argmin()]), np.ones(1))
    rows, shares, a = nearest_in_hull(dataset.normalized_in(dataset.even_units))
    if separator := _separator(dataset, a):
        return separator
    samples, shares = np.array(rows)[shares > 1e-11], shares[shares > 1e-11]
    if not dataset.has_bias:
        return Balance(read_only(samples), read_only(shares / shares.sum()))
    first = dataset.in_first[samples]
    shares = shares / np.where(first, shares[first].sum(), shares[~first].sum())
    point = snap_to_zero(shares[first] @ dataset.samples[samples[first]], column_sizes(dataset.samples))
    return Overlap(read_only(point), read_only(samples), read_only(shares))


def _certify_machine(dataset: MultiDataset) -> Certificate:
    """Two classes that overlap are the plainest proof, and with few features the quickest to find."""
    if not len(dataset):
        return Separator(np.zeros(dataset.weight_shape))
    for first, second in contests("pairs", len(dataset.classes)) if dataset.dimension <= 20 else ():
        assert second
        if not isinstance(found := certify(dataset.two_classes(first, second)), Separator):
            samples = dataset.rows_of(first, second)[found.samples]
            rivals = first + second - dataset.labels[samples]
            return Balance(samples, found.coefficients / found.coefficients.sum(), rivals)
    Y = kesler.Kesler(dataset, dataset.augment(dataset.even_units.apply(dataset.samples)))
    A, shares = Y.search()
    used = shares > 1e-11 * shares.max()
    return _separator(dataset, A) or Balance(Y.samples[used], shares[used] / shares[used].sum(), Y.rivals[used])


def _separator(dataset: AnyDataset, scaled: Matrix) -> Separator | None:
    """From weights for the data in even units."""
    weights = dataset.even_units.original_weights(scaled)
    weights[..., 0] *= dataset.has_bias
    terms = weights * np.append(1, column_sizes(dataset.samples))
    # The tidy weights come first, but a thin gap may need every digit.
    for candidate in (np.where(snap_to_zero(terms, np.abs(terms).sum()), weights, 0.0), weights):
        if (separator := Separator(read_only(candidate))).holds(dataset):
            return separator
    return None


def survivors(dataset: Dataset) -> int:
    """How many samples, from the first on, still leave a solution."""

    def impossible(count: int) -> bool:
        labels = dataset.labels[:count]
        samples = dataset.samples[:count]
        if not dataset.has_bias:  # A sample and its mirror image in the other class are one condition.
            return not is_separable(Dataset(np.vstack([samples, -samples]), np.append(labels, -labels), has_bias=False))
        return bool(labels.min() < labels.max()) and not is_separable(Dataset(samples, labels))

    if is_separable(dataset):
        return len(dataset)
    bound = 2
    while bound < len(dataset) and not impossible(bound):
        bound *= 2
    return bisect_left(range(min(bound, len(dataset))), True, lo=bound // 2, key=impossible) - 1
