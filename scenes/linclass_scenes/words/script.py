"""Sentences by key, in one language and one book's symbols. Each language is one file in `languages/`."""

import re
import tomllib
from dataclasses import dataclass, field, replace
from functools import cache
from numbers import Integral, Real
from pathlib import Path
from string import Formatter
from typing import Any

from linclass_core import AnyDataset, BaseTrace, Recorded, SchemeTrace
from linclass_core.analysis.presentations import presented
from linclass_core.options import one_of
from linclass_scenes.words.notation import BOOKS, Notation
from linclass_scenes.words.numbers import number
from linclass_scenes.words.text import Math, Text, Tone, class_number

_FOLDER = Path(__file__).with_name("languages")
LANGUAGES = tuple(sorted(path.stem for path in _FOLDER.glob("*.toml")))


@cache
def sections(lang: str) -> dict[str, str]:
    """The text under each heading of a language's file. Only those that are used get parsed."""
    _, *parts = re.split(r"\n\[(\w+)\]\n", "\n" + (_FOLDER / f"{lang}.toml").read_text(encoding="utf-8"))
    return dict(zip(parts[::2], parts[1::2], strict=True))


@cache
def phrases(lang: str, section: str) -> dict[str, Any]:
    return tomllib.loads(sections(lang)[section])


@dataclass(frozen=True)
class Script:
    lang: str = "en"
    book: str = "bian"
    _adapted: Notation | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        one_of("lang", self.lang, LANGUAGES)
        one_of("book", self.book, BOOKS)

    @property
    def notation(self) -> Notation:
        return self._adapted or BOOKS[self.book]

    def about(self, subject: Recorded | AnyDataset) -> "Script":
        """The same words, with vectors as this run has them and its steps numbered as the book would."""
        dataset = subject.dataset if isinstance(subject, BaseTrace) else subject
        notation = replace(BOOKS[self.book], has_bias=dataset.has_bias)
        if notation.counts_tests and isinstance(subject, BaseTrace) and not isinstance(subject, SchemeTrace):
            notation = replace(notation, presented=presented(subject))
        return replace(self, _adapted=notation)

    def class_name(self, label: int) -> Text:
        """ "class 3", in its colour."""
        number = phrases(self.lang, "language")["numerals"][class_number(label) - 1]
        return self("classes.numbered", number=number).toned(Tone.of_class(label))

    def __call__(self, key: str, **values: object) -> Text:
        """The phrase `section.name` with its blanks filled.

        A blank takes one of `values`, a symbol of the notation, or `first` or `second` for a class.
        A phrase may have the forms `zero`, `one` and `other`, chosen by the value `count`.
        """
        section, name = key.split(".")
        template = phrases(self.lang, section)[name]
        if isinstance(template, dict):
            form = "zero" if values["count"] == 0 else "one" if values["count"] == 1 else "other"
            template = template.get(form, template["other"])
        text = Text("", "")
        for words, blank, _, _ in Formatter().parse(template):
            text += Text.of(words)
            if blank:
                text += _as_text(values[blank] if blank in values else self._named(blank))
        return text

    def _named(self, name: str) -> Text | Math:
        if name in ("first", "second"):
            return self(f"classes.{name}").toned(Tone[name.upper()])
        return self.notation.symbols[name]


def _as_text(value: object) -> Text:
    match value:
        case Text():
            return value
        case Math():
            return value.text
        case Integral():
            return Text.of(f"{value:,}")
        case Real():
            shown = number(float(value), 3)
            return shown.text if "×" in shown.plain else Text.of(shown.plain)
    return Text.of(str(value))
