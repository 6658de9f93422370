"""Weights that stand beside a verdict or a picture. Their printed digits put every sample on its true side."""

from dataclasses import dataclass

from linclass_core import AnyDataset, AnyTrace, Dataset, MultiDataset
from linclass_core.data.feature_map import Product, powers
from linclass_core.numerics.arrays import Matrix, Vector
from linclass_core.numerics.digits import Printed, printed_machine, printed_weights
from linclass_scenes.words import numbers
from linclass_scenes.words.notation import Notation, symbol
from linclass_scenes.words.numbers import SUPERSCRIPT
from linclass_scenes.words.templates import fill
from linclass_scenes.words.text import Math


def feature_symbols(count: int) -> list[Math]:
    return [symbol("x", j + 1) for j in range(count)] if count > 1 else [symbol("x")]


def mapped_symbols(dataset: AnyDataset) -> list[Math]:
    """Each feature that a method sees, in terms of the inputs: x₁, x₂, x₁x₂ and so on."""
    plain = feature_symbols(dataset.inputs.dimension)
    if not dataset.feature_map:
        return plain

    def power(feature: int, exponent: int) -> Math:
        if exponent == 1:
            return plain[feature]
        return Math(f"{plain[feature].code}^({exponent})", plain[feature].plain + str(exponent).translate(SUPERSCRIPT))

    def term(products: tuple[Product, ...]) -> Math:
        if len(products) > 1:
            return fill("‖x‖²")
        return numbers.separated((power(*each) for each in powers(products[0])), " ", "")

    return [term(products) for products in dataset.feature_map.terms]


@dataclass(frozen=True)
class PrintedWeights:
    values: list[Printed]
    """Bias first."""
    sign: Math
    """= or ≈"""
    notation: Notation
    features: list[Math]

    @classmethod
    def of(cls, dataset: Dataset, weights: Vector, notation: Notation) -> "PrintedWeights":
        return cls._of(list(printed_weights(dataset, weights)), weights, dataset, notation)

    @classmethod
    def rows(cls, dataset: MultiDataset, weights: Matrix, notation: Notation) -> list["PrintedWeights"]:
        """A machine's, with the digits that it takes to decide every sample as the true weights do."""
        printed = printed_machine(dataset, weights)
        return [cls._of(values, row, dataset, notation) for values, row in zip(printed, weights, strict=True)]

    @classmethod
    def _of(cls, values: list[Printed], weights: Vector, dataset: AnyDataset, notation: Notation) -> "PrintedWeights":
        pairs = zip(values, weights.tolist(), strict=True)
        is_whole = all(abs(float(shown) - true) <= 1e-13 * abs(true) for shown, true in pairs)
        # Thirteen digits or more agree that closely whether they are the whole number or not.
        is_long = any(len(numbers.printed(value).plain) > 13 for value in values)
        return cls(
            values, numbers.EQUAL if is_whole and not is_long else numbers.ABOUT, notation, mapped_symbols(dataset)
        )

    @classmethod
    def in_file_units(cls, trace: AnyTrace, notation: Notation) -> "PrintedWeights":
        """The result, for the features as they were before any standardizing."""
        dataset = trace.dataset
        weights = dataset.scaling.original_weights(trace.weights) if dataset.scaling else trace.weights
        return cls.of(dataset.in_file_units, weights, notation)

    def vector(self, most: int | None = None) -> Math:
        entries = self.notation.in_order([numbers.printed(value) for value in self.values])
        return numbers.bracketed(numbers.abbreviated(entries, most or len(entries)))

    def stated(self, name: Math, most: int | None = None) -> Math:
        return fill("{} {} {}", name, self.sign, self.vector(most))

    def terms(self) -> list[Math]:
        """g(x) term by term, each after the first with its sign."""
        names: list[Math | None] = [None, *self.features]
        terms: list[Math] = []
        for value, name in self.notation.in_order(list(zip(self.values, names, strict=True))):
            if not value:
                continue
            term = numbers.printed(value if value > 0 else -value)
            if name and term.plain == "1":
                term = name
            elif name:
                term = fill("({}){}" if "/" in term.plain else "{} {}" if "×" in term.plain else "{}{}", term, name)
            if terms:
                terms.append(fill("+ {}" if value > 0 else "− {}", term))
            else:
                terms.append(term if value > 0 else fill("−{}", term))
        return terms or [numbers.number(0)]

    def function(self, name: Math | None = None) -> Math:
        """g(x) = …"""
        return fill("{}(x) {} {}", name or symbol("g"), self.sign, numbers.separated(self.terms(), " ", " "))
