"""A setup's run: the whole of it, or as much as there is time for between two moves of the pointer."""

import time
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np

from linclass import preparation, solving
from linclass.explore.setup import DATA_OPTIONS, Setup
from linclass.web.snapshot import Snapshot, last_step, mistake_history
from linclass_core import AnyDataset, InputError, Outcome, Recorded, Trace
from linclass_core.choices import chosen
from linclass_core.numerics.arrays import Indices

QUICK_STEPS = 300


@dataclass(frozen=True, eq=False)
class Run:
    dataset: AnyDataset
    """As the method sees it."""
    trace: Recorded | None = None
    error: str = ""
    is_whole: bool = True
    is_stale: bool = False
    """Whether the trace is of the data as it was a moment ago."""
    history: tuple[Indices, Indices] = field(default_factory=lambda: (np.zeros(0, int), np.zeros(0, int)))
    """Some steps, and the count of mistakes at each."""
    cost: float = 0.0
    """The processor's seconds for a quick run of this kind."""

    @property
    def last(self) -> int:
        return last_step(self.trace) if self.trace and not self.is_stale else 0

    def at(self, position: float | None) -> Snapshot:
        """A run without steps has only its result."""
        return Snapshot(
            self.dataset, self.trace, min(position, self.last) if self.last and position is not None else None
        )


def seen(setup: Setup) -> AnyDataset:
    """The data as the method sees it."""
    options = tuple((name, setup.options[name]) for name in DATA_OPTIONS if name in setup.options)
    return chosen(setup.method, _prepared(setup.data, options), setup.options.get("scheme"))[1]


@lru_cache(maxsize=1)
def _prepared(data: AnyDataset, options: tuple[tuple[str, Any], ...]) -> AnyDataset:
    """The same object while only the weights change, since the verdict is remembered by it."""
    return preparation.prepared(data, **dict(options))


def solve(setup: Setup, book: str, quickly: bool = False) -> Run:
    dataset, began = setup.data, time.thread_time()
    options = {name: value for name, value in setup.options.items() if name not in DATA_OPTIONS}
    try:
        dataset, most = seen(setup), QUICK_STEPS + len(options.get("picks", ()))
        is_capped = quickly and "max_steps" in setup.option_names and options.get("max_steps", np.inf) > most
        trace = solving.solved(setup.method, dataset, book, options | ({"max_steps": most} if is_capped else {}))
    except InputError as error:
        return Run(dataset, error=str(error), cost=time.thread_time() - began)
    if isinstance(trace, Trace):
        _ = trace.steps[-1]  # Ho-Kashyap replays its targets once, and that must not wait for a drag.
    solved, history = time.thread_time(), mistake_history(trace)
    cost = (solved - began) * QUICK_STEPS / max(last_step(trace), QUICK_STEPS) + time.thread_time() - solved
    is_whole = not is_capped or trace.outcome != Outcome.STEP_LIMIT
    return Run(dataset, trace, is_whole=is_whole, history=history, cost=cost)
