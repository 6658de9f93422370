"""The perceptron as students write it, for two classes and for several."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from linclass_core.analysis.marking.by_sample import BySample
from linclass_core.analysis.marking.model import Convention, State
from linclass_core.analysis.marking.procedure import Procedure
from linclass_core.analysis.marking.written import by_hand
from linclass_core.numerics.arrays import Indices, Mask, Matrix, Vector

TIE = 1e-11
"""A score this close to the margin, beside its terms, is on it by hand. A long run drifts more than one sum does."""


def faulty_rows(Y: Matrix, labels: Indices, fault: str) -> Matrix:
    """The rows of Y as a student with this bug has them."""
    if fault == "not_negated":
        return np.asarray(Y * labels[:, None])
    if fault == "bias_not_negated":
        return np.column_stack([Y[:, 0] * labels, Y[:, 1:]])
    if fault == "no_bias":
        return np.column_stack([np.zeros(len(Y)), Y[:, 1:]])
    return Y


class ErrorCorrecting(BySample):
    def procedure(self, plain: Procedure) -> Procedure:
        settings = self.settings
        order = "any" if settings.order == "random" else settings.order
        return replace(plain, rate=settings.rate, rule=getattr(settings, "rule", "single"), order=order)

    @property
    def can_overrun(self) -> bool:
        return False

    @property
    def is_endless(self) -> bool:
        return not self.trace.separable

    @cached_property
    def _largest(self) -> Vector:
        return np.asarray(np.abs(self.dataset.augmented).max(axis=0))

    def terms(self, procedure: Procedure, weights: Matrix) -> Matrix:
        """How large the numbers were that added up to each weight."""
        return np.asarray(np.abs(weights) + procedure.rate * self._largest)

    def has_inexact_sums(self, procedure: Procedure) -> bool:
        """Whether floating point can turn a tie into a tiny number of either sign."""
        return bool((np.append(self.dataset.samples, procedure.rate) * 1024 % 1).any())

    def choices(self, procedure: Procedure) -> dict[str, Sequence[Any]]:
        found = super().choices(procedure)
        found["order"] = ["restart", *found["order"]] if found["order"] else []
        found["ties"] = ["passes", "first", "second"]
        if self.has_inexact_sums(procedure):
            found["ties"] = [*found["ties"], "floating"]
        return found


class Perceptron(ErrorCorrecting):
    faults = (
        "added_unnegated",
        "not_negated",
        "bias_not_negated",
        "bias_fixed",
        "always",
        "subtracted",
        "reversed_test",
        "bias_subtracted",
        "bias_without_rate",
        "bias_untested",
        "second_ignored",
        "replaced",
        "truncated",
        "skips_last",
        "skips_first",
        "stale_test",
    )

    def scores(self, procedure: Procedure, weights: Vector, samples: Indices) -> Vector:
        """aᵀy, with exactly the margin for a tie."""
        fault = "no_bias" if procedure.fault == "bias_untested" else procedure.fault
        Y = faulty_rows(self.dataset.normalized[samples], self.dataset.labels[samples], fault)
        scores, margin = Y @ weights, self.settings.margin
        return np.where(np.abs(scores - margin) <= TIE * (np.abs(Y) @ self.terms(procedure, weights)), margin, scores)

    def due(self, procedure: Procedure, weights: Vector, samples: Indices) -> tuple[Mask, Mask]:
        over = self.scores(procedure, weights, samples) - self.settings.margin
        if procedure.fault == "reversed_test":
            over = -over
        must = over < 0
        if procedure.rule != "relaxation" and procedure.ties not in ("passes", "floating"):
            # A tie that goes to one class is a mistake for the other.
            spared = {"first": 1, "second": -1}.get(procedure.ties, 0)
            must |= (over == 0) & (self.dataset.labels[samples] != spared)
        if procedure.fault == "always":
            must[:] = True
        if procedure.fault == "second_ignored":
            must &= self.dataset.in_first[samples]
        if procedure.order == "worst" and must.any():
            must &= over == over.min()
        if procedure.ties != "floating":
            return must, must
        # Weights of 0 score exactly 0, in floating point too.
        return must if weights.any() else over <= 0, must | (over == 0)

    def steps(self, procedure: Procedure, state: State, row: int) -> Iterator[State]:
        # The worst sample is the worst of all, so they are not tested a few at a time.
        return super().steps(procedure, replace(state, position=None) if procedure.order == "worst" else state, row)

    def directions(self, procedure: Procedure, weights: Vector, samples: Indices) -> Matrix:
        fault = "not_negated" if procedure.fault == "added_unnegated" else procedure.fault
        return faulty_rows(self.dataset.normalized[samples], self.dataset.labels[samples], fault)

    def sizes(self, procedure: Procedure, state: State, samples: Indices) -> Iterator[Vector]:
        rate = self.rate(procedure, state)
        if procedure.rule == "relaxation":
            short = self.settings.margin - self.scores(procedure, state.weights, samples)
            lengths = np.square(self.dataset.normalized[samples]).sum(axis=1)
            yield rate * short / lengths
            if procedure.carried:
                for each in short, by_hand(short, self.written.decimals):
                    yield by_hand(rate * each / lengths, self.written.decimals)
        elif procedure.ties == "half":
            yield np.where(self.scores(procedure, state.weights, samples) == self.settings.margin, rate / 2, rate)
        else:
            yield np.full(len(samples), rate)

    def choices(self, procedure: Procedure) -> dict[str, Sequence[Any]]:
        found = super().choices(procedure)
        found["order"] = [*found["order"], "worst"] if found["order"] else []
        if procedure.rule == "relaxation":
            return found | {"ties": [], "rate": [rate for rate in found["rate"] if rate <= 2]}
        return found | {"ties": [*found["ties"], "half"], "rule": ["single", "batch", "mean"]}

    @property
    def can_overrun(self) -> bool:
        return bool(self.settings.rule == "relaxation")

    def stops(self, procedure: Procedure, state: State) -> bool:
        if procedure.rule == "relaxation" and not procedure.fault:
            return state.step >= len(self.settings.picks) and not self.dataset.mistakes(state.weights)
        return super().stops(procedure, state)

    def other_stop(self, procedure: Procedure, last: Sequence[State]) -> Convention | None:
        if procedure.rule == "relaxation" and not self.dataset.mistakes(last[-1].weights):
            return Convention("stop_near_margin")
        return None


class Machine(ErrorCorrecting):
    """Its weights are the rows of the machine, one after another."""

    faults = (
        "rivals_kept",
        "own_kept",
        "bias_fixed",
        "always",
        "subtracted",
        "bias_without_rate",
        "truncated",
        "skips_last",
        "skips_first",
    )

    def procedure(self, plain: Procedure) -> Procedure:
        return replace(super().procedure(plain), rivals=self.settings.rivals)

    def leads(self, procedure: Procedure, weights: Vector, samples: Indices) -> Matrix:
        """By how much each sample's own score exceeds each rival's; exactly 0 for a tie."""
        W, Y = weights.reshape(-1, self.size), self.dataset.vectors[samples]
        each, own = np.arange(len(samples)), self.dataset.labels[samples] - 1
        scores = Y @ W.T
        leads = scores[each, own, None] - scores
        near = TIE * (np.abs(Y) @ self.terms(procedure, W).max(axis=0))[:, None]
        leads = np.where(np.abs(leads) <= near, 0.0, leads)
        leads[each, own] = np.inf
        # Rivals that tie by hand must be equal here too.
        least = leads.min(axis=1, keepdims=True)
        return np.where(leads - least <= near, least, leads)

    def offenders(self, procedure: Procedure, weights: Vector, samples: Indices) -> Mask:
        leads = self.leads(procedure, weights, samples)
        after_own = np.arange(1, leads.shape[1] + 1) > self.dataset.labels[samples, None]
        counted = {"passes": False, "first": ~after_own, "second": after_own}.get(procedure.ties, True)
        return np.asarray((leads < 0) | ((leads == 0) & counted))

    def due(self, procedure: Procedure, weights: Vector, samples: Indices) -> tuple[Mask, Mask]:
        may = np.asarray(self.offenders(procedure, weights, samples).any(axis=1) | (procedure.fault == "always"))
        if procedure.ties == "floating" and weights.any():
            return self.leads(procedure, weights, samples).min(axis=1) < 0, may
        return may, may

    def directions(self, procedure: Procedure, weights: Vector, samples: Indices) -> Matrix:
        leads, losers = self.leads(procedure, weights, samples), self.offenders(procedure, weights, samples)
        each, own = np.arange(len(samples)), self.dataset.labels[samples] - 1
        if procedure.rivals == "all":
            losers = np.isfinite(leads)
        # A sample that passes has no offender. A student who corrects it all the same lowers its nearest rival.
        alone = ~losers.any(axis=1) | (procedure.rivals == "top")
        last = leads.shape[1] - 1
        top = last - leads[:, ::-1].argmin(axis=1) if procedure.ties == "second" else leads.argmin(axis=1)
        losers[alone] = np.arange(last + 1) == top[alone, None]
        multiples = -1.0 * losers * (procedure.fault != "rivals_kept")
        multiples[each, own] = (losers.sum(axis=1) if procedure.rivals == "each" else 1) * (
            procedure.fault != "own_kept"
        )
        changes = multiples[:, :, None] * self.dataset.vectors[samples][:, None, :]
        return np.asarray(changes.reshape(len(samples), len(weights)))

    def choices(self, procedure: Procedure) -> dict[str, Sequence[Any]]:
        return super().choices(procedure) | {"rivals": ["offending", "top", "all", "each"], "rule": ["single", "batch"]}
