"""The sums that a student writes out on the way to a least-squares solution."""

import numpy as np

from linclass_core.data.dataset import Dataset
from linclass_core.numerics.arrays import Matrix, Vector
from linclass_core.numerics.pseudo_inverse import PseudoInverse
from linclass_core.numerics.rounding import product, snap_to_zero
from linclass_core.trace import AnyTrace


def normal_equations(Y: Matrix, b: Vector) -> tuple[Matrix, Vector]:
    """YᵀY and Yᵀb"""
    return product(Y.T, Y), product(Y.T, b)


def entries(Y_plus: PseudoInverse) -> Matrix:
    return snap_to_zero(Y_plus.matrix, np.abs(Y_plus.matrix).max(axis=1, keepdims=True))


def squared_error(dataset: Dataset, weights: Vector, b: Vector) -> float:
    """Js = ‖Ya − b‖²"""
    return float(np.square(dataset.errors(weights, b)).sum())


def _miss(trace: AnyTrace, step: int, weights: Vector) -> float:
    (i,), b = trace.steps[step].corrected, trace.steps[step].target_margins
    return -float(trace.dataset.errors(weights, b, slice(i, i + 1))[0])


def miss_before(trace: AnyTrace, step: int) -> float:
    """LMS's b − aᵀy, for the sample that leads to this step."""
    return _miss(trace, step, trace.path[step - 1])


def goes_too_far(trace: AnyTrace, step: int) -> bool:
    """Whether this step of LMS leaves its sample with a miss of the other sign."""
    return miss_before(trace, step) * _miss(trace, step, trace.path[step]) < 0
