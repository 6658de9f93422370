"""A plot, a shot made of plots, and the places that they take in the frame."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate

import numpy as np

from linclass_core.geometry.plane import Rectangle
from linclass_core.geometry.space import Camera
from linclass_core.numerics.arrays import Matrix, Vector
from linclass_scenes.views.marks import Label, Marks, Note, Side, Tick
from linclass_scenes.words.text import Text, Tone

# Boxes are in pixels of a 1920 × 1080 frame, with y down.
FRAME = Rectangle(0, 1920, 0, 1080)
STAGE = Rectangle(110, 1860, 128, 944)
MAIN = STAGE._replace(x1=1200)
"""The picture, where something stands beside it."""
SIDE = STAGE._replace(x0=1260)
SIDE_TOP = SIDE._replace(y1=590)
SIDE_BOTTOM = SIDE._replace(y0=620, y1=970)
UNIT = Rectangle(0, 1, 0, 1)
DIMMED = 0.3


@dataclass(frozen=True, eq=False)
class Plot:
    box: Rectangle
    window: Rectangle
    """The part of the plot's own coordinates that fills the box, with y up."""
    marks: Marks
    backdrop: float = 1.0
    opacity: float = 1.0
    camera: Camera | None = None
    """For marks in space. The window is then part of what the camera sees."""

    def plus(self, marks: Marks) -> "Plot":
        return replace(self, marks=self.marks | marks)

    def without(self, *starts: str) -> "Plot":
        """Less the marks whose names start so."""
        return replace(self, marks={name: mark for name, mark in self.marks.items() if not name.startswith(starts)})

    def spotlight(self, *starts: str) -> "Plot":
        """All is dimmed but the frame and the marks whose names start so. Labels that would be dim go,
        but for the counts of samples that share a place.
        """
        marks = {}
        for name, mark in self.marks.items():
            if name.startswith(starts) or isinstance(mark, Note | Tick | Side):
                marks[name] = mark
            elif not isinstance(mark, Label) or name.startswith("times"):
                marks[name] = replace(mark, opacity=DIMMED * mark.opacity)
        return replace(self, marks=marks)

    def on_screen(self, points: Matrix) -> Matrix:
        return self.camera.project(points) if self.camera and points.shape[-1] == 3 else points

    @property
    def scale(self) -> tuple[float, float]:
        """Pixels for each unit across, and up."""
        return self.box.width / self.window.width, -self.box.height / self.window.height

    @cached_property
    def _mapping(self) -> tuple[Vector, Vector, Vector]:
        """The window's lower left corner, the scale, and that corner's pixel."""
        return (
            np.array([self.window.x0, self.window.y0], float),
            np.array(self.scale),
            np.array([self.box.x0, self.box.y1], float),
        )

    def pixels(self, points: Matrix) -> Matrix:
        corner, scale, place = self._mapping
        return np.asarray((self.on_screen(points) - corner) * scale + place)

    def from_pixels(self, pixels: Matrix) -> Matrix:
        corner, scale, place = self._mapping
        return np.asarray((pixels - place) / scale + corner)

    def pixel_lines(self, lines: Matrix) -> Matrix:
        normals = lines[..., 1:] / np.array(self.scale)
        constants = lines[..., 0] + lines[..., 1:] @ (self.window.x0, self.window.y0)
        return np.concatenate([(constants - normals @ (self.box.x0, self.box.y1))[..., None], normals], axis=-1)


Plots = dict[str, Plot]


def overlay(marks: Marks) -> Plot:
    """A plot as large as the frame, whose coordinates are pixels, so that its text can travel anywhere."""
    return Plot(FRAME, Rectangle(0, 1920, 1080, 0), marks, backdrop=0.0)


@dataclass(frozen=True)
class Banner:
    """What a lecturer adds to the top of every shot."""

    words: Text | None = None
    logo: Rectangle | None = None
    """The place that is kept free for it."""


def logo_box(width: float, height: float) -> Rectangle:
    """The top right corner, for a picture of this shape."""
    scale = min(220 / width, 64 / height)
    return Rectangle(1860 - scale * width, 1860, 48 - scale * height / 2, 48 + scale * height / 2)


@dataclass(frozen=True, eq=False)
class Shot:
    """Everything on screen at one moment, but for the caption."""

    plots: Plots = field(default_factory=dict)
    title: Text | None = None
    legend: Text | None = None
    counter: Text | None = None
    banner: Banner = Banner()

    def with_header(self) -> Plots:
        notes: Marks = {}
        words, logo = self.banner.words, self.banner.logo
        y, end = 63 if words else 50, logo.x0 - 24 if logo else 1860
        if words:
            notes["banner"] = Note(words, offset=(60, 23), align=0, size=22, room=end - 60, least=0, tone=Tone.MUTED)
        if self.title:
            notes["title"] = Note(self.title.bold, offset=(60, y), align=0, size=38, room=440)
        # The legend and the counter share the room that a logo takes.
        taken = 1860 - end
        if self.legend:
            notes["legend"] = Note(self.legend, offset=(970 - taken / 3, y), size=28, room=900 - 2 * taken / 3)
        if self.counter:
            room = 420 - taken / 3
            notes["counter"] = Note(self.counter, offset=(end, y), align=1, size=28, room=room, tone=Tone.MUTED)
        return {**self.plots, "header": overlay(notes)}


def caption_note(caption: Text) -> Note:
    return Note(caption, offset=(960, 1027), size=38, room=1800, least=32)


def captioned(caption: Text | None) -> Plots:
    return {"caption": overlay({"caption": caption_note(caption)} if caption else {})}


def heading(text: Text, box: Rectangle) -> Marks:
    return {"heading": Note(text, offset=(0, -24), align=0, size=28, room=box.width + 20, tone=Tone.MUTED)}


def columns(box: Rectangle, *shares: float, gap: float = 100) -> list[Rectangle]:
    return [box._replace(x0=start, x1=end) for start, end in _split(box.x0, box.x1, shares, gap)]


def rows(box: Rectangle, *shares: float, gap: float = 104) -> list[Rectangle]:
    return [box._replace(y0=start, y1=end) for start, end in _split(box.y0, box.y1, shares, gap)]


def _split(start: float, end: float, shares: tuple[float, ...], gap: float) -> list[tuple[float, float]]:
    sizes = [share / sum(shares) * (end - start - gap * (len(shares) - 1)) for share in shares]
    starts = accumulate((size + gap for size in sizes), initial=start)
    return [(round(first), round(first + size)) for first, size in zip(starts, sizes, strict=False)]
