"""The `linclass` command."""

import io
import os
import signal
import sys

import click

from linclass.cli.commands import cli
from linclass_core import InputError


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="stand-in")
    # Being told to stop tidies up, as Ctrl-C does.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    try:
        cli(prog_name="linclass")
    except InputError as error:
        click.echo(f"Error: {error}", err=True)
        sys.exit(1)
    except OSError as error:
        click.echo(f"Error: {error.strerror or error}" + (f": {error.filename}" if error.filename else "."), err=True)
        os._exit(1)  # Standard output may be the full disk, and would fail again on the way out.
