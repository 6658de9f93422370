"""Beats laid on whole frames. Video, subtitles, slides and stills all read this one list."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from linclass_core.numerics.arrays import spread_out
from linclass_scenes.stories.beat import Beat

USUAL_LENGTH = 30.0, 120.0
LECTURE_LENGTH = 0.0, 598.0
FASTEST = 1.0
"""The fewest seconds that a beat gets on average. A shorter film skips beats."""


@dataclass(frozen=True, eq=False)
class Cue:
    """A beat and its frames."""

    beat: Beat
    first: int
    moving: int
    holding: int

    @property
    def end(self) -> int:
        return self.first + self.moving + self.holding


@dataclass(frozen=True, eq=False)
class Film:
    cues: tuple[Cue, ...]
    fps: int

    @classmethod
    def of(cls, beats: Iterable[Beat], fps: int) -> "Film":
        cues, frame, time = [], 0, 0.0
        for beat in beats:
            time += beat.duration
            frames = max(1, round(time * fps) - frame)
            moving = min(round(beat.moving * fps), frames - 1)
            cues.append(Cue(beat, frame, moving, frames - moving))
            frame += frames
        return cls(tuple(cues), fps)

    @classmethod
    def still(cls, beat: Beat) -> "Film":
        """The beat's pause, as one frame."""
        return cls((Cue(beat, 0, 0, 1),), 1)

    @property
    def frames(self) -> int:
        return self.cues[-1].end

    @property
    def seconds(self) -> float:
        return self.frames / self.fps

    def span(self, cue: Cue) -> tuple[float, float]:
        """When a cue starts and ends, in seconds."""
        return cue.first / self.fps, cue.end / self.fps

    @property
    def chapters(self) -> list[tuple[float, float, str]]:
        """The start, end and title of each."""
        starts = [(cue.first / self.fps, cue.beat.chapter.plain) for cue in self.cues if cue.beat.chapter]
        ends = [*(start for start, _ in starts[1:]), self.seconds]
        return [(start, end, title) for (start, title), end in zip(starts, ends, strict=False)]


def length(beats: Iterable[Beat]) -> float:
    return sum(beat.duration for beat in beats)


def within(beats: Sequence[Beat], shortest: float, longest: float) -> list[Beat]:
    """The beats fitted to a length: asides go first, the last ones first, and then the pace changes."""
    kept = list(beats)
    while length(kept) > longest and (asides := [beat for beat in kept if beat.aside]):
        kept.remove(asides[-1])
    kept = [kept[k] for k in spread_out(len(kept), max(2, int(longest / FASTEST)))]
    pace = min(max(length(kept), shortest), longest) / length(kept)
    return [_paced(beat, pace) for beat in kept]


def _paced(beat: Beat, pace: float) -> Beat:
    """Moves may be hurried, but past a point more time goes to the pause."""
    moves = tuple(replace(move, seconds=move.seconds * min(pace, 1.5)) for move in beat.moves)
    return replace(beat, moves=moves, hold=beat.duration * pace - beat.moving * min(pace, 1.5))
