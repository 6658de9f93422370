"""Three to ten classes, what must not be taken for them, and rows labelled with a question mark."""

import json
from dataclasses import replace
from itertools import product, zip_longest

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linclass.reading import read_arrays, read_files
from linclass.sources import load
from linclass_core.data.feature_map import FeatureMap
from linclass_core.data.multi import MultiDataset
from linclass_core.data.split import split
from linclass_core.errors import InputError
from saving import mat, workbook

CLASSES = [
    [[0.1, 1.1], [6.8, 7.1], [-3.5, -4.1], [2.0, 2.7]],
    [[7.1, 4.2], [-1.4, -4.3], [4.5, 0.0], [6.3, 1.6], [4.2, 1.9]],
    [[-3.0, -2.9], [0.5, 8.7], [2.9, 2.1], [-0.1, 5.2]],
]
X = np.vstack(CLASSES)
Y = np.repeat([1, 2, 3], [4, 5, 4])
ONE_HOT = np.eye(3, dtype=int)[Y - 1]


def text(rows, delimiter=","):
    return "".join(delimiter.join(map(str, row)) + "\n" for row in rows)


def labelled(labels, header=""):
    return header + text([*x, label] for x, label in zip(X, labels, strict=True))


def assert_classes(reading, classes=CLASSES):
    assert isinstance(reading.dataset, MultiDataset)
    assert [samples.tolist() for samples in reading.dataset.by_class] == classes


LAYOUTS = {
    "codes": labelled(Y),
    "codes from 0": labelled(Y - 1),
    "codes first": text([y, *x] for x, y in zip(X, Y, strict=True)),
    "words": labelled(np.array(["", "cat", "ant", "bee"])[Y]),
    "y": labelled(Y, "a,b,y\n"),
    "named, with gaps in the codes": labelled(Y * Y, "a,b,class\n"),
    "one-hot": text([*x, *y] for x, y in zip(X, ONE_HOT, strict=True)),
    "side by side": text(
        [["ω3", "", "ω1", "", "ω2", ""], [*"xy"] * 3]
        + [c + a + b for a, b, c in zip_longest(*CLASSES, fillvalue=["", ""])]
    ),
    "point sets": "".join(f"ω{n}: {{{', '.join(str(tuple(x)) for x in CLASSES[n - 1])}}}\n" for n in (2, 3, 1)),
    "pasted": "".join(f"w{n} = {CLASSES[n - 1]}\n" for n in (2, 3, 1)),
    "json": json.dumps(dict(zip("cab", CLASSES, strict=True))),
    "mat": mat(class3=CLASSES[2], class1=CLASSES[0], class2=CLASSES[1]),
    "mat, X and y": mat(X=X, y=Y),
    "mat, one-hot in columns": mat(inputs=X.T, targets=ONE_HOT.T),
    "sheets": workbook(cat=CLASSES[0], ant=CLASSES[1], bee=CLASSES[2]),
    "a sheet of working": workbook(data=np.column_stack([X, Y]), work=np.arange(12).reshape(4, 3) + 0.5),
    "libsvm": text(([y, f"1:{a}", f"2:{b}"] for (a, b), y in zip(X, Y, strict=True)), " "),
    "arff": labelled(Y, "@attribute a real\n@attribute b real\n@attribute c {1,2,3}\n@data\n"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(read, layout):
    assert_classes(read(LAYOUTS[layout]))


def test_a_small_sheet_is_a_class_too(read):
    assert_classes(read(workbook(a=CLASSES[0], b=CLASSES[1], c=CLASSES[2][:3])), [*CLASSES[:2], CLASSES[2][:3]])


def test_a_file_for_each_class(write):
    files = [write(text(CLASSES[place]), name) for place, name in ((0, "w1"), (2, "w10"), (1, "w2"))]
    assert_classes(read_files(files))
    assert read_files(files, classes="w10,rest").dataset.labels.tolist() == [-1] * 4 + [1] * 4 + [-1] * 5


@pytest.mark.parametrize("labels", [Y[:, None], ONE_HOT])
def test_labels_apart(write, labels):
    files = [write(text(X), "x"), write(text(labels), "y")]
    assert_classes(read_files(files))
    assert_classes(read_files(files[:1], files[1]))
    assert_classes(read_arrays(X, labels))


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        ("2,0,1", "0,1,2"),
        ("1,-1,0", "-1,0,1"),
        ("class 10,class 2,Class 1", "Class 1,class 2,class 10"),
        ("第三类,第一类,第二类", "第一类,第二类,第三类"),
        ("b,yes,a", "b,yes,a"),
        ("hard,none,soft", "hard,none,soft"),
    ],
)
def test_the_order(read, labels, classes):
    rows = [[row + 0.5, label] for row, label in enumerate(labels.split(",") * 2)]
    assert read("w,label\n" + text(rows)).dataset.classes == tuple(classes.split(","))


