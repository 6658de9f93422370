"""The kinds of option. Each is a type with a check, so a method's `Options` says all there is to say about them."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields
from numbers import Integral, Real
from typing import Annotated, Any, ClassVar

import numpy as np

from linclass_core.data.limits import MAX_VALUE
from linclass_core.data.multi import AnyDataset
from linclass_core.errors import InputError
from linclass_core.numerics.arrays import Vector, read_only

USUAL_STEPS = 10_000
MAX_STEPS = 1_000_000
MAX_SEED = 2**32 - 1
MAX_WEIGHTS = 20_000_000
"""The most numbers that a trace may hold as weights: steps × (features + 1)."""

Check = Callable[[str, Any, AnyDataset], object]
"""From an option's name, its given value and the data, to the value that a method uses."""


@dataclass(frozen=True)
class BaseOptions:
    """The options of a run. `start` has the bias first; `picks` counts samples from 1."""

    unlisted: ClassVar[tuple[str, ...]] = ()
    """Settings that the command line has no option for."""

    @classmethod
    def names(cls) -> tuple[str, ...]:
        return tuple(field.name for field in fields(cls))

    @classmethod
    def checked(cls, given: Mapping[str, Any], dataset: AnyDataset) -> dict[str, Any]:
        """The given options as the types that the fields hold, or an error that names the one at fault."""
        kinds: dict[str, Any] = {field.name: field.type for field in fields(cls)}
        values = {}
        for name, value in given.items():
            (check,) = kinds[name].__metadata__
            values[name] = check(name, value, dataset)
        if values.get("targets") == "random":
            values["targets"] = random_targets(len(dataset), values.get("seed", 0))
        return values

    def as_given(self) -> dict[str, Any]:
        """The options that lead to these settings."""
        return {name: getattr(self, name) for name in self.names()}


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def require(holds: object, name: str, rule: str) -> None:
    if not holds:
        raise InputError(f"{flag(name)} {rule}.")


def most_steps(dataset: AnyDataset) -> int:
    return min(MAX_STEPS, MAX_WEIGHTS // math.prod(dataset.weight_shape))


def is_quick(dataset: AnyDataset, steps: int) -> bool:
    """Whether scoring every sample at each of so many steps takes no more than about a second."""
    return steps * len(dataset) * math.prod(dataset.weight_shape) <= 1e9


def longer_run(dataset: AnyDataset, max_steps: int) -> list[dict[str, Any]]:
    """The option for ten times the steps, where that is allowed and quick to try."""
    steps = min(max(10 * max_steps, USUAL_STEPS), most_steps(dataset))
    return [{"max_steps": steps}] if max_steps < steps <= 200_000 and is_quick(dataset, steps) else []


def first_weights(start: tuple[float, ...] | None, dataset: AnyDataset) -> Vector:
    return np.array(start) if start else np.zeros(dataset.dimension + 1)


def target_vector(targets: tuple[float, ...], dataset: AnyDataset) -> Vector:
    """b, with one entry for each sample."""
    return read_only(np.full(len(dataset), targets, dtype=float))


def random_targets(count: int, seed: int) -> tuple[float, ...]:
    """Positive targets with one decimal. RandomState promises the same numbers in every numpy release."""
    return tuple((np.random.RandomState(seed).randint(1, 31, count) / 10).tolist())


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


def numbers(name: str, value: Any) -> tuple[float, ...]:
    return tuple(_number(name, item) for item in _several(value))


def rows_of_numbers(name: str, value: Any) -> list[tuple[float, ...]]:
    """One list of numbers, or several."""
    items = list(_several(value))
    has_rows = bool(items) and isinstance(items[0], Iterable) and not isinstance(items[0], str)
    return [numbers(name, row) for row in (items if has_rows else [items])]


def choice(choices: tuple[str, ...]) -> Check:
    return lambda name, value, _: one_of(name, value, choices)


def weights(name: str, value: Any, dataset: AnyDataset) -> tuple[float, ...]:
    """Without a bias, its 0 may be left out."""
    given, size = numbers(name, value), dataset.free_weights
    if not dataset.has_bias and len(given) == size + 1 and given[0] == 0:
        return given
    each = "one for each feature and the bias" if dataset.has_bias else "one for each feature under --no-bias"
    require(len(given) == size, name, f"needs {size} numbers, {each}, not {len(given)}")
    return given if dataset.has_bias else (0.0, *given)


def _number(name: str, value: Any) -> float:
    is_number = isinstance(value, Real)
    require(is_number and abs(value) <= MAX_VALUE, name, f"takes finite numbers up to {MAX_VALUE:g}, not {value!r}")
    return float(value)


def _several(value: Any) -> Iterable[Any]:
    return value if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def _positive(name: str, value: Any, _: AnyDataset) -> float:
    require(_number(name, value) >= 1 / MAX_VALUE, name, f"must be above 0 (at least {1 / MAX_VALUE:g}), not {value}")
    return float(value)


def _not_negative(name: str, value: Any, _: AnyDataset) -> float:
    require(_number(name, value) >= 0, name, f"must be 0 or more, not {value}")
    return float(value)


def _picks(name: str, value: Any, dataset: AnyDataset) -> tuple[int, ...]:
    return tuple(whole(name, pick, 1, len(dataset)) for pick in _several(value))


def _targets(name: str, value: Any, dataset: AnyDataset) -> tuple[float, ...] | str:
    if isinstance(value, str) and value == "random":
        return value
    targets, count = numbers(name, value), len(dataset)
    require(len(targets) in (1, count), name, f"needs one number, or one for each of the {count:,} samples")
    require(min(targets) >= 1 / MAX_VALUE, name, "must all be above 0")
    return targets


def _priors(name: str, value: Any, _: AnyDataset) -> tuple[float, ...]:
    priors = numbers(name, value)
    fits = len(priors) == 2 and min(priors) > 0 and math.isclose(sum(priors), 1, abs_tol=0.011)
    require(fits, name, "needs two numbers above 0 that add up to 1, such as 0.7,0.3")
    return priors


Weights = Annotated[tuple[float, ...] | None, weights]
Positive = Annotated[float, _positive]
Cost = Annotated[float | None, _positive]
NotNegative = Annotated[float, _not_negative]
StepLimit = Annotated[int, lambda name, value, dataset: whole(name, value, 0, most_steps(dataset))]
Seed = Annotated[int, lambda name, value, _: whole(name, value, 0, MAX_SEED)]
Switch = Annotated[bool, lambda name, value, _: switch(name, value)]
Picks = Annotated[tuple[int, ...], _picks]
Targets = Annotated[tuple[float, ...], _targets]
Priors = Annotated[tuple[float, ...], _priors]
