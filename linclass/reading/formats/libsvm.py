"""libsvm's sparse lines: a label, then index:value for each feature that is not 0."""

import re
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from linclass.reading.cells import ASKED, no_words, read_cells
from linclass.reading.column import Column
from linclass.reading.formats.lines import Line
from linclass.reading.request import Request
from linclass.reading.table import Places, Table
from linclass_core.errors import InputError
from linclass_core.numerics.arrays import Matrix

SAMPLE = re.compile(r"\s*[^\s:,;]+(\s+\d{1,9}:[^\s:]+)*+\s*")
QUERY_ID = re.compile(r"\sqid:\d+")
"""SVMlight groups samples for ranking with it. It is no feature."""

BATCH_LINES = 1000


def is_libsvm(lines: list[Line]) -> bool:
    texts = [text for _, text in islice(_samples(lines), 20)]
    sound = [text for text in texts if SAMPLE.fullmatch(text)]
    return 2 * len(sound) > len(texts) and any(":" in text for text in sound)


def read_libsvm(lines: list[Line], request: Request) -> Table:
    lines = list(_samples(lines))
    # Indices rise along a line, so the ends of the lines show the size before any is parsed.
    ends = (text.rpartition(":")[0].rsplit(None, 1)[-1:] for _, text in lines)
    highest = max((int(end) for end in chain.from_iterable(ends) if end.isdecimal() and len(end) < 10), default=0)
    first_index = request.like.first_index if request.like is not None else None
    if request.like is not None:
        # A test set need not mention the data's first and last features.
        highest = max(highest, len(request.like.columns) - (2 if first_index == 0 else 1))
    request.check_shape(max(len(lines), BATCH_LINES), highest, highest)
    values = np.zeros((len(lines), highest + 1), order="F")
    for start in range(0, len(lines), BATCH_LINES):
        batch = lines[start : start + BATCH_LINES]
        if not _fill(values[start:], batch):
            number = next(line.number for line in batch if not _fill(values, [line]))
            raise InputError(f"There should be a label and rising index:value pairs in line {number}; correct it.")
    from_zero = any(text.split(None, 2)[1].startswith("0:") for _, text in lines if ":" in text)
    first_index = 0 if from_zero or first_index == 0 else 1
    features = tuple(Column("", column, no_words(len(lines))) for column in values.T[first_index:])
    places = Places.of("line", [line.number for line in lines])
    table = Table(features, places, features_declared=True, first_index=first_index)
    # The label goes last, so that the number of a column is the index of its feature.
    return table.with_label(Column("", *read_cells([text.split(None, 1)[0] for _, text in lines])))


def _samples(lines: list[Line]) -> Iterator[Line]:
    for number, text in lines:
        text, _, _ = text.partition("#")
        if text.strip():
            yield Line(number, QUERY_ID.sub("", text) if "qid:" in text else text)


def _fill(values: Matrix, lines: list[Line]) -> bool:
    """Write the lines into the first rows of `values`, and tell whether all were sound."""
    if not all(SAMPLE.fullmatch(text) for _, text in lines):
        return False
    cells = list(chain.from_iterable(text.replace(":", " ").split()[1:] for _, text in lines))
    numbers, words = read_cells(cells)
    rows = np.repeat(np.arange(len(lines)), [text.count(":") for _, text in lines])
    indices = numbers[::2].astype(int)
    is_falling = (np.diff(indices) <= 0) & (np.diff(rows) == 0)
    if set(words[np.isnan(numbers)]) - {"", ASKED} or is_falling.any() or (indices >= values.shape[1]).any():
        return False
    values[rows, indices] = numbers[1::2]
    return True
