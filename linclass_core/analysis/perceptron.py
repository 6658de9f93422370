"""What can be said of a perceptron's run: what it tested, where it stumbled, and why it must end."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from linclass_core.analysis.separability import Separator
from linclass_core.data.dataset import Dataset
from linclass_core.method import Outcome
from linclass_core.methods.perceptron import Options, Step, failing
from linclass_core.numerics.arrays import Indices, Matrix, Vector
from linclass_core.numerics.rounding import product, total
from linclass_core.numerics.wolfe import nearest_in_hull
from linclass_core.trace import Trace

PerceptronTrace: TypeAlias = Trace[Options, Step]


def added(trace: PerceptronTrace, step: int) -> Vector:
    """The sum of the samples that were corrected to reach this step."""
    return total(trace.dataset.normalized[list(trace.steps[step].corrected)])


def gram(dataset: Dataset, rows: Indices, columns: Indices, plain: bool) -> Matrix:
    """Part of the dual form's table of inner products: of the `plain` features, or of the normalized vectors."""
    vectors = dataset.samples if plain else dataset.normalized
    return product(vectors[rows], vectors[columns].T)


def cycle(trace: PerceptronTrace) -> tuple[int, int] | None:
    """The first two steps with the same weights and the same way on, after which the run repeats itself."""
    settings = trace.settings
    if trace.outcome == Outcome.CONVERGED or settings.order == "random":
        return None
    seen: dict[tuple[bytes, tuple[int, ...]], int] = {}
    for k in range(len(settings.picks), trace.updates):
        way_on = () if settings.rule == "batch" else trace.steps.columns["corrected"][k + 1]
        earlier = seen.setdefault((trace.path[k].tobytes(), way_on), k)
        if earlier != k:
            return earlier, k
    return None


@dataclass(frozen=True)
class Stumble:
    """An update that leaves its own sample failing, or that makes a mistake of another."""

    sample: int
    falls_short: bool


def stumble_at(trace: PerceptronTrace, step: int) -> Stumble | None:
    dataset, (i,) = trace.dataset, trace.steps[step].corrected
    if failing(dataset, trace.path[step], trace.settings)[i]:
        return Stumble(i, falls_short=True)
    broken = dataset.misclassified(trace.path[step]) & ~dataset.misclassified(trace.path[step - 1])
    return Stumble(int(broken.argmax()), falls_short=False) if broken.any() else None


@dataclass(frozen=True, eq=False)
class Novikoff:
    """After k updates, a's progress along a solution is at least kργ, and its length at most ρ√(k(R² + 2b/ρ))."""

    solution: Vector
    """The weights of length 1 whose smallest margin is largest."""
    gap: float
    """γ, that smallest margin."""
    radius: float
    """R, the length of the longest y."""
    rate: float
    margin: float

    @property
    def bound(self) -> float:
        """The k at which the two meet."""
        return self.bound_for(self.radius, self.gap)

    def bound_for(self, radius: float, gap: float) -> float:
        return (radius**2 + 2 * self.margin / self.rate) / gap**2

    def least_progress(self, k: Vector) -> Vector:
        return k * self.rate * self.gap

    def most_length(self, k: Vector) -> Vector:
        return np.asarray(self.rate * self.gap * np.sqrt(k * self.bound))


def novikoff(trace: PerceptronTrace) -> Novikoff | None:
    """For the single-sample rule from a zero start on separable data, where the theorem applies."""
    certificate, settings, Y = trace.certificate, trace.settings, trace.dataset.normalized
    if not isinstance(certificate, Separator) or settings.rule != "single" or any(settings.start or ()):
        return None
    # Any solution gives a valid bound, so the certificate serves where the unscaled Y defeats floating point.
    solutions = [a / np.linalg.norm(a) for a in (nearest_in_hull(Y)[2], certificate.weights)]
    best = max(solutions, key=lambda a: float((Y @ a).min()))
    radius = float(np.linalg.norm(Y, axis=1).max())
    return Novikoff(best, float((Y @ best).min()), radius, settings.rate, settings.margin)