def test_choosing_several(read):
    content = "w,label\n" + text([row, "abcd"[row % 4]] for row in range(8))
    assert_classes(read(content, classes="d,a,b"), [[[3], [7]], [[0], [4]], [[1], [5]]])
    assert_classes(read(content, classes="d,rest,a"), [[[3], [7]], [[1], [2], [5], [6]], [[0], [4]]])


@pytest.mark.parametrize("points", [[[0, 0], [1, 1], [-1, 1]], [[-1, -1], [0, 0], [1, 1]]])
@pytest.mark.parametrize(
    "lay_out",
    [
        lambda points: "x1,x2,label\n" + text([*x, n] for n, x in enumerate(points, 1)),
        lambda points: "label,x1,x2\n" + text([n, *x] for n, x in enumerate(points, 1)),
        lambda points: text([*x, n] for n, x in enumerate(points, 1)),
        lambda points: text([*x, f"ω{n}"] for n, x in enumerate(points, 1)),
        lambda points: text([f"w{n}", *x] for n, x in enumerate(points, 1)),
        lambda points: "".join(f"ω{n}: {{({a} {b})T}}\n" for n, (a, b) in enumerate(points, 1)),
        lambda points: "".join(f"ω{n}: ({a}, {b})\n" for n, (a, b) in enumerate(points, 1)),
        lambda points: f"X = {points}\ny = [1, 2, 3]",
    ],
)
def test_one_sample_in_each_class(read, points, lay_out):
    assert_classes(read(lay_out(points)), [[point] for point in points])


def test_a_vector_for_each_class_is_a_question(read):
    content = "w1 = [0 0]; w2 = [1 1]; w3 = [-1 1];"
    with pytest.raises(InputError, match="--no-transpose"):
        read(content)
    assert_classes(read(content, transpose=False), [[[0, 0]], [[1, 1]], [[-1, 1]]])


