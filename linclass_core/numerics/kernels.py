"""Kernels, and sums of them whose signs are those that a student gets by hand."""

from dataclasses import dataclass

import numpy as np

from linclass_core.errors import InputError
from linclass_core.numerics.arrays import Matrix, Vector
from linclass_core.numerics.rounding import snap_to_zero

KERNELS = ("gaussian", "polynomial", "hermite")
MAX_SAMPLES = 10_000
MAX_DEGREE = 10
BLOCK = 250_000
"""So many values of the kernel are held at once."""
TINY = float(np.finfo(float).tiny)


@dataclass(frozen=True)
class Kernel:
    name: str
    gamma: float = 1.0
    degree: int = 2

    def table(self, points: Matrix, centres: Matrix) -> Matrix:
        """K(x, z), with a row for each point and a column for each centre."""
        if self.name == "gaussian":
            return np.asarray(np.exp(-self.gamma * squared_distances(points, centres)))
        with np.errstate(over="ignore", invalid="ignore"):
            if self.name == "polynomial":
                table = (1 + points @ centres.T) ** self.degree
            else:
                # The sum over all products of polynomials is the product of each feature's own sum.
                table, hermvander = np.ones((len(points), len(centres))), np.polynomial.hermite.hermvander
                for x, z in zip(points.T, centres.T, strict=True):
                    table *= hermvander(x, self.degree) @ hermvander(z, self.degree).T
        if not np.abs(table).max(initial=0) < 1e100:
            raise InputError(f"--kernel {self.name} grows too large here; use --standardize, or a lower --degree.")
        return table

    def column(self, samples: Matrix, index: int) -> Vector:
        return self.table(samples, samples[index : index + 1])[:, 0]

    def diagonal(self, samples: Matrix) -> Vector:
        """K(x, x) for each sample."""
        blocks = (samples[first : first + 64] for first in range(0, len(samples), 64))
        return np.concatenate([self.table(block, block).diagonal() for block in blocks])

    def scores(self, points: Matrix, centres: Matrix, weights: Vector) -> Vector:
        """b + Σ cᵢK(x, xᵢ), for the weights (b, c). A score too small for a float keeps its sign."""
        sums, exponents = self._sums(points, centres, weights, by_hand=True)
        return np.asarray(np.sign(sums) * np.maximum(np.abs(sums) * np.exp(exponents), TINY) + 0.0)

    def sides(self, points: Matrix, centres: Matrix, weights: Vector) -> Vector:
        """A continuous function with the scores' signs, which does not fade away far from the centres."""
        return self._sums(points, centres, weights, by_hand=False)[0]

    def _sums(self, points: Matrix, centres: Matrix, weights: Vector, by_hand: bool) -> tuple[Vector, Vector]:
        """Each score as a sum and an exponent of e to multiply it by."""
        used = np.flatnonzero(weights[1:])
        bias, c, centres = weights[0], weights[1:][used], centres[used]
        sums, exponents = np.full(len(points), bias), np.zeros(len(points))
        size = BLOCK // max(len(used), 1) + 1
        for first in range(0, len(points) if len(used) else 0, size):
            rows = slice(first, first + size)
            if self.name != "gaussian" or bias:
                table = self.table(points[rows], centres)
                sums[rows] = snap_to_zero(bias + table @ c, 10 * (abs(bias) + np.abs(table) @ np.abs(c)))
                continue
            powers = -self.gamma * squared_distances(points[rows], centres)
            exponents[rows] = powers.max(axis=1)
            sums[rows] = np.exp(powers - exponents[rows, None]) @ c
            for i in np.flatnonzero(np.abs(sums[rows]) < 1e-8 * np.abs(c).max()).tolist() if by_hand else ():
                sums[first + i], exponents[first + i] = _after_cancelling(powers[i], c)
        return sums, exponents


def _after_cancelling(powers: Vector, c: Vector) -> tuple[float, float]:
    """Σ cᵢe^pᵢ where equal terms cancel, which leaves the sign to terms that floating point would lose."""
    order = np.argsort(-powers)
    powers, c = powers[order], c[order]
    starts = np.flatnonzero(np.append(True, -np.diff(powers) > 1e-11 * np.abs(powers[1:])))
    totals = snap_to_zero(np.add.reduceat(c, starts), 1e4 * np.add.reduceat(np.abs(c), starts))
    left = powers[starts][totals != 0]
    return (float(np.exp(left - left[0]) @ totals[totals != 0]), float(left[0])) if len(left) else (0.0, 0.0)


def squared_distances(points: Matrix, centres: Matrix) -> Matrix:
    """By inner products, which is quick; but near pairs, where those lose their digits, are subtracted."""
    x, z = points - centres[0], centres - centres[0]
    lengths = np.einsum("ij,ij->i", x, x)[:, None] + np.einsum("ij,ij->i", z, z)
    if len(centres) == 1:
        return np.asarray(lengths)
    squares = lengths - 2 * x @ z.T
    i, j = np.nonzero(squares < 1e-3 * lengths)
    for first in range(0, len(i), 10_000):
        near = i[first : first + 10_000], j[first : first + 10_000]
        squares[near] = np.square(points[near[0]] - centres[near[1]]).sum(axis=1)
    return np.asarray(squares)


def features_of(kernel: Kernel, samples: Matrix, most: int) -> tuple[Matrix, Vector]:
    """Rows whose inner products are the kernel (pivoted Cholesky), and what `most` columns leave of K(x, x)."""
    left = kernel.diagonal(samples)
    floor, columns = 1e-14 * left.max(), np.zeros((min(most, len(samples)), len(samples)))
    for k in range(len(columns)):
        i = int(left.argmax())
        if left[i] <= floor:
            return columns[:k].T, np.zeros(len(samples))
        columns[k] = (kernel.column(samples, i) - columns[:k, i] @ columns[:k]) / np.sqrt(left[i])
        left = left - columns[k] ** 2
    return columns.T, np.where(left > floor, left, 0.0)
