"""Sums that add up as printed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from linclass_core.numerics.digits import SHORT_DIGITS, to_digits
from linclass_scenes.words import numbers
from linclass_scenes.words.text import Math


@dataclass(frozen=True)
class Sum:
    sign: Math
    """= or ≈"""
    result: Any
    terms: list[Any]


def as_printed(rule: Callable[..., Any], result: Any, *terms: Any) -> Sum:
    """The result and the terms at the fewest digits for which `rule(*terms)` still gives the result.

    Values may be numbers or vectors. Short ones stay whole, and none that is not 0 becomes 0.
    """
    if numbers.equals(result, *terms) == numbers.EQUAL:
        return Sum(numbers.EQUAL, result, list(terms))
    for digits in range(3, SHORT_DIGITS + 1):
        short = [_significant(term, digits) for term in terms]
        worked = np.asarray(rule(*short))
        for result_digits in (digits, digits - 1) if digits < 6 else (digits, 5, 4, 3):
            if np.array_equal(_significant(worked, result_digits), _significant(result, result_digits)):
                return Sum(numbers.ABOUT, _significant(result, result_digits), short)
    return Sum(numbers.ABOUT, _significant(result, 3), short)


def _significant(values: Any, digits: int) -> Any:
    return np.vectorize(lambda value: float(to_digits(value, digits)) + 0.0)(values)[()]


def column_sum(first: float, second: float, total: float) -> tuple[bool, list[Math]]:
    """Whether it is exact, and the three numbers to one decimal place, so that the first two add up to the third."""
    values, size = (first, second, total), max(abs(first), abs(second))
    if size and not 1e-3 <= size < 1e6:
        shown = as_printed(np.add, total, first, second)
        return shown.sign == numbers.EQUAL, [numbers.number(value) for value in (*shown.terms, shown.result)]
    for decimals in range(6):
        if all(abs(round(value, decimals) - value) <= 1e-12 * size for value in values):
            return True, [numbers.fixed(value, decimals) for value in values]
    # The change keeps two digits at least, or the row would seem to add nothing.
    fewest = max(0, 2 - int(np.floor(np.log10(size))), min(6, 1 - int(np.floor(np.log10(abs(second) or size)))))
    for decimals in range(fewest, fewest + 3):
        if round(round(first, decimals) + round(second, decimals), decimals) == round(total, decimals):
            return False, [numbers.fixed(value, decimals) for value in values]
    change = round(total, fewest) - round(first, fewest)
    return False, [numbers.fixed(value, fewest) for value in (first, change, total)]
