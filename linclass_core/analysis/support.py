"""What the widest margin's multipliers say about each sample, and the two objectives that prove them optimal."""

from dataclasses import dataclass

import numpy as np

from linclass_core.numerics.arrays import Indices, Vector
from linclass_core.scheme_trace import TwoClassTrace

ON_MARGIN = 1e-5
"""The solvers stop this near to a margin of 1, or nearer."""


@dataclass(frozen=True, eq=False)
class Support:
    multipliers: Vector
    margins: Vector
    """yᵢg(xᵢ), with exactly 1 on the edge of the margin."""
    cost: float | None
    norm: float

    @classmethod
    def of(cls, trace: TwoClassTrace) -> "Support":
        alpha, cost = np.array(trace.details["multipliers"]), trace.settings.cost
        margins = trace.training.scores * trace.dataset.labels + 0.0
        found = cls(alpha, np.where(np.abs(margins - 1) < ON_MARGIN, 1.0, margins), cost, trace.details["norm"])
        found.margins[found.free] = 1
        return found

    @property
    def vectors(self) -> Indices:
        return np.flatnonzero(self.multipliers)

    @property
    def free(self) -> Indices:
        """The support vectors whose multipliers are below C. They lie on the edge of the margin."""
        return np.flatnonzero((self.multipliers > 0) & (self.multipliers < (1 - 1e-7) * (self.cost or np.inf)))

    @property
    def slacks(self) -> Vector:
        return np.maximum(1 - self.margins, 0)

    @property
    def primal(self) -> float:
        """½‖w‖² + CΣξ"""
        return self.norm**2 / 2 + (self.cost or 0) * float(self.slacks.sum())

    @property
    def dual(self) -> float:
        """Σα − ½‖w‖²"""
        return float(self.multipliers.sum()) - self.norm**2 / 2
