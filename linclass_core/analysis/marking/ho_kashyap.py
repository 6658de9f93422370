"""Ho-Kashyap as students write it. Its step 0 is the pseudo-inverse method."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from linclass_core.analysis.marking.model import Convention, Model, State
from linclass_core.analysis.marking.perceptron import faulty_rows
from linclass_core.analysis.marking.procedure import Procedure
from linclass_core.analysis.marking.written import Rounded, by_hand, short_forms
from linclass_core.methods.ho_kashyap import raised
from linclass_core.numerics.arrays import Matrix, Vector
from linclass_core.numerics.pseudo_inverse import scaled_pinv

FAULTS_OF_THE_FIT = ("not_negated", "bias_not_negated", "transposed", "no_bias", "zero_targets", "elementwise")
BY_HAND = 20
"""The most samples for which somebody would round an inverse and work on with it."""
TOLERANCES = 10.0 ** -np.arange(2, 11)


class HoKashyap(Model):
    faults = (
        *FAULTS_OF_THE_FIT,
        "targets_fall",
        "absolute_error",
        "error_reversed",
        "targets_lowered",
        "stale_targets",
        "targets_reset",
        "targets_replaced",
        "accumulated",
    )

    def procedure(self, plain: Procedure) -> Procedure:
        return replace(plain, rate=getattr(self.settings, "rate", 1.0), targets=self.settings.targets)

    def opened(self, procedure: Procedure) -> Procedure:
        """The start takes some working out, so a first row that is not step 1 is a start that went wrong."""
        start, rows = self.start(procedure), self.rows(procedure)
        is_step_1 = rows.fits(0, next(self.steps(procedure, start, 0)).weights)
        return replace(procedure, has_start=rows.fits(0, start.weights) or not is_step_1)

    @cached_property
    def written_targets(self) -> Rounded | None:
        return None if self.written.targets is None else self.written.targets.with_noise(0.0)

    @cached_property
    def _inverses(self) -> dict[tuple[str, tuple[str, int]], tuple[Matrix, Matrix]]:
        return {("", ("exact", 0)): (self.dataset.normalized, scaled_pinv(self.dataset).matrix)}

    def matrices(self, procedure: Procedure) -> tuple[Matrix, Matrix]:
        """Y and Y⁺, as the student has them."""
        fault = procedure.fault if procedure.fault in FAULTS_OF_THE_FIT else ""
        if (fault, procedure.inverse) not in self._inverses:
            Y, (which, decimals) = faulty_rows(self.dataset.normalized, self.dataset.labels, fault), procedure.inverse
            Y_plus = np.linalg.pinv(Y)
            if which == "pseudo_inverse":
                Y_plus = by_hand(Y_plus, decimals)
            if which == "normal_matrix":
                Y_plus = by_hand(Y_plus @ Y_plus.T, decimals) @ Y.T
            if fault == "transposed":
                Y_plus = Y.T
            if fault == "elementwise":
                Y_plus = 1 / (Y.T @ Y) @ Y.T
            self._inverses[fault, procedure.inverse] = Y, Y_plus
        return self._inverses[fault, procedure.inverse]

    def first_targets(self, procedure: Procedure) -> Vector:
        b = np.full(len(self.dataset), procedure.targets)
        return np.asarray(b * self.dataset.in_first if procedure.fault == "zero_targets" else b)

    def errors(self, procedure: Procedure, state: State) -> Vector:
        return np.asarray(self.matrices(procedure)[0] @ state.weights - state.targets)

    def start(self, procedure: Procedure) -> State:
        b, given = self.first_targets(procedure), getattr(self.settings, "start", None)
        fitted = np.array(given) if given and procedure.start != "fitted" else self.matrices(procedure)[1] @ b
        return State(self.first_weights(procedure, fitted), targets=b)

    def next_targets(self, procedure: Procedure, state: State) -> tuple[Vector, Vector | float]:
        """The next b, and how far from it the student's may be."""
        b, e = state.targets, self.errors(procedure, state)
        rate = procedure.rate / (state.step + 1 if procedure.schedule == "by_step" else 1)
        match procedure.fault:
            case "targets_fall":
                return b + rate * e, 0.0
            case "absolute_error":
                return b + rate * np.abs(e), 0.0
            case "error_reversed":
                return raised(b, -e, rate), 0.0
            case "targets_lowered":
                return raised(b, e, -rate), 0.0
            case "targets_reset":
                return raised(self.first_targets(procedure), e, rate), 0.0
            case "targets_replaced":
                return raised(0 * b, e, rate), 0.0
        b = raised(b, e, rate)
        if not procedure.carried:
            return b, 0.0
        # A raised target takes on the rounding of e and its own, and keeps a part of its earlier error.
        decimals = self.written.decimals
        rounding = 2 * rate * np.abs(by_hand(e, decimals) - e) + np.abs(by_hand(b, decimals) - b)
        return b, np.where(
            e > -state.target_doubt, abs(1 - 2 * rate) * state.target_doubt + rounding, state.target_doubt
        )

    def steps(self, procedure: Procedure, state: State, row: int) -> Iterator[State]:
        (b, doubt), Y_plus = self.next_targets(procedure, state), self.matrices(procedure)[1]
        a = Y_plus @ (state.targets if procedure.fault == "stale_targets" else b)
        if procedure.fault == "accumulated":
            a += state.weights
        weights_doubt = np.abs(Y_plus) @ doubt if isinstance(doubt, np.ndarray) else 0.0
        yield State(a, state.step + 1, targets=b, doubt=weights_doubt, target_doubt=doubt)

    def targets_fit(self, procedure: Procedure, state: State, row: int) -> bool:
        written = self.written_targets
        if written is None or row >= len(written):
            return True
        if not procedure.targets_ahead:
            return written.fits(row, state.targets, state.target_doubt)
        bases = [state, super().as_written(procedure, state, row)] if procedure.carried else [state]
        return any(written.fits(row, *self.next_targets(procedure, base)) for base in bases)

    def fits(self, procedure: Procedure, state: State, row: int) -> bool:
        return super().fits(procedure, state, row) and self.targets_fit(procedure, state, row)

    def as_written(self, procedure: Procedure, state: State, row: int) -> State:
        state, written, own = (
            super().as_written(procedure, state, row),
            self.written_targets,
            row - procedure.targets_ahead,
        )
        if written is None or not 0 <= own < len(written):
            return state
        return replace(state, targets=written.values[own], target_doubt=0.0)

    def choices(self, procedure: Procedure) -> dict[str, Sequence[Any]]:
        is_by_hand = self.written.is_rounded and len(self.dataset) <= BY_HAND
        return {
            "rate": self._rates(procedure),
            "schedule": ["by_step"],
            "targets": self._targets(procedure),
            "start": ["fitted"] if getattr(self.settings, "start", None) else [],
            "inverse": [(which, k) for which in ("pseudo_inverse", "normal_matrix") for k in (2, 3, 4) if is_by_hand],
            "targets_ahead": [] if self.written_targets is None else [True],
        }

    def _rates(self, procedure: Procedure) -> list[float]:
        """The usual ones, and that at which the first step leads to its row. The step is linear in the rate."""
        start, rows = self.start(procedure), self.rows(procedure)
        at_0, at_1 = (next(self.steps(replace(procedure, rate=rate), start, 0)).weights for rate in (0.0, 1.0))
        # A row that repeats the start is a bug's doing, and says nothing of the rate.
        moved = (row for row in range(min(len(rows), 3)) if not rows.fits(row, start.weights))
        reached, direction = rows.values[next(moved, 0)], at_1 - at_0
        estimated = short_forms(abs((reached - at_0) @ direction / (direction @ direction)))
        return [rate for rate in dict.fromkeys([*estimated[:3], 1.0, 0.5, 0.25, 0.1]) if rate <= 1]

    def _targets(self, procedure: Procedure) -> list[tuple[float, ...]]:
        """All ones, the same at another scale, those that give Fisher's direction, or the student's own."""
        unit, first = self.matrices(procedure)[1].sum(axis=1), self.dataset.in_first
        scales = short_forms(float(self.rows(procedure).values[0] @ unit / (unit @ unit)))[:2]
        found: list[tuple[float, ...]] = [(scale,) for scale in dict.fromkeys([1.0, *scales])]
        found.append(tuple((1 / np.where(first, first.mean(), 1 - first.mean())).tolist()))
        if self.written_targets is not None and (self.written_targets.values[0] > 0).all() and procedure.has_start:
            own = self.written_targets.values[0].tolist()
            found.append(tuple(own[:1] if len(set(own)) == 1 else own))
        return found

    def _is_solution(self, procedure: Procedure, state: State) -> bool:
        if procedure.fault:
            return bool((self.matrices(procedure)[0] @ state.weights).min() > 0)
        return not self.dataset.mistakes(self._inverse_tidy(state))

    def _inverse_tidy(self, state: State) -> Vector:
        """With exactly 0 where the terms of Y⁺b cancel."""
        size = state.targets.max() * np.abs(self.matrices(self.given)[1]).sum(axis=1)
        return np.where(np.abs(state.weights) > 1e-14 * size, state.weights, 0.0)

    def stops(self, procedure: Procedure, state: State) -> bool:
        e, tolerance = self.errors(procedure, state), self.settings.tolerance
        if self.trace.separable:
            is_close = self.settings.stop == "separated" or np.abs(e).max() < tolerance
            return bool(is_close) and self._is_solution(procedure, state)
        is_fitted = (
            state.step > 0 or procedure.start == "fitted" or (procedure.start == "given" and not self.settings.start)
        )
        return is_fitted and bool(e.max() <= tolerance * min(1, -e.min()))

    def other_stop(self, procedure: Procedure, last: Sequence[State]) -> Convention | None:
        """No rule makes it right to stop short of a solution that exists."""
        solved = [self._is_solution(procedure, state) for state in last]
        if self.trace.separable and not solved[-1]:
            return None
        options = ("stop", "tolerance", "max_steps")
        if solved[-1] and not any(solved[:-1]):
            return Convention("stop_separated", None, options)
        errors = np.array([self.errors(procedure, state) for state in last])
        # Duda tests e only after the step that it leads to, so a run may end one step after it is small.
        if tolerance := _crossed(np.abs(errors).max(axis=1) if solved[-1] else errors.max(axis=1)):
            is_as_asked = tolerance == self.settings.tolerance and self.settings.stop == "tolerance"
            return Convention(
                "stop_late" if is_as_asked else "stop_tolerance", tolerance, () if is_as_asked else options
            )
        moves = np.diff([state.targets for state in last], axis=0), np.diff([state.weights for state in last], axis=0)
        for name, vectors in ("stop_length", errors), *(("stop_change", move) for move in moves):
            if tolerance := _crossed(np.linalg.norm(vectors[-2:], axis=1)):
                return Convention(name, tolerance, options)
        if not solved[-1] and self.written.is_rounded and self._looks_stuck(errors):
            return Convention("stop_rounded", None, options)
        has_moved = errors[-1].max() > 0 or solved[-1]
        if has_moved and last[-1].step > 1 and (last[-1].step + 1) % 50 <= 1:
            return Convention("stop_count", last[-1].step, options)
        return None

    def _looks_stuck(self, errors: Matrix) -> bool:
        """Whether e ≤ 0 holds in the student's digits for the first time."""
        is_stuck = by_hand(errors, self.written.decimals).max(axis=1) <= 0
        return bool(is_stuck[-1] and not is_stuck[:-1].any())


def _crossed(sizes: Vector) -> float | None:
    """A round tolerance that these sizes fall below, with one of the last two."""
    for before, after in zip(sizes[-3:-1], sizes[-3:][1:], strict=False):
        for tolerance in TOLERANCES:
            if after < tolerance <= before:
                return float(tolerance)
    return None
