"""Which pauses a still shows: the last, that of one beat, or those at some steps."""

import re
from collections.abc import Sequence

from linclass.rendering.job import RenderJob, Warn
from linclass.rendering.look import WHOLE_FRAME
from linclass.rendering.sheet import panels
from linclass.rendering.steps import Steps
from linclass.toml_files import nearest
from linclass_core import InputError, SchemeTrace
from linclass_core.options import require, whole
from linclass_scenes.timeline.beat import Beat

MOST_IN_A_STRIP = 24


def pauses(job: RenderJob, warn: Warn | None = None) -> list[Beat]:
    look = job.look
    if look.steps:
        return _at_steps(job, look.steps, warn)
    if look.beat is None:
        beats = job.beats(warn)
    elif isinstance(look.beat, str) and not re.fullmatch("-?[0-9]{1,9}", look.beat):
        beats = [_named(job.beats(warn), look.beat)]
    else:
        # Numbers count the captions of the film, which may have no time for every beat.
        beats, number = job.timed_beats(warn), int(look.beat) if isinstance(look.beat, str) else look.beat
        beats = [beats[whole("beat", number, 1, len(beats)) - 1]]
    return [_showing(beats, look.cut, "here")[-1]]


def _named(beats: Sequence[Beat], name: str) -> Beat:
    """The part before the slash may be left off where only one part has that beat."""
    found = [beat for beat in beats if beat.name == name] or [beat for beat in beats if beat.name.endswith(f"/{name}")]
    names = [each for beat in beats for each in (beat.name, beat.name.rpartition("/")[2])]
    if not found:
        raise InputError(f"--beat takes a number or a name, and there is no beat {name!r:.60}.{nearest(name, names)}")
    require(len(found) == 1, "beat", f"must say which of {', '.join(beat.name for beat in found)} is meant")
    return found[0]


def _at_steps(job: RenderJob, steps: Steps, warn: Warn | None) -> list[Beat]:
    """The pause that arrives at each step; for a method that has only one, its conclusion."""
    has_one_run = job.topic != "lecture" and not isinstance(job.subject, SchemeTrace)
    require(has_one_run, "step", "does not apply to a film of several runs; use --beat")
    first_few = steps.up_to(MOST_IN_A_STRIP) if steps.is_open else steps.up_to(steps.last)[: MOST_IN_A_STRIP + 1]
    require(first_few, "step", "needs a step, such as 3 or 0-5")
    beats = job.beats(warn, show=first_few) if steps.is_several else job.beats(warn, dwell=steps.last)
    known = {beat.step for beat in beats if beat.step is not None}
    require(known, "step", f"does not apply to {job.topic}, which has no steps; use --beat")
    last = max(known)
    rule = f"must be from 0 to {last:,} for this run" if last else "must be 0: this run has no more"
    require(steps.last <= last, "step", rule)
    wanted = steps.up_to(last)
    require(len(wanted) <= MOST_IN_A_STRIP, "step", f"takes up to {MOST_IN_A_STRIP} steps, not {len(wanted):,}")
    chosen = []
    for step in wanted:
        there = _at_step(beats, step)
        if not any(_has(beat, job.look.cut) for beat in there):
            # A step that is explained has a close-up. The other panels are those of a time-lapse that stops there.
            there += _at_step(job.beats(dwell=step, show=()), step)
        require(there, "step", f"{step} has no pause in this film")
        chosen.append(_showing(there, job.look.cut, f"at step {step}")[0 if len(known) > 1 else -1])
    return chosen


def _at_step(beats: Sequence[Beat], step: int) -> list[Beat]:
    return [beat for beat in beats if beat.step == step and not beat.question]


def _has(beat: Beat, panel: str) -> bool:
    return panel == WHOLE_FRAME or panel in panels(beat)


def _showing(beats: Sequence[Beat], panel: str, where: str) -> list[Beat]:
    if showing := [beat for beat in beats if _has(beat, panel)]:
        return showing
    names = [*dict.fromkeys(name for beat in beats for name in panels(beat)), WHOLE_FRAME]
    raise InputError(f"--panel must be one of {', '.join(names)} {where}, not {panel!r:.40}.{nearest(panel, names)}")
