"""Columns side by side, with where each row came from and what was left out on the way."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from linclass.reading.cells import Words, no_words
from linclass.reading.column import Column
from linclass.reading.names import counted, fold, listed, shown, shown_file, shown_list
from linclass_core.errors import InputError
from linclass_core.numerics.arrays import Indices, Mask

RANGE = re.compile(r"(\d{1,6}) ?[-–] ?(\d{1,6})")


class Place(NamedTuple):
    origin: str
    number: int


@dataclass(frozen=True)
class Omission:
    """Something that was left out."""

    text: str
    """How the note says it."""
    rows: tuple[Place, ...] = ()
    columns: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Places:
    """Where the user finds each row."""

    unit: str
    """A line, a row, or in transposed data a column."""
    numbers: Indices
    origins: Words
    """The file, sheet or matrix, where there are several."""

    @classmethod
    def of(cls, unit: str, numbers: Sequence[int]) -> "Places":
        return cls(unit, np.array(numbers, dtype=int), no_words(len(numbers)))

    def take(self, rows: Mask | slice) -> "Places":
        return Places(self.unit, self.numbers[rows], self.origins[rows])

    def describe(self, row: int) -> str:
        place = f"{self.unit} {self.numbers[row]}"
        return f"{place} of {shown_file(self.origins[row])}" if self.origins[row] else place

    def omission(self, why: str) -> Omission:
        """All of these rows, as left out."""
        count = len(self.numbers)
        examples = [self.describe(row) for row in range(min(count, 3))]
        if count > 3:
            examples.append("...")
        rows = tuple(map(Place, self.origins.tolist(), self.numbers.tolist()))
        return Omission(f"{counted(count, 'row')} {why} ({', '.join(examples)})", rows=rows)


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    places: Places
    label: int | None = None
    """The label column, where the form of the data settles it."""
    label_source: str = ""
    """The name that the labels came with, where they were given apart."""
    stacked: bool = False
    """The classes came apart, and the label column was added to tell them."""
    features_declared: bool = False
    """The form of the data says that its unnamed columns are features."""
    starts_with_numbering: bool = False
    """The first row runs 0, 1, 2, ..., whether it was taken for a header or for a sample."""
    one_hot_width: int = 0
    """How many columns the label was made of."""
    first_index: int | None = None
    """What a sparse format calls the first column: 0 or 1."""
    omissions: tuple[Omission, ...] = ()
    remarks: tuple[str, ...] = ()

    @classmethod
    def of(cls, columns: Sequence[Column], unit: str = "row") -> "Table":
        """A table whose rows are numbered from 1."""
        count = len(columns[0]) if columns else 0
        return cls(tuple(columns), Places.of(unit, range(1, count + 1)))

    def __len__(self) -> int:
        return len(self.places.numbers)

    @property
    def is_transposed(self) -> bool:
        return self.places.unit == "column"

    def take(self, rows: Mask | slice) -> "Table":
        return replace(self, columns=tuple(column.take(rows) for column in self.columns), places=self.places.take(rows))

    def with_label(self, label: Column) -> "Table":
        return replace(self, columns=(*self.columns, label), label=len(self.columns))

    def with_omission(self, omission: Omission) -> "Table":
        return replace(self, omissions=(*self.omissions, omission))

    def with_remark(self, remark: str) -> "Table":
        return replace(self, remarks=(*self.remarks, remark))

    def name(self, index: int) -> str:
        return self.columns[index].name or f"column {index + 1}"

    def title(self, index: int) -> str:
        """The name of a column as a message shows it."""
        return shown(self.name(index), among=(column.name for column in self.columns))

    def omission(self, indices: Sequence[int], why: str) -> Omission:
        """These columns, as left out."""
        return Omission(f"{self.titles(indices)} ({why})", columns=tuple(map(self.name, indices)))

    def titles(self, indices: Sequence[int]) -> str:
        return listed([*map(self.title, indices[:5]), *map(self.name, indices[5:])], 5)

    def find(self, wanted: str, aliases: Sequence[str] = ()) -> int | None:
        """The column with this name, or else with this number."""
        names = [column.name for column in self.columns]
        exact = [j for j, name in enumerate(names) if name and name == wanted.strip()]
        found = exact or [j for j, name in enumerate(aliases or names) if name and fold(name) == fold(wanted)]
        if len(found) > 1:
            numbers = listed([str(j + 1) for j in found])
            raise InputError(f"Several columns are called '{shown(wanted)}'; give one by its number: {numbers}.")
        numbers_from_1 = {str(j + 1): j for j in range(len(names))}
        return found[0] if found else numbers_from_1.get(fold(wanted))

    def find_all(self, wanted: str, aliases: Sequence[str] = ()) -> list[int]:
        """The column that `find` gives, or else the columns of a range such as 3-32."""
        index = self.find(wanted, aliases)
        if index is not None:
            return [index]
        numbers = range_in(wanted)
        if numbers and numbers[0] >= 1 and numbers[-1] <= len(self.columns):
            return [number - 1 for number in numbers]
        return []

    def no_such_column(self, wanted: str, option: str) -> InputError:
        names = [column.name for column in self.columns if column.name]
        choices = f"one of {shown_list(names, 15)}, or " if names else ""
        count = len(self.columns) - 1 if self.stacked else len(self.columns)
        return InputError(f"There is no column '{shown(wanted)}'; give {option} {choices}a number from 1 to {count}.")


def range_in(text: str) -> range:
    """The numbers from 3 to 32 for "3-32", and none for any other text."""
    found = RANGE.fullmatch(fold(text))
    return range(int(found[1]), int(found[2]) + 1) if found else range(0)
