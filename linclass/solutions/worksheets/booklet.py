"""Pages bound into PDF files."""

from collections.abc import Iterable
from pathlib import Path

import typst

from linclass.byline import Byline
from linclass_scenes.drawing.typeset import check_glyphs
from linclass_scenes.views.theme import THEMES
from linclass_scenes.words.text import preamble, quoted


def source(pages: Iterable[str], lang: str, byline: Byline | None = None) -> str:
    colours = THEMES["light"].colours
    named = ", ".join(f"{tone.name.lower()}: rgb({quoted(colour)})" for tone, colour in colours.items())
    return "\n".join(
        [
            preamble(colours.values()),
            f"#let colour = ({named})",
            f"#set text(lang: {quoted(lang)})",
            Path(__file__).with_name("template.typ").read_text(encoding="utf-8"),
            *([_heading(byline)] if byline and byline != Byline() else []),
            *pages,
        ]
    )


def _heading(byline: Byline) -> str:
    """It stands in the top margin, so that a page holds as much with it as without."""
    logo = "none"
    if byline.logo:
        picture = byline.logo.on(THEMES["light"])
        logo = f"image(bytes({tuple(picture.png)}), width: {min(40, 9 * picture.width / picture.height)}mm)"
    title, author = quoted(byline.title), quoted(byline.author)
    return (
        f"#set document(title: {title if byline.title else 'none'}, author: {author})\n"
        f"#set page(header: byline({title}, {author}, {logo}))"
    )


def pdf(pages: Iterable[str], lang: str, byline: Byline | None = None) -> bytes:
    markup = source(pages, lang, byline)
    check_glyphs(markup)
    document = typst.compile(markup.encode())
    assert isinstance(document, bytes)
    return document
