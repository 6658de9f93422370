"""Numbers as a student would write them: in full where they are short, else rounded and marked with ≈."""

from collections.abc import Iterable, Sequence

import numpy as np

from linclass_core.arrays import Vector
from linclass_scenes.words.text import Math

SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
SUBSCRIPT = str.maketrans("0123456789ij", "₀₁₂₃₄₅₆₇₈₉ᵢⱼ")
EXACT_DIGITS = 8


def is_exact(value: float) -> bool:
    """Whether `number` prints all of it."""
    return abs(float(f"{value:.{EXACT_DIGITS}g}") - value) <= 1e-13 * abs(value)


def rounded(value: float, digits: int = 3) -> Math:
    """So many significant digits. A value that is not 0 never prints as 0, and whole digits are never blanked."""
    if not np.isfinite(value):
        return Math("oo", "∞")
    mantissa, power = f"{value + 0.0:.{digits - 1}e}".split("e")
    exponent = int(power)
    if -5 < exponent < max(digits, 6):
        return _decimal(f"{value + 0.0:.{max(digits - 1 - exponent, 0)}f}")
    head = _decimal(mantissa)
    return Math(f"{head} times 10^({exponent})", f"{head.plain}×10{str(exponent).translate(SUPERSCRIPT)}")


def _decimal(text: str) -> Math:
    text = text.rstrip("0").rstrip(".") if "." in text else text
    return Math(text, text.replace("-", "−"))


def number(value: float, digits: int = 4) -> Math:
    return rounded(value, EXACT_DIGITS if np.isfinite(value) and is_exact(value) else digits)


def factor(value: float) -> Math:
    """A number in a product or after a sign: in brackets if it is negative."""
    shown = number(value)
    return Math(f"({shown})", f"({shown.plain})") if value < 0 else shown


def equals(*values: float | Vector) -> Math:
    """= where all these values print in full, ≈ where any is rounded."""
    exact = all(is_exact(value) for group in values for value in np.ravel(group).tolist())
    return Math("=", "=") if exact else Math("approx", "≈")


def abbreviated(items: Sequence[Math], most: int) -> list[Math]:
    return list(items) if len(items) <= most else [*items[: most - 2], Math("dots", "…"), items[-1]]


def bracketed(items: Iterable[Math]) -> Math:
    codes, plains = zip(*((item.code, item.plain) for item in items), strict=True)
    return Math("(" + ", med ".join(codes) + ")", "(" + ", ".join(plains) + ")")


def vector(values: Vector, most: int = 5, digits: int = 4) -> Math:
    """(1, 2, …, 9): at most `most` entries, the dots included."""
    kept = values if len(values) <= most else values[[*range(most), -1]]
    return bracketed(abbreviated([number(value, digits) for value in kept.tolist()], most))


def fitting(*vectors: Vector, room: int = 84) -> int:
    """How many entries of each vector to print, so that together they take about `room` characters."""
    return next((most for most in (7, 6, 5) if sum(len(vector(v, most).plain) for v in vectors) <= room), 4)


def steady(value: float, largest: float, signed: bool = True) -> Math:
    """A changing number in a box of fixed width, with fixed decimals where they suit, so that digits stay put."""
    if not 0.01 <= largest < 1e5:
        return Math(f"#box(width: 6em, align(right, ${rounded(value)}$))", rounded(value).plain)
    decimals = max(0, 2 - int(np.floor(np.log10(largest))))
    text = f"{value + 0.0:.{decimals}f}"
    shown = Math(text, text.replace("-", "−")) if float(text) or not value else rounded(value, 1)
    width = 0.5 * len(f"{largest:.{decimals}f}") + 0.8 * signed
    return Math(f"#box(width: {width}em, align(right, box(${shown}$)))", shown.plain)


def matrix(rows: Sequence[Sequence[Math]], most: int = 5) -> Math:
    """A matrix in square brackets, with dots for the rows and columns past `most`."""
    lines = [", ".join(map(str, abbreviated(row, most))) for row in rows]
    if len(lines) > most:
        lines = [*lines[: most - 2], ", ".join(["dots.v"] * min(len(rows[0]), most)), lines[-1]]
    plain = "; ".join(" ".join(item.plain for item in row) for row in rows)
    return Math(f'display(mat(delim: "[", align: #right, column-gap: #0.7em, {"; ".join(lines)}))', f"[{plain}]")