MEASUREMENTS = {
    "ratings": labelled([1, 2, 3, 4, 5] * 2 + [3, 3, 4], "price,size,rating\n"),
    "counts": labelled([0, 0, 1, 1, 1, 2, 2, 0, 5, 5, 0, 1, 2]),
    "a grid": text(product(range(4), range(3))),
    "a grid in space": text(product(range(1, 4), repeat=3)),
    "a named grid": "x,y\n" + text(product((-7, 5, 9), range(3))),
    "points": text([[7, 1], [-2, 2], [5, 3], [4, 1], [9, 2], [-6, 3]]),
    "heights of points": labelled(Y, "x,y,z\n"),
    "named points": "A,0.5,1\nB,1.5,7\nC,-2,4\nD,3,3\nE,1,9",
    "an id last": labelled(range(1, 14))[:68],
    "targets": "a,b,target\n1.5,2,150\n2.5,3,210\n4,7,320",
    "a grid in layers": text([x, y, z] for z in range(3) for x in range(-2, 2) for y in range(4)),
    "codes of another name": "x1,x2,w\n0,0,1\n1,1,2\n-1,1,3",
    "people": "h,w,name\n170,60,Al\n180,75,Bo\n165,50,Cy",
    "a regression": "sex,w,target\n" + text([row % 2, row * row, row + 0.5] for row in range(9)),
    "either end": "0,0,1\n0,1,2\n1,3,3",
    "vectors": json.dumps({"height": [170, 180, 165, 150], "weight": [61, 80, 55, 49], "age": [20, 31, 44, 18]}),
    "a colour and a score": "w,colour,score\n" + text([row + 0.5, "rgb"[row % 3], 3 + row // 3] for row in range(9)),
    "one-hot beside a label": text([row % 2, *x, *y] for row, (x, y) in enumerate(zip(X, ONE_HOT, strict=True))),
    "a folded table": text([*X[row], Y[row], *X[-row], Y[-row]] for row in range(13)),
}


@pytest.mark.parametrize("name", MEASUREMENTS)
def test_measurements_are_a_question(read, name):
    with pytest.raises(InputError, match="--label"):
        read(MEASUREMENTS[name])


def test_the_answer_makes_them_classes(read):
    assert read(MEASUREMENTS["ratings"], label="rating").dataset.classes == tuple("12345")


@pytest.mark.parametrize(
    ("labels", "stray"),
    [
        ([1] * 6 + [-1] * 6 + [11], "11"),
        ([1] * 6 + [2] * 6 + [3], "3"),
        ([1] * 5 + ["l"] * 2 + [2] * 6, "l"),
        (["cat"] * 6 + ["total"] + ["dog"] * 6, "total"),
        (["cat"] * 5 + ["unknown"] * 3 + ["dog"] * 5, "unknown"),
        (["cat"] * 5 + ["cat."] * 3 + ["dog"] * 5, "cat."),
        (["cat"] * 4 + ["dog"] * 4 + ["ant"] * 4 + ["bird"], "bird"),
    ],
)
def test_a_stray_row_is_no_class(read, labels, stray):
    for options in {}, {"label": "3"}:
        with pytest.raises(InputError, match=f"'{stray}' may be no class.*--classes"):
            read(labelled(labels), **options)
    with pytest.raises(InputError, match=f"'{stray}' may be no class"):
        read_arrays(X, labels)


def test_totals_without_a_caption_are_no_class(read):
    with pytest.raises(InputError, match="'2' may be no class"):
        read("a,b,label\n1,2,1\n2,3,1\n4,5,0\n5,5,0\n12,15,2")


def test_a_textbook_table_without_a_header(read):
    assert read("1,2,1\n2,1,1\n3,3,2\n4,3,2\n1,4,3\n0,5,3").dataset.labels.tolist() == [1, 1, 2, 2, 3, 3]


def test_a_repeated_typo_is_no_class():
    with pytest.raises(InputError, match="'setsa' may be no class"):
        read_arrays(np.arange(44.0), ["setosa"] * 20 + ["setsa"] * 4 + ["virginica"] * 20)


@pytest.mark.parametrize("save", [mat, workbook])
def test_working_beside_the_classes_is_no_class(read, save):
    content = save(a=CLASSES[0], b=CLASSES[1], sigma=[[1.5, 0.2], [0.2, 3.5]])
    with pytest.raises(InputError, match="'sigma' may be no class"):
        read(content)
    assert len(read(content, classes="a,b").dataset) == 9


def test_too_many_classes(read):
    content = "w,label\n" + text([row + 0.5, row % 11] for row in range(33))
    with pytest.raises(InputError, match=r"11 classes and the limit is 10.*--classes"):
        read(content)
    assert len(read(content, classes="1,2,3").dataset) == 9


def test_the_species_is_the_label(read):
    rows = ([species, "mf"[row % 2], row + 0.5, 2007 + row // 3] for row, species in enumerate("abc" * 3))
    reading = read("species,sex,length,year\n" + text(rows))
    assert reading.dataset.classes == ("a", "b", "c")
    assert "could also be sex" in reading.note


@settings(derandomize=True, deadline=None, database=None, max_examples=100)
@given(st.integers(3, 10), st.integers(0, 1), st.integers(0, 1000))
def test_shuffled_codes_beside_measurements(count, first, seed):
    random = np.random.default_rng(seed)
    codes = random.permutation(np.repeat(np.arange(count), random.integers(2, 9, count)))
    samples = random.normal(size=(len(codes), 2))
    dataset = read_arrays(np.column_stack([samples, codes + first])).dataset
    assert (dataset.samples.tolist(), dataset.labels.tolist()) == (samples.tolist(), (codes + 1).tolist())


ASKING = {
    "last": "1,2,a\n3,4,b\n5,6,?\n",
    "first": "5,6,?\n1,2,1\n3,4,-1\n",
    "under a header": "u,v,label\n5,6,?\n1,2,a\n3,4,b\n",
    "full width": "编号，u，v，好瓜\n1，1，2，是\n2，3，4，否\n测1，5，6，？\n",
    "arff": "@attribute a real\n@attribute b real\n@attribute c {a,b}\n@data\n1,2,a\n3,4,b\n5,6,?",
    "libsvm": "1 1:1 2:2\n-1 1:3 2:4\n? 1:5 2:6",
    "pasted": "data = [1 2 1; 3 4 -1; 5 6 ?];",
    "json": '{"X": [[1, 2], [3, 4], [5, 6]], "y": [1, 0, "?"]}',
    "records": '[{"x": [1, 2], "y": "a"}, {"x": [3, 4], "y": "b"}, {"x": [5, 6], "y": "?"}]',
    "point sets": "w1: {(1, 2)}\nw2: {(3, 4)}\n?: {(5, 6)}",
    "sheet": workbook(data=[[1, 2, 1], [3, 4, -1], [5, 6, "?"]]),
}


@pytest.mark.parametrize("form", ASKING)
def test_a_question_mark_asks_for_the_class(read, form):
    reading = read(ASKING[form])
    assert (reading.dataset.samples.tolist(), reading.dataset.queries.tolist()) == ([[1, 2], [3, 4]], [[5, 6]])
    assert reading.dataset.left_out.rows == ()
    assert "1 row labelled ? will be classified" in reading.note


def test_queries_among_gaps(read, write):
    dataset = read("1,2,a\n3,4,b\n7,8,\n?,9,?\n" + "5,6,?\n" * 9).dataset
    assert (dataset.queries.tolist(), dataset.left_out.rows) == ([[5, 6]] * 9, ("3", "4"))
    assert read_files([write("1\n2\n3", "x")], write("a\n?\nb", "y")).dataset.queries.tolist() == [[2]]
    assert read_arrays([1, 2, 3], [1, "?", -1]).dataset.queries.tolist() == [[2]]


def test_a_choice_keeps_the_rest_of_a_dataset():
    whole = replace(split(MultiDataset(X, Y, tuple("abc")), 0.2), queries=[[8, 9]], has_bias=False).standardized()
    dataset = load(whole, classes="c,b", features="x2").dataset
    assert dataset.in_file_units.samples.ravel().tolist() == [4.2, -4.3, 0, 1.6, -2.9, 8.7, 2.1]
    assert (dataset.test.samples.tolist(), dataset.test.labels.tolist()) == ([[1.9], [5.2]], [-1, 1])
    assert (dataset.test.rows.tolist(), dataset.queries.tolist(), dataset.has_bias) == ([4, 8], [[9]], False)

    mapped = whole.mapped(FeatureMap.parse("quadratic", whole.features))
    assert load(mapped, classes="a,b").dataset.samples.tolist() == mapped.samples[:7].tolist()
    with pytest.raises(InputError, match="--features"):
        load(mapped, features="x1")
