"""What the perceptron, the machine and LMS share: samples come up in some order, and each that is due changes a."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from math import log
from typing import Any

import numpy as np

from linclass_core.analysis.marking.model import Model, State
from linclass_core.analysis.marking.procedure import Procedure
from linclass_core.analysis.marking.written import short_forms
from linclass_core.numerics.arrays import Indices, Mask, Matrix, Vector

BATCH_RULES = ("batch", "mean")
NEAR = 64
"""So many samples are tested before all the rest, since the next mistake is seldom far."""


class BySample(Model):
    @abstractmethod
    def due(self, procedure: Procedure, weights: Vector, samples: Indices) -> tuple[Mask, Mask]:
        """Which of these samples must change the weights, and which may."""

    @abstractmethod
    def directions(self, procedure: Procedure, weights: Vector, samples: Indices) -> Matrix:
        """What each of these samples would add, but for the size of the step."""

    def sizes(self, procedure: Procedure, state: State, samples: Indices) -> Iterator[Vector]:
        """The size of each sample's step; then, for a student who rounds on the way, other values for it."""
        yield np.full(len(samples), self.rate(procedure, state))

    def rate(self, procedure: Procedure, state: State) -> float:
        return procedure.rate / {"by_step": state.step + 1, "by_pass": state.passes}.get(procedure.schedule, 1)

    @cached_property
    def everyone(self) -> Indices:
        return np.arange(len(self.dataset))

    @cached_property
    def sequences(self) -> dict[str, Indices]:
        """The orders in which a pass may take the samples."""
        classes = self.dataset.labels * (-1 if self.dataset.labels.min() < 0 else 1)
        grouped = np.argsort(classes, kind="stable")
        place_in_class = self.everyone - np.searchsorted(classes[grouped], classes[grouped])
        alternating = grouped[np.argsort(place_in_class, kind="stable")]
        return {"reversed": self.everyone[::-1], "grouped": grouped, "alternating": alternating}

    def start(self, procedure: Procedure) -> State:
        weights = self.first_weights(procedure, np.ravel(self.trace.path[0]))
        if procedure.start == "unknown":
            return State(weights, step=1, position=None, tested=weights)
        return State(weights, tested=weights)

    def steps(self, procedure: Procedure, state: State, row: int) -> Iterator[State]:
        if procedure.rule in BATCH_RULES:
            yield from self._all_at_once(procedure, state)
        elif procedure.order == "any" or state.position is None:
            if not (picked := list(self._picked(procedure, state))):
                yield from self.nearest(procedure, state, row, self.due(procedure, state.weights, self.everyone)[1])
            yield from picked
        else:
            yield from self._picked(procedure, state)
            if not self._has_pick(procedure, state):
                yield from self._in_turn(procedure, state)

    def nearest(self, procedure: Procedure, state: State, row: int, among: Mask) -> Iterator[State]:
        """The step by whichever of some samples comes nearest to the row."""
        samples = np.flatnonzero(among)
        if len(samples):
            sizes = next(self.sizes(procedure, state, samples))
            reached = state.weights + sizes[:, None] * self.directions(procedure, state.weights, samples)
            i = int(samples[np.abs(reached - self.rows(procedure).values[row]).sum(axis=1).argmin()])
            places = np.flatnonzero(self._sequence(procedure) == i)
            position = int(places[0]) + 1 if len(places) and procedure.order != "restart" else 0
            yield from self._by(procedure, replace(state, position=position), i, log(len(samples)))

    def _has_pick(self, procedure: Procedure, state: State) -> bool:
        return procedure.order == self.given.order and state.step < len(getattr(self.settings, "picks", ()))

    def _picked(self, procedure: Procedure, state: State) -> Iterator[State]:
        if self._has_pick(procedure, state):
            pick = self.settings.picks[state.step]
            if self.due(procedure, state.weights, np.array([pick - 1]))[1].all():
                yield from self._by(procedure, replace(state, position=pick), pick - 1)

    def _sequence(self, procedure: Procedure) -> Indices:
        sequence = self.sequences.get(procedure.order, self.everyone)
        return sequence[procedure.fault == "skips_first" : len(sequence) - (procedure.fault == "skips_last")]

    def _in_turn(self, procedure: Procedure, state: State) -> Iterator[State]:
        sequence, weights = self._sequence(procedure), state.weights
        here = 0 if procedure.order == "restart" else state.position or 0
        tested = state.tested if procedure.fault == "stale_test" and state.tested is not None else weights
        for begin, end, wraps in (here, here + NEAR, False), (here + NEAR, None, False), (0, None, True):
            if wraps:
                tested, state = weights, replace(state, passes=state.passes + 1, tested=weights)
            samples = sequence[begin:end]
            if not len(samples):
                continue
            must, may = self.due(procedure, tested, samples)
            for place in np.flatnonzero(may).tolist():
                after = replace(state, position=begin + place + 1)
                yield from self._by(procedure, after, int(samples[place]), 0.0 if must[place] else log(2))
                if must[place]:
                    return

    def _by(self, procedure: Procedure, state: State, i: int, surprise: float = 0.0) -> Iterator[State]:
        sample = self.everyone[i : i + 1]
        direction = self.directions(procedure, state.weights, sample)[0]
        for (size,) in self.sizes(procedure, state, sample):
            weights = self._added(procedure, state.weights, size * direction)
            yield State(weights, state.step + 1, state.position, state.passes, (i,), size, surprise, state.tested)

    def _all_at_once(self, procedure: Procedure, state: State) -> Iterator[State]:
        must, may = self.due(procedure, state.weights, self.everyone)
        for due in (may,) if (must == may).all() else (may, must):
            if len(samples := np.flatnonzero(due)):
                sizes = next(self.sizes(procedure, state, samples)) / (len(samples) if procedure.rule == "mean" else 1)
                change = sizes @ self.directions(procedure, state.weights, samples)
                weights = self._added(procedure, state.weights, change)
                yield State(weights, state.step + 1, 0, state.passes + 1, tuple(samples.tolist()), sizes[0])

    def _added(self, procedure: Procedure, weights: Vector, change: Vector) -> Vector:
        match procedure.fault:
            case "subtracted":
                return weights - change
            case "replaced":
                return change
            case "truncated":
                return np.trunc(weights + change)
            case "bias_fixed":
                change[:: self.size] = 0
            case "bias_subtracted":
                change[:: self.size] *= -1
            case "bias_without_rate":
                change[:: self.size] /= procedure.rate
        return weights + change

    def stops(self, procedure: Procedure, state: State) -> bool:
        if procedure.fault == "always":
            procedure = replace(procedure, fault="")
        return not self.due(procedure, state.weights, self._sequence(procedure))[0].any()

    def choices(self, procedure: Procedure) -> dict[str, Sequence[Any]]:
        others = [name for name, sequence in self.sequences.items() if (sequence != self.everyone).any()]
        is_batch = procedure.rule in BATCH_RULES
        return {
            "rate": self.rates(procedure),
            "schedule": ["by_step", "by_pass"],
            "order": [] if is_batch else ["cyclic", *others, "any"],
            "rows": [] if is_batch or procedure.order in ("any", "restart") else ["passes"],
        }

    def rates(self, procedure: Procedure) -> list[float]:
        """Those at which a step leads to one of the first rows."""
        rows, unit = self.rows(procedure), replace(procedure, rate=1.0)
        found: list[float] = []
        start = self.start(procedure)
        for row in range(min(len(rows), 3)):
            state = self.as_written(procedure, start, row - 1) if row else start
            samples = np.flatnonzero(self.due(procedure, state.weights, self.everyone)[1])
            sizes = next(self.sizes(unit, state, samples))
            changes = sizes[:, None] * self.directions(unit, state.weights, samples)
            if procedure.rule in BATCH_RULES:
                changes = changes.sum(axis=0, keepdims=True) / (max(len(samples), 1) if procedure.rule == "mean" else 1)
            # Several bugs concern the bias alone, so the rate is read from the features.
            features = np.arange(changes.shape[1]) % self.size > 0
            changes, change = changes[:, features], (rows.values[row] - state.weights)[features]
            slack = (rows.slack[row] + (rows.slack[row - 1] if row else 0))[features]
            estimates = changes @ change / np.square(changes).sum(axis=1)
            is_near = (np.abs(estimates[:, None] * changes - change) <= 2 * slack.max()).all(axis=1)
            for k in np.flatnonzero(is_near)[:2]:
                forms = short_forms(abs(estimates[k]))
                sign = np.sign(estimates[k])
                found += [rate for rate in forms if (np.abs(sign * rate * changes[k] - change) <= slack).all()][:2]
        if procedure.rows != "steps" or (self.written.is_rounded and not found):
            found += [1.0, 0.5, 0.1, 0.05, 0.01, 0.001]
        return list(dict.fromkeys(found))
