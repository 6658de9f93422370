"""What a file holds. The format is told by the content, since course files seldom have a telling extension."""

import io
import re
import sys
import zipfile
from pathlib import Path
from typing import TypeAlias

from linclass.reading.formats.arff import is_arff, read_arff
from linclass.reading.formats.arrays import Variables
from linclass.reading.formats.delimited import read_delimited
from linclass.reading.formats.grid import HEAD_ROWS, Grid
from linclass.reading.formats.json_data import is_json, read_json
from linclass.reading.formats.libsvm import is_libsvm, read_libsvm
from linclass.reading.formats.lines import Line, read_lines
from linclass.reading.formats.pasted import is_pasted, read_pasted
from linclass.reading.formats.point_sets import is_point_sets, read_point_sets
from linclass.reading.formats.saved import read_matlab, read_numpy
from linclass.reading.formats.workbooks import Workbook, read_workbook
from linclass.reading.request import MAX_BYTES, Request, check_bytes
from linclass.reading.table import Table
from linclass_core.errors import InputError

Content: TypeAlias = Grid | Workbook | Variables | Table
"""A `Table` comes from a format that declares its columns."""

STANDARD_INPUT = "-"
ZIP, OLD_EXCEL, NUMPY = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x93NUMPY"
CODE_FENCE = "```"
TRACE = re.compile(r'\s*\{\s*"format":\s*\d+,\s*"method":')


def read_content(name: str, request: Request) -> Content:
    data = read_bytes(name)
    if (content := read_binary(name, data, request)) is not None:
        return content
    lines = read_lines(data)
    del data  # A large file is not held twice while it is parsed.
    return _read_text(lines, request)


def read_binary(name: str, data: bytes, request: Request) -> Workbook | Variables | None:
    """None for text."""
    if data.startswith(NUMPY) or (data.startswith(ZIP) and all(member.endswith(".npy") for member in _members(data))):
        return read_numpy(data)
    if data.startswith((ZIP, OLD_EXCEL)):
        return read_workbook(data)
    is_matlab = data[126:128] in (b"IM", b"MI") and b"\0" in data[124:126]
    is_matlab_4 = name.lower().endswith(".mat") and b"\0\0" in data[:4]
    return read_matlab(data, request) if is_matlab or is_matlab_4 else None


def read_bytes(name: str) -> bytes:
    data = _first_bytes(name)
    check_bytes(len(data))
    if not data:
        raise InputError("The file is empty.")
    return data


def _first_bytes(name: str) -> bytes:
    """One more than the limit, at most."""
    path = Path(name)
    try:
        if name == STANDARD_INPUT:
            if sys.stdin is None or sys.stdin.closed:
                raise InputError("It is closed; pipe the data in, or give a file.")
            return sys.stdin.buffer.read(MAX_BYTES + 1)
        if path.is_dir():
            raise InputError("This is a folder; give a file in it, or a file for each class.")
        check_bytes(path.stat().st_size)
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise InputError("There is no such file.") from None
    except OSError as error:
        raise InputError(f"The file cannot be read ({error.strerror}).") from None


def _read_text(lines: list[Line], request: Request) -> Content:
    lines = [line for line in lines if not line.text.startswith(CODE_FENCE)]
    if TRACE.match("".join(line.text[:100] for line in lines[:3])):
        raise InputError("This is a saved trace, not data; use render --trace FILE.")
    if is_json(lines):
        return read_json(lines)
    if is_arff(lines):
        return read_arff(lines, request)
    if is_libsvm(lines):
        return read_libsvm(lines, request)
    if is_point_sets(lines, request):
        return read_point_sets(lines, request)
    if is_pasted(lines):
        return read_pasted(lines, request)
    if any("&" in line.text and r"\\" in line.text for line in lines[:HEAD_ROWS]):
        raise InputError(r"This is a LaTeX table; save just its rows, with a comma for each & and without the \\.")
    return read_delimited(lines)


def _members(data: bytes) -> list[str]:
    """The names in an archive, whose size counts as unpacked."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise InputError("The file is damaged or cut short; save it again.") from None
    check_bytes(sum(member.file_size for member in members))
    return [member.filename for member in members]
