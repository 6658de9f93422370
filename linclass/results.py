"""What the Python API hands back: news while it works, and results that show themselves in a notebook."""

import os
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from linclass_core import KernelTrace, MachineTrace, Recorded, SchemeTrace, Trace
from linclass_scenes.words.script import Script


class Printable:
    """A recorded run that can be printed and saved."""

    def table(self: Any, *, book: str = "bian", lang: str = "en", full: bool = False, width: int | None = None) -> str:
        """The worked solution that `linclass solve` prints, in a terminal of `width` columns if that is given."""
        from linclass.solutions import as_text

        return as_text(self, Script(lang, book), full=full, width=width)

    def save(self: Any, path: str | os.PathLike[str], **options: Any) -> None:
        """The worked solution, if the name ends in .pdf, .tex, .md, .csv or .txt, and otherwise the trace as JSON.

        The options are `book`, `lang`, `full`, `title`, `author` and `logo`.
        """
        from linclass.solutions.files import SolutionFile

        SolutionFile.of(Path(path), **options).write(self)

    def _repr_html_(self: Any) -> str:
        from linclass.solutions import as_html

        return as_html(self, Script())


class PrintableTrace(Printable, Trace[Any, Any]):
    pass


class PrintableKernelTrace(Printable, KernelTrace):
    pass


class PrintableMachineTrace(Printable, MachineTrace[Any, Any]):
    pass


class PrintableSchemeTrace(Printable, SchemeTrace):
    pass


def printable(trace: Recorded) -> PrintableTrace | Any:
    """The same run, of the same kind."""
    values = {each.name: getattr(trace, each.name) for each in fields(trace)}
    match trace:
        case SchemeTrace():
            return replace(PrintableSchemeTrace(**values), parts=tuple(map(printable, trace.parts)))
        case MachineTrace():
            return PrintableMachineTrace(**values)
        case KernelTrace():
            return PrintableKernelTrace(**values)
    return PrintableTrace(**values)


class PlanWarning(UserWarning):
    """A plan edits a beat that this run does not have."""


@dataclass(frozen=True)
class Observer:
    """Hears how a job is going. The CLI passes one that prints."""

    note: Callable[[str], object] = lambda _: None
    progress: Callable[[int, int], object] = lambda *_: None
    warn: Callable[[str], object] = lambda message: warnings.warn(message, PlanWarning, stacklevel=1)


SILENT = Observer()


@dataclass(frozen=True)
class Rendered:
    path: Path
    seconds: float
    outcome: str
    """How the run ended, or what the film concludes, in one sentence."""
    chapters: list[tuple[float, str]] = field(default_factory=list)
    """The start, in seconds, and the title of each."""
    side_files: tuple[Path, ...] = ()
    """What was written beside `path`: the subtitles."""

    @property
    def paths(self) -> tuple[Path, ...]:
        """Every file that was written."""
        return self.path, *self.side_files

    def __fspath__(self) -> str:
        return str(self.path)

    def _repr_html_(self) -> str:
        import base64
        import html

        suffix = self.path.suffix.lower()[1:]
        if suffix in ("pptx", "html", "pdf"):
            return f"<code>{html.escape(str(self.path))}</code>"
        kind = "video" if suffix in ("mp4", "webm") else "image"
        source = (
            f"data:{kind}/{suffix.replace('svg', 'svg+xml')};base64,{base64.b64encode(self.path.read_bytes()).decode()}"
        )
        if kind == "video":
            return f'<video controls style="max-width:100%" src="{source}"></video>'
        return f'<img style="max-width:100%" alt="{html.escape(self.outcome)}" src="{source}">'
