"""The same four samples, written in many ways."""

import pytest

from linclass_core.errors import InputError

SAMPLES = [[1.5, -2], [3, 4.25], [-5.5, 6], [7, 0.125]]
LABELS = [1, -1, 1, -1]
ROWS = "1.5,-2,1\n3,4.25,0\n-5.5,6,1\n7,0.125,0\n"
SPACED, TABBED = ROWS.replace(",", " "), ROWS.replace(",", "\t")
NAMED = "w,h,kind\n" + ROWS


def numbered(rows, form):
    return "".join(form.format(i=i, n=i + 1, odd=9 - 2 * i, row=row) + "\n" for i, row in enumerate(rows.splitlines()))


UNNAMED_FORMS = {
    "commas": ROWS,
    "tabs": TABBED,
    "runs of spaces": numbered(ROWS.replace(",", "   "), "  {row} "),
    "spaces and a tab": "1.5 -2\t1\n3 4.25\t0\n-5.5 6\t1\n7 0.125\t0",
    "commas and a tab": "1.5, -2\t1\n3, 4.25\t0\n-5.5, 6\t1\n7, 0.125\t0",
    "aligning tabs": "1.5\t-2\t\t1\n3\t\t4.25\t0\n-5.5\t6\t1\n7\t0.125\t0",
    "decimal commas, semicolons": ROWS.replace(",", ";").replace(".", ","),
    "decimal commas, tabs": TABBED.replace(".", ","),
    "decimal commas, spaces": SPACED.replace(".", ","),
    "full width": ROWS.replace(",", "，").replace("-", "−").replace("3", "３"),
    "row ends": ROWS.replace("\n", ";\n"),
    "title of two words": "Training data\n" + SPACED,
    "count first": "4\n" + SPACED,
    "comments": "# my own data\n% 1 2 1\n" + SPACED + "#8 9 1\n",
    "end comments": numbered(SPACED, "{row}  # checked"),
    "footer": SPACED + "Source: the survey of 2020, second part\n",
    "label first": "1,1.5,-2\n0,3,4.25\n1,-5.5,6\n0,7,0.125",
    "hash in a class": "#let,1.5,-2\n50%,3,4.25\n#let,-5.5,6\n50%,7,0.125",
    "pandas index": ",0,1,2\n" + numbered(ROWS, "{i},{row}"),
    "pandas numbers": "0,1,2\n1.5,-2.0,1\n3.0,4.25,0\n-5.5,6.0,1\n7.0,0.125,0",
    "pandas numbers and label": "0,1,label\n" + ROWS,
    "matlab": "data=[1.5, -2, 1; 3 4.25, -1;\n -5.5, 6, ... more\n 1 % third\n 7,0.125,-1];",
    "matlab script": "clear; clc\nX = [1.5 3 -5.5 7; -2 4.25 6 0.125]';\ny = [1 2 1 2];\nrate = 0.5;",
    "matlab commands": "X = [1.5 -2; 3 4.25; -5.5 6; 7 0.125], y = [1 2 1 2]\nplot(X(:,1), y), axis([0 1 0 1])",
    "points": "(1.5, -2) +1\n(3, 4.25) -1\n(-5.5,6) +1\n(7, 0.125), -1",
    "dated": "2020-01-05\n" + ROWS + "5/1/2020",
    "pandas numbers, labels 1 and 2": "0,1,2\n1.5,-2.0,1\n3.0,4.25,2\n-5.5,6.0,1\n7.0,0.125,2",
    "python": "data = np.array([[1.5, -2, 'a'], [3, 4.25, 'b'],\n  [-5.5, 6, 'a'],\n  [7, 0.125, 'b']])",
    "libsvm": "+1 1:1.5 2:-2\n-1 1:3 2:4.25 # note\n+1 1:-5.5 2:6 \n-1 1:7 2:1.25e-1",
    "libsvm from 0": "1 0:1.5 1:-2\n0 0:3 1:4.25\n1 0:-5.5 1:6\n0 0:7 1:0.125",
}
NAMED_FORMS = {
    "plain": NAMED,
    "bom and crlf": "\ufeff" + NAMED.replace("\n", "\r\n"),
    "cr": NAMED.replace("\n", "\r"),
    "utf-16": NAMED.encode("utf-16"),
    "title": "Survey, 2020\n\n" + NAMED,
    "padded title": "Survey,,\n,,\nSamples:,4,\n" + NAMED + ",,\n",
    "units": "w,h,kind\nkg,cm,-\n" + ROWS,
    "no units": "w,h,kind\n-,-,-\n" + ROWS,
    "remarks": "w,h,y,remarks\n" + numbered(ROWS, "{row},checked"),
    "groups": "size,,\n" + NAMED,
    "totals": NAMED + "Total,8.375,2\n",
    "extremes": "who,w,h,kind\n" + numbered(ROWS, "p{n},{row}") + "Min,-5.5,-2,0\nMax,7,6,1",
    "repeated header": NAMED.replace("-5.5", "w,h,kind\n-5.5"),
    "numpy header": "# w,h,kind\n" + ROWS,
    "r csv": '"","w","h","kind"\n' + numbered(ROWS, '"{odd}",{row}'),
    "r table": '"w" "h" "kind"\n' + numbered(SPACED, '"{odd}" {row}'),
    "printed frame": "  w h kind\n" + numbered(SPACED, "{i} {row}"),
    "saved twice": ",Unnamed: 0,w,h,kind\n" + numbered(ROWS, "{i},{i},{row}"),
    "hash id": "#,w,h,kind\n" + numbered(ROWS, "{n},{row}"),
    "names and dates": "who,when,w,h,kind\n" + numbered(ROWS, '"Lee,\nno. {n}",2020-01-0{n},{row}'),
    "markdown": "| w | h | kind |\n|---|---|---|\n" + numbered(ROWS.replace(",", " | "), "| {row} |"),
    "arff": "@RELATION r\n@attribute 'w' real\n@attribute h numeric\n@attribute who string\n@attribute 好 {是,否}\n"
    "@data\n% rows\n1.5,-2,'a, b',是\n{0 3, 1 4.25, 3 否}\n{0 -5.5, 1 6}\n7, 0.125, c, 否\n?,1,d,是",
}


