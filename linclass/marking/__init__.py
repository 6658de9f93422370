"""Marking students' runs: `verify` reads each, has the core judge it, and words the verdict."""

import os
from collections.abc import Sequence
from typing import Any, overload

from linclass import solving
from linclass.marking.marks import Mark, Marks
from linclass.results import Observer
from linclass_core.choices import method_named
from linclass_scenes.words.script import Script

__all__ = ["Mark", "Marks", "verify"]

PathLike = str | os.PathLike[str]
SILENT = Observer()


@overload
def verify(method: str, data: object, labels: object = None, *, run: PathLike, **options: Any) -> Mark: ...
@overload
def verify(method: str, data: object, labels: object = None, *, run: Sequence[PathLike], **options: Any) -> Marks: ...
@overload
def verify(method: str, data: object, labels: object = None, *, run: object, **options: Any) -> Mark: ...
def verify(
    method: str,
    data: object,
    labels: object = None,
    *,
    run: object,
    book: str | None = None,
    lang: str | None = None,
    observer: Observer = SILENT,
    **options: Any,
) -> Mark | Marks:
    """Judge a run, which is a file or rows of weights. A list of files gives `Marks`, with a row for each."""
    from linclass.marking.task import Task

    method_named(method)
    script = Script(lang or "en", book or "bian")
    task = Task.of(method, data, labels, solving.given(options), script, book is not None, observer)
    if isinstance(run, list | tuple) and all(isinstance(each, str | os.PathLike) for each in run):
        return task.mark_files([os.fspath(each) for each in run])
    return task.mark_file(os.fspath(run)) if isinstance(run, str | os.PathLike) else task.mark_rows(run)
