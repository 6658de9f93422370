"""`linclass verify`."""

import sys
from pathlib import Path
from typing import Any

import click

import linclass_core
from linclass import api
from linclass.cli.console import note
from linclass.cli.help import Command, examples
from linclass.cli.options import (
    BOUNDARY,
    DATA,
    FILE,
    METHOD,
    NEW_SAMPLES,
    WORDS,
    Named,
    data_argument,
    group,
    option,
    repeated,
)
from linclass.output import check_targets
from linclass.results import Observer
from linclass.solving import given, refuse

SLIP = 3
"""The exit status for a run that is wrong."""
NOT_JUDGED = ("kernel", "gamma", "degree", "weights", "test", "test_labels", "predict")


class ManyRuns(Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """The shell turns --run class/*.csv into many paths, and each of them is a run."""
        spelled_out: list[str] = []
        is_after_run = False
        for previous, word in zip(["", *args], args, strict=False):
            if previous == "--run" or word.startswith("--run="):
                is_after_run = True
            elif word.startswith("-"):
                is_after_run = False
            elif is_after_run:
                spelled_out.append("--run")
            spelled_out.append(word)
        return super().parse_args(ctx, spelled_out)


@click.command(
    "verify",
    cls=ManyRuns,
    params=[
        click.Argument(["method"], type=Named(list(linclass_core.METHODS)), required=False, metavar="METHOD"),
        data_argument(),
        *group(
            "What to check",
            repeated("--run", click.Path(allow_dash=True, readable=False), "FILE...", "Weights, a row for each step."),
            option("-o --output", FILE, "FILE", "Also write the marks as a CSV file."),
            option("--trace", FILE, "FILE", "A trace saved by solve --json, instead of a run."),
        ),
        *(each for each in (*DATA, *NEW_SAMPLES, *BOUNDARY, *METHOD, *WORDS) if each.name not in NOT_JUDGED),
    ],
    epilog=examples(
        "verify perceptron data.csv --run weights.txt",
        "verify ho-kashyap data.csv --rate 1 --run class/*.csv -o marks.csv",
        "verify --trace run.json",
    ),
)
def verify(
    method: str | None, data: tuple[str, ...], run: tuple[str, ...] | None, trace: Path | None, **options: Any
) -> None:
    """Find the first slip in a student's run, or mark a whole class.

    METHOD is one of perceptron, ho-kashyap, lms, pseudo-inverse, fisher, svm. The exit status is 0 if every run is
    right under some convention, 3 if one has a slip, and otherwise 1 if one cannot be read.
    """
    if trace:
        refuse(given({"run": run, **options}), "does not go with --trace")
        if method or data:
            raise click.UsageError("A trace holds its own method and data; give just --trace FILE.")
        status = _check_trace(trace)
    elif method and data and run:
        status = _check_runs(method, data, run, **options)
    else:
        raise click.UsageError("Give METHOD DATA --run FILE, in that order; or --trace FILE.")
    if status:
        sys.exit(status)


def _check_runs(method: str, data: tuple[str, ...], run: tuple[str, ...], output: Path | None, **options: Any) -> int:
    from linclass import marking
    from linclass.marking.marks import check_name

    if output:
        check_name(output)
        check_targets(output, inputs=[Path(name) for name in (*data, *run)])
    if len(run) == 1 and not output:
        mark = marking.verify(method, data, run=run[0], observer=Observer(note), **options)
        click.echo(mark)
        return 0 if mark.is_right else SLIP
    marks = marking.verify(method, data, run=run, observer=Observer(note), **options)
    verdicts = {mark.verdict for mark in marks}
    if len(run) == 1 and "unreadable" in verdicts:
        raise linclass_core.InputError(f"{run[0]}: {marks[0]}")
    click.echo(marks if len(run) > 1 else marks[0])
    if output:
        marks.save(output)
        click.echo(output)
    return SLIP if "slip" in verdicts else 1 if "unreadable" in verdicts else 0


def _check_trace(path: Path) -> int:
    saved = api.load_trace(path)
    if difference := linclass_core.verify(saved):
        click.echo(difference.sentence)
        return SLIP
    click.echo(f"The solver agrees with this run of {saved.method}, from step 0 to step {saved.updates:,}.")
    return 0
