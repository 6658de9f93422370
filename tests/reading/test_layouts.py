"""Two classes, laid out in ways that are easy to misread. Each is read rightly, or asks for the option that does it."""

import json

import pandas as pd
import pytest

from linclass.reading import read_files
from linclass_core.errors import InputError

FIRST = [[2.9, 5.3], [2.9, 5.6], [1.8, 6.7], [1.8, 6.1], [1.1, 6.5]]
SECOND = [[6.1, 1.7], [6.6, 1.6], [5.9, 1.3], [5.8, 1.4], [5.5, 2.5]]
POINTS = FIRST + SECOND
SIGNS = [1] * 5 + [-1] * 5
LABELLED = [[*point, sign] for point, sign in zip(POINTS, SIGNS, strict=True)]
FRAME = pd.DataFrame(LABELLED, columns=["u", "v", "label"])


def text(rows, delimiter=","):
    return "".join(delimiter.join(map(str, row)) + "\n" for row in rows)


def beside(*tables):
    return [[cell for row in rows for cell in row] for rows in zip(*tables, strict=True)]


def column(values):
    return [[value] for value in values]


def points(rows, form, between=", "):
    return between.join(form.format(*row, n=n) for n, row in enumerate(rows, 1))


def both(form, between):
    return points(FIRST, form, between), points(SECOND, form, between)


def classes_of(reading):
    return [sorted(samples.tolist()) for samples in reading.dataset.by_class]


def assert_classes(reading, first=FIRST, second=SECOND):
    assert classes_of(reading) == [sorted(first), sorted(second)]


GAP = column([""] * 5)
A, B = text(FIRST, " "), text(SECOND, " ")
NAMED_ROWS = beside(column(f"s{n}" for n in range(10)), LABELLED)
ID_ROWS = beside(column(range(1, 11)), LABELLED)
MEANS = [2.1, 6.04, 1], [5.98, 1.7, -1]


def with_means(rows, first, second):
    return "id,u,v,c\n" + text([*rows[:5], [first, *MEANS[0]], *rows[5:], [second, *MEANS[1]]])


