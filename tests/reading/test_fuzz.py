"""What is written is read back, and anything else is read or refused in one line."""

import io
import json
import sys
from itertools import zip_longest
from unittest.mock import patch

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from linclass.reading import read_files
from linclass_core.errors import InputError

seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)

numbers = st.integers(-(10**6), 10**6).map(lambda n: n / 100) | st.integers(-9, 9).map(float)
tables = st.integers(1, 4).flatmap(
    lambda width: st.lists(st.lists(numbers, min_size=width, max_size=width), min_size=width + 1, max_size=8)
)
classes = st.sampled_from([("1", "-1"), ("1", "0"), ("cat", "dog"), ("是", "否")])


def read(text, **options):
    with patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode()))):
        return read_files(["-"], **options).dataset


def assert_reads_back(text, rows):
    dataset = read(text)
    assert dataset.samples.tolist() == rows
    assert dataset.labels.tolist() == [(-1) ** i for i in range(len(rows))]


@seeded
@given(
    rows=tables,
    names=classes,
    marks=st.sampled_from([",.", ", .", "，.", ";.", ";,", "\t.", "\t,", " .", "  \t.", "|."]),
    title=st.sampled_from(["", "Survey\n\n", "# made in 2020, by Lee\n"]),
    header=st.booleans(),
    end=st.sampled_from(["\n", "\r\n", "\n\n"]),
)
def test_text_tables(rows, names, marks, title, header, end):
    lines = [[*(f"{x:.2f}".replace(".", marks[-1]) for x in row), names[i % 2]] for i, row in enumerate(rows)]
    lines = [[*"abcd"[: len(rows[0])], "kind"]] * header + lines
    assert_reads_back(title + end.join(marks[:-1].join(line) for line in lines), rows)


@seeded
@given(tables, st.sampled_from([",", " ", ", "]), st.sampled_from([";", "\n", ";\n", "; % row\n"]))
def test_pasted_matrices(rows, comma, end):
    body = end.join(comma.join(map(str, [*row, (-1) ** i])) for i, row in enumerate(rows))
    assert_reads_back(f"data = [{body}];", rows)


@seeded
@given(tables)
def test_libsvm(rows):
    pairs = [[f"{j}:{x}" for j, x in enumerate(row, 1) if x or j == len(row)] for row in rows]
    assert_reads_back("\n".join(" ".join([str((-1) ** i), *line]) for i, line in enumerate(pairs)), rows)


two_classes = st.integers(2, 3).flatmap(
    lambda width: st.lists(
        st.lists(st.lists(numbers, min_size=width, max_size=width), min_size=2, max_size=7), min_size=2, max_size=2
    )
)


def joined(rows, delimiter=","):
    return "".join(delimiter.join(map(str, row)) + "\n" for row in rows)


def labelled(first, second):
    return [[*row, 1] for row in first] + [[*row, -1] for row in second]


def side_by_side(first, second):
    blank = [""] * len(first[0])
    header = [["ω2", *blank[1:], "ω1", *blank[1:]], [*"xyz"[: len(blank)]] * 2]
    return joined(header + [left + right for left, right in zip_longest(second, first, fillvalue=blank)])


def as_sets(first, second):
    return "".join(
        f"w{n} = {{{', '.join(str(tuple(row)) for row in rows)}}}\n" for n, rows in ((2, second), (1, first))
    )


def as_records(first, second):
    return json.dumps([{"x": row[:-1], "label": row[-1]} for row in labelled(first, second)])


@seeded
@given(two_classes, st.sampled_from([side_by_side, as_sets, as_records]))
def test_layouts_that_name_their_classes(classes, lay_out):
    dataset = read(lay_out(*classes))
    # A last column that is constant in each class is taken for the label.
    assume(len({row[-1] for row in classes[0]}) > 1)
    assert [samples.tolist() for samples in dataset.by_class] == classes


@seeded
@given(two_classes)
def test_samples_in_columns_are_never_read_as_rows(classes):
    rows = labelled(*classes)
    text = joined(
        [name, *values] for name, values in zip([*"abc"[: len(rows[0]) - 1], "y"], zip(*rows, strict=True), strict=True)
    )
    with pytest.raises(InputError, match="--transpose"):
        read(text)
    assert read(text, transpose=True).samples.tolist() == classes[0] + classes[1]


SOUND = [
    "ω1,,ω2,\nx,y,x,y\n1,2,3,4\n5,6.5,7,8\n",
    "# class 1\n0 0\n0 1\n\n# class 2\n1 0\nmean 1\n",
    "0,1,2\n1,2.5,0\n2,3.5,1\n3,1.0,0\n",
    "w1: {(1 2)T, (3 4)T}\nw2: {(5, 6)}\n",
    '{"X": [[1, 2], [3, 4]], "y": [1, 0], "r": [{"a": 1}]}',
    '[{"x": [1, 2], "y": 1}, {"x": [3, 4], "y": 0}]',
    "a & y \\\\ \\hline\n1 & 0 \\\\\n2 & 1 \\\\\n",
    'id,w,h,y\n1,1.5,2,a\n2,3,4,"b"\n3,5,6,a\nTotal,9,12,\n',
    '"w" "y"\n"1" 1,5 1\n"2" 3 0\n',
    "X = [1 2; 3 4; 5 6];\ny = [1 0 1]';\n",
    "1 1:2 2:3\n0 2:4\n",
    "@relation r\n@attribute w real\n@attribute y {a,b}\n@data\n1,a\n{0 2, 1 b}\n",
]
PIECES = [*",;:\t\n \"'[]{}#%=.-?|01é²，", "", "nan", "inf", "1e999", "...", "label", "[]"]


@settings(seeded, max_examples=600)
@given(st.sampled_from(SOUND), st.lists(st.tuples(st.integers(0, 80), st.integers(0, 6), st.sampled_from(PIECES))))
def test_damaged_text_never_crashes(text, edits):
    for place, length, piece in edits:
        place %= len(text) + 1
        text = text[:place] + piece + text[place + length :]
    try:
        dataset = read(text)
    except InputError as error:
        assert "\n" not in str(error)
    else:
        assert set(dataset.labels) == {1, -1}
