"""Rows of totals and means. At the foot of a table they are left out, and among its samples they are a question."""

import re

import numpy as np

from linclass.reading.inference.ids import is_id
from linclass.reading.table import Table
from linclass_core.errors import InputError
from linclass_core.numerics.arrays import Mask

STATISTIC = (
    r"(grand |sub-?)?totals?|sum|means?|average|avg|median|std|st\.? ?dev|sd|variance|count"
    r"|[合总小]计|总和|平均值?|均值|标准差|方差"
)
SUMMARY = re.compile(rf"({STATISTIC}|min|max)[.:：]?", re.IGNORECASE)
MENTION = re.compile(rf"(?<![a-z])({STATISTIC})(?![a-z])", re.IGNORECASE)
"""As in "mean of class a"."""

EXTREMES = {"max": np.fmax, "min": np.fmin}
"""These are also people's names."""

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


def refuse_summaries(table: Table, label: int, features: list[int], classes: list[Mask]) -> None:
    """Refuse a row that lacks the id of a sample, or mentions a statistic, and holds that of its class."""
    is_odd = np.zeros(len(table), dtype=bool)
    for j, column in enumerate(table.columns):
        if j != label and j not in features:
            mentions = [word for word, count in column.word_counts.items() if count <= 3 and MENTION.search(word)]
            for word in mentions[:MOST_ODD_ROWS]:
                is_odd |= column.words == word
            if not column.is_text and (j == 0 or is_id(table, j, label)):
                is_odd |= np.isnan(column.numbers)
    for in_class in classes:
        odd_rows, others = np.flatnonzero(in_class & is_odd)[:MOST_ODD_ROWS], in_class & ~is_odd
        if not len(odd_rows) or np.count_nonzero(others) < 2:
            continue
        samples = np.column_stack([table.columns[j].numbers[others] for j in features])
        statistics = np.array([samples.mean(axis=0), np.median(samples, axis=0), samples.sum(axis=0)])
        for row in odd_rows:
            own = [table.columns[j].numbers[row] for j in features]
            if (np.abs(statistics - own) <= 0.05 * np.ptp(samples, axis=0)).all(axis=1).any():
                raise InputError(
                    f"The values in {table.places.describe(int(row))} seem to sum up their class; "
                    "remove the row, or if it is a sample give it an id like the others."
                )
