"""GIFs in which each beat has a palette of its own, chosen from its frames.

Nothing is dithered, and within a beat a colour always gets the same entry, so what has gone leaves no trace.
"""

import pickle
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PIL import GifImagePlugin, Image

from linclass.rendering.areas import PixelBox
from linclass.rendering.encoders.palette import ALL_COLOURS, Palette
from linclass.rendering.look import Quality

if TYPE_CHECKING:
    from linclass.rendering.canvas import Canvas

UNCHANGED = 255
"""The transparent entry."""
LEAVE_IN_PLACE = 1
"""The GIF's code for a frame that the next one is drawn over."""


@dataclass(frozen=True, eq=False)
class Runs:
    """A picture as stretches of one colour, of which it has far fewer than pixels."""

    colours: np.ndarray
    lengths: np.ndarray

    @classmethod
    def of(cls, canvas: "Canvas") -> "Runs":
        pixels = canvas.pixels.view(np.uint32).ravel()
        starts = np.append(0, np.flatnonzero(pixels[1:] != pixels[:-1]) + 1)
        return cls(pixels[starts] % ALL_COLOURS, np.diff(starts, append=len(pixels)).astype(np.int32))


class GifClip:
    """One beat's frames without a header. Each holds only the pixels that changed, and a pause is one long frame."""

    def __init__(self, path: Path, quality: Quality, first_frame: int) -> None:
        self._path = path
        self._quality = quality
        self._frame = first_frame
        self._starts: list[int] = []
        """The frame of the film on which each picture appears."""
        self._counts = np.zeros(ALL_COLOURS, np.float32)
        # The pictures wait on disk until the palette is known.
        self._pictures = tempfile.TemporaryFile(dir=path.parent)  # noqa: SIM115 (`close` closes it)

    def write(self, canvas: "Canvas", changed: list[PixelBox], frames: int) -> None:
        runs = Runs.of(canvas)
        np.add.at(self._counts, runs.colours, runs.lengths.astype(np.float32) * frames)
        if changed:
            pickle.dump(runs, self._pictures)
            self._starts.append(self._frame)
        self._frame += frames

    def close(self) -> None:
        palette = Palette.of(self._counts, size=UNCHANGED)
        hundredths = [round(100 * frame / self._quality.fps) for frame in (*self._starts, self._frame)]
        shown = np.full((self._quality.height, self._quality.width), UNCHANGED, np.uint8)
        with self._pictures, self._path.open("wb") as file:
            self._pictures.seek(0)
            for duration in np.diff(hundredths).tolist():
                runs: Runs = pickle.load(self._pictures)
                picture = np.repeat(palette.nearest[runs.colours], runs.lengths).reshape(shown.shape)
                file.writelines(_frame(shown, picture, palette, milliseconds=10 * duration))
                shown = picture


def _frame(before: np.ndarray, after: np.ndarray, palette: Palette, milliseconds: int) -> list[bytes]:
    differs = after != before
    area = PixelBox(*Image.fromarray(differs).getbbox() or (0, 0, 1, 1))
    image = Image.fromarray(np.where(differs[area.slices], after[area.slices], UNCHANGED))
    image.putpalette(palette.rgb.tobytes().ljust(3 * 256, b"\0"))
    return GifImagePlugin.getdata(
        image,
        offset=(area.left, area.top),
        duration=milliseconds,
        transparency=UNCHANGED,
        disposal=LEAVE_IN_PLACE,
        include_color_table=True,
    )


def join_gif(clips: Iterable[Path], path: Path, quality: Quality) -> None:
    header, _ = GifImagePlugin.getheader(Image.new("P", (quality.width, quality.height)), info={"loop": 0})
    with path.open("wb") as file:
        file.writelines(header)
        file.writelines(clip.read_bytes() for clip in clips)
        file.write(b";")
