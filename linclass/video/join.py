"""Clips joined into one file without encoding them again."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

import av

from linclass.video.codecs import open_container
from linclass_scenes.stories.film import Film


def join(clips: Sequence[Path], path: Path, film: Film) -> None:
    tick = Fraction(1, film.fps)
    with open_container(path) as output:
        with av.open(str(clips[0])) as first:
            stream = output.add_stream_from_template(first.streams.video[0])
        stream.time_base = tick
        output.set_chapters(
            [
                {
                    "id": k,
                    "start": round(start / tick),
                    "end": round(end / tick),
                    "time_base": tick,
                    "metadata": {"title": title},
                }
                for k, (start, end, title) in enumerate(film.chapters, 1)
            ]
        )
        frame = 0
        for clip in clips:
            with av.open(str(clip)) as source:
                for packet in source.demux():
                    if packet.size:
                        packet.stream, packet.time_base = stream, tick
                        packet.pts, packet.dts, packet.duration = frame, frame, 1
                        output.mux(packet)
                        frame += 1
