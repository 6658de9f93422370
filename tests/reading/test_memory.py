import numpy as np
import pandas as pd
import pytest

from linclass.reading import read_arrays
from linclass_core.errors import InputError

X = [[1.5, 2], [3, 4], [5, 6]]
XOR = np.array([[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]])
COLUMNS = {"w": [1.5, 3, 5], "h": [2, 4, 6], "kind": ["a", "b", "a"]}


@pytest.mark.parametrize(
    ("arguments", "features", "classes"),
    [
        ((X, [1, 0, 1]), ("x1", "x2"), ("1", "0")),
        ((np.array(X, dtype=np.float32), np.array([[True], [False], [True]])), ("x1", "x2"), ("True", "False")),
        ((np.column_stack([X, [2, 3, 2]]),), ("x1", "x2"), ("2", "3")),
        (([[1.5, 2, "a"], [3, 4, "b"], [None, 0, "b"], [5, 6, "a"]],), ("x1", "x2"), ("a", "b")),
        ((np.ma.masked_equal([*X, [9, 9]], 9), ["a", "b", "a", "b"]), ("x1", "x2"), ("a", "b")),
        ((COLUMNS,), ("w", "h"), ("a", "b")),
        ((pd.DataFrame(COLUMNS).to_dict("records"),), ("w", "h"), ("a", "b")),
        ((pd.DataFrame(COLUMNS).to_records(),), ("w", "h"), ("a", "b")),
        ((pd.DataFrame(COLUMNS).reset_index().astype({"kind": "category"}),), ("w", "h"), ("a", "b")),
        ((pd.DataFrame(COLUMNS).reindex(range(4)).convert_dtypes(),), ("w", "h"), ("a", "b")),
        ((pd.DataFrame(X), pd.Series(["a", "b", "a"])), ("x1", "x2"), ("a", "b")),
    ],
)
def test_forms(arguments, features, classes):
    dataset = read_arrays(*arguments).dataset
    assert (dataset.samples.tolist(), dataset.labels.tolist()) == (X, [1, -1, 1])
    assert (dataset.features, dataset.classes) == (features, classes)


def test_a_flat_list_is_one_feature():
    assert read_arrays([1, 2, 3], [0, 0, 1]).dataset.samples.tolist() == [[1], [2], [3]]


def test_truth_values_are_features_of_a_logic_gate():
    assert read_arrays([[False, True], [True, True]], [0, 1]).dataset.samples.tolist() == [[0, 1], [1, 1]]


def test_options():
    dataset = read_arrays(X, [0, 1, 2], classes=[2, 0], features=[2]).dataset
    assert (dataset.samples.tolist(), dataset.labels.tolist()) == ([[2], [6]], [-1, 1])


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((X, [1, 0]), {}, "3 samples"),
        (([[1, 2], [3]], [1, 0]), {}, "one length"),
        (({"w": [1, 2], "y": [1]},), {}, "one value for each"),
        ((np.zeros((2, 2, 2)), [1, 0]), {}, "shape"),
        ((None,), {}, "shape"),
        (([],), {}, "0 samples"),
        (([1, 10**400], [1, 0]), {}, "row 2, is infinite"),
        ((X, [1, 0, 1]), {"classes": 1}, "from 2 to 10 names"),
        ((pd.DataFrame(XOR),), {"label": 3}, "no column 3.*0, 1, 2"),
        ((X, [1, 0, 1]), {"label": "1"}, "--label does not apply"),
    ],
)
def test_refusals(arguments, options, message):
    with pytest.raises(InputError, match=message):
        read_arrays(*arguments, **options)


def test_options_as_one_number_or_an_array():
    dataset = read_arrays(X, [1, 2, 1], classes=np.array([2, 1]), features=1).dataset
    assert (dataset.samples.tolist(), dataset.classes) == ([[1.5], [3], [5]], ("2", "1"))


def test_the_column_that_gave_the_labels_is_no_feature():
    frame, numbered = pd.DataFrame(XOR, columns=["a", "b", "y"]), pd.DataFrame(XOR)
    for arguments in (
        (frame, frame.y),
        (frame, frame.y == 1),
        (frame[["y", "a", "b"]], frame.y.tolist()),
        (numbered, numbered[2]),
        (XOR, XOR[:, 2]),
    ):
        assert read_arrays(*arguments).dataset.samples.tolist() == XOR[:, :2].tolist()


def test_a_coordinate_may_equal_the_labels():
    assert read_arrays({"x": [0, 0, 1, 1], "y": [0, 1, 0, 1]}, [0, 1, 0, 1]).dataset.features == ("x", "y")


def test_numbers_are_names_in_a_numbered_frame():
    dataset = read_arrays(pd.DataFrame(XOR), label=2, features=[1]).dataset
    assert (dataset.samples.tolist(), dataset.labels.tolist()) == ([[0], [1], [0], [1]], [-1, 1, 1, -1])


def test_float32_is_read_as_it_prints():
    random = np.random.default_rng(0)
    values = np.float32([0.1, 0, -2.7, *random.normal(size=5000) * 10.0 ** random.integers(-25, 7, 5000)])
    samples = read_arrays(values, np.arange(len(values)) % 2).dataset.samples
    assert samples[:, 0].tolist() == [float(str(value)) for value in values]
