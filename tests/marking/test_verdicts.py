"""Right, right under other conventions, or wrong from some step on."""

from string import Formatter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.svm import SVC

import linclass
from core.cases import seeded
from linclass.marking import verify
from linclass_core import InputError
from linclass_core.analysis.marking import FOLLOWED, Machine
from linclass_scenes.words.script import phrases, sections
from marking.programs import HO_KASHYAPS, PERCEPTRONS
from marking.trials import PROGRAMS, SHOWS, random_data, trial

SHEET = "exercise:ho-kashyap:6:2"


def text(rows, form="{:.12g}"):
    return "\n".join(" ".join(form.format(value) for value in np.ravel(row)) for row in rows)


def path(method, data, **options):
    return linclass.solve(method, data, **options).path.copy()


@pytest.mark.parametrize(("data", "show"), [("outliers", "full"), ("textbook", "2 decimals"), (12, "4 decimals")])
@pytest.mark.parametrize("program", PROGRAMS, ids=lambda program: program.__name__)
def test_students_programs(program, data, show, tmp_path):
    causes, conventions = PROGRAMS[program]
    dataset = linclass.load(data) if isinstance(data, str) else linclass.load(*random_data(data))
    right, wrong = (
        trial(program, dataset.samples, dataset.labels, SHOWS[show], bug, tmp_path) for bug in (False, True)
    )
    if right.is_finished:
        assert right.mark.is_right and set(right.mark.conventions) <= conventions
    if wrong.step is not None:
        assert (wrong.mark.step, wrong.mark.cause in causes) == (wrong.step, True)
    assert right.is_finished or wrong.step is not None


def test_there_are_ten_perceptrons_and_more():
    assert (len(PERCEPTRONS), len(HO_KASHYAPS)) == (10, 6)


@pytest.mark.parametrize(
    ("method", "data", "options"),
    [
        ("perceptron", "textbook", {}),
        ("perceptron", "six", {"margin": 3, "rate": 0.1}),
        ("perceptron", "six", {"rule": "batch", "start": (1, 2, 3)}),
        ("perceptron", "outliers", {"rule": "relaxation", "rate": 1.5}),
        ("perceptron", "li-hang", {"picks": (1, 3, 3, 3, 1, 3, 3), "dual": True}),
        ("perceptron", "textbook", {"order": "random", "seed": 4, "standardize": True}),
        ("perceptron", "overlap", {"pocket": True, "max_steps": 30}),
        ("perceptron", "xor", {"map": "quadratic"}),
        ("perceptron", "six", {"bias": False}),
        *(("perceptron", "three", {"rivals": rivals}) for rivals in ("offending", "top", "all", "each")),
        ("ho-kashyap", "six", {}),
        ("ho-kashyap", "overlap", {"rate": 1, "start": (1, 1, 1)}),
        ("ho-kashyap", "xor", {}),
        ("lms", "six", {}),
        ("lms", "six", {"rate": 0.1, "max_steps": 8, "targets": (1, 2, 3, 1, 2, 3)}),
        ("pseudo-inverse", "textbook", {"targets": "random"}),
        ("fisher", "parallel", {"threshold": "weighted"}),
        ("svm", "overlap", {}),
    ],
)
def test_the_solvers_own_run_is_right_and_a_change_to_it_is_found(mark, method, data, options):
    lang, book = ("zh", "tou") if len(options) % 2 else ("en", "bian")
    options = {**options, "book": book}
    rows = np.roll(path(method, data, **options), -(book == "tou"), axis=-1)
    for form in "{:.15g}", "{:.3f}":
        assert mark(text(rows, form), method, data, **options).verdict == "right"
    step = min(len(rows) - 1, 2)
    rows[step].flat[1] += 0.37
    wrong = mark(text(rows), method, data, lang=lang, **options)
    assert wrong.verdict == "slip" and wrong.step in ((step,) if step else (0, None))
    assert not step or (f"step {step}" if lang == "en" else f"第 {step} 步") in wrong.report


