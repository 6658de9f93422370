"""The worked solutions for several classes, kernels, the widest margin and new samples, recomputed from their print."""

import re
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import linclass
from core.cases import LI_HANG, TEXTBOOK, XOR, clouds, seeded, seeds, two_classes
from linclass.solutions import as_html, as_text, outcome_sentence
from linclass.solutions.document import Table
from linclass.solutions.forms import paper
from linclass.solutions.solution import solution
from linclass.solutions.worksheets.booklet import pdf
from linclass.solutions.writer import Writer
from linclass_core import BUILTIN, Dataset, MultiDataset, record
from linclass_core.data.base import HeldOut
from linclass_scenes.words.notation import BOOKS
from linclass_scenes.words.script import LANGUAGES, Script
from reckoning import exactly, reckon, vector

LECTURE = MultiDataset([[0, 0], [1, 1], [-1, 1]], [1, 2, 3])
CROSS = two_classes([(0, 1), (0, -1)], [(1, 0), (-1, 0)])
OVERLAP = BUILTIN["overlap"].load()
GIVEN = [[0, -1, 0], [-1, 1, 1], [-1, 1, -1]]
POWERS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")


def several(seed, classes=3, count=9):
    return MultiDataset(np.random.RandomState(seed).randint(-4, 5, (count, 2)), np.arange(count) % classes + 1)


def text(trace, book="bian", full=True):
    return re.sub(" +", " ", as_text(trace, Script(book=book), full=full))


def tables(trace, heading, book="bian"):
    """Those with this heading, each row as a dict."""
    blocks = solution(trace, Writer(Script(book=book), full=True))
    found = [([cell.plain for cell in block.header], block.rows) for block in blocks if isinstance(block, Table)]
    return [
        [dict(zip(header, (cell.plain for cell in row), strict=True)) for row in rows]
        for header, rows in found
        if heading in header
    ]


def array(plain):
    return np.array(vector(plain), dtype=float)


def at(function, point):
    """The value of a printed g(x) = … at a point of the plane."""
    body = re.split(" [=≈] ", function)[1]
    powers = {f"x{'₁₂'[j]}{n}": point[j] ** int(n.translate(POWERS) or 1) for j in (0, 1) for n in ("", *"²³⁴")}
    return reckon(body, {"exp": np.exp, **powers})


@seeded(40)
@given(seeds, st.sampled_from(["offending", "top", "all", "each"]), st.sampled_from([3, 4]))
def test_the_machines_table_is_the_books_loop_in_tous_numbering(seed, rivals, classes):
    dataset = several(seed, classes, 5)
    trace = record("perceptron", dataset, rivals=rivals, max_steps=6)
    tests = []
    for row in tables(trace, "Offenders", "tou")[0]:
        tests += [(row, [])] if row["k"] else []
        tests[-1][1].extend(filter(None, [row["New weights"]]))
    W = np.zeros((classes, 3))
    for k, (row, changes) in enumerate(tests, 1):
        x, own = np.append(dataset.samples[(k - 1) % 5], 1), dataset.labels[(k - 1) % 5] - 1
        scores = W @ x
        offenders = [j for j in range(classes) if j != own and scores[j] >= scores[own]]
        assert [exactly(row[f"g{'₁₂₃₄'[j]}(x)"]) for j in range(classes)] == scores.tolist()
        assert (row["k"], row["Offenders"]) == (str(k), ", ".join(str(j + 1) for j in offenders) or "none")
        if offenders:
            top, others = [max(offenders, key=scores.__getitem__)], [j for j in range(classes) if j != own]
            losers = {"top": top, "all": others}.get(rivals, offenders)
            W[losers] -= x
            W[own] += x * (len(offenders) if rivals == "each" else 1)
            assert [change.split(" = ")[0] for change in changes] == [
                f"w{'₁₂₃₄'[j]}({k + 1})" for j in sorted([own, *losers])
            ]
            assert [vector(change) for change in changes] == W[sorted([own, *losers])].tolist()
    assert np.roll(W, 1, axis=1).tolist() == trace.weights.tolist()


