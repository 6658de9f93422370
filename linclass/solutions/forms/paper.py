"""A document as Typst markup. It needs the definitions of `words.text.preamble`."""

from collections.abc import Iterable

from linclass.solutions.document import Block, Equation, Gap, Grid, Heading, Row, Table
from linclass_scenes.words import numbers
from linclass_scenes.words.text import Math, Tone

_SIDES = {"l": "left", "r": "right"}


def render(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_block, blocks))


def _block(block: Block) -> str:
    match block:
        case Heading(text):
            return f"#heading(level: 2)[{text.markup}]"
        case Table(header, rows, align):
            sides = "".join(f"{_SIDES[side]} + horizon, " for side in align)
            body = "".join(f"{_row(row, len(align))},\n" for row in rows)
            return (
                f"#table(columns: {len(align)}, align: ({sides}), stroke: none, table.hline(),\n"
                f"table.header({_row(header, len(align))}), table.hline(stroke: 0.4pt),\n{body}table.hline())"
            )
        case Equation():
            return f"$ {formula(block).code} $"
    return block.markup


def formula(equation: Equation) -> Math:
    return numbers.separated(map(_part, equation.parts), " ", " ")


def _row(row: Row, columns: int) -> str:
    if isinstance(row, Gap):
        return f"table.cell(colspan: {columns}, align: center)[{row.text.toned(Tone.MUTED).markup}]"
    return ", ".join(f"[{cell.markup}]" for cell in row)


def _part(part: Math | Grid) -> Math:
    return numbers.matrix(part.rows, max(len(part.rows), len(part.rows[0]))) if isinstance(part, Grid) else part
