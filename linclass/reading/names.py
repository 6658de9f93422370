"""Comparing the names of columns and classes, and quoting them in messages."""

import re
import unicodedata
from collections.abc import Sequence

LABEL_NAME = re.compile(r"(class[ _]?)?labels?|class(es)?|target|category|标签|类别|分类|类别?标[签号]")
ID_NAME = re.compile(
    r"(.*[ _.-])?(id|no\.?|nr\.?)|index|idx|#|№|(row|sample|case|obs)([ _.]?(id|names?|num(ber)?|#))?"
    r"|unnamed: \d+|.*(编号|序号|学号)|样[本品]号?"
)


def fold(name: str) -> str:
    """The name without what does not tell names apart: letter case, stray spaces, full-width forms."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def is_label_name(name: str) -> bool:
    return bool(LABEL_NAME.fullmatch(fold(name)))


def is_id_name(name: str) -> bool:
    return bool(ID_NAME.fullmatch(fold(name)) or re.search(r"[a-z]I[Dd]$", name))


def shown(text: str) -> str:
    """The text cut to fit a one-line message."""
    text = " ".join("".join(c if c.isprintable() else " " for c in text[:200]).split())
    return text if len(text) <= 40 else text[:37] + "..."


def listed(items: Sequence[str], most: int = 8) -> str:
    return ", ".join(items[:most]) + (f" and {len(items) - most:,} more" if len(items) > most else "")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
