"""Widrow-Hoff as students write it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from linclass_core.analysis.marking.by_sample import BATCH_RULES, BySample
from linclass_core.analysis.marking.model import Convention, State
from linclass_core.analysis.marking.perceptron import faulty_rows
from linclass_core.analysis.marking.procedure import Procedure
from linclass_core.analysis.marking.written import by_hand
from linclass_core.numerics.arrays import Indices, Mask, Matrix, Vector


class Lms(BySample):
    faults = (
        "not_negated",
        "bias_not_negated",
        "bias_fixed",
        "subtracted",
        "added_unnegated",
        "zero_targets",
        "mistakes_only",
        "thresholded",
        "bias_without_rate",
        "stale_test",
        "skips_last",
        "skips_first",
    )

    def procedure(self, plain: Procedure) -> Procedure:
        return replace(plain, rate=self.settings.rate, targets=self.settings.targets)

    def rate(self, procedure: Procedure, state: State) -> float:
        # The default rate decays in a way of our own, which no student's other rate follows.
        if procedure.schedule == "given" and procedure.rate == self.settings.rate:
            return float(self.settings.rate_at(state.step))
        return super().rate(procedure, state)

    def due(self, procedure: Procedure, weights: Vector, samples: Indices) -> tuple[Mask, Mask]:
        everyone = np.ones(len(samples), dtype=bool)
        return everyone, everyone

    def directions(self, procedure: Procedure, weights: Vector, samples: Indices) -> Matrix:
        fault = "not_negated" if procedure.fault == "added_unnegated" else procedure.fault
        return faulty_rows(self.dataset.normalized[samples], self.dataset.labels[samples], fault)

    def targets(self, procedure: Procedure, samples: Indices) -> Vector:
        targets = np.array(procedure.targets)
        return targets[samples] if len(targets) > 1 else np.full(len(samples), targets[0])

    def sizes(self, procedure: Procedure, state: State, samples: Indices) -> Iterator[Vector]:
        fault, labels, b = procedure.fault, self.dataset.labels[samples], self.targets(procedure, samples)
        a = state.tested if fault == "stale_test" and state.tested is not None else state.weights
        scores = faulty_rows(self.dataset.normalized[samples], labels, fault) @ a
        if fault == "thresholded":
            scores = np.where(scores * labels >= 0, labels, -labels)
        errors = (b * (labels > 0) if fault == "zero_targets" else b) - scores
        if fault == "mistakes_only":
            errors *= scores <= 0
        rate, decimals = self.rate(procedure, state), self.written.decimals
        yield rate * errors
        if procedure.carried:
            yield rate * by_hand(errors, decimals)
            yield by_hand(rate * errors, decimals)
            yield by_hand(rate * by_hand(errors, decimals), decimals)

    def choices(self, procedure: Procedure) -> dict[str, Sequence[Any]]:
        schedules = ["by_step", "by_pass", "constant"] if self.settings.decay else ["by_step", "by_pass"]
        return super().choices(procedure) | {
            "schedule": schedules,
            "rule": ["single", *BATCH_RULES],
            "targets": [(1.0,)],
        }

    @cached_property
    def _scale(self) -> Matrix:
        """‖Rv‖ = ‖Yv‖, over the length of b."""
        length = np.linalg.norm(self.targets(self.given, self.everyone))
        R: Matrix = np.asarray(np.linalg.qr(self.dataset.normalized, mode="r"))
        return R / float(length)

    def stops(self, procedure: Procedure, state: State) -> bool:
        gap = self._scale @ (state.weights - self.trace.details["least_squares_weights"])
        return bool(gap @ gap < self.settings.tolerance**2)

    def other_stop(self, procedure: Procedure, last: Sequence[State]) -> Convention | None:
        """LMS never arrives, so most programs make a number of passes, or wait for a tiny step."""
        steps, options = last[-1].step, ("tolerance", "max_steps")
        passes, left = (steps, 0) if procedure.rule in BATCH_RULES else divmod(steps, len(self.dataset))
        if passes and not left:
            return Convention("stop_passes", passes, options)
        if steps and steps % 50 == 0:
            return Convention("stop_count", steps, options)
        if len(last) > 1 and np.linalg.norm(last[-1].weights - last[-2].weights) < 1e-3:
            return Convention("stop_small_step", None, options)
        return None
