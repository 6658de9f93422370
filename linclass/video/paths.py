"""A mobject's curves and colours, ready for cairo."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import cairo
import numpy as np
from manim import VMobject
from manim.camera.camera import CAP_STYLE_MAP, LINE_JOIN_MAP

from linclass_core.arrays import Matrix

Area = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""
_scratch = cairo.Context(cairo.ImageSurface(cairo.FORMAT_A8, 1, 1))


class Outline:
    """A path in pixels. It is built once and kept for as long as the mobject's points stay the same."""

    def __init__(self, points: Matrix) -> None:
        self._points = points
        self.low, self.high = points.min(axis=0).tolist(), points.max(axis=0).tolist()

    @cached_property
    def path(self) -> cairo.Path:
        curves = self._points.reshape(-1, 4, 2)
        starts = np.append(True, np.abs(curves[1:, 0] - curves[:-1, 3]).max(axis=1) > 1e-3)
        steps = np.diff(curves, axis=1)
        straight = np.abs(steps[:, 1:] - steps[:, :1]).max(axis=(1, 2)) < 1e-6
        firsts = curves[np.flatnonzero(starts)[starts.cumsum() - 1], 0]
        closes = np.append(starts[1:], True) & (np.abs(curves[:, 3] - firsts).max(axis=1) <= 1e-3)
        _scratch.new_path()
        move_to, line_to, curve_to = _scratch.move_to, _scratch.line_to, _scratch.curve_to
        flags = zip(starts.tolist(), straight.tolist(), closes.tolist(), strict=True)
        for (x0, y0, x1, y1, x2, y2, x3, y3), (start, line, close) in zip(
            curves.reshape(-1, 8).tolist(), flags, strict=True
        ):
            if start:
                move_to(x0, y0)
            if line:
                line_to(x3, y3)
            else:
                curve_to(x1, y1, x2, y2, x3, y3)
            if close:
                _scratch.close_path()
        return _scratch.copy_path()


class Style(NamedTuple):
    fill: tuple[float, ...]
    stroke: tuple[float, ...]
    width: float
    join: Any
    cap: Any

    @classmethod
    def of(cls, mobject: VMobject, pixels_per_unit: float) -> "Style":
        return cls(
            tuple(mobject.get_fill_rgbas()[0].tolist()),
            tuple(mobject.get_stroke_rgbas()[0].tolist()),
            mobject.get_stroke_width() * pixels_per_unit / 100,
            LINE_JOIN_MAP[mobject.joint_type],
            CAP_STYLE_MAP[mobject.cap_style],
        )


@dataclass(eq=False)
class Figure:
    """One mobject as it looks now. A change of any kind makes a new figure."""

    outline: Outline
    style: Style

    @cached_property
    def area(self) -> Area:
        (x0, y0), (x1, y1) = self.outline.low, self.outline.high
        pad = 2 + self.style.width * (1 if self.style.join == cairo.LineJoin.ROUND else 5)
        return int(x0 - pad), int(y0 - pad), int(x1 + pad), int(y1 + pad)

    def draw(self, context: "cairo.Context[Any]") -> None:
        style = self.style
        context.append_path(self.outline.path)
        if style.fill[3]:
            context.set_source_rgba(*style.fill)
            context.fill_preserve()
        if style.width and style.stroke[3]:
            context.set_source_rgba(*style.stroke)
            context.set_line_width(style.width)
            context.set_line_join(style.join)
            context.set_line_cap(style.cap)
            context.stroke_preserve()
        context.new_path()
