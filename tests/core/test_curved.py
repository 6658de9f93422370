"""Feature maps, potential functions, and boundaries through the origin."""

import tracemalloc
from dataclasses import replace
from decimal import Decimal, localcontext
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel
from sklearn.preprocessing import PolynomialFeatures

from core.cases import LI_HANG, XOR, any_data, clouds, decimal_data, exact, seeded, two_classes
from linclass_core import Dataset, InputError, Outcome, record
from linclass_core.analysis.advice import remedy
from linclass_core.data.feature_map import FeatureMap
from linclass_core.numerics.kernels import Kernel

PLANE = ("x1", "x2")


@seeded(40)
@given(any_data, st.sampled_from([("quadratic", 2), ("cubic", 3)]))
def test_polynomial_maps_are_scikit_learns_in_the_same_order(dataset, kind):
    mapped = dataset.mapped(FeatureMap.parse(kind[0], dataset.features))
    assert mapped.samples == pytest.approx(
        PolynomialFeatures(kind[1], include_bias=False).fit_transform(dataset.samples)
    )
    assert FeatureMap.named(mapped.features, dataset.dimension) == mapped.feature_map


@pytest.mark.parametrize("text", ["x1,x1*x2^2", " x1 , x2*x1*x2", "x₁，x₁x₂²", "x1,x1 x2**2", "x1,x1·x2^2"])
def test_products_as_people_type_them(text):
    assert FeatureMap.parse(text, PLANE).names == ("x1", "x1*x2^2")


def test_columns_go_by_their_names():
    assert FeatureMap.parse("weight,height^2", ("height", "weight")).names == ("x2", "x1^2")
    assert FeatureMap.parse("x0*x1", ("x0", "x1")).names == ("x1*x2",)
    assert FeatureMap.parse("x1,x2,x1*x2", ("x2", "x3")).names == ("x1", "x2", "x1*x2")
    assert FeatureMap.parse("x,x^2", ("age",)).names == ("x1", "x1^2")


@pytest.mark.parametrize("text", ["", "x3", "x1+x2", "__import__('os')", "x1^0", "x1^999999", "1,x1", "x1,x1", "x1^-1"])
def test_anything_else_is_refused(text):
    with pytest.raises(InputError, match=r"^--map"):
        FeatureMap.parse(text, PLANE)


def test_a_map_past_the_limit_is_refused_before_it_is_built():
    with pytest.raises(InputError, match="1,373,700 features and the limit is 200"):
        FeatureMap.parse("cubic", [f"x{j}" for j in range(200)])


def test_products_are_the_decimals_worked_by_hand():
    assert FeatureMap.parse("radial", PLANE).apply(np.array([(0.1, 0.3)])).tolist() == [[0.1, 0.3, 0.1]]
    assert FeatureMap.parse("x1*x2", PLANE).apply(np.array([(0.1, 0.7)])).tolist() == [[0.07]]


def test_the_radial_map_squares_every_feature():
    assert FeatureMap.parse("radial", ("a", "b", "c")).apply(np.array([(1.0, 2, 3)])).tolist() == [[1, 2, 3, 14]]


def test_a_map_follows_the_scaling_for_new_samples_too():
    dataset = clouds(2).standardized().mapped(FeatureMap.parse("quadratic", PLANE))
    trace = record("pseudo-inverse", dataset)
    assert trace.scores(clouds(2).samples) == pytest.approx(dataset.augmented @ trace.weights)
    assert np.allclose(clouds(2).mapped(dataset.feature_map).standardized().samples, dataset.samples)


def hermite_features(X):
    columns = [np.ones_like(X), 2 * X, 4 * X**2 - 2]
    degrees = product(range(3), repeat=X.shape[1])
    return np.column_stack([np.prod([columns[k][:, j] for j, k in enumerate(each)], axis=0) for each in degrees])


@seeded(30)
@given(any_data)
def test_kernels_against_their_definitions(dataset):
    X, Z = dataset.samples, dataset.samples[::-1] + 0.5
    assert Kernel("gaussian", 0.3).table(X, Z) == pytest.approx(rbf_kernel(X, Z, gamma=0.3))
    assert Kernel("polynomial", degree=3).table(X, Z) == pytest.approx(polynomial_kernel(X, Z, 3, 1, 1))
    assert Kernel("hermite").table(X, Z) == pytest.approx(hermite_features(X) @ hermite_features(Z).T, 1e-9, 1e-6)


