"""The fields that steps have gained within format 1, worked out for files that were saved without them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from linclass_core.analysis.pocket import Pocket
from linclass_core.methods import lms, perceptron
from linclass_core.numerics.passes import orders
from linclass_core.steps import Steps


def missing_columns(steps: Steps[Any], settings: object) -> dict[str, Sequence[Any]]:
    found: dict[str, Sequence[Any]] = {}
    if isinstance(settings, lms.Options) and "rate" not in steps.columns:
        found["rate"] = [0.0, *map(settings.rate_at, range(len(steps) - 1))]
    if isinstance(settings, perceptron.Options):
        if "size" not in steps.columns:
            found["size"] = [0.0, *(_size(steps, k, settings) for k in range(1, len(steps)))]
        if "pass_number" not in steps.columns and settings.rule != "batch":
            found["pass_number"] = _pass_numbers(steps, settings)
        if settings.pocket and steps.columns["pocket"][0] is None:
            found["pocket"] = Pocket(steps.dataset).offer(steps.path)
    return found


def _size(steps: Steps[Any], k: int, settings: perceptron.Options) -> float:
    if settings.rule != "relaxation":
        return settings.rate
    y = steps.dataset.normalized[steps.columns["corrected"][k][0]]
    return float((steps.path[k] - steps.path[k - 1]) @ y / (y @ y))


def _pass_numbers(steps: Steps[Any], settings: perceptron.Options) -> list[int]:
    """A correction belongs to the pass in hand if that pass has yet to reach its sample."""
    passes = orders(len(steps.dataset), settings.order, settings.seed, settings.picks)
    numbers, number, ahead = [0], 0, np.zeros(0, dtype=int)
    for k in range(1, len(steps)):
        (sample,) = steps.columns["corrected"][k]
        while sample not in ahead:
            number, ahead = next(passes)
        ahead = ahead[:0] if settings.order == "restart" else ahead[int((ahead == sample).argmax()) + 1 :]
        numbers.append(number)
    return numbers
