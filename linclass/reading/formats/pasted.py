"""Matrices pasted from MATLAB, as in `data = [0.1, 1.1, 1; 1.4 -3.2, -1];`, or as Python's nested lists."""

import re
from collections.abc import Container, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass.reading.cells import ASKED, read_cells
from linclass.reading.formats.arrays import Variables
from linclass.reading.formats.lines import Line
from linclass.reading.names import shown
from linclass.reading.request import Request
from linclass_core.errors import InputError

CONTENT = r"(?=[\s\[(]*(?:[-+.\d'\"]|nan))"
OPENING = re.compile(rf"(?im)(?:^|;)[ \t>]*(?:\w+[ \t]*=\s*(?:[^\n\[;]*[-+*/(] *)?|[\w.]+\()?\[{CONTENT}")
MATRIX = re.compile(
    r"(?:(?P<name>\w+)\s*=[\s.]*)?(?:(?:\w+\.)?(?:array|asarray|mat|matrix|tensor|DataFrame|double)\(\s*)?"
    rf"\[{CONTENT}(?P<body>.*)\](?:(?:,\s*dtype[^)]*)?\s*\))?(?P<transposed>\.?'|\.T)?",
    re.IGNORECASE | re.DOTALL,
)
SETTING = re.compile(r"\w+\s*=\s*([-+]?[\d.]+(e[-+]?\d+)?|'[^']*'|\"[^\"]*\")", re.IGNORECASE)
COMMAND = re.compile(r"(?![-+.\d(]|.*\)\s*[-+*/]?=)[^=\[(]*(\(.*\)[^=\[(]*)?", re.DOTALL)
"""It assigns nothing: `clear`, `plot(x, y)`, or a title."""

BRACKET, BRACKET_OR_END = re.compile(r"[][()]"), re.compile(r"[][();,\n]")
PLAIN_SIGNS = str.maketrans("，；−［］【】＝", ",;-[][]=")
QUOTED = re.compile(r"""(['"]).*\1""")


def is_pasted(lines: list[Line]) -> bool:
    return bool(OPENING.search(_code([Line(number, text[:1000]) for number, text in lines[:50]])))


def read_pasted(lines: list[Line], request: Request) -> Variables:
    """Each matrix by its name. Any other statement that could make or change data is refused."""
    code = _code(lines)
    matrices: Variables = {}
    request.check_shape(max(code.count(";"), code.count("]"), len(lines)) - 10, 1)
    for first, statement in _statements(code, lines):
        found = MATRIX.fullmatch(statement)
        name = (found and found["name"]) or "matrix"
        if found and name not in matrices:
            start = first + statement.count("\n", 0, found.start("body"))
            matrix = _matrix(list(_rows(found["body"], lines, start)), request)
            matrices[name] = matrix.T if found["transposed"] else matrix
        elif found or not _is_harmless(statement, matrices):
            raise InputError(
                f"'{shown(statement)}' in line {lines[first].number} cannot be worked out; "
                "each matrix should stand alone, once and in plain numbers, as in data = [1 2 1; 3 4 -1];"
            )
    return matrices


def _is_harmless(statement: str, names: Container[str]) -> bool:
    subject = re.match(r"(\w+)\s*[.=]", statement)
    return bool(SETTING.fullmatch(statement) or COMMAND.fullmatch(statement)) and not (subject and subject[1] in names)


def _code(lines: list[Line]) -> str:
    """The lines without comments, still one for one."""
    texts = (text if text.isascii() else text.translate(PLAIN_SIGNS) for _, text in lines)
    return "\n".join(text.partition("%")[0].partition("#")[0] for text in texts)


def _statements(code: str, lines: list[Line]) -> Iterator[tuple[int, str]]:
    """Each statement, after the index of its first line."""
    code += "\n;"
    first = start = position = depth = 0
    while mark := (BRACKET if depth else BRACKET_OR_END).search(code, position):
        position = mark.end()
        if mark[0] in "[]()":
            depth = max(0, depth + (1 if mark[0] in "[(" else -1))
            continue
        statement = code[start : mark.start()].strip().removeprefix(">>").lstrip()
        if mark[0] == "\n" and statement.endswith(("=", "...")):
            continue
        if statement:
            yield first, statement
        first, start = first + code.count("\n", start, position), position
    if depth:
        raise InputError(f"A bracket in line {lines[first].number} is never closed; correct it.")


def _rows(body: str, lines: list[Line], first: int) -> Iterator[Line]:
    """A row ends at a semicolon, an inner bracket, or the end of a line that does not go on."""
    if body.lstrip().startswith("("):
        body = body.replace("(", "[").replace(")", "]")
    is_nested = "[" in body
    row = ""
    for index, text in enumerate(body.split("\n"), first):
        number = lines[index].number
        text, dots, rest = text.partition("...")
        if is_nested and dots and (not text.strip() or "]" in rest):
            raise InputError(f"The ... in line {number} stands for values that were not printed; paste them all.")
        *ended, row = re.split(r"[;\]]", f"{row} {text.replace(',', ' ').replace('[', ' ')}")
        if not (dots or is_nested):
            ended.append(row)
            row = ""
        yield from (Line(number, cells) for cells in ended if cells.strip())
    if row.strip():
        yield Line(number, row)


def _matrix(rows: list[Line], request: Request) -> NDArray[Any]:
    width = len(rows[0].text.split()) if rows else 0
    request.check_shape(len(rows), width)
    matrix: NDArray[Any] = np.empty((len(rows), width))
    for i, (line, text) in enumerate(rows):
        if len(cells := text.split()) != width:
            raise InputError(f"A row in line {line} has {len(cells)} values and the first has {width}; correct it.")
        matrix[i], words = read_cells(cells)
        for j in np.flatnonzero(words):
            if words[j] != ASKED and not QUOTED.fullmatch(words[j]):
                raise InputError(f"'{shown(words[j])}' in line {line} is not a number; correct it.")
            matrix = matrix.astype(object, copy=False)
            matrix[i, j] = ASKED if words[j] == ASKED else words[j][1:-1]
    return matrix
