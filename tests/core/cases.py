"""Data for the core's tests: fixed, random, and in exact fractions."""

from fractions import Fraction

import numpy as np
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from sklearn.datasets import load_iris

from linclass_core import BUILTIN, Dataset, MultiDataset

TEXTBOOK = BUILTIN["textbook"].load()
LI_HANG = BUILTIN["li-hang"].load()
XOR = BUILTIN["xor"].load()


def seeded(examples):
    return settings(
        max_examples=examples, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
    )


def two_classes(first, second):
    samples = np.array([*first, *second], dtype=float).reshape(len(first) + len(second), -1)
    return Dataset(samples, [1] * len(first) + [-1] * len(second))


def iris(first, second):
    data = load_iris()
    return two_classes(data.data[data.target == first], data.data[data.target == second])


def clouds(seed, count=40, features=2, distance=2.0):
    """Two normal clouds, mixed together."""
    random = np.random.RandomState(seed)
    labels = np.resize([1, -1], count)
    return Dataset(random.randn(count, features) + distance / 2 * labels[:, None], labels)


def decimals(seed, offset=0):
    """A few samples on a coarse decimal grid, where ties, repeats and singular matrices are common."""
    random = np.random.RandomState(seed)
    count, features, scale = random.randint(2, 9), random.randint(1, 4), random.choice([1, 10])
    labels = [1, -1, *random.choice([1, -1], count - 2)]
    return Dataset((random.randint(-3, 4, (count, features)) + offset * scale) / scale, labels)


def several(seed, count=30, features=2, classes=3, distance=3.0, decimals=1):
    """Normal clouds around random centres, mixed together."""
    random = np.random.RandomState(seed)
    labels = np.resize(np.arange(classes) + 1, count)
    samples = random.randn(count, features) + distance * random.randn(classes, features)[labels - 1]
    return MultiDataset(samples.round(decimals), labels)


def several_decimals(seed):
    random = np.random.RandomState(seed)
    classes, extra, scale = random.randint(3, 6), random.randint(0, 4), random.choice([1, 10])
    labels = random.permutation([*range(1, classes + 1), *random.randint(1, classes + 1, extra)])
    return MultiDataset(random.randint(-3, 4, (len(labels), random.randint(1, 4))) / scale, labels)


def all_irises():
    data = load_iris()
    return MultiDataset(data.data, data.target + 1)


seeds = st.integers(0, 2**32 - 1)
decimal_data = seeds.map(decimals)
cloud_data = st.builds(clouds, seeds, st.integers(8, 60), st.integers(1, 4), st.sampled_from([0.5, 2.0, 5.0]))
any_data = decimal_data | cloud_data
several_decimal_data = seeds.map(several_decimals)
several_cloud_data = st.builds(
    several, seeds, st.integers(20, 60), st.integers(1, 4), st.integers(3, 6), st.sampled_from([1.0, 4.0, 12.0])
)
several_data = several_decimal_data | several_cloud_data


def exact(values):
    """The decimals that were typed, not the floats that stand for them."""
    return np.vectorize(lambda value: Fraction(repr(float(value))), otypes=[object])(values)


def solve_exactly(matrix, right):
    """Gauss-Jordan elimination in fractions; None for a singular matrix."""
    rows = np.column_stack([matrix, right])
    for i in range(len(rows)):
        pivot = next((k for k in range(i, len(rows)) if rows[k, i]), None)
        if pivot is None:
            return None
        rows[[i, pivot]] = rows[[pivot, i]]
        rows[i] = rows[i] / rows[i, i]
        for k in set(range(len(rows))) - {i}:
            rows[k] = rows[k] - rows[k, i] * rows[i]
    return rows[:, -1]
