"""A worked solution as headings, paragraphs, tables and equations, before it has a format."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from linclass_scenes.words.text import Math, Text

BLANK = Text.of("")


@dataclass(frozen=True)
class Heading:
    text: Text


@dataclass(frozen=True)
class Gap:
    """Stands across a table for the rows that are left out."""

    text: Text


Row: TypeAlias = Sequence[Text] | Gap


@dataclass(frozen=True)
class Table:
    header: Sequence[Text]
    rows: Sequence[Row]
    align: str
    """An l or an r for each column."""

    def without_empty_end(self) -> "Table":
        """For a last column of remarks, which may have none."""
        if any(row[-1].plain for row in self.rows if not isinstance(row, Gap)):
            return self
        rows = [row if isinstance(row, Gap) else row[:-1] for row in self.rows]
        return Table(self.header[:-1], rows, self.align[:-1])


@dataclass(frozen=True)
class Grid:
    """A matrix."""

    rows: Sequence[Sequence[Math]]


@dataclass(frozen=True)
class Equation:
    """Formulas and matrices side by side."""

    parts: Sequence[Math | Grid]


def equations(*several: Sequence[Math | Grid]) -> list[Equation]:
    """On one line if their matrices are narrow, else on a line each."""
    if sum(len(part.rows[0]) for parts in several for part in parts if isinstance(part, Grid)) > 6:
        return [Equation(parts) for parts in several]
    return [Equation([part for parts in several for part in (Math("wide", "  "), *parts)][1:])]


Block: TypeAlias = Heading | Text | Table | Equation
"""Text on its own is a paragraph."""
