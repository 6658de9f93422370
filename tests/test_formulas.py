"""Each rule, read as it is printed and worked out on a step, gives what the trace holds."""

import numpy as np
import pytest

from core.cases import TEXTBOOK
from linclass_core import BUILTIN, MultiDataset, record
from linclass_core.analysis.least_squares import squared_error
from linclass_core.analysis.perceptron import gram, novikoff
from linclass_core.geometry.plane import foot
from linclass_core.methods.machine_perceptron import RIVALS
from linclass_core.methods.perceptron import criterion, dual_counts
from linclass_core.numerics.kernels import Kernel
from linclass_core.numerics.scatter import Statistics
from linclass_scenes.drawing.typeset import typeset
from linclass_scenes.words import formulas, rules
from linclass_scenes.words.notation import BOOKS
from linclass_scenes.words.text import Math
from reckoning import reckon

every_book = pytest.mark.parametrize("notation", BOOKS.values(), ids=BOOKS)
X, LABELS, Y = TEXTBOOK.samples, TEXTBOOK.labels, TEXTBOOK.normalized


def symbols(notation, a, i=0, **values):
    """The value of each of the book's symbols, under weights a and for sample i."""
    known = {notation.symbols[name].plain: value for name, value in {"a": a, "Y": Y, "y": Y[i], **values}.items()}
    if notation.keeps_labels:
        known |= {"w": a[1:], "b": a[0], "xᵢ": X[i], "yᵢ": LABELS[i]}
    return known


def right_side(math, known):
    return reckon(math.plain.replace("←", "=").split(" = ")[-1], known)


def holds(math, known):
    """For a formula with one relation in it."""
    relations = {"≤": np.less_equal, "<": np.less, ">": np.greater, "≥": np.greater_equal, "=": np.allclose}
    sign = next(sign for sign in relations if f" {sign} " in math.plain)
    return relations[sign](*(np.round(reckon(side, known), 9) for side in math.plain.split(f" {sign} ")))


@every_book
@pytest.mark.parametrize(
    "options", [{"rate": 0.5}, {"margin": 2}, {"rule": "relaxation", "rate": 1.5, "max_steps": 30}]
)
def test_the_perceptron_one_sample_at_a_time(notation, options):
    trace = record("perceptron", TEXTBOOK, order="restart", **options)
    settings, update = trace.settings, rules.perceptron_update(trace.settings, notation)
    for before, after in zip(trace.steps[:25], trace.steps[1:], strict=False):
        each = [symbols(notation, before.weights, i, rho=settings.rate, margin=settings.margin) for i in range(len(Y))]
        (i,) = after.corrected
        assert [holds(rules.perceptron_test(settings, notation), known) for known in each].index(True) == i
        parts = [reckon(part.split(" ← ")[1], each[i]) for part in update.plain.split(", ")]
        assert np.hstack(parts[::-1]) == pytest.approx(after.weights)
    solved = [holds(notation.math(formulas.CORRECT), symbols(notation, trace.path[9], i)) for i in range(len(Y))]
    assert solved == (trace.steps[9].margins > 0).tolist()
    assert holds(notation.math(formulas.SOLUTION), symbols(notation, trace.path[9])).tolist() == solved


@every_book
@pytest.mark.parametrize("margin", [0, 2])
def test_the_batch_rule_and_its_criterion(notation, margin):
    trace = record("perceptron", TEXTBOOK, rule="batch", rate=0.1, margin=margin, max_steps=6)
    for before, after in zip(trace.steps, trace.steps[1:], strict=False):
        each = [symbols(notation, before.weights, i, rho=0.1, margin=margin) for i in after.corrected]
        summed = each[0] | {f"Σ {notation.y().plain}": Y[list(after.corrected)].sum(axis=0)}
        assert right_side(rules.perceptron_update(trace.settings, notation), summed) == pytest.approx(after.weights)
        terms = [right_side(rules.perceptron_criterion(trace.settings, notation), known | {"Σ": 1}) for known in each]
        assert sum(terms) == pytest.approx(criterion(TEXTBOOK, before.weights, trace.settings))


