"""What the students were asked to do, and the marking of each answer to it."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from functools import partial, reduce
from pathlib import Path
from typing import Any

import numpy as np

from linclass import solving
from linclass.marking.marks import Mark, Marks
from linclass.marking.report import Report
from linclass.marking.run_files import read_rows, read_run
from linclass.marking.shape import Shape
from linclass.reading.names import shown_file
from linclass.results import Observer
from linclass.solutions.worksheets.problems import problem_named
from linclass_core import InputError, KernelTrace, MachineTrace, SchemeTrace
from linclass_core.analysis.marking import BY_RESULT, FOLLOWED, judge
from linclass_core.analysis.marking.verdict import Verdict
from linclass_core.analysis.marking.written import Rounded, Written
from linclass_core.options import require
from linclass_scenes.words.script import Script

Reader = Callable[[Shape], list[tuple[Written, bool]]]
"""Each way to read a run of some shape, and whether it is a guess."""


@dataclass(frozen=True)
class Task:
    trace: Any
    """The solver's own run."""
    script: Script
    options: frozenset[str]
    """Those that the user gave."""
    on_sheet: frozenset[str]
    """Those that a worksheet settles."""
    files: tuple[Path, ...]

    @classmethod
    def of(
        cls,
        method: str,
        data: object,
        labels: object,
        options: dict[str, Any],
        script: Script,
        has_book: bool,
        observer: Observer,
    ) -> "Task":
        judged = [*FOLLOWED, *BY_RESULT]
        if method not in judged:
            raise InputError(f"verify cannot judge {method}, which learns no weights; choose from {', '.join(judged)}.")
        if data is None:
            raise InputError("verify needs the data that the run is about.")
        given = frozenset([*options, "book"] if has_book else options)
        on_sheet: frozenset[str] = frozenset()
        if (problem := problem_named(data)) and problem.method == method:
            options, on_sheet = problem.options | options, problem.stated
        loaded = solving.load(data, labels, options, observer)
        trace = solving.solved(method, loaded.dataset, script.book, options)
        require(not isinstance(trace, KernelTrace), "kernel", "leaves no weights for verify to judge; use --map")
        if isinstance(trace, SchemeTrace) or (isinstance(trace, MachineTrace) and method != "perceptron"):
            raise InputError(
                "With several classes, verify follows only the perceptron under --scheme machine. "
                "Check each two-class run by itself, with --classes A,B or --classes A,rest."
            )
        return cls(trace, script.about(trace), given, on_sheet, loaded.files)

    @property
    def shape(self) -> Shape:
        trace, features = self.trace, self.trace.dataset.dimension
        sizes = (features + 1,) if trace.dataset.has_bias else (features, features + 1)
        if trace.method == "fisher" and trace.dataset.has_bias:
            sizes = (features + 1, features)
        functions = len(trace.weights) if trace.weights.ndim == 2 else 1
        return Shape(sizes, functions, len(trace.dataset) if trace.method == "ho-kashyap" else 0)

    def mark_rows(self, rows: object) -> Mark:
        return self._mark("", partial(read_rows, rows))

    def mark_file(self, name: str) -> Mark:
        try:
            return self._mark(name, partial(read_run, name))
        except InputError as error:
            raise InputError(f"{shown_file(name)}: {error}") from None

    def mark_files(self, names: Sequence[str]) -> Marks:
        marks = []
        for name in names:
            try:
                marks.append(self._mark(name, partial(read_run, name)))
            except InputError as error:
                marks.append(Mark(name, "unreadable", str(error), str(error)))
        return Marks(tuple(marks), self.script, (*self.files, *map(Path, names)))

    def _mark(self, name: str, read: Reader) -> Mark:
        """Where a file can be read in several ways, the student has the benefit of the doubt."""
        verdicts, readings = [], self._readings(read)
        # A bias that has a name is in no book's place.
        likeliest, _ = readings[0]
        options = self.options - {"book"} if likeliest.bias else self.options
        for written, is_guess in readings:
            verdict = judge(self.trace, written, self.script.notation.bias_last, options | self.on_sheet)
            if written.is_dual:
                verdict = replace(verdict, notes=(*verdict.notes, "dual"))
            if not is_guess or _begins_well(verdict):
                verdicts.append(verdict)
            if not verdict.slip and not verdict.conventions:
                break
        if not verdicts:
            raise InputError(
                f"Its rows have more numbers than {self.shape.wanted}, and no columns begin as this run should; "
                "check DATA and its options, or name the weights' columns w0, w1, w2 in a header."
            )
        best = reduce(lambda kept, other: other if _is_better(other, kept) else kept, verdicts)
        return Report(best, self.trace, self.script, options, self.on_sheet).mark(name)

    def _readings(self, read: Reader) -> list[tuple[Written, bool]]:
        """A run in the dual form may give α instead of the weights."""
        found = []
        if getattr(self.trace.settings, "dual", False):
            Y, bias_last = self.trace.dataset.normalized, self.script.notation.bias_last
            with suppress(InputError):
                found = [(each.from_counts(Y, bias_last), guess) for each, guess in read(Shape((len(Y) + 1, len(Y))))]
        with suppress(InputError) if found else nullcontext():
            found += [(self._with_bias(each), guess) for each, guess in read(self.shape)]
        return found

    def _with_bias(self, written: Written) -> Written:
        """The core keeps a bias of 0 for a run that has none."""
        dataset, weights = self.trace.dataset, written.weights
        each = weights.reshaped(weights.values.shape[1] // self.shape.functions)
        if dataset.has_bias or each.values.shape[1] > dataset.dimension or self.trace.method == "fisher":
            return written
        place = dataset.dimension if self.script.notation.bias_last else 0
        padded = Rounded(*(np.insert(part, place, 0.0, axis=1) for part in (each.values, each.slack)))
        return replace(written, weights=padded.reshaped(self.trace.weights.size))


def _is_better(verdict: Verdict, than: Verdict) -> bool:
    """A less likely reading must be right for at least as long, and explain more."""
    if not (verdict.slip and than.slip):
        return (bool(verdict.slip), len(verdict.conventions)) < (bool(than.slip), len(than.conventions))
    one, other = ((each.slip.step or 0) - len(each.conventions) for each in (verdict, than) if each.slip)
    return one >= other and verdict.surprise < than.surprise


def _begins_well(verdict: Verdict) -> bool:
    """Whether the columns that were guessed to be the weights bear the guess out."""
    slip = verdict.slip
    return not slip or (slip.step or 0) > 1 or (slip.is_everywhere and not verdict.conventions)
