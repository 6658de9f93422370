"""Columns as they stand in the data, before any is chosen as the label or as a feature."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linclass.reading.cells import NO_NUMBER, Words, is_nearly_a_number, spelled
from linclass.reading.names import fold, listed, shown
from linclass_core.errors import InputError
from linclass_core.numerics.arrays import Indices, Mask, Vector


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    numbers: Vector
    """NaN where the cell is a word or is missing."""
    words: Words
    """Empty where the cell is a number or is missing."""
    nominal: bool = False
    """The file declares the values to be categories, even if they are digits."""

    @cached_property
    def is_word(self) -> Mask:
        is_word = np.isnan(self.numbers)
        is_word[is_word] = self.words[is_word] != ""
        return is_word

    @cached_property
    def filled(self) -> Mask:
        return self.is_word | ~np.isnan(self.numbers)

    @cached_property
    def is_text(self) -> bool:
        """Whether this is a column of words, rather than of numbers with some typos."""
        words = Counter(self.words[self.is_word])
        plain = [n for word, n in words.items() if not (NO_NUMBER.fullmatch(word) or is_nearly_a_number(word))]
        numbers = np.count_nonzero(~np.isnan(self.numbers)) + sum(n for w, n in words.items() if is_nearly_a_number(w))
        # Codes such as ticket numbers mix digits with more different words than typos would make.
        return bool(self.nominal or sum(plain) > numbers or len(plain) > max(10, numbers / 5))

    @cached_property
    def is_whole(self) -> bool:
        numbers = self.numbers[~np.isnan(self.numbers)]
        return bool((numbers == np.round(numbers)).all())

    @cached_property
    def categories(self) -> tuple[list[str], Indices]:
        """The distinct values in order of appearance, and which of them each row has (−1 for none)."""
        cells = np.where(self.is_word, self.words, self.numbers)[self.filled].tolist()
        names: list[str] = []
        by_key: dict[str, int] = {}
        by_cell = {}
        for cell in dict.fromkeys(cells):
            by_cell[cell] = by_key.setdefault(fold(spelled(cell)), len(names))
            if len(by_key) > len(names):
                names.append(spelled(cell))
        codes = np.full(len(self.numbers), -1)
        codes[self.filled] = [by_cell[cell] for cell in cells]
        return names, codes

    def count_values(self, most: int) -> int:
        """How many distinct values there are; past `most`, only that they are more."""
        for numbers in self.numbers[: 10 * most], self.numbers:
            if (count := len(np.unique(numbers[~np.isnan(numbers)]))) > most:
                return count
        return len(self.categories[0]) if self.is_word.any() else count

    def head(self, rows: int) -> "Column":
        return replace(self, numbers=self.numbers[:rows], words=self.words[:rows])


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    locate: Callable[[int], str] = lambda row: f"row {row + 1}"
    """Where the user finds a row, such as "line 7"."""
    label: int | None = None
    """The label column, where the form of the data settles it."""
    label_source: str = ""
    """The name that the labels came with, where they were given apart."""
    stacked: bool = False
    """The classes came apart, and the label column was added to tell them."""
    left_out: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.columns[0].numbers) if self.columns else 0

    def title(self, index: int) -> str:
        return shown(self.columns[index].name) or f"column {index + 1}"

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

    def require(self, wanted: str, option: str, aliases: Sequence[str] = ()) -> int:
        if (index := self.find(wanted, aliases)) is None:
            names = [shown(column.name) for column in self.columns if column.name]
            choices = f"one of {listed(names, 15)}, or " if names else ""
            count = len(self.columns) - self.stacked
            raise InputError(
                f"There is no column '{shown(wanted)}'; give {option} {choices}a number from 1 to {count}."
            )
        return index
