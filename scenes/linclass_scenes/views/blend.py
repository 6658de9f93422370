"""The way from one shot to the next: what stays moves, what is new is drawn in, and what is gone fades."""

from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from linclass_core.geometry.plane import Rectangle
from linclass_core.geometry.space import ABOVE, at_height
from linclass_scenes.views.marks import (
    Contour,
    Dots,
    Formula,
    Label,
    Lines,
    Mark,
    Marks,
    Note,
    Placed,
    Side,
    Tick,
    Walls,
    Zone,
)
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


def zoomed(before: Plot, after: Plot, t: float) -> tuple[Rectangle, Rectangle]:
    """The box and the window on the way. The scale changes at an even pace, about the point that stays put."""
    if t >= 1 or (before.box == after.box and before.window == after.window):
        return after.box, after.window
    box = mix(before.box, after.box, t)
    old, new = 1 / np.abs(before.scale), 1 / np.abs(after.scale)
    per_pixel = old * (new / old) ** t
    is_zoom = np.abs(new - old) > 1e-6 * old
    travelled = np.where(is_zoom, (per_pixel - old) / np.where(is_zoom, new - old, 1), t)
    centre = before.window.centre + travelled * (after.window.centre - before.window.centre)
    return box, Rectangle.around(centre, per_pixel * (box.width / 2, box.height / 2))


class Blend:
    """Works out once what happens to each plot and mark; calling it gives the plots at a time from 0 to 1."""

    def __init__(self, before: Plots, after: Plots) -> None:
        self._before, self._after = before, after
        self._shared = {name: _PlotBlend(before[name], after[name]) for name in after if name in before}
        self._leaving = [name for name in before if name not in after]

    def __call__(self, t: float) -> Plots:
        if t >= 1:
            return self._after
        # Old plots clear out first, and new ones wait until there is room.
        if any(blend.changes_box for blend in self._shared.values()):
            arrived, left = ease(t, 0.55), 1 - ease(t, 0, 0.3)
        else:
            arrived, left = ease(t, 0.3 if self._leaving else 0.0), 1 - ease(t, 0, 0.45)
        plots = {name: replace(self._before[name], opacity=left) for name in self._leaving if left}
        for name, plot in self._after.items():
            if name in self._shared:
                plots[name] = self._shared[name](t)
            elif arrived:
                marks = {key: _entered(mark, arrived) for key, mark in plot.marks.items()}
                plots[name] = replace(plot, backdrop=plot.backdrop * arrived, marks=marks)
        return plots


def _entered(mark: Mark, t: float) -> Mark:
    """Dots grow and flat lines are drawn; the rest fades in."""
    if isinstance(mark, Dots | Walls) or (type(mark) is Lines and (mark.heads or not mark.is_in_space)):
        return replace(mark, drawn=t)
    return replace(mark, opacity=mark.opacity * t)


class _PlotBlend:
    def __init__(self, before: Plot, after: Plot) -> None:
        if before.camera or after.camera:
            before, after = _in_space(before), _in_space(after)
        self._before, self._after = before, after
        self.changes_box = before.box != after.box
        self._turns = before.camera != after.camera
        self._changes = {
            name: None if self._is_stuck_to_screen(mark) else changes(before.marks.get(name), mark)
            for name, mark in after.marks.items()
        }
        self._rearranges = any(
            "points" in (self._changes[name] or ()) for name in after.marks if name.startswith("class")
        )
        # Marks on their way out keep their places in the pile, so that nothing jumps in front of anything else.
        self._pile = [(name, False) for name in after.marks]
        place = 0
        for name in before.marks:
            if name in after.marks:
                place = self._pile.index((name, False)) + 1
            if self._changes.get(name) is None:
                self._pile.insert(place, (name, True))
                place += 1

    def _is_stuck_to_screen(self, mark: Mark) -> bool:
        """Such a mark is true from one view alone, so it shows only while the camera rests."""
        return self._turns and not isinstance(mark, Note) and not (isinstance(mark, Placed) and mark.is_in_space)

    def _fade(self, mark: Mark) -> float:
        """The part of the time over which a mark leaves, at the start, or enters, at the end.

        What would be false or astray in between is quick, and old text is gone before new text comes.
        """
        if self._is_stuck_to_screen(mark) or (
            self._rearranges and isinstance(mark, Dots | Lines | Label | Walls | Side)
        ):
            return 0.2
        return 0.4 if isinstance(mark, Note | Label | Tick) else 1.0

    def __call__(self, t: float) -> Plot:
        before, after, moved = self._before, self._after, ease(t)
        marks: Marks = {}
        for name, is_leaving in self._pile:
            mark = (before if is_leaving else after).marks[name]
            if is_leaving:
                if left := 1 - ease(t, 0, self._fade(mark)):
                    marks[f"old {name}"] = replace(mark, opacity=mark.opacity * left)
            elif (old_values := self._changes[name]) is None:
                if come := ease(t, 1 - self._fade(mark)):
                    marks[name] = _entered(mark, come)
            elif "text" in old_values:
                marks[name] = _turning(before.marks[name], mark, moved)
            else:
                values = {key: mix(value, getattr(mark, key), moved) for key, value in old_values.items()}
                marks[name] = replace(mark, **values) if values else mark
        box, window = zoomed(before, after, moved)
        camera = before.camera.toward(after.camera, moved) if before.camera and after.camera else None
        return Plot(box, window, marks, mix(before.backdrop, after.backdrop, moved), camera=camera)


def _turning(before: Mark, after: Mark, t: float) -> Mark:
    assert isinstance(before, Formula) and isinstance(after, Formula)
    return replace(after, was=before, drawn=t, opacity=mix(before.opacity, after.opacity, t))


def _in_space(plot: Plot) -> Plot:
    """A flat plot is the floor, seen from above."""
    if plot.camera:
        return plot
    marks = dict(plot.marks)
    for name, mark in plot.marks.items():
        if isinstance(mark, Dots | Lines | Label):
            marks[name] = replace(mark, points=at_height(mark.points))
    return replace(plot, marks=marks, camera=ABOVE)


def changes(before: Mark | None, after: Mark) -> dict[str, Any] | None:
    """The old values of the fields that differ, or None if one mark cannot turn into the other."""
    if before is after:
        return {}
    if type(before) is not type(after):
        return None
    if isinstance(before, Formula) and isinstance(after, Formula) and before.text != after.text:
        return {"text": before.text}
    old_values = {}
    for key, old in vars(before).items():
        new = getattr(after, key)
        if old is new or (np.array_equal(old, new) if isinstance(new, np.ndarray) else np.all(old == new)):
            continue
        if not (type(old) is int or isinstance(old, float | tuple | np.ndarray)) or np.shape(old) != np.shape(new):
            return None
        if key == "points" and isinstance(after, Zone | Contour):
            return None
        old_values[key] = old
    return old_values
