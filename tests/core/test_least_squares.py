"""The pseudo-inverse, Ho-Kashyap and LMS."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression

from core.cases import (
    TEXTBOOK,
    any_data,
    cloud_data,
    clouds,
    decimals,
    exact,
    iris,
    seeded,
    seeds,
    solve_exactly,
    two_classes,
)
from linclass_core import BUILTIN, Dataset, InputError, record
from linclass_core.numerics.lms_rate import growth_per_pass
from linclass_core.numerics.pseudo_inverse import scaled_pinv


@seeded(100)
@given(any_data, seeds)
def test_lstsq_agrees_on_both_forms_singular_or_not(dataset, seed):
    trace = record("pseudo-inverse", dataset, targets="random", seed=seed)
    b = trace.steps[0].target_margins
    for rows, targets in ((dataset.normalized, b), (dataset.augmented, b * dataset.labels)):
        expected, _, rank, _ = np.linalg.lstsq(rows, targets, rcond=1e-10)
        assert trace.weights == pytest.approx(expected, abs=1e-8)
        assert (trace.details["rank"], trace.details["singular"]) == (rank, rank <= dataset.dimension)


def test_scikit_learn_agrees():
    dataset = iris(1, 2)
    theirs = LinearRegression().fit(dataset.samples, dataset.labels)
    assert record("pseudo-inverse", dataset).weights == pytest.approx(np.append(theirs.intercept_, theirs.coef_))


@pytest.mark.parametrize("offset", [0, 1000])
def test_zeros_and_ties_are_those_of_exact_arithmetic(offset):
    level = Dataset(np.array([[0.1], [0], [0.3], [0.2]]) + offset, [1, -1, -1, 1])
    for dataset in [level, *(decimals(seed, offset) for seed in range(150))]:
        Y, trace = exact(dataset.normalized), record("pseudo-inverse", dataset)
        a = solve_exactly(Y.T @ Y, Y.sum(axis=0))
        assert trace.details["singular"] == (a is None)
        if a is not None:
            assert (np.sign(trace.weights) == np.sign(a)).all()
            assert (np.sign(trace.steps[0].margins) == np.sign(Y @ a)).all()
            assert (np.sign(trace.steps[0].errors) == np.sign(Y @ a - 1)).all()


@pytest.mark.parametrize("method", ["pseudo-inverse", "ho-kashyap", "fisher"])
@pytest.mark.parametrize(("unit", "origin"), [([1e-9, 1e9], 0), (1, 1e8), ([1e20, 1e-20], 100)])
def test_margins_ignore_units_and_origin(method, unit, origin):
    moved = Dataset((TEXTBOOK.samples + origin) * unit, TEXTBOOK.labels)
    options = {"max_steps": 20} if method == "ho-kashyap" else {}
    here, there = (record(method, dataset, **options).steps[-1].margins for dataset in (TEXTBOOK, moved))
    assert there == pytest.approx(here, abs=1e-5)


def test_standardized_weights_map_back():
    trace = record("pseudo-inverse", TEXTBOOK.standardized())
    assert trace.details["original_weights"] == pytest.approx(record("pseudo-inverse", TEXTBOOK).weights)


@seeded(80)
@given(any_data, st.sampled_from([0.1, 0.5, 1]), seeds)
def test_ho_kashyap_follows_its_rule_and_keeps_its_promises(dataset, rate, seed):
    trace = record("ho-kashyap", dataset, rate=rate, targets="random", seed=seed, max_steps=15)
    Y = dataset.normalized
    b, e = (np.array([getattr(step, name) for step in trace.steps]) for name in ("target_margins", "errors"))
    np.testing.assert_allclose(trace.path, b @ np.linalg.pinv(Y, rtol=1e-10).T, atol=1e-8)
    np.testing.assert_allclose(e, trace.path @ Y.T - b, atol=1e-10)
    np.testing.assert_allclose(b[1:], (b + rate * (e + abs(e)))[:-1], atol=1e-10)
    np.testing.assert_allclose(e @ Y, 0, atol=1e-8)
    assert (np.diff(b, axis=0) >= 0).all()
    assert (np.diff(np.linalg.norm(e, axis=1)) <= 1e-10).all()


@seeded(80)
@given(any_data, seeds, st.sampled_from(["tolerance", "separated"]))
def test_ho_kashyap_gives_no_false_verdict_from_any_start(dataset, seed, stop):
    start = np.random.RandomState(seed).randint(-2, 3, dataset.dimension + 1)
    trace = record("ho-kashyap", dataset, start=start, stop=stop, max_steps=200)
    last = trace.steps[-1]
    if trace.outcome == "converged":
        assert last.margins.min() > 0 and (stop == "separated" or abs(last.errors).max() < 0.001)
    elif trace.outcome == "not_separable":
        assert not trace.separable and trace.updates > 0 and last.errors.max() <= 0.001 < -last.errors.min()


def test_targets_of_a_large_run_are_the_same_in_any_order_of_asking():
    trace = record("ho-kashyap", clouds(0, count=4000, distance=6), max_steps=1200)
    b, expected = np.ones(4000), {}
    for k, weights in enumerate(trace.path):
        expected[k] = b if k in (0, 1, 2, 700, 701, 1200) else None
        b = b + np.maximum(trace.dataset.normalized @ weights - b, 0)
    for k in (700, 1, 1200, 701, 0, 2):
        np.testing.assert_allclose(trace.steps[k].target_margins, expected[k])


@seeded(40)
@given(cloud_data, st.sampled_from([None, 0.01]), seeds)
def test_every_sample_is_a_widrow_hoff_step(dataset, rate, seed):
    trace = record("lms", dataset, rate=rate, targets="random", seed=seed, max_steps=70)
    settings, a = trace.settings, np.zeros(dataset.dimension + 1)
    assert (settings.decay == 0) == (rate is not None)
    for k, step in enumerate(trace.steps[1:]):
        i = k % len(dataset)
        y = dataset.normalized[i]
        a = a + settings.rate / (1 + settings.decay * k) * (settings.targets[i] - a @ y) * y
        assert step.corrected == (i,) and np.allclose(step.weights, a)


ORDINARY = [clouds(seed, count, features) for seed, (count, features) in enumerate([(20, 1), (200, 2), (1000, 5)])]


@pytest.mark.parametrize(
    "dataset",
    [
        *(builtin.load() for builtin in BUILTIN.values() if not builtin.more),
        *ORDINARY,
        iris(0, 1).standardized(),
        iris(1, 2).standardized(),
    ],
)
def test_the_default_rate_of_lms_converges(dataset):
    trace = record("lms", dataset)
    goal = dataset.normalized @ np.linalg.lstsq(dataset.normalized, np.ones(len(dataset)))[0]
    assert trace.outcome == "converged"
    assert np.linalg.norm(trace.steps[-1].margins - goal) < 0.02 * np.sqrt(len(dataset))


@pytest.mark.parametrize("rate", [0.2, 1, 1e30])
def test_divergence_is_a_sentence(rate):
    with pytest.raises(InputError, match=r"diverges.*--rate"):
        record("lms", TEXTBOOK, rate=rate)


SLOWLY_DIVERGING = two_classes(
    [(2, 7), (6, 4), (7, 8), (9, 9), (4, 6), (8, 5)], [(3, 4), (4, 2), (2, 3), (7, 1), (1, 3), (5, 2)]
)


def test_slow_divergence_is_found_exactly_and_the_rate_that_the_error_offers_is_safe():
    with pytest.raises(
        InputError, match=r"diverges: every pass multiplies the error by 1\.0042\. No --rate up to 0\.012 "
    ):
        record("lms", SLOWLY_DIVERGING, rate=0.0297)
    assert np.abs(record("lms", SLOWLY_DIVERGING, rate=0.012).path).max() < 5
    assert record("lms", SLOWLY_DIVERGING, rate=0.028).outcome == "step_limit"


@seeded(60)
@given(cloud_data, st.floats(0.02, 1.5))
def test_the_growth_of_a_pass_is_what_repeating_it_shows(dataset, rate):
    Y, one_pass = dataset.normalized, np.eye(dataset.dimension + 1)
    for y in Y:
        one_pass = (np.eye(len(y)) - rate * np.outer(y, y)) @ one_pass
    radius = np.abs(np.linalg.eigvals(one_pass)).max()
    assert growth_per_pass(Y, rate) == (pytest.approx(radius) if radius > 1 else None)


def test_one_feature_far_from_the_origin_does_not_drown_the_others():
    stamps = 1700000000 + np.array([3, 3, -2, -1, 1, 2]) * 1e-6
    dataset = Dataset(np.column_stack([stamps.round(6), [1, 2, 1, 5, 6, 7]]), [1, 1, 1, -1, -1, -1])
    assert scaled_pinv(dataset).rank == 3
    with pytest.raises(InputError, match=r"vary too little.*--standardize"):
        record("fisher", dataset)
    assert record("fisher", dataset.standardized()).misclassified == 0
