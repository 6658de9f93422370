"""The worked solutions, read back as a student would read them."""

import re
import subprocess
import sys
from html.parser import HTMLParser

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from core.cases import LI_HANG, TEXTBOOK, XOR, clouds, decimal_data, exact, iris, seeded, two_classes
from linclass.solutions import as_html, as_text, outcome_sentence, paper
from linclass.solutions.document import Gap, Table
from linclass.solutions.solution import WORKINGS, solution
from linclass.solutions.worksheets.booklet import pdf
from linclass.solutions.writer import Writer
from linclass_core import BUILTIN, METHODS, Dataset, record
from linclass_scenes.words.notation import BOOKS
from linclass_scenes.words.script import LANGUAGES, Script

OVERLAP = BUILTIN["overlap"].load()
COLLINEAR = two_classes([(0, 0), (1, 2)], [(3, 6), (5, 10)])
HOSTILE = Dataset(LI_HANG.samples, LI_HANG.labels, ("#let a = ]", '<b>&"\x1b[31m'), ("$x_1$", "{a} \\"))


def text(method, dataset, book="bian", full=False, **options):
    """The table with single spaces."""
    return re.sub(" +", " ", as_text(record(method, dataset, **options), Script(book=book), full=full))


def tables(trace, full=False):
    return [block for block in WORKINGS[trace.method](trace, Writer(Script(), full)) if isinstance(block, Table)]


