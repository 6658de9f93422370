"""Plots as one list of paths, from the back to the front."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from linclass_scenes.drawing.depth import in_drawing_order
from linclass_scenes.drawing.ink import Ink
from linclass_scenes.drawing.marks import draw
from linclass_scenes.views.marks import Mark, Note, Side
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
    inks: list[Ink]


class _Painted(NamedTuple):
    plot: Plot
    drawn: dict[tuple[str, int], _Drawn]
    """By the mark's name and the number of its first path."""
    paths: list[InkedPath]


class Painter:
    """It remembers the last picture, and hands back the very same ink for a path that has not changed."""

    def __init__(self) -> None:
        self._painted: dict[str, _Painted] = {}

    def paths(self, plots: Plots) -> list[InkedPath]:
        self._painted = {name: _painted(name, plot, self._painted.get(name)) for name, plot in plots.items()}
        return [path for painted in self._painted.values() for path in painted.paths]


def _painted(name: str, plot: Plot, last: _Painted | None) -> _Painted:
    if last and last.plot is plot:
        return last
    earlier = last.drawn if last and last.plot.box == plot.box else {}
    has_same_view = last is not None and (last.plot.window, last.plot.camera) == (plot.window, plot.camera)
    backdrop = [("backdrop", replace(_BACKDROP, opacity=plot.backdrop))] if plot.backdrop else []
    painted = _Painted(plot, {}, [])
    counts: dict[str, int] = {}
    for key, mark in *backdrop, *in_drawing_order(plot):
        first = counts.get(key, 0)
        was = earlier.get((key, first))
        # A note and the backdrop keep their places in the box, whatever it looks out on.
        is_in_place = has_same_view or isinstance(mark, Note) or key == "backdrop"
        if was and is_in_place and mark.has_shape_of(was.mark):
            inks = was.inks
        else:
            inks = _reusing(was.inks if was else [], draw(mark, plot))
        painted.drawn[key, first] = _Drawn(mark, inks)
        counts[key] = first + max(len(inks), 1)
        for number, ink in enumerate(inks, first):
            opacity = ink.opacity * mark.opacity * plot.opacity
            if opacity and not ink.form.is_empty:
                painted.paths.append(InkedPath(name, key, number, ink, opacity))
    return painted


def _reusing(old: list[Ink], new: list[Ink]) -> list[Ink]:
    if len(old) != len(new):
        return new
    return [was if was.looks_like(ink) else ink for was, ink in zip(old, new, strict=True)]
