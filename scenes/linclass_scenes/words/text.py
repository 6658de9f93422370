"""Text in two forms at once: Typst markup for the picture, and plain characters for tables, subtitles and speech."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum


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

    @classmethod
    def of_class(cls, label: int) -> "Tone":
        return cls.FIRST if label > 0 else cls.SECOND


SANS = ("Inter", "Segoe UI", "Helvetica Neue", "DejaVu Sans")
CHINESE = ("Noto Sans CJK SC", "PingFang SC", "Microsoft YaHei", "Hiragino Sans GB", "WenQuanYi Micro Hei")


def quoted(text: str) -> str:
    """A Typst string literal. Nothing inside one is markup."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def preamble(colours: Iterable[str]) -> str:
    """The Typst definitions that markup relies on, given a hex colour for each tone in order."""
    fonts = ", ".join(map(quoted, SANS + CHINESE))
    palette = ", ".join(f"rgb({quoted(colour)})" for colour in colours)
    return (
        f"#let sans = text.with(font: ({fonts}))\n#set text(font: ({fonts}))\n"
        f"#let tone(n, body) = text(fill: ({palette}).at(n - 1), body)\n"
    )


@dataclass(frozen=True)
class Text:
    markup: str
    plain: str

    @classmethod
    def of(cls, words: str) -> "Text":
        """Words that are shown as typed, whatever characters they hold."""
        words = "".join(c if c.isprintable() else " " for c in words)
        return cls(f"#{quoted(words)};" if words else "", words)

    def __add__(self, other: "Text") -> "Text":
        return Text(self.markup + other.markup, self.plain + other.plain)

    def toned(self, tone: Tone) -> "Text":
        return Text(f"#tone({tone.value})[{self.markup}];", self.plain)

    def scaled(self, factor: float) -> "Text":
        return Text(f"#text(size: {factor}em)[{self.markup}];", self.plain)

    @property
    def bold(self) -> "Text":
        return Text(f"#text(weight: 600)[{self.markup}];", self.plain)

    @property
    def in_math(self) -> str:
        """For words inside a formula."""
        return f"#sans(size: 0.8em)[{self.markup}]"


@dataclass(frozen=True)
class Math:
    """A symbol or a number. In an f-string it gives its Typst code, so formulas read as they print."""

    code: str
    plain: str

    def __str__(self) -> str:
        return self.code

    def toned(self, tone: Tone) -> "Math":
        return Math(toned(self.code, tone), self.plain)

    @property
    def text(self) -> Text:
        return Text(f"${self.code}$", self.plain)


def toned(code: str, tone: Tone) -> str:
    return f"#tone({tone.value}, ${code}$)"


def formula(code: str) -> Text:
    """A formula for the picture alone."""
    return Text(f"${code}$", code)
