"""Rows of totals and means, at the foot of a table or after each class."""

import re

import numpy as np

from linclass.reading.column import Column
from linclass.reading.names import is_id_name
from linclass.reading.table import Table
from linclass_core.errors import InputError
from linclass_core.numerics.arrays import Mask

STATISTIC = (
    r"(grand |sub-?)?totals?|sum|means?|average|avg|median|std|st\.? ?dev|sd|variance|count|min|max"
    r"|[合总小]计|总和|平均值?|均值|标准差|方差"
)
SUMMARY = re.compile(rf"({STATISTIC})[.:：]?", re.IGNORECASE)
MENTION = re.compile(rf"(?<![a-z])({STATISTIC})(?![a-z])", re.IGNORECASE)
"""As in "mean of class a"."""

EXTREMES = {"max": np.fmax, "min": np.fmin}
"""These are also people's names."""

MOST_DOUBTFUL = 30


def summary_rows(table: Table) -> Mask:
    is_summary = np.zeros(len(table), dtype=bool)
    extremes = []
    used = [column for column in table.columns if column.filled.any()]
    for column in used:
        is_a_margin = 2 * np.count_nonzero(column.filled) < len(table)
        if column.is_text and not (is_a_margin or column is used[0]):
            continue
        is_caption = SUMMARY.fullmatch if column.is_text else MENTION.search
        captions = list(filter(is_caption, column.word_counts))
        for caption in captions[:MOST_DOUBTFUL]:
            rows = np.flatnonzero(column.words == caption)
            if column.is_text and not is_a_margin and _may_be_a_class(column, captions, caption):
                continue
            if column.is_text and caption.lower() in EXTREMES:
                extremes += [(int(row), EXTREMES[caption.lower()]) for row in rows[:MOST_DOUBTFUL]]
            else:
                is_summary[rows] = True
    for row, extreme in sorted(extremes, key=lambda pair: pair[0]):
        is_summary[row] = _holds_extremes(used[1:], row, extreme, is_summary)
    return is_summary


def _may_be_a_class(column: Column, captions: list[str], caption: str) -> bool:
    """Whether the word stands among classes, as "average" does beside "good", and not just once at their foot."""
    others = [count for word, count in column.word_counts.items() if word not in captions]
    among_names = len(others) >= 3 and 2 * len(others) >= sum(others)
    is_at_the_foot = column.word_counts[caption] == 1 and caption in column.words[-len(captions) - 3 :]
    return not (among_names or is_at_the_foot)


def _holds_extremes(columns: list[Column], row: int, extreme: np.ufunc, is_summary: Mask) -> bool:
    """Whether a row called Max or Min has no class, or the extremes of some rows just above it."""
    above = np.flatnonzero(~is_summary[:row])[::-1]
    texts = [column for column in columns if column.is_text]
    if texts and not any(column.filled[row] for column in texts):
        return True
    numeric = [column for column in columns if not np.isnan(column.numbers[row])]
    fits = [extreme.accumulate(column.numbers[above]) == column.numbers[row] for column in numeric]
    return len(numeric) > 1 and bool(np.all(fits, axis=0)[1:].any())


def refuse_hidden_means(table: Table, features: list[int], classes: list[Mask]) -> None:
    """Refuse a row that lacks the id of a sample, or mentions a mean, and holds the means of its class."""
    is_doubtful = np.zeros(len(table), dtype=bool)
    for j, column in enumerate(table.columns):
        if column.is_text and j != table.label:
            mentions = [word for word in column.word_counts if MENTION.search(word)]
            for word in mentions[:MOST_DOUBTFUL]:
                is_doubtful |= column.words == word
        elif j not in features and (is_id_name(column.name) or j == 0) and j != table.label:
            is_doubtful |= np.isnan(column.numbers)
    for in_class in classes:
        doubtful = np.flatnonzero(is_doubtful & in_class)[:MOST_DOUBTFUL]
        others = in_class & ~is_doubtful
        if not len(doubtful) or np.count_nonzero(others) < 3:
            continue
        values = np.array([table.columns[j].numbers[others] for j in features])
        for row in doubtful:
            own = np.array([table.columns[j].numbers[row] for j in features])
            if (np.abs(own - values.mean(axis=1)) <= 0.05 * np.ptp(values, axis=1)).all():
                raise InputError(
                    f"The values in {table.places.describe(int(row))} are the means of their class; "
                    "remove the row, or give --features if it is a sample."
                )
