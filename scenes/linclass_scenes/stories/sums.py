"""One update of the weights as a sum in columns, whose numbers travel into the total."""

from dataclasses import replace

import numpy as np

from linclass_core.geometry.plane import Rectangle
from linclass_core.numerics.arrays import Vector
from linclass_scenes.stories.board import Board, Working
from linclass_scenes.views.marks import Marks
from linclass_scenes.views.working import VectorRow, in_columns, stacked
from linclass_scenes.words import numbers
from linclass_scenes.words.arithmetic import column_sum
from linclass_scenes.words.text import Math, Tone


class Addition:
    """a(k − 1) + change = a(k), in a box with room for a line or two below."""

    def __init__(self, board: Board, box: Rectangle, step: int, path: Vector, name: Math, change: Vector, tone: Tone):
        notation, self._box = board.notation, box
        columns = notation.ordered(np.array([path[step - 1], change, path[step]])).T.tolist()
        sums = [column_sum(*column) for column in columns]
        before, added, after = zip(*(entries for _, entries in sums), strict=True)
        total = notation.a(step) if all(is_exact for is_exact, _ in sums) else board.math("{} ≈", notation.a(step))
        self._before = VectorRow("before", notation.a(notation.before(step)), before, Tone.WEIGHTS, 0)
        self._change = VectorRow("change", board.math("+{}", name), added, tone, 1)
        self._after = VectorRow("after", total, after, Tone.WEIGHTS, 2)
        self._widest = [self._before, self._change, self._after]

    def operands(self, name: Math, a: Vector, y: Vector, lines: Working) -> Marks:
        """The old weights over a sample, in the book's order, before anything is added."""
        rows = [
            replace(self._before, entries=self._like(self._before, a)),
            replace(self._change, name=name, entries=self._like(self._change, y)),
        ]
        return self._marks(rows, [*self._widest, *rows], lines, ruled=False)

    def _like(self, row: VectorRow, values: Vector) -> list[Math]:
        """The numbers as the row has them, trailing zeros and all, wherever they are the same."""
        shown = [numbers.number(value) for value in values.tolist()]
        padded = [entry.plain.rstrip("0").rstrip(".") if "." in entry.plain else entry.plain for entry in row.entries]
        return [
            entry if short == own.plain else own for entry, short, own in zip(row.entries, padded, shown, strict=True)
        ]

    def set_out(self, lines: Working) -> Marks:
        """With the total hidden in the row above it, from where it will travel."""
        hidden = replace(self._change, key="after", name=self._after.name, opacity=0.0)
        return self._marks([self._before, self._change, hidden], self._widest, lines, ruled=True)

    def worked(self, lines: Working) -> Marks:
        rows = [replace(self._before, opacity=0.65), self._change, self._after]
        return self._marks(rows, self._widest, lines, ruled=True)

    def _marks(self, rows: list[VectorRow], widest: list[VectorRow], lines: Working, ruled: bool) -> Marks:
        below = self._box._replace(y0=self._box.y0 + (215 if ruled else 150))
        return in_columns(self._box, rows, widest, ruled) | stacked(below, lines, 40)
