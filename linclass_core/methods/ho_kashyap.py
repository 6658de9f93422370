"""Ho-Kashyap: least squares in which the targets b may rise."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from linclass_core.arrays import Matrix, Vector
from linclass_core.dataset import Dataset
from linclass_core.linear_algebra import scaled_pinv
from linclass_core.method import Method, Outcome, Run, Step
from linclass_core.separability import is_separable
from linclass_core.settings import Settings, require


def raised(b: Vector, e: Vector, rate: float) -> Vector:
    """b + η(e + |e|): a target rises where its margin has passed it, and never falls."""
    return b + rate * (e + np.abs(e))


def ho_kashyap(Y: Matrix, pseudo_inverse: Matrix, a: Vector, b: Vector, rate: float) -> Iterator[Step]:
    """Minimize ‖Ya − b‖² over a and b."""
    while True:
        e = Y.dot(a) - b
        yield a, e
        b = raised(b, e, rate)
        a = pseudo_inverse.dot(b)


def _run(dataset: Dataset, settings: Settings) -> Run:
    inverse, b, tolerance = scaled_pinv(dataset), settings.target_vector(dataset), settings.tolerance
    start = np.array(settings.start) if settings.start else inverse.matrix @ b
    separable, early = is_separable(dataset), settings.stop == "separated"

    def tidy(weights: Matrix) -> Matrix:
        return inverse.tidy(weights, b.max())

    def converged(step: Step) -> Outcome | None:
        a, e = step
        close = (dataset.normalized @ a).min() > 0 if early else np.abs(e).max() < tolerance
        return Outcome.CONVERGED if close and not dataset.mistakes(tidy(a)) else None

    def stuck(step: Step) -> Outcome | None:
        """e ≤ 0 and e ≠ 0 is a proof only for a least-squares a, which a given start need not be."""
        a, e = step
        if (highest := e.max()) > tolerance or (settings.start and a is start):
            return None
        return Outcome.NOT_SEPARABLE if highest <= -tolerance * e.min() else None

    # e's positive part only tends to 0, so a thin gap looks like an overlap. The exact test says which can happen.
    steps = ho_kashyap(dataset.normalized, inverse.matrix, start, b, settings.rate)
    return Run(steps, converged if separable else stuck, tidy)


def _settle(_: Dataset, given: Mapping[str, Any]) -> Settings:
    settings = Settings(**{"rate": 0.5, **given})
    require(settings.rate <= 1, "rate", f"must be at most 1 for ho-kashyap, not {settings.rate:g}")
    return settings


METHOD = Method("ho-kashyap", ("start", "rate", "max_steps", "targets", "tolerance", "stop", "seed"), _run, _settle)


class TargetHistory:
    """b at any step, replayed from the weights. Milestones keep the replays short and the memory small."""

    def __init__(self, Y: Matrix, weights: Matrix, b: Vector, rate: float) -> None:
        self._Y, self._weights, self._rate = Y, weights, rate
        self._stride = 1 + len(weights) * len(b) // 2_000_000
        self._milestones = [b]
        self._latest = 0, b

    def __getitem__(self, step: int) -> Vector:
        nearest = min(step // self._stride, len(self._milestones) - 1)
        k, b = nearest * self._stride, self._milestones[nearest]
        if k < self._latest[0] <= step:
            k, b = self._latest
        while k < step:
            k, b = k + 1, raised(b, self._Y.dot(self._weights[k]) - b, self._rate)
            if k == len(self._milestones) * self._stride:
                self._milestones.append(b)
        self._latest = k, b
        return b
