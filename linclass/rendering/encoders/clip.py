"""One beat as a video file of its own, which starts on a keyframe and can be joined to others as it is."""

from functools import lru_cache
from pathlib import Path

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter

from linclass.rendering.areas import Area
from linclass.rendering.canvas import Canvas
from linclass.rendering.encoders.codecs import CODECS, open_container


@lru_cache(maxsize=64)
def _converter(_width: int, _height: int) -> VideoReformatter:
    return VideoReformatter()


class Clip:
    def __init__(self, path: Path, width: int, height: int, fps: int, pause: int) -> None:
        self._codec, self._container = CODECS[path.suffix], open_container(path)
        self._stream = self._codec.stream(self._container, width, height, fps, pause)
        self._yuv = np.empty((height * 3 // 2, width), np.uint8)
        self._planes = [self._yuv[:height], *self._yuv[height:].reshape(2, height // 2, width // 2)]
        self._encoded = self._waiting = 0

    def write(self, canvas: Canvas, changed: list[Area], frames: int) -> None:
        if changed:
            self._encode(self._waiting)
        for area in changed:
            self._convert(canvas, area)
        self._waiting += frames

    def close(self) -> None:
        """The pause is encoded once. Its other frames are "same again" packets, which cost nothing."""
        self._encode(1)
        self._container.mux(self._stream.encode())
        for index in range(self._encoded, self._encoded + self._waiting):
            packet = av.Packet(self._codec.repeat(self._stream.width, self._stream.height, index))
            packet.stream, packet.time_base = self._stream, self._stream.codec_context.time_base
            packet.pts, packet.dts, packet.duration = index, index, 1
            self._container.mux(packet)
        self._container.close()

    def _convert(self, canvas: Canvas, area: Area) -> None:
        """Only the changed area goes from RGB to BT.709 YUV."""
        x0, y0, x1, y1 = area
        part = av.VideoFrame.from_numpy_buffer(canvas.pixels[y0:y1, x0:x1], format="bgra")
        converted = _converter(x1 - x0, y1 - y0).reformat(
            part,
            format="yuv420p",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
            interpolation=Interpolation.AREA,
            threads=1,
        )
        for plane, target, shrink in zip(converted.planes, self._planes, (1, 2, 2), strict=True):
            values = np.asarray(plane).reshape(plane.height, plane.line_size)
            target[y0 // shrink : y1 // shrink, x0 // shrink : x1 // shrink] = values[:, : plane.width]

    def _encode(self, frames: int) -> None:
        frame = av.VideoFrame.from_numpy_buffer(self._yuv, format="yuv420p")
        for index in range(self._encoded, self._encoded + frames):
            frame.pts = index
            self._container.mux(self._stream.encode(frame))
        self._encoded, self._waiting = self._encoded + frames, self._waiting - frames
