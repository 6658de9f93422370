"""Splits, test sets and points to classify, through the Python API."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import confusion_matrix

import linclass
from core.cases import all_irises, cloud_data, clouds, seeded, several_cloud_data


def test_a_split_holds_out_the_last_of_each_class():
    trace = linclass.solve("fisher", all_irises(), split=0.2)
    assert trace.dataset.test.rows.tolist() == [*range(40, 50), *range(90, 100), *range(140, 150)]
    assert len(trace.dataset) == 120


@seeded(60)
@given(cloud_data | several_cloud_data, st.sampled_from([0.2, 0.5, 0.99]), st.none() | st.integers(0, 9))
def test_a_split_loses_no_sample_and_leaves_every_class_some(dataset, part, seed):
    parted = linclass.load(dataset, split=part, seed=seed)
    held = np.isin(np.arange(len(dataset)), parted.test.rows)
    assert (parted.test.samples == dataset.samples[held]).all() and (parted.samples == dataset.samples[~held]).all()
    for label in dataset.class_labels:
        size = (dataset.labels == label).sum()
        assert (parted.test.labels == label).sum() == min(int(part * size + 0.5), size - 1)


def test_a_seed_fixes_a_random_split_with_any_method():
    def rows(seed, method="fisher", **options):
        return linclass.solve(method, "textbook", split=0.3, seed=seed, **options).dataset.test.rows.tolist()

    assert rows(1) == rows(1, "perceptron") == rows(1, "perceptron", order="random") != rows(2) != rows(None)


@pytest.mark.parametrize("options", [{}, {"map": "quadratic"}])
def test_scaling_is_fitted_on_the_training_samples_alone(options):
    dataset = clouds(0)
    trace = linclass.solve("pseudo-inverse", dataset, split=0.25, standardize=True, **options)
    assert trace.dataset.inputs.scaling.centre == pytest.approx(dataset.samples[:30].mean(axis=0))
    assert (trace.test.samples == dataset.samples[30:]).all()
    assert trace.test.scores == pytest.approx(
        linclass.solve("pseudo-inverse", dataset, split=0.25, **options).test.scores
    )


def test_the_confusion_matrix_is_scikit_learns():
    test = linclass.solve("pseudo-inverse", all_irises(), scheme="rest", split=0.5).test
    assert (test.confusion == confusion_matrix(test.labels, test.predictions, labels=[1, 2, 3, 0])[:3]).all()
    assert test.confusion[:, -1].any() and test.misclassified == 75 - test.confusion.trace()


def test_a_point_on_the_boundary_by_hand_is_undecided():
    trace = linclass.solve("discriminant", weights=[-0.3, 1, 1])
    assert trace.predict([(0.1, 0.2), (1, 1), (0, 0)]).tolist() == [0, 1, -1]


def test_given_weights_follow_the_book():
    assert linclass.solve("discriminant", weights=[1, 1, -7], book="tou").weights.tolist() == [-7, 1, 1]
    assert linclass.solve("discriminant", weights=[1, 2], book="tou", bias=False).weights.tolist() == [0, 1, 2]


@pytest.mark.parametrize(
    ("method", "data", "options", "named"),
    [
        ("fisher", "six", {"split": 20}, "--split takes"),
        ("fisher", "six", {"split": 0.01}, "--split 0.01 holds out no"),
        ("fisher", "six", {"split": 0.4, "test": "li-hang"}, "--split.*--test"),
        ("fisher", "six", {"predict": [1, 2, 3]}, "--predict.*2 finite"),
        ("fisher", "six", {"predict": [(1, 2), (3,)]}, "--predict"),
        ("fisher", "six", {"predict": [1, float("nan")]}, "--predict"),
        ("discriminant", "six", {}, "--weights is needed"),
        ("discriminant", None, {"weights": [1, 2], "split": 0.2}, "--split.*--weights"),
        ("discriminant", None, {"weights": [[1, 2], [1, 2, 3]]}, "--weights needs 2"),
        ("discriminant", None, {"weights": np.ones((4, 3)), "scheme": "pairs"}, "--weights.*--scheme pairs"),
    ],
)
def test_refusals(method, data, options, named):
    with pytest.raises(linclass.InputError, match=named):
        linclass.solve(method, data, **options)
