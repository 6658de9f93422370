"""The commands. Results go to standard output; notes and progress go to standard error."""

import sys
from pathlib import Path
from typing import Any

import click

from linclass import api
from linclass.cli.console import note, watching
from linclass.cli.options import (
    BOUNDARY,
    DATA,
    FILE,
    LOOK,
    METHOD,
    NEW_SAMPLES,
    WORDS,
    Command,
    Listed,
    Named,
    data_argument,
    examples,
    group,
    option,
)
from linclass.cli.verify import verify_trace
from linclass.results import Observer, Rendered
from linclass_core import BUILTIN, METHODS
from linclass_core.analysis.separability import is_separable
from linclass_core.options import require
from linclass_core.trace_format import json_pieces
from linclass_scenes.stories.topics import PARTS, TOPICS

FORMATS = ".mp4 .webm .gif .png .svg .pptx .html"


@click.group(
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=examples("render perceptron", "render ho-kashyap data.csv -o class.mp4", "solve perceptron data.csv"),
)
@click.version_option(package_name="linclass")
def cli() -> None:
    """Lecture videos of linear classifiers at work, from a data file."""


@cli.command(
    cls=Command,
    params=[
        click.Argument(["topic"], type=Named(list(TOPICS)), required=False, metavar="TOPIC"),
        data_argument(),
        *group(
            "Output",
            option("-o --output", FILE, "FILE", f"One of {FORMATS} (default TOPIC.mp4)."),
            option("--trace", FILE, "FILE", "Play a trace saved by solve --json."),
        ),
        *DATA,
        *NEW_SAMPLES,
        *BOUNDARY,
        *METHOD,
        *WORDS,
        *LOOK,
    ],
    help=f"Make a video, a still, slides or a page of one topic.\n\nTOPIC is one of {', '.join(TOPICS)}."
    " DATA is a file, one file for each class, - for standard input, or a name from `linclass datasets`.",
    epilog=examples("render region", "render perceptron data.csv --quiz -o class.html", "render fisher -o end.png"),
)
def render(topic: str | None, data: tuple[str, ...], output: Path | None, trace: Path | None, **options: Any) -> None:
    saved = api.load_trace(trace) if trace else None
    if saved:
        require(topic in (None, saved.method), "trace", f"holds a run of {saved.method}, not of {topic}")
    subject = saved or topic
    if not subject:
        raise click.UsageError(f"Name a TOPIC ({', '.join(TOPICS)}), or give --trace FILE.")
    is_still = options["step"] is not None or options["beat"] is not None
    output = output or Path(f"{saved.method if saved else topic}.{'png' if is_still else 'mp4'}")
    with watching() as observer:
        result = api.render(subject, output, data or None, observer=observer, keep=[trace] if trace else [], **options)
    report(result)


@cli.command(
    cls=Command,
    params=[
        click.Argument(["method"], type=Named(list(METHODS)), metavar="METHOD"),
        data_argument(),
        *group(
            "Output",
            option("--json", bool, None, "Print the trace, which render --trace can play."),
            option("--all full", bool, None, "Print every row of a long run."),
        ),
        *DATA,
        *NEW_SAMPLES,
        *BOUNDARY,
        *METHOD,
        *WORDS,
    ],
    help=f"Print a worked solution to check by hand.\n\nMETHOD is one of {', '.join(METHODS)}.",
    epilog=examples("solve perceptron li-hang --order restart --book li-hang", "solve ho-kashyap data.csv --json"),
)
def solve(
    method: str, data: tuple[str, ...], json: bool, full: bool, lang: str | None, book: str | None, **options: Any
) -> None:
    for name, given in ("lang", lang), ("all", full):
        require(not (json and given), name, "applies to the table, not to --json")
    trace = api.solve(method, data or None, book=book or "bian", observer=Observer(note), **options)
    if json:
        sys.stdout.writelines(json_pieces(trace))
    else:
        sys.stdout.write(trace.table(book=book or "bian", lang=lang or "en", full=bool(full)).rstrip("\n") + "\n")
    sys.stdout.flush()


@cli.command(
    cls=Command,
    params=[
        data_argument(),
        *group(
            "Output",
            option("-o --output", FILE, "FILE", f"One of {FORMATS} (default lecture.mp4)."),
            option("--parts", Listed(str, "a,b"), "A,B,...", f"Some of {', '.join(PARTS)}."),
        ),
        *DATA,
        *WORDS,
        *LOOK,
    ],
    epilog=examples("lecture", "lecture data.xlsx --lang zh --parts region,perceptron -o class.pptx"),
)
def lecture(data: tuple[str, ...], output: Path | None, **options: Any) -> None:
    """Make the whole chapter as one film."""
    with watching() as observer:
        result = api.lecture(output or "lecture.mp4", data or None, observer=observer, **options)
    report(result)


@cli.command(
    cls=Command,
    params=[
        click.Argument(["method"], type=Named(list(METHODS)), metavar="METHOD"),
        *group(
            "Output",
            option("-o --output", FILE, "FILE", "The sheets (default sheet.pdf); the key goes beside them."),
            option("--count", int, "N", "How many different sheets (default 1)."),
            option("--seed", int, "N", "The same seed gives the same problems (default 0)."),
        ),
        *WORDS,
    ],
    epilog=examples("exercise perceptron --seed 7 --count 30 -o sheet.pdf"),
)
def exercise(method: str, output: Path | None, **options: Any) -> None:
    """Write worksheets and their key.

    METHOD is one of perceptron, pseudo-inverse, ho-kashyap, fisher.
    """
    given = {name: value for name, value in options.items() if value is not None}
    for path in api.exercise(method, output or "sheet.pdf", **given):
        click.echo(path)


cli.add_command(verify_trace)


@cli.command()
def datasets() -> None:
    """List the built-in data sets."""
    click.echo(f"{'name':<10}{'samples':>7}{'features':>10}  {'separable':<11}about")
    for name, entry in BUILTIN.items():
        dataset = entry.load()
        verdict = "yes" if is_separable(dataset) else "no"
        click.echo(f"{name:<10}{len(dataset):>7}{dataset.dimension:>10}  {verdict:<11}{entry.about}")


def report(result: Rendered) -> None:
    for start, title in result.chapters:
        click.echo(f"{int(start) // 60:>2}:{int(start) % 60:02}  {title}")
    click.echo(result.outcome)
    for path in *result.side_files, result.path:
        click.echo(path)
