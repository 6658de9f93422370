"""Users' names for classes and features, as typed."""

import re
from collections.abc import Sequence
from itertools import accumulate
from unicodedata import east_asian_width

from linclass_core import Dataset
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import WIDE_SPACE, Text, Tone
from linclass_scenes.words.weights import feature_symbols


def shortened(names: Sequence[str], index: int, most: int) -> Text:
    """One of the names in at most `most` columns, cut so that it keeps what tells it from the others."""
    name = names[index]
    fits = _fitting(name, most)
    if fits == len(name):
        return Text.of(name)
    shared = max((_shared(name, other) for other in names if other != name), default=0)
    if shared < fits - 2:
        return Text.of(name[: fits - 1] + "…")
    # The difference lies past the cut, so the middle goes instead, up to the word before it if that is near.
    head = name[: _fitting(name, most // 3)].rstrip() + "…"
    earliest = max(shared - _fitting(name[:shared][::-1], most // 3), 0)
    rest = name[name.find(" ", earliest, shared) + 1 or shared :]
    fits = _fitting(head + rest, most)
    return Text.of(head + rest if fits == len(head + rest) else (head + rest)[: fits - 1] + "…")


def _shared(name: str, other: str) -> int:
    """How many characters both start with."""
    pairs = enumerate(zip(name, other, strict=False))
    return next((k for k, (own, theirs) in pairs if own != theirs), min(len(name), len(other)))


def _fitting(name: str, most: int) -> int:
    """How many characters fit in so many columns, of which a Chinese character or a capital takes more than one."""
    return sum(width <= most for width in accumulate(map(_width, name)))


def _width(character: str) -> float:
    if east_asian_width(character) in "WF" or character in "MW@%m":
        return 1.75
    return 1.25 if character.isupper() else 1.0


def feature_name(dataset: Dataset, index: int, most: int = 34) -> Text:
    if dataset.features[index] == f"x{index + 1}":
        return feature_symbols(dataset.dimension)[index].text
    return shortened(dataset.features, index, max(most, 14))


def class_entry(dataset: Dataset, index: int, script: Script, most: int) -> Text:
    """A class's marker and name. Captions speak of class 1 and class 2, so any other name comes with those words."""
    name = script(("classes.first", "classes.second")[index])
    if dataset.classes != ("1", "2") and not re.fullmatch(rf"(?i)class ?{index + 1}", dataset.classes[index]):
        name = script("classes.named", words=name, name=shortened(dataset.classes, index, most))
    return Text.of("●■"[index] + " ").toned((Tone.FIRST, Tone.SECOND)[index]) + name


def legend(dataset: Dataset, script: Script) -> Text:
    return class_entry(dataset, 0, script, 24) + WIDE_SPACE + class_entry(dataset, 1, script, 24)
