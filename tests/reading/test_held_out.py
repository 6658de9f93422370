"""A test set gets the data's columns and classes."""

import io
import json

import numpy as np
import pandas as pd
import pytest

from linclass.sources import load
from linclass_core.data.dataset import Dataset
from linclass_core.errors import InputError
from saving import mat, workbook

pytestmark = pytest.mark.filterwarnings("ignore::linclass.LeftOutWarning")

NAMED = "id,u,v,kind\n1,0.5,1,cat\n2,1.5,2,dog\n3,2.5,4,cat\n4,3.5,3,dog\n"
PLAIN = "0.5 1 1\n1.5 2 -1\n2.5 4 1\n3.5 3 -1\n"
THREE = NAMED + "5,4.5,0,ant\n6,5.5,7,ant\n"
ARFF = "@attribute v real\n@attribute u real\n@attribute kind {dog,cat}\n@data\n"
BOTH = [[5, 6], [7, 8]], [-1, 1]
ONE = [[5, 6]], [-1]


def held(loaded):
    return loaded.dataset.test.samples.tolist(), loaded.dataset.test.labels.tolist()


SHEETS = workbook(a=[[0.5, 1], [2.5, 4], [3, 7]], b=[[1.5, 2], [3.5, 3], [9, 9]])
VARIABLES = mat(X=[[0.5, 1], [1.5, 2], [2.5, 4]], y=[1, 0, 1], Xtest=BOTH[0], ytest=[0, 1])
TWO_SHEETS = workbook(train=np.loadtxt(io.StringIO(PLAIN)), test=[[5, 6, -1], [7, 8, 1]])
CASES = {
    "the other class first": (NAMED, "id,u,v,kind\n1,5,6,DOG\n2,7,8,cat", BOTH),
    "another order": (NAMED, "kind;V;u\ndog;6;5\ncat;8;7", BOTH),
    "another name for the label": (NAMED, "u,v,truth\n5,6,dog\n7,8,cat", BOTH),
    "other names": (NAMED, "a,b,c\n5,6,dog\n7,8,cat", BOTH),
    "no header": (NAMED, "1,5,6,dog\n2,7,8,cat", BOTH),
    "no header and no id": (NAMED, "5,6,dog\n7,8,cat", BOTH),
    "a header of its own": (PLAIN, "u,v,y\n5,6,-1.0\n7,8,+1", BOTH),
    "one row": (PLAIN, "5 6 -1", ONE),
    "one row under a header": (NAMED, "u,v,kind\n5,6,dog", ONE),
    "features of two values": (PLAIN, "0 1 1\n1 0 1\n1 1 1", ([[0, 1], [1, 0], [1, 1]], [1, 1, 1])),
    "the label first": ("a 0.5 1\nb 1.5 2\na 2 7", "b 5 6\na 7 8", BOTH),
    "blocks": (PLAIN, "5 6 -1\n5 6 -1\n\n7 8 -1\n7 8 1", ([[5, 6], [5, 6], [7, 8], [7, 8]], [-1, -1, -1, 1])),
    "pandas' numbers": ("0,1,2\n0.5,1.0,1\n1.5,2.0,0\n2.5,4.0,1", "0,1,2\n5,6,0", ONE),
    "one row with decimal commas": ("0,5;1,5;a\n1,5;2;b", "5,5;6,5;b", ([[5.5, 6.5]], [-1])),
    "arff": (NAMED, ARFF + "6,5,dog\n8,7,cat", BOTH),
    "libsvm without its last feature": ("1 1:1 2:2\n-1 2:3", "-1 1:5", ([[5, 0]], [-1])),
    "libsvm without its first": ("1 0:1 1:2\n-1 1:3", "-1 1:5", ([[0, 5]], [-1])),
    "point sets": ("w1: {(1, 2), (0, 0)}\nw2: {(3, 4)}", "w2: {(5, 6)}", ONE),
    "side by side": ("w1,,w2,\nx,y,x,y\n1,2,3,4\n0,7,9,5", "w2,,w1,\nx,y,x,y\n5,6,7,8", BOTH),
    "variables of the same file": (VARIABLES, VARIABLES, BOTH),
    "test in one name of two": (VARIABLES, mat(Xtest=BOTH[0], labels=[0, 1]), BOTH),
    "one sample in variables": (VARIABLES, mat(X=[5, 6], y=0), ONE),
    "a matrix": (PLAIN, "data = [5 6 -1; 7 8 1]", BOTH),
    "a matrix of one row": (PLAIN, "data = [5 6 -1]", ONE),
    "one class of json": (json.dumps({"a": [[1, 2], [0, 3], [5, 5]], "b": [[3, 4], [9, 8]]}), '{"b": [[5, 6]]}', ONE),
    "a sheet for each class": (SHEETS, workbook(b=[[5, 6]], a=[[7, 8]]), BOTH),
    "the sheet of one class": (SHEETS, workbook(b=[[5, 6]]), ONE),
    "a sheet of the same file": (TWO_SHEETS, TWO_SHEETS, BOTH),
    "one-hot": ("0.5,1,1,0,0\n1.5,2,0,1,0\n2.5,4,0,0,1", "5,6,0,0,1", ([[5, 6]], [3])),
}


