"""New features that are products of the old. A map is parsed, and never evaluated as code."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, groupby
from math import comb, prod

import numpy as np

from linclass_core.data.limits import MAX_FEATURES, MAX_VALUE
from linclass_core.errors import InputError
from linclass_core.numerics.arrays import Matrix, Vector
from linclass_core.numerics.rounding import decimal_scale

DEGREES = {"quadratic": 2, "cubic": 3}
MAX_DEGREE = 20
Product = tuple[int, ...]
"""The features that are multiplied, from 0 and in order: x₁²x₂ is (0, 0, 1)."""

_AS_TYPED = str.maketrans("₀₁₂₃₄₅₆₇₈₉×·＊，", "0123456789***,")
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")


@dataclass(frozen=True)
class FeatureMap:
    terms: tuple[tuple[Product, ...], ...]
    """Each new feature is the sum of some products. All but ‖x‖² have just one."""

    @classmethod
    def parse(cls, text: str, features: Sequence[str]) -> "FeatureMap":
        """A map's name, or products such as "x1,x2,x1*x2"."""
        size, name = len(features), text.strip().lower()
        if name == "radial":
            _check_count(size + 1, name)
            return cls((*(((j,),) for j in range(size)), tuple((j, j) for j in range(size))))
        if name in DEGREES:
            _check_count(comb(size + DEGREES[name], size) - 1, name)
            degrees = range(1, DEGREES[name] + 1)
            products = [each for degree in degrees for each in combinations_with_replacement(range(size), degree)]
        else:
            products = _products(text, features)
        return cls(tuple((each,) for each in products))

    @classmethod
    def named(cls, names: Sequence[str], features: int) -> "FeatureMap":
        """The inverse of `names`."""
        plain = [f"x{j + 1}" for j in range(features)]
        return cls(tuple(tuple(_products(name.replace("+", ","), plain)) for name in names))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple("+".join(map(_name, term)) for term in self.terms)

    def apply(self, samples: Matrix) -> Matrix:
        """The new features. Products of short decimals are those that a student gets by hand."""
        scales = [decimal_scale(column) for column in samples.T]
        with np.errstate(over="ignore", invalid="ignore"):
            mapped = np.column_stack([_value(term, samples, scales) for term in self.terms])
        if not (np.abs(mapped) <= MAX_VALUE).all():
            raise InputError(f"--map makes values above {MAX_VALUE:g}; use --standardize, or lower powers.")
        return mapped


def powers(product: Product) -> list[tuple[int, int]]:
    """Each feature of a product, with its exponent."""
    return [(feature, len(list(repeats))) for feature, repeats in groupby(product)]


def _name(product: Product) -> str:
    return "*".join(f"x{feature + 1}" + (f"^{power}" if power > 1 else "") for feature, power in powers(product))


def _value(term: tuple[Product, ...], samples: Matrix, scales: list[float]) -> Vector:
    value = np.sum([samples[:, product].prod(axis=1) for product in term], axis=0)
    places = [prod(scales[j] for j in product) for product in term]
    if min(places) and max(places) * np.abs(value).max(initial=1) < 1e13:
        value = np.rint(value * max(places)) / max(places)
    return np.asarray(value + 0.0)


def _check_count(count: int, name: str) -> None:
    if count > MAX_FEATURES:
        raise InputError(
            f"--map {name} makes {count:,} features and the limit is {MAX_FEATURES}; "
            "choose fewer with --features, or name the products that you want."
        )


def _products(text: str, features: Sequence[str]) -> list[Product]:
    """The columns' own names count if every factor is one; otherwise x1 is the first feature."""
    plain = re.sub("[⁰¹²³⁴-⁹]+", lambda found: "^" + found[0].translate(_RAISED), text.translate(_AS_TYPED))
    terms = [_factors(term, features) for term in plain.replace("**", "^").split(",")]
    _check_count(len(terms), "with these products")
    places = {name: j for j, name in enumerate(features)}
    if any(name not in places for term in terms for name, _ in term):
        places |= {f"x{j + 1}": j for j in range(len(features))} | ({"x": 0} if len(features) == 1 else {})
    products = []
    for term in terms:
        for name, _ in term:
            if name not in places:
                last = "" if len(features) == 1 else f" to x{len(features)}"
                raise InputError(
                    f"--map cannot use {name!r:.40}. Give quadratic, cubic, radial, or products of x1{last}, "
                    "such as x1,x1^2; the bias needs no entry."
                )
        if not all(power for _, power in term) or sum(power for _, power in term) > MAX_DEGREE:
            raise InputError(f"--map takes products of degree 1 to {MAX_DEGREE}.")
        products.append(tuple(sorted(places[name] for name, power in term for _ in range(power))))
        if products[-1] in products[:-1]:
            raise InputError(f"--map names {_name(products[-1])} twice.")
    return products


def _factors(term: str, features: Sequence[str]) -> list[tuple[str, int]]:
    """Names and exponents. On paper x1x2 needs no sign between its factors."""
    if term.strip() not in features and re.fullmatch(r"(\s*x\d+(\^\d+)?)+\s*", term):
        term = re.sub(r"(?<=\d)\s*x", "*x", term)
    factors = []
    for factor in term.split("*"):
        found = re.fullmatch(r"(.*?)\s*\^\s*([0-9]{1,6})", factor.strip())
        factors.append((found[1], int(found[2])) if found else (factor.strip(), 1))
    return factors
