"""Exercises from courses, through the command line.

The machines, the potentials and the given functions are from the UCAS pattern-recognition course
(github.com/Aye10032/PRMLNote), DUDA from Duda, Hart and Stork's chapter 5, and the first two margins from Li Hang's
example 7.1 and exercise 7.2. The other answers were computed apart from linclass, those of Fisher and of the other
margins by scikit-learn.
"""

import json

import numpy as np
import pytest
from click.testing import CliRunner

from linclass.cli.commands import cli

DUDA = """
0.1,1.1,1 6.8,7.1,1 -3.5,-4.1,1 2,2.7,1 4.1,2.8,1 3.1,5,1 -0.8,-1.3,1 0.9,1.2,1 5,6.4,1 3.9,4,1 7.1,4.2,2
-1.4,-4.3,2 4.5,0,2 6.3,1.6,2 4.2,1.9,2 1.4,-3.2,2 2.4,-4,2 2.5,-6.1,2 8.4,3.7,2 4.1,-2.2,2 -3,-2.9,3 0.5,8.7,3
2.9,2.1,3 -0.1,5.2,3 -4,2.2,3 -1.3,3.7,3 -3.4,6.2,3 -4.1,3.4,3 -5.1,1.6,3 1.9,5.1,3 -2,-8.4,4 -8.9,0.2,4 -4.2,-7.7,4
-8.5,-3.2,4 -6.7,-4,4 -0.5,-9.2,4 -5.3,-6.7,4 -8.7,-6.4,4 -7.1,-9.7,4 -8,-6.3,4
"""
FIFTEEN = """
-6,3,1 -5,5,1 -8,1,1 -4,5,1 -7,2,1 8,4,2 5,6,2 5,4,2 7,4,2 4,2,2 2,-5,3 2,-6,3 2,-7,3 0,-5,3 -2,-7,3
"""
FOUR_IN_SPACE = """
-2,0,11,1 -2,-1,9,1 2,-1,9,1 -1,-2,10,1 7,-1,0,2 9,-2,2,2 10,2,-2,2 10,-1,0,2 2,8,1,3 -2,8,2,3 0,9,-1,3 -2,9,1,3
-7,-6,-8,4 -6,-6,-5,4 -7,-9,-6,4 -7,-5,-7,4
"""
OVERLAPPING = """
-3,-2,1 -2,2,1 0,3,1 -4,2,1 0,-1,1 -3,3,1 -1,1,1 -1,1,1 1,3,1 -1,0,2 2,4,2 -1,3,2 4,4,2 5,0,2 2,4,2 1,0,2 2,-1,2
0,4,2 1,1,3 2,1,3 -1,-2,3 1,-4,3 3,-5,3 2,-1,3 -2,0,3 -1,0,3 3,-4,3
"""
TWO_CLOUDS = """
2,0,1 3,3,1 4,4,1 5,5,1 5,0,1 -1,2,1 1,5,1 4,1,1 3,3,1 5,-1,1 2,3,1 2,5,1 2,1,-1 -1,2,-1 -4,0,-1 -3,-3,-1 0,1,-1
2,-3,-1 2,1,-1 -2,-4,-1 1,1,-1 -1,-3,-1 -3,-2,-1 1,-2,-1
"""
APART_IN_SPACE = """
5,3,2,1 7,5,-1,1 5,4,-2,1 3,4,0,1 4,3,-2,1 7,4,-1,1 6,6,-1,1 7,5,1,1 5,6,-2,1 3,6,0,1 5,5,-1,1 6,6,2,1 3,6,1,1
6,2,2,1 4,6,-1,1 -5,0,1,-1 -4,0,3,-1 -5,-1,3,-1 -2,-1,1,-1 -3,-3,-1,-1 -4,-1,3,-1 -1,-3,-1,-1 -1,-1,2,-1 -1,-3,3,-1
-2,-1,0,-1 -4,-3,2,-1 -3,-4,-1,-1 -5,-2,1,-1 -1,-1,0,-1 -3,-1,3,-1
"""
INSIDE = """
2,-1,-1 -3,-2,-1 0,0,1 -3,2,-1 -3,-1,-1 2,-2,-1 -2,-3,-1 -3,0,-1 -1,-3,-1 0,-3,-1 -2,2,-1 2,-3,-1 2,1,-1 3,-1,-1
3,0,-1 0,1,1 1,1,1 -1,-1,1 -1,3,-1 -2,3,-1 1,-2,-1 1,0,1
"""
TEN_MORE = """
-1,3,1 4,0,1 2,1,1 2,-1,1 3,0,1 -1,-2,-1 0,-4,-1 -2,0,-1 1,-2,-1 -4,1,-1
"""