def test_tou_starts_at_1_and_counts_every_sample():
    dataset = two_classes([(0, 0), (0, 1)], [(1, 0), (1, 1)])
    shown = text(record("perceptron", dataset), "tou")
    assert "Start with w(1) = (0, 0, 0)" in shown and " 9 x₁ 0 ≤ 0 w(10) = (−2, 0, 1)\n 10 x₂ 1 > 0" in shown
    assert [row["k"] for row in tables(record("lms", dataset, max_steps=2), "k", "tou")[0]] == ["1", "2"]
    assert [row["k"] for row in tables(record("ho-kashyap", XOR), "k", "tou")[0]] == ["1"]


@seeded(30)
@given(seeds, st.booleans())
def test_keslers_proof_adds_up(seed, has_bias):
    dataset = replace(several(seed, count=6), has_bias=has_bias)
    trace = record("pseudo-inverse", dataset)
    if trace.separable:
        A = np.array([array(line) for line in text(trace).splitlines()[-3:]])
        scores = dataset.vectors[:, not has_bias :] @ A.T
        assert (scores.argmax(axis=1) + 1).tolist() == dataset.labels.tolist()
        return
    total = np.zeros((3, 2 + has_bias))
    rows = tables(trace, "Share")[0]
    for row in rows:
        own, rival = ("₁₂₃".index(each) for each in re.findall("a(.)", row["Condition"]))
        assert dataset.labels[int(row["Sample"]) - 1] == own + 1 != rival + 1
        total[[own, rival]] += np.outer([1, -1], float(row["Share"]) * array(row["Vector"]))
    assert np.abs(total).max() < 0.01 and sum(float(row["Share"]) for row in rows) == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize(
    ("method", "scheme"),
    [("pseudo-inverse", "machine"), ("fisher", "machine"), ("fisher", "rest"), ("svm", "pairs"), ("lms", "rest")],
)
def test_decisions_follow_from_the_printed_functions(method, scheme):
    test = several(1, count=12)
    dataset = replace(several(0, count=12), test=HeldOut(test.samples + 0.3, test.labels))
    trace = record(method, dataset, scheme=scheme)
    result = text(trace).partition("\nResult\n")[2]
    functions = re.findall(r"(?m)(?:^|, )(g[₁₂₃]+\(x\) [=≈] .*)$", result)[:3]
    confusion = np.zeros((3, 4), dtype=int)
    for row in tables(trace, "Decision")[1]:
        scores = np.array([at(function, array(row["Features"])) for function in functions])
        assert [float(exactly(row[each.split()[0]])) for each in functions] == pytest.approx(scores, abs=2e-3)
        winners = {
            "machine": [scores.argmax()],
            "rest": np.flatnonzero(scores > 0).tolist(),
            "pairs": [
                k
                for k in range(3)
                if all(
                    (score > 0) == (k == i)
                    for score, (i, j) in zip(scores, combinations(range(3), 2), strict=True)
                    if k in (i, j)
                )
            ],
        }[scheme]
        assert row["Decision"] == (str(winners[0] + 1) if len(winners) == 1 else "undecided")
        confusion[int(row["Class"]) - 1, winners[0] if len(winners) == 1 else 3] += 1
    printed = tables(trace, "class 1")[1]
    columns = "class 1", "class 2", "class 3", "undecided"
    assert [[int(row.get(name, 0)) for name in columns] for row in printed] == confusion.tolist()
    assert ("undecided" in printed[0]) == confusion[:, 3].any()
    wrong = 12 - confusion.trace()
    assert f"On the test set it misclassifies {wrong} of 12" in result and f"rate is {wrong}/12" in result


def test_a_machines_boundaries_are_where_two_scores_meet():
    trace = linclass.solve("discriminant", weights=GIVEN)
    lines = re.findall(r"g(.)\(x\) − g(.)(\(x\) = .*) = 0", text(trace))
    scores = dict(zip("₁₂₃", np.array(GIVEN) @ [1, 5, 7], strict=True))
    assert len(lines) == 3 and all(at(body, (5, 7)) == scores[i] - scores[j] for i, j, body in lines)


