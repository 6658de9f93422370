"""One beat as a video file of its own, which starts on a keyframe and can be joined to others as it is."""

from functools import lru_cache
from pathlib import Path

import av
import numpy as np
from av.video.frame import PictureType
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter

from linclass.rendering.areas import PixelBox
from linclass.rendering.canvas import Canvas
from linclass.rendering.encoders.codecs import CODECS, grey_picture, open_container
from linclass.rendering.look import Quality


@lru_cache(maxsize=64)
def _converter(_width: int, _height: int) -> VideoReformatter:
    """One for each size, since setting one up takes longer than using it."""
    return VideoReformatter()


class Clip:
    def __init__(self, path: Path, quality: Quality, first_frame: int, pause: int) -> None:
        """`first_frame` is the clip's place in the film, and `pause` its own frame on which it comes to rest."""
        self._codec = CODECS[path.suffix]
        self._repeats = self._codec.repeats(quality)  # First, so that its encoder and ours are never both in memory.
        self._pause = pause
        self._yuv = grey_picture(quality)
        colour_planes = self._yuv[quality.height :].reshape(2, quality.height // 2, quality.width // 2)
        self._planes = [self._yuv[: quality.height], *colour_planes]
        self._written = 0
        self._encoded = 0
        # After a clip of one frame, two keyframes meet. Each new encoder numbers its first keyframe 0, so a clip that
        # starts on an odd frame spends that one on a picture which is dropped.
        dropped = first_frame % 2 if self._codec.numbers_keyframes else 0
        self._container = open_container(path)
        self._stream = self._codec.stream(self._container, quality, pause + dropped)
        if dropped:
            self._encode(-1)

    def write(self, canvas: Canvas, changed: list[PixelBox], frames: int) -> None:
        if changed:
            self._encode_until(self._written)
        for area in changed:
            self._convert(canvas, area)
        self._written += frames

    def close(self) -> None:
        """The pause is encoded once. Its other frames are "same again" packets, which take no time to make."""
        self._encode_until(self._pause + 1)
        self._mux(self._stream.encode())
        for index in range(self._encoded, self._written):
            packet = av.Packet(self._repeats[(index - 1) % len(self._repeats)])
            packet.stream = self._stream
            packet.time_base = self._stream.codec_context.time_base
            packet.pts = packet.dts = index
            packet.duration = 1
            self._container.mux(packet)
        self._container.close()

    def _convert(self, canvas: Canvas, area: PixelBox) -> None:
        """Only the changed area goes from RGB to BT.709 YUV."""
        part = av.VideoFrame.from_numpy_buffer(canvas.pixels[area.slices], format="bgra")
        converted = _converter(area.width, area.height).reformat(
            part,
            format="yuv420p",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
            interpolation=Interpolation.AREA,
            threads=1,
        )
        halved = PixelBox(*(edge // 2 for edge in area))
        for plane, target, place in zip(converted.planes, self._planes, (area, halved, halved), strict=True):
            values = np.asarray(plane).reshape(plane.height, plane.line_size)
            target[place.slices] = values[:, : plane.width]

    def _encode_until(self, end: int) -> None:
        while self._encoded < end:
            self._encode(self._encoded)
            self._encoded += 1

    def _encode(self, index: int) -> None:
        frame = av.VideoFrame.from_numpy_buffer(self._yuv, format="yuv420p")
        frame.pts = index
        if index == 0:
            frame.pict_type = PictureType.I
        self._mux(self._stream.encode(frame))

    def _mux(self, packets: "list[av.Packet[av.VideoStream]]") -> None:
        self._container.mux([packet for packet in packets if packet.pts != -1])
