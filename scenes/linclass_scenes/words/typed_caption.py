"""A caption as a lecturer types it: words, with formulas between dollar signs."""

import re

from linclass_core import InputError
from linclass_scenes.words.text import Text
from linclass_scenes.words.typed_formula import COMMANDS, parse

MAX_CHARACTERS = 1000

_INSIDE = r"(?:\\.|[^$\\])"
_PIECE = re.compile(
    rf"""
      (?P<sign> \\\$ )
    | \$\$ (?P<display> {_INSIDE}+ ) \$\$
    # As in Pandoc, the signs touch the formula and no digit follows, which leaves "$5 and $6" as text.
    # A number that runs on into words is a price too.
    | \$ (?! \s | [0-9][0-9.,]* \s [A-Za-z]{{2}} | [0-9][^$\\]*[\u3000-\u9fff\uff00-\uffef] )
      (?P<tight> {_INSIDE}+ ) (?<! \s ) \$ (?! [0-9] )
    # With a space inside either sign, it must hold something that no price does.
    | \$ (?= [^$]*[\\^_=<>] ) (?! [0-9] ) (?P<loose> {_INSIDE}+ ) \$ (?! [0-9] )
    """,
    re.VERBOSE,
)
_SWALLOWED = {"\b": "b", "\t": "t", "\n": "n", "\f": "f", "\r": "r", "\x1b": "e"}


def read_caption(typed: str) -> Text:
    if len(typed) > MAX_CHARACTERS:
        raise InputError(f"It has {len(typed):,} characters, and may have {MAX_CHARACTERS:,}.")
    typed = " ".join(_with_backslashes(typed).split())
    text, done = Text("", ""), 0
    for found in _PIECE.finditer(typed):
        text += Text.of(typed[done : found.start()])
        try:
            text += Text.of("$") if found["sign"] else parse(found["display"] or found["tight"] or found["loose"]).text
        except InputError as error:
            raise InputError(f"In {found[0][:60]}: {error}") from None
        done = found.end()
    return text + Text.of(typed[done:])


def _with_backslashes(typed: str) -> str:
    """In the double quotes of TOML or Python, the \\r of \\rho and the \\t of \\times turn into control characters."""

    def restored(found: re.Match[str]) -> str:
        name = _SWALLOWED[found[1]] + found[2]
        is_in_formula = typed.replace("\\$", "  ").count("$", 0, found.start()) % 2
        return f"\\{name}" if is_in_formula and name in COMMANDS else found[0]

    return re.sub(f"([{''.join(_SWALLOWED)}])([A-Za-z]+)", restored, typed)