@pytest.mark.parametrize(
    "options", [{"kernel": "hermite"}, {"kernel": "polynomial", "degree": 3}, {"kernel": "gaussian", "gamma": 0.5}]
)
@pytest.mark.parametrize("dataset", [CROSS, two_classes([(0, 0), (2, 0.5)], [(1, -1), (1, 1.5)])])
def test_each_potential_and_each_test_follow_from_the_print(dataset, options):
    trace = record("potential", dataset, max_steps=8, **options)
    potentials = {line[:8]: line for line in text(trace).splitlines() if re.match(r"K\(x, x.\) =", line)}
    points, g = [*dataset.samples, (0.5, -2)], np.zeros(5)
    for row in tables(trace, "Giving")[0]:
        i = "₁₂₃₄".index(row["Sample"][1])
        assert float(exactly(row["g(xᵢ)"])) == pytest.approx(g[i], rel=1e-3, abs=1e-9)
        assert bool(row["Correction"]) == (g[i] * dataset.labels[i] <= 0)
        if row["Correction"]:
            sign, name = row["Correction"].split(" ", 1)
            g += (1 if sign == "+" else -1) * np.array([at(potentials[name], point) for point in points])
            if options["kernel"] != "gaussian":
                assert [at(row["Giving"], point) for point in points] == pytest.approx(g, rel=1e-3)
    assert trace.scores(points) == pytest.approx(g)


@seeded(30)
@given(seeds, st.sampled_from([None, 0.05, 10]))
def test_the_margins_table_meets_the_conditions_for_an_optimum(seed, cost):
    dataset = Dataset(several(seed, count=7).samples + 0.5, [1, -1, 1, -1, 1, -1, 1])
    trace = record("svm", dataset, cost=cost)
    shown, rows, C = text(trace), tables(trace, "αᵢ")[0], trace.settings.cost or np.inf
    y, alpha, margins, slacks = (
        np.array([float(exactly(row.get(name, "0"))) for row in rows]) for name in ("yᵢ", "αᵢ", "yᵢg(xᵢ)", "ξᵢ")
    )
    w = array(re.search("So w = .*", shown)[0])
    bias = float(exactly(re.search(r"(?m)w₀.* [=≈] (\S+)\.$", shown)[1]))
    near = {"abs": 5e-3 * max(1, alpha.max())}
    assert (alpha * y) @ dataset.samples == pytest.approx(w, **near) and alpha @ y == pytest.approx(0, **near)
    assert y * (dataset.samples @ w + bias) == pytest.approx(margins, abs=0.01)
    assert slacks == pytest.approx(np.maximum(0, 1 - margins), abs=2e-3)
    assert (margins[alpha > 0] <= 1).all() and (margins[alpha < C] >= 1).all()
    assert "objectives agree" in shown
    assert ("C is 1 unless --cost" in shown) == (cost is None and not trace.separable)


