"""Text as outlines. Typst lays out words and formulas alike, in under a millisecond; each glyph is read once."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from xml.etree import ElementTree

import numpy as np
import typst

from linclass_core import InputError
from linclass_core.numerics.arrays import Matrix
from linclass_scenes.words.text import Text, Tone, preamble

EM = 100
"""Text is set at this size and scaled to 1."""
_SVG = "{http://www.w3.org/2000/svg}"
# The blue part of a colour carries the tone, so that outlines do not depend on the theme. White marks the baseline.
_HEADER = (
    "#set page(width: auto, height: auto, margin: 0pt, fill: none)\n"
    f'#set text(size: {EM}pt, number-width: "tabular", features: (calt: 0))\n#set par(leading: 0.55em)\n'
    + preamble(f"#0000{tone.value:02x}" for tone in Tone)
)
_BASELINE = "#box(width: 0pt, text(fill: white)[.])"
_WHITE = 0xFFFFFF
_glyphs: dict[str, Matrix] = {}


@dataclass(frozen=True, eq=False)
class Glyph:
    name: str
    tone: int
    curves: Matrix


@dataclass(frozen=True, eq=False)
class Outlines:
    """Cubic curves for each tone (0 for text that has none), in ems from the left end of the baseline, y down."""

    curves: dict[int, Matrix]
    glyphs: list[Glyph]
    """The same curves, one symbol at a time."""
    width: float
    top: float
    bottom: float


@lru_cache(maxsize=512)
def typeset(markup: str, wrap: float | None = None) -> Outlines:
    """One line, or centred lines of `wrap` ems."""
    body = f"#box[{_BASELINE}{markup}]" if wrap is None else f"#block(width: {wrap}em, align(center)[{markup}])"
    page = _page(body)
    shapes = list(_shapes(page, np.eye(3)))
    baseline = next((y for glyph, y in shapes if glyph.tone == _WHITE), 0.0)
    drawn = [glyph for glyph, _ in shapes if glyph.tone != _WHITE and len(glyph.curves)]
    glyphs = [Glyph(glyph.name, glyph.tone, (glyph.curves - (0, baseline)) / EM) for glyph in drawn]
    joined = by_tone(glyphs)
    heights = np.concatenate([curves[:, 1] for curves in joined.values()] or [np.zeros(1)])
    width = float(page.attrib["viewBox"].split()[2]) / EM
    return Outlines(joined, glyphs, width, float(heights.min()), float(heights.max()))


def by_tone(glyphs: list[Glyph]) -> dict[int, Matrix]:
    tones = dict.fromkeys(glyph.tone for glyph in glyphs)
    return {tone: np.concatenate([glyph.curves for glyph in glyphs if glyph.tone == tone]) for tone in tones}


def check_glyphs(text: str) -> None:
    """Refuse text that the installed fonts would show with empty boxes."""
    for character in dict.fromkeys(text):
        if not character.isascii() and not _can_draw(character):
            font = "Noto Sans CJK SC (Debian, Ubuntu: apt install fonts-noto-cjk)"
            if not "\u2e80" <= character <= "\uffef":
                font = "Noto Sans or Symbola (Debian, Ubuntu: apt install fonts-noto-core fonts-symbola)"
            raise InputError(
                f"No installed font has an outline for {character!r} (U+{ord(character):04X}); install {font}."
            )


@cache
def _can_draw(character: str) -> bool:
    page = _page(Text.of(character).markup)
    drawn = {symbol.attrib["id"] for symbol in page.iter(_SVG + "symbol") if _is_outline(symbol)}
    used = {_glyph_name(use) for use in page.iter(_SVG + "use")}
    invisible = not character.isprintable() or character.isspace() or "\ufe00" <= character <= "\ufe0f"
    return invisible or bool(used and used <= drawn - _empty_boxes())


@cache
def _compiler() -> typst.Compiler:
    return typst.Compiler(font_paths=typst.Fonts())


def _page(body: str) -> ElementTree.Element:
    svg = _compiler().compile(input=(_HEADER + body).encode(), format="svg")
    assert isinstance(svg, bytes)
    page = ElementTree.fromstring(svg)
    for symbol in page.iter(_SVG + "symbol"):
        if symbol.attrib["id"] not in _glyphs and _is_outline(symbol):
            _glyphs[symbol.attrib["id"]] = _curves(symbol[0].attrib["d"])
    return page


def _is_outline(symbol: ElementTree.Element) -> bool:
    return len(symbol) == 1 and "d" in symbol[0].attrib


@cache
def _empty_boxes() -> set[str]:
    """What Typst draws for a character that no font has."""
    return {_glyph_name(use) for use in _page("\U0010fffd").iter(_SVG + "use")}


def _glyph_name(use: ElementTree.Element) -> str:
    return use.attrib["{http://www.w3.org/1999/xlink}href"][1:]


def _shapes(group: ElementTree.Element, matrix: Matrix) -> Iterator[tuple[Glyph, float]]:
    """Each glyph and rule below `group`, on the page, with the y of its origin."""
    for element in group:
        inner = matrix @ _transform(element.attrib["transform"]) if "transform" in element.attrib else matrix
        if element.tag == _SVG + "g":
            yield from _shapes(element, inner)
        elif element.tag == _SVG + "use" and (name := _glyph_name(element)) in _glyphs:
            curves = _glyphs[name] + (float(element.get("x", 0)), float(element.get("y", 0)))
            yield Glyph(name, int(element.attrib["fill"][1:], 16), curves @ inner[:2, :2].T + inner[:2, 2]), inner[1, 2]
        elif element.tag == _SVG + "path":
            # A fraction bar or a root's roof: a level stroke, which becomes a thin rectangle.
            length, weight = _curves(element.attrib["d"])[-1, 0], float(element.attrib["stroke-width"])
            bar = _curves(f"M 0 {-weight / 2}h {length}v {weight}h {-length}Z")
            yield Glyph("bar", int(element.attrib["stroke"][1:], 16), bar + inner[:2, 2]), inner[1, 2]


def _transform(text: str) -> Matrix:
    values = [float(value) for value in re.split("[ ,]+", text[text.index("(") + 1 : -1])]
    a, b, c, d, x, y = values if text.startswith("matrix") else [1, 0, 0, 1, *values, 0][:6]
    return np.array([(a, c, x), (b, d, y), (0, 0, 1)])


def _curves(path: str) -> Matrix:
    """Typst's path data, which is relative after its first move, as four points for each cubic curve."""
    points: list[complex] = []
    here = start = 0j
    for command, arguments in re.findall(r"([MmlhvqcZ])([^MmlhvqcZ]*)", path):
        values = [float(value) for value in arguments.split()]
        values = {"h": [*values, 0], "v": [0, *values]}.get(command, values)
        *handles, end = [here + complex(*pair) for pair in zip(values[::2], values[1::2], strict=True)] or [start]
        if command in "Mm":
            start = end = end - here * (command == "M")
        elif command == "c":
            points += [here, *handles, end]
        elif handles:
            points += [here, (here + 2 * handles[0]) / 3, (end + 2 * handles[0]) / 3, end]
        elif abs(end - here) > 1e-6:
            points += [here, (2 * here + end) / 3, (here + 2 * end) / 3, end]
        here = end
    return np.array(points, dtype=complex).view(float).reshape(-1, 2)