READ = {
    "a blank line among labelled samples": text(LABELLED[:3]) + "\n" + text(LABELLED[3:]),
    "a title among labelled samples": text(LABELLED[:3]) + "Second day\n" + text(LABELLED[3:]),
    "side by side": "ω2,,ω1,\nx1,x2,x1,x2\n" + text(beside(SECOND, FIRST)),
    "side by side, names twice": "cat,cat,dog,dog\nu,v,u,v\n" + text(beside(FIRST, SECOND)),
    "side by side, marked": "-,x1,x2,,+,x1,x2\n" + text(beside(GAP, SECOND, GAP, GAP, FIRST)),
    "side by side, spaced": "class 2   class 1\nx y x y\n" + text(beside(SECOND, FIRST), " "),
    "side by side, an id": ",a,,b,\nsample,u,v,u,v\n" + text(beside(column(range(5)), FIRST, SECOND)),
    "side by side, no header": "Class 1,,,Class 2,\n" + text(beside(FIRST, GAP, SECOND)),
    "side by side, no gap": "ω2,,ω1,\n" + text(beside(SECOND, FIRST)),
    "side by side, other names": "ω1,,ω2,\nx1,y1,x2,y2\n" + text(beside(FIRST, SECOND)),
    "side by side, numbered names": "cat,,dog,\nx1,y1,x2,y2\n" + text(beside(FIRST, SECOND)),
    "pandas numbering": "0,1,2\n" + text(LABELLED),
    "pandas numbering, label first": "0,1,2\n" + text(beside(column("aaaaabbbbb"), POINTS)),
    "pandas numbering and a name": "0,1,y\n" + text(LABELLED),
    "pandas numbering, joined": "0,1,2\n" + text(LABELLED[:5]) + "0,1,2\n" + text(LABELLED[5:]),
    "sets": f"ω1: {{{points(FIRST, '({} {})T')}}}\nω2: {{{points(SECOND, '({} {})T')}}}",
    "sets, class 2 first": f"w2 = {{{points(SECOND, '({},{})')}}}; w1 = {{{points(FIRST, '({},{})')}}}.",
    "sets, full width": "习题 3\nω₁：｛{}｝\nω₂：｛{}｝".format(*both("（{}，{}）ᵀ", "，")),
    "sets without braces": "Class A:\n{}\nClass B: {}".format(*both("({}, {})", " and\n")),
    "sets in brackets": f"a = {{{points(FIRST, '[{} {}]^T')}}}\nb = {{{points(SECOND, '[{} {}]^T')}}}",
    "sets of named points": f"负: {points(SECOND, 'x{n}=({},{})T')}\n正: {points(FIRST, 'x{n}=({},{})T')}",
    "sets in prose": "Exercise 3: a perceptron.\nWe have, as before, a: {}\nb: {}".format(*both("({}, {})", ", ")),
    "sets in LaTeX": r"$\omega_1: \{{{}\}}$ \\ $\omega_{{2}}: \{{{}\}}$".format(*both("({}, {})^T", ", ")),
    "tuples": f"X = [{points(POINTS, '({}, {})')}]\ny = {SIGNS}",
    "json arrays": json.dumps({"name": "toy", "X": POINTS, "y": SIGNS}, indent=1),
    "json by class": json.dumps({"negative": SECOND, "positive": FIRST}),
    "json by number": json.dumps({"0": SECOND, "1": FIRST}),
    "json parts": json.dumps({"train": {"X": POINTS, "y": SIGNS}, "test": {"X": FIRST, "y": [1, 1, -1, 1, 1]}}),
    "json points": json.dumps({"data": [{"x": row[:2], "y": row[2] > 0} for row in LABELLED]}),
    "json records by class": json.dumps(
        {"a": [{"x": x, "y": y} for x, y in FIRST], "b": [{"x": x, "y": y} for x, y in SECOND]}
    ),
    "json in a code fence": f"```json\n{FRAME.to_json()}\n```",
    "json under a comment": f"// by Lee\n{FRAME.to_json()}",
    "a script with tuples": f"X = {POINTS}\ny = {SIGNS}\nsubplot(xlim=(0, 9), ylim=(0, 9))",
    "json rows": json.dumps([[*row[:2], row[2] > 0] for row in LABELLED]),
    "json lines": FRAME.to_json(orient="records", lines=True),
    **{f"json {form}": FRAME.to_json(orient=form) for form in ("records", "columns", "index", "table", "values")},
    "a hash in one name": "who,u,v,c\n" + text(NAMED_ROWS).replace("s0", "#1"),
    "a hash in each name": "who,u,v,c\n" + text(NAMED_ROWS).replace("s", "#"),
    "a hash in each name, no header": text(NAMED_ROWS, " ").replace("s", "#"),
    "a sample commented out": "#7.5,7.5,1\n" + text(LABELLED),
    "totals at the foot": "id,u,v,c\n" + text(ID_ROWS) + "Total,40.4,38.7,0\nMean,4.04,3.87,0",
    "arff": "@relation r\n@attribute 'it\\'s 5%' real % first\n@attribute b real\n@attribute c {NA,'E, U'}\n@data\n"
    + points(FIRST, "{},{},NA % Bob's\n", "")
    + points(SECOND, "{}, {}, 'E, U'%x\n", "")
    + "1,1,?",
    "svmlight": points(LABELLED, "{2} qid:{n} 1:{0} 2:{1} # doc\n", ""),
}

