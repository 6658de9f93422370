"""Every test of a run that takes one sample at a time, from the corrections that its trace keeps."""

from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from linclass_core.kernel_trace import KernelTrace
from linclass_core.method import Outcome
from linclass_core.numerics.arrays import Indices
from linclass_core.numerics.passes import orders
from linclass_core.trace import LinearTrace

Stepped: TypeAlias = LinearTrace[Any, Any, Any] | KernelTrace


class Stretch(NamedTuple):
    """Samples tested in a row, in one pass and under the same weights."""

    pass_number: int
    step: int
    """The step whose weights they were tested with."""
    samples: Indices
    corrects: bool
    """Whether the last of them was corrected."""


def stretches(trace: Stepped) -> Iterator[Stretch]:
    settings, columns = trace.settings, trace.columns
    passes = orders(len(trace.dataset), settings.order, settings.seed, getattr(settings, "picks", ()))
    number, ahead = -1, np.zeros(0, dtype=int)
    for step in range(trace.updates):
        while number < columns["pass_number"][step + 1] or not len(ahead):
            if len(ahead):
                yield Stretch(number, step, ahead, corrects=False)
            number, ahead = next(passes)
        end = int((ahead == columns["corrected"][step + 1][0]).argmax()) + 1
        yield Stretch(number, step, ahead[:end], corrects=True)
        ahead = ahead[:0] if settings.order == "restart" else ahead[end:]
    # Relaxation ends at its first solution; the other rules with a whole pass that finds nothing to correct.
    if trace.outcome == Outcome.CONVERGED and getattr(settings, "rule", None) != "relaxation":
        while len(ahead) < len(trace.dataset):
            if len(ahead):
                yield Stretch(number, trace.updates, ahead, corrects=False)
            number, ahead = next(passes)
        yield Stretch(number, trace.updates, ahead, corrects=False)


def first_tested(trace: Stepped, step: int) -> int:
    """The sample with which testing went on from this step."""
    return next(int(stretch.samples[0]) for stretch in stretches(trace) if stretch.step == step)


def presented(trace: Stepped) -> Indices:
    """For each step, how many samples had been presented when it was made. Where every turn is a step, its number."""
    if "pass_number" not in trace.columns or not trace.updates or getattr(trace.settings, "rule", None) == "batch":
        return np.arange(trace.updates + 1)
    tests = np.array([(len(stretch.samples), stretch.corrects) for stretch in stretches(trace)])
    return np.append(0, tests[:, 0].cumsum()[tests[:, 1] > 0])
