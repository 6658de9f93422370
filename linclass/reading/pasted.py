"""Matrices pasted from MATLAB, as in `data = [0.1, 1.1, 1; 1.4 -3.2, -1];`, or as Python's nested lists."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass.reading.cells import read_cells
from linclass.reading.lines import Line
from linclass.reading.names import shown
from linclass.reading.request import Request
from linclass_core.errors import InputError

OPENING = re.compile(r"(?m)(?:^|;)[ \t]*(?:(\w+)[ \t]*=\s*)?(?:[\w.]+\()?\[(?=[\s\[]*(?:[-+.\d'\"]|nan))", re.I)
PLAIN_SIGNS = str.maketrans("，；−［］【】＝", ",;-[][]=")
QUOTED = re.compile(r"""(['"]).*\1""")


def is_pasted(lines: list[Line]) -> bool:
    return bool(OPENING.search(_code([(number, text[:1000]) for number, text in lines[:50]])))


def read_pasted(lines: list[Line], request: Request) -> dict[str, NDArray[Any]]:
    """Each matrix by its name. Statements that assign none, such as `clear`, are passed over."""
    code, matrices = _code(lines), dict[str, NDArray[Any]]()
    request.check_shape(max(code.count(";"), code.count("]"), len(lines)) - 10, 1)
    end = first = counted_to = 0
    while opening := OPENING.search(code, end):
        first, counted_to = first + code.count("\n", counted_to, opening.end()), opening.end()
        end, name = _closing(code, opening.end(), lines[first][0]), opening[1] or "matrix"
        after = re.compile(r"(\.?'|\)?\.T\b)?(?:\)|,\s*dtype[^)]*\))?[ \t]*(;|$)", re.MULTILINE).match(code, end + 1)
        if name in matrices or not after:
            raise InputError(f"The matrix in line {lines[first][0]} should stand alone, as in data = [1 2 1; 3 4 -1];")
        matrix = _matrix(list(_rows(code[opening.end() : end], lines, first)), request)
        matrices[name] = matrix.T if after[1] else matrix
    return matrices


def _code(lines: list[Line]) -> str:
    """The lines without comments, still one for one."""
    texts = (text if text.isascii() else text.translate(PLAIN_SIGNS) for _, text in lines)
    return "\n".join(text.partition("%")[0].partition("#")[0] for text in texts)


def _closing(code: str, start: int, line: int) -> int:
    depth = 1
    for bracket in re.compile(r"[][]").finditer(code, start):
        depth += 1 if bracket[0] == "[" else -1
        if not depth:
            return bracket.start()
    raise InputError(f"The [ in line {line} is never closed; add its ].")


def _rows(body: str, lines: list[Line], first: int) -> Iterator[Line]:
    """A row ends at a semicolon, an inner bracket, or the end of a line that does not go on."""
    is_nested, row = "[" in body, ""
    for index, text in enumerate(body.split("\n"), first):
        text, dots, _ = text.partition("...")
        *ended, row = re.split(r"[;\]]", f"{row} {text.replace(',', ' ').replace('[', ' ')}")
        if not (dots or is_nested):
            ended, row = [*ended, row], ""
        yield from ((lines[index][0], cells) for cells in ended if cells.strip())
    if row.strip():
        yield lines[index][0], row


def _matrix(rows: list[Line], request: Request) -> NDArray[Any]:
    width = len(rows[0][1].split()) if rows else 0
    request.check_shape(len(rows), width)
    matrix: NDArray[Any] = np.empty((len(rows), width))
    for i, (line, text) in enumerate(rows):
        if len(cells := text.split()) != width:
            raise InputError(f"A row in line {line} has {len(cells)} values and the first has {width}; correct it.")
        matrix[i], words = read_cells(cells)
        for j in np.flatnonzero(words):
            if not QUOTED.fullmatch(words[j]):
                raise InputError(f"'{shown(words[j])}' in line {line} is not a number; correct it.")
            matrix = matrix.astype(object, copy=False)
            matrix[i, j] = words[j][1:-1]
    return matrix