def test_a_slip_comes_with_its_arithmetic(mark):
    assert mark("0 0 0\n1 3 3\n2 4 4\n3 5 5").report == (
        "The run first goes wrong at step 2, on line 3.\n"
        "  Before this step, a = (1, 3, 3).\n"
        "  The next mistake is sample 3: aᵀy₃ = (1, 3, 3)·(−1, −1, −1) = −7 ≤ 0.\n"
        "  a(2) = a + y₃ = (1, 3, 3) + (−1, −1, −1) = (0, 2, 2)\n"
        "  Line 3 has (2, 4, 4).\n"
        "Likely cause: class 2 is not negated in the update, so its sample is added instead of subtracted.\n"
        "A program with this one bug gives every row of the file."
    )


@pytest.mark.parametrize(
    ("method", "theirs", "convention", "ours"),
    [
        ("perceptron", {"order": "restart"}, "order_restart", {"order": "cyclic"}),
        ("perceptron", {"order": "random"}, "order_any", {"order": "cyclic"}),
        ("perceptron", {"rate": 0.3}, "rate", {"rate": 1}),
        ("perceptron", {"start": (0.5, -2, 7)}, "start", {"start": (0, 0, 0)}),
        ("perceptron", {"rule": "batch"}, "rule_batch", {"rule": "single"}),
        ("ho-kashyap", {"rate": 0.9}, "rate", {"rate": 0.5}),
        ("ho-kashyap", {"tolerance": 0.01}, "stop_tolerance", {"tolerance": 0.001}),
        ("ho-kashyap", {"stop": "separated"}, "stop_separated", {"stop": "tolerance"}),
        ("pseudo-inverse", {"targets": 3}, "targets", {"targets": 1}),
        ("fisher", {"threshold": "scan"}, "cut", {"threshold": "midpoint"}),
    ],
)
def test_a_convention_is_named_and_so_is_an_option_that_it_departs_from(mark, method, theirs, convention, ours):
    run = text(path(method, "textbook" if method != "ho-kashyap" else "outliers", **theirs))
    free, bound = (mark(run, method, "textbook" if method != "ho-kashyap" else "outliers", **o) for o in ({}, ours))
    assert (free.verdict, free.conventions, free.departures) == ("convention", (convention,), ())
    assert bound.departures == tuple(ours) and f"departs from --{bound.departures[0]}" in bound.report


def test_a_sheet_is_judged_by_its_own_options(mark):
    assert mark("-2.4 2.1 1.8\n-3.04 3.06 3.08", "ho-kashyap", SHEET).verdict == "right"
    slower = mark(text(path("ho-kashyap", SHEET, targets=(1, 1, 4, 1), stop="separated")), "ho-kashyap", SHEET)
    assert slower.summary == "rate: η = 0.5 (departs from the sheet)"
    assert mark("-2.4 2.1 1.8\n-3.04 3.06 3.09", "ho-kashyap", SHEET).step == 1


@pytest.mark.parametrize(
    ("method", "data"), [("perceptron", "textbook"), ("perceptron", "three"), ("ho-kashyap", "outliers")]
)
def test_a_run_that_stops_too_early_or_too_late(mark, method, data):
    rows = path(method, data)
    assert mark(text(rows[:3]), method, data).step == 3
    assert mark(text(rows[:3]), method, data, max_steps=2).verdict == "right"
    assert mark(text(rows), method, data, max_steps=2).cause == "past_limit"
    if method == "ho-kashyap":
        longer = path(method, data, tolerance=1e-9)[: len(rows) + 3]
    else:
        longer = [*rows, rows[-1] + rows[1]]
    assert mark(text(longer), method, data).step == len(rows)