ASKED = {
    "long ids": (
        text(beside(column(8557514 + 7919 * n * n for n in range(10)), LABELLED)),
        "--features 2-3",
        {"features": "2-3"},
    ),
    "short ids": (
        text(beside(column([412, 77, 905, 230, 518, 640, 333, 871, 109, 764]), LABELLED)),
        "--features 2-3",
        {"features": "2-3"},
    ),
    "counting ids": (text(ID_ROWS), "--features 2-3", {"features": "2-3"}),
    "shuffled ids": (text(ID_ROWS[::3] + ID_ROWS[2::3] + ID_ROWS[1::3]), "--features 2-3", {"features": "2-3"}),
    "ids in each class": (text(beside(column([1, 2, 3, 4, 5] * 2), LABELLED)), "--features 2-3", {"features": "2-3"}),
    "ids last": (text(beside(column(SIGNS), POINTS, column(range(101, 111)))), "--features 2-3", {"features": "2-3"}),
    "ids under numbering": ("0,1,2,3\n" + text(ID_ROWS), "--features 2-3", {"features": "2-3"}),
    "counts over large numbers": ("4 2 2\n50 45 1\n42 48 1\n88 78 2\n70 84 2", "--header", None),
    "columns": (text(zip(*LABELLED, strict=True), " "), "--transpose", {"transpose": True}),
    "columns, label first": (text([SIGNS, *zip(*POINTS, strict=True)]), "--transpose", {"transpose": True}),
    "columns with names": ("My data\n" + FRAME.T.to_csv(), "--transpose", {"transpose": True}),
    "columns with words": (
        text(beside(column("uvc"), [*zip(*POINTS, strict=True), "aaaaabbbbb"])),
        "--transpose",
        {"transpose": True},
    ),
    "counts": ("10 2 1\n" + text(LABELLED, " "), "--header", {"header": True}),
    "counts, samples last": ("2 2 10\n" + text(LABELLED, " "), "--header", {"header": True}),
    "counts by class": ("5 5 2\n" + text(LABELLED, " "), "--header", {"header": True}),
    "counts and names": ("10,2,a\n" + text(beside(POINTS, column("aaaaabbbbb"))), "--header", {"header": True}),
    "side by side, short": ("ω1 ω2\nx y x y\n" + text(beside(FIRST, SECOND), " ") + "1.5 2", "line 8", None),
    "sets cut short": ("a: {(1, 2), (3, 4)}\nb: {(5, 6), ..., (7, 8)}", "line 2 is not a point", None),
    "sets of two sizes": ("a: {(1, 2), (3, 4)}\nb: {(5, 6, 7)}", "line 2 has 3 values", None),
    "latex": (FRAME.to_latex(), "LaTeX table", None),
    "latex in one line": (points(LABELLED, "{} & {} & {}", r" \\ "), "LaTeX table", None),
    "split json": (FRAME.to_json(orient="split"), 'orient="records"', None),
    "sets with a slip in the first point": (
        "a: {(1, x), (3, 4)}\nb: {(5, 6), (7, 8)}",
        "line 1, is not a number",
        None,
    ),
    "broken json": ('{"X": [[1, 2],\n\n[3, 4]] "y": [1, 0]}', "line 3", None),
}

BLOCKS = {
    "blocks under comments": f"# class 1\n{A}\n# class 2\n{B}",
    "blocks, class 2 first": f"Class 2:\n{B}Class 1:\n{A}",
    "blocks under names": f"boys\n{A}\ngirls\n{B}",
    "blocks under padded names": f"boys,\nu,v\n{text(FIRST)},\ngirls,\nu,v\n{text(SECOND)}",
    "blocks as MATLAB shows them": f"w1 =\n\n{A}\nw2 =\n\n{B}",
    "blocks with prose": f"% --- negative examples ---\n{B}% --- positive examples ---\n% measured twice\n{A}",
    "blocks of points": f"ω1\n{points(FIRST, '({}, {})', chr(10))}\nω2\n{points(SECOND, '({}, {})', chr(10))}",
    "a blank line": f"{A}\n{B}",
    "a rule": f"{A}-----\n{B}",
    "their sizes": "3\n0 0 0\n0 1 0\n0 0 1\n2\n1 0 1\n1 1 0",
    "a feature of two values": "# class 1\n1.5 0\n2.5 1\n# class 2\n3.5 0\n4.5 1",
    "a block of one sample": "ω1\n0 0 0\n0 1 1\nω2\n1 1 0",
}

