"""Run a method by name, with or without a record."""

from collections import deque
from collections.abc import Mapping
from typing import Any

import numpy as np

from linclass_core.arrays import Vector, read_only
from linclass_core.dataset import Dataset
from linclass_core.errors import InputError
from linclass_core.method import Method, Outcome, Step, drive
from linclass_core.methods import METHODS
from linclass_core.settings import Settings, checked, flag, require
from linclass_core.trace import Trace


def method_named(name: str) -> Method:
    if not isinstance(name, str) or name not in METHODS:
        raise InputError(f"There is no method {name!r:.40}; choose from {', '.join(METHODS)}.")
    return METHODS[name]


def settle(method: str, dataset: Dataset, options: Mapping[str, Any]) -> Settings:
    """The method's settings for these options; None stands for an option that was not given."""
    chosen = method_named(method)
    given = {name: value for name, value in options.items() if value is not None}
    for name in given:
        require(name in chosen.options, name, f"does not apply to {method}, which takes {_list(chosen.options)}")
    return chosen.settle(dataset, checked(given, dataset))


def _list(options: tuple[str, ...]) -> str:
    return ", ".join(flag(name) for name in options if name != "decay")


def record(method: str, dataset: Dataset, **options: Any) -> Trace:
    """Run the method and keep every step."""
    return replay(method, dataset, settle(method, dataset, options))


def replay(method: str, dataset: Dataset, settings: Settings) -> Trace:
    chosen = METHODS[method]
    run = chosen.run(dataset, settings)
    kept: list[Step] = []
    # Ho-Kashyap's steps come with an error for every sample, which is too much to keep.
    outcome = drive(
        run, settings.max_steps, kept.append if chosen.visits_samples else lambda step: kept.append((step[0], -1))
    )
    weights, visited = zip(*kept, strict=True)
    path = run.tidy(np.frombuffer(b"".join(map(np.ndarray.tobytes, weights))).reshape(len(kept), -1))
    return Trace(method, settings, dataset, outcome, read_only(path), read_only(np.array(visited)))


def fit(method: str, dataset: Dataset, **options: Any) -> tuple[Vector, Outcome]:
    """Run the same loop as `record`, and keep only the result."""
    settings = settle(method, dataset, options)
    run = METHODS[method].run(dataset, settings)
    latest: deque[Step] = deque(maxlen=1)
    pocket: list[tuple[int, Vector]] = []

    def keep_best(step: Step) -> None:
        latest.append(step)
        mistakes = dataset.mistakes(run.tidy(step[0]))
        if not pocket or mistakes < pocket[0][0]:
            pocket[:] = [(mistakes, step[0])]

    outcome = drive(run, settings.max_steps, keep_best if settings.pocket else latest.append)
    return run.tidy(pocket[0][1] if pocket and outcome != Outcome.CONVERGED else latest[0][0]), outcome
