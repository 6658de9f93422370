"""What the CLI shows on standard error while it works, and how it copes with a narrow character set."""

import codecs
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Lock
from typing import TYPE_CHECKING

import click

from linclass.results import Observer

if TYPE_CHECKING:
    from rich.progress import Progress

_PLAIN = {"−": "-", "≤": "<=", "≥": ">=", "≈": "~", "←": "<-", "→": "->", "‖": "||", "·": "*", "×": "x", "…": "..."}
_PLAIN |= {
    "─": "-",
    "═": "=",
    "Σ": "sum ",
    "≠": "!=",
    "±": "+/-",
    "⋮": ":",
    **dict.fromkeys("│┌┐└┘", "|"),
    "–": "-",
    "⁻": "^-",
    "⁺": "^+",
    "ᵀ": "'",
    "∞": "inf",
    "“": '"',
    "”": '"',
}


def stand_in(error: UnicodeError) -> tuple[str, int]:
    """Plain spellings for a console that lacks a symbol. A minus sign must never turn into a question mark."""
    assert isinstance(error, UnicodeEncodeError)
    character, before = error.object[error.start], error.object[error.start - 1 : error.start]
    name = unicodedata.name(character, "")
    if name.startswith("GREEK SMALL"):
        return name.split()[-1].lower(), error.start + 1
    plain = _PLAIN.get(character) or unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    if name.startswith("SUPERSCRIPT") and not unicodedata.name(before or " ", "").startswith("SUPERSCRIPT"):
        plain = "^" + plain.lstrip("^")
    if not plain and not unicodedata.combining(character):
        plain = "?"
    return plain, error.start + 1


codecs.register_error("stand-in", stand_in)


def note(text: str) -> None:
    click.echo(text, err=True)


NOTES = Observer(note, warn=note)


@contextmanager
def watching() -> Iterator[Observer]:
    """Notes, and a bar with the time left. Outside a terminal the bar is printed once, at the end."""
    bars: list[Progress] = []
    with ExitStack() as stack:
        lock = Lock()

        def progress(done: int, total: int) -> None:
            with lock:
                if not bars:
                    bars.append(stack.enter_context(_bar()))
                bars[0].update(bars[0].task_ids[0], completed=done, total=total)

        yield Observer(note, progress, note)


def _bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    columns = "Rendering", BarColumn(), TaskProgressColumn(), TimeRemainingColumn(elapsed_when_finished=True)
    bar = Progress(*columns, console=Console(file=sys.stderr), refresh_per_second=5, redirect_stdout=False)
    bar.add_task("")
    return bar
