"""Sums that add up as printed."""

from collections.abc import Callable
from typing import Any

import numpy as np

from linclass_scenes.words.numbers import equals
from linclass_scenes.words.text import Math


def as_printed(rule: Callable[..., Any], result: Any, *terms: Any) -> tuple[Math, Any, list[Any]]:
    """= or ≈, with the result and the terms at the fewest digits for which `rule(*terms)` still gives the result.

    Values may be numbers or vectors. Short ones stay whole, and none that is not 0 becomes 0.
    """
    sign = equals(result, *terms)
    if sign.plain == "=":
        return sign, result, list(terms)
    for digits in range(4, 7):
        short = [_significant(term, digits) for term in terms]
        printed = np.asarray(rule(*short))
        for result_digits in (digits, digits - 1, digits - 2):
            if np.array_equal(_significant(printed, result_digits), _significant(result, result_digits)):
                return sign, _significant(result, result_digits), short
    return sign, _significant(result, 3), [_significant(term, 6) for term in terms]


def _significant(values: Any, digits: int) -> Any:
    return np.vectorize(lambda value: float(f"{value:.{digits - 1}e}") + 0.0)(values)[()]
