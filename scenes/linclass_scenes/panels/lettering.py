"""Where text goes, and at what size."""

from dataclasses import dataclass

import numpy as np

from linclass_core.geometry.plane import Rectangle
from linclass_scenes.panels.ink import Ink, Placing
from linclass_scenes.views.marks import SMALLEST_TEXT, Label, Mark, Note, Tick
from linclass_scenes.words.text import Tone
from linclass_scenes.drawing.typeset import Outlines, typeset

MIDDLE = 0.35
"""A line of text is placed by the height this many ems above its baseline."""


@dataclass(frozen=True, eq=False)
class Lettering:
    outlines: Outlines
    size: float
    left: float
    baseline: float

    def padded(self, pad: float = 0.0) -> Rectangle:
        """The pixels that it covers, and `pad` more all round."""
        top, bottom = (self.baseline + self.size * y for y in (self.outlines.top, self.outlines.bottom))
        return Rectangle(self.left - pad, self.left + self.size * self.outlines.width + pad, top - pad, bottom + pad)


def letter(lettering: Lettering, mark: Mark) -> list[Ink]:
    origin = np.array([lettering.left, lettering.baseline])
    return [
        Ink(curves * lettering.size + origin, Tone(tone or mark.tone))
        for tone, curves in lettering.outlines.curves.items()
    ]


def lettering_of(mark: Mark, placing: Placing) -> Lettering | None:
    """None for a mark without text, or whose place is out of view."""
    box = placing.box
    match mark:
        case Note():
            x, y = box.x0 + mark.at[0] * box.width, box.y0 + mark.at[1] * box.height
            return _fitted(mark, x + mark.offset[0], y + mark.offset[1])
        case Tick():
            x, y = placing.points(np.array([mark.value, mark.value]))
            outlines = typeset(mark.text.markup)
            if mark.axis == 0:
                return _line(outlines, 24, x, box.y1 + 24, 0.5) if box.x0 - 1 <= x <= box.x1 + 1 else None
            return _line(outlines, 24, box.x0 - 10, y, 1) if box.y0 - 1 <= y <= box.y1 + 1 else None
        case Label() if box.holds(point := placing.points(mark.point), 1):
            outlines = typeset(mark.text.markup)
            size = max(SMALLEST_TEXT, min(mark.size, (box.width - 20) / outlines.width))
            half = np.array([outlines.width / 2, 0.65]) * size + 6
            centre = point + (mark.offset if mark.offset is not None else half * (1, -1))
            x, y = np.minimum(np.maximum(centre, np.add(half, (box.x0, box.y0))), (box.x1, box.y1) - half)
            return _line(outlines, size, x, y, 0.5)
    return None


def _line(outlines: Outlines, size: float, x: float, y: float, align: float) -> Lettering:
    return Lettering(outlines, size, x - align * size * outlines.width, y + MIDDLE * size)


def _fitted(note: Note, x: float, y: float) -> Lettering:
    outlines = typeset(note.text.markup)
    size = min(note.size, note.room / max(outlines.width, 1e-9))
    if size >= min(note.least, note.size):
        return _line(outlines, size, x, y, note.align)
    # Two lines of even length.
    wrapped = typeset(note.text.markup, round(min(note.room / note.least, 0.55 * outlines.width + 3), 1))
    baseline = y - note.least * (wrapped.top + wrapped.bottom) / 2
    return Lettering(wrapped, note.least, x - note.align * note.least * wrapped.width, baseline)
