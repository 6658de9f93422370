"""GIFs with one fixed palette, mixed from the theme: flat colours stay flat, and nothing is dithered."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PIL import GifImagePlugin, Image, ImageColor

from linclass.rendering.areas import Area
from linclass_scenes.views.theme import THEMES
from linclass_scenes.words.text import Tone

if TYPE_CHECKING:
    from linclass.rendering.canvas import Canvas

UNCHANGED = 255
"""The transparent index."""


@cache
def palette(theme: str) -> np.ndarray:
    """Every tone, and its steps of fading into the surfaces that it is drawn on."""
    colour = {tone: np.array(ImageColor.getrgb(value), float) for tone, value in THEMES[theme].colours.items()}
    panel, inks = colour[Tone.PANEL], [tone for tone in Tone if tone <= Tone.DIM]
    tints = [panel + 0.13 * (colour[tone] - panel) for tone in (Tone.FIRST, Tone.SECOND)]
    ramps = [(colour[Tone.BACKGROUND], tone, 9) for tone in inks] + [(panel, tone, 6) for tone in inks]
    ramps += [(tint, tone, 4) for tint in tints for tone in (*inks[1:7], Tone.GRID)]
    ramps += [(colour[Tone.GLOBE], Tone.SHADE, 56), (colour[Tone.GLOBE], Tone.REGION, 7)]
    mixed = [base + (colour[tone] - base) * k / count for base, tone, count in ramps for k in range(1, count + 1)]
    return np.array([*colour.values(), *tints, *mixed]).round().astype(np.uint8)[:UNCHANGED]


@cache
def _nearest(theme: str) -> np.ndarray:
    """The palette index for each colour, by the top six bits of its red, green and blue."""
    colours, levels = palette(theme).astype(np.float32), np.arange(64, dtype=np.float32) * 4 + 1.5
    cube = np.stack(np.meshgrid(levels, levels, levels, indexing="ij"), axis=-1).reshape(64, -1, 3)
    table = np.concatenate([((colours**2).sum(axis=1) / 2 - slab @ colours.T).argmin(axis=1) for slab in cube])
    for index, (red, green, blue) in reversed(list(enumerate((palette(theme) >> 2).tolist()))):
        table[red << 12 | green << 6 | blue] = index
    return table.astype(np.uint8)


class GifClip:
    """One beat's frames without a header. Each holds only the pixels that changed, and a pause is one long frame."""

    def __init__(self, path: Path, theme: str, fps: int, first_frame: int) -> None:
        self._path, self._table, self._fps, self._frame = path, _nearest(theme), fps, first_frame
        self._shown: np.ndarray | None = None
        self._pending: tuple[Image.Image, tuple[int, int], int] | None = None
        self._data = bytearray()

    def write(self, canvas: "Canvas", changed: list[Area], frames: int) -> None:
        if self._shown is None:
            self._shown = np.full(canvas.pixels.shape[:2], UNCHANGED, np.uint8)
        if changed:
            self._flush()
            (left, top, _, _), (_, _, right, bottom) = (
                np.min(changed, axis=0).tolist(),
                np.max(changed, axis=0).tolist(),
            )
            news = np.full((bottom - top, right - left), UNCHANGED, np.uint8)
            for x0, y0, x1, y1 in changed:
                bits = canvas.pixels.view(np.uint32)[y0:y1, x0:x1, 0]
                now = self._table.take((bits >> 6 & 0x3F000) | (bits >> 4 & 0xFC0) | (bits >> 2 & 0x3F))
                before = self._shown[y0:y1, x0:x1]
                np.copyto(news[y0 - top : y1 - top, x0 - left : x1 - left], now, where=now != before)
                before[:] = now
            self._pending = Image.fromarray(news), (left, top), self._frame
        self._frame += frames

    def close(self) -> None:
        self._flush()
        self._path.write_bytes(self._data)

    def _flush(self) -> None:
        """A frame is written once it is known how long it stays."""
        if self._pending:
            (image, corner, start), self._pending = self._pending, None
            hundredths = round(100 * self._frame / self._fps) - round(100 * start / self._fps)
            parts = GifImagePlugin.getdata(image, corner, duration=10 * hundredths, transparency=UNCHANGED, disposal=1)
            self._data += b"".join(parts)


def join_gif(clips: Iterable[Path], path: Path, size: tuple[int, int], theme: str) -> None:
    blank = Image.new("P", size)
    blank.putpalette(palette(theme).tobytes().ljust(768, b"\0"))
    header, _ = GifImagePlugin.getheader(blank, info={"loop": 0, "optimize": False})
    with path.open("wb") as file:
        file.writelines([*header])
        file.writelines(clip.read_bytes() for clip in clips)
        file.write(b";")
