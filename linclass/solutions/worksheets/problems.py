"""The problems of each kind and seed, in the order that gives them their numbers, and those that go on sheets."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np

from linclass.solutions.worksheets.draws import KINDS, Problem
from linclass_core import InputError
from linclass_core.options import MAX_SEED, whole

METHODS = tuple(KINDS)
MOST_SHEETS = 200
LAST_NUMBER = 999
"""Well past that of the last sheet."""


def name_of(kind: str, seed: int, number: int) -> str:
    return f"exercise:{kind}:{seed}:{number}"


def problem_named(data: object) -> Problem | None:
    """The problem that DATA names, if it begins with exercise: and no file has that name."""
    name = data[0] if isinstance(data, list | tuple) and len(data) == 1 else data
    if not isinstance(name, str) or not name.startswith("exercise:") or Path(name[:200]).is_file():
        return None
    if not (found := re.fullmatch(r"exercise:([a-z-]+):(\d{1,10}):(\d{1,4})", name)):
        raise InputError(f"A problem's name is exercise:METHOD:SEED:NUMBER, as its key prints it, not {name!r:.60}.")
    return problem(found[1], int(found[2]), int(found[3]))


@lru_cache(maxsize=1)
def problem(kind: str, seed: int, number: int) -> Problem:
    """Counted from 1, whether it is on a sheet or not."""
    if 1 <= number <= LAST_NUMBER:
        for each, found, _ in _numbered(kind, seed):
            if each == number:
                return found
    raise InputError(f"There is no problem {number} with this method and seed; the sheet's title gives its number.")


def sheets(kind: str, seed: int, count: int) -> dict[int, Problem]:
    """Equally hard problems, by their numbers. A larger count only adds to the end."""
    standard = ((number, found) for number, found, is_standard in _numbered(kind, seed) if is_standard)
    return dict(islice(standard, whole("count", count, 1, MOST_SHEETS)))


def _numbered(kind: str, seed: int) -> Iterator[tuple[int, Problem, bool]]:
    """Problems that all differ in their samples, up to that of the last sheet, and whether each is standard."""
    if kind not in KINDS:
        raise InputError(f"There are no exercises for {kind!r}; choose from {', '.join(KINDS)}.")
    random, seen, count = Random(f"{kind}:{whole('seed', seed, 0, MAX_SEED)}"), set[object](), 0
    while count < MOST_SHEETS:
        if found := KINDS[kind].draw(random):
            key = frozenset(map(tuple, np.column_stack([found.dataset.samples, found.dataset.labels]).tolist()))
            if key not in seen:
                seen.add(key)
                is_standard = bool(KINDS[kind].is_standard(found.solve()))
                count += is_standard
                yield len(seen), found, is_standard