@pytest.mark.parametrize("case", CASES)
def test_files(write, case):
    data, test, expected = CASES[case]
    loaded = load(write(data), test=write(test, "test.txt"))
    assert held(loaded) == expected
    assert [path.name for path in loaded.files] == ["data.txt", "test.txt"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, ([[5, 6], [7, 8], [9, 0]], [3, 2, 1])),
        ({"classes": "dog,cat"}, ([[7, 8], [9, 0]], [1, -1])),
        ({"classes": "dog,rest", "features": "v"}, ([[6], [8], [0]], [-1, 1, -1])),
    ],
)
def test_the_options_apply(write, options, expected):
    data, test = write(THREE), write("u,v,kind\n5,6,ant\n7,8,dog\n9,0,cat\n1,1,?", "test.txt")
    assert held(load(data, test=test, **options)) == expected
    assert held(load(load(data).dataset, test=test, **options)) == expected
    assert held(load(data, test=load(test, classes="ant,dog,cat").dataset, **options)) == expected
    assert len(load(data, test=test, **options).dataset.queries) == 1


def test_header_and_transpose(write):
    assert held(load(write("7,8,9\n" + PLAIN.replace(" ", ",")), test=write("5,6,-1\n7,8,1", "t"), header=True)) == BOTH
    assert held(load(write("1 2 3\n4 5 7\n1 -1 1"), test=write("5 7\n6 8\n-1 1", "t"), transpose=True)) == BOTH


@pytest.mark.parametrize(
    ("names", "test_names"),
    [
        (("male", "female"), ("female2", "male2")),
        (("boy_train", "girl_train"), ("test_girl", "test_boy")),
        (("boy", "girl"), ("girlnew", "boy82")),
        (("train1", "train2"), ("test2", "test1")),
        (("男生", "女生"), ("女生测试", "男生测试")),
    ],
)
def test_a_file_for_each_class(write, names, test_names):
    data = [write("1 2\n0 3", names[0]), write("3 4\n9 7", names[1])]
    test = write("5 6", test_names[0]), write("7 8", test_names[1])
    assert held(load(data, test=test)) == BOTH
    assert held(load(data, test=test, classes=names[::-1])) == (BOTH[0], [1, -1])


def test_class_files_by_turn_and_alone(write):
    data = [write("1 2\n0 3", "boy"), write("3 4\n9 7", "girl")]
    loaded = load(data, test=(write("7 8", "first"), write("5 6", "second")))
    assert held(loaded) == ([[7, 8], [5, 6]], [1, -1])
    assert "second is of class 'girl'" in loaded.note
    assert held(load(data, test=write("5 6", "girl_test"))) == ONE
    assert held(load(data, test=write("5 6 girl\n7 8 boy", "mixed"))) == BOTH
    assert load(data, test=write("5 6", "test1")).dataset.test is None


