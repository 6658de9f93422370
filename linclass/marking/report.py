"""A verdict in words."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from linclass.marking.arithmetic import Arithmetic
from linclass.marking.marks import Mark
from linclass_core.analysis.marking.model import Convention
from linclass_core.analysis.marking.verdict import Slip, Verdict
from linclass_core.options import flag
from linclass_scenes.words import numbers
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Text, joined, listed

MOST_LISTED = 8


@dataclass(frozen=True)
class Report:
    verdict: Verdict
    trace: Any
    say: Script
    options: Collection[str]
    on_sheet: Collection[str]

    def mark(self, name: str) -> Mark:
        verdict, slip = self.verdict, self.verdict.slip
        conventions = [self._convention(each) for each in verdict.conventions]
        remarks = [self._cause(slip)] if slip else []
        asked = {*self.options, *self.on_sheet}
        return Mark(
            name,
            "slip" if slip else "convention" if conventions else "right",
            joined([*remarks, *conventions], self.say("marking.between")).plain,
            "\n".join(self._lines(conventions)),
            step=slip.step if slip else None,
            line=slip.line if slip else None,
            cause=slip.cause.name if slip else None,
            conventions=tuple(each.name for each in verdict.conventions),
            departures=tuple(
                dict.fromkeys(option for each in verdict.conventions for option in each.options if option in asked)
            ),
        )

    @cached_property
    def _arithmetic(self) -> Arithmetic:
        return Arithmetic(self.trace, self.say, self.verdict.procedure, is_as_asked=not self.verdict.conventions)

    def _lines(self, conventions: list[Text]) -> Iterator[str]:
        say, verdict, slip = self.say, self.verdict, self.verdict.slip
        subject = "result" if verdict.steps is None else "run"
        if slip:
            yield say(f"marking.wrong_{slip.kind}", step=str(slip.step), line=str(slip.line)).plain
            yield from ("  " + line.plain for line in self._arithmetic.lines(slip))
            yield say("marking.cause", cause=self._cause(slip)).plain
            yield from (say(f"marking_note.{note}").plain for note in self._notes_on(slip))
            if conventions:
                yield say("marking.judged_by").plain
        elif conventions:
            yield say(f"marking.{subject}_by_convention", count=len(conventions)).plain
        else:
            yield say(f"marking.{subject}_right").plain
        yield from (f"  - {each.plain}" for each in conventions)
        if not slip and verdict.steps is not None:
            yield say("marking.followed", count=verdict.steps).plain
        yield from (say(f"marking_note.{note}").plain for note in verdict.notes)

    def _notes_on(self, slip: Slip) -> Iterator[str]:
        if slip.is_everywhere:
            yield "everywhere"
        if slip.is_alone:
            yield "alone"
        if slip.kind == "early" and not slip.is_everywhere and "max_steps" not in self.options and not self.on_sheet:
            yield "give_limit"
        could_be_start = (
            slip.step == 1 and not self.verdict.procedure.has_start and hasattr(self.trace.settings, "start")
        )
        if could_be_start and slip.is_alone and not self.on_sheet:
            yield "give_start"

    def _convention(self, convention: Convention) -> Text:
        say, value = self.say, convention.value
        if isinstance(value, tuple):
            is_start = convention.name == "start"
            value = self._arithmetic.written(np.array(value)) if is_start else self._arithmetic.vector(np.array(value))
        elif isinstance(value, float):
            value = numbers.number(value)
        name = convention.name
        if name == "rate" and self.trace.method == "ho-kashyap":
            name = "target_rate"
        text = say(f"marking_convention.{name}", value=value, count=value)
        if given := [flag(option) for option in convention.options if option in self.options]:
            return say("marking.departs", convention=text, options=listed(map(Text.of, given)))
        if any(option in self.on_sheet for option in convention.options):
            return say("marking.departs_from_sheet", convention=text)
        return text

    def _as_shown(self, entries: tuple[int, ...]) -> tuple[int, ...]:
        """The core's rows have a place for the bias even where the student's have none."""
        size, is_first = self.trace.dataset.dimension + 1, not self.verdict.procedure.bias_last
        is_hidden = not self.trace.dataset.has_bias and all(
            entry % size != (0 if is_first else size - 1) for entry in entries
        )
        return tuple(entry - entry // size - is_first for entry in entries) if is_hidden else entries

    def _cause(self, slip: Slip) -> Text:
        cause = slip.cause
        first, second = (*cause.samples, 0, 0)[:2]
        return self.say(
            f"marking_cause.{cause.name}",
            count=len(cause.entries or cause.samples) if cause.name != "pocket" else int(cause.value),
            samples=_counted_from_1(cause.samples),
            entries=_counted_from_1(self._as_shown(cause.entries)),
            sample=str(first + 1),
            other=str(second + 1),
            value=numbers.number(cause.value),
        )


def _counted_from_1(indices: tuple[int, ...]) -> Text:
    shown = [numbers.number(index + 1) for index in (*indices[:MOST_LISTED], *indices[MOST_LISTED:][-1:])]
    return listed(each.text for each in numbers.abbreviated(shown, MOST_LISTED))
