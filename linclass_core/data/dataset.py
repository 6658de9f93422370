"""Two classes of samples, and their augmented and normalized vectors."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linclass_core.data.base import BaseDataset
from linclass_core.data.scaling import Scaling
from linclass_core.errors import InputError
from linclass_core.numerics.arrays import Indices, Mask, Matrix, Vector, column_sizes, read_only
from linclass_core.numerics.rounding import ROUNDING, snap_to_zero, term_sizes


@dataclass(frozen=True, eq=False)
class Dataset(BaseDataset):
    """One sample in each row, with the label +1 for class 1 and −1 for class 2. Given weights may have none."""

    def _checked_classes(self, labels: Indices) -> tuple[str, ...]:
        if len(labels) and (not ((labels == 1) | (labels == -1)).all() or (labels == labels[0]).all()):
            raise InputError("The data needs samples of two classes, labelled +1 and −1.")
        if len(self.classes) not in (0, 2):
            raise InputError("The data needs two class names.")
        return tuple(self.classes) or ("1", "2")

    @property
    def class_labels(self) -> tuple[int, ...]:
        return 1, -1

    @property
    def weight_shape(self) -> tuple[int, ...]:
        return (self.dimension + 1,)

    @cached_property
    def in_first(self) -> Mask:
        """Which samples belong to class 1."""
        return read_only(self.labels > 0)

    @cached_property
    def normalized(self) -> Matrix:
        """Y: the augmented rows with class 2 negated, so that a is a solution when Ya > 0."""
        return read_only(self.augmented * self.labels[:, None] + 0.0)

    def normalized_in(self, scaling: Scaling) -> Matrix:
        """Y for the features in other units."""
        rows = self.augment(scaling.apply(self.samples))
        rows *= self.labels[:, None]
        return rows

    @cached_property
    def _most_rounding(self) -> Vector:
        """A bound on the rounding in any sample's margin, for each unit of each weight."""
        return 1.01 * ROUNDING * column_sizes(self.normalized)

    def margins(self, weights: Vector, tie: float = 0.0, rows: slice = slice(None)) -> Vector:
        """Ya, with exactly `tie` wherever a calculation by hand gives that."""
        Y = self.normalized[rows]
        margins = Y @ weights + 0.0
        gaps = np.abs(margins - tie)
        near = np.flatnonzero((gaps > 0) & (gaps <= self._most_rounding @ np.abs(weights)))
        if len(near):
            margins[near[gaps[near] <= ROUNDING * term_sizes(Y[near], weights)]] = tie
        return margins

    def scores(self, weights: Vector) -> Vector:
        """g(x) for each sample: its margin, with class 2 not negated."""
        return np.asarray(self.margins(weights) * self.labels + 0.0)

    def errors(self, weights: Vector, targets: Vector, rows: slice = slice(None)) -> Vector:
        """e = Ya − b, with exactly 0 where a target is met."""
        errors, own = self.margins(weights, rows=rows) - targets[rows], 10 * targets.max()
        near = np.flatnonzero(np.abs(errors) <= self._most_rounding @ np.abs(weights) + ROUNDING * own)
        errors[near] = snap_to_zero(errors[near], term_sizes(self.normalized[rows][near], weights) + own)
        return errors

    def mistakes_of_each(self, path: Matrix) -> Indices:
        """`mistakes` for every row of `path`, in blocks that stay in the processor's cache."""
        both = np.hstack([path, np.abs(path)])
        counts = np.zeros(len(path), dtype=int)
        for i in range(0, len(self), 1024):
            Y = self.normalized[i : i + 1024]
            samples = np.hstack([Y, -ROUNDING * np.abs(Y)])
            for k in range(0, len(both), 128):
                wrong = samples @ both[k : k + 128].T <= 0
                counts[k : k + 128] += wrong.view(np.uint8).sum(axis=0, dtype=np.uint16)
        return counts
