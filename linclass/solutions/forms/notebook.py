"""A document as HTML. Styles are inline and colours inherited, so it suits any notebook's theme."""

from collections.abc import Iterable, Sequence

from linclass.solutions.document import Block, Equation, Gap, Grid, Heading, Table
from linclass_scenes.words.text import Text

_SIDES = {"l": "left", "r": "right"}
# Notebooks typeset whatever stands between two dollar signs, unless it is inside an element of these classes.
_NO_MATHJAX = "tex2jax_ignore mathjax_ignore"
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "$": "<span>$</span>"})


def render(blocks: Iterable[Block], lang: str) -> str:
    return f'<div class="linclass {_NO_MATHJAX}" lang="{lang}">\n' + "\n".join(map(_block, blocks)) + "\n</div>"


def _escaped(text: str) -> str:
    return text.translate(_ESCAPES)


def _block(block: Block) -> str:
    match block:
        case Heading(text):
            return f"<h4>{_escaped(text.plain)}</h4>"
        case Table(header, rows, align):
            body = "\n".join(
                f'<tr><td colspan="{len(align)}" style="text-align:center"><i>{_escaped(row.text.plain)}</i></td></tr>'
                if isinstance(row, Gap)
                else _row("td", row, align)
                for row in rows
            )
            return (
                f'<table style="margin-left:0"><thead>{_row("th", header, align)}</thead><tbody>{body}</tbody></table>'
            )
        case Equation(parts):
            items = (
                _matrix(part) if isinstance(part, Grid) else f"<span>{_escaped(part.plain)}</span>" for part in parts
            )
            return f'<div style="display:flex;align-items:center;gap:0.5em;margin:0.6em 0">{"".join(items)}</div>'
    return f"<p>{_escaped(block.plain)}</p>"


def _row(tag: str, cells: Sequence[Text], align: str) -> str:
    entries = (
        f'<{tag} style="text-align:{_SIDES[side]};padding:0.15em 0.6em">{_escaped(cell.plain)}</{tag}>'
        for cell, side in zip(cells, align, strict=True)
    )
    return f"<tr>{''.join(entries)}</tr>"


def _matrix(grid: Grid) -> str:
    style = (
        f"display:grid;grid-template-columns:repeat({len(grid.rows[0])},auto);gap:0 1em;text-align:right;"
        "padding:0.1em 0.5em;border:solid;border-width:0 1px;border-radius:0.4em"
    )
    entries = "".join(f"<span>{_escaped(entry.plain)}</span>" for row in grid.rows for entry in row)
    return f'<span style="{style}">{entries}</span>'