SIDE_BY_SIDE = {
    "folded": "u,v,good,u,v,good\n" + text(beside(LABELLED[::2], LABELLED[1::2])),
    "folded with ids and a gap": "no,u,v,c,,no,u,v,c\n" + text(beside(ID_ROWS[:5], GAP, ID_ROWS[5:])),
    "folded unevenly": "u,v,c,u,v,c\n" + text(beside(LABELLED[:6], LABELLED[6:] + [[""] * 3] * 2)),
    "folded and saved by pandas": "u,v,c,u.1,v.1,c.1\n" + text(beside(LABELLED[::2], LABELLED[1::2])),
    "folded, no header": text(beside(LABELLED[::2], LABELLED[1::2])),
    "folded, numbered names": "u1,v1,c1,u2,v2,c2\n" + text(beside(LABELLED[::2], LABELLED[1::2])),
    "folded under titles": "left,,,right,,\nu,v,c,u,v,c\n" + text(beside(LABELLED[::2], LABELLED[1::2])),
    "no classes": "x,y,x,y\n" + text(beside(FIRST, SECOND)),
    "no classes, numbered names": "x1,y1,x2,y2\n0,0,1,0\n0,1,1,1\n2,1,3,1",
    "a gap": text(beside(FIRST, GAP, SECOND)),
}

SUMMED_UP = {
    "among ids": with_means(ID_ROWS, "mean", "mean"),
    "by class": with_means(ID_ROWS, "Mean of a", "b类均值"),
    "in another language": with_means(ID_ROWS, "Mittel", "Mittel"),
    "without an id": with_means(ID_ROWS, "", ""),
    "among names": with_means(NAMED_ROWS, "Average", "Average"),
    "among names, by class": with_means(NAMED_ROWS, "a mean", "b mean"),
    "in a margin": text([[*row, ""] for row in LABELLED[:6]] + [[*MEANS[0], "mean"], [*LABELLED[6], ""]]),
    "totals": "who,u,v,c\n" + text([*NAMED_ROWS[:5], ["Subtotal", 10.5, 30.2, 1], *NAMED_ROWS[5:]]),
    "deviations": "id,u,v,c\n" + text([*ID_ROWS[:5], ["std", 0.8, 0.6, 1], *ID_ROWS[5:]]),
    "medians": "who,u,v,c\n" + text([*NAMED_ROWS[:5], ["Median", 1.8, 6.1, 1], *NAMED_ROWS[5:]]),
}


@pytest.mark.parametrize("form", SUMMED_UP)
def test_a_summary_among_the_samples_is_a_question(read, form):
    with pytest.raises(InputError, match="line 7 seem to sum up their class"):
        read(SUMMED_UP[form])


@pytest.mark.parametrize("form", BLOCKS)
def test_blocks_are_a_question(read, form):
    with pytest.raises(InputError, match=r"blocks, the second from line \d.* one file per class"):
        read(BLOCKS[form])


@pytest.mark.parametrize("form", SIDE_BY_SIDE)
def test_tables_side_by_side_are_a_question(read, form):
    with pytest.raises(InputError, match=r"side by side.*--label"):
        read(SIDE_BY_SIDE[form])


@pytest.mark.parametrize("form", READ)
def test_read_without_an_option(read, form):
    assert_classes(read(READ[form]))


@pytest.mark.parametrize("form", ASKED)
def test_asked_and_answered(read, form):
    content, question, answer = ASKED[form]
    with pytest.raises(InputError, match=question):
        read(content)
    if answer:
        assert_classes(read(content, **answer))


@pytest.mark.parametrize(
    ("content", "question", "readings"),
    [
        (
            "0 0 0\n0 1 1\n#####\n1 0 1\n1 1 0",
            "give --label 3",
            [({"label": 3}, [[0, 1], [1, 0]], [[0, 0], [1, 1]])],
        ),
        (
            "0 0 1 1\n0 1 0 1\n0 1 1 0",
            "--transpose .* --no-transpose",
            [
                ({"transpose": True}, [[0, 1], [1, 0]], [[0, 0], [1, 1]]),
                ({"transpose": False}, [[0, 0, 1], [0, 1, 0]], [[0, 1, 1]]),
            ],
        ),
        (
            "0,1,2\n50,45,1\n88,78,2",
            "--header, or --no-header",
            [({"header": True}, [[50, 45]], [[88, 78]]), ({"header": False}, [[50, 45]], [[0, 1], [88, 78]])],
        ),
        (
            "0,1,2\n0,0,1\n0,1,2\n1,0,2",
            "--header, or --no-header",
            [({"header": True}, [[0, 0]], [[0, 1], [1, 0]]), ({"header": False}, [[0, 0]], [[0, 1], [0, 1], [1, 0]])],
        ),
    ],
)
def test_either_reading_can_be_had(read, content, question, readings):
    with pytest.raises(InputError, match=question):
        read(content)
    for options, first, second in readings:
        assert_classes(read(content, **options), first, second)


