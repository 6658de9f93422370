"""Plots as the pictures that picture.js draws."""

from dataclasses import replace
from typing import TypedDict

from linclass_core.geometry.plane import Rectangle
from linclass_scenes.drawing.labelling import arranged, carried
from linclass_scenes.drawing.picture import Painter
from linclass_scenes.drawing.svg import FINENESS, path_data, style
from linclass_scenes.views.marks import Label, Marks, Note, Tick
from linclass_scenes.views.shot import Plot, Plots


class Picture(TypedDict):
    size: tuple[int, int]
    """In the units of the paths."""
    label: str
    """Its words, for a screen reader."""
    order: list[int]
    """The numbers of its paths, from the back to the front."""
    paths: dict[int, tuple[str, str]]
    """The data and the style of each path that no earlier picture has given."""


class PictureWriter:
    """It numbers paths, so that one which stays the same from picture to picture is sent once."""

    def __init__(self, keeps_all: bool = False) -> None:
        """The reader of a writer that `keeps_all` has every path so far at hand, and not just the last picture's."""
        self._painter, self._keeps_all = Painter(), keeps_all
        self._numbers: dict[tuple[bytes, str], int] = {}
        self._count = 0
        self._arranged: Plots = {}
        self._text: Marks = {}
        self._labels: set[str] = set()

    def write(self, plots: Plots, frame: Rectangle, label: str = "") -> Picture:
        """For plots whose labels have their places."""
        used: dict[tuple[bytes, str], int] = {}
        new = {}
        for path in self._painter.paths(plots):
            key = path.ink.form.curves.tobytes(), style(path)
            if key not in self._numbers:
                self._count = self._numbers[key] = self._count + 1
                new[self._count] = path_data(path.ink.form.curves), key[1]
            used[key] = self._numbers[key]
        if not self._keeps_all:
            self._numbers = used
        size = round(frame.width * FINENESS), round(frame.height * FINENESS)
        return Picture(size=size, label=label, order=list(used.values()), paths=new)

    def write_plot(self, plot: Plot, frame: Rectangle, is_moving: bool = False) -> Picture:
        """In a plot that `is_moving`, labels go along with their points, as in the films, until a new one comes."""
        plot = self._with_old_text(plot)
        labels = {name for name, mark in plot.marks.items() if isinstance(mark, Label)}
        if is_moving and self._arranged and labels <= self._labels:
            left_out = labels - self._arranged["plot"].marks.keys()
            kept = replace(plot, marks={name: mark for name, mark in plot.marks.items() if name not in left_out})
            plots = carried({"plot": kept}, self._arranged, self._arranged, 1)
        else:
            plots = self._arranged = arranged({"plot": plot})
            self._labels = labels
        words = [mark.text.plain for mark in plot.marks.values() if isinstance(mark, Note | Label)]
        return self.write(plots, frame, "; ".join(words))

    def _with_old_text(self, plot: Plot) -> Plot:
        """The painter knows an unchanged mark by its identity, so equal ticks and notes give way to the last ones."""
        text: Marks = {name: mark for name, mark in plot.marks.items() if isinstance(mark, Note | Tick)}
        same = {name: old for name, old in self._text.items() if name in text and vars(old) == vars(text[name])}
        self._text = text | same
        return plot.plus(same)


def inside(frame: Rectangle, numbered: bool = True) -> Rectangle:
    """A plot's box, which leaves room in the frame for a heading and any numbers on the axes."""
    left, below = (72, 44) if numbered else (4, 8)
    return Rectangle(left, frame.x1 - 12, 56, frame.y1 - below)
