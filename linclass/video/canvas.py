"""A picture that redraws only where something has changed."""

from collections.abc import Iterable, Sequence
from typing import Any

import cairo
import numpy as np

from linclass.video.paths import Area, Figure

GRID = 32
"""Changed areas grow to multiples of this many pixels, which keeps the colour converter's sizes few."""


def overlap(a: Area, b: Area) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def merged(areas: Iterable[Area]) -> list[Area]:
    """Areas that do not overlap, and that cover these."""
    done: list[Area] = []
    for area in areas:
        while other := next((other for other in done if overlap(area, other)), None):
            done.remove(other)
            area = min(area[0], other[0]), min(area[1], other[1]), max(area[2], other[2]), max(area[3], other[3])
        done.append(area)
    return done


class Layer:
    """Pixels, and the figures that they show on top of a layer below or a plain colour."""

    def __init__(self, width: int, height: int) -> None:
        self.pixels = np.zeros((height, width, 4), np.uint8)
        """Blue, green, red and a spare byte."""
        self.surface = cairo.ImageSurface.create_for_data(self.pixels.data, cairo.FORMAT_ARGB32, width, height)
        self.figures: Sequence[Figure] = []
        self._context = cairo.Context(self.surface)

    def differences(self, figures: Sequence[Figure]) -> list[Area]:
        """Where these figures would look different from the ones shown."""
        old, new = set(self.figures), set(figures)
        stayed = zip((f for f in self.figures if f in new), (f for f in figures if f in old), strict=True)
        changed = [f for f in (*self.figures, *figures) if f not in old or f not in new]
        changed += [now for then, now in stayed if now is not then]
        height, width = self.pixels.shape[:2]
        areas = (
            (
                max(x0, 0) // GRID * GRID,
                max(y0, 0) // GRID * GRID,
                min(x1 - x1 % -GRID, width),
                min(y1 - y1 % -GRID, height),
            )
            for x0, y0, x1, y1 in (figure.area for figure in changed)
        )
        return merged(dict.fromkeys(area for area in areas if area[0] < area[2] and area[1] < area[3]))

    def redraw(self, areas: list[Area], below: cairo.Pattern, figures: Sequence[Figure]) -> None:
        context = self._context
        for area in areas:
            context.reset_clip()
            context.rectangle(area[0], area[1], area[2] - area[0], area[3] - area[1])
            context.clip()
            context.set_operator(cairo.OPERATOR_SOURCE)
            context.set_source(below)
            context.paint()
            context.set_operator(cairo.OPERATOR_OVER)
            for figure in figures:
                if overlap(figure.area, area):
                    figure.draw(context)
        self.surface.flush()


class Canvas:
    """Figures that hold still, with nothing moving beneath them, are drawn once on a lower layer."""

    def __init__(self, width: int, height: int) -> None:
        self._still, self._top = Layer(width, height), Layer(width, height)
        self.pixels = self._top.pixels
        self._whole = [(0, 0, width, height)]
        self._background: cairo.Pattern | None = None

    def begin(self, background: Sequence[float], figures: Sequence[Figure]) -> list[Area]:
        """Draw everything afresh."""
        self._background = cairo.SolidPattern(*background)
        self._still.redraw(self._whole, self._background, figures)
        self._top.redraw(self._whole, cairo.SurfacePattern(self._still.surface), [])
        self._still.figures = self._top.figures = figures
        return self._whole

    def show(self, figures: Sequence[Figure]) -> list[Area]:
        """Bring the picture up to date, and say where it changed."""
        assert self._background
        areas = self._top.differences(figures)
        if not areas:
            return []
        known, still, moving, busy = set(self._top.figures), [], [], list[Area]()
        for figure in figures:
            if figure in known and not any(overlap(figure.area, area) for area in busy):
                still.append(figure)
            else:
                moving.append(figure)
                busy = merged([*busy, figure.area])
        self._still.redraw(self._still.differences(still), self._background, still)
        self._top.redraw(areas, cairo.SurfacePattern(self._still.surface), moving)
        self._still.figures, self._top.figures = still, figures
        return areas

    def replay(self, context: "cairo.Context[Any]") -> None:
        """Draw the present picture somewhere else."""
        assert self._background
        context.set_source(self._background)
        context.paint()
        for figure in self._top.figures:
            figure.draw(context)
