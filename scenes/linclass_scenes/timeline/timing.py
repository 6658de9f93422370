"""How long each beat lasts. This is a pass over a story that has been told, so edits to beats come before it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from linclass_core.numerics.arrays import spread_out
from linclass_scenes.timeline.beat import Beat
from linclass_scenes.words.script import Script, phrases
from linclass_scenes.words.text import Text

USUAL_LENGTH = 30.0, 150.0
LECTURE_LENGTH = 0.0, 1200.0
THINKING_TIME = 4.0
SHORTEST_PAUSE = 0.7
SLOWEST = 2.0
"""Moves may take this many times their own seconds, so that the picture acts while its caption is read."""
FASTEST = 1.0
"""The fewest seconds that a beat gets on average. A shorter film skips beats."""


def reading_time(caption: Text, script: Script) -> float:
    return float(0.7 + len(caption.plain) / phrases(script.lang, "language")["characters_per_second"])


def timed(beats: Iterable[Beat], script: Script) -> list[Beat]:
    """Each beat with time for its moves, its caption and any question."""
    return [_timed(beat, reading_time(beat.caption, script)) for beat in beats]


def _timed(beat: Beat, reading: float) -> Beat:
    beat = _slowed(beat, min(max((reading - SHORTEST_PAUSE) / beat.moving, 1.0), SLOWEST))
    thinking = THINKING_TIME if beat.question else 0.0
    return replace(beat, hold=max(reading - beat.moving, SHORTEST_PAUSE) + beat.linger + thinking)


def _slowed(beat: Beat, factor: float) -> Beat:
    return replace(beat, moves=tuple(replace(move, seconds=move.seconds * factor) for move in beat.moves))


def length(beats: Iterable[Beat]) -> float:
    return sum(beat.duration for beat in beats)


def within(beats: Sequence[Beat], shortest: float, longest: float) -> list[Beat]:
    """Timed beats fitted to a length: asides go first, the last ones first, and then the pace changes."""
    kept = list(beats)
    while length(kept) > longest and (asides := [beat for beat in kept if beat.aside]):
        kept.remove(asides[-1])
    kept = [kept[k] for k in spread_out(len(kept), max(2, int(longest / FASTEST)))]
    return paced(kept, min(max(length(kept), shortest), longest))


def paced(beats: Sequence[Beat], seconds: float) -> list[Beat]:
    """All the beats, hurried or slowed alike to last so long."""
    pace = seconds / length(beats)
    return [_paced(beat, pace) for beat in beats]


def _paced(beat: Beat, pace: float) -> Beat:
    """Moves may be hurried, but past a point more time goes to the pause."""
    slowed = _slowed(beat, min(pace, 1.5))
    return replace(slowed, hold=beat.duration * pace - slowed.moving)
