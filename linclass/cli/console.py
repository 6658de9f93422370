"""What the CLI shows on standard error while it works, and how it copes with a narrow character set."""

import codecs
import sys
import time
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING

import click

from linclass.results import Observer

if TYPE_CHECKING:
    from rich.progress import Progress

PATIENCE = 2.0
"""Seconds before a solve shows its progress."""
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


class _Status:
    """One line that says how a long solve is going, and leaves nothing behind."""

    def __init__(self) -> None:
        self._doing, self._shown, self._lock = "Reading", "", Lock()
        self.is_over = Event()

    def note(self, text: str) -> None:
        with self._lock:
            self._show("")
            self._doing = "Solving"
            note(text)

    def progress(self, done: int, total: int) -> None:
        self._doing = "Writing" if done == total else f"Solving, {done / total:.0%}" if done else "Solving"

    def keep_showing(self) -> None:
        start, wait = time.monotonic(), PATIENCE
        while not self.is_over.wait(wait):
            with self._lock:
                self._show(f"{self._doing} ({time.monotonic() - start:.0f} s)")
            wait = 0.2
        self._show("")

    def _show(self, line: str) -> None:
        if line != self._shown:
            click.echo(f"\r{' ' * len(self._shown)}\r{line}", err=True, nl=False)
        self._shown = line


@contextmanager
def waiting() -> Iterator[Observer]:
    """Notes; and on a terminal, once the work has taken a while, how far it is."""
    if not sys.stderr.isatty():
        yield NOTES
        return
    status = _Status()
    thread = Thread(target=status.keep_showing, daemon=True)
    thread.start()
    try:
        yield Observer(status.note, status.progress, status.note)
    finally:
        status.is_over.set()
        thread.join()


def _bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    columns = "Rendering", BarColumn(), TaskProgressColumn(), TimeRemainingColumn(elapsed_when_finished=True)
    bar = Progress(*columns, console=Console(file=sys.stderr), refresh_per_second=5, redirect_stdout=False)
    bar.add_task("")
    return bar
