"""The worked solutions, read back as a student would read them."""

import re
import subprocess
import sys
from dataclasses import replace
from html.parser import HTMLParser

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

import linclass
from core.cases import LI_HANG, TEXTBOOK, XOR, clouds, decimal_data, exact, iris, seeded, seeds, two_classes
from linclass.solutions import as_html, as_text, outcome_sentence
from linclass.solutions.document import Gap, Table
from linclass.solutions.forms import paper
from linclass.solutions.solution import WORKINGS, solution
from linclass.solutions.worksheets.booklet import pdf
from linclass.solutions.writer import Writer
from linclass_core import BUILTIN, METHODS, Dataset, InputError, record
from linclass_core.data.base import LeftOut
from linclass_scenes.stories.board import StoryOptions
from linclass_scenes.stories.catalogue import tell
from linclass_scenes.words.notation import BOOKS
from linclass_scenes.words.script import LANGUAGES, Script
from reckoning import vector

OVERLAP = BUILTIN["overlap"].load()
COLLINEAR = two_classes([(0, 0), (1, 2)], [(3, 6), (5, 10)])
HOSTILE = Dataset(LI_HANG.samples, LI_HANG.labels, ("#let a = ]", '<b>&"\x1b[31m'), ("$x_1$", "{a} \\"))


HEIGHTS = two_classes(
    [(184, 68), (173, 64), (180, 56), (185, 67), (178, 70), (183, 58), (174, 69), (182, 64), (175, 66), (176, 76)],
    [(155, 61), (166, 57), (166, 50), (160, 48), (160, 57), (158, 52), (158, 49), (158, 54), (155, 55), (169, 58)],
)
MIXED_HEIGHTS = Dataset(np.vstack([HEIGHTS.samples, (180, 65)]), [*HEIGHTS.labels, -1])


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


def far_decimals(seed):
    """Years, coordinates and the like, where four digits give another boundary, and ties are common."""
    random = np.random.RandomState(seed)
    count, (offset, places) = random.randint(4, 8), [(2020, 0), (2020, 1), (116.39, 5), (0, 0)][seed % 4]
    samples = random.randint(-3, 4, (count, 2)) / 10**places + (offset, random.choice([0, 5, 39.9]))
    return Dataset(samples.round(6), [1, -1, *random.choice([1, -1], count - 2)])


@seeded(200)
@given(seeds.map(far_decimals), st.sampled_from(["fisher", "pseudo-inverse", "ho-kashyap"]))
def test_the_very_digits_that_are_printed_give_the_verdict_beside_them(dataset, method):
    try:
        trace = record(method, dataset, **{"max_steps": 5} if method == "ho-kashyap" else {})
    except InputError:
        return  # Equal means.
    Y, shown = exact(dataset.normalized), as_text(trace, Script())
    result = vector(re.search(r"Weights: .*", shown)[0])
    assert ((Y @ result <= 0) == dataset.misclassified(trace.weights)).all()
    if trace.separable:
        assert (Y @ vector(re.search(r"is linearly separable: a . \(.*?\)", shown)[0]) > 0).all()


@pytest.mark.parametrize("method", ["fisher", "pseudo-inverse", "ho-kashyap"])
@pytest.mark.parametrize("standardize", [False, True])
def test_weights_on_screen_and_in_the_files_units_give_the_verdict_too(method, standardize):
    years = two_classes([(2017, 1), (2020, 6)], [(2020, 3), (2021, 7)])
    trace = record(method, years.standardized() if standardize else years)
    marks = tell(method, trace, StoryOptions(Script()))[-1].shot.plots["working"].marks
    line = marks["original" if standardize else "result"].text.plain
    printed = vector(line.replace("[", "(").replace("]", ")").replace(";", ","))
    assert (exact(years.normalized) @ printed > 0).all()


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
    limit = {"max_steps": 500} if "max_steps" in METHODS[method].options.names() else {}
    count = 2000 if method == "potential" else 50_000
    lines = text(method, clouds(0, count=count, features=12, distance=1), **limit).splitlines()
    assert len(lines) < 200 and max(map(len, lines)) < 400


