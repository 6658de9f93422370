"""The `linclass` command."""

import gc
import io
import os
import signal
import sys
from pathlib import Path
from typing import NoReturn

import click

OUT_OF_MEMORY = "Out of memory. Close other programs or use less data; for a film, try --workers 1 or --quality 720p."


def main() -> None:
    # What the imports make lasts to the end, so searching it for garbage, now or at exit, is time lost.
    gc.disable()
    from linclass.cli.commands import cli
    from linclass_core import InputError

    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()
    _prepare_streams()
    # Being told to stop tidies up, as Ctrl-C does.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    try:
        cli(prog_name="linclass")
    except InputError as error:
        _fail(str(error))
    except MemoryError:
        _fail(OUT_OF_MEMORY)
    except (ImportError, RuntimeError) as error:
        from linclass.memory import tells_of_no_memory

        if not tells_of_no_memory(str(error)):
            raise
        _fail(OUT_OF_MEMORY)
    except OSError as error:
        click.echo(f"Error: {error.strerror or error}" + (f": {error.filename}" if error.filename else "."), err=True)
        os._exit(1)  # Standard output may be the full disk, and would fail again on the way out.


def _prepare_streams() -> None:
    """Python gives None for a stream that was closed when it started. Only the results cannot do without theirs."""
    sys.stdin = sys.stdin or Path(os.devnull).open()  # noqa: SIM115
    sys.stderr = sys.stderr or Path(os.devnull).open("w")  # noqa: SIM115
    if not sys.stdout:
        _fail(f"Standard output is closed; to discard the results, send them to {os.devnull}.")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="stand-in")


def _fail(message: str) -> NoReturn:
    click.echo(f"Error: {message}", err=True)
    sys.exit(1)
