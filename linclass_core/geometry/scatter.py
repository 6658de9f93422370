"""Fisher's pictures: histograms that stand on a line, and the squeeze that makes the scatter round."""

from dataclasses import dataclass

import numpy as np

from linclass_core.geometry.plane import turned_left
from linclass_core.numerics.arrays import Matrix, Vector
from linclass_core.numerics.scatter import scatter


@dataclass(frozen=True, eq=False)
class Spreads:
    """Each class's mean, covariance and size."""

    means: Matrix
    covariances: Matrix
    counts: Vector

    @classmethod
    def of(cls, classes: list[Matrix]) -> "Spreads":
        covariances = [scatter(X) / max(len(X) - 1, 1) for X in classes]
        return cls(
            np.array([X.mean(axis=0) for X in classes]), np.array(covariances), np.array([len(X) for X in classes])
        )

    def pooled(self) -> "Spreads":
        """With one covariance for all."""
        shares = (self.counts - 1) / max((self.counts - 1).sum(), 1)
        shared = np.tensordot(shares, self.covariances, axes=1)
        return Spreads(self.means, np.array([shared] * len(shares)), self.counts)

    def stretched(self, matrix: Matrix) -> "Spreads":
        """When every point p goes to matrix·p."""
        return Spreads(self.means @ matrix.T, matrix @ self.covariances @ matrix.T, self.counts)


def histogram(places: Vector, anchor: float, width: float) -> tuple[Vector, Vector]:
    """The start and the count of each bin that is not empty. One edge is at `anchor`, so no bar straddles it."""
    bins, counts = np.unique(np.floor((places - anchor) / width), return_counts=True)
    return anchor + bins * width, counts.astype(float)


def bars_on(origin: Vector, direction: Vector, starts: Vector, width: float, heights: Vector) -> Matrix:
    """Rectangles that stand on a line, to its left for a positive height."""
    along = starts[:, None] + width * np.array([0.05, 0.05, 0.95, 0.95])
    up = heights[:, None] * np.array([0, 1, 1, 0])
    return np.asarray(origin + along[..., None] * direction + up[..., None] * turned_left(direction))


def squeeze(within: Matrix, t: float) -> Matrix:
    """The map, t of the way from doing nothing, under which this scatter is a circle. It keeps areas."""
    variances, axes = np.linalg.eigh(within)
    stretch = (np.sqrt(variances.prod()) / variances) ** (t / 2)
    return np.asarray(axes * stretch @ axes.T)


def squeezed_line(line: Vector, matrix: Matrix) -> Vector:
    """Where a line goes when every point p goes to matrix·p."""
    return np.append(line[0], np.linalg.solve(matrix.T, line[1:]))