ON_THE_TEST_FILE = {
    "scores": [
        -0.0433231,
        0.38009889,
        0.1781969,
        -0.14713505,
        0.1978149,
        -0.85665298,
        -0.99970095,
        -0.71360501,
        -0.49208501,
        -0.915507,
    ],
    "misclassified": 2,
}
EXERCISES = {
    "machine-lecture": (
        "perceptron",
        "0,0,1 1,1,2 -1,1,3",
        {"weights": [[0, 0, -2], [-2, 2, 0], [-2, -2, 0]], "updates": 4, "outcome": "converged", "misclassified": 0},
    ),
    "machine-homework": (
        "perceptron",
        "-1,-1,1 0,0,2 1,1,3",
        {"weights": [[-1, -1, -1], [0, 0, 0], [-2, 2, 2]], "updates": 4, "outcome": "converged", "misclassified": 0},
    ),
    "machine-homework-all": (
        "perceptron --rivals all",
        "-1,-1,1 0,0,2 1,1,3",
        {"weights": [[-2, -2, -2], [0, 0, 0], [-2, 2, 2]], "updates": 4, "outcome": "converged", "misclassified": 0},
    ),
    "four-class-mse": (
        "pseudo-inverse --split 0.2",
        DUDA,
        {
            "weights": [
                [0.26747287, 0.02049668, 0.01626151],
                [0.27372075, 0.06810971, -0.03603827],
                [0.25027714, -0.04087307, 0.05969134],
                [0.20852924, -0.04773332, -0.03991458],
            ],
            "misclassified": 9,
            "test": {"labels": [1, 1, 2, 2, 3, 3, 4, 4], "misclassified": 0},
        },
    ),
    "potential-hermite": (
        "potential --kernel hermite --predict 2,1 --predict 0.5,3",
        "0,1,1 0,-1,1 1,0,-1 -1,0,-1",
        {"updates": 4, "misclassified": 0, "queries": {"scores": [-96, 280]}},
    ),
    "potential-gaussian": (
        "potential --predict 2,1 --predict 0.5,3",
        "0,1,1 0,-1,1 1,0,-1 -1,0,-1",
        {"updates": 4, "misclassified": 0, "queries": {"scores": [-0.11672958, 0.0141552]}},
    ),
    "svm-li-hang-7.1": (
        "svm",
        "3,3,1 4,3,1 1,1,-1",
        {"weights": [-2, 0.5, 0.5], "details": {"support_vectors": [0, 2]}},
    ),
    "svm-li-hang-7.2": (
        "svm",
        "1,2,1 2,3,1 3,3,1 2,1,-1 3,2,-1",
        {"weights": [-2, -1, 2], "details": {"support_vectors": [0, 2, 4]}},
    ),
    "through-the-origin": ("perceptron --no-bias", "-1,-1,1 1,0,-1 -1,10,1", {"weights": [0, -6, 5], "updates": 6}),
    "xor-product": (
        "pseudo-inverse --map x1,x2,x1*x2",
        "0,0,1 1,1,1 0,1,-1 1,0,-1",
        {"weights": [1, -2, -2, 4], "separable": True},
    ),
    "given-rest": (
        "discriminant --weights 0,-1,0 --weights -1,1,1 --weights -1,1,-1"
        " --predict -2,0 --predict 3,4 --predict 3,0 --predict 3,-4 --scheme rest",
        "",
        {"queries": {"predictions": [1, 2, 0, 3]}},
    ),
    "given-pairs": (
        "discriminant --weights 0,-1,0 --weights -1,1,1 --weights -1,1,-1"
        " --predict -2,0 --predict 3,4 --predict 3,0 --predict 3,-4 --scheme pairs",
        "",
        {"queries": {"predictions": [3, 0, 2, 2]}},
    ),
    "given-one": (
        "discriminant --weights -7,1,1 --predict 5,5",
        "3,3,1 4,3,1 1,1,-1",
        {"misclassified": 2, "queries": {"scores": [3], "predictions": [1]}},
    ),
    "machine-top": (
        "perceptron --rivals top",
        FIFTEEN,
        {"weights": [[1, -6, 3], [-2, 4, 2], [1, 2, -5]], "updates": 2, "outcome": "converged", "misclassified": 0},
    ),
    "machine-each": (
        "perceptron --rivals each",
        FOUR_IN_SPACE,
        {
            "weights": [[2, -8, -8, 32], [0, 14, -10, -12], [1, 1, 25, -8], [-3, -7, -7, -12]],
            "updates": 3,
            "outcome": "converged",
            "misclassified": 0,
        },
    ),
    "machine-offending": (
        "perceptron --rivals offending",
        FOUR_IN_SPACE,
        {
            "weights": [[0, -4, -8, 10], [-1, 7, -9, -12], [-1, -3, 9, -10], [-3, -7, -7, -12]],
            "updates": 3,
            "outcome": "converged",
            "misclassified": 0,
        },
    ),
    "rest": (
        "pseudo-inverse --scheme rest",
        OVERLAPPING,
        {
            "weights": [
                [-0.28183565, -0.24216595, 0.04931601],
                [-0.5018689, 0.19924967, 0.17232582],
                [-0.21629545, 0.04291627, -0.22164183],
            ],
            "misclassified": 12,
        },
    ),
    "pairs": (
        "pseudo-inverse --scheme pairs",
        OVERLAPPING,
        {
            "weights": [
                [0.08846515, -0.27337008, -0.04396675],
                [-0.03285669, -0.1865784, 0.17073579],
                [-0.19637217, 0.11731793, 0.23842613],
            ]
        },
    ),
    "one-against-rest": (
        "pseudo-inverse --classes 2,rest",
        OVERLAPPING,
        {"weights": [-0.5018689, 0.19924967, 0.17232582]},
    ),
    "fisher-machine": (
        "fisher --predict 0,2 --predict -4,-1 --predict 4,4",
        OVERLAPPING,
        {"misclassified": 11, "queries": {"predictions": [2, 1, 2]}},
    ),
    "test-file": (
        "pseudo-inverse --test test.csv",
        TWO_CLOUDS,
        {
            "weights": [-0.34903704, 0.18228398, 0.16266598],
            "test": ON_THE_TEST_FILE,
        },
    ),
    "test-file-standardized": (
        "pseudo-inverse --standardize --test test.csv",
        TWO_CLOUDS,
        {"test": ON_THE_TEST_FILE},
    ),
    "unlabelled-row": (
        "pseudo-inverse",
        TWO_CLOUDS + "0,2,?",
        {"weights": [-0.34903704, 0.18228398, 0.16266598], "queries": {"scores": [-0.02370509]}},
    ),
    "svm-soft": ("svm --cost 0.1", TWO_CLOUDS, {"weights": [-1.12666667, 0.48666667, 0.30666667]}),
    "svm-hard": (
        "svm",
        APART_IN_SPACE,
        {"weights": [-0.55918367, 0.20408163, 0.23673469, -0.01632653], "misclassified": 0},
    ),
    "quadratic": (
        "perceptron --map quadratic",
        INSIDE,
        {"weights": [10, 0, 0, -8, 5, -4], "updates": 18, "separable": True},
    ),
    "radial": ("pseudo-inverse --map radial", INSIDE, {"weights": [0.79180246, -0.09183321, 0.00126932, -0.17618676]}),
    "potential-polynomial": (
        "potential --kernel polynomial --predict 0,2 --predict -4,-1 --predict 4,4",
        INSIDE,
        {"updates": 23, "misclassified": 0, "queries": {"scores": [-19, -86, -99]}},
    ),
}


def write(path, rows):
    size = rows.split()[0].count(",")
    path.write_text("\n".join([",".join([*(f"x{j + 1}" for j in range(size)), "label"]), *rows.split()]))


def assert_holds(found, expected, tolerance):
    for name, value in expected.items():
        if isinstance(value, dict):
            assert_holds(found[name], value, tolerance)
        elif isinstance(value, str):
            assert found[name] == value
        else:
            assert np.array(found[name], dtype=float) == pytest.approx(np.array(value, dtype=float), abs=tolerance), (
                name
            )


@pytest.mark.parametrize("name", EXERCISES)
def test_exercise(name, tmp_path, monkeypatch):
    command, rows, expected = EXERCISES[name]
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "test.csv", TEN_MORE)
    if rows:
        write(tmp_path / "data.csv", rows)
    done = CliRunner().invoke(cli, ["solve", *command.split(), *(["data.csv"] if rows else []), "--json"])
    trace = json.loads(done.stdout)
    assert_holds(trace | {"updates": len(trace["steps"]) - 1}, expected, 1e-5 if name.startswith("svm") else 1e-7)
