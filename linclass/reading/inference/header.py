"""Where the samples begin among the first rows of a text table or sheet, and what their columns are called."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from linclass.reading.cells import NO_NUMBER, UNIT, Cell, is_nearly_a_number, is_number, read_cell, spelled
from linclass.reading.names import fold, is_label_name

Rows: TypeAlias = Sequence[Sequence[Cell]]

UNITS = re.compile(rf"[(\[（].*[)\]）]|{UNIT}|-|units?", re.IGNORECASE)
KINDS = {"type", "kind", "group", "species", "outcome", "diagnosis"}
"""Too common as features to mark the label, but no class is called so."""


@dataclass(frozen=True)
class Header:
    names: list[str]
    """One for each column, empty where it has none."""
    row: int | None
    start: int
    """The first row of samples."""


@dataclass(frozen=True)
class Shape:
    """What a complete sample looks like."""

    first: int
    """The first row that looks so."""
    width: int
    numeric: set[int]
    words: dict[int, set[str]]
    """The values seen in each column of text."""

    @property
    def used(self) -> set[int]:
        return self.numeric | set(self.words)


def find_header(rows: Rows, spaced: bool) -> Header | None:
    """None if the rows hold no numbers. In `spaced` rows, a title splits into cells as well as a header does."""
    shape = _find_shape(rows)
    if shape is None:
        return None
    start = _find_start(rows, shape)
    # A row of group names may stand above the names, and a row of units below them.
    candidates = {}
    for i in range(max(0, start - 3), start):
        names = [spelled(cell) for cell in rows[i]]
        if len(names) == shape.width - 1 and len(names) in shape.used and _has_row_names(rows[start:]):
            names.insert(0, "")
        given = [names[j] for j in shape.used if j < len(names) and names[j]]
        is_wide_enough = len(given) >= min(2, len(shape.used)) and 2 * len(given) >= len(shape.used)
        if len(names) == shape.width if spaced else is_wide_enough:
            is_units = 2 * sum(bool(UNITS.fullmatch(name)) for name in given) > len(given)
            candidates[not is_units, len(set(given)), i] = names + [""] * (shape.width - len(names))
    if not candidates:
        return Header([""] * shape.width, None, start)
    best = max(candidates)
    return Header(_without_numbering(candidates[best]), best[-1], start)


def _find_shape(rows: Rows) -> Shape | None:
    numeric = [{j for j, c in enumerate(row) if is_number(c) or is_nearly_a_number(spelled(c))} for row in rows]
    if not any(numeric):
        return None
    usual = _most_common([len(places) for places in numeric if places])
    width = _most_common([len(row) for row, places in zip(rows, numeric, strict=True) if len(places) >= usual])
    full = [i for i, row in enumerate(rows) if len(numeric[i]) >= usual and len(row) >= width]
    used = [j for j in range(width) if 2 * sum(rows[i][j] != "" for i in full) >= len(full)]
    numbers = {j for j in used if 2 * sum(j in numeric[i] for i in full) >= len(full)}
    words = {j: {fold(spelled(rows[i][j])) for i in full} for j in used if j not in numbers}
    return Shape(full[0], width, numbers, words)


def _most_common(counts: list[int]) -> int:
    tally = Counter(counts)
    return max(tally, key=lambda count: (tally[count], count))


def _find_start(rows: Rows, shape: Shape) -> int:
    start = shape.first
    if _is_header_with_numbers(rows[start], rows[start + 1 :]):
        return start + 1
    # Details of an export, such as "Samples,150", pass for samples of a narrow table until the header comes.
    firsts = Counter(row[0] for row in rows)
    for i, row in enumerate(rows[start:-1], start):
        if not _is_name(row[0]) or firsts[row[0]] > 1:
            break
        if len(row) == shape.width and all(map(_is_name, row)) and _is_sample(rows[i + 1], shape):
            return i + 1
    while start and _is_sample(rows[start - 1], shape) and not _is_header_with_numbers(rows[start - 1], rows[start:]):
        start -= 1
    return start


def _is_name(cell: Cell) -> bool:
    word = read_cell(cell)[1]
    return bool(word) and not (word.lstrip("+-.(")[:1].isdigit() or NO_NUMBER.fullmatch(word))


def _is_sample(row: Sequence[Cell], shape: Shape) -> bool:
    """Whether a row is a sample, if with a gap or a typo, rather than a title or a header."""
    cells = {j: spelled(row[j]) for j in shape.used if j < len(row) and row[j] != ""}
    names = [cell for j, cell in cells.items() if j in shape.numeric and _is_name(cell)]
    fitting = sum(
        not _is_name(cell) if j in shape.numeric else fold(cell) in shape.words[j] for j, cell in cells.items()
    )
    # Beside a number, "l" or "s" is a typo rather than a unit.
    is_units = any(map(UNITS.fullmatch, names)) and not any(map(is_number, cells.values()))
    if is_units or any(name.endswith((":", "：")) for name in names):
        return False
    if len(cells) < len(shape.used) and names:
        return fitting > len(names)
    # A lone number above the table is a count of its samples.
    return fitting >= max(1, len(names)) and (fitting > 1 or len(row) == shape.width)


def _is_header_with_numbers(row: Sequence[Cell], below: Rows) -> bool:
    """Whether the row is a header of years beside a label's name, or the 0, 1, 2 that pandas writes."""
    if not below:
        return False
    names, firsts = [spelled(cell) for cell in row], [other[0] for other in below]
    headings = [name for name in names if is_label_name(name) or (name == names[-1] and fold(name) in KINDS)]
    if any(not any(name in other for other in below) for name in headings):
        return True
    if names[:3] == ["", "0", "1"] and _numbering(names):
        return all(map(is_number, firsts)) and len(set(firsts)) == len(firsts)
    if names[:2] != ["0", "1"] or len(names) < 3 or not _numbering(names):
        return False
    # A sample would be written 0.0, like the rest of its column, and would have one of the two labels.
    labels = {other[-1] for other in below}
    signs = (
        _have_points(firsts),
        len(below) >= 3 and _have_points([cell for other in below for cell in other[:-1]]),
        len(labels) == 2 and row[-1] not in labels,
        len(below) >= 10,
    )
    return sum(signs) >= 2


def _have_points(cells: Sequence[Cell]) -> bool:
    return all(isinstance(cell, str) and "." in cell for cell in cells)


def _numbering(names: Sequence[str]) -> list[str]:
    """The names that are numbers, if they run 0, 1, 2, ..."""
    numbers = [name for name in names if is_number(name)]
    return numbers if numbers == [str(j) for j in range(len(numbers))] else []


def _without_numbering(names: list[str]) -> list[str]:
    """Names that count from 0 would be mistaken for column numbers, which count from 1."""
    numbering = _numbering(names)
    return [f"x{int(name) + 1}" if name in numbering else name for name in names]


def _has_row_names(rows: Rows) -> bool:
    """Whether the first column counts or names the rows; R and pandas print no header above it."""
    firsts = [spelled(row[0]) for row in rows]
    counting = [[str(i + base) for i in range(len(rows))] for base in (0, 1)]
    return firsts in counting or (len(set(firsts)) == len(firsts) > 2 and all(map(_is_name, firsts)))
