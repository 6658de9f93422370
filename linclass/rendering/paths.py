"""A mobject's curves and colours, ready for cairo."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import cairo
import numpy as np
from manim import Camera, VMobject
from manim.camera.camera import CAP_STYLE_MAP, LINE_JOIN_MAP

from linclass.rendering.areas import PixelBox
from linclass.rendering.outlines import Outline
from linclass_core.numerics.arrays import Matrix


class PixelGrid:
    """From Manim's units, with y up from the middle, to pixels, with y down from the top left."""

    def __init__(self, camera: Camera) -> None:
        self.scale = camera.pixel_width / camera.frame_width
        self._matrix = np.array([(self.scale, 0), (0, -self.scale), (0, 0)])
        self._middle = np.array([camera.pixel_width / 2, camera.pixel_height / 2])

    def pixels(self, points: Matrix) -> Matrix:
        return np.asarray(points @ self._matrix + self._middle)


class Style(NamedTuple):
    fill: cairo.Pattern | None
    stroke: cairo.Pattern | None
    width: float
    join: Any
    cap: Any

    @classmethod
    def of(cls, mobject: VMobject, grid: PixelGrid) -> "Style":
        width = mobject.get_stroke_width() * grid.scale / 100
        return cls(
            fill=_paint(mobject.get_fill_rgbas()),
            stroke=_paint(mobject.get_stroke_rgbas()) if width else None,
            width=width,
            join=LINE_JOIN_MAP[mobject.joint_type],
            cap=CAP_STYLE_MAP[mobject.cap_style],
        )


def _paint(rgbas: Matrix) -> cairo.Pattern | None:
    red, green, blue, alpha = rgbas[0].tolist()
    return cairo.SolidPattern(red, green, blue, alpha) if alpha else None


@dataclass(eq=False)
class Figure:
    """One mobject as it looks now. A change of any kind makes a new figure."""

    outline: Outline
    style: Style

    @cached_property
    def area(self) -> PixelBox:
        (x0, y0), (x1, y1) = self.outline.low, self.outline.high
        pad = 2 + self.style.width * (1 if self.style.join == cairo.LineJoin.ROUND else 5)
        return PixelBox(int(x0 - pad), int(y0 - pad), int(x1 + pad), int(y1 + pad))

    def draw(self, context: "cairo.Context[Any]") -> None:
        style = self.style
        context.append_path(self.outline.path)
        if style.fill:
            context.set_source(style.fill)
            context.fill_preserve()
        if style.stroke:
            context.set_source(style.stroke)
            context.set_line_width(style.width)
            context.set_line_join(style.join)
            context.set_line_cap(style.cap)
            context.stroke_preserve()
        context.new_path()
