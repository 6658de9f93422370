"""What data of two classes and of several have in common: samples, their units, and the way to a method's features."""

from abc import ABC, abstractmethod
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from linclass_core.data.feature_map import FeatureMap
from linclass_core.data.findings import KeepsFindings
from linclass_core.data.limits import MAX_VALUE, check_size
from linclass_core.data.scaling import Scaling
from linclass_core.errors import InputError
from linclass_core.numerics.arrays import Indices, Mask, Matrix, Vector, column_sizes, read_only


@dataclass(frozen=True)
class LeftOut:
    """What the file held besides the samples, so that a worked solution can own up to it."""

    rows: tuple[str, ...] = ()
    """Where each row was, as in "7" or "b.csv:7"."""
    columns: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class HeldOut:
    """Labelled samples that no method learns from."""

    samples: Matrix
    labels: Indices
    rows: Indices | None = None
    """Where each stood in the data, from 0, if they were split from it."""


@dataclass(frozen=True, eq=False)
class BaseDataset(KeepsFindings, ABC):
    """One sample in each row, as a method sees it. The `test` samples and the `queries` keep the file's units."""

    samples: Matrix
    labels: Indices
    classes: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    scaling: Scaling | None = None
    """How the samples came from the file's units, if they were standardized."""
    left_out: LeftOut = LeftOut()
    _: KW_ONLY
    has_bias: bool = True
    """Without one, the 1 of each augmented vector is a 0, so every method leaves the bias at 0."""
    test: HeldOut | None = None
    queries: Matrix | None = None
    """Points to classify."""
    feature_map: FeatureMap | None = None
    mapped_from: Self | None = None
    """The data whose features the map multiplied. It holds any scaling."""

    def __post_init__(self) -> None:
        samples, labels = np.array(self.samples, dtype=float, order="F"), np.asarray(self.labels)
        if samples.ndim != 2 or not samples.shape[1] or labels.shape != samples.shape[:1]:
            raise InputError("The data needs one row of features and one label for each sample.")
        check_size(*samples.shape)
        if not np.isfinite(samples).all():
            raise InputError(f"Sample {np.argmin(np.isfinite(samples).all(axis=1)) + 1} is not a finite number.")
        sizes = column_sizes(samples)
        if ((sizes > MAX_VALUE) | ((sizes > 0) & (sizes < 1 / MAX_VALUE))).any():
            raise InputError(f"A feature's size must be between {1 / MAX_VALUE:g} and {MAX_VALUE:g}; change its unit.")
        features = tuple(self.features) or tuple(f"x{j + 1}" for j in range(samples.shape[1]))
        if len(features) != samples.shape[1]:
            raise InputError("The data needs one name for each feature.")
        object.__setattr__(self, "classes", self._checked_classes(labels))
        object.__setattr__(self, "samples", read_only(samples))
        object.__setattr__(self, "labels", read_only(labels.astype(int)))
        object.__setattr__(self, "features", features)
        if self.queries is not None:
            object.__setattr__(self, "queries", self.points(self.queries))
        if self.test:
            object.__setattr__(self, "test", self._checked_test(self.test))

    @abstractmethod
    def _checked_classes(self, labels: Indices) -> tuple[str, ...]:
        """The classes' names, once the labels are found to fit them."""

    def _checked_test(self, test: HeldOut) -> HeldOut:
        samples, labels = self.points(test.samples), np.asarray(test.labels)
        if labels.shape != (len(samples),) or not np.isin(labels, self.class_labels).all():
            raise InputError("Each test sample needs the label of one of the data's classes.")
        return replace(test, samples=samples, labels=read_only(labels.astype(int)))

    def __len__(self) -> int:
        return len(self.samples)

    @property
    def dimension(self) -> int:
        """The number of features."""
        return len(self.features)

    @property
    @abstractmethod
    def class_labels(self) -> tuple[int, ...]:
        """The label of each class, in order."""

    @property
    @abstractmethod
    def weight_shape(self) -> tuple[int, ...]: ...

    @property
    def free_weights(self) -> int:
        """How many of a function's weights a method may set."""
        return self.dimension + self.has_bias

    @cached_property
    def even_units(self) -> Scaling:
        """Features made alike, with the same boundaries possible: only a bias lets the origin move."""
        return Scaling.of(self.samples) if self.has_bias else Scaling.about_origin(self.samples)

    @property
    def by_class(self) -> tuple[Matrix, ...]:
        return tuple(self.samples[self.labels == label] for label in self.class_labels)

    def augment(self, samples: Matrix) -> Matrix:
        """y = (1, x) in each row."""
        return np.asfortranarray(np.column_stack([np.full(len(samples), float(self.has_bias)), samples]))

    @property
    def augmented(self) -> Matrix:
        return self.augment(self.samples)

    @abstractmethod
    def margins(self, weights: Matrix) -> Vector:
        """For each sample, a number that is positive exactly when these weights classify it correctly."""

    def misclassified(self, weights: Matrix) -> Mask:
        """Which samples have a margin of 0 or less."""
        return self.margins(weights) <= 0

    def mistakes(self, weights: Matrix) -> int:
        return int(np.count_nonzero(self.misclassified(weights)))

    def mistakes_of_each(self, path: Matrix) -> Indices:
        return np.array([self.mistakes(weights) for weights in path], dtype=int)

    @property
    def inputs(self) -> Self:
        """The data before any feature map."""
        return self if self.mapped_from is None else self.mapped_from

    def mapped(self, feature_map: FeatureMap) -> Self:
        """The same samples, with the map's products as their features."""
        samples, names = feature_map.apply(self.samples), feature_map.names
        return replace(self, samples=samples, features=names, scaling=None, feature_map=feature_map, mapped_from=self)

    def standardized(self) -> Self:
        """The same samples with every feature at mean 0 and standard deviation 1, before any map."""
        if self.inputs.scaling:
            return self
        if self.feature_map:
            return self.inputs.standardized().mapped(self.feature_map)
        scaling = Scaling.of(self.samples)
        return replace(self, samples=scaling.apply(self.samples), scaling=scaling)

    @cached_property
    def in_file_units(self) -> Self:
        """The inverse of `standardized`, with the decimals that the file had."""
        if not self.scaling:
            return self
        samples = self.samples * self.scaling.spread + self.scaling.centre
        for column in samples.T:
            if column.any():
                column[:] = column.round(13 - int(np.log10(np.abs(column).max())))
        return replace(self, samples=samples, scaling=None)

    def points(self, values: Any) -> Matrix:
        """New samples as rows of the file's features. A single one may be given alone."""
        size = self.inputs.dimension
        wanted = "1 finite number" if size == 1 else f"{size} finite numbers, one for each feature"
        try:
            points = np.array(values, dtype=float, order="C")
        except (TypeError, ValueError):
            raise InputError(f"Each new sample needs {wanted}.") from None
        if points.ndim < 2:
            points = points.reshape(-1, 1) if size == 1 else points.reshape(1, -1)
        if points.shape[1:] != (size,) or not (np.abs(points) <= MAX_VALUE).all():
            raise InputError(f"Each new sample needs {wanted}.")
        return read_only(points)

    def as_inputs(self, points: Matrix) -> Matrix:
        """New samples in the units of the `inputs`."""
        scaling = self.inputs.scaling
        return scaling.apply(points) if scaling else points

    def as_features(self, inputs: Matrix) -> Matrix:
        """Points of the inputs' space as a method sees them."""
        return self.feature_map.apply(inputs) if self.feature_map else inputs
