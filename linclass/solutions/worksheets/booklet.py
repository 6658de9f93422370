"""Pages bound into PDF files."""

from collections.abc import Iterable
from pathlib import Path

import typst

from linclass_scenes.drawing.typeset import check_glyphs
from linclass_scenes.views.theme import THEMES
from linclass_scenes.words.text import preamble, quoted


def source(pages: Iterable[str], lang: str) -> str:
    colours = THEMES["light"].colours
    named = ", ".join(f"{tone.name.lower()}: rgb({quoted(colour)})" for tone, colour in colours.items())
    return "\n".join(
        [
            preamble(colours.values()),
            f"#let colour = ({named})",
            f"#set text(lang: {quoted(lang)})",
            Path(__file__).with_name("template.typ").read_text(encoding="utf-8"),
            *pages,
        ]
    )


def pdf(pages: Iterable[str], lang: str) -> bytes:
    markup = source(pages, lang)
    check_glyphs(markup)
    document = typst.compile(markup.encode())
    assert isinstance(document, bytes)
    return document
