import json
import os
import pkgutil
import subprocess
import sys
from importlib.metadata import version

import pandas as pd
import pytest

import linclass as api
from filming import QUICK, frames, linclass
from linclass.cli import main


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """The command in this process: its exit status, standard output and standard error."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def run(line):
        monkeypatch.setattr(sys, "argv", ["linclass", *line.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("render perceptrn", "Did you mean 'perceptron'"),
        ("rendr", "render"),
        ("render", "TOPIC"),
        ("solve perceptron texbook", "'textbook'"),
        ("solve perceptron missing.csv", "missing.csv"),
        ("solve perceptron --start 1,2", "--start needs 3"),
        ("solve perceptron --start a,b,c", "--start"),
        ("solve perceptron --rate nan", "--rate"),
        ("solve perceptron --max-steps 999999999", "--max-steps"),
        ("solve perceptron --threshold scan", "--threshold"),
        ("solve perceptron --seed 3", "--seed"),
        ("solve perceptron --picks 1,1", "not a mistake"),
        ("solve perceptron --label 2", "--label"),
        ("solve fisher --rate 1", "--rate"),
        ("solve fisher --start 1,1,1", "--start"),
        ("solve fisher --threshold scan --priors 0.5,0.6", "--priors"),
        ("solve fisher xor", "same mean"),
        ("solve lms --rate 5", "diverges"),
        ("render vectors --rate 1", "--rate"),
        ("render vectors --step 1", "--step"),
        ("render region --margin 0", "--margin"),
        ("render fisher --quiz", "--quiz"),
        ("render perceptron --step 34", "0 to 33"),
        ("render perceptron --step -1", "--step"),
        ("render perceptron --quiz -o a.png", "--beat"),
        ("lecture --parts region --quiz", "--quiz"),
        ("solve perceptron --json --lang zh", "--lang"),
        ("solve fisher --seed 1", "--threshold"),
        ("solve perceptron textbook xor", "on its own"),
        ("render perceptron --beat 99", "--beat"),
        ("render perceptron --step 1 -o a.mp4", "--step"),
        ("render perceptron --fps 9999", "--fps"),
        ("render perceptron --duration 1e9", "--duration"),
        ("render perceptron --duration nan", "--duration"),
        ("render perceptron --workers 0", "--workers"),
        ("render perceptron -o a.avi", ".mp4"),
        ("render perceptron -o no/folder/a.mp4", "Cannot write"),
        ("render --trace missing.json", "missing.json"),
        ("lecture --parts bayes", "--parts"),
        ("lecture --standardize", "--standardize"),
        ("render perceptron --show 40", "ends at step 33"),
        ("render perceptron --show x", "--show"),
        ("render lms three --show 1", "--show"),
        ("render lms three --step 0-2", "--step"),
        ("render fisher --show 1", "--show"),
        ("render perceptron --step 0-30", "24 steps"),
        ("render perceptron --step 30-34", "0 to 33"),
        ("render perceptron --panel feature", "Did you mean 'features'"),
        ("render perceptron --panel features -o a.mp4", "--panel"),
        ("render perceptron --beat updat-2", "Did you mean 'update-2'"),
        ("render perceptron --theme lihgt", "Did you mean 'light'"),
        ("render region --predict 1", "--predict"),
        ("render --plan missing.toml", "missing.toml"),
        ("render lms --plan a.toml", "--plan"),
        ("render --plan a.toml --rate 2", "[[part]]"),
        ("plan lecture --rate 2", "--rate"),
        ("plan fisher --rate 2", "--rate"),
        ("plan fisher --parts region", "--parts"),
        ("plan fisher -o a.txt", ".toml"),
        ("plan fisher -o no/folder/a.toml", "Cannot write"),
        ("plan fisher -", "must be in a file"),
        ("solve fisher -o a.docx", ".tex"),
        ("solve fisher --json -o a.pdf", "--json"),
        ("solve fisher --title A", "--title"),
        ("solve fisher --logo a.png -o a.tex", "--logo"),
        ("datasets texbook", "Did you mean 'textbook'"),
        ("exercise lms", "is not one of"),
        ("exercise fisher --logo missing.png", "missing.png"),
    ],
)
def test_a_wrong_option_is_one_error_that_names_it(run, tmp_path, line, named):
    status, out, err = run(line)
    assert status in (1, 2)
    assert (out, err.count("Error:")) == ("", 1)
    assert named in err.partition("Error:")[2]
    assert not list(tmp_path.iterdir())


def test_not_separable_is_a_result(run):
    status, out, err = run("solve ho-kashyap xor --json")
    assert (status, json.loads(out)["outcome"]) == (0, "not_separable")
    assert "4 samples" in err


@pytest.mark.parametrize(("book", "start"), [("bian", [1, 2, -3]), ("tou", [-3, 1, 2])])
def test_start_follows_the_book_and_the_json_does_not(run, book, start):
    out = run(f"solve perceptron --start (1，2,−3) --book {book} --json")[1]
    assert json.loads(out)["steps"][0]["weights"] == start


def test_features_and_classes_can_be_chosen_from_a_built_in_set(run):
    trace = json.loads(run("solve fisher li-hang --features 1 --classes 2,1 --json")[1])
    assert (trace["samples"], trace["labels"]) == ([[3], [4], [1]], [-1, -1, 1])


def test_a_saved_trace_plays_and_a_damaged_one_does_not(run, tmp_path):
    text = run("solve perceptron li-hang --json")[1]
    (tmp_path / "run.json").write_text(text)
    status, out, _ = run("render --trace run.json " + " ".join(QUICK))
    assert (status, out.splitlines()[-1], len(frames(tmp_path / "perceptron.mp4"))) == (0, "perceptron.mp4", 24)
    assert "7 corrections" in out
    assert "--rate" in run("render --trace run.json --rate 2")[2]
    assert "not of lms" in run("render lms --trace run.json")[2]
    (tmp_path / "run.json").write_text(text[:-40])
    assert "damaged" in run("render --trace run.json")[2]


def test_every_path_that_is_written_is_printed(run, tmp_path):
    film = run("render region --subtitles vtt " + " ".join(QUICK))[1].splitlines()[1:]
    sheets = run("exercise fisher")[1].splitlines()
    assert film + sheets == ["region.vtt", "region.mp4", "sheet.pdf", "sheet-key.pdf"]
    assert sorted(film + sheets) == sorted(path.name for path in tmp_path.iterdir())


def test_a_plan_is_written_edited_and_played(run, tmp_path):
    (tmp_path / "data.csv").write_text(run("datasets li-hang")[1])
    assert run("plan perceptron data.csv --start 1,1,0 -o class.toml")[:2] == (0, "class.toml\n")
    with (tmp_path / "class.toml").open("a") as file:
        file.write("caption = 'Done.'\n[part.beats.update-99]\nhold = 1\n")
    status, out, err = run("render --plan class.toml --beat answer")
    assert (status, out.splitlines()[-1]) == (0, "class.png") and "no beat 'update-99'" in err
    assert run("solve perceptron data.csv -o a.md")[1].endswith("correctly.\na.md\n")


@pytest.mark.parametrize("line", ["solve fisher", "render fisher"])
def test_running_out_of_memory_is_one_error(run, tmp_path, monkeypatch, line):
    monkeypatch.setattr("linclass.sources.load", lambda *_, **__: bytearray(1 << 60))
    status, out, err = run(line)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert err.startswith("Error: Out of memory.")


def test_odd_paths_names_and_standard_input(tmp_path):
    folder = tmp_path / "王's class 50%"
    folder.mkdir()
    table = "身高,$x_1$,类\n1,2,<b>&\n3,1,#let\n2,5,<b>&\n"
    done = linclass("render", "fisher", "-", *QUICK, "-o", "第 1 课 a:b %d.MP4", input=table, cwd=folder)
    assert done.returncode == 0, done.stderr
    assert [len(frames(path)) for path in folder.iterdir()] == [24]


def test_a_missing_glyph_names_a_font(tmp_path):
    with pytest.raises(api.InputError, match="install Noto"):
        api.render("fisher", tmp_path / "a.png", [1, 2, 5, 6], ["\U00018b00", "\U00018b00", "b", "b"])
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "gbk"])
def test_a_console_without_unicode_keeps_every_sign(encoding):
    done = linclass(
        "solve", "perceptron", "li-hang", env=os.environ | {"PYTHONIOENCODING": encoding}, encoding=encoding
    )
    assert "(-3, 1, 1)" in done.stdout
    assert "?" not in done.stdout


def test_solve_and_help_leave_the_heavy_libraries_alone():
    for arguments in ["solve", "ho-kashyap"], ["--help"], ["render", "perceptron", "missing.csv"]:
        done = subprocess.run(
            [sys.executable, "-X", "importtime", "-m", "linclass", *arguments], capture_output=True, text=True
        )
        loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
        assert "numpy" in loaded
        assert not loaded & {"manim", "av", "scipy", "typst"}


def test_help_lists_the_methods_options_and_explains_those_of_a_method_that_is_named(run):
    general, own = run("solve --help")[1], run("solve fisher --help")[1]
    assert "--rule" in general and "midpoint" not in general
    assert "--rule" not in own and "midpoint" in own and "--split" in own


def test_version_datasets_and_completion(run):
    assert run("--version")[1] == f"linclass, version {version('linclass')}\n"
    assert "textbook       20         2  yes" in run("datasets")[1]
    asking = {"_LINCLASS_COMPLETE": "bash_complete", "COMP_WORDS": "linclass render p", "COMP_CWORD": "2"}
    assert linclass(env=os.environ | asking).stdout.split() == [
        "plain,perceptron",
        "plain,pseudo-inverse",
        "plain,potential",
    ]


def test_the_api_takes_lists_and_data_frames_and_saves_traces(tmp_path):
    trace = api.solve("perceptron", [[3, 3], [4, 3], [1, 1]], [1, 1, -1], order="restart")
    table = pd.DataFrame({"u": [3, 4, 1], "v": [3, 3, 1], "kind": ["yes", "yes", "no"]})
    assert trace.weights.tolist() == api.solve("perceptron", table, order="restart").weights.tolist() == [-3, 1, 1]
    trace.save(tmp_path / "run.json")
    assert api.load_trace(tmp_path / "run.json").table() == trace.table()
    with pytest.raises(api.InputError, match="--colour"):
        api.render(trace, tmp_path / "a.mp4", colour="red")


@pytest.mark.parametrize(
    "call",
    [
        lambda: api.solve([[1], [2]], [1, -1]),
        lambda: api.solve("fisher", api.load("six"), [1] * 6),
        lambda: api.solve("fisher", book="nope"),
        lambda: api.solve("fisher", standardize="no"),
        lambda: api.load("six", colour=1),
        lambda: api.render("fisher", [[1], [2]], [1, -1]),
        lambda: api.render("perceptron", "a.png", step=1.5),
        lambda: api.render("perceptron", "a.png", captions="no"),
    ],
)
def test_slips_in_python_are_input_errors(call):
    with pytest.raises(api.InputError):
        call()


def test_choosing_features_keeps_the_files_units():
    whole = api.load("textbook", standardize=True)
    alone = api.solve("pseudo-inverse", "textbook", features=[2])
    assert api.solve("pseudo-inverse", whole, features=[2]).details["original_weights"] == pytest.approx(alone.weights)


def test_no_module_takes_the_name_of_a_function_of_the_api():
    """Importing a module binds its name in the package, where it would replace the function."""
    assert not {module.name for module in pkgutil.iter_modules(api.__path__)} & set(api.__all__)


def test_verify_exits_with_0_if_the_solver_agrees_and_3_if_not(tmp_path):
    text = linclass("solve", "perceptron", "li-hang", "--json").stdout
    (tmp_path / "right.json").write_text(text)
    (tmp_path / "wrong.json").write_text(text.replace('"rate":1.0', '"rate":2.0'))
    (tmp_path / "cut.json").write_text(text[:200])
    right, wrong, cut = (linclass("verify", "--trace", tmp_path / f"{name}.json") for name in ("right", "wrong", "cut"))
    assert (right.returncode, wrong.returncode, cut.returncode) == (0, 3, 1)
    assert "agrees" in right.stdout and "step 1" in wrong.stdout and "damaged" in cut.stderr
