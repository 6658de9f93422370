import io
import re
import shlex
import shutil
import subprocess
from functools import cache

import numpy as np
import pytest
import typst
from click.testing import CliRunner
from PIL import Image
from sklearn.svm import SVC

import linclass
from linclass.byline import Byline
from linclass.cli.commands import cli
from linclass.solutions.forms import terminal
from linclass.solutions.solution import working
from linclass.solutions.worksheets import write_worksheets
from linclass.solutions.worksheets.booklet import source
from linclass.solutions.worksheets.draws import by_means_alone
from linclass.solutions.worksheets.pages import Page
from linclass.solutions.worksheets.plot import EDGE, plot
from linclass.solutions.worksheets.problems import METHODS, problem, sheets
from linclass.solutions.writer import Writer
from linclass_core import InputError
from linclass_core.numerics.scatter import Statistics
from linclass_scenes.drawing import typeset
from linclass_scenes.words.script import Script

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler to read the PDF")


@cache
def thirty(method):
    return sheets(method, 7, 30)


def traces(method):
    return [each.solve() for each in thirty(method).values()]


def pages(path):
    output = subprocess.run(["pdftotext", "-layout", path, "-"], capture_output=True, check=True).stdout
    return output.decode().split("\f")[:-1]


@pytest.mark.parametrize("method", METHODS)
def test_problems_differ_and_do_not_depend_on_the_count(method):
    def samples(each):
        return frozenset(map(tuple, np.c_[each.dataset.samples, each.dataset.labels]))

    assert len(set(map(samples, thirty(method).values()))) == 30
    number, fourth = list(thirty(method).items())[3]
    assert list(sheets(method, 7, 4))[-1] == number and samples(problem(method, 7, number)) == samples(fourth)
    assert samples(problem(method, 2, number)) != samples(fourth)


@pytest.mark.parametrize(
    ("method", "seed", "samples", "options"),
    [
        ("perceptron", 0, [[0, 1], [0, 2], [2, 0], [0, 0]], {"rate": 1, "order": "cyclic"}),
        ("pseudo-inverse", 5, [[1, 0], [1, 2], [0, 2], [-2, 3]], {"targets": 1}),
        ("ho-kashyap", 6, [[0, 1], [2, 0], [0, 0], [2, -2]], {"targets": (1, 1, 4, 1), "rate": 1, "stop": "separated"}),
        ("svm", 3, [[-1, 3], [1, 0], [2, 2], [3, -1], [3, 0]], {}),
        ("machine", 3, [[0, -1], [2, -1], [0, 2], [2, 1]], {"rate": 1, "order": "cyclic", "rivals": "offending"}),
        ("fisher", 7, [[-1, 3], [-2, 2], [0, 1], [2, -1], [-2, 1]], {"threshold": "midpoint"}),
    ],
)
def test_a_printed_key_names_the_same_problem_in_every_release(method, seed, samples, options):
    second = problem(method, seed, 2)
    assert (second.dataset.samples.tolist(), second.options) == (samples, options)


@pytest.mark.parametrize("method", METHODS)
def test_problems_are_short_work_by_hand(method):
    for trace in traces(method):
        samples = trace.dataset.samples
        assert (samples == samples.round()).all() and abs(samples).max() < EDGE
        assert trace.outcome == "converged"
        np.testing.assert_allclose(trace.path, trace.path.round(3), atol=1e-9)
        # Only the margin's width has a square root.
        lines = terminal.render(working(trace, Writer(Script()))).splitlines()
        assert not [line for line in lines if "≈" in line and "width" not in line]


def test_the_sheets_of_a_method_take_the_same_work():
    def work(method):
        return {(trace.updates, trace.steps[-1].pass_number) for trace in traces(method)}

    assert (work("perceptron"), work("machine")) == ({(5, 3)}, {(4, 2)})
    assert {trace.updates for trace in traces("ho-kashyap")} == {1}
    assert {len(trace.details["support_vectors"]) for trace in traces("svm")} == {3}
    assert all(np.all(trace.details["within_scatter"]) for trace in traces("fisher"))
    for trace in traces("pseudo-inverse"):
        assert round(np.linalg.det(trace.dataset.normalized.T @ trace.dataset.normalized)) in (4, 20, 40, 50, 100)


def test_a_problem_that_is_on_no_sheet_keeps_its_name():
    assert 2 not in thirty("ho-kashyap")
    assert linclass.load("exercise:ho-kashyap:7:2").samples.tolist() == [[1, 2], [-2, 1], [-1, 1], [2, 3]]


def test_problems_teach_their_point():
    assert all(trace.steps[0].errors.any() for trace in traces("pseudo-inverse"))
    assert all(trace.steps[0].margins.min() < 0 for trace in traces("ho-kashyap"))
    for trace in traces("fisher"):
        assert trace.dataset.mistakes(by_means_alone(Statistics.of(trace.dataset))) > trace.misclassified == 0
    for trace in traces("svm"):
        assert 2 / trace.details["norm"] > 0.99
        machine = SVC(kernel="linear", C=1e6, tol=1e-8).fit(trace.dataset.samples, trace.dataset.labels)
        assert trace.weights == pytest.approx(np.append(machine.intercept_, machine.coef_), abs=1e-4)


