"""A plot, a shot made of plots, and the places that they take in the frame."""

from dataclasses import dataclass, field, replace
from itertools import accumulate

from linclass_core.geometry.plane import Rectangle
from linclass_scenes.views.marks import Marks, Note
from linclass_scenes.words.text import Text, Tone

# Boxes are in pixels of a 1920 × 1080 frame, with y down.
FRAME = Rectangle(0, 1920, 0, 1080)
STAGE = Rectangle(110, 1850, 160, 760)
UNIT = Rectangle(0, 1, 0, 1)


@dataclass(frozen=True, eq=False)
class Plot:
    box: Rectangle
    window: Rectangle
    """The part of the plot's own coordinates that fills the box, with y up."""
    marks: Marks
    backdrop: float = 1.0
    opacity: float = 1.0

    def plus(self, marks: Marks) -> "Plot":
        return replace(self, marks=self.marks | marks)


Plots = dict[str, Plot]


@dataclass(frozen=True, eq=False)
class Shot:
    """Everything on screen at one moment."""

    plots: Plots = field(default_factory=dict)
    formulas: tuple[Text | None, ...] = ()
    title: Text | None = None
    legend: Text | None = None
    counter: Text | None = None

    def with_page(self, caption: Text | None) -> Plots:
        """The plots, and one more that holds the text around them."""
        rows = [(text, 0.5, 848 + 78 * row, 0.5, 43, 1820, 26, Tone.TEXT) for row, text in enumerate(self.formulas)]
        places = {
            "title": (self.title and self.title.bold, 0.04, 58, 0, 46, 560, 30, Tone.TEXT),
            "legend": (self.legend, 0.54, 60, 0.5, 28, 740, 22, Tone.TEXT),
            "counter": (self.counter, 0.964, 60, 1, 30, 410, 22, Tone.MUTED),
            "caption": (caption, 0.5, 1018, 0.5, 36, 1780, 32, Tone.TEXT),
            **{f"formula {row}": place for row, place in enumerate(rows)},
        }
        notes: Marks = {
            name: Note(text, (x, 0), (0, y), align, size, room, least, tone=tone)
            for name, (text, x, y, align, size, room, least, tone) in places.items()
            if text
        }
        return {**self.plots, "page": Plot(FRAME, UNIT, notes, backdrop=0.0)}


def heading(text: Text, box: Rectangle) -> Marks:
    return {"heading": Note(text, (0, 0), (0, -26), 0, 28, box.width + 20, tone=Tone.MUTED)}


def columns(box: Rectangle, *shares: float, gap: float = 100) -> list[Rectangle]:
    return [box._replace(x0=start, x1=end) for start, end in _split(box.x0, box.x1, shares, gap)]


def rows(box: Rectangle, *shares: float, gap: float = 104) -> list[Rectangle]:
    return [box._replace(y0=start, y1=end) for start, end in _split(box.y0, box.y1, shares, gap)]


def centred(box: Rectangle, width: float | None = None, height: float | None = None) -> Rectangle:
    dx, dy = max(0, box.width - (width or box.width)) / 2, max(0, box.height - (height or box.height)) / 2
    return Rectangle(box.x0 + dx, box.x1 - dx, box.y0 + dy, box.y1 - dy)


def _split(start: float, end: float, shares: tuple[float, ...], gap: float) -> list[tuple[float, float]]:
    sizes = [share / sum(shares) * (end - start - gap * (len(shares) - 1)) for share in shares]
    starts = accumulate((size + gap for size in sizes), initial=start)
    return [(round(first), round(first + size)) for first, size in zip(starts, sizes, strict=False)]