@pytest.mark.parametrize(
    ("content", "shape"),
    [
        ("1,2,a\n2,3,a\n3,1,a\n4,2,b\n5,7,b\n6,6,b", (6, 2)),
        ("52000,31,a\n61500,45,a\n48000,28,b\n75000,50,b", (4, 2)),
        ("173,60.5,a\n168,55.5,a\n181,80.2,b\n177,71.9,b", (4, 2)),
        ("".join(f"{n},{n // 6}\n" for n in range(12)), (12, 1)),
        ("3 3 1\n4 3 1\n\n1 1 -1\n0 1 -1", (4, 2)),
        ("a b out\n0 0 0\n0 1 1\n\n1 0 1\n1 1 0", (4, 2)),
        ("0 0 0\n\n0 1 1\n\n1 0 1\n\n1 1 0", (4, 2)),
        ("a,b,c,y\n1,2,3,0\n1,1,0,1", (2, 3)),
        ("1 1 1 1 0 1 1 1 1 1\n0 1 0 0 1 0 0 1 0 0\n1 1 1 0 1 0 0 1 0 0", (3, 9)),
        ("4,2,1\n1,3,1\n2,2,0\n3,1,0\n0,0,1", (5, 2)),
        ("mean,sd,mean,sd,y\n1,2,3,4,a\n5,6,7,8,b", (2, 4)),
        ("u,grade\n1.5,good\n2.5,average\n3,good\n4,average", (4, 1)),
        ("grade,u\ngood,1.5\naverage,2.5\ngood,3\naverage,4", (4, 1)),
        ("who,u,v,y\nAl,1,5,a\nMax,2,4,a\nBo,3,3,b\nMin,4,2,b\nCy,5,1,b", (5, 2)),
        ("Points: two kinds\n(1, 2) +1\n(3, 4) -1", (2, 2)),
        ("w1 = [3 3; 4 3];\nw2 = [1 1];", (3, 2)),
    ],
)
def test_plain_files_that_resemble_those(read, content, shape):
    assert read(content).dataset.samples.shape == shape


def test_a_few_samples_side_by_side_are_not_taken_for_columns(read):
    assert_classes(read("+,u,v,,-,u,v\n,5,4,,,0,1\n,4,4,,,1,1"), [[5, 4], [4, 4]], [[0, 1], [1, 1]])


@pytest.mark.parametrize("mark", ".,")
def test_thousands_or_decimals_are_a_question(read, mark):
    with pytest.raises(InputError, match=r"line 1, could have decimals or thousands.*fourth decimal"):
        read(f"1{mark}250;a\n950;b")
    assert_classes(read(f"1{mark}2500;a\n950;b"), [[1.25]], [[950]])


def test_a_decimal_comma_elsewhere_settles_thousands(read):
    assert_classes(read("1.250;2,5;a\n950;3;b"), [[1250, 2.5]], [[950, 3]])


def test_the_note_owns_up_to_a_header_of_numbers(read):
    content = READ["pandas numbering"]
    assert "Line 1 was taken for a header; if it is a sample, give --no-header." in read(content).note
    assert "taken" not in read(content, header=True).note


def test_the_note_owns_up_to_a_sample_behind_a_hash(read):
    assert "1 row commented out (line 1)" in read(READ["a sample commented out"]).note


def test_one_hot_labels_are_a_question(write):
    files = [write(text(POINTS), "x"), write("0 1\n" * 5 + "1 0\n" * 5, "y")]
    with pytest.raises(InputError, match="--labels"):
        read_files(files)
    assert_classes(read_files(files[:1], files[1]))


@pytest.mark.parametrize("content", [SIDE_BY_SIDE["no classes"], BLOCKS["blocks under comments"]])
def test_a_class_file_in_parts_is_a_question(write, content):
    with pytest.raises(InputError, match=r"side by side|blocks"):
        read_files([write(content, "a"), write(content, "b")])


