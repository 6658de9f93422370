"""`linclass explore`."""

from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any

import click

from linclass.cli.console import note
from linclass.cli.help import Command, examples
from linclass.cli.options import (
    BOUNDARY,
    DATA,
    FILE,
    LOOK,
    METHOD,
    STILL,
    WORDS,
    choice,
    data_argument,
    group,
    option,
)
from linclass_core import METHODS
from linclass_core.options import require

if TYPE_CHECKING:
    from linclass.explore.fields import Fields

THEME = [each for each in LOOK if each.name == "theme"]


def fields() -> "Fields":
    """The options that the page can set, or name in a command."""
    from linclass.explore.fields import fields_of

    return fields_of([*DATA, *BOUNDARY, *METHOD, *WORDS, *LOOK, *STILL])


@click.command(
    cls=Command,
    naming="--method perceptron",
    params=[
        data_argument(),
        *group(
            "Page",
            choice("--method", METHODS, "perceptron", "To start with:"),
            option("--plan", FILE, "FILE", "Step through a plan's beats, and redraw them when it is saved."),
            option("--port", click.IntRange(0, 65535), "N", "On 127.0.0.1 (default: any free one)."),
            option("--no-browser", bool, None, "Only print the address."),
        ),
        *DATA,
        *BOUNDARY,
        *METHOD,
        *WORDS,
        *THEME,
    ],
    epilog=examples("explore", "explore data.csv --method ho-kashyap", "explore --plan class.toml"),
)
def explore(data: tuple[str, ...], plan: Path | None, port: int | None, no_browser: bool, **options: Any) -> None:
    """Drag samples and weights in a browser, and watch the run follow.

    It prints a local address and opens it. Ctrl-C stops it.
    """
    import webbrowser

    from linclass import solving
    from linclass.explore import launch

    def on_ready(address: str, remark: str) -> None:
        click.echo(address)
        note(f"{remark} Press Ctrl-C to stop.")
        if not no_browser:
            # A browser that runs in the terminal would not hand back control.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    options = {name: value for name, value in options.items() if value is not None and value != ()}
    look = solving.take(options, ("lang", "book", "theme"))
    if plan:
        require(not data, "plan", "names its own data, so it goes with no other")
        solving.refuse(options, "does not go with --plan; write it under its [[part]]")
        launch.explore_plan(plan, look, port or 0, on_ready)
    else:
        launch.explore_data(data, options, look, fields(), port or 0, on_ready)
