"""Plots as one list of paths, from the back to the front."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from linclass_scenes.drawing.depth import in_drawing_order
from linclass_scenes.drawing.ink import Ink
from linclass_scenes.drawing.marks import draw
from linclass_scenes.views.marks import Mark, Side
from linclass_scenes.views.shot import Plot, Plots
from linclass_scenes.words.text import Tone

_BACKDROP = Side(np.array([1.0, 0, 0]), tone=Tone.PANEL)


class InkedPath(NamedTuple):
    plot: str
    mark: str
    number: int
    """Among the paths of its mark."""
    ink: Ink
    opacity: float


class _Drawn(NamedTuple):
    mark: Mark
    view: object
    inks: list[Ink]


class Painter:
    """It remembers the last picture, and hands back the very same ink for a mark that has not changed."""

    def __init__(self) -> None:
        self._drawn: dict[tuple[str, str, int], _Drawn] = {}
        self._orders: dict[str, tuple[Plot, list[tuple[str, Mark]]]] = {}

    def paths(self, plots: Plots) -> list[InkedPath]:
        earlier, self._drawn = self._drawn, {}
        paths = []
        for name, plot in plots.items():
            view, counts = (plot.box, plot.window, plot.camera), Counter[str]()
            for key, mark in self._in_order(name, plot):
                first = counts[key]
                drawn = earlier.get((name, key, first))
                if drawn is None or drawn.view != view or not mark.has_shape_of(drawn.mark):
                    drawn = _Drawn(mark, view, draw(mark, plot))
                self._drawn[name, key, first] = drawn
                counts[key] += max(len(drawn.inks), 1)
                for number, ink in enumerate(drawn.inks, first):
                    opacity = ink.opacity * mark.opacity * plot.opacity
                    if opacity and len(ink.curves):
                        paths.append(InkedPath(name, key, number, ink, opacity))
        return paths

    def _in_order(self, name: str, plot: Plot) -> list[tuple[str, Mark]]:
        known = self._orders.get(name)
        if known is None or known[0] is not plot:
            backdrop = [("backdrop", replace(_BACKDROP, opacity=plot.backdrop))] if plot.backdrop else []
            known = self._orders[name] = plot, [*backdrop, *in_drawing_order(plot)]
        return known[1]
