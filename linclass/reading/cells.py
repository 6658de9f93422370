"""What one cell holds: a number, a word, or nothing."""

import math
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from linclass.reading.names import fold
from linclass_core.numerics.arrays import Vector

Cell: TypeAlias = str | float
Words: TypeAlias = NDArray[np.object_]

ASKED = "?"
"""A missing value that is told from the others, since as a label it asks for the class."""

MISSING = re.compile(r"|n/?a|<na>|nan|nat|null|#n/a|#(div/0|value|ref|num|null)!|#name\?", re.IGNORECASE)
NO_NUMBER = re.compile(r"[-–—./*]+|none|missing|unknown|n\.[ad]\.?|无|缺失", re.IGNORECASE)
"""These mean "no value" among numbers, yet can be the name of a class."""

UNIT = r"%|°[CF]?|℃|[kmµ]?g|[kcmµn]?m|m?[sl]|lbs?|in|ft|years?|[$€£¥元岁米]|厘米|公斤|千克"
NEARLY_A_NUMBER = re.compile(rf"[-+$€£¥(\[<>~ ]*\d[\d.,' ]*({UNIT}|[-)\];])?")
DOTTED_DATE = re.compile(r"\d+(\.\d+){2,}")


@dataclass(frozen=True)
class Notation:
    """What a table means by 1,234 and 1.234, which no cell can tell by itself."""

    decimal: str = "."
    thousands: bool = False
    """Whether the other mark is known to group thousands."""


PLAIN = Notation()

_SPELLINGS = {
    point: re.compile(rf"[-+]?(\d*|[1-9]\d{{0,2}}([{group} ']\d{{3}})+)([{point}]\d*)?([eE][-+]?\d+)?")
    for point, group in (".,", ",.")
}


def readings_of(text: str) -> dict[str, float]:
    """The value of the text for each decimal mark under which it is a number."""
    readings = {}
    for point, group in ".,", ",.":
        if _SPELLINGS[point].fullmatch(text):
            with suppress(ValueError):
                readings[point] = float(re.sub(f"[{group} ']", "", text).replace(point, "."))
    return readings


def _needs_care(text: str, notation: Notation) -> bool:
    """Whether `float` could misread it: it takes 1_2 for 12, and knows no thousands point."""
    return "_" in text or (notation.decimal == "," and "." in text)


def read_cell(cell: Cell, notation: Notation = PLAIN) -> tuple[float, str]:
    """The number (or NaN) and the word (or "") in a cell. A missing value has neither, or is `ASKED`."""
    if not isinstance(cell, str):
        return cell, ""
    if not _needs_care(cell, notation):
        try:
            return float(cell.replace(notation.decimal, ".")), ""
        except ValueError:
            pass
    word = unicodedata.normalize("NFC", cell.replace("\0", "").strip())
    text = fold(word).replace("−", "-").replace("–", "-")
    if MISSING.fullmatch(text):
        return math.nan, ""
    if not text.strip(ASKED):
        return math.nan, ASKED
    readings = readings_of(text)
    if len(set(readings.values())) == 1:
        return next(iter(readings.values())), ""
    if readings and (notation.decimal in text or notation.thousands):
        return readings[notation.decimal], ""
    return math.nan, word


def plain_numbers(cells: Sequence[Cell], notation: Notation) -> Vector | None:
    """The cells as numbers, in one loop in C, if none of them needs more than that."""
    try:
        text = "\0".join(cast(Sequence[str], cells))
    except TypeError:
        return np.array(cells, dtype=float) if str not in set(map(type, cells)) else None
    if _needs_care(text, notation):
        return None
    plain = text.replace(",", ".").split("\0") if notation.decimal == "," else cells
    try:
        return np.fromiter(map(float, plain), float, len(plain)) if len(plain) == len(cells) else None
    except ValueError:
        return None


def read_cells(cells: Sequence[Cell], notation: Notation = PLAIN) -> tuple[Vector, Words]:
    """`read_cell` for many cells."""
    if (plain := plain_numbers(cells, notation)) is not None:
        return plain, no_words(len(cells))
    known = {cell: read_cell(cell, notation) for cell in set(cells)}
    numbers, words = zip(*map(known.__getitem__, cells), strict=True)
    return np.array(numbers, dtype=float), np.array(words, dtype=object) if any(words) else no_words(len(cells))


def no_words(count: int) -> Words:
    """Empty words that take no memory."""
    return np.broadcast_to(np.array("", dtype=object), count)


def is_number(cell: Cell) -> bool:
    """Whether the cell is a number in any notation."""
    return not math.isnan(number_in(cell))


def number_in(cell: Cell) -> float:
    """NaN if there is none."""
    number, _ = read_cell(cell, Notation(thousands=True))
    return number


def is_nearly_a_number(word: str) -> bool:
    """Whether the word is a quantity that cannot be read as it stands, such as 170 cm or (5)."""
    return bool(NEARLY_A_NUMBER.fullmatch(word) and not DOTTED_DATE.fullmatch(word))


def spelled(cell: Cell) -> str:
    """The cell as text; whole numbers have no ".0"."""
    if isinstance(cell, str):
        return cell.strip()
    return "0" if cell == 0 else repr(float(cell)).removesuffix(".0")


def filled_cells(cells: Sequence[Cell]) -> list[str]:
    return [text for text in map(spelled, cells) if text]
