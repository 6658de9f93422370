"""How any run fares: the steps at which something is reached, and whether it diverges."""

from typing import Any

import numpy as np

from linclass_core.method import Outcome
from linclass_core.methods import METHODS
from linclass_core.trace import AnyTrace, LinearTrace


def best_step(trace: LinearTrace[Any, Any, Any]) -> int:
    """The first step with the fewest mistakes."""
    return int(trace.mistake_counts.argmin())


def separating_step(trace: AnyTrace) -> int | None:
    """The first step with no mistake."""
    dataset, candidates = trace.dataset, np.arange(len(trace.path))
    while len(candidates):
        margins = dataset.margins(trace.path[candidates[0]])
        if margins.min() > 0:
            return int(candidates[0])
        # The worst sample of one step rules out most others too, at the cost of one product for each.
        rest = candidates[1:]
        candidates = rest[trace.path[rest] @ dataset.normalized[margins.argmin()] > 0]
    return None


def divergence(trace: AnyTrace) -> float | None:
    """For a run that was cut short while it diverged, the factor by which each pass multiplies the error."""
    if trace.outcome != Outcome.STEP_LIMIT:
        return None
    return METHODS[trace.method].growth(trace.dataset, trace.settings)