def test_class_files_from_pandas(write):
    for index in False, True:
        files = [write(pd.DataFrame(rows).to_csv(index=index), name) for name, rows in (("a", FIRST), ("b", SECOND))]
        assert_classes(read_files(files))


def test_one_first_sample_in_both_classes_is_a_question(write):
    files = [write("0,1\n3,3\n4,3", "a"), write("0,1\n1,1\n0,0", "b")]
    with pytest.raises(InputError, match="--header"):
        read_files(files)
    assert_classes(read_files(files, header=True), [[3, 3], [4, 3]], [[1, 1], [0, 0]])


def test_class_files_with_a_sample_in_each_column(write):
    files = [write(text(zip(*rows, strict=True)), name) for name, rows in (("a", FIRST), ("b", SECOND))]
    with pytest.raises(InputError, match="--transpose"):
        read_files(files)
    assert_classes(read_files(files, transpose=True))


LABEL_FILES = {
    "signs": text(column(SIGNS)),
    "floats": text(column(f"{float(sign > 0):e}" for sign in SIGNS)),
    "a row": text([SIGNS], " "),
    "a list": str(SIGNS),
    "words": "Iris setosa\n" * 5 + "Iris virginica\n" * 5,
    "classes": "class 1\n" * 5 + "class 2\n" * 5,
    "a header": "species\n" + text(column("aaaaabbbbb")),
    "pandas": pd.Series(SIGNS).to_csv(index=False),
    "pandas with an index": pd.Series(SIGNS).to_csv(),
    "ids": "id,label\n" + text(enumerate(SIGNS)),
}


@pytest.mark.parametrize("form", LABEL_FILES)
def test_labels_in_a_file_of_their_own(write, form):
    samples, labels = write(text(POINTS), "x"), write(LABEL_FILES[form], "y")
    assert_classes(read_files([samples], labels))
    assert_classes(read_files([samples, labels]))
    assert_classes(read_files([labels, samples]))


def test_labels_show_which_way_the_samples_lie(write):
    assert_classes(read_files([write(text(zip(*POINTS, strict=True)), "x"), write(LABEL_FILES["signs"], "y")]))


def test_pandas_heads_labels_0_and_1_with_0(write):
    samples = write(pd.DataFrame(POINTS).to_csv(index=False), "x")
    assert_classes(read_files([samples, write("0\n" + "1\n" * 5 + "0\n" * 5, "y")]))


def test_a_sample_with_a_gap_takes_its_label_along(write):
    assert_classes(read_files([write("1,2\n?,?\n3,4\n5,6", "x"), write("1\n1\n0\n0", "y")]), [[1, 2]], [[3, 4], [5, 6]])


def test_one_feature_beside_labels_is_a_question(write):
    files = [write("2.5\n3\n7", "x"), write("1\n1\n0", "y")]
    with pytest.raises(InputError, match=r"--labels.*--classes x,y"):
        read_files(files)
    assert_classes(read_files(files[:1], files[1]), [[2.5], [3]], [[7]])
    assert_classes(read_files(files, classes="x,y"), [[2.5], [3], [7]], [[1], [1], [0]])


@pytest.mark.parametrize(("first", "second"), [([[3, 3], [4, 3]], [[1, 0]]), ([[0, 0, 0], [0, 1, 1]], [[1, 0, 1]])])
def test_a_class_of_one_sample_is_no_row_of_labels(write, first, second):
    assert_classes(read_files([write(text(first), "a"), write(text(second), "b")]), first, second)


@pytest.mark.parametrize(
    ("samples", "labels", "message"),
    [
        (text(POINTS), text(column(SIGNS[1:])), "10 samples but 9 labels"),
        (text(POINTS), "0\n" + "1\n" * 5 + "0\n" * 5, "10 samples but 11 labels"),
        ("id,u\n1,2.5\n2,3\n3,4", "id,label\n1,a\n3,b\n2,a", "differ in their ids from line 3"),
        ("1 1:2\n0 1:3", "1\n0", "labels of its own"),
        (text(POINTS), "", "y: The file is empty"),
    ],
)
def test_labels_that_do_not_fit(write, samples, labels, message):
    with pytest.raises(InputError, match=message):
        read_files([write(samples, "x")], write(labels, "y"))
