"""Which of the label's values are class 1 and class 2."""

import re
from typing import NamedTuple

import numpy as np

from linclass.reading.inference.labels import REST, class_key, class_keys, values_of
from linclass.reading.names import listed, shown
from linclass.reading.request import Request
from linclass.reading.table import Table
from linclass_core.errors import InputError
from linclass_core.numerics.arrays import Mask

FIRST_CLASS = re.compile(r"1|\+|yes|true|pos|positives?|是|正(类|例|样本)?")
NUMBERED = re.compile(r"(?P<before>\D*?)[ _]?(?P<number>\d{1,9})(?P<after>\D*)")
CHINESE_DIGITS = str.maketrans("一二三四五六七八九", "123456789")


class Class(NamedTuple):
    name: str
    rows: Mask


def find_classes(table: Table, label: int, request: Request) -> tuple[Class, Class]:
    column = table.columns[label]
    names, codes = column.categories
    subject = "The data" if table.label is not None else f"The label, {table.title(label)},"
    if request.classes:
        return _requested(table, label, request.classes, subject)
    if len(names) < 2:
        found = f"only one class, {values_of(column)}" if names else "no values"
        other = "" if table.label is not None else " (name another column with --label, or give one file per class)"
        raise InputError(f"{subject} has {found}; two classes are needed{other}.")
    if len(names) > 2:
        ways = ["choose two with --classes A,B", "one against the others with --classes A,rest"]
        if table.label is None:
            ways.append("another column with --label")
        if not column.name and np.count_nonzero(codes == codes[0]) == 1 and len(names) == 3:
            ways.append("give --header if the first row is no sample")
        raise InputError(f"{subject} has {len(names):,} classes: {_census(table, label)}; {', or '.join(ways)}.")
    first, second = (Class(name, codes == code) for code, name in enumerate(names))
    if _comes_before(class_key(second.name), class_key(first.name)):
        return second, first
    return first, second


def _comes_before(key: str, other: str) -> bool:
    """Whether the labels themselves say that the first of them is class 1."""
    if FIRST_CLASS.fullmatch(key) or FIRST_CLASS.fullmatch(other):
        return not FIRST_CLASS.fullmatch(other)
    own, others = (NUMBERED.fullmatch(each.translate(CHINESE_DIGITS)) for each in (key, other))
    if not own or not others or own.group("before", "after") != others.group("before", "after"):
        return False
    if not re.search(r"[^-+.]", own["before"] + own["after"]):
        return False
    numbers = int(own["number"]), int(others["number"])
    # "class 1" says so beside "class 0", as 1 does beside 0.
    return numbers[0] == 1 if 1 in numbers else numbers[0] < numbers[1]


def _requested(table: Table, label: int, wanted: tuple[str, ...], subject: str) -> tuple[Class, Class]:
    column = table.columns[label]
    names, codes = column.categories
    keys = class_keys(column)
    first, second = map(class_key, wanted)
    if first == second:
        raise InputError(f"--classes names one class twice; give it two of {values_of(column)}.")
    for name in wanted:
        if class_key(name) not in (*keys, REST):
            raise InputError(f"{subject} has no class '{shown(name)}'; give --classes two of {values_of(column)}.")

    def chosen(key: str, other: str) -> Class:
        if key in keys:
            return Class(names[keys.index(key)], codes == keys.index(key))
        if len(keys) < 2:
            raise InputError(f"{subject} has only one class, {values_of(column)}; two classes are needed.")
        return Class(REST, (codes >= 0) & (codes != keys.index(other)))

    return chosen(first, second), chosen(second, first)


def _census(table: Table, label: int) -> str:
    """Each class with its size, or with its place if it occurs once and so may be a typo."""
    names, codes = table.columns[label].categories
    described = []
    for code, name in enumerate(names[:8]):
        rows = np.flatnonzero(codes == code)
        size = table.places.describe(int(rows[0])) if len(rows) == 1 else f"{len(rows):,} rows"
        described.append(f"{shown(name, names[:8])} ({size})")
    return listed(described + names[8:])