def read(plain):
    return float(plain.translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉", "--" + "0123456789" * 2)).replace("×10", "e"))


def read_vector(plain):
    return [read(entry) for entry in plain[plain.rindex("(") + 1 : -1].split(", ")]


@seeded(120)
@given(decimal_data, st.sampled_from(["cyclic", "restart", "random"]), st.sampled_from([0, 0.5]))
def test_the_perceptron_table_lists_every_test_of_the_books_loop(dataset, order, margin):
    Y, random = exact(dataset.normalized), np.random.RandomState(0)
    a, expected, number, corrections, clean = 0 * Y[0], [], 0, 0, False
    trace = record("perceptron", dataset, order=order, margin=margin, max_steps=12)
    while not clean:
        number, clean = number + 1, True
        for i in random.permutation(len(Y)) if order == "random" else range(len(Y)):
            if corrections == 12 and trace.outcome == "step_limit":
                break
            score = a @ Y[i]
            a = a + Y[i] * (score <= margin)
            expected.append((number, i + 1, float(score), a.astype(float).tolist() if score <= margin else None))
            if score <= margin:
                corrections, clean = corrections + 1, False
                if order == "restart":
                    break
    listed = []
    for row in tables(trace, full=True)[0].rows:
        shown_pass, sample, score, test, weights = (cell.plain for cell in row)
        assert (test[0] == "≤") == bool(weights)
        number = int(shown_pass) if shown_pass else number
        listed.append((number, read(sample[1:]), read(score), read_vector(weights) if weights else None))
    assert listed == expected


def test_picks_come_first_and_a_clean_pass_last():
    shown = text("perceptron", LI_HANG, picks=[1, 3, 3, 3, 2, 3, 3, 3, 1, 3, 3])
    assert "pick y₁ 0 ≤ 0 a(1) = (1, 3, 3)\n y₃ −7 ≤ 0 a(2) = (0, 2, 2)" in shown
    assert "a(11) = (−5, 2, 1)\n 1 y₁ 4 > 0\n y₂ 6 > 0\n y₃ 2 > 0\n" in shown


@pytest.mark.parametrize(
    ("method", "dataset", "options", "parts"),
    [
        (
            "perceptron",
            LI_HANG,
            {"book": "li-hang", "dual": True, "order": "restart"},
            ["18 21 6", "21 25 7", "α₃ = 5 ŵ(7) = (1, 1, −3)", "α = (2, 0, 5)", "g(x) = x₁ + x₂ − 3 = 0"],
        ),
        ("perceptron", LI_HANG, {"dual": True, "rate": 0.5}, ["19 22 −7", "α₁ = 0.5", "α = (1, 0, 2.5)"]),
        ("perceptron", LI_HANG, {"rule": "batch"}, ["a(0) = (0, 0, 0) 1, 2, 3 0 (1, 6, 5)", "(1, 6, 5) 3 12 (−1,"]),
        ("perceptron", LI_HANG, {"rule": "relaxation", "rate": 1.5, "picks": [3]}, ["0 < 1 0.5 a(1) = (−0.5, −0.5,"]),
        ("perceptron", XOR, {"pocket": True}, ["2, into the pocket", "a(5) = a(1)", "these 4 corrections repeat"]),
        (
            "pseudo-inverse",
            two_classes([(1, 2), (2, 0)], [(3, 1), (2, 3)]),
            {},
            ["4 8 6", "8 18 11", "= 1/3 │ −4 │", "a ≈ (3.667, −1.333, −0.6667)", "3 2 −1 −1 1 1 0"],
        ),
        ("pseudo-inverse", LI_HANG, {"book": "tou"}, ["┌ 26 22 8 ┐", "w = (0, 1, −2)", "g(x) = x₂ − 2 = 0"]),
        ("pseudo-inverse", COLLINEAR, {}, ["singular (rank 2 of 3)", "a = Y⁺b"]),
        ("pseudo-inverse", LI_HANG.standardized(), {}, ["In the file's units: g(x) = −2 + x₂ = 0"]),
        ("ho-kashyap", XOR, {}, ["(−1, −1, −1, −1)", "no positive one", "x = (0.5, 0.5)", "draw no boundary"]),
        ("ho-kashyap", BUILTIN["line"].load(), {}, ["1 (1.2, 1, 1, 1.2) (0.1533,", "(0.18, −0.54, −0.54, 0.18)"]),
        ("ho-kashyap", TEXTBOOK, {}, ["b(2298)", "18 1 0.8081 1.808 0.3512"]),
        ("lms", LI_HANG, {"rate": 0.01}, ["1 1 y₂ 0.22 0.78 0.01 a(2) = (0.0178, 0.0612, 0.0534)"]),
        (
            "fisher",
            two_classes([(-1, 3), (-2, 2), (0, 1)], [(2, -1), (-2, 1)]),
            {},
            ["m₁ = (−1, 2)", "Sw = ┌ 10 −5 ┐", "1/15 ┌ 4 5 ┐", "= (0.4, 1)", "/2 0.8 0 ← used", "larger class's mean"],
        ),
        ("fisher", COLLINEAR, {}, ["its pseudo-inverse"]),
        ("fisher", two_classes([(0, 0), (0, 1)], [(1, 0), (1, 1)]), {}, ["nothing scatters"]),
    ],
)
def test_the_working_shows_what_a_student_works_out(method, dataset, options, parts):
    shown = text(method, dataset, **options)
    assert [part for part in parts if part not in shown] == []


def test_printed_weights_separate_as_printed_far_from_the_origin():
    dataset = Dataset(TEXTBOOK.samples + 1e6, TEXTBOOK.labels)
    printed = re.findall(r"(?:Weights|separable): a ≈ (\(.*?\))", text("ho-kashyap", dataset))
    assert [dataset.mistakes(np.array(read_vector(weights))) for weights in printed] == [0, 0]


def test_a_long_run_shows_its_ends_and_counts_what_is_between():
    short, full = (text("perceptron", OVERLAP, max_steps=300, full=full) for full in (False, True))
    steps = [int(k) for k in re.findall(r"≤ 0 a\((\d+)\)", short)]
    assert (steps[0], steps[-1]) == (1, 300)
    assert f"⋮ {300 - len(steps)} corrections left out; --all or --json" in short
    assert [int(k) for k in re.findall(r"≤ 0 a\((\d+)\)", full)] == list(range(1, 301))
    assert "left out" not in full


def test_the_clean_pass_over_many_samples_is_counted():
    rows = tables(record("perceptron", clouds(0, count=5000, distance=9)))[0].rows
    assert isinstance(rows[-3], Gap) and rows[-3].text.plain.startswith("4,996 samples that pass")


@pytest.mark.parametrize("method", METHODS)
def test_large_data_gives_a_short_table(method):
    limit = {"max_steps": 500} if "max_steps" in METHODS[method].options else {}
    lines = text(method, clouds(0, count=50_000, features=12, distance=1), **limit).splitlines()
    assert len(lines) < 200 and max(map(len, lines)) < 400


@pytest.mark.parametrize(
    ("method", "dataset", "options", "said", "unsaid"),
    [
        ("perceptron", TEXTBOOK, {}, "converged after 33 corrections", "try"),
        ("perceptron", LI_HANG, {"start": [-3, 1, 1]}, "nothing to correct", "try"),
        ("perceptron", XOR, {}, "not linearly separable; try --pocket", "--max-steps"),
        ("perceptron", OVERLAP, {"pocket": True, "max_steps": 50}, "its pocket, from step", "try"),
        ("perceptron", TEXTBOOK, {"max_steps": 3}, "although the data is linearly separable; try", "not linearly"),
        (
            "perceptron",
            Dataset(TEXTBOOK.samples + np.array([900, 0]), TEXTBOOK.labels),
            {},
            "--standardize",
            "not linearly",
        ),
        ("perceptron", TEXTBOOK.standardized(), {"max_steps": 1}, "larger --max-steps", "--standardize"),
        ("ho-kashyap", XOR, {}, "at its start that the data is not linearly separable", "try"),
        ("ho-kashyap", TEXTBOOK, {"max_steps": 9}, "all 20 samples correctly.*--stop separated", "--standardize"),
        ("ho-kashyap", OVERLAP, {"max_steps": 0}, "limit of 0 steps.*not linearly separable", "found"),
        ("pseudo-inverse", TEXTBOOK, {}, "misclassifies 1 of 20 samples, although", "converged"),
        ("fisher", OVERLAP, {}, "and the data is not linearly separable", "although"),
        ("lms", TEXTBOOK, {}, "near the least-squares weights", "try"),
        ("lms", TEXTBOOK, {"rate": 0.01}, "leaving out --rate", "--max-steps"),
        ("lms", iris(1, 2), {}, "--standardize", "--rate"),
    ],
)
def test_the_outcome_sentence(method, dataset, options, said, unsaid):
    sentence = outcome_sentence(record(method, dataset, **options), Script()).plain
    assert re.search(said, sentence) and unsaid not in sentence


def test_columns_line_up_under_chinese_headings():
    lines = as_text(record("fisher", TEXTBOOK), Script("zh")).splitlines()
    header, *rows = (line for line in lines if re.match("  (阈值|中点|加权|先验|搜索)", line))
    ends = {cell_len(row.removesuffix("← 采用").rstrip()) for row in rows}
    assert len(rows) == 4 and ends == {cell_len(header)}


def test_names_stay_text_in_html_and_in_the_terminal():
    trace, words, tags = record("perceptron", HOSTILE), [], []
    parser = HTMLParser()
    parser.handle_data, parser.handle_starttag = words.append, lambda tag, _: tags.append(tag)
    parser.feed(as_html(trace, Script()))
    assert "table" in tags and "b" not in tags
    for shown in ("".join(words), as_text(trace, Script())):
        assert all(name in shown for name in ("#let a = ]", '<b>&"', "$x_1$", "{a} \\"))
        assert "\x1b" not in shown


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("book", BOOKS)
def test_every_variant_is_written_in_every_format(lang, book):
    traces = [
        record("perceptron", HOSTILE, dual=True, picks=[1], margin=1),
        record("perceptron", XOR, pocket=True, max_steps=7),
        record("perceptron", LI_HANG, rule="batch", margin=1, max_steps=2),
        record("perceptron", LI_HANG.standardized(), rule="relaxation", order="random"),
        record("pseudo-inverse", COLLINEAR),
        record("ho-kashyap", clouds(0, count=9, distance=0), start=[1, 1, 1], max_steps=3),
        record("lms", LI_HANG, max_steps=40),
        record("fisher", COLLINEAR),
    ]
    script = Script(lang, book)
    for trace in traces:
        sentence = outcome_sentence(trace, script).plain
        assert sentence in as_text(trace, script) and sentence in as_html(trace, script)
    assert pdf((paper.render(solution(trace, Writer(script))) for trace in traces), lang).startswith(b"%PDF")


def test_tables_and_problems_import_nothing_heavy():
    code = "import sys, linclass.solutions, linclass.solutions.worksheets.problems; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"manim", "typst", "rich", "jinja2", "scipy"} & set(loaded)
