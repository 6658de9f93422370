"""Homework: a different small problem for each student, and a worked key."""

from pathlib import Path

from linclass.output import staged
from linclass.solutions.worksheets.problems import problems as draw_problems
from linclass_core import InputError
from linclass_scenes.words.script import Script


def write_worksheets(method: str, output: Path, *, seed: int, count: int, script: Script) -> tuple[Path, Path]:
    """Write the sheets to `output` and the key beside it, and return both paths."""
    # Looking up one problem imports this package, and should not wait for Typst.
    from linclass.solutions.worksheets.booklet import pdf
    from linclass.solutions.worksheets.pages import key_page, sheet_page

    if output.suffix.lower() != ".pdf":
        raise InputError(f"Worksheets are PDF files, so -o must end in .pdf, not {output.name!r}.")
    key = output.with_stem(f"{output.stem}-key")
    with staged(output, key) as (sheets_draft, key_draft):
        solved = [(n, problem, problem.solve()) for n, problem in enumerate(draw_problems(method, seed, count), 1)]
        sheets = (sheet_page(trace, n, script) for n, _, trace in solved)
        sheets_draft.write_bytes(pdf(sheets, script.lang))
        answers = (key_page(problem, trace, seed, n, script) for n, problem, trace in solved)
        key_draft.write_bytes(pdf(answers, script.lang))
    return output, key
