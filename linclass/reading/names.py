"""Comparing the names of columns and classes, and quoting them in messages."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from linclass_scenes.words.names import shortened
from linclass_scenes.words.text import isolated, printable

LABEL_NAME = re.compile(r"(class[ _]?)?labels?|class(es)?|target|category|标签|类别|分类|类别?标[签号]")
SPECIES_NAME = re.compile(r"species|variety|cultivar|品种|种类")
KIND_NAME = re.compile(rf"{SPECIES_NAME.pattern}|type|kind|group|cluster|digit|outcome|diagnosis|类型?")
"""Too common as features to mark the label, but no measurement and no class is called so."""

HELD_OUT = re.compile(r"(?i)_?(test(ing)?|val(id|idation)?(?=\b|_)|测试集?)_?")
TRAINING = re.compile(r"(?i)train|训练")
ID_NAME = re.compile(
    r"(.*[ _.-])?(id|no\.?|nr\.?)|index|idx|#|№|(row|sample|case|obs|patient|subject)([ _.]?(id|names?|num(ber)?|#))?"
    r"|unnamed: \d+|.*(编号|序号|学号)|样[本品]号?"
)
CLASS_NAME = re.compile(
    r"(class|group|类别?)[ _]?\w+|第.类|(w|ω|omega) ?_?\d+|pos|neg|(positive|negative)s?|[正负](类|例|样本)?|[-+]",
    re.IGNORECASE,
)

WIDEST_NAME = 48
FENCES = "\u2068\u2069"
"""They stand around a right-to-left name in a message, and come along when it is copied into an option."""


def fold(name: str) -> str:
    """The name without what does not tell names apart: letter case, stray spaces, full-width forms."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().strip(FENCES).split())


def stem(name: str) -> str:
    """What x1, x2 and x_3 have in common."""
    return re.sub(r"[\d_. ]", "", fold(name))


def is_label_name(name: str) -> bool:
    return bool(LABEL_NAME.fullmatch(fold(name)))


def is_kind_name(name: str) -> bool:
    return bool(KIND_NAME.fullmatch(fold(name)))


def is_id_name(name: str) -> bool:
    return bool(ID_NAME.fullmatch(fold(name)) or re.search(r"[a-z]I[Dd]$", name))


def is_class_name(name: str) -> bool:
    """Whether the name says that it is one of a class, as "class 2", "ω1" and "negative" do."""
    return bool(CLASS_NAME.fullmatch(fold(name))) and not is_label_name(name)


def shown(text: str, among: Iterable[str] = ()) -> str:
    """A user's text for a one-line message: cut so that it differs from the others, and unable to reorder the line."""
    names = [" ".join(printable(name[:1000]).split()) for name in (text, *among)]
    return shortened(names, 0, WIDEST_NAME).plain


def shown_file(name: str) -> str:
    """A path is never cut."""
    return isolated(name)


def shown_list(names: Sequence[str], most: int = 8) -> str:
    first = names[:most]
    return listed([*(shown(name, first) for name in first), *names[most:]], most)


def listed(items: Sequence[str], most: int = 8) -> str:
    text = ", ".join(items[:most])
    return f"{text} and {len(items) - most:,} more" if len(items) > most else text


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
