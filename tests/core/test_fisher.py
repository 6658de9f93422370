import numpy as np
import pytest
from hypothesis import given
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from core.cases import TEXTBOOK, XOR, cloud_data, decimals, exact, iris, seeded, seeds, solve_exactly, two_classes
from linclass_core import BUILTIN, Dataset, InputError, record
from linclass_core.numerics.scatter import Statistics

THROUGH_THE_ORIGIN = Dataset([[1], [3], [0], [-2], [-2], [0]], [1, -1, -1, -1, 1, 1])


@pytest.mark.parametrize("offset", [0, 1000])
def test_every_quantity_equals_exact_arithmetic(offset):
    for dataset in [THROUGH_THE_ORIGIN, *(decimals(seed, offset) for seed in range(150))]:
        classes = [exact(X) for X in dataset.by_class]
        m1, m2 = means = [X.sum(axis=0) / len(X) for X in classes]
        within = sum((X - m).T @ (X - m) for X, m in zip(classes, means, strict=True))
        if (m1 == m2).all():
            continue
        trace, w = record("fisher", dataset), solve_exactly(within, m1 - m2)
        # With no absolute tolerance, a 0 has to be exactly 0.
        for name, expected in (("means", means), ("within_scatter", within)):
            np.testing.assert_allclose(trace.details[name], np.array(expected, dtype=float), rtol=1e-9)
        assert trace.details["singular"] == (w is None)
        if w is not None:
            a, projections = np.append(-w @ (m1 + m2) / 2, w), exact(dataset.samples) @ w
            np.testing.assert_allclose(trace.weights, a.astype(float), rtol=1e-8)
            assert trace.misclassified == (exact(dataset.normalized) @ a <= 0).sum()
            cuts = [min(projections) - 1, *projections]
            fewest = min(((projections > cut) != dataset.in_first).sum() for cut in cuts)
            assert trace.details["threshold_errors"]["scan"] == fewest


@seeded(30)
@given(cloud_data, seeds)
def test_no_direction_scores_higher(dataset, seed):
    statistics, best = Statistics.of(dataset), record("fisher", dataset).weights[1:]
    others = np.random.RandomState(seed).randn(10, dataset.dimension)
    assert max(map(statistics.criterion, others)) <= statistics.criterion(best) * (1 + 1e-9)


@pytest.mark.parametrize("dataset", [iris(1, 2), BUILTIN["parallel"].load()])
def test_the_prior_threshold_is_scikit_learns_bayes_boundary(dataset):
    count, trace = len(dataset), record("fisher", dataset, threshold="prior")
    theirs = LinearDiscriminantAnalysis(solver="lsqr").fit(dataset.samples, dataset.labels)
    # This solver divides Sw by N where the books divide by N − 2, which scales all but the term for the priors.
    odds = np.log(theirs.priors_[1] / theirs.priors_[0])
    expected = np.append((theirs.intercept_ - odds) / count + odds / (count - 2), theirs.coef_ / count)
    assert trace.weights == pytest.approx(expected)


def test_weighted_and_prior_move_in_opposite_directions():
    cuts = record("fisher", BUILTIN["parallel"].load()).details["thresholds"]
    assert cuts["prior"] < cuts["midpoint"] < cuts["weighted"]


def test_a_repeated_or_constant_feature_changes_no_margin():
    padded = np.column_stack([TEXTBOOK.samples, 3 * TEXTBOOK.samples[:, 0], np.full(20, 0.7)])
    trace = record("fisher", Dataset(padded, TEXTBOOK.labels))
    assert trace.details["singular"] and trace.weights[-1] == 0
    assert trace.steps[0].margins == pytest.approx(record("fisher", TEXTBOOK).steps[0].margins)


@pytest.mark.parametrize("dataset", [XOR, two_classes([0.1, 0.2, 0.3], [0.2]), two_classes([1000.1, 1000.3], [1000.2])])
def test_equal_means_have_no_direction(dataset):
    with pytest.raises(InputError, match="same mean"):
        record("fisher", dataset)
