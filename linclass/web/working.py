"""Arithmetic as text: lines of words and formulas, and sums in columns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TypeAlias

from markupsafe import Markup

from linclass.web.html import as_html
from linclass_scenes.views.marks import Marks, Note
from linclass_scenes.words.text import Math, Text, Tone


@dataclass(frozen=True)
class Row:
    cells: Sequence[Math | Text]
    tone: Tone | None = None
    is_total: bool = False


Line: TypeAlias = Text | Math | Row


def written(lines: Iterable[Line]) -> Markup:
    """Rows that follow each other share their columns."""
    parts = []
    for columns, some in groupby(lines, lambda line: len(line.cells) if isinstance(line, Row) else 0):
        html = Markup().join(map(_line, some))
        parts.append(Markup("<table>{}</table>").format(html) if columns else html)
    return Markup().join(parts)


def _line(line: Line) -> Markup:
    if not isinstance(line, Row):
        return Markup('<p class="{}">{}</p>').format("formula" if isinstance(line, Math) else "words", as_html(line))
    cells = Markup().join(Markup("<td>{}</td>").format(as_html(cell, line.tone)) for cell in line.cells)
    return Markup('<tr class="{}">{}</tr>').format("total" if line.is_total else "", cells)


def read_off(marks: Marks) -> list[Line]:
    """The working that a film sets beside its picture, line by line."""
    notes = [(name, mark) for name, mark in marks.items() if isinstance(mark, Note) and mark.opacity]
    notes.sort(key=lambda each: each[1].offset[::-1])
    lines: list[Line] = []
    for _, some in groupby(notes, lambda each: each[1].offset[1]):
        names, row = zip(*some, strict=True)
        lines.append(Row([note.text for note in row], row[0].tone, is_total=names[0].startswith("after")))
    return lines
