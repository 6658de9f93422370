"""A column as it stands in the data, before it is chosen as the label or as a feature."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from linclass.reading.cells import ASKED, NO_NUMBER, Cell, Words, is_nearly_a_number, no_words, read_cells, spelled
from linclass.reading.names import fold
from linclass_core.data.limits import MAX_CLASSES
from linclass_core.numerics.arrays import Indices, Mask, Vector

MOST_CLASSES = 30


class Categories(NamedTuple):
    names: list[str]
    """The distinct values, in order of appearance."""
    codes: Indices
    """Which of them each row has, or −1 for none."""


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    numbers: Vector
    """NaN where the cell is a word or is missing."""
    words: Words
    """Empty where the cell is a number or is missing, but for `ASKED`."""
    nominal: bool = False
    """The file declares the values to be categories, even if they are digits."""

    @classmethod
    def of_classes(cls, names: Sequence[str], codes: Indices) -> "Column":
        """A label with `names[code]` for each code, and ? for −1. A class called NA is not missing for that."""
        numbers, _ = read_cells(names)
        words = np.where(np.isnan(numbers), np.array(names, dtype=object), "")
        return cls("", np.append(numbers, np.nan)[codes], np.append(words, ASKED)[codes], nominal=True)

    def __len__(self) -> int:
        return len(self.numbers)

    def cell(self, row: int) -> Cell:
        return str(self.words[row]) if np.isnan(self.numbers[row]) else float(self.numbers[row])

    def take(self, rows: Mask | slice) -> "Column":
        numbers = self.numbers[rows]
        return replace(self, numbers=numbers, words=self.words[rows] if self.has_words else no_words(len(numbers)))

    @cached_property
    def is_word(self) -> Mask:
        is_word = np.isnan(self.numbers)
        is_word[is_word] = self.words[is_word] != ""
        return is_word & ~self.is_asked

    @cached_property
    def is_asked(self) -> Mask:
        is_asked = np.isnan(self.numbers)
        is_asked[is_asked] = self.words[is_asked] == ASKED
        return is_asked

    @property
    def has_words(self) -> bool:
        return bool(self.is_word.any() or self.is_asked.any())

    @cached_property
    def filled(self) -> Mask:
        return self.is_word | ~np.isnan(self.numbers)

    @cached_property
    def word_counts(self) -> Counter[str]:
        return Counter(self.words[self.is_word])

    @cached_property
    def is_text(self) -> bool:
        """Whether this is a column of words, rather than of numbers with some typos."""
        numbers = int(np.count_nonzero(~np.isnan(self.numbers)))
        plain = []
        for word, count in self.word_counts.items():
            if is_nearly_a_number(word):
                numbers += count
            elif not NO_NUMBER.fullmatch(word):
                plain.append(count)
        # Codes such as ticket numbers mix digits with more different words than typos would make.
        return self.nominal or sum(plain) > numbers or len(plain) > max(10, numbers / 5)

    @cached_property
    def is_whole(self) -> bool:
        numbers = self.numbers[~np.isnan(self.numbers)]
        return bool((numbers == np.round(numbers)).all())

    @cached_property
    def categories(self) -> Categories:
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
        return Categories(names, codes)

    def count_values(self, most: int) -> int:
        """How many distinct values there are; past `most`, only that they are more."""
        for numbers in self.numbers[: 10 * most], self.numbers:
            if (count := len(np.unique(numbers[~np.isnan(numbers)]))) > most:
                return count
        return len(self.categories.names) if self.is_word.any() else count

    @cached_property
    def has_codes(self) -> bool:
        """Whether its values are 1, 2, 3 or 0, 1, 2, with none skipped, as several classes are numbered."""
        if self.is_word.any() or not 2 < self.count_values(MAX_CLASSES) <= MAX_CLASSES:
            return False
        values = np.unique(self.numbers[self.filled])
        return bool(values[0] in (0, 1) and (np.diff(values) == 1).all())

    @property
    def is_sorted(self) -> bool:
        return bool((np.diff(self.numbers[self.filled]) >= 0).all())

    @property
    def has_few_values(self) -> bool:
        """Whether it has two values, or a few that repeat, as a label does."""
        count = self.count_values(MOST_CLASSES)
        return count == 2 or 2 < count <= min(MOST_CLASSES, len(self) / 3)
