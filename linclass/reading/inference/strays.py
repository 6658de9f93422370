"""Values of a label that may be no class: a typo, a header, a total, or a word for "not known"."""

import re
from difflib import SequenceMatcher

import numpy as np

from linclass.reading.cells import NO_NUMBER, is_number
from linclass.reading.column import Column
from linclass.reading.inference.summaries import SUMMARY
from linclass.reading.names import fold, is_label_name

TEXTBOOK_SIZE = 3
"""Beside numbered classes of up to this many samples, an exercise may have a class of one."""


def find_strays(column: Column, is_numbered: bool) -> list[int]:
    """The codes of such values among three or more, the surest first."""
    names, codes = column.categories
    sizes = np.bincount(codes[codes >= 0]).tolist()
    keys = [fold(name) for name in names]
    odd, rare = [], []
    for code, (key, size) in enumerate(zip(keys, sizes, strict=True)):
        larger = [other for other, its in zip(keys, sizes, strict=True) if other != key and its >= size]
        is_misspelt = any(_is_a_slip_for(key, other, size, sizes[keys.index(other)]) for other in larger)
        if is_misspelt or _is_no_name(key, size, column):
            odd.append(code)
        elif _is_rare(size, max(sizes), is_numbered, column.is_text):
            rare.append(code)
    return [*reversed(odd), *reversed(rare)]


def _is_rare(size: int, largest: int, is_numbered: bool, is_text: bool) -> bool:
    if size > 1:
        return size <= 3 and 20 * size <= largest
    if largest == 1:
        return not (is_numbered or is_text)
    return not is_numbered or largest > TEXTBOOK_SIZE


def _is_no_name(key: str, size: int, column: Column) -> bool:
    if not column.is_text:
        return not is_number(key)
    # "none" and "average" can be classes, as of lenses and of marks.
    if NO_NUMBER.fullmatch(key):
        return key not in ("none", "无")
    return size == 1 and (bool(SUMMARY.fullmatch(key)) or is_label_name(key) or key == fold(column.name))


def _is_a_slip_for(key: str, other: str, size: int, other_size: int) -> bool:
    if key.strip(".,;'\" ") == other.strip(".,;'\" ") or re.sub("[ _]", "", key) == re.sub("[ _]", "", other):
        return True
    if re.findall(r"\d+", key) != re.findall(r"\d+", other) or not (size == 1 or 5 * size <= other_size):
        return False
    is_shuffled = len(key) > 2 and sorted(key) == sorted(other)
    # Classes of one sample each often differ in a letter, as "type a" and "type b" do.
    is_close = other_size > 1 and SequenceMatcher(None, key[:100], other[:100]).ratio() >= 0.85
    return is_shuffled or is_close
