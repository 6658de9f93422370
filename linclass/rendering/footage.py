"""A film's clips and speech, of which every kind of output is made."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from linclass.rendering.job import RenderJob
from linclass_scenes.timeline.film import Film


@dataclass(frozen=True)
class Recording:
    path: Path
    """Bare 16-bit samples of one channel."""
    rate: int
    seconds: float


@dataclass(frozen=True, eq=False)
class Footage:
    job: RenderJob
    film: Film
    clips: list[Path]
    """One file for each of the film's cues, in a scratch folder that exports may use too."""
    speech: Sequence[Recording] = ()
    """One for each cue, or none without a voice."""
