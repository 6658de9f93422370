"""The page's table: a row for each beat, and for each step that a time-lapse passes over."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from linclass.rendering.footage import Footage
from linclass.web.snapshot import last_step
from linclass_scenes.timeline.beat import Beat

SETTLE = 0.15
"""Seconds into a pause at which the player stops."""
EVERY_STEP = 100
"""The page holds every step of a run up to this one, and as many again of those that follow."""


@dataclass(frozen=True)
class StepRow:
    step: int
    answers: list[int]
    """The rows whose questions this one would give away."""


@dataclass(frozen=True)
class BeatRow:
    beat: Beat
    start: float
    pause: float
    """When all has moved and all has been said."""
    answers: list[int]
    steps: list[StepRow]
    """Those that it passes over."""


def rows(footage: Footage) -> Iterator[BeatRow]:
    film, trace = footage.film, None
    asked: dict[int, int] = {}
    step = reached = 0
    for number, cue in enumerate(film.cues):
        beat, (start, end) = cue.beat, film.span(cue)
        busy = max((cue.moving + 0.5) / film.fps, footage.speech[number].seconds if footage.speech else 0.0)
        if beat.trace is not trace:
            trace, asked, step, reached = beat.trace, {}, 0, 0
        step = step if beat.step is None else beat.step  # A beat that names no step stays on the last.
        is_lapse = step > reached + 1 or "time-lapse" in beat.name
        passed = [k for k in kept_steps(last_step(trace)) if reached < k <= step] if trace and is_lapse else []
        steps = [StepRow(k, _given_away(asked, k)) for k in passed]
        yield BeatRow(beat, start, min(start + busy + SETTLE, end - 0.5 / film.fps), _given_away(asked, step), steps)
        reached = max(reached, step)
        if beat.question:
            asked[number] = step


def kept_steps(last: int) -> list[int]:
    if last <= 2 * EVERY_STEP:
        return list(range(last + 1))
    later = np.geomspace(1, last - 2 * EVERY_STEP + 1, EVERY_STEP).round() + np.arange(EVERY_STEP, 2 * EVERY_STEP)
    return [*range(EVERY_STEP + 1), *later.astype(int).tolist()]


def _given_away(asked: dict[int, int], step: int) -> list[int]:
    """A question is about the next step. That step's beats hold the answer, and so does the sum of the one after."""
    return [number for number, asked_at in asked.items() if asked_at <= step <= asked_at + 2]
