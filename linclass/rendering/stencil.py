"""The pixels that an outline covers. Working them out is most of what drawing it costs."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import cairo

from linclass.rendering.areas import PixelBox
from linclass.rendering.outlines import Outline


class Stencil:
    """It is cut when it is first needed, and then serves in any colour and opacity."""

    def __init__(self, outline: Outline, line_width: float, scale: float) -> None:
        self.outline, self.line_width, self._scale = outline, line_width, scale
        self.uses = 0
        x0, y0, x1, y1 = outline.extents
        pad = 2 + scale * line_width / 2
        self.area = PixelBox(int(scale * x0 - pad), int(scale * y0 - pad), int(scale * x1 + pad), int(scale * y1 + pad))

    @property
    def is_worth_cutting(self) -> bool:
        """For a net, whose strands take half the time one by one, and for detail that is drawn again, as in a fade."""
        return len(self.outline.paths) > 1 or (self.uses > 1 and self.outline.is_detailed)

    @cached_property
    def inside(self) -> cairo.Pattern:
        return self._cut(cairo.Context.fill)

    @cached_property
    def line(self) -> cairo.Pattern:
        return self._cut(cairo.Context.stroke)

    def _cut(self, cover: "Callable[[cairo.Context[Any]], None]") -> cairo.Pattern:
        area = self.area
        surface = cairo.ImageSurface(cairo.FORMAT_A8, area.width, area.height)
        from_frame = cairo.Matrix(self._scale, 0, 0, self._scale, -area.left, -area.top)
        context = cairo.Context(surface)
        context.set_matrix(from_frame)
        context.set_line_join(cairo.LineJoin.ROUND)
        context.set_line_width(self.line_width)
        for path in self.outline.paths:
            context.append_path(path)
            cover(context)
        mask = cairo.SurfacePattern(surface)
        mask.set_matrix(from_frame)
        mask.set_filter(cairo.Filter.NEAREST)
        return mask
