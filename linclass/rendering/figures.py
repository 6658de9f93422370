"""Inked paths, ready for cairo."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import cairo

from linclass.rendering.outlines import Outline
from linclass.rendering.stencil import Stencil
from linclass_scenes.drawing.ink import Ink
from linclass_scenes.drawing.picture import InkedPath
from linclass_scenes.views.theme import Theme
from linclass_scenes.words.text import Tone


@dataclass(eq=False, slots=True)
class Figure:
    """One path as it looks now. A change of any kind makes a new figure."""

    stencil: Stencil
    fill: cairo.Pattern | None
    stroke: cairo.Pattern | None

    def draw(self, context: "cairo.Context[Any]") -> None:
        """As a path, on a context that counts in the frame's pixels and has round joins."""
        for path in self.stencil.outline.paths:
            context.append_path(path)
        if self.fill:
            context.set_source(self.fill)
            context.fill_preserve()
        if self.stroke:
            context.set_source(self.stroke)
            context.set_line_width(self.stencil.line_width)
            context.stroke_preserve()
        context.new_path()

    def paint(self, context: "cairo.Context[Any]") -> None:
        """The same on a picture of pixels, through the stencil where that is quicker."""
        stencil = self.stencil
        stencil.uses += 1
        if not stencil.is_worth_cutting:
            self.draw(context)
            return
        if self.fill:
            context.set_source(self.fill)
            context.mask(stencil.inside)
        if self.stroke:
            context.set_source(self.stroke)
            context.mask(stencil.line)


class FigureMaker:
    """It remembers the last picture, and hands back the very same figure for a path that has not changed."""

    def __init__(self, theme: Theme, scale: float = 1.0) -> None:
        """`scale` is the size of the picture over that of the frame."""
        self._rgb, self._scale = lru_cache(256)(theme.rgb), scale
        self._known: dict[Ink, tuple[float, Figure]] = {}

    def figures(self, paths: Iterable[InkedPath]) -> list[Figure]:
        earlier, self._known = self._known, {}
        for path in paths:
            ink, known = path.ink, earlier.get(path.ink)
            if known is None:
                stencil = Stencil(Outline(ink.form, self._scale), ink.stroke or ink.edge, self._scale)
                known = path.opacity, self._figure(path, stencil)
            elif known[0] != path.opacity:
                known = path.opacity, self._figure(path, known[1].stencil)
            self._known[ink] = known
        return [figure for _, figure in self._known.values()]

    def _figure(self, path: InkedPath, stencil: Stencil) -> Figure:
        ink = path.ink
        colour = cairo.SolidPattern(*self._rgb(ink.tone, ink.wash), path.opacity)
        if ink.stroke:
            return Figure(stencil, fill=None, stroke=colour)
        rim = cairo.SolidPattern(*self._rgb(Tone.BACKGROUND), path.opacity) if ink.edge else None
        return Figure(stencil, fill=colour, stroke=rim)
