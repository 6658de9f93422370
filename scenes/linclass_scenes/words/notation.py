"""The symbols of four textbooks. Samples are given by index and printed from 1."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

import numpy as np

from linclass_core.numerics.arrays import Indices, Matrix, Vector
from linclass_scenes.words import numbers
from linclass_scenes.words.numbers import SUBSCRIPT
from linclass_scenes.words.templates import fill
from linclass_scenes.words.text import Math, Tone

T = TypeVar("T")
_CODES = {"ρ": "rho", "η": "eta", "ŵ": "hat(w)", "x̂": "hat(x)"}


def symbol(letter: str, subscript: int | str | None = None) -> Math:
    code = _CODES.get(letter, letter)
    if subscript is None:
        return Math(code, letter)
    return Math(f"{code}_({subscript})", letter + str(subscript).translate(SUBSCRIPT))


def sample_symbol(index: int) -> Math:
    """One sample's features, bold to tell it from the feature with the same number."""
    name = symbol("x", index + 1)
    return Math(name.code.replace("x", "bold(x)"), name.plain)


def at_step(name: Math, step: int | str | None) -> Math:
    return name if step is None else Math(f"{name.code}({step})", f"{name.plain}({step})")


def _pair(first: int, second: int | None) -> str:
    return f"{first},{second}" if second == 10 else f"{first}{second or ''}"


def _subscript(index: int | str) -> int | str:
    return index if isinstance(index, str) else int(index) + 1


