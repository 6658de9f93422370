"""The commands that make worked solutions, worksheets and data files."""

import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from linclass import api
from linclass.builtin_csv import dataset_csv
from linclass.cli.console import waiting
from linclass.cli.help import Command, examples
from linclass.cli.options import (
    ABOUT_DATA,
    BOUNDARY,
    DATA,
    FILE,
    METHOD,
    NEW_SAMPLES,
    WORDS,
    Named,
    byline_options,
    data_argument,
    group,
    option,
)
from linclass.solutions import outcome_sentence
from linclass.solutions.files import SUFFIXES
from linclass.solutions.worksheets.problems import METHODS as EXERCISES
from linclass_core import BUILTIN, METHODS
from linclass_core.analysis.separability import is_separable
from linclass_core.options import require
from linclass_core.trace_format import json_pieces
from linclass_scenes.words.script import Script


@click.command(
    cls=Command,
    params=[
        click.Argument(["method"], type=Named(list(METHODS)), metavar="METHOD"),
        data_argument(),
        *group(
            "Output",
            option("-o --output", FILE, "FILE", f"Write one of {' '.join(SUFFIXES)}."),
            option("--json", bool, None, "Print the trace, which render --trace can play."),
            option("--all full", bool, None, "Give every row of a long run."),
            *byline_options(),
        ),
        *DATA,
        *NEW_SAMPLES,
        *BOUNDARY,
        *METHOD,
        *WORDS,
    ],
    help=f"Print a worked solution to check by hand.\n\nMETHOD is one of {', '.join(METHODS)}. {ABOUT_DATA}",
    epilog=examples(
        "solve perceptron li-hang --order restart --book li-hang",
        "solve ho-kashyap data.csv --split 0.2",
        "solve fisher data.csv -o handout.tex",
    ),
)
def solve(method: str, data: tuple[str, ...], output: Path | None, json: bool, **options: Any) -> None:
    lang, book, full = options.pop("lang"), options.pop("book") or "bian", options.pop("full")
    is_trace = output.suffix.lower() == ".json" if output else json
    require(is_trace or not json, "json", "writes the trace, so -o must end in .json")
    for name, given in ("lang", lang), ("all", full):
        require(not (is_trace and given), name, "applies to the table, not to --json")
    if output:
        options |= {"output": output, "lang": lang, "full": full}
    # A pipe or a file has no width, and --all leaves nothing out.
    width = None if full else shutil.get_terminal_size((0, 0)).columns
    with waiting() as observer:
        trace = api.solve(method, data or None, book=book, observer=observer, **options)
        if output:
            text: Iterable[str] = [f"{outcome_sentence(trace, Script(lang or 'en', book)).plain}\n{output}\n"]
        elif json:
            text = json_pieces(trace)
        else:
            text = [trace.table(book=book, lang=lang or "en", full=bool(full), width=width).rstrip("\n"), "\n"]
    sys.stdout.writelines(text)
    sys.stdout.flush()


@click.command(
    cls=Command,
    naming=None,
    params=[
        click.Argument(["method"], type=Named(list(EXERCISES)), metavar="METHOD"),
        *group(
            "Output",
            option("-o --output", FILE, "FILE", "The sheets (default sheet.pdf); the key goes beside them."),
            option("--count", int, "N", "How many different sheets (default 1)."),
            option("--seed", int, "N", "The same seed gives the same problems (default 0)."),
            *byline_options(),
        ),
        *WORDS,
    ],
    help=f"Write worksheets and their key.\n\nMETHOD is one of {', '.join(EXERCISES)};"
    " machine is the perceptron for three classes.",
    epilog=examples("exercise perceptron --seed 7 --count 30 -o sheet.pdf"),
)
def exercise(method: str, output: Path | None, **options: Any) -> None:
    given = {name: value for name, value in options.items() if value is not None}
    for path in api.exercise(method, output or "sheet.pdf", **given):
        click.echo(path)


@click.command(epilog=examples("datasets", "datasets textbook > textbook.csv"))
@click.argument("name", type=Named(list(BUILTIN)), required=False, metavar="[NAME]")
def datasets(name: str | None) -> None:
    """List the built-in data sets, or print one as CSV."""
    if name:
        click.echo(dataset_csv(name), nl=False)
        return
    click.echo(f"{'name':<10}{'samples':>7}{'features':>10}  {'separable':<11}about")
    for each, entry in BUILTIN.items():
        dataset = entry.load()
        verdict = "yes" if is_separable(dataset) else "no"
        click.echo(f"{each:<10}{len(dataset):>7}{dataset.dimension:>10}  {verdict:<11}{entry.about}")
