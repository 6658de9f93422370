"""A document as plain text, in columns that line up in a terminal."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from math import inf

from linclass.solutions.document import Block, Equation, Gap, Grid, Heading, Table
from linclass.solutions.forms.fitting import column_widths, split, width, wrapped
from linclass_scenes.words.numbers import abbreviated
from linclass_scenes.words.text import Math, Text

INDENT = GUTTER = "  "
LEAST_COLUMN = 26
"""A column is squeezed no further than this; the table is split instead."""
_BEFORE_DOTS = re.compile(r"(?<=, )[^,()]+, (?=…, )")


def render(blocks: Iterable[Block], room: float = inf) -> str:
    """`room` is the terminal's width."""
    lines: list[str] = []
    in_paragraph = False
    for block in blocks:
        if lines and not (in_paragraph and isinstance(block, Text)):
            lines.append("")
        lines += _lines(block, room)
        in_paragraph = isinstance(block, Text | Heading)
    return "\n".join(line.rstrip() for line in lines)


def _lines(block: Block, room: float) -> Iterable[str]:
    match block:
        case Heading(text):
            lines = wrapped(text.plain, room)
            return *lines, "═" * max(map(width, lines))
        case Table():
            return (INDENT + line for line in _tables(block, room - len(INDENT)))
        case Equation():
            return (INDENT + line for line in _fitted_equation(block, room - len(INDENT)))
    return wrapped(block.plain, room, INDENT)


def _columns(rows: Sequence[Sequence[str]], align: str) -> list[str]:
    sizes = [[width(text) for text in row] for row in rows]
    widest = [max(column) for column in zip(*sizes, strict=True)]
    return [
        GUTTER.join(
            text + " " * (room - size) if side == "l" else " " * (room - size) + text
            for text, size, room, side in zip(row, row_sizes, widest, align, strict=True)
        )
        for row, row_sizes in zip(rows, sizes, strict=True)
    ]


def _tables(table: Table, room: float) -> Iterator[str]:
    least = [len(GUTTER) + min(size, LEAST_COLUMN) for size in column_widths(table)]
    for number, (piece, _) in enumerate(split(table, least, room + len(GUTTER))):
        if number:
            yield ""
        yield from _table(piece, room)


def _table(table: Table, room: float) -> Iterator[str]:
    cells = [[text.plain for text in row] for row in (table.header, *table.rows) if not isinstance(row, Gap)]
    tall_rows = _squeezed(cells, room - len(GUTTER) * (len(table.header) - 1))
    lines = iter(_columns([line for row in tall_rows for line in row], table.align))
    header, *body = ([next(lines) for _ in row] for row in tall_rows)
    yield from header
    yield "─" * width(header[0])
    rows = iter(body)
    for row in table.rows:
        yield from wrapped(f"⋮ {row.text.plain}", room, INDENT) if isinstance(row, Gap) else next(rows)


def _squeezed(rows: Sequence[Sequence[str]], room: float) -> list[list[Sequence[str]]]:
    """The lines of each row. The widest column gives way: vectors with dots show fewer entries, and all else wraps."""
    columns = [list(column) for column in zip(*rows, strict=True)]
    widths = [max(map(width, column)) for column in columns]
    if sum(widths) <= room:
        return [[row] for row in rows]
    while sum(widths) > room and max(widths) > LEAST_COLUMN:
        k = widths.index(max(widths))
        columns[k] = [_BEFORE_DOTS.sub("", text) for text in columns[k]]
        widths[k] = min(widths[k] - 1, max(map(width, columns[k])))
    cells = [[wrapped(text, size, " ") for text in column] for column, size in zip(columns, widths, strict=True)]
    return [list(zip_longest(*row, fillvalue="")) for row in zip(*cells, strict=True)]


def _fitted_equation(equation: Equation, room: float) -> list[str]:
    """Its matrices get dots for the columns that do not fit."""
    parts = equation.parts
    most = max((len(part.rows[0]) for part in parts if isinstance(part, Grid)), default=0)
    while width((lines := list(_equation(parts)))[0]) > room and most > 3:
        most -= 1
        parts = [Grid([abbreviated(row, most) for row in p.rows]) if isinstance(p, Grid) else p for p in parts]
    return lines if most else wrapped(lines[0], room, INDENT)


def _equation(terms: Sequence[Math | Grid]) -> Iterator[str]:
    parts = [_matrix(part) if isinstance(part, Grid) else [part.plain] for part in terms]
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
