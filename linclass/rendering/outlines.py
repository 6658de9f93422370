"""Cubic curves as cairo's paths."""

import math
from functools import cached_property

import cairo
import numpy as np

from linclass_core.numerics.arrays import Matrix

TOUCHING = 1e-3
STRAIGHT = 1e-6
_scratch = cairo.Context(cairo.ImageSurface(cairo.FORMAT_A8, 1, 1))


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
            if (x0 != x or y0 != y) and abs(x0 - x) + abs(y0 - y) > TOUCHING:
                _close_if_round_trip(x - first_x, y - first_y)
                first_x, first_y = x0, y0
                move_to(x0, y0)
            if (
                abs(x0 + x2 - 2 * x1) < STRAIGHT
                and abs(y0 + y2 - 2 * y1) + abs(x1 + x3 - 2 * x2) + abs(y1 + y3 - 2 * y2) < STRAIGHT
            ):
                line_to(x3, y3)
            else:
                curve_to(x1, y1, x2, y2, x3, y3)
            x, y = x3, y3
        _close_if_round_trip(x - first_x, y - first_y)
        return _scratch.copy_path()


def _close_if_round_trip(dx: float, dy: float) -> None:
    if abs(dx) + abs(dy) <= TOUCHING:
        _scratch.close_path()
