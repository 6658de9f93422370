from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog

from core.cases import TEXTBOOK, XOR, any_data, decimal_data, decimals, iris, seeded, two_classes
from linclass_core import Dataset, Overlap, Separator, certify, record
from linclass_core.analysis.separability import is_separable

BELOW = [(2, 0), (0, -3), (5, -2)]
VERDICTS = {
    "arbitrary start": (
        two_classes([(-2, -1), (-1, -2)], [(0, 0.5), (0.5, 0)]),
        True,
        {"start": [1, 1, 1]},
        "converged",
    ),
    "xor": (XOR, False, {}, "not_separable"),
    "tiny targets": (XOR, False, {"targets": 0.0001}, "not_separable"),
    "thin gap": (two_classes([(0, 1e-6), (4, 1e-6), (2.5, 3)], BELOW), True, {}, None),
    "touching hulls": (two_classes([(0, 0), (4, 0), (2.5, 3)], BELOW), False, {}, None),
    "one point in both": (two_classes([(1, 1), (3, 4)], [(1, 1), (-2, 0)]), False, {}, None),
    "far from the origin": (Dataset(TEXTBOOK.samples + 1e6, TEXTBOOK.labels), True, {}, "converged"),
    "mixed units": (Dataset(TEXTBOOK.samples * [1e-6, 1e6], TEXTBOOK.labels), True, {}, "converged"),
    "collinear": (two_classes([(0, 0), (1, 2)], [(3, 6), (5, 10)]), True, {}, "converged"),
    "constant feature": (two_classes([(0.5, 7), (1.5, 7)], [(4, 7), (6, 7)]), True, {}, "converged"),
    "two samples": (two_classes([(0.5, 2.5)], [(4.5, 1.5)]), True, {}, "converged"),
    "sandwich": (two_classes([-2, 3], [0.5]), False, {}, "not_separable"),
}


def separates_exactly(dataset, weights):
    fractions = np.vectorize(Fraction, otypes=[object])
    return (fractions(dataset.normalized) @ fractions(weights)).min() > 0


@pytest.mark.parametrize(("dataset", "separable", "options", "outcome"), VERDICTS.values(), ids=VERDICTS)
def test_hard_verdicts(dataset, separable, options, outcome):
    traces = record("perceptron", dataset), record("ho-kashyap", dataset, **options)
    assert outcome in (None, traces[1].outcome)
    for trace in traces:
        assert trace.separable == separable
        assert not (separable and trace.outcome == "not_separable")
        assert trace.outcome != "converged" or separates_exactly(dataset, trace.weights)


@seeded(150)
@given(any_data)
def test_linprog_agrees_and_the_certificate_proves_it(dataset):
    Y, proof = dataset.normalized, certify(dataset)
    feasible = linprog(np.zeros(Y.shape[1]), A_ub=-Y, b_ub=-np.ones(len(Y)), bounds=(None, None)).status == 0
    assert isinstance(proof, Separator) == feasible
    if feasible:
        assert separates_exactly(dataset, proof.weights)
        return
    assert proof.coefficients.min() > 0
    for label in (1, -1):
        own = dataset.labels[proof.samples] == label
        assert proof.coefficients[own].sum() == pytest.approx(1)
        assert proof.coefficients[own] @ dataset.samples[proof.samples[own]] == pytest.approx(proof.point, abs=1e-9)


@seeded(100)
@given(decimal_data, st.lists(st.integers(-20, 20), min_size=3, max_size=3), st.sampled_from([0, 1000, -100_000]))
def test_the_verdict_ignores_units_and_origin(dataset, powers, offset):
    moved = (dataset.samples + offset) * 10.0 ** np.array(powers[: dataset.dimension])
    assert is_separable(Dataset(moved, dataset.labels)) == is_separable(dataset)


def test_certificates_carry_no_dust():
    for seed in range(300):
        proof = certify(decimals(seed))
        values = np.abs(np.append(proof.point, proof.coefficients) if isinstance(proof, Overlap) else proof.weights)
        assert not ((values > 0) & (values < 1e-10)).any(), seed


def test_irises():
    assert [is_separable(iris(*pair)) for pair in ((0, 1), (0, 2), (1, 2))] == [True, True, False]
