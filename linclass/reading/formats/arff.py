"""Weka's ARFF. scipy.io.arff is no help here: it refuses string attributes, sparse rows and non-ASCII values."""

import re
from collections.abc import Iterator
from dataclasses import replace

from linclass.reading.cells import PLAIN
from linclass.reading.formats.delimited import split_rows
from linclass.reading.formats.lines import Line
from linclass.reading.inference.grid import Row, read_columns
from linclass.reading.request import Request
from linclass.reading.table import Table
from linclass_core.errors import InputError

ATTRIBUTE = re.compile(r"""\s*@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))\s*(.*)""", re.IGNORECASE)
WEIGHT = re.compile(r",\s*\{\s*[\d.]+\s*\}$")
NUMERIC = ("numeric", "real", "integer")


def is_arff(lines: list[Line]) -> bool:
    first = next((text for _, text in lines if not _is_comment(text)), "")
    return first.lstrip().lower().startswith(("@relation", "@attribute"))


def read_arff(lines: list[Line], request: Request) -> Table:
    lines = [line for line in lines if not _is_comment(line[1])]
    start = next((i for i, (_, text) in enumerate(lines, 1) if text.lstrip().lower().startswith("@data")), 0)
    attributes = [match for _, text in lines[:start] if (match := ATTRIBUTE.match(text))]
    if not attributes:
        raise InputError("An ARFF file needs @attribute lines, then @data and the samples.")
    names = [match[1] or match[2] or match[3] or "" for match in attributes]
    nominal = [not match[4].lower().startswith(NUMERIC) for match in attributes]
    request.check_shape(len(lines) - start, len(names), nominal.count(False) - (not any(nominal)))
    # What a sparse row leaves out is 0, or a nominal attribute's first value.
    zeros = [_unquoted(re.split("[,}]", match[4][1:])[0]) if match[4][:1] == "{" else "0" for match in attributes]
    columns, numbers = read_columns(_rows(lines[start:], zeros), len(lines), names, PLAIN)
    columns = [replace(column, nominal=flag) for column, flag in zip(columns, nominal, strict=True)]
    return Table(tuple(columns), lambda row: f"line {numbers[row]}")


def _is_comment(text: str) -> bool:
    return text.lstrip().startswith("%")


def _unquoted(text: str) -> str:
    return text.strip().strip("'\"")


def _rows(lines: list[Line], zeros: list[str]) -> Iterator[Row]:
    for number, text in lines:
        text = re.sub(r"\s%[^'\"]*$", "", text).strip() if "%" in text else text.strip()
        if text.endswith("}") and WEIGHT.search(text):
            raise InputError(f"The sample in line {number} has a weight, which no method here uses; remove it.")
        if text.startswith("{"):
            yield number, _dense(number, text, zeros)
            continue
        quote = "'" if "'" in text else '"'
        row = next(split_rows([(number, text.replace("\\'", "''").rstrip(","))], "," if "," in text else " ", quote))
        if len(row[1]) != len(zeros):
            raise InputError(
                f"There are {len(row[1])} values in line {number} for {len(zeros)} attributes; correct it."
            )
        yield row


def _dense(number: int, text: str, zeros: list[str]) -> list[str]:
    cells = list(zeros)
    for pair in filter(str.strip, text.strip("{}").split(",")):
        match = re.fullmatch(r"\s*(\d{1,9})\s+(.+)", pair)
        if not match or int(match[1]) >= len(cells):
            raise InputError(f"There should be pairs of an attribute's index and a value in line {number}; correct it.")
        cells[int(match[1])] = _unquoted(match[2])
    return cells
