"""A picture as the video codecs take it, in BT.709 YUV 4:2:0.

Converting from RGB is slow, and most of a frame is flat. So the picture is cut into tiles, two pixels high since two
rows share their colours, and only a tile that differs from the one above it is converted.
"""

import math

import av
import numpy as np

from linclass.rendering.areas import PixelBox
from linclass.rendering.encoders.codecs import planes_shape
from linclass.rendering.look import Quality

_BLUE, _GREEN, _RED, _OPAQUE = np.eye(4) / 255
_LUMA = 0.0722 * _BLUE + 0.7152 * _GREEN + 0.2126 * _RED
# The weights of a pixel's four bytes. Each has half a level added, so that cutting off the fraction rounds.
Y = 219 * _LUMA + 16.5 * _OPAQUE
U = 224 * (_BLUE - _LUMA) / 1.8556 + 128.5 * _OPAQUE
V = 224 * (_RED - _LUMA) / 1.5748 + 128.5 * _OPAQUE


class YuvPicture:
    def __init__(self, quality: Quality) -> None:
        self._planes = np.full(planes_shape(quality), 128, np.uint8)
        """The layout NV12: the brightness of each pixel, and below it a U and a V for each square of four."""
        self._brightness, self._colours = np.split(self._planes, [quality.height])
        self._tile = math.gcd(quality.width, 16)
        """The width of a tile."""
        # The product of small matrices is quickest for about eight pixels at a time.
        run = min(self._tile, 8)
        self._to_brightness = np.kron(np.eye(run), Y[:, None]).astype(np.float32)
        for_two_pixels = np.tile(np.column_stack([U, V]), (2, 1))
        self._to_colours = np.kron(np.eye(run // 2), for_two_pixels / 4).astype(np.float32)

    def frame(self) -> av.VideoFrame:
        return av.VideoFrame.from_numpy_buffer(self._planes, format="nv12")

    def update(self, pixels: np.ndarray, area: PixelBox) -> None:
        """One area, made of whole tiles, from a canvas's pixels."""
        part = pixels[area.slices].reshape(area.height, -1)
        is_new = self._unlike_above(part)
        strips = part.view(f"V{4 * self._tile}")
        upper, lower = (
            strips[row::2][is_new].view(np.uint8).reshape(-1, len(self._to_colours)).astype(np.float32)
            for row in (0, 1)
        )

        # Each tile takes the result of the nearest new one, at or above it.
        which = np.zeros(is_new.shape, np.intp)
        which[is_new] = np.arange(np.count_nonzero(is_new))
        np.maximum.accumulate(which, out=which)
        brightness = self._brightness[area.slices]
        colours = self._colours[area.top // 2 : area.bottom // 2, area.left : area.right]
        self._spread(upper @ self._to_brightness, which, brightness[0::2])
        self._spread(lower @ self._to_brightness, which, brightness[1::2])
        upper += lower
        self._spread(upper @ self._to_colours, which, colours)

    def _spread(self, values: np.ndarray, which: np.ndarray, plane: np.ndarray) -> None:
        plane[:] = values.astype(np.uint8).reshape(-1, self._tile).take(which, axis=0).reshape(plane.shape)

    def _unlike_above(self, part: np.ndarray) -> np.ndarray:
        """For each tile. Two pixels are compared at a time, and then all the answers for a tile's row at once."""
        pairs = part.view(np.uint64)
        differs = np.empty(pairs.shape, bool)
        differs[:2] = True
        np.not_equal(pairs[2:], pairs[:-2], out=differs[2:])
        strips = differs.view(f"u{self._tile // 2}")
        return np.asarray((strips[0::2] | strips[1::2]) != 0)