def test_the_command_spells_out_every_option():
    assert Page("ho-kashyap", 6, 2, problem("ho-kashyap", 6, 2), Script("zh", "tou")).command("render") == (
        "linclass render ho-kashyap exercise:ho-kashyap:6:2 --targets 1,1,4,1 --rate 1 --stop separated"
        " --book tou --lang zh -o solution-2.mp4"
    )


@pytest.mark.parametrize("method", METHODS)
def test_the_keys_command_marks_the_keys_answer_right(method, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for number, each in list(thirty(method).items())[:3]:
        rows = np.roll(each.solve().path, -1, axis=-1).reshape(-1, 3)
        words = shlex.split(Page(method, 7, number, each, Script("en", "tou")).command("verify"))[1:]
        np.savetxt(words[-1], rows, "%g")
        result = CliRunner().invoke(cli, words)
        assert result.exit_code == 0 and "is right." in result.stdout
        rows[-1, 0] += 7
        np.savetxt(words[-1], rows, "%g")
        assert CliRunner().invoke(cli, words).exit_code == 3


@needs_poppler
def test_a_byline_is_on_every_page_as_text(tmp_path):
    Image.new("RGB", (60, 20), "navy").save(tmp_path / "logo.png")
    byline = Byline.of('#5 "$x$" *week*', "模式识别组", tmp_path / "logo.png")
    for path in write_worksheets("svm", tmp_path / "a.pdf", seed=0, count=2, script=Script(), byline=byline):
        assert [byline.title in page and byline.author in page for page in pages(path)] == [True, True]
        assert b"/Subtype/Image" in path.read_bytes().replace(b" ", b"")


@needs_poppler
@pytest.mark.parametrize(
    ("method", "book"), [*zip(METHODS, ["li-hang", "tou", "duda", "bian", "tou", "li-hang"], strict=True)]
)
@pytest.mark.parametrize(("lang", "answer"), [("en", "Result"), ("zh", "求解过程")])
def test_each_student_has_one_page_and_only_the_key_has_answers(tmp_path, method, book, lang, answer):
    script = Script(lang, book)
    written = write_worksheets(method, tmp_path / "sheet.pdf", seed=7, count=3, script=script)
    assert written == (tmp_path / "sheet.pdf", tmp_path / "sheet-key.pdf") and set(tmp_path.iterdir()) == set(written)
    for sheet, key, (number, each) in zip(*map(pages, written), list(thirty(method).items())[:3], strict=True):
        for x, y in each.dataset.samples.astype(int):
            assert all(f"({x},{y})" in re.sub(r"\s", "", page).replace("−", "-") for page in (sheet, key))
        assert all(Page(method, 7, number, each, script).command(verb) in key for verb in ("render", "verify"))
        assert answer in key and "exercise:" not in sheet and answer not in sheet
        assert re.search(rf"(problem|第) *{number}\b", sheet)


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


def test_the_plot_shades_each_region_of_a_machine():
    each = problem("machine", 0, 2)
    weights = each.solve().weights
    page = f"#set page(width: auto, height: auto, margin: 0pt)\n#{plot(each.dataset, 80, weights)}"
    picture = Image.open(io.BytesIO(typst.compile(source([page], "en").encode(), format="png", ppi=25.4 * 4)))
    shades = set()
    for x, y in np.mgrid[0.6 - EDGE : EDGE, 0.6 - EDGE : EDGE].reshape(2, -1).T:
        scores = weights @ (1, x, y)
        if np.diff(np.sort(scores))[-1] > 2:
            shades.add((scores.argmax(), picture.getpixel((4 * (5 + 10 * (EDGE + x)), 4 * (4 + 10 * (EDGE - y))))))
    assert len(shades) == len({shade for _, shade in shades}) == 3


def test_the_same_seed_gives_the_same_files(tmp_path):
    first, second = (
        write_worksheets("fisher", tmp_path / name, seed=3, count=1, script=Script()) for name in ("a.pdf", "b.pdf")
    )
    assert [path.read_bytes() for path in first] == [path.read_bytes() for path in second]


@pytest.mark.parametrize(
    ("method", "name", "seed", "count", "message"),
    [
        ("lms", "a.pdf", 0, 1, "perceptron, machine, pseudo-inverse, ho-kashyap, fisher, svm"),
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


@pytest.mark.parametrize("number", [0, 201, 1000])
def test_a_problem_outside_the_set_is_refused(number):
    with pytest.raises(InputError, match=f"no problem {number}"):
        problem("svm", 0, number)


def test_a_missing_chinese_font_is_named_and_the_old_sheet_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(typeset, "_can_draw", lambda character: character < "\u2e80")
    (tmp_path / "a.pdf").write_text("old")
    with pytest.raises(InputError, match="install Noto Sans CJK"):
        write_worksheets("perceptron", tmp_path / "a.pdf", seed=0, count=1, script=Script("zh"))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
