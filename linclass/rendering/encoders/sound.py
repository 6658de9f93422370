"""Recordings laid along a film as its sound track."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import av
import numpy as np
from av.container import OutputContainer

from linclass.rendering.footage import Recording
from linclass_scenes.timeline.film import Film

RATE = 24_000
"""The lowest rate that keeps all of a Piper voice, and that Opus takes as well as AAC."""
ENCODERS = {
    ".mp4": ("aac", {"b": "56k", "aac_coder": "fast"}),
    ".webm": ("libopus", {"b": "32k", "compression_level": "2"}),
}


def sound_stream(container: OutputContainer, suffix: str) -> av.AudioStream:
    name, options = ENCODERS[suffix]
    stream = container.add_stream(name, RATE, options=dict(options), layout="mono")
    assert isinstance(stream, av.AudioStream)
    return stream


def sound_packets(
    stream: av.AudioStream, film: Film, recordings: Sequence[Recording]
) -> Iterator["av.Packet[av.AudioStream]"]:
    """Each recording starts with its cue, and silence fills the rest."""
    for cue, recording in zip(film.cues, recordings, strict=True):
        start, end = (round(time * recording.rate) for time in film.span(cue))
        samples = np.fromfile(recording.path, np.int16)
        frame = av.AudioFrame.from_ndarray(np.pad(samples, (0, end - start - len(samples)))[None], layout="mono")
        frame.rate, frame.time_base, frame.pts = recording.rate, Fraction(1, recording.rate), start
        yield from stream.encode(frame)
    yield from stream.encode()
