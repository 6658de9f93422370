"""The choice of label, classes and features, and the note about it."""

import pytest

from linclass.reading import read_files
from linclass_core.errors import InputError

THREE = "w,h,kind\n" + "".join(f"{i}.5,{i * i},{'abc'[i % 3]}\n" for i in range(9))
TWO_LABELS = "kind,sex,w\na,M,1\nb,M,2\na,F,3\nb,F,4"


@pytest.mark.parametrize(
    ("labels", "classes", "signs"),
    [
        ("0,1,0", ("1", "0"), [-1, 1, -1]),
        ("-1,+1,1.0", ("1", "-1"), [-1, 1, 1]),
        ("4.0,2,4", ("4", "2"), [1, -1, 1]),
        ("no,Yes, YES ", ("Yes", "no"), [-1, 1, 1]),
        ("否,是,是", ("是", "否"), [-1, 1, 1]),
        ("FALSE,TRUE,true", ("TRUE", "FALSE"), [-1, 1, 1]),
        ("-,+,-", ("+", "-"), [-1, 1, -1]),
        ("neg,POS,neg", ("POS", "neg"), [-1, 1, -1]),
        ("Negative,Positive", ("Positive", "Negative"), [-1, 1]),
        ("负类,正类", ("正类", "负类"), [-1, 1]),
        ("class 2,Class1", ("Class1", "class 2"), [-1, 1]),
        ("class 0,class 1", ("class 1", "class 0"), [-1, 1]),
        ("class 1,class 0", ("class 1", "class 0"), [1, -1]),
        ("ω₂,ω₁", ("ω₁", "ω₂"), [-1, 1]),
        ("w10,w9", ("w9", "w10"), [-1, 1]),
        ("第二类,第一类", ("第一类", "第二类"), [-1, 1]),
        ("b2,a1", ("b2", "a1"), [1, -1]),
        ("yes,1", ("yes", "1"), [1, -1]),
        ("none,Cat,cat", ("none", "Cat"), [1, -1, -1]),
    ],
)
def test_class_1(read, labels, classes, signs):
    dataset = read("".join(f"{i}.5,{label}\n" for i, label in enumerate(labels.split(",")))).dataset
    assert (dataset.classes, dataset.labels.tolist()) == (classes, signs)


def test_the_note(read):
    assert read("id,who,w,kind\n1,Al,2.5,a\n2,Bo,?,a\n3,Cy,1,b\n4,Di,3,c", classes=["B", "a"]).note == (
        "Read 2 samples with 1 feature (w). By kind, class 1 is 'b' (1 sample) and class 2 is 'a' (1). "
        "Left out: id (id); who (text); 1 row of other classes; 1 row with a missing value (line 3)."
    )


@pytest.mark.parametrize(
    ("name", "values", "stays"),
    [
        ("No.", "1 2 3 4", False),
        ("编号", "7 3 9 4", False),
        ("PassengerId", "1 2 3 4", False),
        ("", "0 1 0 1", False),
        ("class", "2 2 5 5", False),
        ("样本", "1 2 3 4", False),
        ("i", "1 2 3 4", False),
        ("i", "7 3 9 4", True),
        ("age", "1 2 3 4", True),
        ("acid", "1 2 3 4", True),
        ("index", "1.5 1.3 1.4 1.6", True),
        ("no", "3 3 4 5", True),
    ],
)
def test_ids_and_copies_of_the_label(read, name, values, stays):
    rows = "".join(f"{value},{i}.5,{'aabb'[i]}\n" for i, value in enumerate(values.split()))
    assert read(f"{name},w,label\n{rows}").dataset.features == ((name, "w") if stays else ("w",))


def test_a_named_count_stays_with_a_remark(read):
    reading = read("day,w,y\n" + "".join(f"{i + 1},{i * i},{i // 6}\n" for i in range(12)))
    assert reading.dataset.features == ("day", "w")
    assert "day counts the rows" in reading.note


@pytest.mark.parametrize(
    ("classes", "names", "signs"),
    [("b,rest", ("b", "rest"), [-1, 1, -1]), ("REST,c", ("rest", "c"), [1, 1, -1])],
)
def test_one_class_against_the_rest(read, classes, names, signs):
    reading = read(THREE + "9.5,2,?", classes=classes)
    assert (reading.dataset.classes, reading.dataset.labels.tolist()) == (names, signs * 3)
    assert "The rest is a, " in reading.note


def test_a_class_may_be_called_rest(read):
    dataset = read("1.5,walk\n2,rest\n3,run\n4,rest", classes="run,rest").dataset
    assert dataset.samples.tolist() == [[2], [3], [4]]


@pytest.mark.parametrize(
    ("features", "names"),
    [("1-3", ("a", "b", "2-3")), ("4,1–2", ("d", "a", "b")), ("2-3", ("2-3",)), (range(1, 3), ("a", "b"))],
)
def test_ranges_of_features(read, features, names):
    assert read("a,b,2-3,d,y\n1,2,3,4,p\n5,6,7,8,q", features=features).dataset.features == names


def test_options_by_name_and_number(read):
    dataset = read(THREE, label="KIND", classes=["c", "a"], features=["2", "w"]).dataset
    assert dataset.features == ("h", "w")
    assert dataset.samples[:2].tolist() == [[0, 0.5], [4, 2.5]]
    assert dataset.labels[:2].tolist() == [-1, 1]


