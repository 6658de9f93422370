"""Whether a table's points and commas mark decimals or thousands."""

import re
from collections.abc import Sequence
from itertools import chain, zip_longest

from linclass.reading.cells import Cell, Notation, readings_of


def find_notation(rows: Sequence[Sequence[Cell]], delimiter: str) -> Notation:
    """Go by the cells that can be read in one way only. A number that they leave open is an error where it is used."""
    texts = [[cell.strip() if isinstance(cell, str) else "" for cell in row] for row in rows]
    marks: list[str] = []
    has_both_marks = False
    for text in chain.from_iterable(texts):
        readings = readings_of(text)
        if len(readings) == 1:
            marks += readings
            has_both_marks |= "." in text and "," in text
    columns = list(zip_longest(*texts, fillvalue=""))
    grouping = [mark for mark in ".," if any(_seems_grouped(column, mark) for column in columns)]
    if marks:
        decimal = "," if marks.count(",") > marks.count(".") else "."
        # Among commas, "1,234" was put in quotes by a program; it is no slip for 1.234.
        was_quoted = delimiter == "," and decimal == "."
        return Notation(decimal, has_both_marks or was_quoted or any(mark != decimal for mark in grouping))
    if grouping:
        return Notation("," if "." in grouping else ".")
    # Semicolons are chosen to leave the comma for decimals.
    has_commas = any("," in text and readings_of(text) for text in chain.from_iterable(texts))
    return Notation("," if delimiter == ";" and has_commas else ".")


def _seems_grouped(column: Sequence[str], mark: str) -> bool:
    """Whether it is like 1.250, 950: as decimals, the numbers with the mark would be far below those without."""
    digits = [text.lstrip("+-") for text in column]
    marked = [text for text in digits if mark in text]
    if not marked or not all(re.fullmatch(rf"[1-9]\d{{0,2}}(\{mark}\d{{3}})+", text) for text in marked):
        return False
    smallest = min(int(text.split(mark)[0]) for text in marked)
    return any(re.fullmatch(r"\d{2,3}", text) and int(text) >= 10 * smallest for text in digits)
