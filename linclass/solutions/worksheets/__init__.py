"""Homework: a different small problem for each student, and a worked key."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from linclass.output import staged
from linclass.solutions.worksheets.problems import sheets
from linclass_core import InputError
from linclass_scenes.words.script import Script

if TYPE_CHECKING:
    from linclass.byline import Byline


def write_worksheets(
    method: str,
    output: Path,
    *,
    seed: int,
    count: int,
    script: Script,
    byline: "Byline | None" = None,
    inputs: Sequence[Path] = (),
) -> tuple[Path, Path]:
    """Write the sheets to `output` and the key beside it, and return both paths. Neither replaces one of `inputs`."""
    # Looking up one problem imports this package, and should not wait for Typst.
    from linclass.solutions.worksheets.booklet import pdf
    from linclass.solutions.worksheets.pages import Page

    if output.suffix.lower() != ".pdf":
        raise InputError(f"Worksheets are PDF files, so -o must end in .pdf, not {output.name!r}.")
    key = output.with_stem(f"{output.stem}-key")
    with staged(output, key, inputs=inputs) as (sheets_draft, key_draft):
        pages = [Page(method, seed, number, problem, script) for number, problem in sheets(method, seed, count).items()]
        sheets_draft.write_bytes(pdf((page.sheet() for page in pages), script.lang, byline))
        key_draft.write_bytes(pdf((page.key() for page in pages), script.lang, byline))
    return output, key