def test_class_files_with_codes_of_their_own(write):
    data = [write("1 2 7\n0 3 7", "boy"), write("3 4 2\n9 7 2", "girl")]
    assert held(load(data, test=write("5 6 2\n7 8 7", "test"))) == BOTH


@pytest.mark.parametrize("labels", ["b\na", "kind\nb\na"])
def test_labels_apart(write, labels):
    files = write("1 2\n3 4\n0 0", "x"), write("kind\na\nb\nb", "y"), write("5 6\n7 8", "u"), write(labels, "v")
    loaded = load(*files[:2], test=files[2], test_labels=files[3])
    assert (held(loaded), loaded.files) == (BOTH, files)


@pytest.mark.parametrize("test", ["v,u\n6,5\n8,7", "id,u,v\n1,5,6\n2,7,8", "5 6\n7 8", "u,v,kind\n5,6,\n7,8,"])
def test_without_labels_the_points_are_classified(write, test):
    loaded = load(write(NAMED + "5,0,0,?"), test=write(test, "test.txt"))
    assert (loaded.dataset.test, loaded.dataset.queries.tolist()) == (None, [[0, 0], *BOTH[0]])
    assert "test.txt has no labels" in loaded.note


@pytest.mark.parametrize(
    ("test", "expected"),
    [
        (BOTH, BOTH),
        ((np.array(BOTH[0]), np.array(BOTH[1])), BOTH),
        (([5, 6], -1), ONE),
        ([[5, 6, -1], [7, 8, 1]], BOTH),
        ([5, 6, -1], ONE),
        (pd.DataFrame([[5, 6, -1], [7, 8, 1]]), BOTH),
        (Dataset(*BOTH).standardized(), BOTH),
        ("li-hang", ([[3, 3], [4, 3], [1, 1]], [1, 1, -1])),
    ],
)
def test_in_memory(write, test, expected):
    for data in write(PLAIN), "xor":
        assert held(load(data, test=test)) == expected


def test_frames():
    frame = pd.read_csv(io.StringIO(NAMED))
    test = pd.DataFrame({"kind": ["dog", "cat"], "v": [6, 8], "u": [5, 7]})
    assert held(load(frame, test=test)) == BOTH
    assert held(load(frame[["u", "v"]], frame.kind, test=(test[["v", "u"]], test.kind))) == BOTH


@pytest.mark.parametrize(
    ("data", "test", "options", "message"),
    [
        (NAMED, "u,v,kind\n5,6,dog\n7,8,cow", {}, "'cow' in line 3 is none of the data's classes, which are cat, dog"),
        (THREE, "u,v,kind\n7,8,cow", {"classes": "cat,rest"}, "'cow'"),
        (THREE, "u,v,kind\n7,8,ant", {"classes": "cat,dog"}, "no complete sample of the classes cat, dog"),
        (NAMED, "u,w,kind\n5,6,dog", {}, "no column 'v'"),
        (NAMED, "u,v,kind\n5,6,dog\n7,8x,cat", {}, "'8x'.*not a number"),
        (PLAIN, "5 6 7 1\n1 2 3 -1", {}, "4 columns, and the data has 2 features"),
        (PLAIN, "5 1\n6 -1\n7 1\n8 -1", {}, "2 columns, and the data has 2 features"),
        (PLAIN, "5 6 0\n7 8 1", {}, "'0' in line 1"),
        (PLAIN, "", {}, "test.txt: The file is empty"),
    ],
)
def test_refusals(write, data, test, options, message):
    with pytest.raises(InputError, match=f"^--test: .*{message}"):
        load(write(data), test=write(test, "test.txt"), **options)


def test_a_test_file_is_no_class(write):
    files = [write(PLAIN, "train.txt"), write("5 6 -1\n7 8 1", "test.txt")]
    with pytest.raises(InputError, match="give it with --test"):
        load(files)
    assert load(files, classes="train,test").dataset.classes == ("train", "test")


def test_labels_without_a_test_set(write):
    with pytest.raises(InputError, match="--test-labels goes with --test"):
        load("xor", test_labels=write("1"))
