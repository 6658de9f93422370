"""Tables that resemble an awkward layout, yet have one sensible reading and need no option."""

from itertools import product

import pytest

from linclass.reading import read_files

MARKS = [57, 50, 97, 82, 37, 94, 90, 33, 61, 48, 75, 66]
RATES = [4.2, 6.8, 4.2, 7.8, 5.9, 3.1, 3.3, 0.5, 6.4, 3.3, 1.5, 2.5]
SMALL = [2, 0, 4, 3, 1, 5, 2, 4, 2, 0, 3, 1]
LETTERS = [[1, 1, 1, 0, 1, 0, 0, 1, 0], [1, 0, 0, 1, 0, 0, 1, 1, 1], [1, 0, 1, 1, 1, 1, 1, 0, 1], [0, 1, 0] * 3]

COLUMNS = {
    "1, 2, 3, 4": ([1, 2, 3, 4], SMALL[:4]),
    "1 to 8, in space": (range(1, 9), SMALL[:8], SMALL[4:]),
    "sorted": ([-4, -1, 0, 0, 1, 2, 2, 4, 5, 5], [0, -3, 3, 4, -2, 2, 6, 1, -1, 5]),
    "hours and marks": (range(1, 13), MARKS),
    "years in a run": (range(2005, 2017), RATES, RATES[::-1]),
    "years out of order": ([1997, 1993, 2004, 2022, 1991, 2005], RATES[:6]),
    "heights": ([170, 156, 163, 191, 172, 152], RATES[:6], RATES[6:]),
    "areas": ([1167, 1181, 2285, 750, 2513, 2678], RATES[:6]),
    "incomes": ([60289, 80892, 64623, 89747, 41993, 23810], MARKS[:6]),
    "few rows, many columns": [MARKS[start : start + 3] for start in range(10)],
    "letters": list(zip(*LETTERS, strict=True)),
}


def text(rows, delimiter=" "):
    return "".join(delimiter.join(map(str, row)) + "\n" for row in rows)


def assert_read(reading, samples, in_first):
    assert reading.dataset.samples.tolist() == samples
    assert reading.dataset.in_first.tolist() == in_first


@pytest.mark.parametrize("gate", [all, any, lambda bits: sum(bits) % 2 == 1], ids=["and", "or", "xor"])
@pytest.mark.parametrize("low", [0, -1])
@pytest.mark.parametrize(
    ("inputs", "header"), [(2, ""), (2, "x1 x2 y\n"), (2, "a b out\n"), (2, "x y z\n"), (3, ""), (3, "a b c f\n")]
)
def test_truth_tables(read, gate, low, inputs, header):
    samples = [list(point) for point in product([low, 1], repeat=inputs)]
    outputs = [gate([value == 1 for value in point]) for point in samples]
    rows = [[*point, 1 if output else low] for point, output in zip(samples, outputs, strict=True)]
    assert_read(read(header + text(rows)), samples, outputs)


@pytest.mark.parametrize("between", ["", "\n"])
def test_the_cube(read, between):
    first, second = [[0, 0, 0], [1, 0, 0], [1, 0, 1], [1, 1, 0]], [[0, 0, 1], [0, 1, 1], [0, 1, 0], [1, 1, 1]]
    content = text([*point, 1] for point in first) + between + text([*point, 2] for point in second)
    assert_read(read(content), first + second, [True] * 4 + [False] * 4)


@pytest.mark.parametrize("form", COLUMNS)
def test_features_without_a_header(read, form):
    samples = [list(sample) for sample in zip(*COLUMNS[form], strict=True)]
    in_first = [2 * row < len(samples) for row in range(len(samples))]
    rows = [[*sample, 1 if is_first else -1] for sample, is_first in zip(samples, in_first, strict=True)]
    assert_read(read(text(rows)), samples, in_first)


def test_the_note_owns_up_to_a_feature_that_counts_the_rows(read):
    assert "x1 counts the rows" in read(text([n, MARKS[n], n // 4] for n in range(1, 7))).note


def test_class_files_of_a_few_letters(write):
    files = [write(text(LETTERS[:2]), "a"), write(text(LETTERS[2:]), "b")]
    assert_read(read_files(files), LETTERS, [True, True, False, False])


@pytest.mark.parametrize("delimiter", " ,")
def test_sizes_above_the_samples(read, delimiter):
    samples = [list(sample) for sample in zip(RATES, MARKS, strict=True)]
    rows = [[12, 2], *([*sample, row % 2] for row, sample in enumerate(samples))]
    assert_read(read(text(rows, delimiter)), samples, [False, True] * 6)
