"""A worked solution in a file, whose name gives its form."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from linclass.byline import Byline
from linclass.output import check_targets, staged
from linclass.solutions import as_text
from linclass.solutions.solution import solution
from linclass.solutions.writer import Writer
from linclass_core import InputError, to_json
from linclass_core.options import require, switch
from linclass_scenes.words.script import Script

SUFFIXES = (".pdf", ".tex", ".md", ".csv", ".txt", ".json")
_TAKEN_BY = {"title": (".pdf", ".tex", ".md"), "author": (".pdf", ".tex", ".md"), "logo": (".pdf",)}


@dataclass(frozen=True)
class PaperWriter(Writer):
    """A page does not scroll, so "everything" is less."""

    @property
    def most_rows(self) -> int:
        return min(super().most_rows, 1200)

    @property
    def most_entries(self) -> int:
        return min(super().most_entries, 12)


@dataclass(frozen=True)
class SolutionFile:
    path: Path
    script: Script
    full: bool
    byline: Byline
    inputs: tuple[Path, ...]

    @classmethod
    def of(
        cls, path: Path, *, book: str = "bian", lang: str = "en", full: bool = False, **byline: Any
    ) -> "SolutionFile":
        for name, value in byline.items():
            suffixes = _TAKEN_BY.get(name, ())
            require(suffixes, name, "does not apply to a worked solution")
            fits = value is None or path.suffix.lower() in suffixes
            require(fits, name, f"does not apply to {path.suffix}; it is for {', '.join(suffixes)}")
        own = Byline.of(**byline)
        return cls(path, Script(lang, book), switch("full", full), own, (Path(byline["logo"]),) if own.logo else ())

    def checked(self) -> "SolutionFile":
        """Before the run, which may be slow."""
        if self.path.suffix.lower() not in SUFFIXES:
            raise InputError(f"-o must name a file that ends in one of {', '.join(SUFFIXES)}, not {str(self.path)!r}.")
        check_targets(self.path, inputs=self.inputs)
        return self

    def write(self, trace: Any, inputs: Sequence[Path] = ()) -> None:
        with staged(self.path, inputs=[*inputs, *self.inputs]) as [draft]:
            draft.write_bytes(self._content(trace))

    def _content(self, trace: Any) -> bytes:
        """An ending that is not of a worked solution gives the trace."""
        from linclass.solutions.forms import handout, latex, markdown, spreadsheet

        script, byline = self.script.about(trace), self.byline
        match self.path.suffix.lower():
            case ".pdf":
                name = script(f"topic.{trace.method}").plain
                return handout.render(solution(trace, PaperWriter(script, self.full)), script.lang, byline, name)
            case ".tex":
                return latex.render(solution(trace, PaperWriter(script, self.full)), script.lang, byline).encode()
            case ".md":
                return markdown.render(solution(trace, Writer(script, self.full)), byline).encode()
            case ".csv":
                return spreadsheet.render(trace, script)
            case ".txt":
                return f"{as_text(trace, script, full=self.full)}\n".encode()
        return to_json(trace).encode("ascii")
