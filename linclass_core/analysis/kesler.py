"""Kesler's construction: a machine's conditions as the rows of one Y, which is too large to build whole.

A sample and a rival class make one row: y in its own class's block, −y in the rival's, and 0 elsewhere.
"""

import numpy as np

from linclass_core.data.multi import MultiDataset
from linclass_core.numerics.arrays import Indices, Matrix, Vector
from linclass_core.numerics.wolfe import wolfe

CANDIDATES = 2000
"""Wolfe's method works on this many of the worst rows before it looks at all of them again."""


def rows(dataset: MultiDataset, vectors: Matrix, samples: Indices, rivals: Indices) -> Matrix:
    """The rows for these samples and the labels of their rivals, made of `vectors`."""
    blocks, each = np.zeros((len(samples), *dataset.weight_shape)), np.arange(len(samples))
    blocks[each, dataset.labels[samples] - 1] = vectors[samples]
    blocks[each, rivals - 1] -= vectors[samples]
    return blocks.reshape(len(samples), -1)


def nearest_row(dataset: MultiDataset, vectors: Matrix) -> tuple[Indices, Indices, Vector, Matrix]:
    """`wolfe` on the rows, until they all score above 0: the samples and rivals that it used, their shares, weights."""
    own, everyone = dataset.labels - 1, np.arange(len(dataset))
    pool = np.zeros((2, 0), dtype=int)
    known = np.zeros((0, vectors.shape[1] * len(dataset.classes)))

    def lowest(a: Vector) -> tuple[tuple[int, int], Vector]:
        nonlocal pool, known
        if not len(known) or (known @ a).min() > 0:
            scores = vectors @ a.reshape(dataset.weight_shape).T
            leads = scores[everyone, own, None] - scores
            leads[everyone, own] = np.inf
            worst = np.argsort(leads.min(axis=1))[:CANDIDATES]
            pool = np.array([worst, leads[worst].argmin(axis=1) + 1])
            known = rows(dataset, vectors, *pool)
        k = int((known @ a).argmin())
        return (int(pool[0, k]), int(pool[1, k])), known[k]

    means = np.array([vectors[own == k].mean(axis=0) for k in range(len(dataset.classes))])
    keys, shares, a = wolfe(lowest, means.ravel(), enough=1e-3)
    samples, rivals = np.array(keys).T
    return samples, rivals, shares, a.reshape(dataset.weight_shape)
