"""The reader's options and warnings, as the Python API and the command pass them on."""

import json
import warnings

import pandas as pd
import pytest
from click.testing import CliRunner

import linclass
from linclass import LeftOutWarning
from linclass.cli.commands import cli
from linclass.sources import load
from linclass_core.data.base import LeftOut

UNTIDY = "Survey\nid,who,w,kind\n1,Al,2.5,a\n2,Bo,?,a\n3,Cy,1,b\n4,Di,3,c\nTotal,,6.5,\n"


def test_what_was_left_out_unasked(write):
    with pytest.warns(LeftOutWarning, match=r"id \(id\); who \(text\); 1 row with a missing value \(line 4\)"):
        dataset = linclass.load(write(UNTIDY), classes=["a", "b"], standardize=True)
    assert dataset.left_out == LeftOut(rows=("1", "4", "7"), columns=("id", "who"))
    assert linclass.load(dataset, classes=["b", "a"]).left_out == dataset.left_out


def test_rows_of_two_files_go_by_their_file(write):
    with pytest.warns(LeftOutWarning):
        files = [write("Boys\n" + "1,2\n" * 8 + "?,4", "b.csv"), write("Girls\n5,6\n?,8\n9,1", "a.csv")]
        dataset = linclass.load(files)
    assert dataset.left_out == LeftOut(rows=("b.csv:1", "b.csv:10", "a.csv:1", "a.csv:3"))


@pytest.mark.parametrize("call", [linclass.load, lambda *data: linclass.solve("perceptron", *data)])
def test_the_warning_points_at_the_caller(call):
    with pytest.warns(LeftOutWarning, match="row 2") as caught:
        call([[1], [None], [3]], [1, 1, -1])
    assert [warning.filename for warning in caught] == [__file__]


def test_what_the_user_left_out_is_no_warning(write):
    with warnings.catch_warnings(action="error"):
        dataset = linclass.load(write("who,w,y\nAl,1,a\nBo,2,b\nCy,3,c"), classes="a,b", features="w")
    assert dataset.left_out == LeftOut()


def solve(*arguments):
    with warnings.catch_warnings(action="error"):
        result = CliRunner().invoke(
            cli, ["solve", "perceptron", *map(str, arguments), "--json"], catch_exceptions=False
        )
    return json.loads(result.stdout), result.stderr


def test_the_command_says_it_once(write):
    _, note = solve(write(UNTIDY), "--classes", "a,rest")
    assert note.count("Left out") == 1


@pytest.mark.parametrize(
    ("content", "options", "samples"),
    [
        ("0,1,2\n50,45,1\n88,78,2", "--header", [[50, 45], [88, 78]]),
        ("0,1,2\n50,45,1\n88,78,2", "--no-header", [[0, 1], [50, 45], [88, 78]]),
        ("2,3,5\n5,6,7\n1,1,-1", "--transpose --features 1-2", [[2, 5], [3, 6], [5, 7]]),
    ],
)
def test_options_of_the_command(write, content, options, samples):
    trace, _ = solve(write(content), *options.split())
    assert trace["samples"] == samples


def test_a_path_as_labels(write):
    samples, labels = write("2.5\n3\n7", "x"), write("0\n1\n1", "y")
    trace, _ = solve(samples, "--labels", labels)
    assert trace["labels"] == [-1, 1, 1]
    assert linclass.load(samples, labels).labels.tolist() == [-1, 1, 1]
    assert linclass.load([2.5, 3, 7], str(labels)).labels.tolist() == [-1, 1, 1]
    assert load(samples, labels).files == (samples, labels)


def test_options_for_data_in_memory():
    dataset = linclass.load([["w", 1, 2, 3], ["y", 1, 0, 1]], transpose=True, header=True)
    assert (dataset.features, dataset.samples.tolist()) == (("w",), [[1], [2], [3]])
    frame = pd.DataFrame([[1, 2, 3, 0], [4, 5, 6, 1]])
    assert linclass.load(frame, features="0-1", label=3).samples.tolist() == [[1, 2], [4, 5]]


@pytest.mark.parametrize(
    ("data", "options"),
    [("xor", {"header": True}), ("xor", {"labels": "y.txt"}), ({"w": [1, 2], "y": [0, 1]}, {"transpose": True})],
)
def test_options_that_cannot_apply(data, options):
    with pytest.raises(linclass.InputError, match=f"--{next(iter(options))} "):
        linclass.load(data, **options)
