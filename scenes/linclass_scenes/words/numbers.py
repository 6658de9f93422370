"""Numbers as a student would write them: in full where they are short, else rounded and marked with ≈."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

import numpy as np

from linclass_core.numerics.arrays import Vector
from linclass_core.numerics.digits import SHORT_DIGITS, USUAL_DIGITS, Printed, as_decimal, is_short, to_digits
from linclass_scenes.words.text import Math

SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
SUBSCRIPT = str.maketrans("0123456789ij", "₀₁₂₃₄₅₆₇₈₉ᵢⱼ")
EQUAL, ABOUT = Math("=", "="), Math("approx", "≈")
DOTS, DOTS_DOWN = Math("dots", "…"), Math("dots.v", "⋮")


def printed(value: Printed) -> Math:
    """Exactly this decimal or fraction."""
    if isinstance(value, Fraction):
        return Math(str(value).replace("/", " slash "), str(value).replace("-", "−"))
    exponent = value.adjusted()
    if not value or -5 < exponent < max(len(value.as_tuple().digits), 6):
        return _positional(f"{value:f}")
    head, power = _positional(f"{value.scaleb(-exponent):f}"), str(exponent).translate(SUPERSCRIPT)
    return Math(_unbroken(f"{head.code} times 10^({exponent})"), f"{head.plain}×10{power}")


def _unbroken(code: str) -> str:
    """One term, which a fraction bar cannot split."""
    return f'class("normal", {code})'


def _positional(text: str) -> Math:
    text = text.rstrip("0").rstrip(".") if "." in text else text
    return Math(text, text.replace("-", "−"))


def rounded(value: float, digits: int = 3) -> Math:
    """So many significant digits. A value that is not 0 never prints as 0."""
    return printed(to_digits(value, digits)) if np.isfinite(value) else Math("oo", "∞")


def number(value: float, digits: int = USUAL_DIGITS) -> Math:
    text = repr(float(value) + 0.0)
    if len(text.lstrip("-")) <= SHORT_DIGITS + 1 and "." in text and "e" not in text:
        return _positional(text)  # Most data is as short, and this is five times as quick.
    return printed(as_decimal(value, digits)) if np.isfinite(value) else rounded(value)


def factor(value: float) -> Math:
    """A number in a product or after a sign: in brackets if it is negative."""
    return bracketed([number(value)]) if value < 0 else number(value)


def fixed(value: float, decimals: int) -> Math:
    """With its trailing zeros, so that the points in a column line up."""
    text = f"{round(value, decimals) + 0.0:.{decimals}f}"
    return Math(text, text.replace("-", "−"))


def equals(*values: float | Vector) -> Math:
    """= where all these values print in full, ≈ where any is rounded."""
    return EQUAL if all(is_short(value) for group in values for value in np.ravel(group).tolist()) else ABOUT


def abbreviated(items: Sequence[Math], most: int) -> list[Math]:
    return list(items) if len(items) <= most else [*items[: most - 2], DOTS, items[-1]]


def separated(items: Iterable[Math], code: str, plain: str) -> Math:
    some = list(items)
    return Math(code.join(item.code for item in some), plain.join(item.plain for item in some))


def summed(terms: Iterable[Math]) -> Math:
    return separated(terms, " + ", " + ")


def bracketed(items: Iterable[Math]) -> Math:
    inside = separated(items, ", med ", ", ")
    return Math(f"({inside.code})", f"({inside.plain})")


def vector(values: Vector, most: int = 5, digits: int = USUAL_DIGITS) -> Math:
    """(1, 2, …, 9): at most `most` entries, the dots included."""
    kept = values if len(values) <= most else values[[*range(most), -1]]
    return bracketed(abbreviated([number(value, digits) for value in kept.tolist()], most))


def fitting(*vectors: Vector, room: int, digits: int = USUAL_DIGITS) -> int:
    """How many entries of each vector to print, so that together they take about `room` characters."""
    return next((most for most in (7, 6, 5, 4) if sum(len(vector(v, most, digits).plain) for v in vectors) <= room), 3)


def steady(value: float, largest: float) -> Math:
    """A changing number padded to one width, with fixed decimals where they suit, so that digits stay put."""
    if not 0.01 <= largest < 1e5:
        shown, width = rounded(value), 6.0
    else:
        decimals = max(0, 2 - int(np.floor(np.log10(largest))))
        shown = fixed(value, decimals) if round(value, decimals) or not value else rounded(value, 1)
        width = 0.5 * len(f"{largest:.{decimals}f}")
    return Math(f"{shown.code} #h({max(width - 0.5 * len(shown.plain), 0)}em)", shown.plain)


def abbreviated_rows(rows: Sequence[Sequence[Math]], most: int) -> list[list[Math]]:
    """With dots for the rows and columns past `most`."""
    kept = [abbreviated(row, most) for row in rows]
    if len(kept) > most:
        kept[most - 2 : -1] = [[DOTS_DOWN] * len(kept[0])]
    return kept


def matrix(rows: Sequence[Sequence[Math]], most: int = 5) -> Math:
    """In square brackets."""
    kept = abbreviated_rows(rows, most)
    body = separated((separated(row, ", ", " ") for row in kept), "; ", "; ")
    return Math(f'display(mat(delim: "[", align: #right, column-gap: #0.7em, {body.code}))', f"[{body.plain}]")
