"""Formulas and sums that stand beside a picture. They are placed in the frame's pixels, so they can travel."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from linclass_core.geometry.plane import Rectangle
from linclass_scenes.views.marks import Formula, Lines, Marks, Note
from linclass_scenes.words.numbers import DOTS
from linclass_scenes.words.text import Math, Text, Tone

SIZE = 44.0
LINE = 1.65
"""The height of a line, in ems."""


def stacked(box: Rectangle, lines: Mapping[str, Math | Text | None], size: float = SIZE) -> Marks:
    """Lines by name, one below another: formulas, words, or None for a gap. They stand midway up the box."""
    heights = [_height(line) for line in lines.values()]
    size = min(size, box.height / (LINE * sum(heights) or 1))
    y, marks = box.centre[1] - size * LINE * sum(heights) / 2, Marks()
    for (name, line), height in zip(lines.items(), heights, strict=True):
        place = float(box.centre[0]), float(y + size * LINE * height / 2)
        y += size * LINE * height
        if isinstance(line, Math):
            marks[name] = Formula(line.display, offset=place, size=size, room=box.width)
        elif line:
            marks[name] = Note(line, offset=place, size=max(0.68 * size, 24), room=box.width, least=24, tone=Tone.MUTED)
    return marks


def _height(line: Math | Text | None) -> float:
    """In lines. A matrix has one for each row, or nearly; a stacked fraction or a large sum has two."""
    if line is None:
        return 0.4
    if isinstance(line, Text):
        return 0.8
    if "mat(" in line.code:
        return 0.4 + 0.78 * max(part.count(";") + 1 for part in line.code.split("mat(")[1:])
    return 1.75 if "/" in line.code or "sum" in line.code else 1.0


@dataclass(frozen=True)
class VectorRow:
    """A vector in a sum that is set in columns."""

    key: str
    name: Math
    entries: Sequence[Math]
    tone: Tone
    line: int
    opacity: float = 1.0


def in_columns(box: Rectangle, rows: Sequence[VectorRow], widest: Sequence[VectorRow], ruled: bool) -> Marks:
    """Rows on lines 0 to 2, with a rule above the last. The columns suit the `widest` rows, so that they stay put."""
    name_width = 0.2 + max(_ems(row.name) for row in widest)
    widths = [0.55 + max(_ems(row.entries[j]) for row in widest) for j in range(len(widest[0].entries))]
    kept: list[int | None] = list(range(len(widths)))
    while box.width / (name_width + _total(widths, kept)) < 27 and len(kept) > 2:
        firsts = [j for j in kept[:-1] if j is not None][:-1]
        kept = [*firsts, None, len(widths) - 1] if firsts else [0, None]
    size = min(42.0, box.width / (name_width + _total(widths, kept)))
    left = box.centre[0] - size * (name_width + _total(widths, kept)) / 2

    marks: Marks = {}
    for row in rows:
        x, y = float(left + size * name_width), box.y0 + 32.0 + 62 * row.line + 14 * (row.line == 2)
        cells = {"name": row.name} | {str(j): DOTS if j is None else row.entries[j] for j in kept}
        for (key, cell), j in zip(cells.items(), [-1, *kept], strict=True):
            x += 0 if j == -1 else size * _total(widths, [j])
            marks[f"{row.key} {key}"] = Formula(
                cell.text, offset=(x, y), align=1.0, size=size, tone=row.tone, opacity=row.opacity
            )
    if ruled:
        rule = np.array([(left, box.y0 + 133), (2 * box.centre[0] - left + 10, box.y0 + 133)])
        marks["rule"] = Lines(rule, 2, tone=Tone.DIM)
    return marks


def _total(widths: list[float], kept: Sequence[int | None]) -> float:
    return sum(1.4 if j is None else widths[j] for j in kept)


def _ems(math: Math) -> float:
    """About how wide it is."""
    narrow = {".": 0.28, ",": 0.3, "(": 0.4, ")": 0.4, "−": 0.78, "+": 0.9, "×": 1.25, "Σ": 1.2, "≈": 1.2, "\u0302": 0}
    return sum(narrow.get(character, 0.55) for character in math.plain)
