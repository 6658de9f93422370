"""Clips joined into one file without encoding them again, with chapter marks and any speech."""

import heapq
from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
from av.container import OutputContainer

from linclass.rendering.encoders.codecs import open_container
from linclass.rendering.encoders.sound import sound_packets, sound_stream
from linclass.rendering.footage import Recording
from linclass_scenes.timeline.film import Film


def join(clips: Sequence[Path], path: Path, film: Film, speech: Sequence[Recording] = ()) -> None:
    tick = Fraction(1, film.fps)
    with open_container(path) as output:
        with av.open(str(clips[0])) as first:
            stream = output.add_stream_from_template(first.streams.video[0])
        stream.time_base = tick
        stream.codec_context.framerate = Fraction(film.fps)
        _mark_chapters(output, film, tick)
        sound = sound_packets(sound_stream(output, path.suffix), film, speech) if speech else ()
        # In order of time, so that a player finds picture and sound together.
        for packet in heapq.merge(_pictures(clips, stream, tick), sound, key=_time):
            output.mux(packet)


def _mark_chapters(output: OutputContainer, film: Film, tick: Fraction) -> None:
    spans = [(round(start / tick), round(end / tick), title) for start, end, title in film.chapters]
    output.set_chapters(
        [
            {"id": k, "start": start, "end": end, "time_base": tick, "metadata": {"title": title}}
            for k, (start, end, title) in enumerate(spans, 1)
        ]
    )


def _pictures(clips: Sequence[Path], stream: av.VideoStream, tick: Fraction) -> Iterator["av.Packet[Any]"]:
    first = 0
    for clip in clips:
        with av.open(str(clip)) as source:
            packets = [packet for packet in source.demux() if packet.size]
        for packet in packets:
            assert packet.pts is not None and packet.dts is not None
            shown, decoded = (round(time * packet.time_base / tick) for time in (packet.pts, packet.dts))
            packet.stream, packet.time_base = stream, tick
            packet.pts, packet.dts, packet.duration = first + shown, first + decoded, 1
            yield packet
        first += len(packets)


def _time(packet: "av.Packet[Any]") -> float:
    return (packet.dts or 0) * float(packet.time_base)