def test_classes_tell_the_label(read):
    assert read(TWO_LABELS, classes=["F", "M"]).dataset.labels.tolist() == [-1, -1, 1, 1]


def test_unnamed_features_go_by_their_given_names(read):
    assert read("a,1,5\nb,2,6\na,3,7", features=["x2"]).dataset.samples.tolist() == [[5], [6], [7]]


def test_a_gap_in_an_unused_column_costs_no_row(read):
    assert len(read("w,h,y\n1,?,a\n2,typo,b\n3,4,a", features=["w"]).dataset) == 3


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("1,cat\n2,dog\n3,cat\n4,dgo", {}, r"dgo \(line 4\)"),
        (TWO_LABELS, {}, r"kind \(a, b\), sex \(M, F\).*--label"),
        ("label,w,smokes\n1,2,0\n0,3,1\n1,4,1", {}, "label .*smokes .*--label"),
        ("".join(f"{i % 2},{i}.5,{i % 3}\n" for i in range(9)), {}, "column 1 .*column 3 .*--label"),
        ("Label,w,smokes\ncat,1,0\ndog,2,1\ndgo,3,0", {}, r"Label \(cat, dog, dgo\), smokes .*--label"),
        ("Class,w,smokes\n1,1,0\n2,2,1\n3,4,0", {}, r"Class \(1, 2, 3\), smokes .*--label"),
        ("y,x1,x2\n1,0.5,0\n1,1.5,1\n-1,3,0", {}, r"y \(1, -1\), x2 .*--label"),
        ("1,2,a\n3,4,a\n5,6,a", {}, "only one class, a"),
        ("1.5,2.5\n3.5,4.5\n5.5,6.5", {}, "--label"),
        (THREE, {"label": "4"}, "no column '4'.*w, h, kind"),
        (THREE, {"classes": ["a", "z"]}, "no class 'z'"),
        (THREE, {"classes": ["a", "A"]}, "twice"),
        (THREE, {"classes": ["a"]}, "from 2 to 10 names"),
        (THREE, {"classes": "a,b,c,rest"}, "none is left"),
        (THREE, {"classes": "rest,rest"}, "twice"),
        ("1.5,a\n2.5,a", {"classes": "a,rest"}, "only one class"),
        (THREE, {"features": "2-1", "classes": "a,b"}, "no column '2-1'"),
        (THREE, {"features": "1-999999", "classes": "a,b"}, "no column '1-999999'"),
        (THREE, {"header": "no"}, "True or False"),
        ("1 1:2\n0 1:3", {"header": True}, "--header does not apply"),
        ("1 1:2\n0 1:3", {"transpose": True}, "--transpose does not apply"),
        (TWO_LABELS, {"label": "kind", "features": ["kind"]}, "is the label"),
        (TWO_LABELS, {"label": "kind", "features": ["sex"]}, "no numbers in sex"),
        (TWO_LABELS, {"label": "kind", "features": ["w", "3"]}, "twice"),
        ("w,w,y\n1,2,a\n3,4,b", {"features": ["w"]}, "by its number: 1, 2"),
        ("w,h,y\n1,2,a\n3,?,b\n4,5,a", {}, "class b lacks a value, most often in h"),
        ("1 1:2\n0 1:3", {"label": "1"}, "--label does not apply"),
    ],
)
def test_refusals(read, text, options, message):
    with pytest.raises(InputError, match=message):
        read(text, **options)


def test_one_file_per_class(write):
    files = [write("id,w,h\n1,1,2\n2,3,4", "0.csv"), write("H;W;ID\n6,5;5;1\n?;7;2", "1.csv")]
    reading = read_files(files)
    assert reading.dataset.samples.tolist() == [[1, 2], [3, 4], [5, 6.5]]
    assert (reading.dataset.classes, reading.dataset.labels.tolist()) == (("0", "1"), [1, 1, -1])
    assert "line 3 of 1" in reading.note
    assert read_files(files, classes=["1", "0"]).dataset.labels.tolist() == [-1, -1, 1]


def test_a_label_inside_each_class_file_is_no_feature(write):
    assert read_files([write("1 2 1\n3 4 1", "a"), write("5 6 -1\n7 8 -1", "b")]).dataset.dimension == 2
    assert read_files([write("0 0\n1 0", "a"), write("0 1\n1 1", "b")]).dataset.dimension == 2


@pytest.mark.parametrize(
    ("second", "options", "message"),
    [
        ("1 2 3\n4 5 6", {}, "a has 2, b has 3"),
        ("w,label\n1,0\n2,1", {}, "two classes of its own"),
        ("5 6", {"label": "1"}, "--label does not apply"),
        ("5 6", {"classes": ["x", "y"]}, "two or more of a, b"),
    ],
)
def test_refusals_of_two_files(write, second, options, message):
    with pytest.raises(InputError, match=message):
        read_files([write("1 2\n3 4", "a"), write(second, "b")], **options)


@pytest.mark.parametrize(
    ("header", "options", "others"),
    [
        ("sick,w,smokes", {}, "sick"),
        ("sick,w,y", {}, "sick"),
        ("sick,w,smokes", {"label": "smokes"}, ""),
        ("sick,w,class", {}, ""),
        ("x1,x2,y", {}, ""),
    ],
)
def test_the_note_names_other_possible_labels(read, header, options, others):
    note = read(f"{header}\n0,5,0\n0,6,1\n1,3,0\n1,4,1", **options).note
    assert note.partition("could also be ")[2] == (others and f"{others}; if so, give --label.")
