"""A change of the features' units, and what it does to weights."""

from dataclasses import dataclass

import numpy as np

from linclass_core.numerics.arrays import Matrix, Vector


@dataclass(frozen=True, eq=False)
class Scaling:
    """The change of units x' = (x − centre) / spread."""

    centre: Vector
    spread: Vector

    @classmethod
    def of(cls, samples: Matrix) -> "Scaling":
        """Mean 0 and standard deviation 1. A constant feature becomes exactly 0."""
        columns = np.asfortranarray(samples)
        constant = np.ptp(columns, axis=0) == 0
        spreads = [column.std() for column in columns.T]  # One by one, since `std` copies what it is given.
        return cls(np.where(constant, columns[0], columns.mean(axis=0)), np.where(constant, 1.0, spreads))

    @classmethod
    def about_origin(cls, samples: Matrix) -> "Scaling":
        """A root mean square of 1, with the origin where it is."""
        sizes = np.sqrt(np.square(samples).mean(axis=0))
        return cls(np.zeros(len(sizes)), np.where(sizes > 0, sizes, 1.0))

    def apply(self, samples: Matrix) -> Matrix:
        scaled = np.subtract(samples, self.centre, dtype=float)
        scaled /= self.spread
        return np.asarray(scaled)

    def original_weights(self, weights: Matrix) -> Matrix:
        """Weights for scaled samples (one vector, or one in each row) as weights for the original samples."""
        w = weights[..., 1:] / self.spread
        return np.concatenate([weights[..., :1] - (w @ self.centre)[..., None], w], axis=-1)

    def scaled_weights(self, weights: Matrix) -> Matrix:
        """The inverse of `original_weights`."""
        w = weights[..., 1:]
        return np.concatenate([weights[..., :1] + (w @ self.centre)[..., None], w * self.spread], axis=-1)