@every_book
def test_the_dual_form(notation):
    trace, everyone = record("perceptron", TEXTBOOK, dual=True, rate=0.5), np.arange(len(Y))
    G = gram(TEXTBOOK, everyone, everyone, notation.keeps_labels)
    for k in (1, 7, 20):
        alpha, (i,) = 0.5 * dual_counts(trace.steps, k), trace.steps[k + 1].corrected
        known = symbols(notation, trace.path[k], i, rho=0.5, other_y=Y[3]) | {"αᵢ": alpha[i]}
        known |= {"xⱼ": X[3]} if notation.keeps_labels else {}
        assert right_side(rules.gram_entry(notation), known) == pytest.approx(G[i, 3])
        assert right_side(notation.math(formulas.DUAL), known) == 0.5 * dual_counts(trace.steps, k + 1)[i]
        # A sum over j is a product of vectors.
        known |= {"Σⱼ αⱼ": alpha, "Σⱼ αⱼyⱼ": alpha * LABELS, "Gᵢⱼ": G[i], "Σᵢ αᵢ": alpha}
        assert reckon(rules.dual_score(notation).plain, known) == pytest.approx(trace.steps[k].margins[i])
        assert holds(notation.math(formulas.DUAL_WEIGHTS), known | {notation.y().plain: Y})


@every_book
@pytest.mark.parametrize("margin", [0, 3])
def test_novikoffs_argument(notation, margin):
    trace = record("perceptron", TEXTBOOK, rate=0.5, margin=margin)
    theorem = novikoff(trace)
    length = formulas.MOST_LENGTH_WITH_MARGIN if margin else formulas.MOST_LENGTH
    for k in (1, 12, trace.updates):
        known = symbols(notation, trace.path[k], rho=0.5, margin=margin)
        known |= {"u": theorem.solution, "γ": theorem.gap, "R": theorem.radius, "k": k}
        assert holds(notation.math(formulas.LEAST_PROGRESS), known) and holds(notation.math(length), known)
        limits = [
            reckon(notation.math(each).plain.split(" ", 2)[2], known) for each in (formulas.LEAST_PROGRESS, length)
        ]
        assert np.allclose(limits, [theorem.least_progress(k), theorem.most_length(k)])
    bound = notation.math(formulas.NOVIKOFF_WITH_MARGIN if margin else formulas.NOVIKOFF)
    assert reckon(bound.plain, known) == pytest.approx(theorem.bound)


@every_book
def test_least_squares(notation):
    step = record("pseudo-inverse", TEXTBOOK, targets="random").steps[0]
    known = symbols(notation, step.weights, b=step.target_margins, e=step.errors)
    known[notation.symbols["Js"].plain] = squared_error(TEXTBOOK, step.weights, step.target_margins)
    for name in (
        "ERRORS",
        "SQUARED_ERROR",
        "GRADIENT",
        "NORMAL_EQUATIONS",
        "SOLVED",
        "PSEUDO_INVERSE",
        "LEAST_SQUARES",
    ):
        assert holds(notation.math(getattr(formulas, name)), known), name
    assert holds(notation.math(formulas.EQUATIONS), symbols(notation, step.weights, b=step.margins))


@every_book
def test_lms(notation):
    trace = record("lms", TEXTBOOK, targets="random", max_steps=25)
    for k, step in enumerate(trace.steps[1:]):
        (i,) = step.corrected
        rate = right_side(rules.lms_rate(trace.settings, notation), {"k": notation.number(k)})
        known = symbols(notation, trace.path[k], i, rho=rate, target=step.target_margins[i])
        assert right_side(notation.math(formulas.LMS), known) == pytest.approx(step.weights)


@every_book
def test_ho_kashyap(notation):
    trace = record("ho-kashyap", TEXTBOOK, rate=0.7, max_steps=8)
    for before, after in zip(trace.steps, trace.steps[1:], strict=False):
        known = symbols(notation, before.weights, b=before.target_margins, e=before.errors, eta=0.7)
        assert right_side(notation.math(formulas.RAISE), known) == pytest.approx(after.target_margins)
        known = symbols(notation, before.weights, b=after.target_margins)
        assert right_side(notation.math(formulas.REFIT), known) == pytest.approx(after.weights)


