"""libsvm's sparse lines: a label, then index:value for each feature that is not 0."""

import re
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from linclass.reading.cells import no_words, read_cells
from linclass.reading.formats.lines import Line
from linclass.reading.request import Request
from linclass.reading.table import Column, Table
from linclass_core.arrays import Matrix
from linclass_core.errors import InputError

SAMPLE = re.compile(r"\s*[^\s:,;]+(\s+\d{1,9}:[^\s:]+)*+\s*")
BLOCK_LINES = 1000


def is_libsvm(lines: list[Line]) -> bool:
    texts = [text for _, text in islice(_samples(lines), 20)]
    return 2 * sum(bool(SAMPLE.fullmatch(text)) for text in texts) > len(texts) and any(
        ":" in text and SAMPLE.fullmatch(text) for text in texts
    )


def read_libsvm(lines: list[Line], request: Request) -> Table:
    lines = list(_samples(lines))
    # Indices rise along a line, so the ends of the lines show the size before any is parsed.
    ends = (text.rpartition(":")[0].rsplit(None, 1)[-1:] for _, text in lines)
    highest = max((int(end) for end in chain.from_iterable(ends) if end.isdecimal() and len(end) < 10), default=0)
    request.check_shape(max(len(lines), BLOCK_LINES), highest, highest)
    values = np.zeros((len(lines), highest + 1), order="F")
    for start in range(0, len(lines), BLOCK_LINES):
        block = lines[start : start + BLOCK_LINES]
        if not _fill(values[start:], block):
            number = next(line[0] for line in block if not _fill(values, [line]))
            raise InputError(f"There should be a label and rising index:value pairs in line {number}; correct it.")
    from_zero = any(text.split(None, 2)[1].startswith("0:") for _, text in lines if ":" in text)
    features = [Column("", column, no_words(len(lines))) for column in values.T[0 if from_zero else 1 :]]
    # The label goes last, so that the number of a column is the index of its feature.
    label = Column("", *read_cells([text.split(None, 1)[0] for _, text in lines]))
    numbers = [number for number, _ in lines]
    return Table((*features, label), lambda row: f"line {numbers[row]}", label=len(features))


def _samples(lines: list[Line]) -> Iterator[Line]:
    uncommented = ((number, text.partition("#")[0]) for number, text in lines)
    return (line for line in uncommented if line[1].strip())


def _fill(values: Matrix, lines: list[Line]) -> bool:
    """Write the lines into the first rows of `values`, and tell whether all were sound."""
    if not all(SAMPLE.fullmatch(text) for _, text in lines):
        return False
    cells = list(chain.from_iterable(text.replace(":", " ").split()[1:] for _, text in lines))
    numbers, words = read_cells(cells)
    rows = np.repeat(np.arange(len(lines)), [text.count(":") for _, text in lines])
    indices = numbers[::2].astype(int)
    is_falling = (np.diff(indices) <= 0) & (np.diff(rows) == 0)
    if any(words[np.isnan(numbers)]) or is_falling.any() or (indices >= values.shape[1]).any():
        return False
    values[rows, indices] = numbers[1::2]
    return True
