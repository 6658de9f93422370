"""Homework as a student does it, from the command line, against outside oracles; and what the terminal shows."""

import io
import json
import time

import numpy as np
import pytest
from click.testing import CliRunner
from sklearn.datasets import load_iris
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression, Perceptron
from sklearn.svm import SVC
from threadpoolctl import threadpool_info, threadpool_limits

import linclass
from linclass.cli import console
from linclass.cli.commands import cli
from linclass.results import Observer
from linclass.solutions.forms.fitting import width
from linclass_core.methods import svm

CUBE = "ω1: {(0 0 0)T, (1 0 0)T, (1 0 1)T, (1 1 0)T}\nω2: {(0 0 1)T, (0 1 1)T, (0 1 0)T, (1 1 1)T}\n"


def run(line, data=None, columns=None):
    done = CliRunner().invoke(cli, line.split(), input=data, env={"COLUMNS": columns}, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def as_csv(X, y):
    return "".join(f"{','.join(map(str, row))},class{label}\n" for row, label in zip(X.tolist(), y, strict=True))


def clouds(count, features, classes, seed=0):
    random, y = np.random.default_rng(seed), np.arange(count) % classes
    return (random.normal(size=(count, features)) + 0.4 * random.normal(size=(classes, features))[y]).round(4), y


@pytest.mark.parametrize("fifth", ["0.2", "1/5", "20%"])
def test_four_classes_of_ten_with_a_fifth_held_out_are_shown_whole(fifth):
    X, y = clouds(40, 2, 4)
    Y = np.column_stack([np.ones(32), X[:32]])
    table = run(f"solve pseudo-inverse - --split {fifth}", as_csv(X, y))
    assert "left out" not in table
    for a in np.linalg.lstsq(Y, np.eye(4)[y[:32]])[0].T:
        assert f"({', '.join(f'{value:.4g}' for value in a)})".replace("-", "−") in table


def test_the_cube_has_the_books_weights_and_errors_of_equal_size_print_alike():
    assert "w = (2, −2, −2, 1)" in run("solve perceptron - --book tou", CUBE)
    table = " ".join(run("solve ho-kashyap - --book tou --rate 1", CUBE).split())
    assert "(1, −1, −1, 0.5)" in table
    assert "−0.0078125 0.0078125" in table and "−0.0009765625 0.0009765625" in table


def test_the_cube_is_solved_as_by_scikit_learn():
    X = np.array([(0, 0, 0), (1, 0, 0), (1, 0, 1), (1, 1, 0), (0, 0, 1), (0, 1, 1), (0, 1, 0), (1, 1, 1)])
    y = np.repeat([1, -1], 4)
    # With every target at 1 the least-squares weights already separate it, and Ho-Kashyap stops there.
    oracles = {
        "perceptron": Perceptron(shuffle=False, tol=None, max_iter=50),
        "ho-kashyap --stop separated": LinearRegression(),
    }
    for method, oracle in oracles.items():
        oracle.fit(X, y)
        weights = json.loads(run(f"solve {method} - --json", CUBE))["weights"]
        assert weights == pytest.approx(np.append(oracle.intercept_, oracle.coef_))


def test_iris_is_decided_as_by_scikit_learn_and_names_the_rows_held_out():
    X, y = load_iris(return_X_y=True)
    trains = np.arange(150) % 50 < 35
    oracle = LinearDiscriminantAnalysis().fit(X[trains], y[trains])
    weights = np.array(json.loads(run("solve fisher - --split 0.3 --json", as_csv(X, y)))["weights"])
    scores = weights[:, 0] + X @ weights[:, 1:].T
    assert (scores.argmax(axis=1) == oracle.predict(X)).all()
    assert "test set: 36–50, 86–100, 136–150." in run("solve fisher - --split 0.3", as_csv(X, y))


def test_xor_by_a_map_and_by_potentials():
    assert "1 − 2x₁ − 2x₂ + 4x₁x₂ = 0" in run("solve perceptron xor --map x1,x2,x1*x2")
    table = run("solve potential xor")
    assert "g(x) = K(x, x₁) + K(x, x₂) − K(x, x₃) − K(x, x₄)." in table
    assert f"{1 + np.exp(-2) - 2 * np.exp(-1):.4f}  > 0" in table


@pytest.mark.parametrize(
    ("line", "features", "classes"),
    [
        ("ho-kashyap - --max-steps 40", 60, 2),
        ("fisher - --lang zh", 60, 10),
        ("perceptron - --map quadratic --split 0.2 --max-steps 40", 9, 3),
    ],
)
def test_a_solution_fits_the_terminal_and_keeps_every_digit_of_its_result(line, features, classes):
    data = as_csv(*clouds(100, features, classes))
    narrow, piped = run(f"solve {line}", data, "80"), run(f"solve {line}", data)
    assert max(map(width, narrow.splitlines())) <= 80
    long = [text for text in piped.splitlines() if width(text) > 300]
    assert long
    for text in long:
        assert "".join(text.split()) in "".join(narrow.split())


def test_a_long_solve_shows_its_progress_on_a_terminal_alone_and_clears_it(monkeypatch):
    def shown(is_terminal, patience):
        screen = io.StringIO()
        screen.isatty = lambda: is_terminal
        monkeypatch.setattr("sys.stderr", screen)
        monkeypatch.setattr(console, "PATIENCE", patience)
        with console.waiting() as observer:
            observer.note("Read.")
            observer.progress(37, 100)
            for _ in range(500 if is_terminal and not patience else 3):
                if "37%" not in screen.getvalue():
                    time.sleep(0.01)
        return screen.getvalue()

    assert shown(False, 0) == shown(True, 60) == "Read.\n"
    *_, line, blanks, after = shown(True, 0).split("\r")
    assert line.startswith("Solving, 37%") and blanks == " " * len(line) and not after


def test_progress_rises_through_the_parts_of_a_run_which_keeps_to_one_blas_thread():
    heard, threads = [], set()

    def progress(done, total):
        heard.append(done / total)
        if 0 < done < 5:
            threads.update(each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas")

    with threadpool_limits(2, "blas"):
        linclass.solve("lms", *clouds(300, 10, 3), max_steps=1000, rate=1e-5, observer=Observer(progress=progress))
    assert heard == sorted(heard) and len(set(heard)) > 30 and heard[-1] == 1
    assert threads == {1}


def test_help_shows_a_topic_only_the_options_that_it_takes():
    assert len(run("render --help").splitlines()) < 45
    region, potential = run("render region --help"), run("solve potential --help")
    assert "--no-bias" in region and not any(flag in region for flag in ("--split", "--map", "--quiz", "--show"))
    assert "gaussian (default)" in potential and "linear" not in potential and "--cost" not in potential
    assert "--parts" in run("plan lecture --help") and "--rate" not in run("plan lecture --help")
    assert "--priors" in run("explore --method fisher --help")


def test_a_kernel_svm_on_overlapping_classes_settles_from_a_rough_head_start(monkeypatch):
    """With thousands of samples, the head start has only a part of the kernel's features."""
    features_of = svm.features_of
    monkeypatch.setattr(svm, "features_of", lambda kernel, samples, most: features_of(kernel, samples, 30))
    X, y = clouds(500, 2, 2)
    trace = linclass.solve("svm", X, 1 - 2 * y, kernel="gaussian")
    assert trace.settings.cost == 1
    oracle = SVC(gamma=1, tol=1e-6).fit(X, 1 - 2 * y)
    assert np.ravel(trace.training.scores) == pytest.approx(oracle.decision_function(X), abs=3e-3)


def test_multipliers_add_up_to_the_weights_of_features_that_differ_vastly_in_size():
    X, y = clouds(40, 2, 2)
    X, y = X * [1e-6, 1e6], 1 - 2 * y
    trace = linclass.solve("svm", X, y, cost=1e-3)
    assert trace.weights[1:] == pytest.approx((trace.details["multipliers"] * y) @ X, rel=1e-3, abs=0)


def test_the_class_that_a_machines_proof_holds_at_zero_is_exactly_zero():
    assert not linclass.solve("fisher", *clouds(100, 60, 4)).certificate.weights[-1].any()