@every_book
def test_fisher(notation):
    dataset = BUILTIN["parallel"].load()
    trace = record("fisher", dataset, priors=(0.3, 0.7))
    details, w, (first, _) = trace.details, trace.weights[1:], dataset.by_class
    (m1, m2), (S1, S2), Sw = (np.array(details[name]) for name in ("means", "scatters", "within_scatter"))
    known = {notation.w.plain: w, "m₁": m1, "m₂": m2, "S₁": S1, "S₂": S2, "Sw": Sw, "N": 36, "N₁": 24, "N₂": 12}
    known |= dict(zip(("m̃₁", "m̃₂"), details["projected_means"], strict=True)) | {"P₁": 0.3, "P₂": 0.7}
    known |= {"C": right_side(notation.math(formulas.COVARIANCE), known), "y₀": details["thresholds"]["prior"]}
    for template in (formulas.WITHIN, formulas.DIRECTION, *formulas.PROJECTED_MEANS, formulas.BAYES_DIRECTION):
        assert holds(notation.math(template), known), template
    for rule, template in formulas.THRESHOLDS.items():
        assert reckon(notation.math(template).plain, known) == pytest.approx(details["thresholds"][rule])
    assert right_side(notation.math(formulas.FISHER_CRITERION), known) == pytest.approx(
        Statistics.of(dataset).criterion(w)
    )
    terms = [right_side(notation.math(formulas.SCATTER), {"Σ": 1, "x": x[:, None], "mᵢ": m1[:, None]}) for x in first]
    assert sum(terms) == pytest.approx(S1)
    for x, score in zip(dataset.samples, dataset.scores(trace.weights), strict=True):
        assert right_side(notation.math(formulas.FISHER_SCORE), known | {"x": x}) == pytest.approx(score)
        assert holds(notation.math(formulas.DECISION), known | {"x": x}) == (score > 0)


@every_book
def test_the_discriminant_and_its_distances(notation):
    a, x = np.array([2.0, -3, 4]), X[4]
    known = {notation.w.plain: a[1:], "B": a[0], "x": x, "g(x)": a[0] + a[1:] @ x}
    assert holds(notation.math(formulas.DISCRIMINANT, bias=Math("B", "B")), known)
    assert reckon(notation.math(formulas.DISTANCE).plain, known) == pytest.approx(np.linalg.norm(x - foot(x, a)))
    known = {notation.a().plain: a, notation.augmented().plain: np.append(1, x), "g(x)": known["g(x)"]}
    assert holds(notation.math(formulas.AUGMENTED_DISCRIMINANT), known)
    # Weights that far along a sample have just the margin that was demanded.
    shift = reckon(notation.math(formulas.WALL_SHIFT).plain, symbols(notation, a, 4, margin=3))
    for factor in (0.99, 1.01):
        moved = symbols(notation, factor * shift * Y[4] / np.linalg.norm(Y[4]), 4, margin=3)
        assert holds(notation.math(formulas.CLEAR_OF_MARGIN), moved) == (factor > 1)


@pytest.mark.parametrize(
    ("template", "code"),
    [
        ("‖{}‖²", "norm(a)^2"),
        ("|{}|·{}ᵀ", "abs(a) dot a^T"),
        ("({})⁻¹ − {}⁺", "(a)^(-1) - a^+"),
        ("Σⱼ αⱼGᵢⱼ", "sum_j alpha_j G_(i j)"),
        ("(m̃₁ + {})/2", "(tilde(m)_1 + a)/2"),
        ("{}√(k)", "a sqrt(k)"),
    ],
)
def test_the_picture_of_a_formula_is_what_typst_makes_of_the_same_formula(template, code):
    ours = BOOKS["bian"].math(template, *[Math("a", "a")] * template.count("{}"))
    names = [[glyph.name for glyph in typeset(math.display.markup).glyphs] for math in (ours, Math(code, ""))]
    assert names[0] == names[1]


def test_a_fraction_is_stacked_where_it_stands_alone_and_level_in_a_line_of_words():
    fraction = BOOKS["bian"].math(formulas.NOVIKOFF)
    stacked, level = (typeset(text.markup) for text in (fraction.display, fraction.text))
    assert stacked.bottom - stacked.top > 2 > 1.4 > level.bottom - level.top


def test_fishers_direction_has_one_name_under_tou():
    assert (
        BOOKS["tou"].math(formulas.DIRECTION).plain == "w* = Sw⁻¹(m₁ − m₂)" and BOOKS["tou"].symbols["w"].plain == "w*"
    )


THREE = MultiDataset(TEXTBOOK.samples[:12], np.arange(12) % 3 + 1)


