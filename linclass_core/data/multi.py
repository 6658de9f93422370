"""Several classes, and the two-class problems that they reduce to."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np

from linclass_core.data.base import BaseDataset
from linclass_core.data.dataset import Dataset
from linclass_core.data.limits import MAX_CLASSES
from linclass_core.errors import InputError
from linclass_core.numerics.arrays import Indices, Matrix, Vector, read_only
from linclass_core.numerics.rounding import ROUNDING, product

REST = "rest"
"""The name of all the classes but one."""


@dataclass(frozen=True, eq=False)
class MultiDataset(BaseDataset):
    """One sample in each row, with labels from 1. Its weights are a linear machine's: a row for each class."""

    def _checked_classes(self, labels: Indices) -> tuple[str, ...]:
        found = np.unique(labels).tolist()
        classes = tuple(self.classes) or tuple(str(k + 1) for k in range(len(found)))
        if not 2 <= len(classes) <= MAX_CLASSES:
            raise InputError(f"The data needs from 2 to {MAX_CLASSES} classes, not {len(classes):,}.")
        if found and found != list(range(1, len(classes) + 1)):
            raise InputError(f"The data needs samples of each class, labelled from 1 to {len(classes)}.")
        return classes

    @classmethod
    def of(cls, dataset: Dataset) -> "MultiDataset":
        """Two classes as a machine takes them, labelled 1 and 2."""
        shared: dict[str, Any] = {each.name: getattr(dataset, each.name) for each in fields(dataset)}
        shared["labels"] = np.where(dataset.in_first, 1, 2)
        if test := dataset.test:
            shared["test"] = type(test)(test.samples, np.where(test.labels > 0, 1, 2), test.rows)
        if dataset.mapped_from is not None:
            shared["mapped_from"] = cls.of(dataset.mapped_from)
        return cls(**shared)

    @property
    def class_labels(self) -> tuple[int, ...]:
        return tuple(range(1, len(self.classes) + 1))

    @property
    def weight_shape(self) -> tuple[int, ...]:
        return len(self.classes), self.dimension + 1

    @cached_property
    def vectors(self) -> Matrix:
        """The augmented samples, none of them negated."""
        return read_only(np.ascontiguousarray(self.augmented))

    def leads(self, weights: Matrix, rows: Indices | slice = slice(None)) -> Matrix:
        """By how much each sample's own score exceeds each rival's: 0 for a tie by hand, and ∞ for its own class."""
        Y, own = self.vectors[rows], self.labels[rows] - 1
        leads = _leads(Y @ weights.T, np.abs(Y) @ np.abs(weights).T, own)
        leads[np.arange(len(own)), own] = np.inf
        return leads

    def margins(self, weights: Matrix) -> Vector:
        """Each sample's own score, less that of its highest rival."""
        return np.asarray(self.leads(weights).min(axis=1))

    def two_classes(self, first: int, second: int | None) -> Dataset:
        """The class with the label `first` against another, or against all the rest."""
        rows = self.rows_of(first, second)
        return Dataset(
            self.samples[rows],
            np.where(self.labels[rows] == first, 1, -1),
            (self.classes[first - 1], REST if second is None else self.classes[second - 1]),
            self.features,
            self.scaling,
            has_bias=self.has_bias,
            feature_map=self.feature_map,
            mapped_from=None if self.mapped_from is None else self.mapped_from.two_classes(first, second),
        )

    def rows_of(self, first: int, second: int | None) -> Indices:
        """Which samples `two_classes` keeps."""
        return np.arange(len(self)) if second is None else np.flatnonzero(np.isin(self.labels, (first, second)))


AnyDataset: TypeAlias = Dataset | MultiDataset


def machine_scores(Y: Matrix, weights: Matrix) -> Matrix:
    """Each function's score for each row of Y. Those that tie for the highest by hand are equal here."""
    scores = product(Y, weights.T)
    ties = _leads(scores, np.abs(Y) @ np.abs(weights).T, scores.argmax(axis=1)) == 0
    return np.where(ties, scores.max(axis=1, keepdims=True), scores)


def _leads(scores: Matrix, sizes: Matrix, own: Indices) -> Matrix:
    rows = np.arange(len(scores))
    leads = scores[rows, own, None] - scores
    leads[np.abs(leads) <= ROUNDING * (sizes[rows, own, None] + sizes)] = 0.0
    return leads
