"""Which of the label's values are the classes, and in what order."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from linclass.reading.cells import number_in
from linclass.reading.inference.labels import class_key, class_keys, holds_several_classes, values_of
from linclass.reading.inference.strays import find_strays
from linclass.reading.inference.summaries import ends_in_totals
from linclass.reading.names import listed, shown
from linclass.reading.request import Request
from linclass.reading.table import Table
from linclass_core.data.limits import MAX_CLASSES
from linclass_core.data.multi import REST
from linclass_core.errors import InputError
from linclass_core.numerics.arrays import Mask

FIRST_CLASS = re.compile(r"1|\+|yes|true|pos|positives?|是|正(类|例|样本)?")
NUMBERED = re.compile(r"(?P<before>\D*?)[ _]?(?P<number>\d{1,9})(?P<after>\D*)")
CHINESE_DIGITS = str.maketrans(dict(zip("一二三四五六七八九十", map(str, range(1, 11)), strict=True)))


class Class(NamedTuple):
    name: str
    rows: Mask


def find_classes(table: Table, label: int, request: Request) -> list[Class]:
    column = table.columns[label]
    names, codes = column.categories
    subject = "The data" if table.label is not None else f"The label, {table.title(label)},"
    if request.classes:
        return _requested(table, label, request.classes, subject)
    if len(names) < 2:
        found = f"only one class, {values_of(column)}" if names else "no values"
        other = "" if table.label is not None else " (name another column with --label, or give one file per class)"
        raise InputError(f"{subject} has {found}; two classes are needed{other}.")
    if len(names) > MAX_CLASSES:
        other = "" if table.label is not None else ", or another column with --label"
        raise InputError(
            f"{subject} has {len(names):,} classes and the limit is {MAX_CLASSES}: {values_of(column)}; "
            f"choose some with --classes A,B,C, or one against the others with --classes A,rest{other}."
        )
    if len(names) > 2:
        _refuse_doubtful(table, label, request, subject)
    return [Class(names[code], codes == code) for code in in_order(names)]


def in_order(names: Sequence[str]) -> list[int]:
    """The places of the classes: as their names say, or else as they come."""
    keys = [class_key(name) for name in names]
    if len(keys) == 2:
        return [1, 0] if _comes_before(keys[1], keys[0]) else [0, 1]
    numbers = [number_in(key) for key in keys]
    if np.isnan(numbers).any():
        numbers = [*_numbers_in(keys)] or [0] * len(keys)
    return sorted(range(len(keys)), key=numbers.__getitem__)


def _comes_before(key: str, other: str) -> bool:
    """Whether the labels themselves say that the first of them is class 1."""
    if FIRST_CLASS.fullmatch(key) or FIRST_CLASS.fullmatch(other):
        return not FIRST_CLASS.fullmatch(other)
    numbers = _numbers_in([key, other])
    # "class 1" says so beside "class 0", as 1 does beside 0.
    return bool(numbers) and (numbers[0] == 1 if 1 in numbers else numbers[0] < numbers[1])


def _numbers_in(keys: Sequence[str]) -> list[int]:
    """The numbers of names that differ in nothing else, as "class 1" and "class 2" do. Other names have none."""
    parts = [found for key in keys if (found := NUMBERED.fullmatch(key.translate(CHINESE_DIGITS)))]
    words = {found.group("before", "after") for found in parts}
    if len(parts) < len(keys) or len(words) > 1 or not re.search(r"[^-+.]", "".join(words.pop())):
        return []
    return [int(found["number"]) for found in parts]


def _refuse_doubtful(table: Table, label: int, request: Request, subject: str) -> None:
    """Ask about several values that may be measurements, or that include a slip."""
    column = table.columns[label]
    names, codes = column.categories
    is_numbered = column.has_codes or bool(_numbers_in(class_keys(column)))
    strays = [] if column.nominal else find_strays(column, is_numbered)
    if not strays and np.count_nonzero(codes == codes[-1]) == 1 and ends_in_totals(table):
        strays = [int(codes[-1])] if codes[-1] >= 0 else []
    is_the_label = table.label is not None or request.label is not None or holds_several_classes(table, label)
    if not is_the_label and len(strays) != 1:
        raise InputError(
            f"The values in {table.title(label)} ({values_of(column)}) could be classes, or else measure or name the "
            f"samples; give --label {label + 1} if they are classes, or else give --labels, or one file per class."
        )
    if strays:
        ways = "correct it, or name the classes to keep with --classes A,B,C"
        if table.label is None and request.label is None:
            ways += ", or another column with --label"
        if not column.name and codes[0] in strays and table.label is None:
            ways += ", or give --header if the first row is no sample"
        raise InputError(
            f"{subject} has {len(names)} values: {_census(table, label)}. "
            f"'{shown(names[strays[0]], names)}' may be no class of its own; {ways}."
        )


def _requested(table: Table, label: int, wanted: tuple[str, ...], subject: str) -> list[Class]:
    column = table.columns[label]
    names, codes = column.categories
    keys, chosen = class_keys(column), [class_key(name) for name in wanted]
    if len(set(chosen)) < len(chosen):
        raise InputError(f"--classes names one class twice; give it two or more of {values_of(column)}.")
    for name, key in zip(wanted, chosen, strict=True):
        if key not in (*keys, REST):
            raise InputError(
                f"{subject} has no class '{shown(name)}'; give --classes two or more of {values_of(column)}."
            )
    named = {key: Class(names[keys.index(key)], codes == keys.index(key)) for key in chosen if key in keys}
    rest = Class(REST, (codes >= 0) & ~np.any([each.rows for each in named.values()], axis=0))
    if len(named) < len(chosen) and not rest.rows.any():
        has = "only one class" if len(keys) == 1 else "only the classes"
        raise InputError(f"{subject} has {has}, {values_of(column)}, so none is left for the rest.")
    return [named.get(key, rest) for key in chosen]


def _census(table: Table, label: int) -> str:
    """Each class with its size, or with its place if it occurs once and so may be a typo."""
    names, codes = table.columns[label].categories
    described = []
    for code, name in enumerate(names):
        rows = np.flatnonzero(codes == code)
        size = table.places.describe(int(rows[0])) if len(rows) == 1 else f"{len(rows):,} rows"
        described.append(f"{shown(name, names)} ({size})")
    return listed(described, MAX_CLASSES)
