"""A document as a PDF file."""

import re
from collections.abc import Iterable
from pathlib import Path

import typst

from linclass.byline import Byline
from linclass.solutions.document import Block, Equation, Table
from linclass.solutions.forms import paper
from linclass.solutions.forms.fitting import LINE, pieces
from linclass_scenes.drawing.typeset import check_glyphs
from linclass_scenes.views.theme import THEMES
from linclass_scenes.words.text import Text, preamble, quoted

TABLE_POINTS = 8.5


def render(blocks: Iterable[Block], lang: str, byline: Byline, name: str) -> bytes:
    """`name` is the file's title, where the byline has none."""
    lines = [
        preamble(THEMES["light"].colours.values()),
        f"#set text(lang: {quoted(lang)})",
        f"#set document(title: {quoted(byline.title or name)}, author: {quoted(byline.author)}, date: none)",
        Path(__file__).with_name("handout.typ").read_text(encoding="utf-8"),
        _heading(byline, name),
        *map(_block, blocks),
    ]
    source = "\n\n".join(lines)
    check_glyphs(source)
    document = typst.compile(source.encode())
    assert isinstance(document, bytes)
    return document


def _heading(byline: Byline, name: str) -> str:
    if byline == Byline():
        return ""
    logo = "none"
    if byline.logo:
        picture = byline.logo.on(THEMES["light"])
        millimetres = min(45, 14 * picture.width / picture.height)
        logo = f"image(bytes({tuple(picture.png)}), width: {millimetres}mm)"
    return f"#byline({quoted(byline.title or name)}, {quoted(byline.author)}, {logo})"


def _block(block: Block) -> str:
    if isinstance(block, Table):
        sized = (f"#text({TABLE_POINTS * scale}pt)[{paper.render([piece])}]" for piece, scale in pieces(block))
        return "\n\n".join(sized)
    if isinstance(block, Equation):
        return f"#fitted[{paper.render([block])}]"
    if isinstance(block, Text) and len(block.plain) > LINE:
        # Typst breaks a formula only at a sign outside brackets, which a long vector lacks.
        breakable = re.sub(r'("(?:[^"\\]|\\.)*")|, med ', lambda found: found[1] or ", med breakable ", block.markup)
        return f"#flowing[{breakable}]"
    return paper.render([block])
