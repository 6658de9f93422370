"""A run as people really save or type it gets the mark of a clean one."""

import contextlib

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.io import savemat

import linclass
from core.cases import seeded
from linclass.marking import verify
from linclass_core import InputError

# Li Hang's example, bias first, and the sample that each step corrects.
RIGHT = [(0, 0, 0), (1, 3, 3), (0, 2, 2), (-1, 1, 1), (-2, 0, 0), (-1, 3, 3), (-2, 2, 2), (-3, 1, 1)]
WRONG = [*RIGHT[:4], (-2, 0, 7), *RIGHT[5:]]
USED = [0, 1, 3, 3, 3, 1, 3, 3]
Y = {0: (0, 0, 0), 1: (1, 3, 3), 3: (-1, -1, -1)}


def each(template, top="", end=""):
    def text(rows):
        lines = (
            template.format(*row, k=k, next=k + 1, i=USED[k], y=Y[USED[k]], old=rows[max(k - 1, 0)])
            for k, row in enumerate(rows)
        )
        return top + "\n".join(lines) + end

    return text


LAYOUTS = {
    "csv": each("{},{},{}"),
    "tsv": each("{}\t{}\t{}", "bias\tw1\tw2\n"),
    "header": each("{k},{},{},{}", "step,w0,w1,w2\n"),
    "other header": each("{k},{},{},{}", "i,first,second,third\n"),
    "counted from 1": each("{next} {} {} {}"),
    "a column after": each("{k},{},{},{},{i}", "k,a0,a1,a2,sample\n"),
    "a column before": each("{k} {i} {} {} {}"),
    "unnamed column after": each("{} {} {} {i}"),
    "quoted vectors": each('{k},"{y}","({}, {}, {})"', "step,y,w\n"),
    "two vectors": each("{k}  {y}  ({}, {}, {})"),
    "markdown": each("| {k} | ({}, {}, {}) |", "# Homework 3\n\n| k | a(k) |\n|--|--|\n"),
    "textbook": lambda rows: each("w({k}) = ({}, {}, {})")(rows).replace("-", "−"),
    "worked table": each("{k}  y{i}  -3  <= 0  a({k}) = ({}, {}, {})", "Pass  Sample  Score  New weights\n"),
    "transposed": each("a({next}) = [{} {} {}]^T"),
    "whole sums": each("w({k}) = w({k}) + y{i} = {old} + {y} = ({}, {}, {})"),
    "short sums": each("w({k}) = w({k}) + y{i} = ({}, {}, {})"),
    "with scores": each("w({k})·y = -3 <= 0, so\nw({k}) = ({}, {}, {})"),
    "latex": each(r"$w^{{({k})}} = \left({}, {}, {}\right)^T$ \\"),
    "chinese": each("第{k}步：权向量为（{}，{}，{}）", "学号：2021001 姓名：张三\n", "\n共修正7次"),
    "chinese commas": each("{}，{}，{}"),
    "prose": each("Step {k}: x = {y}, w = [{} {} {}]", "Run of 2 Jan\n", "\nConverged after 7 updates, 6 passes."),
    "bare after a label": each("step {k}: {} {} {}"),
    "colons": each("{k}: {} {} {}", end="\nfinal: -3 1 1"),
    "named entries": each("iter={k} w0={} w1={} w2={}"),
    "bias apart": each("b = {}\nw = [{} {}]"),
    "numpy": lambda rows: str(np.array(rows, dtype=float)),
    "numpy repr": lambda rows: repr(np.array(rows, dtype=np.float32)),
    "numpy rows": lambda rows: "\n".join(str(np.array(row, dtype=float)) for row in rows),
    "numpy columns": lambda rows: "\n".join(f"w = {np.array(row, dtype=float)[:, None]}" for row in rows),
    "list of arrays": lambda rows: str([np.array(row, dtype=float) for row in rows]),
    "list of scalars": lambda rows: "\n".join(str(list(np.array(row, dtype=float))) for row in rows),
    "json": lambda rows: str([list(row) for row in rows]),
    "savetxt": each("{:.18e} {:.18e} {:.18e}", "# w0 w1 w2\n"),
    "pandas": lambda rows: str(pd.DataFrame(rows, columns=["w0", "w1", "w2"])),
    "pandas csv": lambda rows: pd.DataFrame(rows).to_csv(),
    "matlab": each("   {}   {}   {}", ">> W\n\nW =\n\n"),
    "matlab each": each("w =\n\n   {}   {}   {}\n"),
    "matlab scaled": lambda rows: "W =\n\n   1.0e+02 *\n\n" + each("{:.4f} {:.4f} {:.4f}")(np.array(rows) / 100),
    "mat2str": lambda rows: "[" + ";".join(" ".join(map(str, row)) for row in rows) + "]",
    "a column for each step": lambda rows: "\n".join(" ".join(map(str, entry)) for entry in zip(*rows, strict=True)),
    "decimal commas": each("{},0;{},0;{},0"),
    "fractions": lambda rows: each("{}/3, {}/3, {}/3")(3 * np.array(rows)),
    "repeats": each("{0} {1} {2}\n{0} {1} {2}"),
    "windows": lambda rows: "\ufeff" + each("{},{},{},\r")(rows),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(mark, layout):
    right, wrong = (mark(LAYOUTS[layout](rows)) for rows in (RIGHT, WRONG))
    assert (right.verdict, wrong.verdict, wrong.step, wrong.cause) == ("right", "slip", 4, "arithmetic")
    assert "All 7 updates" in right.report


def test_the_start_may_be_left_out_and_a_slip_names_its_line(mark):
    assert mark(each("{} {} {}")(RIGHT[1:])).verdict == "right"
    wrong = mark(each("{} {} {}", "Homework\n\n")(WRONG[1:]))
    assert (wrong.step, wrong.line) == (4, 6)
    assert mark(LAYOUTS["numpy"](WRONG)).line == 5


@pytest.mark.parametrize("encoding", ["gb18030", "utf-16"])
def test_encodings(mark, encoding):
    assert mark(LAYOUTS["chinese"](WRONG), encoding=encoding).step == 4


def test_workbooks_arrays_and_rows_in_memory(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["My homework"])
    sheet = book.create_sheet()
    for row in [("步数", "样本", "w0", "w1", "w2"), *((k, USED[k] or None, *row) for k, row in enumerate(WRONG))]:
        sheet.append(row)
    book.save(tmp_path / "run.xlsx")
    np.save(tmp_path / "run.npy", WRONG)
    savemat(tmp_path / "run.mat", {"X": np.ones((3, 3)), "W": np.array(WRONG)})
    runs = [
        tmp_path / "run.xlsx",
        tmp_path / "run.npy",
        tmp_path / "run.mat",
        WRONG,
        np.array(WRONG),
        pd.DataFrame(WRONG),
    ]
    assert [verify("perceptron", "li-hang", run=run).step for run in runs] == [4] * 6


@pytest.mark.parametrize(
    "text", ["-3 1 1", "-3\n1\n1", "w = [1, 1], b = -3", "Final weights: [-3. 1. 1.] after 7 steps"]
)
def test_final_weights(mark, text):
    assert mark(text).is_right and "Only the final weights" in mark(text).report


def listed(values):
    return " ".join(f"{value:g}" for value in values)


@pytest.mark.parametrize(
    "template",
    [
        "{a} {b}",
        "{b} {a}",
        "{k} {a} {b} {e}",
        "{k} ({b}) ({a}) ({Ya}) ({e})",
        "b({k}) = ({b})\na({k}) = ({a})\ne({k}) = ({e})",
        "a = [{a}], b = [{b}]",
    ],
)
def test_ho_kashyap_with_its_targets(mark, template):
    trace = linclass.solve("ho-kashyap", "exercise:ho-kashyap:6:2", targets=(1, 1, 4, 1), rate=1, stop="separated")

    def text(slip):
        vectors = (
            {
                "a": step.weights,
                "b": step.target_margins + np.array([0, slip * k, 0, 0]),
                "Ya": step.margins,
                "e": step.errors,
            }
            for k, step in enumerate(trace.steps)
        )
        return "\n".join(
            template.format(k=k, **{n: listed(v) for n, v in row.items()}) for k, row in enumerate(vectors)
        )

    assert mark(text(0), "ho-kashyap", "exercise:ho-kashyap:6:2").verdict == "right"
    wrong = mark(text(1), "ho-kashyap", "exercise:ho-kashyap:6:2")
    assert (wrong.step, wrong.summary) == (1, "entry 2 of b is wrong")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("I could not do it.", "no row of 3 weights"),
        ("0 0\n3 3\n2 2\n1 1", "Line 1 has 2 numbers, but this data needs 3 weights; .* --no-bias"),
        ("0 0 0\n1 3 3\n0 2\n-1 1 1", "Line 3 has 2 numbers, where the other rows have 3"),
        ("w = (0, 0, 0)\nw = (1, 3)\nw = (0, 2, 2)", "Line 2 has 2 numbers"),
        ("5 6 7 8 9 9\n2 7 1 8 2 8\n3 1 4 1 5 9\n1 4 1 4 2 1", "name the weights' columns"),
        ("[[0 0 0]\n [1 3 3]\n ...\n [-3 1 1]]", "leaves numbers out"),
        ('{"format": 1, "method": "perceptron"}', "verify --trace"),
        ("0 0 0\n" * 250_001, "250,000 lines at most"),
    ],
    ids=range(9),
)
def test_an_unusable_file_is_named_with_the_cause(mark, text, message):
    with pytest.raises(InputError, match=rf"run\.txt: .*{message}"):
        mark(text)


@seeded(60)
@given(
    st.lists(
        st.sampled_from([*"01239-.,;/()[]=wbe \n\n\t第−", " 1 ", " 0 ", "nan", "1e999", "k=", "1 3 3\n"]), max_size=30
    ),
    st.sampled_from(["perceptron", "ho-kashyap", "fisher", "pseudo-inverse", "svm"]),
)
def test_any_text_gets_a_mark_or_one_error(tmp_path_factory, pieces, method):
    path = tmp_path_factory.getbasetemp() / "any.txt"
    path.write_text("".join(pieces), encoding="utf-8")
    with contextlib.suppress(InputError):
        assert verify(method, "li-hang", run=path).report
