"""Data of every kind that a class might bring, and that a picture might trip over."""

import numpy as np

from core.cases import all_irises, several
from linclass_core import BUILTIN, Dataset, MultiDataset


def clouds(first, second, features, gap, seed=0, decimals=2):
    random = np.random.RandomState(seed)
    labels = np.repeat([1, -1], [first, second])
    samples = random.randn(first + second, features) + np.outer(labels, np.ones(features)) * gap / 2 / features**0.5
    return Dataset(samples.round(decimals), labels)


def rows(first, second, **names):
    samples = np.array([*first, *second], dtype=float).reshape(len(first) + len(second), -1)
    return Dataset(samples, np.repeat([1, -1], [len(first), len(second)]), **names)


def textbook(scale=1.0, shift=0.0, **names):
    plain = BUILTIN["textbook"].load()
    return Dataset(plain.samples * scale + shift, plain.labels, **names)


def people():
    base = clouds(14, 12, 2, 5.5, seed=3)
    return Dataset(
        (base.samples * (3.5, 4) + (168, 60)).round(), base.labels, ("男", "女"), ("身高（厘米）", "体重（千克）")
    )


AWKWARD = {
    **{name: entry.load for name, entry in BUILTIN.items() if not entry.more},
    "two samples": lambda: rows([(0.5, 2.5)], [(4.5, 1.5)]),
    "level pair": lambda: rows([(3, 0)], [(8, 0)]),
    "a pair in four features": lambda: rows([(1, -2, -2, -2)], [(2, 1, 2, -1)]),
    "houses": lambda: Dataset([(25, 1250000, 3), (41, 980000, 4), (33, 480000, 2), (52, 610000, 5)], [-1, -1, 1, 1]),
    "far and fine": lambda: textbook(1e-5, 1e6),
    "two on a line": lambda: rows([1], [2]),
    "ten thousand": lambda: clouds(5000, 5000, 2, 4),
    "200 against 3": lambda: clouds(200, 3, 2, 8),
    "duplicates": lambda: rows([(1, 1), (1, 1), (2, 1)], [(3, 3), (3, 3)]),
    "same point": lambda: rows([(1, 1), (3, 4)], [(1, 1), (-2, 0)]),
    "only one point": lambda: rows([(1, 1)], [(1, 1)]),
    "three features": lambda: clouds(12, 12, 3, 6),
    "four features overlapping": lambda: clouds(50, 50, 4, 1.5, decimals=6),
    "13 features": lambda: clouds(40, 30, 13, 6),
    "100 features": lambda: clouds(20, 20, 100, 6, decimals=9),
    "people": people,
    "heights": lambda: rows([175, 180, 172, 183], [160, 165, 158, 168], features=("height",)),
    "far away": lambda: textbook(shift=1e6),
    "tiny": lambda: textbook(1e-6),
    "huge": lambda: textbook(1e9),
    "mixed units": lambda: textbook(np.array([1e-6, 1e6])),
    "constant feature": lambda: rows([(0.5, 7), (1.5, 7)], [(4, 7), (6, 7)]),
    "collinear": lambda: rows([(0, 0), (1, 2)], [(3, 6), (5, 10)]),
    "vertical": lambda: rows([(0, 0), (0, 1)], [(1, 0), (1, 1)]),
    "horizontal": lambda: rows([(0, 1), (1, 1)], [(0, 0), (1, 0)]),
    "ten against eleven": lambda: rows([(10, 10)], [(11, 11)]),
    "thin gap": lambda: rows([(0, 1e-6), (4, 1e-6), (2.5, 3)], [(2, 0), (0, -3), (5, -2)]),
    "sandwich": lambda: rows([-2, 3], [0.5]),
    "slow line": lambda: rows([1, 2, 2.5], [3.5, 5]),
    "crowded line": lambda: clouds(60, 80, 1, 3),
    "cube": lambda: rows([(0, 0, 0), (1, 0, 0), (1, 0, 1), (1, 1, 0)], [(0, 0, 1), (0, 1, 1), (0, 1, 0), (1, 1, 1)]),
    "hypercube": lambda: Dataset(corners := np.indices((2,) * 4).reshape(4, -1).T, 2 * corners[:, 0] - 1),
    "years": lambda: rows([(2017, 1), (2020, 6)], [(2020, 3), (2021, 7)]),
    "timestamps": lambda: rows(
        [(1700000003, 3), (1700000001, -2)], [(1700000013, 0), (1700000009, 2), (1700000007, 5)]
    ),
    "right to left": lambda: textbook(classes=("ذكر", "أنثى"), features=("الطول", "الوزن (كغ)")),
    "hostile names": lambda: textbook(
        classes=("$x_1$ #let", '<b>& 50% "\\'), features=("// *a* _b_ @c", "#pagebreak() `")
    ),
    "long names": lambda: textbook(classes=("W" * 150, "类" * 90), features=("a long name " * 12, "特征" * 40)),
}


def named(dataset, name):
    return MultiDataset(dataset.samples, dataset.labels, tuple(f"{name} {k}" for k in dataset.class_labels))


SEVERAL = {
    "three": BUILTIN["three"].load,
    "one each": lambda: MultiDataset([(0, 0), (1, 1), (-1, 1)], [1, 2, 3]),
    "in a row": lambda: MultiDataset([(-1, -1), (-2, -1.5), (0, 0), (0.5, 0), (1.5, 1), (2, 2)], [1, 1, 2, 2, 3, 3]),
    "one feature": lambda: MultiDataset([[-3], [-2], [0], [0.5], [2], [4]], [1, 1, 2, 2, 3, 3]),
    "crowded line": lambda: several(2, 90, 1, 4),
    "irises": all_irises,
    "ten named": lambda: named(several(3, 150, 2, 10, 9), "a rather long name for class"),
    "five in six features": lambda: several(1, 60, 6, 5, 2, 6),
    "four in three features": lambda: named(several(4, 16, 3, 4, 4), "类别"),
    "raw units": lambda: MultiDataset(BUILTIN["three"].load().samples * (3, 4) + (168, 60), np.repeat([1, 2, 3], 5)),
}
