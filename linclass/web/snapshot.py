"""What a run of any kind makes of the samples at one moment. Every panel draws the same snapshot."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linclass_core import AnyDataset, Dataset, KernelTrace, Recorded, SchemeTrace, Trace
from linclass_core.classifier import Classifier
from linclass_core.numerics.arrays import Indices, Mask, Matrix, Vector
from linclass_core.schemes import claims
from linclass_scenes.views.blend import ease, mix
from linclass_scenes.views.history import History


def last_step(trace: Recorded) -> int:
    """The two-class runs of a scheme take their steps side by side."""
    return max(part.updates for part in trace.parts) if isinstance(trace, SchemeTrace) else trace.updates


def weights_at(trace: Recorded, step: int) -> Matrix:
    if not isinstance(trace, SchemeTrace):
        return trace.weights_at(step)
    rows = np.zeros_like(trace.weights)
    for row, part, contest in zip(rows, trace.parts, trace.contests, strict=True):
        own = np.append(0, trace.dataset.rows_of(*contest) + 1) if isinstance(part, KernelTrace) else slice(None)
        row[own] = part.weights_at(min(step, part.updates))
    return rows


@dataclass(frozen=True, eq=False)
class Snapshot:
    dataset: AnyDataset
    trace: Recorded | None = None
    position: float | None = None
    """A step, or a time between two. None is the run's result."""

    @property
    def step(self) -> int:
        """On the way from one step to the next, the next."""
        if self.position is not None or self.trace is None:
            return math.ceil(self.position or 0)
        return last_step(self.trace) if isinstance(self.trace, SchemeTrace) else self.trace.result_step

    @property
    def is_settled(self) -> bool:
        return self.position in (None, self.step)

    @cached_property
    def classifier(self) -> Classifier:
        if self.trace:
            return replace(self.trace.classifier, dataset=self.dataset)
        return Classifier(self.dataset, None if self.two_classes else "machine")

    @cached_property
    def weights(self) -> Matrix | None:
        """Of whatever shape the classifier takes."""
        if self.trace is None or self.position is None:
            return self.trace.weights if self.trace else None
        now = weights_at(self.trace, self.step)
        return now if self.is_settled else mix(weights_at(self.trace, self.step - 1), now, ease(self.position % 1))

    @property
    def vector(self) -> Vector | None:
        """The weights, if they are one vector that weight space can show."""
        return self.weights if isinstance(self.trace, Trace) else None

    @cached_property
    def margins(self) -> Vector | None:
        """Among several classes, the weakest of the conditions under which a sample's own class wins."""
        dataset, scheme = self.dataset, self.classifier.scheme
        if self.weights is None:
            return None
        if self.vector is not None:
            return dataset.margins(self.vector)
        scores = self.classifier.scores(dataset.samples, self.weights)
        if scheme is None:
            return np.asarray(scores * dataset.labels + 0.0)
        return np.asarray(claims(scheme, len(dataset.classes), scores)[np.arange(len(dataset)), dataset.labels - 1])

    @cached_property
    def wrong(self) -> Mask:
        if self.weights is None or self.margins is None:
            return np.zeros(len(self.dataset), bool)
        return self.classifier.wrong(self.weights) if self.classifier.scheme == "rest" else self.margins <= 0

    @property
    def corrected(self) -> int | None:
        """The one sample that leads to this step."""
        trace = self.trace
        if self.position is None or trace is None or isinstance(trace, SchemeTrace) or "corrected" not in trace.columns:
            return None
        samples = list(trace.columns["corrected"][self.step])
        return int(samples[0]) if len(samples) == 1 else None

    @property
    def two_classes(self) -> Dataset | None:
        return self.dataset if isinstance(self.dataset, Dataset) else None


def mistake_history(trace: Recorded) -> tuple[Indices, Indices]:
    """Some steps, and the count of mistakes at each."""
    steps = History.steps(last_step(trace))
    if isinstance(trace, Trace):
        return steps, trace.dataset.mistakes_of_each(trace.path[steps])
    return steps, np.array([trace.classifier.wrong(weights_at(trace, step)).sum() for step in steps.tolist()])
