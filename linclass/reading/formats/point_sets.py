"""Classes as a textbook writes them: ω1: {(0 0)ᵀ, (0 1)ᵀ} and w2 = {(1, 0), (1, 1)}."""

import re
import unicodedata
from dataclasses import replace
from itertools import islice

import numpy as np

from linclass.reading.cells import PLAIN
from linclass.reading.column import Column
from linclass.reading.formats.grid import Row, collect
from linclass.reading.formats.lines import Line
from linclass.reading.names import shown
from linclass.reading.request import Request
from linclass.reading.table import Table
from linclass_core.errors import InputError

POINT = re.compile(r"[(\[](?P<values>\s*[-+.\d][-+.\deE\s,;]*)[)\]](?:\s*\^?(?:[Tt'′]|\{[Tt]\})(?!\w))?")
POINT_NAME = re.compile(r"(?<![A-Za-z])[xX]_?\{?\d+\}?\s*=\s*$")
CLASS = re.compile(r"(?P<name>[^\s:={}\[\],;.。、][^\n:={},;]{0,60}?)\s*[:=][\s{]*$")
PUNCTUATION = re.compile(r"(?:[\s,;。、{}]|\.(?!\.)|\band\b|[和与])*")
LATEX = re.compile(r"\\(left|right|quad|[,; \\]|(?=[{}]))|\$")


def is_point_sets(lines: list[Line]) -> bool:
    """Whether a class's name leads to a point, and only punctuation or another name to the next."""
    text = _plain([Line(line.number, line.text[:1000]) for line in lines[:50]])
    points = list(islice(POINT.finditer(text), 2))
    if len(points) < 2:
        return False
    first, second = points
    opening = text[: first.start()]
    is_matrix = first.group().startswith("[") and not opening.rstrip().endswith(("{", ":"))
    name, _ = _class_before(opening)
    _, rest = _class_before(text[first.end() : second.start()])
    return bool(name and PUNCTUATION.fullmatch(rest) and not is_matrix)


def read_point_sets(lines: list[Line], request: Request) -> Table:
    text = _plain(lines)
    request.check_shape(text.count("(") + text.count("["), 1)
    rows: list[Row] = []
    names: list[str] = []
    codes = []
    end = index = 0
    for point in POINT.finditer(text):
        name, rest = _class_before(text[end : point.start()])
        if rows:
            _check_punctuation(rest, lines[index:])
        if name:
            names.append(name)
        index += text.count("\n", end, point.end())
        row = Row(lines[index].number, re.findall(r"[^\s,;]+", point["values"]))
        if rows and len(row.cells) != len(rows[0].cells):
            raise InputError(
                f"A point in line {row.number} has {len(row.cells)} values and the first has {len(rows[0].cells)}; "
                "correct it."
            )
        rows.append(row)
        codes.append(len(names) - 1)
        end = point.end()
    _check_punctuation(text[end:], lines[index:])
    table = collect(iter(rows), len(rows), [""] * len(rows[0].cells), PLAIN, "line")
    return replace(table.with_label(Column.of_classes(names, np.array(codes))), features_declared=True)


def _plain(lines: list[Line]) -> str:
    """The lines without comments and typesetting, still one for one."""
    text = unicodedata.normalize("NFKC", "\n".join(line.text for line in lines))
    text = re.sub(r"[#%].*", "", text).replace("−", "-").replace("\\omega", "ω").replace("\\top", "T")
    return LATEX.sub("", re.sub(r"_\{(\d+)\}", r"_\1", text))


def _class_before(gap: str) -> tuple[str, str]:
    """The name of a class that the text before a point ends in, if any, and the text before that."""
    gap = POINT_NAME.sub("", gap)
    punctuation = PUNCTUATION.match(gap)
    found = CLASS.search(gap, punctuation.end() if punctuation else 0)
    return (found["name"], gap[: found.start()]) if found else ("", gap)


def _check_punctuation(gap: str, lines: list[Line]) -> None:
    if not PUNCTUATION.fullmatch(gap):
        stray = gap.lstrip(" \t\n,;}")
        line = lines[gap.count("\n", 0, len(gap) - len(stray))]
        raise InputError(f"'{shown(stray)}' in line {line.number} is not a point such as (1, 2); correct it.")
