"""Which of the data's classes a test file holds, where only its name or its turn can tell."""

import re
from collections.abc import Sequence
from pathlib import Path

from linclass.reading.inference.labels import class_key
from linclass.reading.names import fold

WORD = re.compile(r"\d+|[a-z]+|[^\W\da-z_]+")


def name_choices(files: Sequence[str]) -> list[list[str]]:
    """What the files could be called after: their stems, their whole names, or their folders."""
    paths = [Path(name) for name in files]
    return [[path.stem for path in paths], [path.name for path in paths], [path.parent.name for path in paths]]


def classes_of_files(paths: Sequence[str], classes: Sequence[str], in_turn: bool) -> list[str | None]:
    """`in_turn` allows the first file to be the first class, and so on, where no name says otherwise."""
    for names in name_choices(paths):
        found = [_class_in(name, classes, is_alone=len(paths) == 1) for name in names]
        if any(found):
            break
    agrees = len(paths) == len(classes) and all(name in (None, own) for name, own in zip(found, classes, strict=False))
    return list(classes) if in_turn and agrees else found


def _class_in(name: str, classes: Sequence[str], is_alone: bool) -> str | None:
    """boy_test is of the class boy_train, and female2 of female rather than male."""
    if same := [each for each in classes if class_key(each) == class_key(name)]:
        return same[0]
    words = [set(WORD.findall(fold(each))) for each in classes]
    shared, own = set.intersection(*words), set(WORD.findall(fold(name)))
    lengths = {}
    for each, its_words in zip(classes, words, strict=True):
        telling = its_words - shared
        # A lone test1.txt or test_a.txt is no more than the first test.
        is_vague = is_alone and all(word.isdecimal() or (word.isascii() and len(word) == 1) for word in telling)
        needed = its_words if is_vague else telling
        is_there = all(word in own or ((len(word) > 2 or not word.isascii()) and word in fold(name)) for word in needed)
        if telling and is_there and not (is_vague and not shared):
            lengths[each] = sum(map(len, telling))
    if len(lengths) > 1 and not any(all(fold(other) in fold(each) for other in lengths) for each in lengths):
        return None
    return max(lengths, key=lengths.__getitem__, default=None)
