"""Classes as a textbook writes them: ω1: {(0 0)ᵀ, (0 1)ᵀ} and w2 = {(1, 0), (1, 1)}."""

import re
import unicodedata
from dataclasses import replace

import numpy as np

from linclass.reading.cells import PLAIN
from linclass.reading.column import Column
from linclass.reading.formats.grid import Row, collect
from linclass.reading.formats.lines import Line
from linclass.reading.request import Request
from linclass.reading.table import Table
from linclass_core.errors import InputError

POINT = r"(?:[xX]_?\d+\s*=\s*)?[(\[](?P<values>\s*[-+.\d][-+.\deE\s,;]*)[)\]](?:\s*\^?[Tt'′](?!\w))?"
CLASS = r"(?P<name>[^\s:={}\[\],;.][^\n:={},;]{0,60}?)\s*[:=]"
PUNCTUATION = r"[\s,;。、{}和与]|\.(?!\.)|and\b"
PIECE = re.compile(rf"{POINT}|{PUNCTUATION}|{CLASS}|(?P<stray>\w+|.)")
OPENING = re.compile(rf"(:[\s{{]*|=\s*\{{\s*|=\s*(?=\()){POINT}({PUNCTUATION})*({CLASS}[\s{{]*)?[(\[]")
"""The end of a class's name, a point, and the start of another. After a bare "=", square brackets hold a matrix."""

LATEX = re.compile(r"\\(left|right|quad|[,; \\]|(?=[{}]))|\$")


def is_point_sets(lines: list[Line], request: Request) -> bool:
    head = "\n".join(_plain(line.text[:1000]) for line in lines[:50])
    first_point, opening = re.search(POINT, head), OPENING.search(head)
    if request.like is not None and not opening:
        opening = re.search(r"[:=]\s*\{?\s*(?=\()", head)  # A test set may be a single point.
    return bool(first_point and opening and opening.start() < first_point.start())


def read_point_sets(lines: list[Line], request: Request) -> Table:
    request.check_shape(sum(text.count("(") + text.count("[") for _, text in lines), 1)
    rows: list[Row] = []
    names: list[str] = []
    codes = []
    follows_a_name = False
    for number, text in lines:
        for piece in PIECE.finditer(_plain(text)):
            if piece["name"]:
                names.append(piece["name"])
                follows_a_name = True
            elif piece["values"] and follows_a_name:
                rows.append(Row(number, re.findall(r"[^\s,;]+", piece["values"])))
                codes.append(len(names) - 1)
            elif piece["values"] or (piece["stray"] and rows):
                raise InputError(f"Something in line {number} is not a point of a class; write ω1: (1, 2), (3, 4).")
            elif piece["stray"]:
                follows_a_name = False  # It is a title, such as "Exercise 3: two classes".
    if not rows:
        raise InputError("No class has a point; write each within one line, as in ω1: {(1, 2), (3, 4)}.")
    width = len(rows[0].cells)
    for number, cells in rows:
        if len(cells) != width:
            raise InputError(f"A point in line {number} has {len(cells)} values and the first has {width}; correct it.")
    table = collect(iter(rows), len(rows), [""] * width, PLAIN, "line")
    return replace(table.with_label(Column.of_classes(names, np.array(codes))), features_declared=True)


def _plain(text: str) -> str:
    """The line without its comment and typesetting."""
    text = re.sub(r"[#%].*", "", unicodedata.normalize("NFKC", text))
    text = text.replace("−", "-").replace("\\omega", "ω").replace("\\top", "T")
    return LATEX.sub("", re.sub(r"([_^])\{(\w+)\}", r"\1\2", text))