@pytest.mark.parametrize(
    ("method", "dataset", "options", "said", "unsaid"),
    [
        ("perceptron", TEXTBOOK, {}, "converged after 33 corrections", "With"),
        ("perceptron", LI_HANG, {"start": [-3, 1, 1]}, "nothing to correct", "With"),
        ("perceptron", OVERLAP, {}, "not linearly separable. With --pocket, it misclassifies 2 of 24", "--max-steps"),
        ("perceptron", OVERLAP, {"pocket": True, "max_steps": 50}, "its pocket, from step", "--max-steps"),
        (
            "perceptron",
            TEXTBOOK.standardized(),
            {"max_steps": 1},
            r"although.*With --max-steps \d+, it ends",
            "--standardize",
        ),
        ("perceptron", HEIGHTS, {}, "With --standardize, it ends by itself after 2 corrections", "--max-steps"),
        ("perceptron", MIXED_HEIGHTS, {}, "With --standardize and --pocket, it misclassifies 1 of", "--max-steps"),
        ("ho-kashyap", XOR, {}, "at its start that the data is not linearly separable.*misclassifies 4 of 4", "With"),
        ("ho-kashyap", TEXTBOOK, {}, "^Ho-Kashyap separated the classes at step 1, converged after 2,298", "With"),
        (
            "ho-kashyap",
            TEXTBOOK,
            {"max_steps": 9},
            "^Ho-Kashyap separated the classes at step 1 and.*--stop separated",
            "without conv",
        ),
        ("ho-kashyap", OVERLAP, {"max_steps": 0}, "limit of 0 steps.*not linearly separable", "found"),
        ("pseudo-inverse", TEXTBOOK, {}, "misclassifies 1 of 20 samples, although", "converged"),
        ("fisher", OVERLAP, {}, "and the data is not linearly separable", "although"),
        ("lms", TEXTBOOK, {}, "near the least-squares weights", "With"),
        ("lms", TEXTBOOK, {"rate": 0.01}, "With no --rate, it ends", "--max-steps"),
        ("lms", TEXTBOOK, {"rate": 0.1, "max_steps": 5}, "diverges at this rate: every pass", "limit"),
        ("lms", iris(1, 2), {}, "--standardize", "--rate"),
    ],
)
def test_the_outcome_sentence(method, dataset, options, said, unsaid):
    sentence = outcome_sentence(record(method, dataset, **options), Script()).plain
    assert re.search(said, sentence) and unsaid not in sentence
    assert re.search(r"classifies all \d+ samples|misclassifies \d+ of", sentence)


@seeded(40)
@given(decimal_data, st.sampled_from(["perceptron", "ho-kashyap", "lms"]), st.sampled_from([0, 100]))
def test_advice_achieves_what_it_says_when_it_is_typed(dataset, method, shift):
    data, options = Dataset(dataset.samples + shift, dataset.labels), {"max_steps": 30}
    sentence = outcome_sentence(record(method, data, **options), Script()).plain
    if advice := re.search(r"With (.*?), it (?:ends by itself after ([\d,]+) \w+ and )?(.*)\.$", sentence):
        for name, value in re.findall(r"--([a-z-]+)(?: (\d+|separated))?", advice[1]):
            options[name.replace("-", "_")] = int(value) if value.isdigit() else value or True
        followed = linclass.solve(method, data, **options)
        assert advice[3] in outcome_sentence(followed, Script()).plain
        assert advice[2] is None or (followed.outcome != "step_limit" and f"{followed.updates:,}" == advice[2])


def test_advice_to_drop_the_rate_tells_what_the_default_run_does():
    sentence = outcome_sentence(record("lms", TEXTBOOK, rate=0.02), Script()).plain
    assert f"With no --rate, it ends by itself after {record('lms', TEXTBOOK).updates:,} " in sentence


def test_what_was_left_out_is_listed():
    dataset = replace(LI_HANG, left_out=LeftOut(tuple(map(str, range(5, 45))), ("id",)))
    assert "40 rows of the file were left out: 5, 6, 7, 8, 9, …, 44.\nOne column was left out: id." in text(
        "fisher", dataset
    )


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
