"""The linear machine and the two schemes of two-class runs, against exact arithmetic and outside solvers."""

from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from core.cases import (
    LI_HANG,
    all_irises,
    exact,
    seeded,
    several,
    several_cloud_data,
    several_data,
    several_decimal_data,
)
from linclass_core import Balance, InputError, MultiDataset, Outcome, certify, fit, record
from linclass_core.analysis.advice import remedy
from linclass_core.methods.machine_perceptron import RIVALS
from linclass_core.schemes import decide


def by_the_book(dataset, rivals, rate, most):
    """The weights after each correction, in fractions."""
    Y, count = exact(dataset.augmented), len(dataset.classes)
    A, path, clean, i = np.zeros((count, Y.shape[1]), dtype=object), [], 0, 0
    while clean < len(Y) and len(path) < most:
        y, own = Y[i], dataset.labels[i] - 1
        scores, others = A @ y, [j for j in range(count) if j != own]
        offenders = [j for j in others if scores[j] >= scores[own]]
        clean, i = 0 if offenders else clean + 1, (i + 1) % len(Y)
        if offenders:
            losers = {"top": [max(others, key=lambda j: (scores[j], -j))], "all": others}.get(rivals, offenders)
            A = A.copy()
            A[own] += rate * y * (len(offenders) if rivals == "each" else 1)
            A[losers] -= rate * y
            path.append(A)
    return path


@seeded(150)
@given(several_data, st.sampled_from(RIVALS), st.sampled_from(["1", "0.1"]))
def test_every_step_is_the_books_with_its_ties(dataset, rivals, rate):
    trace = record("perceptron", dataset, rivals=rivals, rate=float(rate), max_steps=25)
    assert trace.path[1:].tolist() == [
        A.astype(float).tolist() for A in by_the_book(dataset, rivals, Fraction(rate), 25)
    ]
    for before, step in zip(trace.path, trace.steps[1:], strict=False):
        (i,) = step.corrected
        assert step.weights == pytest.approx(before + np.outer(step.changes, dataset.augmented[i]))
        scores = exact(before) @ exact(dataset.augmented[i])
        own = dataset.labels[i]
        assert step.offenders == tuple(k for k in dataset.class_labels if k != own and scores[k - 1] >= scores[own - 1])


def has_a_machine(dataset):
    """Kesler's whole matrix, handed to a linear program."""
    count, rows = len(dataset.classes), []
    for y, label in zip(dataset.augmented, dataset.labels, strict=True):
        rows += [np.kron(np.eye(count)[label - 1] - np.eye(count)[j], y) for j in range(count) if j != label - 1]
    return linprog(np.zeros(len(rows[0])), -np.array(rows), -np.ones(len(rows)), bounds=(None, None)).status == 0


@seeded(150)
@given(several_data, st.booleans())
def test_the_verdict_is_the_linear_programs(dataset, has_bias):
    dataset = replace(dataset, has_bias=has_bias)
    assert record("pseudo-inverse", dataset).separable == has_a_machine(dataset)


@pytest.mark.parametrize(("count", "distance"), [(60, 0), (150, 0), (170, 0), (300, 0), (300, 1)])
def test_the_verdict_with_many_weights(count, distance):
    dataset = several(count, count, 24, 5, distance)
    assert record("fisher", dataset).separable == has_a_machine(dataset)


def test_classes_that_separate_in_pairs_may_have_no_machine():
    dataset = MultiDataset([(3, 2), (0, 0), (2, 1), (3, -1), (-3, -1), (2, 0)], [1, 1, 2, 2, 3, 3])
    assert record("svm", dataset, scheme="pairs").misclassified == 0
    assert isinstance(certify(dataset), Balance) and not has_a_machine(dataset)


def test_a_false_balance_does_not_hold():
    irises = all_irises()
    proof = certify(irises)
    assert isinstance(proof, Balance) and proof.holds(irises)
    assert not replace(proof, coefficients=np.roll(proof.coefficients, 1)).holds(irises)
    assert not replace(proof, rivals=irises.labels[proof.samples]).holds(irises)


@seeded(40)
@given(
    several_cloud_data, st.sampled_from(["offending", "top", "each"]), st.sampled_from(["cyclic", "restart", "random"])
)
def test_a_converged_machine_is_right_everywhere_and_fit_agrees(dataset, rivals, order):
    options = {"rivals": rivals, "order": order, "max_steps": 150, "pocket": True}
    trace, (weights, outcome) = record("perceptron", dataset, **options), fit("perceptron", dataset, **options)
    assert (weights.tolist(), outcome) == (trace.weights.tolist(), trace.outcome)
    assert trace.misclassified == trace.mistake_counts.min() == trace.training.misclassified
    assert outcome != Outcome.CONVERGED or (trace.predict(dataset.samples) == dataset.labels).all()


@seeded(80)
@given(several_data)
def test_least_squares_is_lstsq_on_targets_of_one_and_zero(dataset):
    targets = dataset.labels[:, None] == dataset.class_labels
    expected = np.linalg.lstsq(dataset.augmented, targets.astype(float), rcond=1e-10)[0].T
    assert record("pseudo-inverse", dataset).weights == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("dataset", [all_irises(), *(several(seed, 47, 3, 4, 1.5) for seed in range(4))])
def test_fishers_machine_is_scikit_learns_with_equal_priors(dataset):
    count = len(dataset.classes)
    points = np.random.RandomState(0).randn(300, dataset.dimension) * 2 + dataset.samples.mean(axis=0)
    oracle = LinearDiscriminantAnalysis(priors=np.ones(count) / count).fit(dataset.samples, dataset.labels)
    assert record("fisher", dataset).predict(points).tolist() == oracle.predict(points).tolist()


