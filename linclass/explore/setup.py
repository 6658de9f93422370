"""Everything that undo brings back, and the changes that can be made to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from linclass_core import AnyDataset, Dataset, InputError, MultiDataset
from linclass_core.choices import chosen
from linclass_core.data.limits import MAX_CLASSES
from linclass_core.method import Method
from linclass_core.numerics.arrays import Indices, Matrix, Vector
from linclass_scenes.drawing.typeset import check_glyphs

MOST_SAMPLES = 5000
MOST_VALUES = 100_000
DATA_OPTIONS = ("standardize", "map", "bias")
"""Those that change what a method sees. They stay when another method is chosen."""
WEIGHT_OPTIONS = ("start", "weights", "picks")
"""Those that only make sense for the features that they were given for."""


class Refusal(Exception):
    """A change that cannot be made. Its argument is the key of the phrase that says why."""


def check_names(data: AnyDataset) -> None:
    """Refuse names that the axes would show as empty boxes. Only a picture of up to three features has them."""
    check_glyphs("".join(data.features) if data.dimension <= 3 else "")


@dataclass(frozen=True, eq=False)
class Setup:
    data: AnyDataset
    """In the file's units."""
    name: str
    """Of the built-in set or the file that it began as."""
    source: tuple[str, ...] = ()
    """The words that give a command this data. There are none once it has been changed, nor for a dropped file."""
    method: str = "perceptron"
    options: Mapping[str, Any] = field(default_factory=dict)
    """Those that were given, as the API takes them."""
    step: int | None = None
    """None follows the result."""

    def __post_init__(self) -> None:
        if len(self.data) > MOST_SAMPLES or self.data.samples.size > MOST_VALUES:
            raise InputError(
                f"explore takes up to {MOST_SAMPLES:,} samples and {MOST_VALUES:,} values, and this data has "
                f"{len(self.data):,} samples of {self.data.dimension} features; use a part of it."
            )

    @property
    def solver(self) -> Method[Any, Any]:
        return chosen(self.method, self.data, self.options.get("scheme"))[0]

    @property
    def option_names(self) -> list[str]:
        """Those that apply."""
        own = [name for name in self.solver.options.names() if name not in self.solver.options.unlisted]
        return [*(["scheme"] if isinstance(self.data, MultiDataset) else []), *own, *DATA_OPTIONS]

    @property
    def classes(self) -> Indices:
        """Each sample's class, from 0."""
        return np.where(self.data.labels < 0, 1, self.data.labels - 1)

    @property
    def can_add_class(self) -> bool:
        return len(self.data.classes) < MAX_CLASSES

    def with_data(self, data: AnyDataset, name: str, source: tuple[str, ...] = ()) -> "Setup":
        """Options that name samples or features go with the old data."""
        options = self._without(*WEIGHT_OPTIONS, "targets", "scheme")
        if data.dimension != self.data.dimension:
            options.pop("map", None)
        return Setup(replace(data, test=None, queries=None), name, source, self.method, options)._tidied()

    def with_method(self, method: str) -> "Setup":
        options = {name: value for name, value in self.options.items() if name in DATA_OPTIONS}
        return replace(self, method=method, options=options, step=None)

    def with_defaults(self) -> "Setup":
        return replace(self, options={}, step=None)

    def with_option(self, name: str, value: object) -> "Setup":
        """None takes the option away. Picks were mistakes under the old options, and need not be under the new."""
        outdated = WEIGHT_OPTIONS if name in (*DATA_OPTIONS, "scheme") else ("picks",)
        options = self._without(name, *outdated) | ({} if value is None else {name: value})
        # The options that only the old choice took would now be refused.
        if name == "kernel":
            options = {key: each for key, each in options.items() if key not in ("gamma", "degree")}
        if self.options.get(name) == "random":
            options.pop("seed", None)
        return replace(self, options=options)._tidied()

    def with_weights(self, weights: tuple[float, ...]) -> "Setup":
        """They become the start of a method that has one. For any other, they take its place."""
        if "start" in self.option_names and not self.options.get("dual"):
            return replace(self.with_option("start", weights), step=0)
        return self.with_method("discriminant").with_option("weights", (weights,))

    def moved(self, sample: int, features: Vector) -> "Setup":
        samples = self.data.samples.copy()
        samples[sample] = features
        return self._with_samples(samples, self.classes)

    def added(self, features: Vector, kind: int) -> "Setup":
        return self._with_samples(np.vstack([self.data.samples, features]), np.append(self.classes, kind))

    def deleted(self, sample: int) -> "Setup":
        return self._with_samples(np.delete(self.data.samples, sample, axis=0), np.delete(self.classes, sample))

    def relabelled(self, sample: int) -> "Setup":
        classes = self.classes
        classes[sample] = (classes[sample] + 1) % len(self.data.classes)
        return self._with_samples(self.data.samples, classes)

    def _with_samples(self, samples: Matrix, classes: Indices) -> "Setup":
        """A class comes with its first sample and goes with its last."""
        present, classes = np.unique(classes, return_inverse=True)
        if len(present) < 2:
            raise Refusal("explore.last_sample")
        names, numbers = self.data.classes, [str(k + 1) for k in range(MAX_CLASSES + 1)]
        if list(names) == numbers[: len(names)]:
            names = tuple(numbers[: len(present)])
        else:
            spare = next(number for number in [numbers[len(names)], *numbers] if number not in names)
            names = tuple((*names, spare)[k] for k in present)
        data: AnyDataset
        if len(names) == 2:
            data = Dataset(samples, 1 - 2 * classes, names, self.data.features)
        else:
            data = MultiDataset(samples, classes + 1, names, self.data.features)
        is_alike = len(names) == len(self.data.classes)
        options = self._without("picks") if is_alike else self._without(*WEIGHT_OPTIONS, "scheme", "priors")
        return replace(self, data=data, source=(), options=options)._tidied()

    def _without(self, *names: str) -> dict[str, Any]:
        return {name: value for name, value in self.options.items() if name not in names}

    def _tidied(self) -> "Setup":
        """Without the options that no longer apply, which the page has no field to take away."""
        return replace(self, options={name: value for name, value in self.options.items() if name in self.option_names})
