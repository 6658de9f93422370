"""Options as the page's fields. They are the command line's own, so they take the same text."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import click

from linclass_core import InputError

MOST_CHARACTERS = 2000


@dataclass(frozen=True)
class Field:
    option: click.Option

    @property
    def name(self) -> str:
        return str(self.option.name)

    @property
    def flag(self) -> str:
        return self.option.opts[0]

    @property
    def is_switch(self) -> bool:
        return self.option.is_flag and not self.option.secondary_opts

    @property
    def choices(self) -> list[str]:
        """A pair such as --header and --no-header is a choice too."""
        if self.option.secondary_opts:
            return ["yes", "no"]
        return list(self.option.type.choices) if isinstance(self.option.type, click.Choice) else []

    def value(self, text: str) -> Any:
        """None for an empty field. An option that may be repeated has semicolons between its values."""
        option, text = self.option, text.strip()
        if len(text) > MOST_CHARACTERS:
            raise InputError(f"{self.flag} takes up to {MOST_CHARACTERS:,} characters here.")
        if not text:
            return None
        if option.is_flag:
            return option.flag_value if self.is_switch else text == "yes"
        try:
            if option.multiple:
                return tuple(option.type.convert(part, option, None) for part in text.replace("；", ";").split(";"))
            return option.type.convert(text if self.choices else text.replace("−", "-"), option, None)
        except click.BadParameter as error:
            raise InputError(f"{self.flag}: {error.message}") from None

    def words(self, value: Any) -> list[str]:
        """What a command line says for this value."""
        if self.option.is_flag:
            return [self.flag] if value or self.is_switch else self.option.secondary_opts
        return [word for each in (value if self.option.multiple else [value]) for word in (self.flag, as_typed(each))]


Fields = Mapping[str, Field]


def fields_of(options: Iterable[click.Parameter]) -> Fields:
    """None that names a file, since the page must never choose a path."""
    return {
        str(option.name): Field(option)
        for option in options
        if isinstance(option, click.Option) and not isinstance(option.type, click.Path)
    }


def as_typed(value: Any, digits: int | None = None) -> str:
    """Exactly, unless it is to have only so many `digits`."""
    if isinstance(value, tuple | list):
        between = "; " if value and isinstance(value[0], tuple | list) else ","
        return between.join(as_typed(each, digits) for each in value)
    if isinstance(value, float):
        return f"{value:.{digits}g}" if digits else repr(float(value)).removesuffix(".0")
    return "" if value is None else str(value)
