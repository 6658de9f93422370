from itertools import count

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Perceptron

from core.cases import LI_HANG, TEXTBOOK, XOR, clouds, decimal_data, decimals, exact, seeded, seeds
from linclass_core import BUILTIN, Dataset, record
from linclass_core.analysis.perceptron import cycle, novikoff
from linclass_core.methods.perceptron import criterion

rates = st.sampled_from([1, 0.5, 0.1, 0.3, 2])
margins = st.sampled_from([0, 0.1, 1])
orders = st.sampled_from(["cyclic", "restart", "random"])


def corrections(trace):
    return [step.corrected[0] for step in trace.steps[1:]]


def by_the_book(dataset, start, rate, margin, order, seed, limit):
    """The single-sample rule in fractions: every weight vector, every corrected sample, and the outcome."""
    Y, path, corrected = exact(dataset.normalized), [exact(start)], []
    rate, margin, random = exact(rate)[()], exact(margin)[()], np.random.RandomState(seed)
    for _ in count():
        before = len(path)
        for i in random.permutation(len(Y)) if order == "random" else range(len(Y)):
            if path[-1] @ Y[i] <= margin:
                if len(corrected) == limit:
                    return path, corrected, "step_limit"
                path.append(path[-1] + rate * Y[i])
                corrected.append(i)
                if order == "restart":
                    break
        if len(path) == before:
            return path, corrected, "converged"


@seeded(200)
@given(decimal_data, rates, margins, orders, seeds, st.booleans())
def test_single_sample_steps_equal_exact_arithmetic(dataset, rate, margin, order, seed, from_zero):
    start = np.random.RandomState(seed).randint(-9, 10, dataset.dimension + 1) / 10 * (not from_zero)
    options = {"start": start, "rate": rate, "margin": margin, "order": order, "seed": seed}
    trace = record("perceptron", dataset, max_steps=40, **options)
    path, corrected, outcome = by_the_book(dataset, limit=40, **options)
    assert (trace.outcome, corrections(trace)) == (outcome, corrected)
    assert trace.path.tolist() == np.array(path, dtype=float).tolist()


@pytest.mark.parametrize("order", ["cyclic", "restart", "random"])
def test_rare_mistakes_among_many_samples_are_found_in_order(order):
    mixed = clouds(1, count=300, distance=3.5)
    dataset = Dataset(mixed.samples.round(1), mixed.labels)
    trace = record("perceptron", dataset, order=order, max_steps=30)
    assert corrections(trace) == by_the_book(dataset, [0, 0, 0], 1, 0, order, 0, 30)[1]


@seeded(60)
@given(decimal_data, rates, margins)
def test_batch_steps_add_every_mistake(dataset, rate, margin):
    trace = record("perceptron", dataset, rule="batch", rate=rate, margin=margin, max_steps=15)
    Y, b = exact(dataset.normalized), exact(margin)[()]
    for before, after in zip(trace.steps, trace.steps[1:], strict=False):
        scores = Y @ exact(before.weights)
        wrong = np.flatnonzero(scores <= b)
        assert after.corrected == tuple(wrong)
        assert (exact(after.weights) == exact(before.weights) + exact(rate) * Y[wrong].sum(axis=0)).all()
        assert criterion(dataset, before.weights, trace.settings) == pytest.approx(float((b - scores[wrong]).sum()))
    assert (trace.outcome == "converged") == ((Y @ exact(trace.weights)).min() > b)


@seeded(60)
@given(decimal_data, st.sampled_from([0.5, 1, 1.9]), orders)
def test_relaxation_goes_its_fraction_of_the_way_and_stops_at_the_first_solution(dataset, rate, order):
    trace = record("perceptron", dataset, rule="relaxation", rate=rate, order=order, max_steps=30)
    for before, after in zip(trace.steps, trace.steps[1:], strict=False):
        y = dataset.normalized[after.corrected[0]]
        assert before.weights @ y < 1 and before.margins.min() <= 0
        assert after.weights == pytest.approx(before.weights + rate * (1 - before.weights @ y) * y / (y @ y))
    assert (trace.outcome == "converged") == (trace.misclassified == 0)


@pytest.mark.parametrize("seed", range(3))
def test_scikit_learn_agrees(seed):
    dataset = clouds(seed, distance=4)
    theirs = Perceptron(shuffle=False, tol=None, max_iter=200).fit(dataset.samples, dataset.labels)
    trace = record("perceptron", dataset)
    assert trace.outcome == "converged"
    assert trace.weights == pytest.approx(np.append(theirs.intercept_, theirs.coef_))


@seeded(80)
@given(decimal_data, rates, margins, orders)
def test_novikoffs_bound(dataset, rate, margin, order):
    trace = record("perceptron", dataset, rate=rate, margin=margin, order=order, max_steps=500)
    theorem = novikoff(trace)
    assert (theorem is not None) == trace.separable
    if theorem:
        assert trace.updates <= theorem.bound * (1 + 1e-9)
        k, slack = np.arange(len(trace.path)), 1e-9
        assert (trace.path @ theorem.solution >= theorem.least_progress(k) - slack).all()
        assert (np.linalg.norm(trace.path, axis=1) <= theorem.most_length(k) + slack).all()
        assert theorem.least_progress(theorem.bound) == pytest.approx(theorem.most_length(theorem.bound))
        assert theorem.gap >= (dataset.normalized @ trace.weights).min() / (np.linalg.norm(trace.weights) or 1) - 1e-9


def test_the_dual_counts_rebuild_the_weights():
    trace = record("perceptron", TEXTBOOK, dual=True, rate=0.5)
    assert 0.5 * np.array(trace.details["dual_counts"]) @ TEXTBOOK.normalized == pytest.approx(trace.weights)


def test_the_pocket_holds_the_first_best_weights():
    dataset = BUILTIN["overlap"].load()
    trace = record("perceptron", dataset, pocket=True, max_steps=200)
    counts = [int((exact(dataset.normalized) @ exact(weights) <= 0).sum()) for weights in trace.path]
    assert trace.mistake_counts.tolist() == counts
    assert [step.pocket for step in trace.steps] == [counts.index(min(counts[: k + 1])) for k in range(201)]
    assert trace.details["pocket_step"] == counts.index(min(counts))
    assert trace.misclassified == min(counts) < counts[-1]


def test_a_cycle_really_repeats():
    traces = [record("perceptron", dataset, max_steps=300) for dataset in (XOR, *map(decimals, range(40)))]
    assert cycle(traces[0]) == (1, 5)
    for trace in traces:
        if cycle(trace):
            first, second = cycle(trace)
            assert not trace.separable
            assert (trace.path[second:] == trace.path[first : first - second]).all()


def test_a_limit_that_is_just_enough_converges():
    outcomes = [record("perceptron", LI_HANG, max_steps=limit).outcome for limit in (0, 6, 7)]
    assert outcomes == ["step_limit", "step_limit", "converged"]


def test_after_the_picks_testing_goes_on_from_the_last_one():
    assert corrections(record("perceptron", XOR, picks=[3], max_steps=3)) == [2, 0, 1]
    assert corrections(record("perceptron", XOR, picks=[2], max_steps=2)) == [1, 2]
