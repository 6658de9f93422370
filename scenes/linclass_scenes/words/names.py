"""Users' names for classes and features, as typed."""

import re
from itertools import accumulate
from unicodedata import east_asian_width

from linclass_core import Dataset
from linclass_scenes.words.notation import symbol
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Text, Tone


def clipped(name: str, most: int) -> Text:
    """At most `most` columns, of which a Chinese character or a capital takes more than one."""
    widths = accumulate(
        1.75 if east_asian_width(c) in "WF" or c in "MW@%m" else 1.25 if c.isupper() else 1 for c in name
    )
    fitting = sum(width <= most for width in widths)
    return Text.of(name if fitting == len(name) else name[: fitting - 1] + "…")


def feature_name(dataset: Dataset, index: int, most: int = 34) -> Text:
    name = dataset.features[index]
    if name == f"x{index + 1}":
        return symbol("x", index + 1 if dataset.dimension > 1 else None).text
    return clipped(name, most)


def has_names(dataset: Dataset) -> bool:
    return not all(re.fullmatch(r"[+-]?\d{1,3}", name) for name in dataset.classes)


def class_entry(dataset: Dataset, index: int, script: Script, most: int, full: bool = False) -> Text:
    """A class's marker and name. A number, or a name in full, comes with the words "class 1" or "class 2"."""
    tone, name = (Tone.FIRST, Tone.SECOND)[index], clipped(dataset.classes[index], most)
    words = script(("classes.first", "classes.second")[index])
    if dataset.classes == ("1", "2"):
        name = words
    elif full or not has_names(dataset):
        name = script("classes.named", words=words, name=name)
    return Text.of("●■"[index] + " ").toned(tone) + name


def legend(dataset: Dataset, script: Script) -> Text:
    return class_entry(dataset, 0, script, 24) + Text("#h(1.2em);", "  ") + class_entry(dataset, 1, script, 24)
