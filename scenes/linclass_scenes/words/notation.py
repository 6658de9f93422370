"""The symbols of four textbooks. Samples are given by index and printed from 1."""

from dataclasses import dataclass, replace

import numpy as np

from linclass_core.arrays import Matrix, Vector
from linclass_scenes.words import numbers
from linclass_scenes.words.numbers import SUBSCRIPT
from linclass_scenes.words.text import Math, Tone

_CODES = {"ρ": "rho", "η": "eta", "ŵ": "hat(w)", "x̂": "hat(x)"}


def symbol(letter: str, subscript: int | str | None = None) -> Math:
    code = _CODES.get(letter, letter)
    if subscript is None:
        return Math(code, letter)
    return Math(f"{code}_({subscript})", letter + str(subscript).translate(SUBSCRIPT))


def at_step(name: Math, step: int | str | None) -> Math:
    return name if step is None else Math(f"{name}({step})", f"{name.plain}({step})")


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

    def _vector(self, letter: str, subscript: int | str | None = None) -> Math:
        name = symbol(letter, subscript)
        return Math(name.code.replace(letter, f"bold({letter})", 1), name.plain) if self.bold else name

    def a(self, step: int | str | None = None) -> Math:
        """The augmented weights."""
        return at_step(self._vector(self.weights), step).toned(Tone.WEIGHTS)

    def augmented(self, index: int | None = None) -> Math:
        return self._vector(self.sample, None if index is None else index + 1)

    def y(self, index: int | str = "i", label: int = 0) -> Math:
        """A normalized sample, in its class's colour if the label is given."""
        number = index if isinstance(index, str) else index + 1
        name = self._vector(self.sample, number)
        if self.keeps_labels:
            name = Math(f"y_({number}) {name}", symbol("y", number).plain + name.plain)
        return name.toned(Tone.of_class(label)) if label else name

    def score(self, step: int | str | None = None, index: int | str = "i", label: int = 0) -> Math:
        """aᵀy: a sample's margin."""
        a = self.a(step)
        if not self.keeps_labels:
            y = self.y(index, label)
            return Math(f"{a}^T {y}", f"{a.plain}ᵀ{y.plain}")
        number = index if isinstance(index, str) else index + 1
        sign, x = (symbol(c, number).toned(Tone.of_class(label) if label else Tone.TEXT) for c in "yx")
        w, b = (at_step(symbol(c), step).toned(Tone.WEIGHTS) for c in "wb")
        return Math(f"{sign} ({w} dot {x} + {b})", f"{sign.plain}({w.plain}·{x.plain} + {b.plain})")

    def b(self, step: int | str | None = None) -> Math:
        """The vector of target margins."""
        return at_step(symbol(self.target), step)

    def e(self, step: int | str | None = None) -> Math:
        return at_step(symbol("e"), step)

    @property
    def Y(self) -> Math:
        return symbol(self.rows)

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

    def component(self, index: int, features: int) -> Math:
        """The name of one weight; index 0 is the bias."""
        if self.keeps_labels:
            return symbol("w", index if features > 1 else None) if index else symbol("b")
        return symbol(self.weights, index or (features + 1 if self.bias_last else 0))

    def spelled_out(self, letter: str, features: int, extra: str) -> str:
        """(1, x₁, x₂) or the like, with `extra` in the place of the bias."""
        names = [symbol(letter, j + 1 if features > 1 else None) for j in range(features)]
        parts = [str(name) for name in numbers.abbreviated(names, 3)]
        return "(" + ", ".join([*parts, extra] if self.bias_last else [extra, *parts]) + ")"

    def ordered(self, values: Matrix) -> Matrix:
        """Bias-first vectors in the book's order."""
        return np.roll(values, -1, axis=-1) if self.bias_last else values

    def bias_first(self, values: Vector) -> Vector:
        """The inverse of `ordered`."""
        return np.roll(values, 1) if self.bias_last else values

    def vector(self, values: Vector, most: int = 5, digits: int = 4) -> Math:
        """Bias-first weights, or an augmented sample, as the book prints them."""
        return numbers.vector(self.ordered(values), most, digits)

    def symbols(self) -> dict[str, Math]:
        """What a caption may mention by name."""
        Y, a = self.Y, self.a()
        return {
            "a": a,
            "y": self.y(),
            "Y": Y,
            "Ya": Math(f"{Y} {a}", Y.plain + a.plain),
            "b": self.b(),
            "e": self.e(),
            "rho": self.rho,
            "eta": self.eta,
            "margin": self.margin,
            "score": self.score(),
            "w": symbol("w").toned(Tone.WEIGHTS),
            "J": symbol("J"),
            "Jp": symbol("J", "p"),
            "Sw": symbol("S", "w"),
        }


_TOU = Notation("w", "x", "X", "c", "c", least_margin="T", bias_last=True, bold=True)
BOOKS = {
    "bian": Notation(),
    "duda": Notation(step_size="η"),
    "tou": _TOU,
    # The letter b is Li Hang's bias, so targets and the margin take other letters.
    "li-hang": replace(Notation("ŵ", "x̂", "Z", "η", "η", "t", "m"), bias_last=True, keeps_labels=True),
}