@pytest.mark.parametrize("form", [*UNNAMED_FORMS, *NAMED_FORMS])
def test_form(read, form):
    dataset = read((UNNAMED_FORMS | NAMED_FORMS)[form]).dataset
    assert dataset.samples.tolist() == SAMPLES
    assert dataset.labels.tolist() == LABELS
    assert dataset.features == (("w", "h") if form in NAMED_FORMS else ("x1", "x2"))


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("gbk", ("身高", "体重")),
        ("cp1252", ("Größe", "durée")),
        ("utf-16-le", ("身高", "é")),
        ("utf-8", ("$x_1$", "高")),
    ],
)
def test_encodings(read, encoding, names):
    assert read(f"{','.join(names)},y\n{ROWS}".encode(encoding)).dataset.features == names


@pytest.mark.parametrize("header", ["", "x1,x2,label\n"])
@pytest.mark.parametrize("count", [1, 10, 300])
def test_gbk_whose_only_chinese_is_the_labels(read, header, count):
    text = header + "".join(f"{k}.5,0.25,否\n0.5,{k}.75,是\n" for k in range(count))
    assert read(text.encode("gbk")).dataset.classes == ("是", "否")


def test_a_name_far_into_a_file_is_decoded(read):
    text = "1.000000,2.000000,3.000000,a\n" * 9000 + "3,4,5,女生\n" * 5
    assert read(text).dataset.classes == ("a", "女生")


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1,234;a\n2,500;b", [1.234, 2.5]),
        ("1.234,5;a\n12.000;b", [1234.5, 12000]),
        ('"1,234.5",a\n"12,000",b', [1234.5, 12000]),
        ('"0,5",a\n"1,250",b', [0.5, 1.25]),
        ("1\u00a0234,5;a\n2;b", [1234.5, 2]),
        ("1.234;a\n2.500;b", [1.234, 2.5]),
    ],
)
def test_thousands_and_decimals(read, text, values):
    assert read(text).dataset.samples[:, 0].tolist() == values


@pytest.mark.parametrize("gap", ["", "?", "NA", "nan", "#N/A", "-", "None"])
@pytest.mark.parametrize("header", ["", "w,h,kind\n"])
def test_a_first_row_with_a_gap_is_counted(read, gap, header):
    reading = read(f"{header}{gap},9,1\n{ROWS}")
    assert reading.dataset.samples.tolist() == SAMPLES
    assert f"1 row with a missing value (line {1 + bool(header)})" in reading.note


def test_a_short_spaced_row_is_not_shifted(read):
    reading = read("a 1 2\nb 3 4\na 9\nb 5 6\na 7 8", features=["2"])
    assert reading.dataset.samples[:, 0].tolist() == [1, 3, 5, 7]


def test_export_details_above_a_narrow_table(read):
    dataset = read("Samples,4\nYear,2020\nkind,w\na,1\nb,2\na,3\nb,4").dataset
    assert (dataset.features, dataset.samples[:, 0].tolist()) == (("w",), [1, 2, 3, 4])


def test_a_first_sample_may_run_0_1_2(read):
    assert read("0,1,2\n1,1,1\n0,0,2\n1,0,1").dataset.samples.tolist() == [[0, 1], [1, 1], [0, 0], [1, 0]]