def of_machine(notation, A, sample, own, rival, **values):
    a, y = notation.a().plain, THREE.vectors[sample]
    known = {notation.symbols[name].plain: value for name, value in {"augmented": y, **values}.items()}
    return known | {f"{a}ᵢ": A[own], f"{a}ⱼ": A[rival], "gᵢ(x)": A[own] @ y, "gⱼ(x)": A[rival] @ y}


@every_book
@pytest.mark.parametrize("rivals", RIVALS)
def test_the_machines_perceptron(notation, rivals):
    trace = record("perceptron", THREE, rivals=rivals, rate=0.5, max_steps=8)
    for before, after in zip(trace.steps, trace.steps[1:], strict=False):
        (i,) = after.corrected
        own = THREE.labels[i] - 1
        gains = formulas.GAINS_FOR_EACH if rivals == "each" else formulas.GAINS
        for rival in {0, 1, 2} - {own}:
            known = of_machine(notation, before.weights, i, own, rival, rho=0.5) | {"n": len(after.offenders)}
            assert right_side(notation.math(formulas.MACHINE_SCORE), known) == known["gᵢ(x)"]
            assert holds(notation.math(formulas.OFFENDS), known) == (rival + 1 in after.offenders)
            for template in formulas.KESLER, formulas.WINS["machine"]:
                assert holds(notation.math(template), known) == (rival + 1 not in after.offenders)
            assert right_side(notation.math(gains), known) == pytest.approx(after.weights[own])
            if after.changes[rival]:
                assert right_side(notation.math(formulas.LOSES), known) == pytest.approx(after.weights[rival])


@every_book
def test_the_machines_of_least_squares_and_fisher(notation):
    known = {notation.rows: THREE.vectors, "B": np.eye(3)[THREE.labels - 1]}
    known["A"] = record("pseudo-inverse", THREE).weights.T
    assert holds(notation.math(formulas.MACHINE_FIT), known) and holds(notation.math(formulas.MACHINE_EQUATIONS), known)

    trace, x = record("fisher", THREE), THREE.samples[0]
    for weights, own, score in zip(trace.weights, THREE.by_class, trace.training.scores[0], strict=True):
        known = {f"{notation.w.plain}ᵢ": weights[1:], "mᵢ": own.mean(axis=0), "x": x}
        known["Sw"] = np.array(trace.details["within_scatter"])
        assert holds(notation.math(formulas.MACHINE_DIRECTION), known)
        assert right_side(notation.math(formulas.MACHINE_FISHER), known) == pytest.approx(score)


@every_book
def test_the_widest_margin(notation):
    dataset = BUILTIN["overlap"].load()
    trace, x, y = record("svm", dataset, cost=0.3), dataset.samples, dataset.labels
    alpha, slacks = np.array(trace.details["multipliers"]), np.maximum(0, 1 - dataset.margins(trace.weights))
    known = {notation.w.plain: trace.weights[1:], "C": 0.3, "Σ ξᵢ": slacks.sum(), "Σᵢ αᵢ": alpha.sum(), "Σ": 1}

    def term(template, i, j=0):
        own = {"αᵢ": alpha[i], "yᵢ": y[i], "xᵢ": x[i], "yⱼ": y[j], "xⱼ": x[j]}
        return right_side(notation.math(template), known | own)

    everyone = range(len(y))
    assert sum(term(formulas.SUPPORTED, i) for i in everyone) == pytest.approx(trace.weights[1:])
    H = np.array([[term(formulas.DUAL_ENTRY, i, j) for j in everyone] for i in everyone])
    known["Σᵢ Σⱼ αᵢαⱼHᵢⱼ"] = alpha @ H @ alpha
    assert term(formulas.DUAL_OBJECTIVE, 0) == pytest.approx(term(formulas.SOFT_OBJECTIVE, 0))
    assert term(formulas.WIDTH, 0) == pytest.approx(2 / trace.details["norm"])


@pytest.mark.parametrize("kernel", [Kernel("gaussian", 0.25), Kernel("gaussian"), Kernel("polynomial", degree=2)])
def test_kernels(kernel):
    value = right_side(rules.kernel(kernel, BOOKS["bian"]), {"x": X[0], "z": X[3], "exp": np.exp})
    assert value == pytest.approx(kernel.table(X[:1], X[3:4])[0, 0])
