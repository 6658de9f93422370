"""Text and formulas in LaTeX's notation. Typst parses their markup, and its tree of elements is written out again."""

import json
import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby
from typing import Any

import typst

from linclass_scenes.words.symbols import ACCENTS, FUNCTIONS, LOWERED, RAISED, RELATIONS, SYMBOLS
from linclass_scenes.words.text import Text

Element = dict[str, Any]

# Typst's tree hides styles, so those that carry meaning are turned into elements. Colours are left out.
_DEFINITIONS = """
#let tone(n, body) = body
#let bold(body) = metadata((command: "boldsymbol", body: body))
#let upright(body) = metadata((command: "mathrm", body: body))
#let cal(body) = metadata((command: "mathcal", body: body))
#let bb(body) = metadata((command: "mathbb", body: body))
"""
_COMMANDS = {symbol: f"\\{name}" for name, symbol in reversed(SYMBOLS.items()) if not symbol.isascii()}
_COMMANDS |= {"−": "-", "∗": "*", "‖": r"\|", "·": r"\cdot", "½": r"\tfrac{1}{2}"}
_ACCENTS = {accent: f"\\{name}" for name, accent in reversed(ACCENTS.items())}
_SMALL = {small: f"^{{{usual}}}" for usual, small in RAISED.items()}
_SMALL |= {small: f"_{{{usual}}}" for usual, small in LOWERED.items()}
_ESCAPES = {
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", '"': r"\textquotedbl{}", "`": r"\textasciigrave{}"},
    # At the start of a table's row, these would be taken for options of the row before.
    **{"[": "{[}", "]": "{]}", "*": "{*}"},
}
CHINESE = re.compile("[\u2e80-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef]")
OTHER_SCRIPT = r"\otherscript"
"""The command around letters that neither TeX's own fonts nor the Chinese ones have."""


def translated(texts: Iterable[Text]) -> dict[Text, str]:
    """Each text in LaTeX. They go through Typst together, which is far quicker than one by one."""
    unique = list(dict.fromkeys(texts))
    items = "".join(f"[{_with_slashes(text.markup)}],\n" for text in unique)
    source = f"{_DEFINITIONS}#metadata(({items}))<texts>"
    trees = json.loads(typst.query(source.encode(), "<texts>", field="value", one=True, ignore_system_fonts=True))
    return {text: _words(tree) for text, tree in zip(unique, trees, strict=True)}


def _with_slashes(markup: str) -> str:
    """A slash is to stay a slash. Typst would make a fraction of it, and drop the brackets on either side."""
    return re.sub(r'("(?:[^"\\]|\\.)*")|/', lambda found: found[1] or " slash ", markup)


def escaped(words: str) -> str:
    """Words that print as they were typed."""
    words = unicodedata.normalize("NFC", "".join(c for c in words if unicodedata.category(c) != "Cf"))
    runs = ((is_known, "".join(run)) for is_known, run in groupby(words, _is_known))
    text = "".join("".join(map(_letter, run)) if is_known else f"{OTHER_SCRIPT}{{{run}}}" for is_known, run in runs)
    # TeX would join these pairs into dashes and quotation marks.
    return re.sub(r"([-',])(?=\1)", r"\1\\/", text)


def _is_known(character: str) -> bool:
    in_tex_fonts = character <= "ÿ" or character in "“”‘’–—"
    return in_tex_fonts or character in _COMMANDS or character in _SMALL or bool(CHINESE.match(character))


def _letter(character: str) -> str:
    if character in _ESCAPES:
        return _ESCAPES[character]
    if character in _COMMANDS:
        return f"\\({_COMMANDS[character]}\\)"
    return f"\\({{}}{_SMALL[character].replace('−', '-')}\\)" if character in _SMALL else character


def _words(element: Element) -> str:
    match element["func"]:
        case "sequence":
            return "".join(map(_words, element["children"]))
        case "text" | "symbol":
            return escaped(element["text"])
        case "equation":
            return f"\\({_math(element['body'])}\\)"
        case "space":
            return " "
        case "h":
            return r"\quad{}"
    return _words(element["child"])


def _math(element: Element) -> str:
    match element["func"]:
        case "sequence":
            return _row(element["children"])
        case "symbol" | "text":
            return _symbols(element["text"])
        case "attach":
            return _attached(element)
        case "accent":
            return f"{_ACCENTS[element['accent']]}{{{_math(element['base'])}}}"
        case "op":
            name = element["text"]["text"]
            return f"\\{name}" if name in FUNCTIONS else f"\\operatorname{{{escaped(name)}}}"
        case "frac":
            return f"\\frac{{{_math(element['num'])}}}{{{_math(element['denom'])}}}"
        case "root":
            return f"\\sqrt{{{_math(element['radicand'])}}}"
        case "mat":
            rows = " \\\\ ".join(" & ".join(map(_math, row)) for row in element["rows"])
            return f"\\left[\\begin{{array}}{{{'r' * len(element['rows'][0])}}} {rows} \\end{{array}}\\right]"
        case "metadata":
            return f"\\{element['value']['command']}{{{_math(element['value']['body'])}}}"
        case "h":
            ems = float(element["amount"].removesuffix("em"))
            return r"\qquad" if ems >= 2 else r"\quad" if ems >= 1 else ""
        case "styled":
            return _math(element["child"])
        case "equation" | "lr" | "class":
            return _math(element["body"])
        case "space":
            return ""
    raise TypeError(f"No LaTeX for Typst's {element['func']}")


def _row(elements: list[Element]) -> str:
    """Spaces count only beside words, and a command needs one before a letter."""
    text = ""
    for k, element in enumerate(elements):
        piece = _math(element)
        if element["func"] == "space" and any(_is_words(each) for each in elements[max(k - 1, 0) : k + 2]):
            piece = "\\ "
        elif element.get("text") in ("=", *RELATIONS.values()):
            piece = f" {piece} "
        elif piece == ",":
            piece = ", "
        elif re.search(r"\\[A-Za-z]+$", text[-30:]) and piece[:1].isalpha():
            piece = f" {piece}"
        text += piece
    return text.lstrip()


def _is_words(element: Element) -> bool:
    return element["func"] == "text" and len(element["text"]) > 1 and not re.fullmatch("[0-9.]+", element["text"])


def _symbols(text: str) -> str:
    if re.fullmatch(r"[0-9.]+|[A-Za-z+=<>()\[\]|/,;:!?*'-]", text):
        return text
    if text in ("{", "}"):
        return f"\\{text}"
    letter, *marks = list(unicodedata.normalize("NFD", text))
    if text not in _COMMANDS and len(marks) == 1 and marks[0] in _ACCENTS:
        return f"{_ACCENTS[marks[0]]}{{{_symbols(letter)}}}"
    return _COMMANDS.get(text) or f"\\text{{{escaped(text)}}}"


def _attached(element: Element) -> str:
    text = _math(element["base"])
    if not text or re.search(r"[_^]\{[^{}]*\}$", text):
        text = f"{{{text}}}"
    if "tr" in element:
        text += "'" * element["tr"]["count"]
    return text + "".join(
        f"{sign}{{{_math(element[key])}}}" for key, sign in (("b", "_"), ("t", "^")) if key in element
    )