def test_a_tie_rule_does_not_excuse_a_run_that_never_starts_or_ends_on_the_boundary(mark):
    assert (mark("0 0 0\n0 0 0\n0 0 0").step, mark("0.0 0.0 0.0\n" * 9).cause) == (1, "tie_passed")
    early = mark("0 0\n1 1", "perceptron", [[1], [-1]], [1, -1])
    assert (early.step, early.cause) == (2, "tie_passed")


def test_a_wrong_first_step_is_not_excused_as_a_start(mark):
    rows = path("perceptron", "li-hang", start=(1, 3, 4))
    assert (mark(text(rows)).step, mark(text(rows)).cause) == (1, "arithmetic")
    assert mark(text(np.c_[np.arange(len(rows)), rows])).conventions == ("start",)


def test_a_wrong_inverse_is_not_excused_as_a_start(mark):
    assert mark(text(path("ho-kashyap", "outliers") * [1.3, 0.7, 2]), "ho-kashyap", "outliers").step == 0


def test_one_overlooked_mistake_is_not_excused_as_an_order(mark):
    trace = linclass.solve("perceptron", "textbook")
    picks = [step.corrected[0] + 1 for step in trace.steps[1:9]]
    later = int(np.flatnonzero(trace.steps[8].margins <= 0)[-1]) + 1
    assert later != trace.steps[9].corrected[0] + 1
    wrong = mark(text(path("perceptron", "textbook", picks=[*picks, later])), "perceptron", "textbook")
    assert (wrong.step, wrong.cause) == (9, "overlooked")


def test_a_run_that_a_threshold_explains_as_well_as_a_bug_says_so(mark):
    marked = mark("0 0\n-1 2\n", "perceptron", [[2], [-3]], [1, -1])
    assert marked.cause == "bias_subtracted" and "meant as a threshold" in marked.report


def test_a_list_that_holds_one_array(mark):
    assert mark("-3 1 1\n" * 7).cause == "one_array"


def test_rows_for_passes_or_for_every_tenth_step(mark):
    trace = linclass.solve("perceptron", "textbook")
    ends = [k for k in range(1, trace.updates) if trace.steps[k + 1].pass_number > trace.steps[k].pass_number]
    assert mark(text(trace.path[[*ends, -1]]), "perceptron", "textbook").verdict == "right"
    rows = path("ho-kashyap", "outliers")
    assert mark(text(np.c_[np.arange(len(rows)), rows][::10]), "ho-kashyap", "outliers").verdict == "right"


def test_the_dual_form_may_give_alpha_and_b(mark):
    table = "0 0 0 0\n1 0 0 1\n1 0 1 0\n1 0 2 -1\n1 0 3 -2\n2 0 3 -1\n2 0 4 -2\n2 0 5 -3"
    assert mark(table, dual=True, book="li-hang").verdict == "right"
    assert mark(table.replace("2 0 3 -1", "1 1 3 -1"), dual=True, book="li-hang").step == 5


def test_the_pocket_is_checked(mark):
    trace = linclass.solve("perceptron", "overlap", pocket=True, max_steps=30)
    worst = trace.path[1 + trace.mistake_counts[1:-1].argmax()]
    marks = [mark(text([*trace.path, last]), "perceptron", "overlap", pocket=True) for last in (trace.weights, worst)]
    assert [each.cause for each in marks] == [None, "pocket"]