@pytest.mark.parametrize(
    ("method", "data", "options", "parts"),
    [
        (
            "svm",
            LI_HANG,
            {"book": "li-hang"},
            ["3 −w₁ − w₂ − b ≥ 1", "21 25 −7", "0.25(3, 3) − 0.25(1, 1) = (0.5, 0.5)", "1 − 3 = −2", "≈ 2.828"],
        ),
        ("svm", XOR, {}, ["there is no boundary", "none fixes the bias"]),
        ("svm", XOR, {"kernel": "polynomial"}, ["(1 + x·z)²", "−1 −4 4 1", "+ 4x₁x₂"]),
        ("potential", CROSS, {"kernel": "hermite", "predict": [2, 1]}, ["−32x₁² + 32x₂² = 0", "(2, 1) −96 2"]),
        ("potential", CROSS, {"predict": [90, 1]}, ["(90, 1) 0⁻ 2"]),
        (
            "discriminant",
            LI_HANG,
            {"weights": [-7, 1, 1], "predict": [5, 5]},
            ["‖w‖ ≈ 1.414", "2 1 0 0 undecided on the boundary", "(5, 5) 3 2.121 1", "misclassifies 2 of 3"],
        ),
        (
            "discriminant",
            None,
            {"weights": GIVEN, "scheme": "rest", "predict": [[3, 0], [0.1, 0]]},
            ["−3 2 2 undecided several scores are", "undecided no score is positive", "3 functions"],
        ),
        (
            "perceptron",
            two_classes([(-1, -1), (-1, 10)], [(1, 0)]),
            {"bias": False},
            ["y₃ = (−1, 0)", "a(0) = (0, 0)", "separable through the origin"],
        ),
        ("perceptron", two_classes([(1, 2)], [(3, 6)]), {"bias": False}, ["(1, 2) 0.75", "(−3, −6) 0.25"]),
        (
            "pseudo-inverse",
            XOR,
            {"map": "x1,x2,x1*x2", "predict": [2, 3]},
            ["1 − 2x₁ − 2x₂ + 4x₁x₂ = 0", "(2, 3) (2, 3, 6) 15 1", "separable in the mapped features"],
        ),
        ("pseudo-inverse", LECTURE, {}, ["3 0 2", "YᵀB = │ 0 1 −1 │", "g₁(x) = 1 − x₂"]),
        ("perceptron", LECTURE, {"scheme": "pairs"}, ["g₂₃: class 2 against class 3", "and negate class 3"]),
        ("fisher", TEXTBOOK, {"split": 0.2}, ["test set: 9, 10, 19, 20.", "Training errors", "Test set"]),
        (
            "fisher",
            two_classes([(2007, 1), (2008, 3)], [(2008, 0)]),
            {"standardize": True, "predict": [2009, 0]},
            ["subtract (2007.6667,", "divide by (0.4714,", "(2009, 0) (2.828,"],
        ),
    ],
)
def test_the_working_shows_what_a_student_works_out(method, data, options, parts):
    shown = text(linclass.solve(method, data, **options), options.get("book", "bian"))
    assert [part for part in parts if part not in shown] == []


def test_a_machines_scores_have_the_digits_that_decide():
    trace = linclass.solve("discriminant", weights=[[1 / 3, 0], [1 / 3, 1e-6 / 7]], predict=[1])
    (row,) = tables(trace, "Decision")[0]
    assert exactly(row["g₁(x)"]) < exactly(row["g₂(x)"]) and row["Decision"] == "2"


def test_a_curved_boundary_says_nothing_of_flat_ones():
    for trace in record("potential", XOR), record("svm", XOR, kernel="gaussian"):
        sentence = outcome_sentence(trace, Script()).plain
        assert "classifies all 4" in sentence and "separable" not in sentence


@pytest.mark.parametrize(("method", "options"), [("perceptron", {"max_steps": 300}), ("fisher", {"scheme": "pairs"})])
def test_ten_classes_give_a_short_table(method, options):
    dataset = MultiDataset(clouds(0, count=3000, features=12, distance=1).samples, np.arange(3000) % 10 + 1)
    lines = text(linclass.solve(method, dataset, split=0.2, **options), full=False).splitlines()
    assert len(lines) < 450 and max(map(len, lines)) < 400


@pytest.mark.parametrize(("lang", "book"), list(zip(LANGUAGES * 2, BOOKS, strict=False)))
def test_every_variant_is_written_in_every_format(lang, book):
    named = replace(several(0), classes=("#let a = ]", "$x$", "{a} \\"))
    traces = [
        linclass.solve("perceptron", named, rivals="each", pocket=True, max_steps=3, split=0.3, standardize=True),
        linclass.solve("pseudo-inverse", LECTURE, bias=False, map="radial", predict=[1, 2]),
        linclass.solve("fisher", named),
        linclass.solve("fisher", named, scheme="rest"),
        linclass.solve("potential", LECTURE, kernel="hermite", degree=4),
        linclass.solve("potential", CROSS, gamma=2, predict=[90, 0]),
        linclass.solve("svm", LI_HANG, cost=0.1),
        linclass.solve("svm", OVERLAP, kernel="polynomial"),
        linclass.solve("discriminant", weights=GIVEN, scheme="pairs", predict=[3, 4]),
        linclass.solve("discriminant", LI_HANG, weights=[-7, 1, 1]),
    ]
    script = Script(lang, book)
    for trace in traces:
        sentence = outcome_sentence(trace, script).plain
        assert sentence in as_text(trace, script) and sentence in as_html(trace, script)
    assert pdf((paper.render(solution(trace, Writer(script))) for trace in traces), lang).startswith(b"%PDF")