def test_libsvm_leaves_out_zeros(read):
    assert read("1 2:5\n-1\n-1 1:2 3:4").dataset.samples.tolist() == [[0, 5, 0], [0, 0, 0], [2, 0, 4]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (NAMED.replace("4.25", "4.2S"), "'4.2S' in h, line 3, is not a number"),
        (ROWS.replace("1.5", "l.5"), "'l.5' in column 1, line 1,"),
        (ROWS.replace("7", "7_0"), "'7_0' in column 1, line 4,"),
        (ROWS.replace("7", "1e999"), "line 4, is infinite"),
        ("w,h,y\n170 cm,1.5,a\n180 cm,2,b\n160 cm,3,a", "'170 cm' in w, line 2"),
        (TABBED.replace("7", "1,234"), "line 4, could have decimals or thousands"),
        ("1,a\n2,b\n3,a\n4x,b", "'4x' in column 1, line 4"),
        (ROWS + "1,2,3,1", "4 values in line 5 and 3"),
        ('1,2,a\n3,4,"b\n5,6,a\n7,8,b', "quotation mark in line 2"),
        ("a=[1 2 1\n3 1\n5 6 0]", "line 2 has 2 values"),
        ("a=[1 2 1\n3 x 0]", "'x' in line 2"),
        ("a=[1 2 1; 3 4 0", "never closed"),
        ("a=[1 2 1; 3 4 0] * 2", "should stand alone"),
        ("X=[0 0;0 1;1 0;1 1];\ny=[ones(2,1);-ones(2,1)];", "line 2 cannot be worked out"),
        ("w1=[0 0\n0 1];\nw2=-[4 5;6 0];", "line 3 cannot be worked out"),
        ("data=2*[1 0 1;1 1 0];", "line 1 cannot be worked out"),
        ("data=sqrt([1 0 1;1 1 0]);", "line 1 cannot be worked out"),
        ("X=[1 0 1;1 1 0];\nX=X(:,2:3);", "line 2 cannot be worked out"),
        ("X=[1 0 1;1 1 0];\nX(1,:)=ones(1,3);", "line 2 cannot be worked out"),
        ("X=[[1,0,1],[1,1,0]]\nX.append([2,2,1])", "line 2 cannot be worked out"),
        ("[[3. 3. 1.]\n ...\n [1. 1. 0.]]", "line 2 stands for values"),
        ("data =\n\n  1.0e+03 *\n\n  1.2000 0.0010\n  0.3000 0.0020", r"scaled .*\(line 3\)"),
        (NAMED + "6 2 1", "'6 2 1' in line 6"),
        (NAMED + "3.1.-1", "'3.1.-1' in line 6"),
        (SPACED + "6 2-1", "'6 2-1' in line 5"),
        ("1 2 1\n" + ROWS, "'1 2 1' in line 1"),
        ("who,w,y\nAl,1,f\nBo,2,m\nCy,3,f\nDi 4 m", "'Di 4 m' in line 5"),
        ("l,2,a\n2,3,a\n4,1,b\n5,0,b", "'l' in column 1, line 1"),
        ("@attribute a real\n@attribute b {x,y}\n@data\n1,x\n2,y,{2}", "line 5 has a weight"),
        ('{\n"format":1,\n"method":"lms",\n"weights":[1,2]}', "render --trace FILE"),
        ("1 1:2\n0 1:3\n1 1:x", "line 3"),
        ("@relation r\n@attribute a real\n@attribute b {x,y}\n@data\n1,x\n2", "line 6"),
        ("", "empty"),
        (" \n\n", "no rows of numbers"),
        ("w,h,kind\n", "no rows of numbers"),
        (bytes(range(256)) * 4, "not a text table"),
    ],
)
def test_refusals(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(("first", "second"), [("f", "m"), ("1", "-1")])
def test_max_can_be_a_person(read, first, second):
    text = f"name,h,y\nAnn,160,{first}\nTom,180,{second}\nMax,175,{second}"
    assert read(text).dataset.samples.tolist() == [[160], [180], [175]]


def test_headings_may_repeat_a_label_column(read):
    assert read("# class 1\n0 0 1\n0 1 1\n# class 2\n1 0 2\n1 1 2").dataset.labels.tolist() == [1, 1, -1, -1]


def test_a_header_of_wavelengths(read):
    assert read("450,550,type\n" + ROWS).dataset.features == ("450", "550")


def test_matrices_on_one_line(read):
    assert read("w1=[0 0;0 1], w2=[1 0;1 2]").dataset.samples.tolist() == [[0, 0], [0, 1], [1, 0], [1, 2]]
