"""What all methods share: the driver, the options, and the trace."""

import numpy as np
import pytest

from core.cases import LI_HANG, TEXTBOOK, two_classes
from linclass_core import BUILTIN, METHODS, Dataset, InputError, fit, record

VARIANTS = [
    *((method, {}) for method in METHODS),
    ("perceptron", {"pocket": True}),
    ("perceptron", {"pocket": True, "rule": "batch", "rate": 0.1}),
    ("perceptron", {"rule": "relaxation", "rate": 1.5}),
    ("perceptron", {"order": "random", "seed": 5, "margin": 0.5}),
    ("ho-kashyap", {"targets": "random", "stop": "separated"}),
    ("fisher", {"threshold": "scan"}),
]


@pytest.mark.parametrize(("method", "options"), VARIANTS)
@pytest.mark.parametrize("name", ["textbook", "overlap", "line"])
def test_fit_gives_what_record_does(method, options, name):
    dataset, limit = BUILTIN[name].load(), {"max_steps": 150} if "max_steps" in METHODS[method].options.names() else {}
    trace = record(method, dataset, **options, **limit)
    weights, outcome = fit(method, dataset, **options, **limit)
    assert (weights.tolist(), outcome) == (trace.weights.tolist(), trace.outcome)


@pytest.mark.parametrize(
    ("method", "options", "named"),
    [
        ("perceptron", {"start": [1, 2]}, "--start"),
        ("perceptron", {"start": [1, 2, float("nan")]}, "--start"),
        ("perceptron", {"start": "1,2,3"}, "--start"),
        ("perceptron", {"rate": 0}, "--rate"),
        ("perceptron", {"rate": float("inf")}, "--rate"),
        ("perceptron", {"rate": 2, "rule": "relaxation"}, "--rate"),
        ("perceptron", {"margin": -1}, "--margin"),
        ("perceptron", {"margin": 0, "rule": "relaxation"}, "--margin"),
        ("perceptron", {"max_steps": -1}, "--max-steps"),
        ("perceptron", {"max_steps": 2.5}, "--max-steps"),
        ("perceptron", {"max_steps": 10**9}, "--max-steps"),
        ("perceptron", {"rule": "online"}, "--rule"),
        ("perceptron", {"order": ["cyclic"]}, "--order"),
        ("perceptron", {"order": "random", "rule": "batch"}, "--order"),
        ("perceptron", {"picks": [0]}, "--picks"),
        ("perceptron", {"picks": [4]}, "--picks"),
        ("perceptron", {"picks": [1, 2]}, "--picks: entry 2, sample 2, is not a mistake"),
        ("perceptron", {"picks": [1], "rule": "batch"}, "--picks"),
        ("perceptron", {"picks": [1, 3], "max_steps": 1}, "--picks"),
        ("perceptron", {"dual": True, "start": [1, 0, 0]}, "--dual"),
        ("perceptron", {"dual": True, "rule": "batch"}, "--dual"),
        ("perceptron", {"pocket": "yes"}, "--pocket"),
        ("perceptron", {"seed": -1, "order": "random"}, "--seed"),
        ("perceptron", {"targets": 1}, "--targets"),
        ("pseudo-inverse", {"targets": [1, 1]}, "--targets"),
        ("pseudo-inverse", {"targets": [1, 0, 1]}, "--targets"),
        ("pseudo-inverse", {"targets": "any"}, "--targets"),
        ("pseudo-inverse", {"rate": 1}, "--rate"),
        ("ho-kashyap", {"rate": 1.1}, "--rate"),
        ("ho-kashyap", {"tolerance": 0}, "--tolerance"),
        ("ho-kashyap", {"stop": "never"}, "--stop"),
        ("lms", {"margin": 1}, "--margin"),
        ("fisher", {"priors": [0.7, 0.7]}, "--priors"),
        ("fisher", {"priors": [1, 0]}, "--priors"),
        ("fisher", {"priors": 0.5}, "--priors"),
        ("fisher", {"threshold": "median"}, "--threshold"),
        ("fisher", {"threshold": "prior"}, "--threshold prior needs an invertible"),
        ("fisher", {"max_steps": 5}, "--max-steps"),
    ],
)
def test_an_option_error_begins_with_the_option(method, options, named):
    with pytest.raises(InputError, match=f"^{named}"):
        record(method, LI_HANG, **options)


def test_an_unknown_method_lists_the_known_ones():
    with pytest.raises(InputError, match="ho-kashyap"):
        record("winnow", LI_HANG)


def test_a_trace_cannot_be_altered():
    trace = record("ho-kashyap", TEXTBOOK, max_steps=3)
    for step in (trace.steps[0], trace.steps[-1]):
        for array in (step.weights, step.margins, step.target_margins, step.errors):
            with pytest.raises(ValueError, match="read-only"):
                array[0] = 5


def test_random_targets_are_the_same_in_every_release():
    trace = record("pseudo-inverse", two_classes([0, 1], [2, 3]), targets="random", seed=2)
    assert trace.settings.targets == (0.9, 1.6, 1.4, 0.9)


@pytest.mark.parametrize("tie", [0.0, 0.3])
def test_ties_by_hand_are_found_among_many_samples_of_very_different_sizes(tie):
    """0.1 + 0.2 − 0.3 is a tie. The same error in a tiny sample is not, though the large ones have more rounding."""
    samples = np.tile([(0.1, 0.2, 0.3), (1e6, 0, 0), (1e-13, 0, 0)], (2500, 1))
    dataset = Dataset(np.vstack([samples, (-1, 0, 0)]), np.append(np.ones(7500), -1))
    margins = dataset.margins(np.array([tie, 1, 1, -1]), tie)[:-1].reshape(-1, 3)
    assert (margins[:, 0] == tie).all()
    assert (margins[:, 1:] > tie).all()
