"""Fisher's pictures: the samples along a direction, histograms on it, and the squeeze that makes the scatter round."""

from dataclasses import dataclass

import numpy as np

from linclass_core.geometry.plane import angle_of, direction_at, turned_left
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


@dataclass(frozen=True, eq=False)
class AlongDirection:
    """Samples between −1 and 1: across by their projections, and up by where they lie beside the direction."""

    points: Matrix
    centre: float
    spread: float

    @classmethod
    def of(cls, projections: Vector, places: Matrix, direction: Vector, cuts: list[float]) -> "AlongDirection":
        """`places` are the samples in a plane that holds the `direction`. The `cuts` are kept in range too."""
        both = np.column_stack([projections, turned_to_the_right(places, direction, 1.0)[:, 1]])
        held = np.vstack([both, *((cut, both[0, 1]) for cut in cuts)])
        centre, spread = (held.max(axis=0) + held.min(axis=0)) / 2, np.ptp(held, axis=0) / 2
        # Samples that all lie on the direction differ beside it by rounding alone.
        spread[1] = max(spread[1], 0.3)
        return cls((both - centre) / spread, float(centre[0]), float(spread[0]))

    def place(self, projection: float) -> float:
        return (projection - self.centre) / self.spread


def turned_to_the_right(points: Matrix, direction: Vector, t: float) -> Matrix:
    """The plane, t of the way round to where this direction points right."""
    across = direction_at(t * angle_of(direction))
    return np.asarray(points @ np.column_stack([across, turned_left(across)]))


def histogram(places: Vector, width: float) -> tuple[Vector, Vector]:
    """The start and the count of each bin that is not empty. One bin has its middle at 0."""
    bins, counts = np.unique(np.floor(places / width + 0.5), return_counts=True)
    return (bins - 0.5) * width, counts.astype(float)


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
