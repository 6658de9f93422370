"""Weka's ARFF. scipy.io.arff is no help here: it refuses string attributes, sparse rows and non-ASCII values."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from linclass.reading.cells import PLAIN
from linclass.reading.formats.grid import Row, collect
from linclass.reading.formats.lines import Line
from linclass.reading.request import Request
from linclass.reading.table import Table
from linclass_core.errors import InputError

QUOTED = r"""(?<![^\s,{])(?:'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")"""
BEFORE_COMMENT = re.compile(rf"(?:{QUOTED}|[^%])*")
BEFORE_COMMA = re.compile(rf"((?:{QUOTED}|[^,])*+),")
BETWEEN_SPACES = re.compile(rf"{QUOTED}|\S+")
ATTRIBUTE = re.compile(rf"@attribute\s+(?P<name>{QUOTED}|[^\s{{]+)\s*(?P<type>.*)", re.IGNORECASE)
WEIGHT = re.compile(r",\s*\{\s*[\d.]+\s*\}$")


class Attribute(NamedTuple):
    name: str
    is_nominal: bool
    default: str
    """What a sparse row leaves out: 0, or a nominal attribute's first value."""


def is_arff(lines: list[Line]) -> bool:
    first = next(_without_comments(lines), None)
    return first is not None and first.text.lower().startswith(("@relation", "@attribute"))


def read_arff(lines: list[Line], request: Request) -> Table:
    lines = list(_without_comments(lines))
    start = next((i + 1 for i, line in enumerate(lines) if line.text.lower().startswith("@data")), 0)
    attributes = [_attribute(found) for line in lines[:start] if (found := ATTRIBUTE.match(line.text))]
    if not attributes:
        raise InputError("An ARFF file needs @attribute lines, then @data and the samples.")
    nominal = {j for j, attribute in enumerate(attributes) if attribute.is_nominal}
    request.check_shape(len(lines) - start, len(attributes), len(attributes) - max(1, len(nominal)))
    rows = (Row(line.number, _cells(line, attributes)) for line in lines[start:])
    return collect(rows, len(lines), [attribute.name for attribute in attributes], PLAIN, "line", nominal)


def _without_comments(lines: list[Line]) -> Iterator[Line]:
    for number, text in lines:
        if "%" in text and (code := BEFORE_COMMENT.match(text)):
            text = code.group()
        if text.strip():
            yield Line(number, text.strip())


def _attribute(found: re.Match[str]) -> Attribute:
    kind = found["type"]
    default = _unquoted(_split(kind.strip("{}"))[0]) if kind.startswith("{") else "0"
    return Attribute(_unquoted(found["name"]), not kind.lower().startswith(("numeric", "real", "integer")), default)


def _split(text: str) -> list[str]:
    return BEFORE_COMMA.findall(text + ",") if "'" in text or '"' in text else text.split(",")


def _unquoted(text: str) -> str:
    text = text.strip()
    if text.startswith(("'", '"')) and text.endswith(text[0]):
        return re.sub(r"""\\(['"%\\])""", r"\1", text[1:-1])
    return text


def _cells(line: Line, attributes: list[Attribute]) -> list[str]:
    number, text = line
    if text.endswith("}") and WEIGHT.search(text):
        raise InputError(f"The sample in line {number} has a weight, which no method here uses; remove it.")
    if text.startswith("{"):
        return _sparse_cells(line, attributes)
    cells = _split(text.rstrip(","))
    if len(cells) == 1:
        cells = BETWEEN_SPACES.findall(text)
    if len(cells) != len(attributes):
        raise InputError(
            f"There are {len(cells)} values in line {number} for {len(attributes)} attributes; correct it."
        )
    return [_unquoted(cell) for cell in cells] if "'" in text or '"' in text else cells


def _sparse_cells(line: Line, attributes: list[Attribute]) -> list[str]:
    cells = [attribute.default for attribute in attributes]
    for pair in filter(str.strip, _split(line.text.strip("{}"))):
        found = re.fullmatch(r"\s*(?P<index>\d{1,9})\s+(?P<value>.+)", pair)
        if not found or int(found["index"]) >= len(cells):
            raise InputError(
                f"There should be pairs of an attribute's index and a value in line {line.number}; correct it."
            )
        cells[int(found["index"])] = _unquoted(found["value"])
    return cells