def test_fishers_machine_on_two_classes_is_the_midpoint_rule():
    dataset = all_irises().two_classes(2, 3)
    first, second = record("fisher", dataset, scheme="machine").weights
    assert first - second == pytest.approx(record("fisher", dataset).weights)


def test_without_scatter_the_nearest_mean_wins():
    trace = record("fisher", MultiDataset([(0, 0), (4, 0), (0, 4)], [1, 2, 3]))
    assert trace.predict([(1.9, 0), (2.1, 0), (2, 0), (0, 9)]).tolist() == [1, 2, 0, 3]


@seeded(25)
@given(several_cloud_data, st.sampled_from(["perceptron", "ho-kashyap", "lms", "fisher", "svm", "potential"]))
def test_each_part_is_an_ordinary_run(dataset, method):
    means = [dataset.samples[dataset.labels == label].mean(axis=0) for label in dataset.class_labels]
    # Fisher has no direction between equal means, and says so.
    assume(not any(np.allclose(*pair) for pair in combinations([*means, dataset.samples.mean(axis=0)], 2)))
    limit = {} if method in ("fisher", "svm") else {"max_steps": 15}
    rest, pairs = (record(method, dataset, scheme=scheme, **limit) for scheme in ("rest", "pairs"))
    assert [part.dataset.in_first.tolist() for part in rest.parts] == [
        (dataset.labels == label).tolist() for label in dataset.class_labels
    ]
    scores = pairs.scores(dataset.samples)
    for column, (first, second) in zip(scores.T, combinations(dataset.class_labels, 2), strict=True):
        alone = record(method, dataset.two_classes(first, second), **limit)
        assert column == pytest.approx(alone.scores(dataset.samples))
    assert pairs.misclassified == (pairs.predict(dataset.samples) != dataset.labels).sum()


@pytest.mark.parametrize(
    ("scheme", "scores", "decisions"),
    [
        ("machine", [(1, 2, 0), (2, 2, 0), (-3, -2, -1)], [2, 0, 3]),
        ("rest", [(1, -1, -1), (1, 1, -1), (-1, -1, -1), (0, 0, 2), (0, -1, -1)], [1, 0, 0, 3, 0]),
        ("pairs", [(1, 1, -5), (-1, 7, 1), (1, -1, -1), (1, -1, 1), (0, 1, 1)], [1, 2, 3, 0, 0]),
    ],
)
def test_what_each_scheme_decides(scheme, scores, decisions):
    assert decide(scheme, 3, np.array(scores, dtype=float)).tolist() == decisions


@seeded(60)
@given(several_decimal_data)
def test_a_tie_by_hand_is_undecided(dataset):
    trace = record("perceptron", dataset, rate=0.1, max_steps=7)
    for scores, decision in zip(
        exact(dataset.augmented) @ exact(trace.weights).T, trace.training.predictions, strict=True
    ):
        best = np.flatnonzero(scores == scores.max())
        assert decision == (best[0] + 1 if len(best) == 1 else 0)


def test_the_default_schemes():
    methods = "perceptron", "pseudo-inverse", "fisher", "ho-kashyap", "lms", "svm", "potential"
    assert [record(method, several(0, 9)).scheme for method in methods] == ["machine"] * 3 + ["pairs"] * 4


def test_a_scheme_reports_the_part_that_cannot_succeed():
    trace = record("ho-kashyap", all_irises(), scheme="pairs", stop="separated")
    assert [part.separable for part in trace.parts] == [True, True, False]
    assert (trace.outcome, trace.separable) == (Outcome.NOT_SEPARABLE, False)


def test_targets_follow_their_samples_into_each_pair():
    trace = record("pseudo-inverse", several(0, 6), scheme="pairs", targets=[1, 2, 3, 4, 5, 6])
    assert [part.settings.targets for part in trace.parts] == [(1, 2, 4, 5), (1, 3, 4, 6), (2, 3, 5, 6)]


def test_the_irises_are_offered_a_pocket():
    assert remedy(record("perceptron", all_irises(), max_steps=300)).changes.get("pocket")


@pytest.mark.parametrize(
    ("method", "dataset", "options", "named"),
    [
        ("ho-kashyap", several(0), {"scheme": "machine"}, "--scheme machine.*ho-kashyap"),
        ("perceptron", several(0), {"rule": "batch"}, "--rule.*--scheme machine"),
        ("perceptron", several(0), {"rivals": "top", "scheme": "rest"}, "--rivals.*--scheme"),
        ("perceptron", several(0), {"picks": [1], "scheme": "pairs"}, "--picks.*--scheme pairs"),
        ("fisher", several(0), {"threshold": "scan"}, "--threshold.*--scheme machine"),
        ("fisher", several(0), {"priors": [0.5, 0.5], "scheme": "rest"}, "--priors.*--scheme rest"),
        ("perceptron", LI_HANG, {"scheme": "pairs"}, "--scheme pairs needs three"),
        ("perceptron", LI_HANG, {"rivals": "top"}, "--rivals.*--scheme machine"),
        ("perceptron", several(0), {"scheme": "all"}, "--scheme must be one of"),
        ("discriminant", several(0), {"weights": [1, 2, 3]}, "--weights.*3 here, not 1"),
        ("discriminant", several(0, classes=4), {"weights": np.ones((4, 3)), "scheme": "pairs"}, "6 times.*pairs"),
        ("fisher", MultiDataset([[0], [2], [1], [1], [1]], [1, 1, 2, 2, 3]), {}, "same mean"),
    ],
)
def test_options_at_odds_are_both_named(method, dataset, options, named):
    with pytest.raises(InputError, match=named):
        record(method, dataset, **options)
