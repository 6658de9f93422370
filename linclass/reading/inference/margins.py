"""Telling titles, headings, totals and remarks in a table from samples, even mistyped ones."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from linclass.reading.cells import ASKED, Cell, filled_cells, is_nearly_a_number, is_number
from linclass.reading.column import MOST_CLASSES, Column
from linclass.reading.formats.grid import HEAD_ROWS, Row
from linclass.reading.inference.summaries import has_caption
from linclass.reading.names import fold, shown
from linclass.reading.table import Places, Table
from linclass_core.errors import InputError
from linclass_core.numerics.arrays import Mask

DATE = re.compile(r"(19|20)\d\d[-/.]\d|\d\d?[-/.]\d\d?[-/.]\d\d")
PIECE = re.compile(r"\d+(?:e[-+]?\d+)?|[^\W\d]+")


def without_margins(table: Table, above: Sequence[Row], uneven: Mapping[int, Sequence[Cell]]) -> Table:
    """The samples alone. `above` came before them, and `uneven` has the cells of rows that were of another width."""
    has_numbers = np.any([~np.isnan(column.numbers) for column in table.columns], axis=0)
    is_text = _headings(table, has_numbers) | _footer(table, has_numbers)
    if is_text.all():
        # The cells are at fault, and their error should be heard.
        return table
    samples = table.take(~is_text) if is_text.any() else table

    outside = list(above)
    for row in np.flatnonzero(is_text)[:HEAD_ROWS]:
        number = int(table.places.numbers[row])
        outside.append(Row(number, uneven.get(number) or [column.cell(row) for column in table.columns]))
    for number, cells in outside:
        _refuse_mistyped_sample(cells, samples.columns, f"{table.places.unit} {number}")

    texts = [*(row.number for row in above), *table.places.numbers[is_text].tolist()]
    if not texts:
        return samples
    return samples.with_omission(Places.of(table.places.unit, texts).omission("around the samples"))


def _headings(table: Table, has_numbers: Mask) -> Mask:
    """The rows of one word where the samples have one of several numbers."""
    is_heading = np.zeros(len(table), dtype=bool)
    used = [column for column in table.columns if column.filled.any()]
    if has_numbers.all() or len(used) < 2:
        return is_heading
    is_lone = ~has_numbers & (np.sum([column.filled for column in used], axis=0) == 1)
    for column in (column for column in used if not column.is_text):
        for row in np.flatnonzero(is_lone & column.filled):
            is_heading[row] = not is_nearly_a_number(column.words[row])
    return is_heading


def _footer(table: Table, has_numbers: Mask) -> Mask:
    """The rows below the last sample."""
    is_sample = has_numbers.copy()
    if not is_sample.all():
        # A row whose numbers are all missing or mistyped still has the class of other samples.
        for column in (column for column in table.columns if column.is_text):
            seen = set(column.words[has_numbers]) - {"", ASKED}
            is_sample[~is_sample] = [word in seen for word in column.words[~is_sample]]
    end = len(table)
    while end and (not is_sample[end - 1] or has_caption(table, end - 1)):
        end -= 1
    return np.arange(len(table)) >= end


def _refuse_mistyped_sample(cells: Sequence[Cell], columns: Sequence[Column], place: str) -> None:
    """Refuse a row outside the samples that is one of them with the wrong separators."""
    given = filled_cells(cells)
    text = " ".join(given)
    used = [column for column in columns if 2 * np.count_nonzero(column.filled) > len(column)]
    texts = [column for column in used if column.is_text]
    pieces = PIECE.findall(fold(text))
    words = [piece for piece in pieces if not piece[0].isdigit()]
    has_all_values = len(pieces) >= len(used) and len(pieces) - len(words) >= len(used) - len(texts)
    if len(given) >= len(used) or not has_all_values or DATE.match(text) or (len(given) == 1 and is_number(text)):
        return
    labels = [column for column in texts if column.count_values(MOST_CLASSES) <= MOST_CLASSES]
    known = set(PIECE.findall(fold(" ".join(name for column in labels for name in column.categories.names))))
    # Each text column but the label may bring a new word, such as a name.
    new = sum(word not in known for word in words)
    if not new or (new < len(texts) and words[-1] in known):
        raise InputError(f"'{shown(text)}' in {place} is not {len(used)} values like the other samples; correct it.")
