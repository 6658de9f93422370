"""The things that a plot can hold. Places are in the plot's own coordinates; sizes are in pixels at 1080p.

In a plot that has a camera, a place with three coordinates is in space, and one with two is on the screen.
"""

from dataclasses import KW_ONLY, dataclass
from typing import ClassVar, Literal

from linclass_core.numerics.arrays import Matrix, Vector
from linclass_scenes.words.text import Text, Tone

SMALLEST_TEXT = 22
Shape = Literal[
    "circle",
    "square",
    "ring",
    "diamond",
    "dash",
    "triangle",
    "down",
    "plus",
    "cross",
    "star",
    "pentagon",
    "left",
    "right",
]


@dataclass(frozen=True, eq=False)
class Mark:
    _: KW_ONLY
    tone: Tone = Tone.TEXT
    opacity: float = 1.0
    drawn: float = 1.0
    """How far its entrance has got, from 0 to 1."""
    layer: ClassVar[int]

    def has_shape_of(self, other: "Mark") -> bool:
        """Whether it is the other mark, or a copy that differs in opacity alone."""
        mine, theirs = vars(self), vars(other)
        return self is other or (
            type(self) is type(other) and all(mine[name] is theirs[name] for name in mine if name != "opacity")
        )


@dataclass(frozen=True, eq=False)
class Placed(Mark):
    """A mark that is made of points."""

    points: Matrix

    @property
    def is_in_space(self) -> bool:
        return bool(self.points.shape[-1] == 3)


@dataclass(frozen=True, eq=False)
class Ball(Mark):
    """The unit sphere, lit from the upper left."""

    layer = -1


@dataclass(frozen=True, eq=False)
class Side(Mark):
    """A tinted half-plane."""

    line: Vector
    layer = 0


@dataclass(frozen=True, eq=False)
class Tick(Mark):
    """A number on an axis, and its grid line."""

    axis: int
    """0 across, 1 up."""
    value: float
    text: Text
    layer = 1


@dataclass(frozen=True, eq=False)
class Area(Placed):
    """One filled polygon, or on the screen several with equally many corners."""

    layer = 2


@dataclass(frozen=True, eq=False)
class Zone(Area):
    """What a class wins. One zone fades into another, since the shapes between them would belong to no weights."""


@dataclass(frozen=True, eq=False)
class Pane(Area):
    """A flat polygon in space, like tinted glass: what lies behind it is drawn first, and dimmed."""

    light: float = 0.3
    """How much of its own colour it shows. The camera adds to that where it faces the light."""


@dataclass(frozen=True, eq=False)
class Walls(Mark):
    """Endless straight lines, one in each row."""

    lines: Matrix
    width: float = 2.0
    dashed: bool = False
    layer = 4


@dataclass(frozen=True, eq=False)
class Lines(Placed):
    """One path through the points, or several of equal length, with arrowheads if asked."""

    width: float = 3.0
    dashed: bool = False
    heads: bool = False
    layer = 4


@dataclass(frozen=True, eq=False)
class Contour(Lines):
    """Segments, most of them end to end. Like a zone it only fades, and any dashes run on from one to the next."""


@dataclass(frozen=True, eq=False)
class Dots(Placed):
    radius: float = 10.0
    shape: Shape = "circle"
    which: bytes = b""
    """For a changing choice of points. The same choice slides from shot to shot, and another fades in."""
    hollow: bool = False
    """An outline around the background's colour."""
    layer = 5


@dataclass(frozen=True, eq=False)
class Label(Placed):
    """Text that names one point, and finds free space near it."""

    text: Text
    size: float = 30.0
    offset: Vector | None = None
    """From the point to the middle of the text. `drawing.labelling` fills it in."""
    backed: float = 0.0
    """The strength of a plate behind the text, which it also gets where no space is free."""
    leads: bool = True
    """Whether a line ties it to its point when it has to stand off."""
    centred: bool = False
    """Whether it names an area, and so may stand right on its point."""
    layer = 6


@dataclass(frozen=True, eq=False)
class Note(Mark):
    """Text at a fixed place: a fraction of the way across and down the plot, plus an offset in pixels."""

    text: Text
    _: KW_ONLY
    at: tuple[float, float] = (0.0, 0.0)
    offset: tuple[float, float] = (0.0, 0.0)
    align: float = 0.5
    """0 starts the text at that place, 1 ends it there."""
    size: float = 28.0
    room: float = 1800.0
    """Wider text shrinks as far as `least`, then wraps."""
    least: float = SMALLEST_TEXT
    backed: float = 0.0
    layer = 6


@dataclass(frozen=True, eq=False)
class Formula(Note):
    """It never wraps. When its text changes, the terms that both texts share travel to their new places."""

    _: KW_ONLY
    was: "Formula | None" = None
    """The formula that it is turning from; `drawn` says how far that has got."""


Marks = dict[str, Mark]
"""Marks by name. From one shot to the next, a mark that keeps its name moves; others enter or leave."""
