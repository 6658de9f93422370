"""One frame as a PNG, or as an SVG of the same paths."""

from io import BytesIO
from pathlib import Path

import cairo
from PIL import Image

from linclass.rendering.areas import PixelBox
from linclass.rendering.canvas import Canvas


class Still:
    def __init__(self, path: Path) -> None:
        self._path = path

    def write(self, canvas: Canvas, changed: list[PixelBox], frames: int) -> None:
        height, width = canvas.pixels.shape[:2]
        if self._path.suffix == ".png":
            Image.frombytes("RGB", (width, height), canvas.pixels.tobytes(), "raw", "BGRX").save(self._path)
            return
        svg = BytesIO()
        with cairo.SVGSurface(svg, width, height) as surface:
            surface.set_document_unit(cairo.SVGUnit.PX)
            canvas.replay(cairo.Context(surface))
        self._path.write_bytes(svg.getvalue())

    def close(self) -> None:
        """The one frame is already written."""
