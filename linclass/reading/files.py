"""Files, told apart by their content, since course files seldom have a telling extension."""

import io
import os
import re
import sys
import zipfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from linclass.reading.formats.arff import is_arff, read_arff
from linclass.reading.formats.delimited import read_delimited
from linclass.reading.formats.libsvm import is_libsvm, read_libsvm
from linclass.reading.formats.lines import Line, read_lines
from linclass.reading.formats.pasted import is_pasted, read_pasted
from linclass.reading.formats.saved import load_matlab, load_numpy
from linclass.reading.formats.workbooks import read_workbook
from linclass.reading.inference.selection import Reading, select
from linclass.reading.inference.stacking import stack
from linclass.reading.inference.variables import table_of_variables
from linclass.reading.request import MAX_BYTES, Request, check_bytes
from linclass.reading.table import Table
from linclass_core.errors import InputError

STANDARD_INPUT = "-"
ZIP, OLD_EXCEL, NUMPY = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x93NUMPY"
TRACE = re.compile(r'\s*\{\s*"format":\s*\d+,\s*"method":')


def read_files(
    paths: Sequence[str | os.PathLike[str]],
    *,
    label: str | None = None,
    classes: Sequence[str] | None = None,
    features: Sequence[str] | None = None,
) -> Reading:
    """Read one file with a label column, or one file for each class. "-" is standard input.

    Columns are given by name or by number from 1. `classes` names class 1, then class 2.
    """
    request = Request.of(label, classes, features)
    names = [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    if len(names) == 1:
        return select(_read_table(names[0], request), request)
    if len(names) != 2:
        raise InputError(f"Give one file with a label column, or two files with one class each, not {len(names)}.")
    if Path(names[0]).absolute() == Path(names[1]).absolute():
        raise InputError(f"{names[0]} is given twice; give one file for each class.")
    tables = [_read_table(name, replace(request, one_class=True)) for name in names]
    return select(stack(dict(zip(_class_names(names), tables, strict=True))), request)


def _class_names(names: list[str]) -> list[str]:
    """The stems, or as much more of the paths as tells them apart."""
    paths = [Path("stdin" if name == STANDARD_INPUT else name).absolute() for name in names]
    for first, second in zip(*((path.stem, path.name, path.parent.name) for path in paths), strict=True):
        if first.casefold() != second.casefold():
            return [first, second]
    return ["1", "2"]


def _read_table(name: str, request: Request) -> Table:
    try:
        content = _load(name)
        return _read_text(content, request) if isinstance(content, list) else _read_binary(content, request)
    except InputError as error:
        raise InputError(f"{'Standard input' if name == STANDARD_INPUT else name}: {error}") from error.__cause__


def _load(name: str) -> bytes | list[Line]:
    """Text comes as lines, so that its bytes are freed before it is parsed."""
    data = _read_bytes(name)
    check_bytes(len(data))
    if not data:
        raise InputError("The file is empty.")
    is_matlab = data[126:128] in (b"IM", b"MI") and b"\0" in data[124:126]
    is_matlab_4 = name.lower().endswith(".mat") and b"\0\0" in data[:4]
    return data if is_matlab or is_matlab_4 or data.startswith((ZIP, OLD_EXCEL, NUMPY)) else read_lines(data)


def _read_bytes(name: str) -> bytes:
    path = Path(name)
    try:
        if name == STANDARD_INPUT:
            if sys.stdin is None or sys.stdin.closed:
                raise InputError("It is closed; pipe the data in, or give a file.")
            return sys.stdin.buffer.read(MAX_BYTES + 1)
        if path.is_dir():
            raise InputError("This is a folder; give a file in it, or two files with one class each.")
        check_bytes(path.stat().st_size)
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise InputError("There is no such file.") from None
    except OSError as error:
        raise InputError(f"The file cannot be read ({error.strerror}).") from None


def _read_text(lines: list[Line], request: Request) -> Table:
    if TRACE.match("".join(text[:100] for _, text in lines[:3])):
        raise InputError("This is a saved trace, not data; use render --trace FILE.")
    if is_arff(lines):
        return read_arff(lines, request)
    if is_libsvm(lines):
        return read_libsvm(lines, request)
    if is_pasted(lines):
        return table_of_variables(read_pasted(lines, request), request)
    return read_delimited(lines, request)


def _read_binary(data: bytes, request: Request) -> Table:
    if data.startswith(NUMPY) or (data.startswith(ZIP) and all(name.endswith(".npy") for name in _members(data))):
        return table_of_variables(load_numpy(data), request)
    if data.startswith((ZIP, OLD_EXCEL)):
        return read_workbook(data, request)
    return table_of_variables(load_matlab(data, request), request)


def _members(data: bytes) -> list[str]:
    """The names in an archive, whose size counts as unpacked."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise InputError("The file is damaged or cut short; save it again.") from None
    check_bytes(sum(member.file_size for member in members))
    return [member.filename for member in members]
