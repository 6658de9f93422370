"""The options of a run, and the checks that do not depend on the method."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np

from linclass_core.arrays import Vector
from linclass_core.dataset import MAX_VALUE, Dataset
from linclass_core.errors import InputError

MAX_STEPS = 1_000_000
MAX_WEIGHTS = 20_000_000
"""The most numbers that a trace may hold as weights: steps × (features + 1)."""

CHOICES = {
    "rule": ("single", "batch", "relaxation"),
    "order": ("cyclic", "restart", "random"),
    "stop": ("tolerance", "separated"),
    "threshold": ("midpoint", "weighted", "prior", "scan"),
}


@dataclass(frozen=True)
class Settings:
    """Every option of every method. `start` has the bias first; `picks` counts samples from 1."""

    start: tuple[float, ...] | None = None
    rate: float = 1.0
    decay: float = 0.0
    """LMS uses rate / (1 + decay · k) at step k."""
    max_steps: int = 10_000
    margin: float = 0.0
    rule: str = "single"
    order: str = "cyclic"
    picks: tuple[int, ...] = ()
    pocket: bool = False
    dual: bool = False
    targets: tuple[float, ...] = (1.0,)
    tolerance: float = 0.001
    stop: str = "tolerance"
    threshold: str = "midpoint"
    priors: tuple[float, ...] = (0.5, 0.5)
    seed: int = 0

    def first_weights(self, dataset: Dataset) -> Vector:
        return np.array(self.start) if self.start else np.zeros(dataset.dimension + 1)

    def target_vector(self, dataset: Dataset) -> Vector:
        """b, with one entry for each sample."""
        return np.full(len(dataset), self.targets, dtype=float)


def most_steps(dataset: Dataset) -> int:
    return min(MAX_STEPS, MAX_WEIGHTS // (dataset.dimension + 1))


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def require(holds: object, name: str, rule: str) -> None:
    if not holds:
        raise InputError(f"{flag(name)} {rule}.")


def random_targets(count: int, seed: int) -> tuple[float, ...]:
    """Positive targets with one decimal. RandomState promises the same numbers in every numpy release."""
    return tuple((np.random.RandomState(seed).randint(1, 31, count) / 10).tolist())


def checked(given: Mapping[str, Any], dataset: Dataset) -> dict[str, Any]:
    """The given options as the types that `Settings` holds, or an error that names the one at fault."""
    values: dict[str, Any] = {name: _checked(name, value, dataset) for name, value in given.items()}
    if values.get("targets") == "random":
        values["targets"] = random_targets(len(dataset), values.get("seed", Settings.seed))
    return values


def _checked(name: str, value: Any, dataset: Dataset) -> object:
    n, size = len(dataset), dataset.dimension + 1
    match name:
        case "start":
            start = _numbers(name, value)
            require(
                len(start) == size, name, f"needs {size} numbers, one for each feature and the bias, not {len(start)}"
            )
            return start
        case "rate" | "tolerance":
            require(
                _number(name, value) >= 1 / MAX_VALUE,
                name,
                f"must be above 0 (at least {1 / MAX_VALUE:g}), not {value}",
            )
            return float(value)
        case "margin" | "decay":
            require(_number(name, value) >= 0, name, f"must be 0 or more, not {value}")
            return float(value)
        case "max_steps":
            return whole(name, value, 0, most_steps(dataset))
        case "seed":
            return whole(name, value, 0, 2**32 - 1)
        case "picks":
            return tuple(whole(name, pick, 1, n) for pick in _several(value))
        case "pocket" | "dual":
            return switch(name, value)
        case "targets":
            if isinstance(value, str) and value == "random":
                return value
            targets = _numbers(name, value)
            require(len(targets) in (1, n), name, f"needs one number, or one for each of the {n:,} samples")
            require(min(targets) >= 1 / MAX_VALUE, name, "must all be above 0")
            return targets
        case "priors":
            priors = _numbers(name, value)
            fits = len(priors) == 2 and min(priors) > 0 and math.isclose(sum(priors), 1, abs_tol=0.011)
            require(fits, name, "needs two numbers above 0 that add up to 1, such as 0.7,0.3")
            return priors
    return one_of(name, value, CHOICES[name])


def one_of(name: str, value: object, choices: Iterable[str]) -> str:
    require(isinstance(value, str) and value in choices, name, f"must be one of {', '.join(choices)}, not {value!r}")
    return str(value)


def switch(name: str, value: object) -> bool:
    require(isinstance(value, bool | np.bool_), name, f"is either True or False, not {value!r}")
    return bool(value)


def whole(name: str, value: Any, least: int, most: int) -> int:
    fits = isinstance(value, Integral) and least <= int(value) <= most
    require(fits, name, f"takes whole numbers from {least:,} to {most:,}, not {value}")
    return int(value)


def _number(name: str, value: Any) -> float:
    is_number = isinstance(value, Real)
    require(is_number and abs(value) <= MAX_VALUE, name, f"takes finite numbers up to {MAX_VALUE:g}, not {value!r}")
    return float(value)


def _numbers(name: str, value: Any) -> tuple[float, ...]:
    return tuple(_number(name, item) for item in _several(value))


def _several(value: Any) -> Iterable[Any]:
    return value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
