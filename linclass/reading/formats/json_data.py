"""JSON: named arrays, records, or one record in each line."""

import json
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass.reading.formats.arrays import Variables, as_array, is_records, record_columns
from linclass.reading.formats.lines import Line
from linclass_core.errors import InputError

OPENING = re.compile(r'\s*(\[\s*)?\{\s*"')
LISTS_WITH_A_WORD = re.compile(r"\s*\[\s*\[[^']*\b(true|false|null)\b")


def is_json(lines: list[Line]) -> bool:
    """A list of lists without JSON's own words is a pasted matrix as well, and is read as one."""
    head = "".join(line.text[:1000] for line in _without_comments(lines[:50]))
    return bool(OPENING.match(head) or LISTS_WITH_A_WORD.match(head))


def read_json(lines: list[Line]) -> Variables:
    lines = _without_comments(lines)
    is_one_in_each_line = len(lines) > 1 and all(re.fullmatch(r"\s*\{.*\}\s*", line.text) for line in lines[:2])
    value = [_parsed([line]) for line in lines] if is_one_in_each_line else _parsed(lines)
    return dict(_arrays("", value))


def _without_comments(lines: list[Line]) -> list[Line]:
    return [line for line in lines if not line.text.lstrip().startswith(("//", "#"))]


def _parsed(lines: list[Line]) -> Any:
    try:
        return json.loads("\n".join(line.text for line in lines))
    except json.JSONDecodeError as error:
        raise InputError(f"The JSON is broken in line {lines[error.lineno - 1].number}; correct it.") from None
    except (ValueError, RecursionError):
        raise InputError("The JSON has too long a number or too deep a nesting; correct it.") from None


def _arrays(name: str, value: Any) -> Iterator[tuple[str, NDArray[Any]]]:
    """The arrays in a value. One at {"train": {"X": ...}} is called train_X."""
    if isinstance(value, dict) and all(key.isdecimal() and not isinstance(inner, list) for key, inner in value.items()):
        value = list(value.values())  # pandas writes a column, or all rows, under the index.
    if is_records(value):
        yield name or "records", _record_array(record_columns([_flat(record) for record in value]))
    elif isinstance(value, list):
        yield name, as_array(value)
    elif isinstance(value, dict) and {"columns", "data"} <= value.keys():
        raise InputError('The names of the columns stand apart from the data; save it with orient="records".')
    elif isinstance(value, dict):
        for key, inner in value.items():
            if key != "schema":
                yield from _arrays(f"{name}_{key}" if name else key, inner)


def _record_array(columns: dict[Any, list[object]]) -> NDArray[Any]:
    """Columns 0, 1, 2 are called x1, x2, x3, as in the array that they were made from."""
    names = [f"x{j + 1}" if str(key) == str(j) else str(key) for j, key in enumerate(columns)]
    try:
        return np.array(list(zip(*columns.values(), strict=True)), dtype=[(name, object) for name in names])
    except ValueError:
        raise InputError("Two fields of the records have one name; rename one.") from None


def _flat(record: dict[str, Any]) -> dict[str, Any]:
    """The record with a field for each part of its lists and objects: {"x": [3, 4]} has x1 and x2."""
    flat = {}
    for key, value in record.items():
        if isinstance(value, list) and as_array(value).ndim == 1:
            flat.update({f"{key}{number}": part for number, part in enumerate(value, 1)})
        elif isinstance(value, dict):
            flat.update({f"{key}.{inner}": part for inner, part in value.items()})
        else:
            flat[key] = value
    return flat
