"""All the ways in which one student's procedure can differ from another's, and how surprising each is.

Surprise is roughly −ln of a probability, so surprises add up. A run is explained by the procedure that leaves the
least of it. A convention costs less than a slip, so a run whose every step is sound keeps its conventions; but it
is not free, so it cannot be called in to excuse a step that it fits by chance.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from linclass_core.numerics.arrays import Matrix

SLIP = 9.0
"""A row that does not follow from the one before."""
WRONG_END = 6.0
WRONG_END_WITH_FAULT = 3.0
"""A program with a bug seldom ends well."""
CONVENTION = 2.0
FAULT = 4.0
DEPARTURE = 2.0
"""What a convention costs on top, if an option asks for something else."""
HABIT = 0.5
"""A way of writing the run down, which is not worth a remark."""
NAMED_THRESHOLD = "named_threshold"
"""It is among what is stated if the student calls the bias a threshold."""
FAULTS_OF_ORDER = ("skips_first", "skips_last", "stale_test")


@dataclass(frozen=True)
class Procedure:
    # How the student's vectors map to ours.
    bias_last: bool = False
    threshold: bool = False
    """Whether the bias is written as a threshold, with the other sign."""
    swapped: bool = False
    """Whether class 2 is the positive one."""
    # The method's conventions.
    start: str = "given"
    """Or "zeros", "ones", "written" for the first row, or "unknown" for one before the first row."""
    rate: float = 1.0
    schedule: str = "given"
    """Or "constant", or "by_step" or "by_pass" for ρ/k."""
    rule: str = "single"
    order: str = "cyclic"
    ties: str = "mistake"
    rivals: str = "offending"
    targets: tuple[float, ...] = ()
    # Habits.
    has_start: bool = True
    """Whether the first row is the start."""
    rows: str = "steps"
    """Or "passes" for a row after each pass, or "numbered" for just the steps that the rows' numbers name."""
    echo: bool = False
    """Whether the last row only gives the result again."""
    carried: bool = False
    """Whether the student works on with rounded numbers."""
    inverse: tuple[str, int] = ("exact", 0)
    """Which inverse was rounded, and to how many decimals."""
    targets_ahead: bool = False
    """Whether a row has the next step's b."""
    # A bug that is in every step.
    fault: str = ""

    def ours(self, vectors: Matrix, size: int) -> Matrix:
        """The student's vectors of `size` entries, or rows of several, with the bias first and class 1 positive."""
        each = np.roll(vectors.reshape(-1, size), int(self.bias_last), axis=1)
        return np.asarray(each * self._signs(size) + 0.0).reshape(vectors.shape)

    def theirs(self, vectors: Matrix, size: int) -> Matrix:
        """The inverse of `ours`."""
        each = vectors.reshape(-1, size) * self._signs(size) + 0.0
        return np.roll(each, -int(self.bias_last), axis=1).reshape(vectors.shape)

    def _signs(self, size: int) -> Matrix:
        signs = np.append(-1.0 if self.threshold else 1.0, np.ones(size - 1))
        return -signs if self.swapped else signs


OPTIONS = {
    "bias_last": ("book",),
    "threshold": (),
    "swapped": ("classes",),
    "start": ("start",),
    "rate": ("rate",),
    "schedule": ("rate",),
    "rule": ("rule",),
    "order": ("order", "picks"),
    "ties": ("ties",),
    "rivals": ("rivals",),
    "targets": ("targets",),
}
"""The fields that are conventions, and the options that settle each. Only a worksheet settles ties."""
HABITS = ("has_start", "rows", "echo", "carried", "inverse", "targets_ahead")


def arrangements(given: Procedure, swapped: bool = True, threshold: bool = True) -> list[Procedure]:
    """The ways to write one set of weights, the likeliest first."""
    signs = [given.threshold, not given.threshold] if threshold else [given.threshold]
    ways = product(signs, {False, swapped}, (given.bias_last, not given.bias_last))
    return [replace(given, threshold=sign, swapped=side, bias_last=place) for sign, side, place in ways]


def changes(procedure: Procedure, given: Procedure) -> list[str]:
    return [name for name in OPTIONS if getattr(procedure, name) != getattr(given, name)]


def surprise(procedure: Procedure, given: Procedure, stated: Collection[str]) -> float:
    """Of the procedure itself, before any row is looked at. `stated` names the options that the user gave."""
    total = HABIT * sum(getattr(procedure, name) != getattr(given, name) for name in HABITS)
    for name in changes(procedure, given):
        total += CONVENTION + DEPARTURE * any(option in stated for option in OPTIONS[name])
    if procedure.rate != given.rate:
        # Some long number would explain almost any single step.
        total += {1: 0.0, 2: 1.5}.get(min(_digits(procedure.rate), _digits(1 / procedure.rate) + 1), 7.5)
    total += {"written": 0.5, "unknown": 1.0}.get(procedure.start, 0.0)
    total += CONVENTION * (procedure.rows != "steps")
    total += 1.5 * (procedure.order in ("reversed", "alternating", "worst"))
    # A bias of the other sign is less often a threshold than a bug.
    total += (FAULT + HABIT - CONVENTION) * (procedure.threshold and NAMED_THRESHOLD not in stated)
    if procedure.fault:
        # A short run in random order often looks as if it left one sample out.
        total += FAULT + 3 * (procedure.fault.startswith("skips") and "order" not in stated)
    return total


def _digits(value: float) -> int:
    return len(f"{value:.8e}".partition("e")[0].replace(".", "").rstrip("0"))
