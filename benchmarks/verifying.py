"""How often `linclass verify` finds the right step and cause, and how long it takes."""

import sys
from collections import Counter
from pathlib import Path

import numpy as np

import linclass
from linclass.marking import verify
from measure import clouds, fastest

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from marking.programs import PERCEPTRONS
from marking.trials import PROGRAMS, SHOWS, random_data, steps_of, trial

SEEDS = range(3000, 3025)


def marking_rates(folder: Path) -> None:
    """The programs in tests/marking on random data, with and without their bugs."""
    print("| Output | Right runs | Accepted | Runs with a bug | Found | Right step | Right step and cause |")
    for name, show in SHOWS.items():
        counts: Counter[str] = Counter()
        for seed in SEEDS:
            X, labels = random_data(seed)
            for program, (causes, _) in PROGRAMS.items():
                right, wrong = (trial(program, X, labels, show, bug, folder) for bug in (False, True))
                if right.is_finished:
                    counts.update(right=1, accepted=right.mark.is_right)
                if right.is_finished and wrong.step is not None:
                    is_step = wrong.mark.step == wrong.step
                    counts.update(wrong=1, found=not wrong.mark.is_right, step=is_step)
                    counts.update(cause=is_step and wrong.mark.cause in causes)
        shares = " | ".join(f"{counts[key] / counts['wrong']:.1%}" for key in ("found", "step", "cause"))
        accepted = counts["accepted"] / counts["right"]
        print(f"| {name} | {counts['right']} | {accepted:.1%} | {counts['wrong']} | {shares} |")


def marking_speed(folder: Path) -> None:
    """A run of 10,000 steps and a class of 200 files, beside the time to solve and to load the numbers."""
    X, labels = clouds(1000, 10, gap=2)
    rows = linclass.solve("perceptron", X, labels).path.copy()
    np.savetxt(folder / "right.csv", rows, "%.4f", ",")
    rows[9000, 3] += 1
    np.savetxt(folder / "wrong.csv", np.roll(rows, -1, axis=1), "%.4f", ",")
    plain, right, wrong = fastest(
        lambda: (linclass.solve("perceptron", X, labels), np.loadtxt(folder / "right.csv", delimiter=",")),
        lambda: verify("perceptron", X, labels, run=folder / "right.csv"),
        lambda: verify("perceptron", X, labels, run=folder / "wrong.csv"),
        repeats=2,
    )
    print(f"10,000 steps on 1,000 × 10: {plain:.2f} s to solve and load")
    print(
        f"  right: {right:.1f} s ({right / plain:.0f}x); bias last, slip at 9,000: {wrong:.1f} s ({wrong / plain:.0f}x)"
    )

    dataset, files = linclass.load("textbook"), []
    for k, program in enumerate(list(PERCEPTRONS) * 20):
        files.append(folder / f"{k}.txt")
        text, *_ = steps_of(program, dataset.samples, dataset.labels, SHOWS["4 decimals"], bug=k // 10 % 4 == 0)
        files[-1].write_text(text, encoding="utf-8")
    (seconds,) = fastest(lambda: verify("perceptron", dataset, run=files), repeats=1)
    print(f"200 files on textbook, 180 with other conventions and 50 with a bug: {seconds:.1f} s")
