"""`linclass verify`."""

import sys
from pathlib import Path

import click

from linclass import api
from linclass.cli.options import FILE, examples
from linclass_core import verify


@click.command("verify", epilog=examples("verify --trace run.json"))
@click.option("--trace", type=FILE, metavar="FILE", required=True, help="A trace saved by solve --json.")
def verify_trace(trace: Path) -> None:
    """Check a saved trace against the solver.

    The exit status is 0 if the two agree, and 3 if not.
    """
    saved = api.load_trace(trace)
    if difference := verify(saved):
        click.echo(difference.sentence)
        sys.exit(3)
    click.echo(f"The solver agrees with this run of {saved.method}, from step 0 to step {saved.updates:,}.")
