"""The core against plain loops and outside libraries, and the CLI's start-up."""

import os
import subprocess
import sys
import warnings
from functools import partial
from pathlib import Path

import numpy as np
from scipy.optimize import linprog
from sklearn.linear_model import Perceptron
from sklearn.svm import SVC

import linclass as api
from linclass_core import Dataset, certify, record
from measure import BIN, clouds, fastest, linclass, report, write_classes, write_csv


def start_up(_: Path) -> None:
    """Start-up, against python -c "import numpy, click" (target 2x)"""
    commands = [[sys.executable, "-c", "import numpy, click"], [BIN / "linclass", "--help"]]
    commands += [[BIN / "linclass", "solve", method, "textbook"] for method in ("perceptron", "ho-kashyap")]
    base, *times = fastest(
        *(partial(subprocess.run, command, capture_output=True, check=True) for command in commands), repeats=15
    )
    for command, seconds in zip(commands[1:], times, strict=True):
        report(" ".join(command[1:]), f"{1000 * seconds:.0f} ms", f"{seconds / base:.2f}x")


def plain_perceptron(Y: np.ndarray, most: int = 10_000) -> int:
    a, updates, clean = np.zeros(Y.shape[1]), 0, False
    while not clean:
        clean = True
        for y in Y:
            if a @ y <= 0:
                a, updates, clean = a + y, updates + 1, False
                if updates == most:
                    return updates
    return updates


def perceptron(_: Path) -> None:
    """The perceptron with its trace on 10,000 samples: speed against the plain loop (target 10x; never below 1x)"""
    for name, features, gap in (
        ("few mistakes", 2, 8),
        ("few mistakes", 10, 8.5),
        ("overlapping", 10, 4),
        ("pure noise", 2, 0),
    ):
        X, y = clouds(10_000, features, gap)
        dataset = Dataset(X, y)
        trace, Y = record("perceptron", dataset), np.ascontiguousarray(dataset.normalized)
        passes = trace.steps[-1].pass_number + (trace.outcome == "converged")
        theirs = Perceptron(shuffle=False, tol=None, max_iter=passes)
        with warnings.catch_warnings(action="ignore"):
            ours, plain, sklearn = fastest(
                partial(record, "perceptron", dataset), partial(plain_perceptron, Y), partial(theirs.fit, X, y)
            )
        work = f"{name}, {features} features, {trace.updates:,} updates"
        report(work, f"{1000 * ours:.1f} ms", f"{plain / ours:.1f}x", f"sklearn {plain / sklearn:.1f}x")


def verdict(_: Path) -> None:
    """The exact verdict on 100,000 samples by 10 features: speed against linprog (target 10x)"""
    for name, gap in ("separable", 10), ("overlapping", 4):
        X, y = clouds(100_000, 10, gap)
        theirs = partial(linprog, np.zeros(11), -Dataset(X, y).normalized, -np.ones(len(X)), bounds=(None, None))
        ours, other = fastest(lambda X=X, y=y: certify(Dataset(X, y)), theirs, repeats=3)
        report(name, f"{1000 * ours:.0f} ms", f"{other / ours:.0f}x")


def plain_ho_kashyap(Y: np.ndarray, steps: int) -> None:
    pseudo_inverse, b = np.linalg.pinv(Y), np.ones(len(Y))
    for _ in range(steps + 1):
        a = pseudo_inverse @ b
        e = Y @ a - b
        if np.abs(e).max() < 0.001:
            return
        b = b + 0.5 * (e + np.abs(e))


def ho_kashyap(_: Path) -> None:
    """Ho-Kashyap with its trace: time against the book's loop for as many steps (target 1.5x)"""
    for count, gap in (20, 5), (20, 1), (1000, 7), (10_000, 8), (10_000, 3):
        X, y = clouds(count, 2, gap)
        trace = record("ho-kashyap", Dataset(X, y))
        book = partial(plain_ho_kashyap, np.ascontiguousarray(trace.dataset.normalized), trace.updates)
        ours, plain = fastest(lambda X=X, y=y: record("ho-kashyap", Dataset(X, y)), book, repeats=5)
        report(
            f"{count:,} samples, {trace.updates:,} steps, {trace.outcome}",
            f"{1000 * ours:.1f} ms",
            f"{ours / plain:.2f}x",
        )


def blas_threads(folder: Path) -> None:
    """solve ho-kashyap on 400 samples by 200 features: time with BLAS's default threads against one (target 1x)"""
    usual = {name: value for name, value in os.environ.items() if not name.endswith("_NUM_THREADS")}
    command = [BIN / "linclass", "solve", "ho-kashyap", write_csv(folder / "wide.csv", 400, 200, 1)]
    settings = usual, usual | {"OPENBLAS_NUM_THREADS": "1"}
    default, one = fastest(
        *(partial(subprocess.run, command, env=env, capture_output=True, check=True) for env in settings)
    )
    report("the whole command", f"{default:.2f} s", f"{default / one:.2f}x")


def large_files(folder: Path) -> None:
    """Large files: the whole command, and the Python API's reader against numpy.loadtxt"""
    for features in 10, 100:
        file = write_csv(folder / "large.csv", 100_000, features, 4)
        ours, numpy = fastest(partial(api.load, file), partial(np.loadtxt, file, delimiter=","), repeats=2)
        report(
            f"linclass.load, 100,000 x {features}, {file.stat().st_size / 1e6:.0f} MB",
            f"{ours:.1f} s",
            f"{ours / numpy:.1f}x",
        )
        for options in [], ["--json"]:
            cost = linclass("solve", "perceptron", file, *options)
            report(" ".join(["  solve perceptron", *options]), f"{cost.seconds:.1f} s", "", f"{cost.megabytes:.0f} MB")


def widest_margin(_: Path) -> None:
    """The linear svm on 10,000 samples by 10 features: time against scikit-learn's SVC (target 2x)"""
    for name, gap in ("much overlap", 1), ("some overlap", 4), ("thin gap", 8), ("wide gap", 14):
        X, y = clouds(10_000, 10, gap)
        cost = record("svm", Dataset(X, y)).settings.cost
        theirs = partial(SVC(kernel="linear", C=cost or 1e6).fit, X, y)
        ours, other = fastest(lambda X=X, y=y: record("svm", Dataset(X, y)), theirs, repeats=3)
        report(f"{name}, {'soft' if cost else 'hard'} margin", f"{1000 * ours:.0f} ms", f"{ours / other:.2f}x")


def ten_classes(folder: Path) -> None:
    """Ten classes of 30,000 samples by 17 features: the whole command, against reading the file alone"""
    for name, spread in ("overlapping", 1.0), ("separable", 2.5):
        file = write_classes(folder / "ten.csv", 30_000, 17, 10, spread)
        reading = partial(
            subprocess.run, [sys.executable, "-c", f"import linclass; linclass.load({str(file)!r})"], check=True
        )
        (base,) = fastest(reading, repeats=2)
        for method in "perceptron", "pseudo-inverse", "fisher", "svm", "ho-kashyap", "lms":
            cost = linclass("solve", method, file)
            report(
                f"{name}, {method}", f"{cost.seconds:.1f} s", f"{cost.seconds / base:.1f}x", f"{cost.megabytes:.0f} MB"
            )
