"""The perceptron: while some sample is a mistake, add it to the weights."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from linclass_core.arrays import Indices, Matrix, Vector
from linclass_core.dataset import Dataset
from linclass_core.method import Method, Outcome, Run, Step
from linclass_core.methods.mistakes import MistakeFinder
from linclass_core.separability import Separator, certify, nearest_in_hull
from linclass_core.settings import Settings, require


def single_sample(Y: Matrix, a: Vector, rate: float, mistakes: MistakeFinder) -> Iterator[Step]:
    """a ← a + ρy for one mistake y at a time."""
    steps = np.ascontiguousarray(rate * Y)
    yield a, -1
    while (i := mistakes.next(a)) is not None:
        a = a + steps[i]
        yield a, i


def batch(Y: Matrix, a: Vector, rate: float, mistakes: MistakeFinder) -> Iterator[Step]:
    """a ← a + ρ Σy over all mistakes: a step down the gradient of Jp."""
    yield a, -1
    while (wrong := mistakes.all(a)).any():
        a = a + rate * (wrong @ Y)
        yield a, -1


def relaxation(Y: Matrix, a: Vector, rate: float, mistakes: MistakeFinder) -> Iterator[Step]:
    """a ← a + ρ(b − aᵀy)y/‖y‖², which goes the fraction ρ of the way to the wall aᵀy = b."""
    b = mistakes.margin
    yield a, -1
    while (i := mistakes.next(a)) is not None:
        y = Y[i]
        a = a + rate * (b - a @ y) / (y @ y) * y
        yield a, i


RULES = {"single": single_sample, "batch": batch, "relaxation": relaxation}


def _run(dataset: Dataset, settings: Settings) -> Run:
    mistakes = MistakeFinder(dataset, settings)
    steps = RULES[settings.rule](dataset.normalized, settings.first_weights(dataset), settings.rate, mistakes)

    def separates(step: Step) -> Outcome | None:
        """Relaxation only approaches its margin, so it ends at the first solution."""
        if mistakes.has_picks or (dataset.normalized @ step[0]).min() <= 0:
            return None
        return None if dataset.mistakes(step[0]) else Outcome.CONVERGED

    return Run(steps, separates if settings.rule == "relaxation" else None, mistakes.by_hand)


def _settle(_: Dataset, given: Mapping[str, Any]) -> Settings:
    settings = Settings(**{"margin": float(given.get("rule") == "relaxation"), **given})
    if settings.rule == "relaxation":
        require(settings.rate < 2, "rate", "must be below 2 for --rule relaxation")
        require(settings.margin > 0, "margin", "must be above 0 for --rule relaxation")
    if settings.rule == "batch":
        require(settings.order == "cyclic", "order", "does not apply to --rule batch, which takes all mistakes at once")
        require(not settings.picks, "picks", "does not apply to --rule batch, which takes all mistakes at once")
    if settings.dual:
        require(settings.rule == "single", "dual", "counts single corrections, so it needs --rule single")
        require(not any(settings.start or ()), "dual", "starts from zero, so it does not go with --start")
    require(len(settings.picks) <= settings.max_steps, "picks", "has more entries than --max-steps allows")
    return settings


def _details(dataset: Dataset, settings: Settings, visited: Indices) -> dict[str, Any]:
    return {"dual_counts": dual_counts(dataset, visited).tolist()} if settings.dual else {}


METHOD = Method(
    "perceptron",
    ("start", "rate", "max_steps", "margin", "rule", "order", "picks", "pocket", "dual", "seed"),
    _run,
    _settle,
    _details,
    visits_samples=True,
)


def dual_counts(dataset: Dataset, visited: Indices) -> Indices:
    """How often each sample was corrected; a = ρ Σ countᵢ yᵢ."""
    return np.bincount(visited[visited >= 0], minlength=len(dataset))


def gram(rows: Matrix, columns: Matrix) -> Matrix:
    """Every inner product that the dual form needs."""
    return rows @ columns.T


def criterion(margins: Vector, margin: float = 0.0) -> float:
    """Jp: by how much the mistakes fall short, in all."""
    return float(np.maximum(margin - margins, 0).sum())


@dataclass(frozen=True)
class Novikoff:
    radius: float
    """R, the length of the longest y."""
    gap: float
    """γ, the smallest margin under the best weights of length 1."""
    bound: float


def novikoff(dataset: Dataset, settings: Settings) -> Novikoff | None:
    """The most updates that the single-sample rule can need from a zero start, where the theorem applies."""
    certificate, Y = certify(dataset), dataset.normalized
    if not isinstance(certificate, Separator) or settings.rule != "single" or any(settings.start or ()):
        return None
    # Any solution gives a valid bound, so the certificate serves where the unscaled Y defeats floating point.
    gap = max(float((Y @ a).min() / np.linalg.norm(a)) for a in (nearest_in_hull(Y)[2], certificate.weights))
    radius = float(np.linalg.norm(Y, axis=1).max())
    return Novikoff(radius, gap, (radius**2 + 2 * settings.margin / settings.rate) / gap**2)
