"""Rows of totals and means. At the foot of a table they are left out, and among its samples they are a question."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from linclass.reading.inference.ids import is_id
from linclass.reading.table import Table
from linclass_core.errors import InputError
from linclass_core.numerics.arrays import Mask, Vector

STATISTIC = (
    r"(grand |sub-?)?totals?|sum|means?|average|avg|median|std|st\.? ?dev|sd|variance|count"
    r"|[合总小]计|总和|平均值?|均值|标准差|方差"
)
SUMMARY = re.compile(rf"({STATISTIC}|min|max)[.:：]?", re.IGNORECASE)
MENTION = re.compile(rf"(?<![a-z])({STATISTIC})(?![a-z])", re.IGNORECASE)
"""As in "mean of class a"."""

EXTREMES = {"max": np.fmax, "min": np.fmin}
"""These are also people's names."""

SUMMING_UP: list[Callable[[Vector], Any]] = [np.mean, np.median, np.sum]
MOST_ODD_ROWS = 30


def has_caption(table: Table, row: int) -> bool:
    """Whether the row begins with a word of its own, such as "Total" or "n ="."""
    first, *others = (column for column in table.columns if column.filled[row])
    word = first.words[row]
    if first.is_text and word.lower() in EXTREMES:
        extreme = EXTREMES[word.lower()]
        above = [i for i in range(row) if not SUMMARY.fullmatch(first.words[i])]
        return all(other.numbers[row] == extreme.reduce(other.numbers[above], initial=np.nan) for other in others)
    is_caption = SUMMARY.fullmatch(word) or word.endswith((":", "：", "="))
    return bool(is_caption) and first.word_counts[word] == 1


def ends_in_totals(table: Table) -> bool:
    """Whether the last of four rows or more has no caption, and holds the sum of each column of numbers."""
    columns = [column.numbers for column in table.columns if not np.isnan(column.numbers[-1])]
    return len(table) >= 4 and len(columns) > 1 and all(np.isclose(np.nansum(each[:-1]), each[-1]) for each in columns)


def refuse_summaries(table: Table, label: int, features: list[int], classes: list[Mask]) -> None:
    """Refuse a row that names a statistic in place of its number, or that is odd and holds one of its class."""
    is_captioned = np.zeros(len(table), dtype=bool)
    is_odd = is_captioned.copy()
    for j, column in enumerate(table.columns):
        if j == label or j in features:
            continue
        mentions = [word for word, count in column.word_counts.items() if count <= 3 and MENTION.search(word)]
        mentions_one = np.any([column.words == word for word in mentions[:MOST_ODD_ROWS]], axis=0)
        is_odd |= mentions_one
        if not column.is_text and (j == 0 or is_id(table, j, label)):
            is_captioned |= mentions_one
            is_odd |= np.isnan(column.numbers)
    for in_class in classes:
        for row in np.flatnonzero(in_class & is_odd)[:MOST_ODD_ROWS]:
            if is_captioned[row] or _sums_up(table, features, int(row), in_class & ~is_odd):
                raise InputError(
                    f"The values in {table.places.describe(int(row))} seem to sum up their class; "
                    "remove the row, or if it is a sample give it an id like the others."
                )


def _sums_up(table: Table, features: list[int], row: int, others: Mask) -> bool:
    if np.count_nonzero(others) < 2:
        return False
    columns = [table.columns[j].numbers for j in features]
    return any(
        all(abs(numbers[row] - statistic(numbers[others])) <= 0.05 * np.ptp(numbers[others]) for numbers in columns)
        for statistic in SUMMING_UP
    )
