import io
import re
import shutil
import subprocess
from functools import cache

import numpy as np
import pytest
import typst
from PIL import Image

from linclass.solutions.forms import terminal
from linclass.solutions.solution import WORKINGS
from linclass.solutions.worksheets import write_worksheets
from linclass.solutions.worksheets.booklet import source
from linclass.solutions.worksheets.pages import command
from linclass.solutions.worksheets.plot import EDGE, plot
from linclass.solutions.worksheets.problems import METHODS, by_means_alone, problem, problems
from linclass.solutions.writer import Writer
from linclass_core import InputError
from linclass_core.numerics.scatter import Statistics
from linclass_scenes.drawing import typeset
from linclass_scenes.words.script import Script

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler to read the PDF")


@cache
def thirty(method):
    return problems(method, 1, 30)


def pages(path):
    output = subprocess.run(["pdftotext", "-layout", path, "-"], capture_output=True, check=True).stdout
    return output.decode().split("\f")[:-1]


@pytest.mark.parametrize("method", METHODS)
def test_problems_differ_and_do_not_depend_on_the_count(method):
    sets = [frozenset(map(tuple, each.dataset.normalized)) for each in thirty(method)]
    assert len(set(sets)) == 30
    assert (problem(method, 1, 4).dataset.samples == thirty(method)[3].dataset.samples).all()
    assert frozenset(map(tuple, problem(method, 2, 1).dataset.normalized)) != sets[0]


@pytest.mark.parametrize(
    ("method", "seed", "samples", "options"),
    [
        ("perceptron", 0, [[0, 1], [0, 2], [2, 0], [0, 0]], {"rate": 1, "order": "cyclic"}),
        ("pseudo-inverse", 5, [[1, 0], [1, 2], [0, 2], [-2, 3]], {"targets": 1}),
        ("ho-kashyap", 6, [[0, 1], [2, 0], [0, 0], [2, -2]], {"targets": (1, 1, 4, 1), "rate": 1, "stop": "separated"}),
        ("fisher", 7, [[-1, 3], [-2, 2], [0, 1], [2, -1], [-2, 1]], {"threshold": "midpoint"}),
    ],
)
def test_a_printed_key_names_the_same_problem_in_every_release(method, seed, samples, options):
    second = problem(method, seed, 2)
    assert (second.dataset.samples.tolist(), second.options) == (samples, options)


@pytest.mark.parametrize("method", METHODS)
def test_problems_are_short_work_by_hand(method):
    for each in thirty(method):
        trace, samples = each.solve(), each.dataset.samples
        assert (samples == samples.round()).all() and abs(samples).max() < EDGE
        assert trace.outcome != "step_limit" and trace.updates <= 6
        np.testing.assert_allclose(trace.path, trace.path.round(3), atol=1e-9)
        assert "≈" not in terminal.render(WORKINGS[method](trace, Writer(Script())))


def test_problems_teach_their_point():
    assert all(each.solve().updates >= 4 for each in thirty("perceptron"))
    assert all(each.solve().steps[0].errors.any() for each in thirty("pseudo-inverse"))
    traces = [each.solve() for each in thirty("ho-kashyap")]
    assert all(trace.steps[0].margins.min() < 0 for trace in traces)
    assert 15 < sum(trace.outcome == "converged" for trace in traces) < 30
    for each in thirty("fisher"):
        assert each.dataset.mistakes(by_means_alone(Statistics.of(each.dataset))) > each.solve().misclassified == 0


def test_the_command_spells_out_every_option():
    assert command(problem("ho-kashyap", 6, 2), 6, 2, Script("zh", "tou")) == (
        "linclass render ho-kashyap exercise:ho-kashyap:6:2 --targets 1,1,4,1 --rate 1 --stop separated"
        " --book tou --lang zh -o solution-2.mp4"
    )


@needs_poppler
@pytest.mark.parametrize(("method", "book"), [*zip(METHODS, ["li-hang", "duda", "bian", "tou"], strict=True)])
@pytest.mark.parametrize(("lang", "answer"), [("en", "Boundary:"), ("zh", "决策面：")])
def test_each_student_has_one_page_and_only_the_key_has_answers(tmp_path, method, book, lang, answer):
    script = Script(lang, book)
    written = write_worksheets(method, tmp_path / "sheet.pdf", seed=1, count=4, script=script)
    assert written == (tmp_path / "sheet.pdf", tmp_path / "sheet-key.pdf") and set(tmp_path.iterdir()) == set(written)
    for number, (sheet, key, each) in enumerate(zip(*map(pages, written), thirty(method)[:4], strict=True), 1):
        for x, y in each.dataset.samples.astype(int):
            assert all(f"({x},{y})" in re.sub(r"\s", "", page).replace("−", "-") for page in (sheet, key))
        assert command(each, 1, number, script) in key and answer in key
        assert "exercise:" not in sheet and answer not in sheet


def test_the_plot_shades_the_side_of_class_1():
    each = problem("perceptron", 0, 2)
    weights = each.solve().weights
    page = f"#set page(width: auto, height: auto, margin: 0pt)\n#{plot(each.dataset, 80, weights)}"
    picture = Image.open(io.BytesIO(typst.compile(source([page], "en").encode(), format="png", ppi=25.4 * 4)))
    for x, y in np.mgrid[0.75 - EDGE : EDGE, 0.75 - EDGE : EDGE].reshape(2, -1).T:
        if abs(g := weights @ (1, x, y)) > 0.3 * np.linalg.norm(weights[1:]):
            # Four pixels to the millimetre; the plot begins 5 mm from the left and 4 mm from the top.
            red = picture.getpixel((4 * (5 + 10 * (EDGE + x)), 4 * (4 + 10 * (EDGE - y))))[0]
            assert (red < 250) == (g > 0)


def test_the_same_seed_gives_the_same_files(tmp_path):
    first, second = (
        write_worksheets("fisher", tmp_path / name, seed=3, count=1, script=Script()) for name in ("a.pdf", "b.pdf")
    )
    assert [path.read_bytes() for path in first] == [path.read_bytes() for path in second]


@pytest.mark.parametrize(
    ("method", "name", "seed", "count", "message"),
    [
        ("lms", "a.pdf", 0, 1, "perceptron, pseudo-inverse, ho-kashyap, fisher"),
        ("fisher", "a.png", 0, 1, r"-o must end in \.pdf"),
        ("fisher", "a.pdf", -1, 1, "--seed"),
        ("fisher", "a.pdf", 0, 0, "--count"),
        ("fisher", "a.pdf", 0, 201, "--count.*200"),
        ("fisher", "missing/a.pdf", 0, 1, "Cannot write"),
    ],
)
def test_bad_requests_write_nothing(tmp_path, method, name, seed, count, message):
    with pytest.raises(InputError, match=message):
        write_worksheets(method, tmp_path / name, seed=seed, count=count, script=Script())
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("number", [0, 201])
def test_a_problem_outside_the_set_is_refused(number):
    with pytest.raises(InputError, match="from 1 to 200"):
        problem("perceptron", 0, number)


def test_a_missing_chinese_font_is_named_and_the_old_sheet_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(typeset, "_can_draw", lambda character: character < "\u2e80")
    (tmp_path / "a.pdf").write_text("old")
    with pytest.raises(InputError, match="install Noto Sans CJK"):
        write_worksheets("perceptron", tmp_path / "a.pdf", seed=0, count=1, script=Script("zh"))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
