"""Samples in blocks, one below the other, with a heading, a rule or a blank line between them."""

import re

import numpy as np

from linclass.reading.inference.parts import MOST_PARTS, with_parts
from linclass.reading.names import CLASS_NAME, is_class_name
from linclass.reading.request import Request
from linclass.reading.table import Table

OPENS_WITH_A_CLASS = re.compile(rf"({CLASS_NAME.pattern})(?!\w)", re.IGNORECASE)


def with_blocks(table: Table, request: Request) -> Table:
    """The table, with a label added if its blocks are its classes."""
    numbers = table.places.numbers
    starts = [0, *(np.flatnonzero(np.diff(numbers) > 1) + 1).tolist()]
    if table.label is not None or len(starts) < 2:
        return table
    headings = _headings(table, starts)
    of_classes = [start for start, heading in headings.items() if is_class_name(heading)]
    if len(of_classes) > 1 and of_classes[0] == 0:
        starts = of_classes
    elif not request.needs_label or len(starts) > MOST_PARTS:
        return table
    sizes = np.diff([*starts, len(table)])
    names = [headings.get(start, "") for start in starts]
    if sizes.min() < 2 and not all(names):
        return table
    layout = f"{len(starts)} blocks, the second from {table.places.describe(starts[1])}"
    return with_parts(table, np.repeat(np.arange(len(starts)), sizes), names, layout, request)


def _headings(table: Table, starts: list[int]) -> dict[int, str]:
    """By the first row of each block: the name of a class just above it, or else the nearest text."""
    headings: dict[int, str] = {}
    is_start = set(starts)
    for number, text in sorted(table.headings.items()):
        row = int(np.searchsorted(table.places.numbers, number))
        name = text.strip() if is_class_name(text) else text.strip(" \t:：=-*#%/[]")
        if found := OPENS_WITH_A_CLASS.match(name):
            name = found.group()
        if name and row in is_start and (found or not is_class_name(headings.get(row, ""))):
            headings[row] = name
    return headings