@pytest.mark.parametrize("decimals", [2, 3])
@pytest.mark.parametrize("method", ["perceptron", "lms", "ho-kashyap"])
def test_rounded_numbers_may_be_carried_forward(mark, method, decimals):
    Y, options = linclass.load("outliers" if method == "perceptron" else "six").normalized, {"max_steps": 6}
    a, b, inverse = np.zeros(3), np.ones(len(Y)), np.linalg.pinv(Y).round(decimals)
    rows, i = [(inverse @ b).round(decimals) if method == "ho-kashyap" else a], 0
    for k in range(6):
        a = rows[-1]
        if method == "ho-kashyap":
            b = (b + np.maximum((Y @ a - b).round(decimals), 0)).round(decimals)
            a = inverse @ b
        elif method == "lms":
            a, options["rate"] = a + round(0.13 * (1 - a @ Y[k]), decimals) * Y[k], 0.13
        else:
            i = next(j % len(Y) for j in range(i, i + len(Y)) if a @ Y[j % len(Y)] < 1)
            a, i = a + 0.5 * (1 - a @ Y[i]) / (Y[i] @ Y[i]) * Y[i], i + 1
            options |= {"rule": "relaxation", "rate": 0.5}
        rows.append(a.round(decimals))
    data, form = "outliers" if method == "perceptron" else "six", f"{{:.{decimals}f}}"
    right = mark(text(rows, form), method, data, **options)
    assert right.verdict == "right" and "carried forward" in right.report
    rows[4][2] += 5 * 10.0**-decimals
    assert mark(text(rows, form), method, data, **options).step == 4


def test_a_number_is_judged_to_its_own_digits(mark):
    # The least-squares weights are exactly (−2.4, 2.1, 1.8), and a third of that for a third of the targets.
    options = {"targets": np.array([1, 1, 4, 1]) / 9}
    verdicts = [
        mark(row, "pseudo-inverse", SHEET, **options).verdict
        for row in ("-4/15 7/30 1/5", "-0.3 0.233 0.2", "-0.267 0.23 0.20", "-0.266 0.233 0.2", "0 0 0")
    ]
    assert verdicts == ["right", "right", "right", "slip", "slip"]


@pytest.mark.parametrize(
    ("row", "verdict", "said"),
    [
        ("-3 1 1", "right", "They are the solver's"),
        ("-5 1 1", "right", "classify every sample correctly"),
        ("1 1 -5", "convention", "bias: last"),
        ("5 -1 -1", "convention", "class 2 is the positive class"),
        ("-2 1 1", "slip", "sample 3 is misclassified"),
    ],
)
def test_final_weights_are_judged_as_a_solution(mark, row, verdict, said):
    assert mark(row).verdict == verdict and said in mark(row).report


def test_fisher_is_judged_up_to_scale(mark):
    trace = linclass.solve("fisher", "parallel")
    a, (first, second) = trace.weights, trace.dataset.by_class
    difference = first.mean(axis=0) - second.mean(axis=0)
    rows = {
        "unit": a / np.linalg.norm(a[1:]),
        "direction": 34 * a[1:],
        "negated": -a,
        "threshold": a * [-1, 1, 1],
        "no bias": a * [0, 1, 1],
        "means": difference,
        "covariances": np.linalg.solve(np.cov(first.T) + np.cov(second.T), difference),
    }
    marks = {name: mark(text([row], "{:.4f}"), "fisher", "parallel") for name, row in rows.items()}
    assert {name: each.cause or each.conventions for name, each in marks.items()} == {
        "unit": (),
        "direction": (),
        "negated": ("swapped",),
        "threshold": ("threshold",),
        "no bias": "wrong_threshold",
        "means": "means_alone",
        "covariances": "averaged",
    }


def test_a_bias_or_a_threshold_under_its_own_name_is_taken_at_its_word(mark):
    def fisher(threshold):
        return mark(f"w = (0.5, 1.5)\ny0 = {threshold}", "fisher", "exercise:fisher:7:1", book="bian")

    assert (fisher(1.75).verdict, fisher(1.25).cause) == ("right", "wrong_threshold")
    assert mark("w = (1/2, 1/2), b = -2", "svm", book="bian").verdict == "right"
    named = mark("w = (1, 1), θ = 3", book="bian")
    assert (named.conventions, named.departures) == (("bias_last", "threshold"), ())


