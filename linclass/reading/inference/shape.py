"""What a sample looks like among the first rows of a grid."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from linclass.reading.cells import ASKED, NO_NUMBER, UNIT, Cell, is_nearly_a_number, is_number, read_cell, spelled
from linclass.reading.names import fold

Rows: TypeAlias = Sequence[Sequence[Cell]]

UNITS = re.compile(rf"[(\[（].*[)\]）]|{UNIT}|-|units?", re.IGNORECASE)


@dataclass(frozen=True)
class Shape:
    first: int
    """The first row that is a complete sample."""
    width: int
    numeric: set[int]
    words: dict[int, set[str]]
    """The values seen in each column of text."""

    @property
    def used(self) -> set[int]:
        return self.numeric | set(self.words)

    def fits(self, row: Sequence[Cell]) -> bool:
        """Whether a row is a sample, if with a gap or a typo, rather than a title or a header."""
        cells = {j: spelled(row[j]) for j in self.used if j < len(row) and row[j] != ""}
        names = [cell for j, cell in cells.items() if j in self.numeric and is_name(cell)]
        fitting = sum(
            not is_name(cell) if j in self.numeric else fold(cell) in self.words[j] for j, cell in cells.items()
        )
        # Beside a number, "l" or "s" is a typo rather than a unit.
        has_units = any(map(UNITS.fullmatch, names)) or set(cells.values()) == {"-"}
        is_units = has_units and not any(map(is_number, cells.values()))
        if is_units or any(name.endswith((":", "：")) for name in names):
            return False
        if len(cells) < len(self.used) and names:
            return fitting > len(names)
        # A lone number above the table is a count of its samples.
        return fitting >= max(1, len(names)) and (fitting > 1 or len(row) == self.width)


def find_shape(rows: Rows) -> Shape | None:
    """None if the rows hold no numbers."""
    numeric = [
        {j for j, cell in enumerate(row) if is_number(cell) or is_nearly_a_number(spelled(cell))} for row in rows
    ]
    if not any(numeric):
        return None
    usual = _most_common([len(places) for places in numeric if places])
    width = _most_common([len(row) for row, places in zip(rows, numeric, strict=True) if len(places) >= usual])
    full = [i for i, row in enumerate(rows) if len(numeric[i]) >= usual and len(row) >= width]
    used = [j for j in range(width) if 2 * sum(rows[i][j] != "" for i in full) >= len(full)]
    numbers = {j for j in used if 2 * sum(j in numeric[i] for i in full) >= len(full)}
    words = {j: {fold(spelled(rows[i][j])) for i in full} for j in used if j not in numbers}
    return Shape(full[0], width, numbers, words)


def is_name(cell: Cell) -> bool:
    _, word = read_cell(cell)
    return word not in ("", ASKED) and not (word.lstrip("+-.(")[:1].isdigit() or NO_NUMBER.fullmatch(word))


def _most_common(counts: list[int]) -> int:
    tally = Counter(counts)
    return max(tally, key=lambda count: (tally[count], count))
