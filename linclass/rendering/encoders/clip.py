"""One beat as a video file of its own, which starts on a keyframe and can be joined to others as it is."""

from pathlib import Path
from typing import Any

import av
from av.video.frame import PictureType

from linclass.rendering.areas import PixelBox
from linclass.rendering.canvas import Canvas
from linclass.rendering.encoders.codecs import CODECS, open_container
from linclass.rendering.encoders.yuv import YuvPicture
from linclass.rendering.look import Quality


class Clip:
    def __init__(self, path: Path, quality: Quality, first_frame: int, pause: int) -> None:
        """`first_frame` is the clip's place in the film, and `pause` its own frame on which it comes to rest."""
        self._codec = CODECS[path.suffix]
        self._still = self._codec.still(quality)  # First, so that its encoder and ours are never both in memory.
        self._pause = pause
        self._picture = YuvPicture(quality)
        self._written = 0
        self._encoded = 0
        self._stored = 0
        self._anchors = 0
        """A count of the frames that others may be predicted from."""
        # After a clip of one frame, two keyframes meet. Each new encoder numbers its first keyframe 0, so a clip that
        # starts on an odd frame spends that one on a picture which is dropped.
        dropped = first_frame % 2 if self._codec.numbers_keyframes else 0
        self._container = open_container(path)
        self._stream = self._codec.stream(self._container, quality, dropped, pause + dropped)
        if dropped:
            self._encode(-1)

    def write(self, canvas: Canvas, changed: list[PixelBox], frames: int) -> None:
        if changed:
            self._encode_until(self._written)
        for area in changed:
            self._picture.update(canvas.pixels, area)
        self._written += frames

    def close(self) -> None:
        """The pause is encoded once. Its other frames are "same again" packets, which take no time to make."""
        self._encode_until(self._pause + 1)
        self._store(self._stream.encode())
        for index in range(self._encoded, self._written):
            packet = av.Packet(self._codec.placed(self._still, self._anchors, index))
            packet.stream = self._stream
            packet.time_base = self._stream.codec_context.time_base
            packet.pts = index
            self._store([packet])
        self._container.close()

    def _encode_until(self, end: int) -> None:
        while self._encoded < end:
            self._encode(self._encoded)
            self._encoded += 1

    def _encode(self, index: int) -> None:
        frame = self._picture.frame()
        frame.pts = index
        if index == 0:
            frame.pict_type = PictureType.I
        self._store(self._stream.encode(frame))

    def _store(self, packets: "list[av.Packet[Any]]") -> None:
        for packet in packets:
            assert packet.pts is not None
            if packet.pts >= 0:
                # An anchor comes in the file before the frames that lead up to it.
                if packet.pts >= self._stored:
                    self._anchors += 1
                packet.dts, packet.duration = self._stored - self._codec.delay, 1
                self._container.mux(packet)
                self._stored += 1
