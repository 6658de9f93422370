"""Two classes of samples, and their augmented and normalized vectors."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linclass_core.data.scaling import Scaling
from linclass_core.errors import InputError
from linclass_core.numerics.arrays import Indices, Mask, Matrix, Vector, read_only
from linclass_core.numerics.rounding import ROUNDING, snap_to_zero

MAX_SAMPLES = 200_000
MAX_FEATURES = 200
MAX_VALUE = 1e30
"""Beyond this size, or below its inverse, squares and products leave the range of a float."""


def check_size(samples: int, features: int) -> None:
    if samples > MAX_SAMPLES:
        raise InputError(f"The data has more than {MAX_SAMPLES:,} samples, which is the limit; use a part of it.")
    if features > MAX_FEATURES:
        raise InputError(f"The data has {features:,} features and the limit is {MAX_FEATURES}; choose with --features.")


@dataclass(frozen=True)
class LeftOut:
    """What the file held besides the samples, so that a worked solution can own up to it."""

    rows: tuple[str, ...] = ()
    """Where each row was, as in "7" or "b.csv:7"."""
    columns: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Dataset:
    """One sample in each row, with the label +1 for class 1 and −1 for class 2."""

    samples: Matrix
    labels: Indices
    classes: tuple[str, str] = ("1", "2")
    features: tuple[str, ...] = ()
    scaling: Scaling | None = None
    """How the samples came from the file's units, if they were standardized."""
    left_out: LeftOut = LeftOut()

    def __post_init__(self) -> None:
        samples, labels = np.array(self.samples, dtype=float, order="F"), np.asarray(self.labels)
        if samples.ndim != 2 or not samples.size or labels.shape != samples.shape[:1]:
            raise InputError("The data needs one row of features and one label for each sample.")
        check_size(*samples.shape)
        if not np.isfinite(samples).all():
            raise InputError(f"Sample {np.argmin(np.isfinite(samples).all(axis=1)) + 1} is not a finite number.")
        sizes = np.abs(samples).max(axis=0)
        if ((sizes > MAX_VALUE) | ((sizes > 0) & (sizes < 1 / MAX_VALUE))).any():
            raise InputError(f"A feature's size must be between {1 / MAX_VALUE:g} and {MAX_VALUE:g}; change its unit.")
        if not ((labels == 1) | (labels == -1)).all() or (labels == labels[0]).all():
            raise InputError("The data needs samples of two classes, labelled +1 and −1.")
        features = tuple(self.features) or tuple(f"x{j + 1}" for j in range(samples.shape[1]))
        if len(features) != samples.shape[1] or len(self.classes) != 2:
            raise InputError("The data needs two class names and one name for each feature.")
        object.__setattr__(self, "samples", read_only(samples))
        object.__setattr__(self, "labels", read_only(labels.astype(int)))
        object.__setattr__(self, "features", features)

    def __len__(self) -> int:
        return len(self.samples)

    @property
    def dimension(self) -> int:
        """The number of features."""
        return len(self.features)

    @cached_property
    def in_first(self) -> Mask:
        """Which samples belong to class 1."""
        return read_only(self.labels > 0)

    @property
    def by_class(self) -> tuple[Matrix, Matrix]:
        return self.samples[self.in_first], self.samples[~self.in_first]

    @property
    def augmented(self) -> Matrix:
        """y = (1, x) in each row."""
        return np.asfortranarray(np.column_stack([np.ones(len(self)), self.samples]))

    @cached_property
    def normalized(self) -> Matrix:
        """Y: the augmented rows with class 2 negated, so that a is a solution when Ya > 0."""
        return read_only(self.augmented * self.labels[:, None] + 0.0)

    def normalized_in(self, scaling: Scaling) -> Matrix:
        """Y for the features in other units."""
        return np.asarray(np.column_stack([np.ones(len(self)), scaling.apply(self.samples)]) * self.labels[:, None])

    @cached_property
    def _rounding(self) -> Matrix:
        return ROUNDING * np.abs(self.normalized)

    def margins(self, weights: Vector, tie: float = 0.0, rows: slice = slice(None)) -> Vector:
        """Ya, with exactly `tie` wherever a calculation by hand gives that."""
        margins = self.normalized[rows] @ weights
        margins[np.abs(margins - tie) <= self._rounding[rows] @ np.abs(weights)] = tie
        return margins

    def scores(self, weights: Vector) -> Vector:
        """g(x) for each sample: its margin, with class 2 not negated."""
        return np.asarray(self.margins(weights) * self.labels + 0.0)

    def errors(self, weights: Vector, targets: Vector, rows: slice = slice(None)) -> Vector:
        """e = Ya − b, with exactly 0 where a target is met."""
        sizes = np.abs(self.normalized[rows]) @ np.abs(weights) + 10 * targets.max()
        return snap_to_zero(self.margins(weights, rows=rows) - targets[rows], sizes)

    def misclassified(self, weights: Vector) -> Mask:
        """Which samples have a margin of 0 or less."""
        return self.margins(weights) <= 0

    def mistakes(self, weights: Vector) -> int:
        return int(np.count_nonzero(self.misclassified(weights)))

    def mistakes_of_each(self, weights: Matrix) -> Indices:
        """`mistakes` for every row of `weights`, in blocks that stay in the processor's cache."""
        samples, both = np.hstack([self.normalized, -self._rounding]), np.hstack([weights, np.abs(weights)])
        counts = np.zeros(len(weights), dtype=int)
        for i in range(0, len(samples), 1024):
            for k in range(0, len(both), 128):
                wrong = samples[i : i + 1024] @ both[k : k + 128].T <= 0
                counts[k : k + 128] += wrong.view(np.uint8).sum(axis=0, dtype=np.uint16)
        return counts

    def standardized(self) -> "Dataset":
        """The same samples with every feature at mean 0 and standard deviation 1."""
        if self.scaling:
            return self
        scaling = Scaling.of(self.samples)
        return replace(self, samples=scaling.apply(self.samples), scaling=scaling)

    @cached_property
    def in_file_units(self) -> "Dataset":
        """The inverse of `standardized`, with the decimals that the file had."""
        if not self.scaling:
            return self
        samples = self.samples * self.scaling.spread + self.scaling.centre
        for column in samples.T:
            if column.any():
                column[:] = column.round(13 - int(np.log10(np.abs(column).max())))
        return replace(self, samples=samples, scaling=None)
