"""Beats laid on whole frames. Video, subtitles, slides and stills all read this one list."""

from collections.abc import Iterable
from dataclasses import dataclass

from linclass_scenes.timeline.beat import Beat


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
    def still(cls, *beats: Beat) -> "Film":
        """Each beat's pause, as one frame."""
        return cls(tuple(Cue(beat, frame, 0, 1) for frame, beat in enumerate(beats)), 1)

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
