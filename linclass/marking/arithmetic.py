"""The right arithmetic for the step that went wrong, with vectors in the student's own order and signs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from linclass_core.analysis.marking.model import State
from linclass_core.analysis.marking.procedure import Procedure
from linclass_core.analysis.marking.verdict import Slip
from linclass_core.numerics.arrays import Vector
from linclass_core.numerics.rounding import product, snap_to_zero
from linclass_scenes.words import formulas, numbers
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Math, Text, listed

DIGITS = 6
MOST_ENTRIES = 12


@dataclass(frozen=True)
class Arithmetic:
    trace: Any
    say: Script
    procedure: Procedure
    is_as_asked: bool
    """Whether the student's steps are the solver's, so that the book's numbers for them apply."""

    def lines(self, slip: Slip) -> Iterator[Text]:
        before, expected, say = slip.before, slip.expected, self.say
        if before:
            yield say("marking.before", weights=self._stated(say.notation.a(), before.weights))
        if slip.kind == "late" or (before and not expected):
            yield say("marking.should_end")
        elif expected and slip.kind == "result":
            yield say("marking.right_result", weights=self._result(expected.weights, len(slip.written)))
        elif expected:
            yield from self._step(before, expected)
        if slip.kind != "early":
            found = self.written(slip.written)
            if slip.written_targets is not None:
                b = self._math("{b} = {}", self.vector(slip.written_targets))
                found = self._math("{a} = {}, {}", found, b)
            yield say("marking.written", line=str(slip.line), row=found)

    def vector(self, values: Vector) -> Math:
        shown = values if len(values) <= MOST_ENTRIES else values[[*range(MOST_ENTRIES), -1]]
        entries = [
            numbers.number(value, DIGITS) if np.isfinite(value) else Math("", str(value)) for value in shown.tolist()
        ]
        return numbers.bracketed(numbers.abbreviated(entries, MOST_ENTRIES))

    def written(self, row: Vector) -> Math:
        """A row as the student has it."""
        size = self.trace.dataset.dimension + 1
        if len(row) < size:
            return self.vector(row)
        functions = row.reshape(-1, size)
        if not self.trace.dataset.has_bias and not functions[:, -int(self.procedure.bias_last)].any():
            functions = np.delete(functions, -int(self.procedure.bias_last), axis=1)
        return numbers.separated(map(self.vector, functions), "; ", "; ")

    def _theirs(self, weights: Vector) -> Math:
        tidy = snap_to_zero(weights, 100 * np.abs(weights).max())
        return self.written(self.procedure.theirs(tidy, self.trace.dataset.dimension + 1))

    def _math(self, template: str, *values: Math | float, **named: Math | float) -> Math:
        exact = (value if isinstance(value, Math) else numbers.number(value, DIGITS) for value in values)
        return self.say.notation.math(template, *exact, **named)

    def _stated(self, name: Math, weights: Vector) -> Math:
        return self._math("{} {} {}", name, numbers.equals(weights), self._theirs(weights))

    def _result(self, weights: Vector, size: int) -> Math:
        if size == len(weights):
            return self._stated(self.say.notation.a(), weights)
        return self._math("{w} {} {}", numbers.equals(weights), self.vector(weights[1:]))

    def _name(self, state: State) -> Math:
        is_known = self.is_as_asked and state.step <= self.trace.updates and self.procedure.order != "any"
        return self.say.notation.a(state.step if is_known else None)

    def _step(self, before: State | None, after: State) -> Iterator[Text]:
        if self.procedure.rows != "steps" or (not before and self.trace.method != "ho-kashyap"):
            yield self.say(
                "marking.right_row", step=str(after.step), weights=self._stated(self._name(after), after.weights)
            )
        elif self.trace.method == "ho-kashyap":
            yield from self._raised(before, after)
        elif before and after.weights.size > self.trace.dataset.dimension + 1:
            yield from self._machine(before, after)
        elif before:
            yield from self._corrected(before, after)

    def _corrected(self, before: State, after: State) -> Iterator[Text]:
        say, notation, Y = self.say, self.say.notation, self.trace.dataset.normalized
        samples, is_lms = list(after.samples), self.trace.method == "lms"
        if self.procedure.rule in ("batch", "mean"):
            change, symbol = (after.weights - before.weights) / after.size, self._math("Σ {y}")
            if is_lms:
                yield say(
                    "marking.right_row", step=str(after.step), weights=self._stated(self._name(after), after.weights)
                )
                return
            names = numbers.abbreviated(
                [numbers.number(i + 1) for i in samples[:MOST_ENTRIES] + samples[MOST_ENTRIES:][-1:]], MOST_ENTRIES
            )
            yield say("marking.mistakes", samples=listed(name.text for name in names), sum=self._stated(symbol, change))
        else:
            (i,) = samples
            change, symbol, score = Y[i], notation.y(i), float(product(Y[i], before.weights))
            terms = self._theirs(before.weights), self._theirs(change), numbers.equals(before.weights, change, score)
            worked = self._math("{} = {}·{} {} {}", notation.score(index=i), *terms, score)
            if is_lms:
                yield say("marking.next_sample", sample=str(i + 1), score=worked)
                target = self.procedure.targets[i % len(self.procedure.targets)]
                yield self._size(
                    formulas.LMS_SIZE, after.size, target=numbers.number(target), score=numbers.factor(score)
                )
            else:
                margin = self.trace.settings.margin
                failed = self._math(
                    "{} < {}" if score < margin and self.procedure.rule == "relaxation" else "{} ≤ {}", worked, margin
                )
                yield say(
                    "marking.any_mistake" if self.procedure.order == "any" else "marking.next_mistake",
                    sample=str(i + 1),
                    score=failed,
                )
            if self.procedure.rule == "relaxation":
                values = {"margin": margin, "score": numbers.factor(score), "squared_length": float(change @ change)}
                yield self._size(formulas.RELAXED_SIZE, after.size, **values)
        size = Math("", "") if after.size == 1 else self._math("{}·", self._factor(after.size))
        sign = numbers.equals(before.weights, after.size, after.weights)
        vectors = self._theirs(before.weights), size, self._theirs(change), sign, self._theirs(after.weights)
        yield self._math("{} = {a} + {}{} = {} + {}{} {} {}", self._name(after), size, symbol, *vectors).text

    def _factor(self, value: float) -> Math:
        shown = numbers.number(value, DIGITS)
        return numbers.bracketed([shown]) if value < 0 else shown

    def _size(self, template: str, size: float, **values: Math | float) -> Text:
        return self.say("marking.size", size=self._math(template + " {} {}", numbers.equals(size), size, **values))

    def _machine(self, before: State, after: State) -> Iterator[Text]:
        dataset, notation = self.trace.dataset, self.say.notation
        old, new = (state.weights.reshape(self.trace.weights.shape) for state in (before, after))
        if len(after.samples) == 1:
            (i,) = after.samples
            y, own = dataset.vectors[i], self.say.class_name(int(dataset.labels[i]))
            yield self.say(
                "marking.offended",
                sample=str(i + 1),
                own=own,
                vector=self._theirs(y),
                scores=self.vector(product(old, y)),
            )
        for label, (was, now) in enumerate(zip(old, new, strict=True), 1):
            if (was != now).any():
                is_gain = len(after.samples) > 1 or label == dataset.labels[after.samples[0]]
                change = self._theirs(now - was if is_gain else was - now)
                template = "{} ← {} + {} = {}" if is_gain else "{} ← {} − {} = {}"
                yield self._math(template, notation.a_of(label), self._theirs(was), change, self._theirs(now)).text

    def _raised(self, before: State | None, after: State) -> Iterator[Text]:
        b = numbers.equals(after.targets), self.vector(after.targets)
        if before:
            e = self.trace.dataset.errors(before.weights, before.targets)
            old = self._math("{b} {} {}", numbers.equals(before.targets), self.vector(before.targets))
            yield self._math("{}, " + formulas.ERRORS + " {} {}", old, numbers.equals(e), self.vector(e)).text
            rate = self.procedure.rate / (after.step if self.procedure.schedule == "by_step" else 1)
            yield self._math(formulas.RAISE + " {} {}", *b, eta=rate).text
        else:
            yield self._math("{b} {} {}", *b).text
        is_fitted = before or not (self.trace.settings.start or self.procedure.start in ("zeros", "ones"))
        name = self._math("{} = " + formulas.FIT, self._name(after)) if is_fitted else self._name(after)
        yield self._stated(name, after.weights).text
