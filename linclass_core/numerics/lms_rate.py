"""LMS's rate: a default that converges, and the exact test of whether a constant one diverges."""

from typing import Any

import numpy as np

from linclass_core.data.dataset import Dataset
from linclass_core.numerics.arrays import Matrix
from linclass_core.numerics.pseudo_inverse import scaled_pinv
from linclass_core.options import MAX_WEIGHTS, USUAL_STEPS

PATIENCE = 200_000


def decaying_rate(dataset: Dataset) -> dict[str, Any]:
    """A constant rate only circles the goal and ρ/k stalls short of it, so the default is in between.

    It starts at 1/‖y‖² for the longest y, where no step overshoots, and ends as 2/(λk), with λ the flattest
    curvature of the error. Where that is too slow it starts nearer 2/‖y‖², the most that cannot diverge.
    """
    Y = dataset.normalized
    longest = np.square(Y).sum(axis=1).max()
    flattest = np.linalg.svd(Y, compute_uv=False)[scaled_pinv(dataset).rank - 1] ** 2 / len(Y)
    rate = first_digits(1 / longest, 1) if flattest / longest * USUAL_STEPS > 20 else first_digits(1.9 / longest, 2)
    # A step is only one sample, so a run that can arrive is given longer than other methods get.
    patience = min(PATIENCE, MAX_WEIGHTS // Y.shape[1])
    limit = patience if rate * flattest * patience > 5 else USUAL_STEPS
    return {"rate": rate, "decay": first_digits(rate * flattest / 2, 1), "max_steps": limit}


def first_digits(value: float, digits: int) -> float:
    """For the sake of sums by hand."""
    mantissa, exponent = f"{value:e}".split("e")
    return float(f"{mantissa[: digits + 1]}e{exponent}")


def growth_per_pass(Y: Matrix, rate: float) -> float | None:
    """The spectral radius of Π(I − ρyyᵀ), which one pass applies to the error in a, if it is above 1."""
    if rate * np.square(Y).sum(axis=1).max() <= 2:
        return None  # No step can lengthen the error.
    one_pass, log_size = np.eye(Y.shape[1]), 0.0
    for y in Y:
        one_pass -= np.outer(rate * y, y @ one_pass)
        size = np.abs(one_pass).max()
        if size == 0:
            return None
        one_pass /= size
        log_size += np.log(size)
    log_radius = log_size + np.log(np.abs(np.linalg.eigvals(one_pass)).max() + 1e-300)
    return float(np.exp(min(log_radius, 700))) if log_radius > 1e-9 else None