def corrections_by_hand(dataset, kernel, most):
    """The book's loop, on exact values or on 400 digits."""
    X, c, found, clean, i = exact(dataset.samples), np.zeros(len(dataset), dtype=object), [], 0, 0
    with localcontext(prec=400):
        if kernel == "polynomial":
            K = (1 + X @ X.T) ** 2
        else:
            squares = ((X[:, None] - X) ** 2).sum(axis=2)
            values = {square: (-Decimal(square.numerator) / square.denominator).exp() for square in set(squares.flat)}
            K = np.vectorize(values.get, otypes=[object])(squares)
        while clean < len(X) and len(found) < most:
            clean += 1
            if int(dataset.labels[i]) * (K[i] @ c) * 10**350 <= 1:
                c[i] += int(dataset.labels[i])
                found, clean = [*found, i], 0
            i = (i + 1) % len(X)
    return found


@seeded(120)
@given(decimal_data, st.sampled_from(["gaussian", "polynomial"]), st.sampled_from([1, 2]))
def test_every_correction_is_the_books_with_its_ties(dataset, kernel, scale):
    dataset = Dataset(dataset.samples * scale, dataset.labels)
    trace = record("potential", dataset, kernel=kernel, max_steps=20)
    assert trace.corrections.tolist() == corrections_by_hand(dataset, kernel, 20)
    assert trace.outcome != Outcome.CONVERGED or trace.misclassified == 0


def test_potentials_are_the_perceptron_on_the_kernels_features():
    dataset = clouds(5, 30, distance=3)
    features = Dataset(hermite_features(dataset.samples), dataset.labels, has_bias=False)
    trace, perceptron = record("potential", dataset, kernel="hermite"), record("perceptron", features)
    assert [step.corrected for step in trace.steps] == [step.corrected for step in perceptron.steps]
    assert trace.steps[3].margins == pytest.approx(perceptron.steps[3].margins)


def test_a_potential_too_faint_for_a_float_keeps_its_sign():
    trace = record("potential", two_classes([0, 40], [200, 240]))
    assert (trace.corrections.tolist(), trace.predict([-500, 99, 100, 101]).tolist()) == ([0, 2], [1, 1, 0, -1])


def test_no_table_of_all_pairs_is_built():
    dataset = clouds(0, 6000)
    tracemalloc.start()
    trace = record("potential", dataset, max_steps=300)
    assert 0 < trace.misclassified < 3000
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(dataset) ** 2


def test_a_kernel_does_not_go_with_a_map():
    with pytest.raises(InputError, match=r"--map.*--kernel"):
        record("potential", XOR.mapped(FeatureMap.parse("radial", PLANE)))


@seeded(150)
@given(any_data)
def test_through_the_origin(dataset):
    dataset = replace(dataset, has_bias=False)
    Y = dataset.samples * dataset.labels[:, None]
    fitted = record("pseudo-inverse", dataset)
    assert fitted.weights[1:] == pytest.approx(np.linalg.lstsq(Y, np.ones(len(Y)), rcond=1e-10)[0], abs=1e-8)
    assert fitted.separable == (linprog(0 * Y[0], -Y, -np.ones(len(Y)), bounds=(None, None)).status == 0)
    for method in ("perceptron", "ho-kashyap", "lms") if Y.any() else ():
        assert not record(method, dataset, max_steps=20).path[:, 0].any()
    assert fitted.weights[0] == 0


def test_without_a_bias_the_start_has_none_and_no_advice_moves_the_origin():
    dataset = replace(LI_HANG, has_bias=False)
    trace = record("perceptron", dataset, start=[1, 2], max_steps=50)
    assert (trace.path[0].tolist(), trace.separable) == ([0, 1, 2], False)
    assert "standardize" not in getattr(remedy(trace), "changes", {})
    for method, options in ("perceptron", {"start": [1, 1, 1]}), ("fisher", {}):
        with pytest.raises(InputError, match="--no-bias"):
            record(method, dataset, **options)
