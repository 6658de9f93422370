"""Where the samples begin among the first rows of a text table or sheet, and what their columns are called."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from linclass.reading.cells import NO_NUMBER, UNIT, Cell, is_nearly_a_number, is_number, read_cell, spelled
from linclass.reading.names import fold, is_label_name

UNITS = re.compile(rf"[(\[（].*[)\]）]|{UNIT}|-|units?", re.IGNORECASE)


@dataclass(frozen=True)
class Header:
    names: list[str]
    """One for each column, empty where it has none."""
    row: int | None
    start: int
    """The first row of samples."""


def find_header(rows: Sequence[Sequence[Cell]], spaced: bool) -> Header | None:
    """None if the rows hold no numbers. In `spaced` rows, a title splits into cells as well as a header does."""
    numbers = [sum(is_number(cell) or is_nearly_a_number(spelled(cell)) for cell in row) for row in rows]
    if not any(numbers):
        return None
    usual = _most_common([count for count in numbers if count])
    width = _most_common([len(row) for row, count in zip(rows, numbers, strict=True) if count >= usual])
    full = [i for i, row in enumerate(rows) if numbers[i] >= usual and len(row) >= width]
    body = [rows[i] for i in full]
    used = [j for j in range(width) if 2 * sum(row[j] != "" for row in body) > len(body)]

    start = full[0]
    if _is_numbered_header(rows[start], rows[start + 1 :]):
        start += 1
    else:
        while start and _is_sample(rows[start - 1], body, used):
            start -= 1
        # Details of an export, such as "Samples, 150", can pass for the rows of a narrow table.
        named = [i for i in range(start, min(len(rows) - 1, 10)) if _is_header_of(rows[i], rows[i + 1 :])]
        if named and not any(_is_header_of(row, body) for row in rows[:start]) and not _repeats(rows[: named[0]], body):
            start = named[0] + 1

    candidates = {}
    for i in range(max(0, start - 3), start):
        names = [spelled(cell) for cell in rows[i]]
        if len(names) == width - 1 and width - 1 in used and _has_row_names(rows[start:]):
            names.insert(0, "")
        naming = [names[j] for j in used if j < len(names) and names[j]]
        if len(names) == width if spaced else len(naming) >= min(2, len(used)) and 2 * len(naming) > len(used):
            is_units = 2 * sum(bool(UNITS.fullmatch(name)) for name in naming) > len(naming)
            candidates[(not is_units, len(set(naming)), i)] = names
    if not candidates:
        return Header([""] * width, None, start)
    best = max(candidates)
    return Header(_without_numbering(candidates[best]) + [""] * (width - len(candidates[best])), best[-1], start)


def _most_common(counts: list[int]) -> int:
    tally = Counter(counts)
    return max(tally, key=lambda count: (tally[count], count))


def _is_name(cell: Cell) -> bool:
    word = read_cell(cell)[1]
    return bool(word) and not (word.lstrip("+-−.")[:1].isdigit() or NO_NUMBER.fullmatch(word))


def _is_sample(row: Sequence[Cell], body: Sequence[Sequence[Cell]], used: list[int]) -> bool:
    """Whether a row above the first complete sample is a sample too, with a gap or a typo."""
    votes_for = votes_against = 0
    for j in (j for j in used if j < len(row) and row[j] != ""):
        if is_number(body[0][j]):
            votes_against += _is_name(row[j])
            votes_for += not _is_name(row[j])
        else:
            votes_for += any(fold(spelled(row[j])) == fold(spelled(other[j])) for other in body)
    is_caption = _is_name(row[0]) and spelled(row[0]).endswith((":", "：")) if row else False
    is_units = any(
        UNITS.fullmatch(spelled(cell)) and _is_name(cell) and is_number(other)
        for cell, other in zip(row, body[0], strict=False)
    )
    if is_caption or is_units or _is_numbered_header(row, body):
        return False
    # A lone number is a count of the samples; with a name before it, a detail of the export.
    filled = sum(cell != "" for cell in row)
    if filled < len(used) and (filled < 2 or votes_against or votes_for < 2):
        return len(row) == len(body[0]) and votes_for > votes_against and not _is_name(row[0])
    return votes_for >= max(1, votes_against)


def _is_header_of(row: Sequence[Cell], below: Sequence[Sequence[Cell]]) -> bool:
    return len(row) > 1 and all(map(_is_name, row)) and len(row) == len(below[0]) and any(map(is_number, below[0]))


def _repeats(rows: Sequence[Sequence[Cell]], body: Sequence[Sequence[Cell]]) -> bool:
    """Whether any of the rows begins as a sample does: with a number, or with a word that others share."""
    firsts = Counter(row[0] for row in body)
    return any(not _is_name(row[0]) or firsts[row[0]] > 1 for row in rows)


def _numbering(names: Sequence[str]) -> list[str]:
    """The names 0, 1, 2, ... that pandas gives to columns that have none, if these begin so."""
    digits = [name for name in names if name.isdigit()]
    return digits if digits == [str(j) for j in range(len(digits))] else []


def _without_numbering(names: list[str]) -> list[str]:
    """Such names would be mistaken for column numbers, which count from 1."""
    numbering = _numbering(names)
    return [f"x{int(name) + 1}" if name in numbering else name for name in names]


def _is_numbered_header(row: Sequence[Cell], below: Sequence[Sequence[Cell]]) -> bool:
    """Whether the row is a header although it has numbers, such as years or those of pandas."""
    names = [spelled(cell) for cell in row]
    if not below:
        return False
    if any(is_label_name(name) and not any(name in other for other in below) for name in names):
        return True
    numbering, firsts = _numbering(names), [other[0] for other in below]
    if len(numbering) < 2:
        return False
    if names[0] == "":
        return all(map(is_number, firsts)) and len(set(firsts)) == len(firsts) and names[1] == "0"
    # A sample would be written 0.0, like the rest of its column; a sheet keeps no such sign, but has a label.
    is_float = all(isinstance(cell, str) and "." in cell for cell in firsts)
    labels = {other[-1] for other in below}
    is_stranger = len(below) >= 10 and len(labels) == 2 and row[-1] not in labels
    return (
        names[0] == "0"
        and len(names) > 2
        and (is_stranger or (is_float and (len(below) >= 10 or row[-1] not in labels)))
    )


def _has_row_names(rows: Sequence[Sequence[Cell]]) -> bool:
    """Whether the first column counts or names the rows; R and pandas print no header above it."""
    firsts = [spelled(row[0]) for row in rows]
    counting = [[str(i + base) for i in range(len(rows))] for base in (0, 1)]
    return firsts in counting or (len(set(firsts)) == len(firsts) > 2 and all(map(_is_name, firsts)))
