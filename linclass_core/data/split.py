"""Holding some of each class out of the training."""

from dataclasses import replace
from typing import TypeVar

import numpy as np

from linclass_core.data.base import BaseDataset, HeldOut
from linclass_core.errors import InputError

DataT = TypeVar("DataT", bound=BaseDataset)


def split(dataset: DataT, fraction: float, seed: int | None = None) -> DataT:
    """The last `fraction` of each class becomes the test set; with a seed, a random part of that size.

    The size is rounded to the nearest whole number, a half upward, and leaves each class a sample to train on.
    """
    held, random = np.zeros(len(dataset), dtype=bool), np.random.RandomState(seed or 0)
    for label in dataset.class_labels:
        rows = np.flatnonzero(dataset.labels == label)
        if seed is not None:
            rows = random.permutation(rows)
        count = min(int(fraction * len(rows) + 0.5 + 1e-9), len(rows) - 1)
        held[rows[len(rows) - count :]] = True
    if not held.any():
        raise InputError(f"--split {fraction:g} holds out no sample of classes this small; give a larger part.")
    test = HeldOut(dataset.samples[held], dataset.labels[held], np.flatnonzero(held))
    return replace(dataset, samples=dataset.samples[~held], labels=dataset.labels[~held], test=test)
