"""Forms as cairo's paths."""

import math
from functools import lru_cache
from typing import Any

import cairo
import numpy as np

from linclass_core.numerics.arrays import Matrix
from linclass_scenes.drawing.forms import Curves, Form, Polygons, Segments, Stamps, breaks_in

TOUCHING = 1e-3
STRAIGHT = 1e-6
FINENESS = 1024
"""cairo rounds to 256ths, so a stamp's outline, whose size is about 1, is traced this many times larger."""


def _new_pen(scale: float) -> "cairo.Context[Any]":
    pen = cairo.Context(cairo.ImageSurface(cairo.FORMAT_A8, 1, 1))
    pen.scale(scale, scale)
    return pen


class Outline:
    """A form's paths and their extents, in the frame's pixels. A net has a path for each strand; all else has one."""

    def __init__(self, form: Form, scale: float = 1.0) -> None:
        """`scale` is the size of the picture over that of the frame."""
        pen = _new_pen(scale)
        self.is_detailed = not isinstance(form, Polygons)
        strands = []
        match form:
            case Segments() if _is_net(form.ends):
                for strand in np.split(form.ends, breaks_in(form.ends)):
                    _trace(pen, strand.reshape(-1, 4))
                    strands.append(pen.copy_path())
                    pen.new_path()
                for path in strands:
                    pen.append_path(path)
            case Segments():
                _trace(pen, form.ends.reshape(-1, 4))
            case Polygons():
                for polygon in form.corners:
                    _trace_polygon(pen, polygon)
            case Stamps():
                _trace_stamps(pen, form)
            case Curves():
                _trace(pen, form.curves.reshape(-1, 8))
        self.paths = strands or [pen.copy_path()]
        self.extents = pen.path_extents()


def _is_net(segments: Matrix) -> bool:
    """Whether they make many long strands. cairo's work goes by the rows of pixels that lines pass through."""
    if len(segments) < 8:
        return False
    rows = np.abs(segments[:, 1, 1] - segments[:, 0, 1]).sum()
    return bool(rows > 2000 and rows > 50 * len(breaks_in(segments)))


def _trace(pen: "cairo.Context[Any]", pieces: Matrix) -> None:
    """Each row has the coordinates of a segment's two points or a cubic curve's four. Pieces that touch are joined."""
    x = y = first_x = first_y = math.inf
    for x0, y0, *handles, x1, y1 in pieces.tolist():
        if (x0 != x or y0 != y) and abs(x0 - x) + abs(y0 - y) > TOUCHING:
            _close_if_round_trip(pen, x - first_x, y - first_y)
            first_x, first_y = x0, y0
            pen.move_to(x0, y0)
        if handles and _bends(x0, y0, *handles, x1, y1):
            pen.curve_to(handles[0], handles[1], handles[2], handles[3], x1, y1)
        else:
            pen.line_to(x1, y1)
        x, y = x1, y1
    _close_if_round_trip(pen, x - first_x, y - first_y)


def _bends(*curve: float) -> bool:
    x0, y0, x1, y1, x2, y2, x3, y3 = curve
    return abs(x0 + x2 - 2 * x1) + abs(y0 + y2 - 2 * y1) + abs(x1 + x3 - 2 * x2) + abs(y1 + y3 - 2 * y2) > STRAIGHT


def _trace_polygon(pen: "cairo.Context[Any]", corners: Matrix) -> None:
    pen.new_sub_path()
    for x, y in corners.tolist():
        pen.line_to(x, y)
    pen.close_path()


def _trace_stamps(pen: "cairo.Context[Any]", stamps: Stamps) -> None:
    path, to_picture = _stamp(stamps.outline.tobytes()), pen.get_matrix()
    for (x, y), size in zip(stamps.places, stamps.sizes, strict=True):
        if size > 0:
            pen.set_matrix(cairo.Matrix(size, 0, 0, size, x, y) * to_picture)
            pen.append_path(path)
    pen.set_matrix(to_picture)


@lru_cache(maxsize=256)
def _stamp(curves: bytes) -> cairo.Path:
    pen = _new_pen(FINENESS)
    _trace(pen, np.frombuffer(curves).reshape(-1, 8))
    return pen.copy_path()


def _close_if_round_trip(pen: "cairo.Context[Any]", dx: float, dy: float) -> None:
    if abs(dx) + abs(dy) <= TOUCHING:
        pen.close_path()
