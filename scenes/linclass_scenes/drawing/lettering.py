"""Where text goes, and at what size."""

from collections import defaultdict
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache

import numpy as np

from linclass_core.geometry.plane import Rectangle
from linclass_core.numerics.arrays import Matrix
from linclass_scenes.drawing.forms import Curves, Stamps
from linclass_scenes.drawing.ink import Ink
from linclass_scenes.drawing.typeset import Outlines, by_tone, typeset
from linclass_scenes.views.blend import ease, mix
from linclass_scenes.views.marks import SMALLEST_TEXT, Formula, Label, Mark, Note, Tick
from linclass_scenes.views.shot import Plot
from linclass_scenes.words.text import Tone

MIDDLE = 0.35
"""A line of text is placed by the height this many ems above its baseline."""


@dataclass(frozen=True, eq=False)
class Lettering:
    outlines: Outlines
    size: float
    left: float
    baseline: float

    def placed(self, curves: Matrix) -> Matrix:
        return np.asarray(curves * self.size + (self.left, self.baseline))

    def padded(self, pad: float = 0.0) -> Rectangle:
        """The pixels that it covers, and `pad` more all round."""
        top, bottom = (self.baseline + self.size * y for y in (self.outlines.top, self.outlines.bottom))
        return Rectangle(self.left - pad, self.left + self.size * self.outlines.width + pad, top - pad, bottom + pad)


def letter(lettering: Lettering, mark: Mark) -> list[Ink]:
    return _inks(lettering.outlines.curves, lettering, mark)


def _inks(curves: dict[int, Matrix], lettering: Lettering, mark: Mark, opacity: float = 1.0) -> list[Ink]:
    places, sizes = [(lettering.left, lettering.baseline)], [lettering.size]
    return [Ink(Stamps(some, places, sizes), Tone(tone or mark.tone), opacity) for tone, some in curves.items()]


def turning(old: Lettering, new: Lettering, mark: Formula) -> list[Ink]:
    """One formula on its way to another: shared symbols travel, while the others fade out and then in."""
    assert mark.was
    t, match = mark.drawn, _matched(old.outlines, new.outlines)
    travelling = []
    for (old_tone, new_tone), (start, end) in match.travelling.items():
        curves = Curves(mix(old.placed(start), new.placed(end), t))
        was, now = Tone(old_tone or mark.was.tone), Tone(new_tone or mark.tone)
        if was == now:
            travelling.append(Ink(curves, now))
        else:
            travelling += [Ink(curves, was, 1 - ease(t, 0.5)), Ink(curves, now, ease(t, 0, 0.5))]
    leaving = _inks(match.leaving, old, mark.was, 1 - ease(t, 0, 0.25))
    return [*leaving, *travelling, *_inks(match.arriving, new, mark, ease(t, 0.72))]


@dataclass(frozen=True, eq=False)
class _Match:
    travelling: dict[tuple[int, int], Matrix]
    """The curves at the start and at the end, by the tones at the start and at the end."""
    leaving: dict[int, Matrix]
    arriving: dict[int, Matrix]


@lru_cache(maxsize=64)
def _matched(old: Outlines, new: Outlines) -> _Match:
    """Runs of symbols that both have pair up first, in order; then any letter that has changed places."""
    old_names, new_names = [glyph.name for glyph in old.glyphs], [glyph.name for glyph in new.glyphs]
    blocks = SequenceMatcher(None, old_names, new_names, autojunk=False).get_matching_blocks()
    pairs = {block.b + k: block.a + k for block in blocks for k in range(block.size)}
    for j, glyph in enumerate(new.glyphs):
        spare = [i for i, name in enumerate(old_names) if name == glyph.name and i not in pairs.values()]
        if j not in pairs and spare and old_names.count(glyph.name) == new_names.count(glyph.name) == 1:
            pairs[j] = spare[0]
    journeys = defaultdict(list)
    for j, i in pairs.items():
        start, end = old.glyphs[i], new.glyphs[j]
        journeys[start.tone, end.tone].append(np.stack([start.curves, end.curves]))
    return _Match(
        travelling={tones: np.concatenate(curves, axis=1) for tones, curves in journeys.items()},
        leaving=by_tone([glyph for i, glyph in enumerate(old.glyphs) if i not in pairs.values()]),
        arriving=by_tone([glyph for j, glyph in enumerate(new.glyphs) if j not in pairs]),
    )


def lettering_of(mark: Mark, plot: Plot) -> Lettering | None:
    """None for a mark without text, or whose place is out of view."""
    box = plot.box
    match mark:
        case Note():
            x, y = box.x0 + mark.at[0] * box.width, box.y0 + mark.at[1] * box.height
            return _fitted(mark, x + mark.offset[0], y + mark.offset[1])
        case Tick():
            x, y = plot.pixels(np.array([mark.value, mark.value]))
            outlines = typeset(mark.text.markup)
            if mark.axis == 0:
                return _line(outlines, 24, x, box.y1 + 24, 0.5) if box.x0 - 1 <= x <= box.x1 + 1 else None
            return _line(outlines, 24, box.x0 - 10, y, 1) if box.y0 - 1 <= y <= box.y1 + 1 else None
        case Label() if box.holds(point := plot.pixels(mark.points), 1):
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
    if size >= min(note.least, note.size) or isinstance(note, Formula):
        return _line(outlines, size, x, y, note.align)
    # Two lines of even length, in smaller type if they need it.
    half = _half(outlines)
    size = min(note.least, max(note.room / half, SMALLEST_TEXT))
    wrapped = typeset(note.text.markup, round(min(note.room / size, half), 1))
    baseline = y - size * (wrapped.top + wrapped.bottom) / 2
    return Lettering(wrapped, size, x - note.align * size * wrapped.width, baseline)


def _half(outlines: Outlines) -> float:
    """The width, in ems, at which a line breaks in two."""
    return 0.55 * outlines.width + 3


def fits(note: Note) -> bool:
    """Whether it keeps to its room, in two lines of the smallest type."""
    if _half(typeset(note.text.markup)) * SMALLEST_TEXT > note.room:
        return False
    # A long word or formula does not break, and would stick out.
    lettering = _fitted(note, 0, 0)
    spans = [np.ptp(curves[:, 0]) for curves in lettering.outlines.curves.values()]
    return bool(lettering.size * max(spans, default=0.0) <= 1.02 * note.room)
