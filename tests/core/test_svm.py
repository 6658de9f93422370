"""The widest margin, against scikit-learn and against the conditions for an optimum."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.svm import SVC

from core.cases import LI_HANG, TEXTBOOK, XOR, any_data, cloud_data, clouds, iris, seeded, two_classes
from linclass_core import Dataset, InputError, record
from linclass_core.methods.svm import smo
from linclass_core.numerics.kernels import Kernel


def assert_optimal(trace, slack=1e-7):
    """Karush, Kuhn and Tucker's conditions, which only the optimum meets."""
    dataset, alpha, cost = trace.dataset, np.array(trace.details["multipliers"]), trace.settings.cost or np.inf
    margins = trace.training.scores * dataset.labels
    assert alpha.min() >= 0 and alpha.max() <= cost
    assert (margins[alpha < cost] >= 1 - slack).all() and (margins[alpha > 0] <= 1 + slack).all()
    assert not dataset.has_bias or abs(alpha @ dataset.labels) <= slack * alpha.sum()
    assert trace.details["support_vectors"] == np.flatnonzero(alpha).tolist()
    if trace.settings.kernel == "linear":
        offsets = dataset.samples - dataset.has_bias * dataset.samples[0]
        terms = (alpha * dataset.labels)[:, None] * offsets
        assert (np.abs(trace.weights[1:] - terms.sum(axis=0)) <= slack * np.abs(terms).sum(axis=0) + 1e-12).all()


@seeded(300)
@given(any_data, st.sampled_from([None, 0.01, 1, 100]), st.booleans())
def test_the_result_is_the_optimum(dataset, cost, has_bias):
    trace = record("svm", replace(dataset, has_bias=has_bias), cost=cost)
    assert_optimal(trace)
    assert trace.settings.cost == (cost or (None if trace.separable else 1))
    assert has_bias or trace.weights[0] == 0


@seeded(40)
@given(cloud_data, st.sampled_from([0.05, 1, 20]))
def test_the_soft_margin_is_scikit_learns(dataset, cost):
    oracle = SVC(kernel="linear", C=cost, tol=1e-9).fit(dataset.samples, dataset.labels)
    trace = record("svm", dataset, cost=cost)
    assert trace.weights == pytest.approx(np.append(oracle.intercept_, oracle.coef_), abs=2e-3)
    assert trace.details["support_vectors"] == sorted(oracle.support_)


@pytest.mark.parametrize("dataset", [TEXTBOOK, iris(0, 1), *(clouds(seed, 30, 3, 6) for seed in range(4))])
def test_the_hard_margin_is_scikit_learns(dataset):
    oracle = SVC(kernel="linear", C=1e6, tol=1e-8).fit(dataset.samples, dataset.labels)
    assert record("svm", dataset).weights == pytest.approx(np.append(oracle.intercept_, oracle.coef_), abs=2e-3)


def test_the_numbers_are_those_worked_by_hand():
    trace = record("svm", LI_HANG)
    assert (trace.weights.tolist(), trace.details["multipliers"]) == ([-2, 0.5, 0.5], [0.25, 0, 0.25])
    assert trace.details["norm"] == pytest.approx(0.5**0.5)


def test_samples_that_are_alike_share_alike():
    square = record("svm", two_classes([(1, 0), (1, 1)], [(0, 0), (0, 1)]))
    assert (square.weights.tolist(), square.details["multipliers"]) == ([-1, 2, 0], [1, 1, 1, 1])


def test_pulls_that_cancel_leave_no_boundary():
    trace = record("svm", XOR)
    assert (trace.weights.tolist(), trace.details["multipliers"], trace.misclassified) == ([0, 0, 0], [1] * 4, 4)


@pytest.mark.parametrize("dataset", [TEXTBOOK, iris(1, 2)])
@pytest.mark.parametrize(("scale", "shift"), [(1, 1e6), (1e-6, 0), (1e6, 0)])
def test_units_and_origin_do_not_matter(dataset, scale, shift):
    cost = None if dataset is TEXTBOOK else 1 / scale**2
    moved = record("svm", Dataset(dataset.samples * scale + shift, dataset.labels), cost=cost)
    assert moved.training.scores == pytest.approx(record("svm", dataset).training.scores, abs=1e-6)


def test_features_in_very_different_units():
    dataset = clouds(1, 200, 3)
    assert_optimal(record("svm", Dataset(dataset.samples * (1e4, 1, 1e-2) + (1e5, 30, 0), dataset.labels)), 1e-6)


@seeded(40)
@given(cloud_data, st.sampled_from([("gaussian", "rbf"), ("polynomial", "poly")]), st.sampled_from([0.3, 10]))
def test_kernels_are_scikit_learns(dataset, names, cost):
    oracle = SVC(kernel=names[1], gamma=1, degree=2, coef0=1, C=cost, tol=1e-9).fit(dataset.samples, dataset.labels)
    points = np.random.RandomState(0).randn(20, dataset.dimension)
    trace = record("svm", dataset, kernel=names[0], cost=cost)
    assert trace.scores(points) == pytest.approx(oracle.decision_function(points), abs=5e-3)


@seeded(120)
@given(any_data, st.sampled_from(["gaussian", "polynomial", "hermite"]))
def test_with_a_kernel_the_margin_is_hard_where_it_can_be(dataset, kernel):
    trace = record("svm", dataset, kernel=kernel)
    assert_optimal(trace, 1e-4)
    assert trace.settings.cost == 1 or trace.misclassified == 0


def test_xor_by_a_polynomial_kernel():
    trace = record("svm", two_classes([(1, 1), (-1, -1)], [(1, -1), (-1, 1)]), kernel="polynomial")
    assert (trace.settings.cost, trace.weights.tolist()) == (None, [0, 0.125, 0.125, -0.125, -0.125])
    assert trace.scores([(2, 3)]).tolist() == [6]


def test_the_books_loop_gets_there_without_a_head_start():
    dataset, kernel = clouds(3, 60), Kernel("gaussian")
    zeros = np.zeros(len(dataset))
    alpha = smo(lambda i: kernel.column(dataset.samples, i), dataset.labels, 2.0, zeros, zeros, 0.0)
    assert alpha == pytest.approx(record("svm", dataset, kernel="gaussian", cost=2).details["multipliers"], abs=1e-3)


@pytest.mark.parametrize(
    ("dataset", "options", "named"),
    [
        (LI_HANG, {"gamma": 2}, "--gamma.*--kernel linear"),
        (LI_HANG, {"kernel": "gaussian", "degree": 2}, "--degree.*--kernel gaussian"),
        (replace(LI_HANG, has_bias=False), {"kernel": "gaussian"}, "--no-bias.*--kernel gaussian"),
        (LI_HANG, {"cost": 0}, "--cost"),
        (clouds(0, 10_001), {"kernel": "gaussian"}, "at most 10,000"),
    ],
)
def test_refusals(dataset, options, named):
    with pytest.raises(InputError, match=named):
        record("svm", dataset, **options)
