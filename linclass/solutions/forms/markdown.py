"""A document as Markdown. Words and tables use plain symbols, and matrices are LaTeX between double dollar signs."""

import re
from collections.abc import Iterable, Mapping

from linclass.byline import Byline
from linclass.solutions.document import Block, Equation, Gap, Heading, Row, Table
from linclass.solutions.forms.latex import displayed
from linclass.solutions.forms.latex_text import translated
from linclass.solutions.forms.paper import formula
from linclass_scenes.words.text import Text

_RULES = {"l": ":--", "r": "--:"}
# The signs of markup anywhere, those of tags, links and emoji, and those that start a list or a quotation.
_MARKUP = re.compile(r"[\\`*_\[\]|$~&#^@{}]|<(?!\s)|:(?=\S)|(?<=www)\.|^[-+>=:]")
_NUMBERED = re.compile(r"^(\d+)([.)])(?=\s|$)")
"""It would start a list."""


def render(blocks: Iterable[Block], byline: Byline) -> str:
    kept = list(blocks)
    latex = translated(formula(block).text for block in kept if isinstance(block, Equation))
    top = [f"# {_escaped(byline.title)}" if byline.title else "", _escaped(byline.author)]
    return "\n\n".join([*filter(None, top), *(_block(block, latex) for block in kept)]) + "\n"


def _escaped(words: str) -> str:
    text = _MARKUP.sub(lambda found: f"\\{found[0]}", words.strip())
    return _NUMBERED.sub(lambda found: f"{found[1]}\\{found[2]}", text)


def _block(block: Block, latex: Mapping[Text, str]) -> str:
    match block:
        case Heading(text):
            return f"## {_escaped(text.plain)}"
        case Table(header, rows, align):
            lines = [_cells(header, len(align)), [_RULES[side] for side in align]]
            lines += [_cells(row, len(align)) for row in rows]
            return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
        case Equation():
            return f"$$\n{displayed(latex[formula(block).text])}\n$$"
    return _escaped(block.plain)


def _cells(row: Row, columns: int) -> list[str]:
    """A cell cannot span columns, so the words of a gap stand in the last."""
    if isinstance(row, Gap):
        return [*["⋮"] * (columns - 1), f"*{_escaped(row.text.plain)}*"]
    return [_escaped(cell.plain) for cell in row]
