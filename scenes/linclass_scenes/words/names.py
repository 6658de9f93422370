"""Users' names for classes and features, as typed."""

import re
from collections.abc import Sequence
from itertools import accumulate
from unicodedata import east_asian_width

from linclass_core import AnyDataset
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import WIDE_SPACE, Math, Text, Tone, joined
from linclass_scenes.words.weights import mapped_symbols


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


def feature_name(dataset: AnyDataset, index: int, most: int = 34) -> Text:
    if dataset.feature_map or dataset.features[index] == f"x{index + 1}":
        return mapped_symbols(dataset)[index].text
    return shortened(dataset.features, index, max(most, 14))


def marker(number: int) -> Text:
    """The shape of a class's samples, in its colour."""
    shape = "●■▲▼+×★⬟◀▶"[number - 1]
    text = Math(shape, shape).text if shape == "⬟" else Text.of(shape).bold  # Few text fonts have a pentagon.
    return text.toned(Tone.of_class(number))


def class_entry(dataset: AnyDataset, index: int, script: Script, most: int, brief: bool = False) -> Text:
    """A class's marker and name. Captions speak of class 1 and class 2, so any other name comes with its number."""
    number = index + 1
    name = Text.of(str(number)) if brief else Text.of(script.class_name(number).plain)
    is_numbered = dataset.classes == tuple(str(k + 1) for k in range(len(dataset.classes)))
    if most and not is_numbered and not re.fullmatch(rf"(?i)class ?{number}", dataset.classes[index]):
        # Without quotes, a label such as 0 would look like a target or a score.
        key = "classes.labelled" if re.fullmatch(r"[-+−]?[\d.]+", dataset.classes[index]) else "classes.named"
        name = script(key, words=name, name=shortened(dataset.classes, index, most))
    return marker(number) + Text.of(" ") + name


def legend(dataset: AnyDataset, script: Script) -> Text:
    """More classes get shorter names, and may take two lines."""
    count = len(dataset.classes)
    most = 24 if count == 2 else min(100 // count - 4, 16)
    is_brief = count > 6 or (count > 2 and any(len(name) > 2 for name in dataset.classes))
    return joined((class_entry(dataset, k, script, most, is_brief) for k in range(count)), WIDE_SPACE)
