"""A shot's main picture, small and without its words."""

from dataclasses import replace

from linclass_core.geometry.plane import Rectangle
from linclass_scenes.views.marks import Dots, Label, Lines, Marks, Note, Tick, Walls
from linclass_scenes.views.shot import FRAME, Plot, Shot


def miniature(shot: Shot, room: Rectangle) -> Plot:
    """It keeps its shape, in the middle of the room. Dots and lines shrink less than it does, so as to stay visible."""
    pictures = [plot for plot in shot.plots.values() if plot.box != FRAME]
    plot = max(pictures, key=lambda each: each.box.width * each.box.height)
    scale = min(room.width / plot.box.width, room.height / plot.box.height)
    marks: Marks = {}
    for name, mark in plot.marks.items():
        if isinstance(mark, Dots):
            marks[name] = replace(mark, radius=mark.radius * scale**0.7)
        elif isinstance(mark, Lines | Walls):
            marks[name] = replace(mark, width=mark.width * scale**0.7)
        elif not isinstance(mark, Note | Label | Tick):
            marks[name] = mark
    x, y = room.centre.tolist()
    across, up = scale * plot.box.width / 2, scale * plot.box.height / 2
    return replace(plot, box=Rectangle(x - across, x + across, y - up, y + up), marks=marks)
