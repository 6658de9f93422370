"""Worked examples with known answers. Weights have the bias first."""

import numpy as np
import pytest

from core.cases import LI_HANG, TEXTBOOK, XOR, iris, two_classes
from linclass_core import record

SQUARE = two_classes([(0, 0), (0, 1)], [(1, 0), (1, 1)])
UNEQUAL = two_classes([(1, 2), (2, 3), (3, 3), (4, 5), (5, 5)], [(1, 0), (2, 1), (3, 1), (3, 2), (5, 3), (6, 5)])
DECIMAL_TIE = two_classes([(-0.1, -0.7), (-0.5, 0.4)], [(1.1, 0.8), (-0.6, 1.2)])
LI_HANG_STEPS = [[1, 3, 3], [0, 2, 2], [-1, 1, 1], [-2, 0, 0], [-1, 3, 3], [-2, 2, 2], [-3, 1, 1]]
BATCH_STEPS = [
    [0, -17.9, 33.3], [1, -29.3, 23.7], [5, -15.3, 36.3], [4, -39.3, 21.1], [11, -13.5, 50.3], [9, -43.8, 33.5],
    [12, -29, 47.4], [13, -40.4, 37.8], [16, -40.6, 35.2], [19, -25.8, 49.1], [19, -41.4, 37.6], [20, -37.3, 40.4],
    [23, -37.5, 37.8], [25, -36.9, 36.5], [26, -32.8, 39.3], [27, -36.3, 35.2], [28, -32.2, 38], [29, -35.7, 33.9],
    [30, -31.6, 36.7], [31, -35.1, 32.6], [32, -31, 35.4], [33, -34.5, 31.3], [34, -30.4, 34.1],
]  # fmt: skip


@pytest.mark.parametrize(
    ("dataset", "options", "updates", "weights"),
    [
        (TEXTBOOK, {}, 33, [13, -10.2, 11.3]),
        (TEXTBOOK, {"margin": 1, "rate": 0.5}, 33, [6.5, -4.7, 5.1]),
        (LI_HANG, {"picks": [1, 3, 3, 3, 2, 3, 3, 3, 1, 3, 3]}, 11, [-5, 2, 1]),
        (DECIMAL_TIE, {}, 5, [1, -1.6, -1.9]),
    ],
)
def test_perceptron_results_are_exact(dataset, options, updates, weights):
    trace = record("perceptron", dataset, **options)
    assert (trace.outcome, trace.updates, trace.weights.tolist()) == ("converged", updates, weights)


@pytest.mark.parametrize(
    ("dataset", "options", "steps"),
    [
        (LI_HANG, {"order": "restart"}, LI_HANG_STEPS),
        (LI_HANG, {"order": "restart", "dual": True}, LI_HANG_STEPS),
        (SQUARE, {}, [[1, 0, 0], [0, -1, 0], [1, -1, 0], [0, -2, 0], [1, -2, 0]]),
        (TEXTBOOK, {"rule": "batch"}, BATCH_STEPS),
    ],
)
def test_perceptron_steps(dataset, options, steps):
    trace = record("perceptron", dataset, **options)
    assert (trace.outcome, trace.path[1:].tolist()) == ("converged", steps)


def test_li_hangs_dual_counts():
    assert record("perceptron", LI_HANG, order="restart", dual=True).details["dual_counts"] == [2, 0, 5]


@pytest.mark.parametrize(
    ("dataset", "targets", "weights", "wrong"),
    [
        (TEXTBOOK, 1, [0.782641234, -0.333919216, 0.287856935], 1),
        (two_classes([(1, 2), (2, 0)], [(3, 1), (2, 3)]), 1, [11 / 3, -4 / 3, -2 / 3], 0),
        (two_classes([(6, 9), (5, 7)], [(5, 9), (0, 10)]), [1, 1, 1, 10], [-1.051094891, 1.664233577, -0.897810219], 0),
        (two_classes([(0, 0), (1, 2)], [(3, 6), (5, 10)]), 1, [1.06779661, -0.094915254, -0.189830508], 0),
    ],
)
def test_pseudo_inverse(dataset, targets, weights, wrong):
    trace = record("pseudo-inverse", dataset, targets=targets)
    assert trace.weights == pytest.approx(weights, abs=1e-8)
    assert (trace.misclassified, trace.separable) == (wrong, True)


@pytest.mark.parametrize(
    ("dataset", "options", "outcome", "updates", "weights"),
    [
        (TEXTBOOK, {}, "converged", 2298, [3.427425935, -1.959719954, 2.002314291]),
        (TEXTBOOK, {"stop": "separated"}, "converged", 1, [0.809429501, -0.370808903, 0.334697738]),
        (TEXTBOOK, {"start": [1, 1, 1], "rate": 1}, "converged", 1456, [30.452441358, -14.690834762, 15.921084907]),
        (SQUARE, {"rate": 1}, "converged", 0, [1, -2, 0]),
        (XOR, {}, "not_separable", 0, [0, 0, 0]),
    ],
)
def test_ho_kashyap(dataset, options, outcome, updates, weights):
    trace = record("ho-kashyap", dataset, **options)
    assert (trace.outcome, trace.updates, trace.separable) == (outcome, updates, outcome == "converged")
    assert trace.weights == pytest.approx(weights, abs=1e-7)


def test_widrow_hoff():
    dataset = two_classes([(0, 2), (1, 2), (2, 1)], [(-3, 1), (-2, -1), (-3, -2)])
    trace = record("lms", dataset, start=[1, 0, 0], rate=0.1, max_steps=12)
    np.testing.assert_allclose(trace.path[1:6], [[1, 0, 0]] * 3 + [[0.8, 0.6, -0.2], [0.72, 0.76, -0.12]], atol=1e-12)


@pytest.mark.parametrize(
    ("dataset", "options", "weights"),
    [
        (TEXTBOOK, {}, [0.352762757, -0.150508634, 0.129746813]),
        (UNEQUAL, {"threshold": "weighted"}, [0.097998332, -0.793577982, 0.889908257]),
        (UNEQUAL, {"threshold": "prior", "priors": [0.8, 0.2]}, [0.175286529, -0.793577982, 0.889908257]),
    ],
)
def test_fisher(dataset, options, weights):
    assert record("fisher", dataset, **options).weights == pytest.approx(weights, abs=1e-8)


def test_fishers_own_irises():
    weights = [-0.142466731, -0.0311511, -0.1839075, 0.2221044, 0.314737]
    assert record("fisher", iris(1, 0)).weights == pytest.approx(weights, abs=1e-6)


def test_fisher_takes_the_direction_without_scatter():
    trace = record("fisher", SQUARE)
    assert (trace.misclassified, trace.details["singular"], trace.weights[2]) == (0, True, 0)
    assert "prior" not in trace.details["thresholds"]
