"""Every sample that a perceptron tested, worked out from the ones that it corrected."""

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np

from linclass_core import Outcome, Trace
from linclass_core.arrays import Indices
from linclass_core.methods.mistakes import passes

Stretch: TypeAlias = tuple[int, int, Indices, bool]
"""Samples tested in a row, in one pass and under the same weights.

It holds the pass (0 for a pick), the weights' step, the samples, and whether the last of them is corrected.
It is a plain tuple because a run may have millions.
"""


def stretches(trace: Trace) -> Iterator[Stretch]:
    settings, count = trace.settings, len(trace.dataset)
    shuffles, restarts = settings.order == "random", settings.order == "restart"
    orders = passes(count, settings)
    order = next(orders)
    place = np.argsort(order).tolist()
    number, position, picks = 1, 0, len(settings.picks)

    def begin_pass() -> None:
        nonlocal number, position, order, place
        number, position, order = number + 1, 0, next(orders)
        if shuffles:
            place = order.argsort().tolist()

    for step, pick in enumerate(settings.picks):
        yield 0, step, np.array([pick - 1]), True
        position = pick % count if settings.order == "cyclic" else 0
    for step, sample in enumerate(trace.visited[1 + picks :].tolist(), picks):
        if place[sample] < position:
            if position < count:
                yield number, step, order[position:], False
            begin_pass()
        end = place[sample] + 1
        yield number, step, order[position:end], True
        position = count if restarts else end
    # Relaxation ends at its first solution; the other rules end with a pass that finds nothing to correct.
    if trace.outcome == Outcome.CONVERGED and settings.rule != "relaxation":
        if position:
            if position < count:
                yield number, trace.updates, order[position:], False
            begin_pass()
        yield number, trace.updates, order, False
