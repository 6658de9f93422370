"""A voice reads a film's captions into files."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from piper import PiperVoice, SynthesisConfig

from linclass.exports.narration.pronunciation import spoken
from linclass.rendering.footage import Recording
from linclass.rendering.pool import Progress
from linclass_core import InputError
from linclass_scenes.timeline.film import Film
from linclass_scenes.timeline.timing import THINKING_TIME
from linclass_scenes.words.script import Script

SILENCE = 0.2
"""Seconds before each sentence. Piper leaves none, and players may swallow the start of a clip."""
BREATH = 0.3
"""Seconds between the end of a caption and the next beat."""
VOLUME = 0.85
"""Below full scale, since lossy encoders overshoot."""


def record(
    film: Film, voice: PiperVoice, script: Script, folder: Path, threads: int, progress: Progress
) -> list[Recording]:
    """One recording for each cue. A caption that comes again is spoken once."""
    lines = [spoken(cue.beat.caption, script) for cue in film.cues]
    paths = {line: folder / f"speech-{number}.raw" for number, line in enumerate(lines)}
    recordings: dict[str, Recording] = {}
    with ThreadPoolExecutor(threads) as pool:
        for line, recording in zip(paths, pool.map(lambda line: _say(voice, line, paths[line]), paths), strict=True):
            recordings[line] = recording
            progress(len(recordings), len(paths))
    return [recordings[line] for line in lines]


def least_seconds(film: Film, recordings: Sequence[Recording]) -> tuple[float, ...]:
    """How long each beat must last. Rounding to frames may take one away, so each gets one to spare."""
    return tuple(
        recording.seconds + (THINKING_TIME if cue.beat.question else BREATH) + 1 / film.fps
        for cue, recording in zip(film.cues, recordings, strict=True)
    )


def _say(voice: PiperVoice, line: str, path: Path) -> Recording:
    rate = voice.config.sample_rate
    try:
        sentences = [chunk.audio_int16_bytes for chunk in voice.synthesize(line, SynthesisConfig(volume=VOLUME))]
    except ImportError as error:
        raise InputError(f"This voice needs the package {error.name}; install it, or choose another voice.") from None
    silence = bytes(2 * round(SILENCE * rate))
    size = path.write_bytes(b"".join(silence + sentence for sentence in sentences) or silence)
    return Recording(path, rate, size / 2 / rate)
