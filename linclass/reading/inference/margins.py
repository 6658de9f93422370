"""Telling titles, totals and remarks around a table from samples, even mistyped ones."""

import re
from collections.abc import Sequence

import numpy as np

from linclass.reading.cells import Cell, is_number, spelled
from linclass.reading.inference.labels import MOST_CLASSES
from linclass.reading.names import fold, shown
from linclass.reading.table import Column
from linclass_core.errors import InputError

SUMMARY = re.compile(r"((grand )?totals?|sum|mean|average|avg|std|count|min|max|[合总]计|总和|平均值?|均值|标准差):?")
EXTREMES = {"max": np.fmax, "min": np.fmin}
"""These are also people's names."""

DATE = re.compile(r"(19|20)\d\d[-/.]\d|\d\d?[-/.]\d\d?[-/.]\d\d")
PIECE = re.compile(r"\d+(?:e[-+]?\d+)?|[^\W\d]+")


def check_margin(cells: Sequence[Cell], columns: list[Column], place: str) -> None:
    """Refuse a row above or below the samples that is one of them with the wrong separators."""
    given = [spelled(cell) for cell in cells if spelled(cell)]
    text = " ".join(given)
    used = [column for column in columns if 2 * np.count_nonzero(column.filled) > len(column.filled)]
    texts = [column for column in used if column.is_text]
    pieces = PIECE.findall(fold(text))
    words = [piece for piece in pieces if not piece[0].isdigit()]
    has_all_values = len(pieces) >= len(used) and len(pieces) - len(words) >= len(used) - len(texts)
    if len(given) >= len(used) or not has_all_values or DATE.match(text) or (len(given) == 1 and is_number(text)):
        return
    classes = [name for c in texts if c.count_values(MOST_CLASSES) <= MOST_CLASSES for name in c.categories[0]]
    known = set(PIECE.findall(fold(" ".join(classes))))
    # Each text column but the label may bring a new word, such as a name.
    new = sum(word not in known for word in words)
    if not new or (new < len(texts) and words[-1] in known):
        raise InputError(f"'{shown(text)}' in {place} is not {len(used)} values like the other samples; correct it.")


def end_of_samples(columns: list[Column]) -> int:
    """How many rows remain without the totals and remarks at the bottom."""
    end = len(columns[0].numbers)
    is_sample = np.zeros(end, dtype=bool)
    for column in columns:
        is_sample |= ~np.isnan(column.numbers)
    # A row whose numbers are all missing or mistyped still has the class of other samples.
    for column in (column for column in columns if column.is_text):
        seen = set(column.words[is_sample]) - {""}
        is_sample[~is_sample] = [word in seen for word in column.words[~is_sample]]
    while end and (not is_sample[end - 1] or _is_summary(columns, end - 1)):
        end -= 1
    # Where no cell at all is a number, the cells are at fault, and their error should be heard.
    return end or len(is_sample)


def _is_summary(columns: list[Column], row: int) -> bool:
    """Whether the row begins with a word such as Total, or has a lone remark such as "n =" before a number."""
    filled = [column for column in columns if column.filled[row]]
    word = filled[0].words[row]
    is_caption = SUMMARY.fullmatch(fold(word)) or word.endswith((":", "：", "="))
    if fold(word) in EXTREMES and filled[0].is_text and _is_person(filled[1:], row, EXTREMES[fold(word)]):
        return False
    return bool(is_caption) and np.count_nonzero(filled[0].words == word) == 1


def _is_person(columns: list[Column], row: int, extreme: np.ufunc) -> bool:
    """Whether a row called Max or Min has a class of the rows above, and more than their extremes."""
    labels = [c for c in columns if c.head(row).count_values(2) == c.head(row + 1).count_values(2) == 2]
    if any(c.is_text and c.categories[1][row] in c.categories[1][:row] for c in columns):
        return True
    return bool(labels) and any(c.numbers[row] != extreme.reduce(c.numbers[:row]) for c in columns if not c.is_text)
