"""Widrow-Hoff: descend the squared error one sample at a time."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

import numpy as np

from linclass_core.arrays import Indices, Matrix, Vector
from linclass_core.dataset import Dataset
from linclass_core.linear_algebra import scaled_pinv
from linclass_core.method import Method, Outcome, Run, Step
from linclass_core.methods.pseudo_inverse import least_squares
from linclass_core.settings import MAX_WEIGHTS, Settings

PATIENCE = 200_000


def rate_at(settings: Settings, k: int) -> float:
    """The ρ that takes a(k) to a(k + 1)."""
    return settings.rate / (1 + settings.decay * k)


def widrow_hoff(Y: Matrix, a: Vector, b: Vector, settings: Settings) -> Iterator[Step]:
    """a ← a + ρ(b − aᵀy)y, for every sample in turn."""
    yield a, -1
    for k in count():
        i = k % len(Y)
        a = a + rate_at(settings, k) * (b[i] - a.dot(Y[i])) * Y[i]
        yield a, i


def _run(dataset: Dataset, settings: Settings) -> Run:
    Y, b, start = dataset.normalized, settings.target_vector(dataset), settings.first_weights(dataset)
    goal = least_squares(dataset, b)
    # ‖Rv‖ = ‖Yv‖, so the distance between two sets of margins costs nothing per sample.
    R = np.asarray(np.linalg.qr(Y, mode="r")) / np.linalg.norm(b)
    hopeless = 1e12 * (1 + np.linalg.norm(R @ start))

    def near(step: Step) -> Outcome | None:
        gap = R.dot(step[0] - goal)
        if (distance := gap.dot(gap) ** 0.5) > hopeless:
            raise FloatingPointError
        return Outcome.CONVERGED if distance < settings.tolerance else None

    return Run(widrow_hoff(np.ascontiguousarray(Y), start, b, settings), near)


def _settle(dataset: Dataset, given: Mapping[str, Any]) -> Settings:
    """A constant rate only circles the goal and ρ/k stalls short of it, so the default is in between.

    It starts at 1/‖y‖² for the longest y, where no step overshoots, and ends as 2/(λk), with λ the flattest
    curvature of the error. Where that is too slow it starts nearer 2/‖y‖², the most that cannot diverge.
    """
    if "rate" in given:
        return Settings(**{"tolerance": 0.02, **given})
    Y = dataset.normalized
    longest = np.square(Y).sum(axis=1).max()
    flattest = np.linalg.svd(Y, compute_uv=False)[scaled_pinv(dataset).rank - 1] ** 2 / len(Y)
    rate = _cut(1 / longest, 1) if flattest / longest * Settings.max_steps > 20 else _cut(1.9 / longest, 2)
    # A step is only one sample, so a run that can arrive is given longer than other methods get.
    patience = min(PATIENCE, MAX_WEIGHTS // Y.shape[1])
    limit = patience if rate * flattest * patience > 5 else Settings.max_steps
    return Settings(
        **{"tolerance": 0.02, "rate": rate, "decay": _cut(rate * flattest / 2, 1), "max_steps": limit, **given}
    )


def _cut(value: float, digits: int) -> float:
    """The first digits alone, for the sake of sums by hand."""
    mantissa, exponent = f"{value:e}".split("e")
    return float(f"{mantissa[: digits + 1]}e{exponent}")


def _details(dataset: Dataset, settings: Settings, _: Indices) -> dict[str, Any]:
    return {"least_squares_weights": least_squares(dataset, settings.target_vector(dataset)).tolist()}


METHOD = Method(
    "lms",
    ("start", "rate", "decay", "max_steps", "targets", "tolerance", "seed"),
    _run,
    _settle,
    _details,
    visits_samples=True,
)
