"""Kesler's construction: a machine's conditions as the rows of one Y, which is too large to build whole.

A sample and a rival class make one row: y in its own class's block, −y in the rival's, and 0 elsewhere.
"""

from itertools import combinations

import numpy as np

from linclass_core.data.multi import MultiDataset
from linclass_core.numerics.arrays import Indices, Matrix, Vector
from linclass_core.numerics.interior_point import iterates, moments
from linclass_core.numerics.wolfe import wolfe

MOST_FOR_WOLFE = 100
"""Wolfe's method gives the shorter proof, but with more weights than this it is far the slower."""


def rows(dataset: MultiDataset, vectors: Matrix, samples: Indices, rivals: Indices) -> Matrix:
    """The rows for these samples and the labels of their rivals, made of `vectors`."""
    blocks, each = np.zeros((len(samples), *dataset.weight_shape)), np.arange(len(samples))
    blocks[each, dataset.labels[samples] - 1] = vectors[samples]
    blocks[each, rivals - 1] -= vectors[samples]
    return blocks.reshape(len(samples), -1)


class Kesler:
    """Its rows go by sample, and then by rival."""

    def __init__(self, dataset: MultiDataset, vectors: Matrix) -> None:
        self._dataset, self._vectors, self._own = dataset, vectors, dataset.labels - 1
        self._is_rival = self._own[:, None] != np.arange(len(dataset.classes))
        self.samples, self.rivals = np.nonzero(self._is_rival) + np.array([[0], [1]])

    def __len__(self) -> int:
        return len(self.samples)

    def sum_of(self, samples: Indices, rivals: Indices, amounts: Vector) -> Vector:
        """`summed`, for some of the rows."""
        table = np.zeros(self._is_rival.shape)
        np.add.at(table, (samples, rivals - 1), amounts)
        return self.summed(table[self._is_rival])

    def _by_sample(self, amounts: Vector) -> Matrix:
        table = np.zeros(self._is_rival.shape)
        table[self._is_rival] = amounts
        return table

    def times(self, a: Vector) -> Vector:
        scores = self._vectors @ a.reshape(self._dataset.weight_shape).T
        return np.asarray((scores[~self._is_rival][:, None] - scores)[self._is_rival])

    def summed(self, amounts: Vector) -> Vector:
        table = -self._by_sample(amounts)
        table[~self._is_rival] = -table.sum(axis=1)
        return np.asarray(table.T @ self._vectors).ravel()

    def moments(self, amounts: Vector) -> Matrix:
        (count, size), table = self._dataset.weight_shape, self._by_sample(amounts)
        blocks = np.zeros((count, size, count, size))
        for i, j in combinations(range(count), 2):
            pair = np.flatnonzero((self._own == i) | (self._own == j))
            shared = moments(self._vectors[pair], table[pair, i] + table[pair, j])
            blocks[i, :, i] += shared
            blocks[j, :, j] += shared
            blocks[i, :, j] = blocks[j, :, i] = -shared
        return blocks.reshape(count * size, -1)

    def search(self) -> tuple[Matrix, Vector]:
        """Weights, and a share for each row. Either the weights score every row above 0, or the shares cancel."""
        shape, shares = self._dataset.weight_shape, np.zeros(len(self))
        if np.prod(shape) <= MOST_FOR_WOLFE:
            used, parts, a = wolfe(self._lowest, self.summed(np.ones(len(self))), enough=1e-3)
            shares[used] = parts
            return a.reshape(shape), shares
        # Adding one vector to every class's weights changes nothing, so the last class's are held at 0.
        stiffness = np.append(np.full((shape[0] - 1) * shape[1], 1e-13), np.ones(shape[1]))
        for a, (alpha, *_) in iterates(self, stiffness):
            shares = alpha / alpha.sum()
            if self.times(a).min() > 1e-3 or np.abs(self.summed(shares)).max() < 1e-12:
                break
        a[-shape[1] :] = 0
        return a.reshape(shape), shares

    def _lowest(self, a: Vector) -> tuple[int, Vector]:
        k = int(self.times(a).argmin())
        return k, rows(self._dataset, self._vectors, self.samples[[k]], self.rivals[[k]])[0]
