"""The weights of a table whose columns have no telling names, found by their places."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from operator import attrgetter

from linclass.marking.shape import Columns, Shape, counted, wrong_width
from linclass.marking.tokens import Field, Number
from linclass_core import InputError

MOST_GUESSES = 12


def by_place(fields: list[Field], shape: Shape) -> list[Columns]:
    rows = _without_numbered_header(_table(fields, shape))
    if not rows:
        raise InputError(f"There is no row of {shape.wanted} in it.")
    width = Counter(len(row.numbers) for row in reversed(rows)).most_common(1)[0][0]
    rows = _evened(rows, width, shape)
    sizes = [size * functions for functions in dict.fromkeys([shape.functions, 1]) for size in shape.sizes]
    steps = _step_column(rows, sizes, shape)
    first, brackets = int(bool(steps)), _brackets(fields, rows[len(rows) // 2].line)
    size = width - first if width - first in sizes else next((size for size in sizes if size < width), 0)
    turned = []
    if len(rows) in sizes and shape.functions == 1 and width != size:
        columns = zip(*(row.numbers for row in rows), strict=True)
        turned = [Columns([Field(rows[0].line, numbers=list(column)) for column in columns], is_guess=bool(size))]
    if not (size or turned):
        raise wrong_width(rows[0], shape)
    found = (
        [replace(each, steps=steps) for each in _windows(rows, first, size, brackets, shape.targets)] if size else []
    )
    return [*turned, *found] if all(each.is_guess for each in found) else [*found, *turned]


def _without_numbered_header(rows: list[Field]) -> list[Field]:
    """pandas calls its columns 0, 1, 2."""
    if len(rows) < 2 or [each.value for each in rows[0].numbers] != list(range(len(rows[0].numbers))):
        return rows
    is_above_start = len({each.value for each in rows[1].numbers}) == 1
    return rows[1:] if is_above_start or len(rows[0].numbers) < len(rows[1].numbers) else rows


def _step_column(rows: list[Field], sizes: list[int], shape: Shape) -> dict[int, float]:
    """The number of each line's step, if the first column holds them."""
    width, counts = len(rows[0].numbers), [row.numbers[0].value for row in rows]
    is_counted = all(count.is_integer() and count >= 0 for count in counts) and counts == sorted(counts)
    is_in_turn = len(rows) > 2 and counts[0] in (0, 1) and all(b - a == 1 for a, b in pairwise(counts[:-1]))
    is_needed = width in (sizes[0], sizes[0] + shape.targets) or (width in sizes and not is_in_turn)
    if is_counted and not is_needed and width > min(sizes):
        return {row.line: count for row, count in zip(rows, counts, strict=True)}
    return {}


def _windows(rows: list[Field], first: int, size: int, brackets: dict[int, int], targets: int) -> Iterator[Columns]:
    """Each run of columns that may be the weights, with any b beside it."""

    def cut(begin: int, length: int) -> list[Field]:
        return [Field(row.line, numbers=row.numbers[begin : begin + length]) for row in rows]

    width = len(rows[0].numbers)
    spare = width - first - size
    has_targets = bool(targets and spare and spare % targets == 0)
    places = [first, first + targets] if has_targets else list(range(width - size, first - 1, -1))
    is_guess = bool(spare) and not has_targets and size not in brackets.values()
    for begin in [place for place in places if brackets.get(place) == size] or places[:MOST_GUESSES]:
        beside = [place for place in (begin - targets, begin + size) if targets and first <= place <= width - targets]
        # e may stand there too, but only b is positive.
        beside = [place for place in beside if all(each.value > 0 for each in rows[0].numbers[place : place + targets])]
        for b in [cut(place, targets) for place in beside] or [[]]:
            yield Columns(cut(begin, size), b, is_guess=is_guess)


def _table(fields: list[Field], shape: Shape) -> list[Field]:
    """The numbers of each line. A line of prose has words, and too few numbers together for a row."""
    rows = []
    for line, group in groupby(fields, attrgetter("line")):
        parts = list(group)
        lengths = {len(part.numbers) for part in parts}
        if any(part.name for part in parts) and max(lengths) < min(shape.sizes):
            continue
        is_list = len(parts) > 1 and len(lengths) == 1 and max(lengths) > 1 and len({part.name for part in parts}) == 1
        if is_list and (fields[0].line == fields[-1].line or shape.functions > 1):
            rows += parts
        else:
            rows.append(Field(line, parts[0].name, numbers=[each for part in parts for each in part.numbers]))
    return rows


def _brackets(fields: list[Field], line: int) -> dict[int, int]:
    """Where each bracket of a line begins, and how many numbers it holds."""
    edges, place = {}, 0
    for each in fields:
        if each.line == line:
            if each.is_bracketed:
                edges[place] = len(each.numbers)
            place += len(each.numbers)
    return edges


def _evened(rows: list[Field], width: int, shape: Shape) -> list[Field]:
    """The start and the result may lack what stands before the other rows' weights, and a lone count is no row."""
    if width > 1:
        rows = [row for k, row in enumerate(rows) if len(row.numbers) > 1 or 0 < k < len(rows) - 1]
    for k, row in enumerate(rows):
        missing = width - len(row.numbers)
        if missing > 0 and len(row.numbers) >= shape.sizes[0] and (k == 0 or (row.name and k == len(rows) - 1)):
            count = Number(0.0 if k == 0 else rows[k - 1].numbers[0].value, None, 1)
            rows[k] = replace(row, numbers=[count] * missing + row.numbers)
        elif missing:
            raise InputError(f"Line {row.line} has {counted(row)}, where the other rows have {width}.")
    return rows
