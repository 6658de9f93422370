"""A mobject's curves and colours, ready for cairo."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import cairo
import numpy as np
from manim import Camera, VMobject
from manim.camera.camera import CAP_STYLE_MAP, LINE_JOIN_MAP

from linclass.rendering.areas import PixelBox
from linclass_core.numerics.arrays import Matrix

TOUCHING = 1e-3
_scratch = cairo.Context(cairo.ImageSurface(cairo.FORMAT_A8, 1, 1))


class PixelGrid:
    """From Manim's units, with y up from the middle, to pixels, with y down from the top left."""

    def __init__(self, camera: Camera) -> None:
        self.scale = camera.pixel_width / camera.frame_width
        self._matrix = np.array([(self.scale, 0), (0, -self.scale), (0, 0)])
        self._middle = np.array([camera.pixel_width / 2, camera.pixel_height / 2])

    def pixels(self, points: Matrix) -> Matrix:
        return np.asarray(points @ self._matrix + self._middle)


class Outline:
    """A path in pixels. It is built once and kept for as long as the mobject's points stay the same."""

    def __init__(self, points: Matrix) -> None:
        self._points = points
        columns = np.ascontiguousarray(points.T)
        self.low, self.high = columns.min(axis=1).tolist(), columns.max(axis=1).tolist()

    @cached_property
    def path(self) -> cairo.Path:
        _scratch.new_path()
        move_to, line_to, curve_to = _scratch.move_to, _scratch.line_to, _scratch.curve_to
        x = y = first_x = first_y = math.inf
        for x0, y0, x1, y1, x2, y2, x3, y3 in self._points.reshape(-1, 8).tolist():
            if abs(x0 - x) + abs(y0 - y) > TOUCHING:
                _close_if_round_trip(x - first_x, y - first_y)
                first_x, first_y = x0, y0
                move_to(x0, y0)
            if abs(x0 + x2 - 2 * x1) + abs(y0 + y2 - 2 * y1) + abs(x1 + x3 - 2 * x2) + abs(y1 + y3 - 2 * y2) < 1e-6:
                line_to(x3, y3)
            else:
                curve_to(x1, y1, x2, y2, x3, y3)
            x, y = x3, y3
        _close_if_round_trip(x - first_x, y - first_y)
        return _scratch.copy_path()


def _close_if_round_trip(dx: float, dy: float) -> None:
    if abs(dx) + abs(dy) <= TOUCHING:
        _scratch.close_path()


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
