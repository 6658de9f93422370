"""Wide things in a narrow place: a page or a terminal."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache

from linclass.solutions.document import Gap, Table

LINE = 100
"""About how many characters of a table fit across an A4 page."""
GUTTER = 3
NARROW = 10
"""Leading columns up to this wide say which row it is."""
# After a space, unless that parts a sign from its term; and after a Chinese character, unless punctuation follows.
_BREAK = re.compile(r"(?<= )(?<![−+=≈] )(?<!Σᵢ )|(?<=[\u4e00-\u9fff，。；：、])(?![ ，。；：、）”])")


def width(text: str) -> int:
    """In terminal cells: two for a Chinese character, none for an accent."""
    return len(text) if text.isascii() else sum(map(_cells, text))


@cache
def _cells(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def wrapped(text: str, room: float, indent: str = "") -> list[str]:
    """Lines that split no word or number. All but the first are indented."""
    if width(text) <= room:
        return [text]
    first, *words = _BREAK.split(text)
    lines = [first]
    for word in words:
        if width(lines[-1] + word.rstrip()) <= room:
            lines[-1] += word
        else:
            lines.append(indent + word)
    return [line.rstrip() for line in lines]


def column_widths(table: Table) -> list[int]:
    rows = [table.header, *(row for row in table.rows if not isinstance(row, Gap))]
    return [max(width(cell.plain) for cell in column) for column in zip(*rows, strict=True)]


def split(table: Table, widths: Sequence[int], room: float) -> Iterator[tuple[Table, int]]:
    """The table, or some of its columns at a time, each with its width."""
    keys = [0, 1] if len(widths) > 2 and widths[1] <= NARROW else [0]
    groups = [keys.copy()]
    for column in range(len(keys), len(widths)):
        if groups[-1] != keys and sum(widths[k] for k in (*groups[-1], column)) > room:
            groups.append(keys.copy())
        groups[-1].append(column)
    for group in groups:
        kept = [row if isinstance(row, Gap) else [row[k] for k in group] for row in table.rows]
        piece = Table([table.header[k] for k in group], kept, "".join(table.align[k] for k in group))
        yield piece, sum(widths[k] for k in group)


def pieces(table: Table) -> Iterator[tuple[Table, float]]:
    """For a page, each with how far its type must shrink. Slightly smaller type is better than a second table."""
    for piece, size in split(table, [GUTTER + each for each in column_widths(table)], 1.15 * LINE):
        yield piece, min(1.0, LINE / size)