@dataclass(frozen=True)
class Notation:
    weights: str = "a"
    sample: str = "y"
    rows: str = "Y"
    step_size: str = "ρ"
    target_step_size: str = "η"
    target: str = "b"
    least_margin: str = "b"
    bias_last: bool = False
    bold: bool = False
    """For a book whose vectors have the same letters as their components."""
    keeps_labels: bool = False
    """Whether the book multiplies by a label yᵢ = ±1 where the others negate class 2."""
    counts_tests: bool = False
    """Whether the book starts at w(1) and moves its k on with every sample that is presented."""
    has_bias: bool = True
    """This and the next belong to one run; see `Script.about`."""
    presented: Indices | None = field(default=None, compare=False)
    """For each step, how many samples had been presented by then."""

    def number(self, step: int | str | None) -> int | str | None:
        """The book's k for the weights of a step. Text, such as "k", stands as it is."""
        if step is None or isinstance(step, str) or not self.counts_tests:
            return step
        return 1 + int(step if self.presented is None else self.presented[step])

    def before(self, step: int) -> str:
        """The book's k for the weights that this step corrects, to pass for a step."""
        return str(int(self.number(step) or 0) - 1)

    def math(self, template: str, *values: Math | float, **named: Math | float) -> Math:
        """A formula. Named blanks that are not filled take the book's symbols."""
        return fill(template, *map(_as_math, values), **self.symbols | {key: _as_math(v) for key, v in named.items()})

    def _vector(self, letter: str, subscript: int | str | None = None) -> Math:
        if not self.has_bias:  # A hat marks an augmented vector.
            letter = {"ŵ": "w", "x̂": "x"}.get(letter, letter)
        name = symbol(letter, subscript)
        return Math(name.code.replace(letter, f"bold({letter})", 1), name.plain) if self.bold else name

    def a(self, step: int | str | None = None) -> Math:
        """The augmented weights."""
        return at_step(self._vector(self.weights), self.number(step)).toned(Tone.WEIGHTS)

    def a_of(self, label: int, step: int | str | None = None) -> Math:
        """One class's weights in a machine, in its colour."""
        return at_step(self._vector(self.weights, label), self.number(step)).toned(Tone.of_class(label))

    def g_of(self, first: int, second: int | None = None) -> Math:
        """The function of one class, or of a pair."""
        return symbol("g", _pair(first, second)).toned(Tone.WEIGHTS if second else Tone.of_class(first))

    def a_of_function(self, first: int, second: int | None) -> Math:
        """That function's weights."""
        return self._vector(self.weights, _pair(first, second)).toned(Tone.WEIGHTS if second else Tone.of_class(first))

    def augmented(self, index: int | None = None) -> Math:
        return self._vector(self.sample, None if index is None else index + 1)

    def y(self, index: int | str = "i", label: int = 0) -> Math:
        """A normalized sample, in its class's colour if the label is given."""
        name = self._vector(self.sample, _subscript(index))
        if self.keeps_labels:
            name = fill("{}{}", symbol("y", _subscript(index)), name)
        return name.toned(Tone.of_class(label)) if label else name

    def score(self, step: int | str | None = None, index: int | str = "i", label: int = 0) -> Math:
        """aᵀy: a sample's margin."""
        if not self.keeps_labels:
            return fill("{}ᵀ{}", self.a(step), self.y(index, label))
        tone = Tone.of_class(label) if label else Tone.TEXT
        sign, x = (symbol(letter, _subscript(index)).toned(tone) for letter in "yx")
        w, b = (at_step(symbol(letter), self.number(step)).toned(Tone.WEIGHTS) for letter in "wb")
        return fill("{}({}·{} + {})", sign, w, x, b) if self.has_bias else fill("{}({}·{})", sign, w, x)

    def b(self, step: int | str | None = None) -> Math:
        """The vector of target margins."""
        return at_step(symbol(self.target), self.number(step))

    def target_of(self, index: int | str) -> Math:
        return symbol(self.target, _subscript(index))

    def e(self, step: int | str | None = None) -> Math:
        return at_step(symbol("e"), self.number(step))

    def error_of(self, index: int | str) -> Math:
        return symbol("e", _subscript(index))

    @property
    def w(self) -> Math:
        """The weights without the bias. It has a star in a book where w is already the augmented weights."""
        return (Math("w^*", "w*") if self.weights == "w" else symbol("w")).toned(Tone.WEIGHTS)

    @property
    def rho(self) -> Math:
        """The rate of the perceptron and of LMS."""
        return symbol(self.step_size)

    @property
    def eta(self) -> Math:
        """The rate of Ho-Kashyap."""
        return symbol(self.target_step_size)

    @property
    def margin(self) -> Math:
        return symbol(self.least_margin)

    def bias(self, features: int) -> Math:
        name = symbol("b") if self.keeps_labels else symbol("w", features + 1 if self.bias_last else 0)
        return name.toned(Tone.WEIGHTS)

    def component(self, index: int, features: int) -> Math:
        """The name of one weight; index 0 is the bias."""
        if self.keeps_labels:
            return symbol("w", index if features > 1 else None) if index else symbol("b")
        return symbol(self.weights, index or (features + 1 if self.bias_last else 0))

    def spelled_out(self, letter: str, features: int, extra: Math) -> Math:
        """(1, x₁, x₂) or the like, with `extra` in the place of the bias."""
        names = [symbol(letter, j + 1 if features > 1 else None) for j in range(features)]
        return numbers.bracketed(self.in_order([extra, *numbers.abbreviated(names, 3)]))

    def ordered(self, values: Matrix) -> Matrix:
        """Bias-first vectors in the book's order, and without a bias that the run does not have."""
        if not self.has_bias:
            return values[..., 1:]
        return np.roll(values, -1, axis=-1) if self.bias_last else values

    def in_order(self, items: Sequence[T]) -> list[T]:
        """`ordered`, for a list."""
        if not self.has_bias:
            return list(items[1:])
        return [*items[1:], items[0]] if self.bias_last else list(items)

    def bias_first(self, values: Vector) -> Vector:
        """The inverse of `ordered`."""
        return np.roll(values, 1) if self.bias_last else values

    def vector(self, values: Vector, most: int = 5) -> Math:
        """An augmented vector as the book prints it."""
        return numbers.vector(self.ordered(values), most)

    @cached_property
    def symbols(self) -> dict[str, Math]:
        """What a formula or a caption may mention by name."""
        Y = symbol(self.rows)
        return {
            "a": self.a(),
            "y": self.y(),
            "other_y": self.y("j"),
            "augmented": self.augmented(),
            "label": symbol("y", "i"),
            "squared_length": fill("‖{}‖²", self.y()),
            "Y": Y,
            "Ya": fill("{}{}", Y, self.a()),
            "b": self.b(),
            "target": self.target_of("i"),
            "e": self.e(),
            "rho": self.rho,
            "eta": self.eta,
            "margin": self.margin,
            "score": self.score(),
            "w": self.w,
            "g": fill("g(x)").toned(Tone.WEIGHTS),
            "G": fill("Gᵢⱼ"),
            "J": symbol("J"),
            "Jp": fill("Jₚ"),
            "Js": fill("Jₛ"),
            "Sw": symbol("S", "w"),
            "m1": symbol("m", 1).toned(Tone.FIRST),
            "m2": symbol("m", 2).toned(Tone.SECOND),
        }


def _as_math(value: Math | float) -> Math:
    return value if isinstance(value, Math) else numbers.number(value)


BOOKS = {
    "bian": Notation(),
    "duda": Notation(step_size="η"),
    "tou": Notation(
        weights="w",
        sample="x",
        rows="X",
        step_size="c",
        target_step_size="c",
        least_margin="T",
        bias_last=True,
        bold=True,
        counts_tests=True,
    ),
    # The letter b is Li Hang's bias, so targets and the margin take other letters.
    "li-hang": Notation(
        weights="ŵ",
        sample="x̂",
        rows="Z",
        step_size="η",
        target="t",
        least_margin="m",
        bias_last=True,
        keeps_labels=True,
    ),
}
