"""The way from one shot to the next: what stays moves, what is new is drawn in, and what is gone fades."""

from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from linclass_core.geometry.plane import Rectangle
from linclass_scenes.views.marks import Area, Dots, Label, Mark, Marks, Note, Side, Tick
from linclass_scenes.views.shot import Plot, Plots

T = TypeVar("T")


def ease(t: float, start: float = 0.0, end: float = 1.0) -> float:
    """0 until `start`, 1 from `end`, and a smooth step between."""
    u = min(max((t - start) / (end - start), 0.0), 1.0)
    return u * u * (3 - 2 * u)


def mix(before: T, after: T, t: float) -> T:
    """Numbers, arrays and tuples of numbers part of the way, and exactly `after` at the end."""
    old: Any = before
    new: Any = after
    if t >= 1 or before is after:
        return after
    if isinstance(after, tuple):
        mixed: Any = [a + t * (b - a) for a, b in zip(old, new, strict=True)]
        mixed = Rectangle(*mixed) if isinstance(after, Rectangle) else tuple(mixed)
    else:
        mixed = old + t * (new - old)
    result: T = mixed
    return result


class Blend:
    """Works out once what happens to each plot and mark; calling it gives the plots at a time from 0 to 1."""

    def __init__(self, before: Plots, after: Plots) -> None:
        self._before, self._after = before, after
        self._shared = {name: _PlotBlend(before[name], after[name]) for name in after if name in before}
        self._leaving = [name for name in before if name not in after]
        self._entering = [name for name in after if name not in before]

    def __call__(self, t: float) -> Plots:
        if t >= 1:
            return self._after
        # Old plots clear out first, and new ones wait until there is room.
        moved = ease(t, 0.2 if self._leaving else 0.0, 0.7 if self._entering else 1.0)
        busy = self._leaving or any(blend.moves for blend in self._shared.values())
        arrived = ease(t, 0.6 if busy else 0.0)
        plots = {name: replace(self._before[name], opacity=1 - ease(t, 0, 0.3)) for name in self._leaving if t < 0.3}
        for name, plot in self._after.items():
            if name in self._shared:
                plots[name] = self._shared[name](t, moved)
            elif arrived:
                plots[name] = replace(plot, opacity=arrived, marks=_entering(plot.marks, arrived))
        return plots


def _entering(marks: Marks, t: float) -> Marks:
    return {name: _entered(mark, t) for name, mark in marks.items()}


def _entered(mark: Mark, t: float) -> Mark:
    """Text and tints fade in; the rest is drawn."""
    return (
        replace(mark, opacity=mark.opacity * t)
        if _is_text(mark) or isinstance(mark, Side | Area)
        else replace(mark, drawn=t)
    )


class _PlotBlend:
    def __init__(self, before: Plot, after: Plot) -> None:
        self._before, self._after = before, after
        self.moves = before.box != after.box
        self._changes = {name: _changes(before.marks.get(name), mark) for name, mark in after.marks.items()}
        # Marks on their way out keep their places in the pile, so that nothing jumps in front of anything else.
        self._pile = [(name, False) for name in after.marks]
        place = 0
        for name in before.marks:
            if name in after.marks:
                place = self._pile.index((name, False)) + 1
            if self._changes.get(name) is None:
                self._pile.insert(place, (name, True))
                place += 1

    def __call__(self, t: float, moved: float) -> Plot:
        before, after = self._before, self._after
        marks: Marks = {}
        for name, leaving in self._pile:
            mark = (before if leaving else after).marks[name]
            if leaving:
                if left := 1 - ease(t, 0, 0.45 if _is_text(mark) else 1.0):
                    marks[f"old {name}"] = replace(mark, opacity=mark.opacity * left)
            elif (changes := self._changes[name]) is not None:
                values = {key: mix(value, getattr(mark, key), moved) for key, value in changes.items()}
                marks[name] = replace(mark, **values) if values else mark
            elif come := ease(t, 0.45 if _is_text(mark) else 0.0):
                marks[name] = _entered(mark, come)
        box, window = mix(before.box, after.box, moved), mix(before.window, after.window, moved)
        return Plot(box, window, marks, mix(before.backdrop, after.backdrop, moved))


def _is_text(mark: Mark) -> bool:
    """Old text is gone before new text comes, so that digits never run into each other."""
    return isinstance(mark, Note | Label | Tick)


def _changes(before: Mark | None, after: Mark) -> dict[str, Any] | None:
    """The old values of the fields that differ, or None if one mark cannot turn into the other."""
    if type(before) is not type(after):
        return None
    changes = {}
    if isinstance(before, Dots) and not before.slides and not np.array_equal(before.points, vars(after)["points"]):
        return None
    for key, old in vars(before).items():
        new = getattr(after, key)
        if old is new or (np.array_equal(old, new) if isinstance(new, np.ndarray) else np.all(old == new)):
            continue
        if not (type(old) is int or isinstance(old, float | tuple | np.ndarray)) or np.shape(old) != np.shape(new):
            return None
        changes[key] = old
    return changes
