"""The means of writing a solution: sentences, formulas, vectors and matrices, at a chosen level of detail."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import lcm

import numpy as np

from linclass.solutions.document import Gap, Grid, Row
from linclass_core import AnyTrace, Dataset, Recorded
from linclass_core.numerics.arrays import Indices, Matrix, Vector
from linclass_core.numerics.digits import USUAL_DIGITS
from linclass_core.schemes import Contest
from linclass_scenes.words import numbers, rules
from linclass_scenes.words.notation import Notation
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Math, Text, listed
from linclass_scenes.words.weights import PrintedWeights

ALL_SAMPLES = 40
"""A table of no more samples than this, as in a book's exercise, is never cut."""


@dataclass(frozen=True)
class Writer:
    script: Script
    full: bool = False
    """Whether to show everything that a person could still scroll through."""
    contest: Contest | None = None
    """For a two-class part of several classes, which of them its class 1 and class 2 are."""

    @property
    def notation(self) -> Notation:
        return self.script.notation

    @property
    def most_rows(self) -> int:
        return 200_000 if self.full else 30

    @property
    def most_entries(self) -> int:
        """Of a vector, or of a matrix's row."""
        return 201 if self.full else 8

    def about(self, trace: Recorded, contest: Contest | None = None) -> "Writer":
        """With vectors as this run has them, and its steps numbered as the book would."""
        return replace(self, script=self.script.about(trace), contest=contest)

    def __call__(self, key: str, **values: object) -> Text:
        sides = {"first": self.side(1), "second": self.side(-1)} if self.contest else {}
        return self.script(f"table.{key}", **(sides | values))

    def side(self, label: int) -> Text:
        """The name of class 1 or class 2, as the whole data has it."""
        own = self.whole_label(label)
        return self.script("table.the_rest") if own is None else self.script.class_name(own)

    def whole_label(self, label: int) -> int | None:
        """A part's label as the whole data has it, or None for the rest."""
        return label if self.contest is None else self.contest.first if label > 0 else self.contest.second

    def math(self, template: str, *values: Math | float, **named: Math | float) -> Math:
        return self.notation.math(template, *values, **named)

    def formula(self, template: str, *values: Math | float, **named: Math | float) -> Text:
        return self.math(template, *values, **named).text

    def vector(self, values: Vector, digits: int = USUAL_DIGITS) -> Math:
        return numbers.vector(values, self.most_entries, digits)

    def weights(self, dataset: Dataset, weights: Vector) -> Text:
        return PrintedWeights.of(dataset, weights, self.notation).vector(self.most_entries).text

    def stated(self, name: Math, value: float | Vector, digits: int = USUAL_DIGITS) -> Text:
        """name = value, or ≈ where the value is rounded."""
        if not isinstance(value, np.ndarray):
            return rules.stated(name, value, self.notation, digits).text
        return self.formula("{} {} {}", name, numbers.equals(value[self.kept(len(value))]), self.vector(value, digits))

    def kept(self, size: int) -> Indices:
        """Enough of a long vector's entries to print it, dots and all."""
        return np.arange(size) if size <= self.most_entries else np.append(np.arange(self.most_entries), size - 1)

    def stated_weights(self, trace: AnyTrace, step: int) -> Text:
        weights = PrintedWeights.of(trace.dataset, trace.path[step], self.notation)
        return weights.stated(self.notation.a(step), self.most_entries).text

    def matrix(self, values: Matrix, digits: int = USUAL_DIGITS) -> list[Math | Grid]:
        """An equals sign and the matrix. Thirds and the like get a common denominator, as they would by hand."""
        most = self.most_entries
        kept = values[np.ix_(*map(self.kept, values.shape))]
        denominator = _common_denominator(kept)
        if denominator > 1:
            kept = np.rint(kept * denominator)
        entries = [[numbers.number(value, digits) for value in row] for row in kept.tolist()]
        fraction = [Math(f'frac(1, {denominator}, style: "vertical")', f"1/{denominator}")] if denominator > 1 else []
        return [numbers.equals(kept), *fraction, Grid(numbers.abbreviated_rows(entries, most))]

    def some(self, items: Sequence[Text]) -> Text:
        """A list, with dots for the middle of a long one."""
        return listed(items if len(items) <= self.most_entries else [*items[:5], Text.of("…"), items[-1]])

    def numbered(self, indices: Indices) -> Text:
        """Some samples' numbers. In a long list, those that follow each other make ranges."""
        names = [str(i + 1) for i in indices.tolist()]
        if len(names) > self.most_rows:
            runs = np.split(indices + 1, np.flatnonzero(np.diff(indices) != 1) + 1)
            names = [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
        return Text.of(", ".join(names if len(names) <= self.most_rows else [*names[:10], "…", names[-1]]))

    def step(self, step: int) -> Text:
        """The book's k for the weights of a step."""
        return cell(int(self.notation.number(step) or 0))

    def gap(self, key: str, count: int) -> Gap:
        return Gap(self("left_out_of_all" if self.full else "left_out", what=self(key, count=count)))

    def excerpt(self, count: int, row: Callable[[int], Sequence[Text]], of: str, most: int = 0) -> Iterator[Row]:
        """Rows 0 to count − 1, or the first and the last of them. Those in between are never built."""
        most = most or self.most_rows
        end = most // 3
        if count <= (max(most, ALL_SAMPLES) if of == "samples" else most):
            yield from map(row, range(count))
        else:
            yield from map(row, range(end))
            yield self.gap(of, count - 2 * end)
            yield from map(row, range(count - end, count))


def cell(value: float, digits: int = USUAL_DIGITS) -> Text:
    return numbers.number(value, digits).text


def _common_denominator(values: Matrix) -> int:
    """The least small number that makes every value whole; 1 where decimals serve, or nothing does."""
    if numbers.equals(values) == numbers.EQUAL or np.abs(values).max() > 1e3:
        return 1
    denominator, candidates = 1, np.arange(1, 1001)
    for value in values.ravel():
        products = candidates * value
        whole = np.abs(products - np.rint(products)) <= 1e-12 * np.abs(products)
        denominator = lcm(denominator, int(candidates[whole.argmax()]))
        if not whole.any() or denominator > len(candidates):
            return 1
    return denominator
