"""The things that a plot can hold. Places are in the plot's own coordinates; sizes are in pixels at 1080p."""

from dataclasses import KW_ONLY, dataclass
from typing import ClassVar, Literal

from linclass_core.numerics.arrays import Matrix, Vector
from linclass_scenes.words.text import Text, Tone

SMALLEST_TEXT = 22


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
class Area(Mark):
    polygon: Matrix
    layer = 2


@dataclass(frozen=True, eq=False)
class Bars(Mark):
    places: Vector
    heights: Vector
    width: Vector | float = 0.76
    """In the plot's coordinates."""
    hollow: bool = False
    layer = 3


@dataclass(frozen=True, eq=False)
class Walls(Mark):
    """Endless straight lines, one in each row."""

    lines: Matrix
    width: float = 2.0
    dashed: bool = False
    layer = 4


@dataclass(frozen=True, eq=False)
class Lines(Mark):
    """One path through `points`, or several of equal length, with arrowheads if asked."""

    points: Matrix
    width: float = 3.0
    dashed: bool = False
    heads: bool = False
    layer = 4


@dataclass(frozen=True, eq=False)
class Dots(Mark):
    points: Matrix
    radius: float = 10.0
    shape: Literal["circle", "square", "ring", "diamond"] = "circle"
    slides: bool = True
    """False for a changing choice of points, which must fade from one choice to the next."""
    layer = 5


@dataclass(frozen=True, eq=False)
class Label(Mark):
    """Text that names a point, and finds free space near it."""

    text: Text
    point: Vector
    size: float = 30.0
    offset: Vector | None = None
    """From the point to the middle of the text. The panel fills it in."""
    backed: float = 0.0
    """The strength of a plate behind the text, for where no space is free."""
    leads: bool = True
    """Whether a line ties it to its point when it has to stand off."""
    sits: bool = False
    """Whether it goes right on its point, as a tag on a line does, unless other text is there."""
    layer = 6


@dataclass(frozen=True, eq=False)
class Note(Mark):
    """Text at a fixed place: a fraction of the way across and down the plot, plus an offset in pixels."""

    text: Text
    at: tuple[float, float]
    offset: tuple[float, float] = (0.0, 0.0)
    align: float = 0.5
    """0 starts the text at that place, 1 ends it there."""
    size: float = 28.0
    room: float = 1800.0
    """Wider text shrinks as far as `least`, then wraps."""
    least: float = SMALLEST_TEXT
    backed: float = 0.0
    layer = 6


Marks = dict[str, Mark]
"""Marks by name. From one shot to the next, a mark that keeps its name moves; others enter or leave."""
