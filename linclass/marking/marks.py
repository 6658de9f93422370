"""The mark of one run, and the table of a class's."""

import csv
import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from linclass.output import staged
from linclass_core import InputError
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Text, printable

VERDICTS = ("right", "convention", "slip", "unreadable")


@dataclass(frozen=True)
class Mark:
    name: str
    verdict: str
    """One of `VERDICTS`."""
    summary: str
    """The conventions or the cause, in one line."""
    report: str
    """All that `linclass verify` prints."""
    step: int | None = None
    """The first that is wrong."""
    line: int | None = None
    cause: str | None = None
    conventions: tuple[str, ...] = ()
    departures: tuple[str, ...] = ()
    """The options, given or on the worksheet, that the run does not follow."""

    def __str__(self) -> str:
        return self.report

    @property
    def is_right(self) -> bool:
        """Under any convention."""
        return self.verdict in ("right", "convention")


@dataclass(frozen=True)
class Marks:
    marks: tuple[Mark, ...]
    script: Script
    inputs: tuple[Path, ...] = ()

    def __len__(self) -> int:
        return len(self.marks)

    def __iter__(self) -> Iterator[Mark]:
        return iter(self.marks)

    def __getitem__(self, index: int) -> Mark:
        return self.marks[index]

    def __str__(self) -> str:
        from linclass.solutions.document import Table
        from linclass.solutions.forms import fitting, terminal

        say, rows = self.script, []
        for mark in self.marks:
            step = Text.of("") if mark.step is None else say("marking.step", step=str(mark.step))
            rows.append([Text.of(mark.name), self._verdict(mark), step, Text.of(mark.summary)])
        header = [say(f"marking_column.{name}") for name in ("file", "verdict", "first_slip", "remarks")]
        counts = Counter(mark.verdict for mark in self.marks)
        total = say("marking.total", count=len(self), **{verdict: counts[verdict] for verdict in VERDICTS})
        # The rule under the header would be as long as the longest remark.
        first, rule, *rest = terminal.render([Table(header, rows, "llll"), total]).splitlines()
        return "\n".join([first, rule[: fitting.width(first)], *rest])

    def save(self, path: str | os.PathLike[str]) -> None:
        """A CSV file. Its byte-order mark tells Excel that it is UTF-8."""
        check_name(Path(path))
        names = "file", "verdict", "step", "line", "departures", "remarks"
        with (
            staged(Path(path), inputs=self.inputs) as [draft],
            draft.open("w", encoding="utf-8-sig", newline="") as file,
        ):
            rows = csv.writer(file)
            rows.writerow(self.script(f"marking_column.{name}").plain for name in names)
            for mark in self.marks:
                departures = " ".join(mark.departures)
                rows.writerow(
                    [
                        as_text(mark.name),
                        self._verdict(mark).plain,
                        mark.step,
                        mark.line,
                        departures,
                        as_text(mark.summary),
                    ]
                )

    def _verdict(self, mark: Mark) -> Text:
        return self.script(f"marking_verdict.{mark.verdict}")


def check_name(output: Path) -> None:
    if output.suffix.lower() != ".csv":
        raise InputError(f"The marks are a CSV file, so -o must end in .csv, not {output.name!r}.")


def as_text(cell: str) -> str:
    """With an apostrophe before whatever a spreadsheet would take for a formula, a number, a date or a truth value."""
    cell = printable(cell)
    is_formula = re.match(r"\s*[-=+@＝＋－＠]", cell)
    is_value = re.fullmatch(
        r"(?i)[\d\s.,:/%$()e+-]+|true|false|\d*[ -]?(jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec)[a-z]*[ -]?\d+",
        cell,
    )
    return f"'{cell}" if is_formula or is_value else cell
