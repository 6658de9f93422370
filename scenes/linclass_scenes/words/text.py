"""Text in two forms at once: Typst markup for the picture, and plain characters for tables, subtitles and speech."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from unicodedata import bidirectional


class Tone(IntEnum):
    """A colour, named by its meaning. A theme says what each looks like."""

    TEXT = 1
    MUTED = 2
    FIRST = 3
    SECOND = 4
    WEIGHTS = 5
    REGION = 6
    MISTAKE = 7
    DIM = 8
    GRID = 9
    PANEL = 10
    BACKGROUND = 11
    SHADE = 12
    GLOBE = 13
    CLASS_3 = 14
    CLASS_4 = 15
    CLASS_5 = 16
    CLASS_6 = 17
    CLASS_7 = 18
    CLASS_8 = 19
    CLASS_9 = 20
    CLASS_10 = 21

    @classmethod
    def of_class(cls, label: int) -> "Tone":
        return cls.FIRST if label == 1 else cls.SECOND if label <= 2 else cls[f"CLASS_{label}"]


def class_number(label: int) -> int:
    """Class 2 has the label −1 beside one other class, and 2 among several."""
    return 2 if label < 0 else int(label)


SANS = ("Inter", "Segoe UI", "Helvetica Neue", "DejaVu Sans")
CHINESE = ("Noto Sans CJK SC", "PingFang SC", "Microsoft YaHei", "Hiragino Sans GB", "WenQuanYi Micro Hei")


JOINERS = "\u200c\u200d"
"""Invisible, but Persian and Indic words are misspelt without them."""


def printable(words: str) -> str:
    return "".join(c if c.isprintable() or c in JOINERS else " " for c in words)


def isolated(name: str) -> str:
    """Words, fenced off if they run right to left, so that they cannot reorder what stands around them."""
    name = printable(name)
    is_right_to_left = any(bidirectional(c) in ("R", "AL", "AN") for c in name)
    return f"\u2068{name}\u2069" if is_right_to_left else name


def quoted(text: str) -> str:
    """A Typst string literal. Nothing inside one is markup."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def preamble(colours: Iterable[str]) -> str:
    """The Typst definitions that markup relies on, given a hex colour for each tone in order."""
    fonts = ", ".join(map(quoted, SANS + CHINESE))
    palette = ", ".join(f"rgb({quoted(colour)})" for colour in colours)
    return (
        f"#set text(font: ({fonts}))\n"
        f"#let tone(n, body) = text(fill: ({palette}).at(n - 1), body)\n"
        '#set math.frac(style: "horizontal")\n'
    )


@dataclass(frozen=True)
class Text:
    markup: str
    plain: str

    @classmethod
    def of(cls, words: str) -> "Text":
        """Words that are shown as typed, whatever characters they hold."""
        words = isolated(words)
        return cls(f"#{quoted(words)};" if words else "", words)

    def __add__(self, other: "Text") -> "Text":
        return Text(self.markup + other.markup, self.plain + other.plain)

    def toned(self, tone: Tone) -> "Text":
        return Text(f"#tone({tone.value})[{self.markup}];", self.plain)

    @property
    def bold(self) -> "Text":
        return Text(f"#text(weight: 600)[{self.markup}];", self.plain)


def joined(items: Iterable[Text], between: Text) -> Text:
    texts = list(items)
    return Text(between.markup.join(text.markup for text in texts), between.plain.join(text.plain for text in texts))


def listed(items: Iterable[Text]) -> Text:
    return joined(items, Text.of(", "))


WIDE_SPACE = Text("#h(1.2em);", "  ")


@dataclass(frozen=True)
class Math:
    """A symbol, a number or a formula."""

    code: str
    plain: str

    def toned(self, tone: Tone) -> "Math":
        return Math(f"#tone({tone.value}, ${self.code}$)", self.plain)

    @property
    def text(self) -> Text:
        """To stand in a line of words."""
        return Text(f"${self.code}$", self.plain)

    @property
    def display(self) -> Text:
        """To stand alone, with its fractions stacked."""
        return Text(f'#{{set math.frac(style: "vertical"); $#math.display(${self.code}$.body)$}};', self.plain)
