"""`linclass verify` on one file and on a class."""

import csv

import pytest
from click.testing import CliRunner

from linclass.cli.commands import cli
from linclass.marking import verify
from linclass.marking.marks import as_text
from linclass_core import InputError

RIGHT = "0 0 0\n1 3 3\n0 2 2\n-1 1 1\n-2 0 0\n-1 3 3\n-2 2 2\n-3 1 1\n"
RUNS = {"007": RIGHT, "=1+1.csv": RIGHT.replace("-1 1 1", "-1 1 2"), "张三.txt": "1 1 -3", "blank.csv": "sorry"}


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in RUNS.items():
        (tmp_path / name).write_text(text)


def linclass(*words):
    return CliRunner().invoke(cli, ["verify", *words])


def test_the_exit_status_tells_the_verdict():
    right, slip, other, blank = (linclass("perceptron", "li-hang", "--run", name) for name in RUNS)
    assert (right.exit_code, slip.exit_code, other.exit_code) == (0, 3, 0)
    assert right.stdout.startswith("The run is right.") and "step 3" in slip.stdout and "bias: last" in other.stdout
    assert isinstance(blank.exception, InputError) and not blank.stdout


def test_a_class_gives_one_table_and_a_csv_whose_names_stay_text(tmp_path):
    result = linclass("perceptron", "li-hang", "--run", *RUNS, "missing", "--rate", "1", "--lang", "en", "-o", "m.csv")
    assert result.exit_code == 3
    assert "5 files: 1 right, 1 right under another convention, 1 with a slip, 2 unreadable." in result.stdout
    assert (tmp_path / "m.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader((tmp_path / "m.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [row[:3] for row in rows[1:]] == [
        ["'007", "right", ""],
        ["'=1+1.csv", "slip", "3"],
        ["张三.txt", "other convention", ""],
        ["blank.csv", "unreadable", ""],
        ["missing", "unreadable", ""],
    ]


def test_runs_may_be_repeated_and_only_an_unreadable_one_gives_1():
    assert linclass("perceptron", "--run=007", "--run", "张三.txt", "--book", "duda", "li-hang").exit_code == 0
    result = linclass("perceptron", "li-hang", "--run", "007", "blank.csv", "--lang", "zh")
    assert result.exit_code == 1 and "无法读取 1 份" in result.stdout


@pytest.mark.parametrize("cell", ["@x", "+1", "-1", " =A1", "1e5", "3-4", "TRUE", "May 5", "2021001"])
def test_what_a_spreadsheet_would_convert(cell):
    assert as_text(cell) == f"'{cell}"


def test_the_marks_never_replace_a_run(tmp_path):
    assert "overwrite" in str(
        linclass("perceptron", "li-hang", "--run", "007", "blank.csv", "-o", "blank.csv").exception
    )
    with pytest.raises(InputError, match="overwrite"):
        verify("perceptron", "li-hang", run=["007", "blank.csv"]).save("blank.csv")
    assert (tmp_path / "blank.csv").read_text() == "sorry"


def test_data_after_the_runs_is_not_taken_for_granted():
    result = linclass("perceptron", "--run", "007", "li-hang")
    assert result.exit_code == 2 and "in that order" in result.stderr
