"""Least squares: solve the equations Ya = b as nearly as possible, with a = Y⁺b."""

from typing import Any

import numpy as np

from linclass_core.arrays import Indices, Matrix, Vector
from linclass_core.dataset import Dataset
from linclass_core.linear_algebra import scaled_pinv, without_dust
from linclass_core.method import Method, Run
from linclass_core.settings import Settings


def least_squares(dataset: Dataset, b: Vector) -> Vector:
    """The a that minimizes ‖Ya − b‖²; the shortest such a where YᵀY is singular."""
    pseudo_inverse = scaled_pinv(dataset)
    return pseudo_inverse.tidy(pseudo_inverse.matrix @ b, b.max())


def normal_equations(Y: Matrix, b: Vector) -> tuple[Matrix, Vector]:
    """YᵀY and Yᵀb, the two sides that a student solves by hand."""
    sizes = np.abs(Y)
    return without_dust(Y.T @ Y, sizes.T @ sizes), without_dust(Y.T @ b, sizes.T @ b)


def misses(margins: Vector, b: Vector) -> Vector:
    """e = Ya − b, and exactly 0 where a target is met."""
    return without_dust(margins - b, 100 * b)


def squared_error(margins: Vector, b: Vector) -> float:
    """Js = ‖Ya − b‖²"""
    return float(np.square(misses(margins, b)).sum())


def _run(dataset: Dataset, settings: Settings) -> Run:
    return Run(iter([(least_squares(dataset, settings.target_vector(dataset)), -1)]))


def _details(dataset: Dataset, _settings: Settings, _visited: Indices) -> dict[str, Any]:
    rank = scaled_pinv(dataset).rank
    return {"rank": rank, "singular": rank <= dataset.dimension}


METHOD = Method("pseudo-inverse", ("targets", "seed"), _run, details=_details)