def test_the_widest_margin_agrees_with_scikit_learn(mark):
    for name, cost in ("textbook", 1e6), ("overlap", 1):
        dataset = linclass.load(name)
        machine = SVC(kernel="linear", C=cost).fit(dataset.samples, dataset.labels)
        assert mark(f"w = {machine.coef_}\nb = {machine.intercept_}", "svm", name, book="li-hang").verdict == "right"
    assert mark("-4 1 1", "svm").conventions == ("scaled",)
    assert [mark(row, "svm").cause for row in ("-2.5 0.5 0.5", "-4 2 0")] == ["wrong_bias", "narrow"]


def test_a_machine_in_rows_or_blocks_and_under_other_rules(mark):
    rows = path("perceptron", "three", rivals="top")
    named = "\n".join(f"w{c + 1}({k}) = {tuple(row.tolist())}" for k, W in enumerate(rows) for c, row in enumerate(W))
    changed = "\n".join(
        f"a{c + 1}({k}) = {tuple(rows[k, c].tolist())}"
        for k in range(1, len(rows))
        for c in range(3)
        if (rows[k, c] != rows[k - 1, c]).any()
    )
    for run in named, changed, text(rows.reshape(-1, 3)), str(rows):
        assert mark(run, "perceptron", "three").conventions == ("rivals_top",)
    first = np.maximum(rows[1, :, :1], 0) * rows[1]
    assert mark(text([rows[0], first]), "perceptron", "three").cause == "rivals_kept"


def test_without_a_bias_rows_need_none(mark):
    assert mark(text(path("perceptron", "six", bias=False)[:, 1:]), "perceptron", "six", bias=False).verdict == "right"
    assert mark("0 0\n-1.5 1", "perceptron", "six", bias=False).summary == "a slip of arithmetic in entry 1"


@pytest.mark.parametrize(
    ("method", "data", "options", "message"),
    [
        ("potential", "xor", {}, "cannot judge potential"),
        ("svm", "xor", {"kernel": "gaussian"}, "--kernel"),
        ("ho-kashyap", "three", {}, "--classes A,B"),
        ("perceptron", "three", {"scheme": "rest"}, "--classes A,B"),
        ("fisher", "six", {"rate": 1}, "--rate"),
    ],
)
def test_what_cannot_be_judged_is_refused(method, data, options, message):
    with pytest.raises(InputError, match=message):
        verify(method, data, run=[[0, 0, 0]], **options)


@seeded(8)
@given(
    st.integers(0, 10**6), st.sampled_from(["cyclic", "restart"]), st.sampled_from([1, 0.5]), st.booleans(), st.data()
)
def test_one_wrong_number_is_found_under_any_conventions(seed, order, rate, bias_last, data):
    X, labels = random_data(seed)
    rows = np.roll(linclass.solve("perceptron", X, labels, order=order, rate=rate).path, -bias_last, axis=1)
    assert verify("perceptron", X, labels, run=rows).is_right
    if len(rows) > 3:
        step = data.draw(st.integers(1, len(rows) - 1))
        rows[step, 1] += 0.7071
        assert verify("perceptron", X, labels, run=rows).step == step


def test_every_bug_has_its_words_in_both_languages():
    def blanks(phrase):
        template = phrase["other"] if isinstance(phrase, dict) else phrase
        return {blank for _, blank, _, _ in Formatter().parse(template) if blank}

    for section in (name for name in sections("en") if name.startswith("marking")):
        english, chinese = (
            {key: blanks(each) for key, each in phrases(lang, section).items()} for lang in ("en", "zh")
        )
        assert english == chinese
    assert {fault for model in (*FOLLOWED.values(), Machine) for fault in model.faults} <= set(
        phrases("en", "marking_cause")
    )


def test_a_machines_slip_comes_with_sums_that_add_up(mark):
    rows = path("perceptron", "three")
    rows[2, 1, 1] += 1
    report = mark(text(rows), "perceptron", "three").report
    assert "a₂ ← (−1, 3.5, 1.5) + (1, 1.5, 1) = (0, 5, 2.5)" in report
    assert "a₃ ← (−1, 3.5, 1.5) − (1, 1.5, 1) = (−2, 2, 0.5)" in report
