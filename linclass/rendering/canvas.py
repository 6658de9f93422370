"""A picture that redraws only where something has changed."""

import math
from collections.abc import Sequence

import cairo
import numpy as np

from linclass.rendering.areas import PixelBox, merge_into, merged
from linclass.rendering.figures import Figure
from linclass_scenes.views.shot import FRAME

GRID = 32
"""Changed areas grow to multiples of this many pixels, so that they are made of the colour converter's whole tiles."""


class Layer:
    """Pixels, and the figures that they show on top of a layer below or a plain colour."""

    def __init__(self, width: int, height: int) -> None:
        self.pixels = np.zeros((height, width, 4), np.uint8)
        """Blue, green, red and an opacity of 255."""
        self.surface = cairo.ImageSurface.create_for_data(self.pixels.data, cairo.FORMAT_ARGB32, width, height)
        self.figures: Sequence[Figure] = []
        self._context = cairo.Context(self.surface)
        self._context.set_line_join(cairo.LineJoin.ROUND)
        self.scale = width / FRAME.width

    def differences(self, figures: Sequence[Figure]) -> list[PixelBox]:
        """Where these figures would look different from the ones shown."""
        old, new = set(self.figures), set(figures)
        gone = [figure for figure in self.figures if figure not in new]
        come = [figure for figure in figures if figure not in old]
        old_order = [figure for figure in self.figures if figure in new]
        new_order = [figure for figure in figures if figure in old]
        reordered = [now for then, now in zip(old_order, new_order, strict=True) if now is not then]
        areas = map(self._on_grid, merged(figure.stencil.area for figure in gone + come + reordered))
        return merged(area for area in areas if area.width > 0 and area.height > 0)

    def _on_grid(self, area: PixelBox) -> PixelBox:
        """The area grown to the grid, and cut to the picture."""
        height, width, _ = self.pixels.shape
        return PixelBox(
            left=max(area.left // GRID * GRID, 0),
            top=max(area.top // GRID * GRID, 0),
            right=min(math.ceil(area.right / GRID) * GRID, width),
            bottom=min(math.ceil(area.bottom / GRID) * GRID, height),
        )

    def redraw(self, areas: list[PixelBox], below: cairo.Pattern, figures: Sequence[Figure]) -> None:
        context = self._context
        for area in areas:
            context.save()
            context.rectangle(area.left, area.top, area.width, area.height)
            context.clip()
            context.set_operator(cairo.OPERATOR_SOURCE)
            context.set_source(below)
            context.paint()
            context.set_operator(cairo.OPERATOR_OVER)
            context.scale(self.scale, self.scale)
            for figure in figures:
                if area.overlaps(figure.stencil.area):
                    figure.paint(context)
            context.restore()
        self.surface.flush()


class Canvas:
    """Figures that hold still, with nothing moving beneath them, are drawn once on a lower layer."""

    def __init__(self, width: int, height: int, backdrop: cairo.Pattern | None = None) -> None:
        """A backdrop takes the place of the scene's plain background."""
        self._backdrop = backdrop
        self._still, self._top = Layer(width, height), Layer(width, height)
        self.pixels, self.scale = self._top.pixels, self._top.scale
        self._whole = [PixelBox(0, 0, width, height)]
        self._background: cairo.Pattern | None = None
        self._is_stale = True

    def begin(self, background: Sequence[float]) -> None:
        """The next picture is drawn afresh, on this colour."""
        self._background = self._backdrop or cairo.SolidPattern(*background)
        self._is_stale = True

    def show(self, figures: Sequence[Figure]) -> list[PixelBox]:
        """Bring the picture up to date, and say where it changed."""
        assert self._background
        if self._is_stale:
            self._still.redraw(self._whole, self._background, figures)
            self._top.redraw(self._whole, cairo.SurfacePattern(self._still.surface), [])
            self._still.figures = self._top.figures = figures
            self._is_stale = False
            return self._whole
        areas = self._top.differences(figures)
        if not areas:
            return []
        known = set(self._top.figures)
        still, moving = [], []
        busy: list[PixelBox] = []
        for figure in figures:
            if figure in known and not any(map(figure.stencil.area.overlaps, busy)):
                still.append(figure)
            else:
                moving.append(figure)
                merge_into(busy, figure.stencil.area)
        self._still.redraw(self._still.differences(still), self._background, still)
        lower_layer = cairo.SurfacePattern(self._still.surface)
        for area in areas:
            # Filling is quicker than copying.
            is_bare = not any(area.overlaps(figure.stencil.area) for figure in still)
            self._top.redraw([area], self._background if is_bare else lower_layer, moving)
        self._still.figures, self._top.figures = still, figures
        return areas
