"""Bytes as numbered lines of text."""

import io
import re
from itertools import islice
from typing import NamedTuple

from linclass_core.data.limits import MAX_SAMPLES
from linclass_core.errors import InputError

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "cp1252")
"""A table has too few letters to tell every code page apart, so only these compete."""

PLAIN = bytes(range(32, 127)) + b"\t\r\n"
"""A file of these alone reads the same in every encoding."""

MAX_LINES = 6 * MAX_SAMPLES
"""More than a sheet has rows: one stray cell makes Excel write them all, as empty cells."""


class Line(NamedTuple):
    number: int
    text: str


def _encoding(data: bytes) -> str:
    if not data.translate(None, PLAIN):
        return "ascii"
    import chardet

    # Digits, and the same two class names on every line, would drown the evidence: each word counts once.
    words = b" ".join(dict.fromkeys(re.split(rb"[\s,;\d.-]+(?!\0)", data[:1_000_000])))
    encoding = chardet.detect(words, include_encodings=ENCODINGS, compat_names=False)["encoding"]
    if encoding is None:
        raise InputError("This is not a text table, a workbook, or a .mat, .npy or .npz file.")
    return encoding


def read_lines(data: bytes) -> list[Line]:
    """The lines that are not blank."""
    text = io.TextIOWrapper(io.BytesIO(data), _encoding(data))
    try:
        numbered = enumerate(islice(text, MAX_LINES), 1)
        lines = [Line(number, line.rstrip("\n")) for number, line in numbered if not line.isspace()]
        if text.read(1):
            raise InputError(f"The file has more than {MAX_LINES:,} lines; the limit is {MAX_SAMPLES:,} samples.")
    except UnicodeError:
        raise InputError("The text is not in one known encoding; save it as UTF-8.") from None
    return lines
