"""The text of a run as vectors, each with the name that stands before it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from linclass.reading.formats.lines import Line
from linclass_core import InputError

_DECIMAL = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
NUMBER = rf"[-+]?(?:{_DECIMAL}(?:\s*/\s*[-+]?{_DECIMAL})?|(?:nan|inf)\b)"
WORD = r"[^\W\d](?:[a-z_\d]*(?<=[a-z_\d])|[^\W\da-z]*)"
"""Chinese has no spaces, so there a digit ends a word."""
_TOKEN = re.compile(
    rf"(?P<number>{NUMBER})|(?P<word>{WORD})(?:[(\[](?P<index>\d+|k(?:\s*\+\s*1)?)[)\]])?|(?P<mark>[()\[\];=+*·-])"
)
_PLAIN_ROW = re.compile(r"[-+\d.e,\s]+")
_SUPERSCRIPT = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_SIGNS = str.maketrans("−–—﹣⁄{}【】、≈←→", "----/()[],===")
_NOTATION = {
    r"\\[dt]?frac\((-?\d+)\)\((\d+)\)": r"\1/\2",
    r"(?:np|numpy)\.(?:float|int)\d*\(([^()]*)\)": r"\1",
    r"fraction\((-?\d+), (\d+)\)": r"\1/\2",
    r"(?:np\.)?(?:array|tensor|matrix)(?=\()|,\s*(?:dtype|requires_grad|grad_fn)=[^,)]*|\\(?:left|right|mathbf)": "",
    r"(?<=[)\]])(?:\^\(?(?:t|\\top)\)?|t\b|')": "",
    r"(?<=[a-zŵθ])[_^]\(+(\d+)\)+": r"(\1)",
    r"(?<=\d)\s*[×*x]\s*10\^\(?([-+]?\d+)\)?": r"e\1",
    r"([(\[,;]\s*)-\s+(?=\d)": r"\1-",
}
_SCALE = re.compile(r"\s*(1\.0+e[-+]\d+)\s*\*\s*$")


class Number(NamedTuple):
    value: float
    place: int | None
    """The power of ten of its last digit. None if it has no decimals, or is a fraction."""
    digits: int
    """How many are significant; 0 for a fraction, which is exact."""


@dataclass
class Field:
    line: int
    name: str = ""
    index: int | None = None
    """The 3 of w(3)."""
    numbers: list[Number] = field(default_factory=list)
    is_bracketed: bool = False
    continues: bool = False
    """Whether it is a later part of one equation, as in w = (0, 0) + (1, 2) = (1, 2)."""


def plain(text: str) -> str:
    """In lower case and ASCII punctuation, without what a language prints around its numbers."""
    if not text.isascii():
        text = re.sub("(?<=10)[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda power: "^" + power[0].translate(_SUPERSCRIPT), text)
        text = unicodedata.normalize("NFKC", text).replace("\ufeff", "").replace("\u200b", "")
    text = text.lower()
    if not _PLAIN_ROW.fullmatch(text):
        text = text.translate(_SIGNS)
        for pattern, replacement in _NOTATION.items():
            text = re.sub(pattern, replacement, text)
    return text


def with_decimal_points(lines: Sequence[Line]) -> Sequence[Line]:
    """Commas are decimal if every line that has one between digits parts its numbers with something else."""
    with_commas = [text for _, text in lines if re.search(r"\d,\d", text)]
    for text in with_commas:
        if re.search(r"\d,\d+,|\d\.\d|,[-\s]|[(\[][^\s;(\[]*,|\[[^\[]*;", text) or not re.search(r"\d[\s;]+-?\d", text):
            return lines
    return [Line(number, re.sub(r"(?<=\d),(?=\d)", ".", text)) for number, text in lines] if with_commas else lines


def number(text: str, power: int = 0) -> Number:
    if "/" in text:
        above, below = map(float, text.split("/"))
        return Number(above / below if below else float("nan"), None, 0)
    mantissa, _, exponent = text.partition("e")
    whole, _, decimals = mantissa.partition(".")
    place = int(exponent[:6] or 0) + power - len(decimals) if decimals else None
    return Number(float(text) * 10.0**power, place, len((whole + decimals).lstrip("+-0")) or 1)


def fields_of(lines: Iterable[Line]) -> list[Field]:
    """A vector is what stands in one pair of brackets, or bare numbers in a row."""
    found: list[Field] = []
    heading, power = "", 0
    for line in _statements(lines):
        if re.search(r"\d\W*(\.\.\.|…),?\s+-?\d|^\s*\.\.\.,?$", line.text, re.MULTILINE):
            raise InputError(f"Line {line.number} leaves numbers out, with dots; print them all.")
        if scale := _SCALE.match(line.text):
            power = int(scale[1].partition("e")[2][:3])
            continue
        if re.match(r"\s*columns? \d+", line.text):
            raise InputError(f"MATLAB wrapped this matrix (line {line.number}); paste what mat2str gives.")
        if not re.search(r"[a-df-z]|[^\x00-\x7f]|^\s*e", line.text):
            # MATLAB and many programs print a name, and its numbers on the lines below.
            found += _fields(line, heading, power)
            continue
        named = re.fullmatch(rf"\s*({WORD})\s*[=:]\s*", line.text)
        heading, power = named[1] if named else "", 0
        found += _fields(line, "", 0)
    return found


def _statements(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines, but one that leaves a bracket open takes in those up to its closing, if they hold only numbers."""
    held: list[Line] = []
    depth = 0
    for line in lines:
        if held and re.match(r"\s*[^\W\d]", line.text) and not re.match(r"\s*(nan|inf)", line.text):
            yield from held
            held, depth = [], 0
        depth += sum(map(line.text.count, "([")) - sum(map(line.text.count, ")]"))
        held.append(line)
        if depth <= 0:
            first = held[0].number
            gaps = (later.number - earlier.number for earlier, later in zip([held[0], *held], held, strict=False))
            yield Line(first, "".join("\n" * gap + each.text for gap, each in zip(gaps, held, strict=True)))
            held, depth = [], 0
    yield from held


def _fields(line: Line, name: str, power: int) -> Iterator[Field]:
    if _PLAIN_ROW.fullmatch(line.text):
        if numbers := [number(text, power) for text in re.findall(NUMBER, line.text)]:
            yield Field(line.number, name, None, numbers)
        return
    current, row, place = Field(line.number, name), line.number, 0
    depth, after_sign, in_equation = 0, False, False
    for token in _TOKEN.finditer(line.text):
        row, place = row + line.text.count("\n", place, token.start()), token.start()
        if token["number"]:
            if not current.numbers:
                current.line, current.is_bracketed = row, depth > 0
            current.numbers.append(number(token["number"], power))
            after_sign = False
            continue
        mark = token["mark"]
        if current.numbers:
            yield current
            # Only the first vector after a name has it, unless an equation or a list goes on.
            keeps_name = depth > 1 or mark == ";" or (current.is_bracketed and in_equation)
            current = Field(row, current.name, current.index, continues=in_equation and depth <= 1 and mark != ";")
            if not keeps_name and not (in_equation and mark in ("+", "-", "*", "·", "=")):
                current = Field(row, name)
        if token["word"] and not (after_sign and in_equation):
            index = token["index"]
            current = Field(row, token["word"], int(index[:9]) if index and index.isdigit() else None)
            in_equation = False
        elif mark:
            depth = max(depth + (mark in "([") - (mark in ")]"), 0)
            in_equation |= mark == "="
        after_sign = mark in ("=", "+", "-", "*", "·")
    if current.numbers:
        yield current
