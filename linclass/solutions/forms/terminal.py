"""A document as plain text, in columns that line up in a terminal."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from linclass.solutions.document import Block, Equation, Gap, Grid, Heading, Table
from linclass_scenes.words.text import Text

INDENT = "  "


def render(blocks: Iterable[Block]) -> str:
    lines: list[str] = []
    in_paragraph = False
    for block in blocks:
        if lines and not (in_paragraph and isinstance(block, Text)):
            lines.append("")
        lines += _lines(block)
        in_paragraph = isinstance(block, Text | Heading)
    return "\n".join(line.rstrip() for line in lines)


def _lines(block: Block) -> Iterable[str]:
    match block:
        case Heading(text):
            return text.plain, "═" * width(text.plain)
        case Table():
            return (INDENT + line for line in _table(block))
        case Equation():
            return (INDENT + line for line in _equation(block))
    return [block.plain]


def width(text: str) -> int:
    """In terminal cells: two for a Chinese character, none for an accent."""
    return len(text) if text.isascii() else sum(map(_cells, text))


@cache
def _cells(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def _columns(rows: Sequence[Sequence[str]], align: str) -> list[str]:
    sizes = [[width(text) for text in row] for row in rows]
    widest = [max(column) for column in zip(*sizes, strict=True)]
    return [
        "  ".join(
            text + " " * (room - size) if side == "l" else " " * (room - size) + text
            for text, size, room, side in zip(row, row_sizes, widest, align, strict=True)
        )
        for row, row_sizes in zip(rows, sizes, strict=True)
    ]


def _table(table: Table) -> Iterator[str]:
    cells = [[text.plain for text in row] for row in (table.header, *table.rows) if not isinstance(row, Gap)]
    header, *body = _columns(cells, table.align)
    yield header
    yield "─" * width(header)
    lines = iter(body)
    for row in table.rows:
        yield f"⋮ {row.text.plain}" if isinstance(row, Gap) else next(lines)


def _equation(equation: Equation) -> Iterator[str]:
    parts = [_matrix(part) if isinstance(part, Grid) else [part.plain] for part in equation.parts]
    height = max(map(len, parts))
    for line in range(height):
        places = [line - (height - len(part)) // 2 for part in parts]
        yield " ".join(
            part[place] if 0 <= place < len(part) else " " * width(part[0])
            for part, place in zip(parts, places, strict=True)
        )


def _matrix(grid: Grid) -> list[str]:
    lines = _columns([[entry.plain for entry in row] for row in grid.rows], "r" * len(grid.rows[0]))
    brackets = ["[ {} ]"] if len(lines) == 1 else ["┌ {} ┐", *["│ {} │"] * (len(lines) - 2), "└ {} ┘"]
    return [around.format(line) for line, around in zip(lines, brackets, strict=True)]
