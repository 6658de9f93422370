"""The commands that make films, and the plans for them."""

from pathlib import Path
from typing import Any

import click

from linclass import api
from linclass.cli.console import NOTES, watching
from linclass.cli.help import Command, examples
from linclass.cli.options import (
    ABOUT_DATA,
    BOUNDARY,
    DATA,
    FILE,
    FILM,
    LOOK,
    METHOD,
    NEW_SAMPLES,
    STILL,
    WORDS,
    Listed,
    Named,
    data_argument,
    group,
    option,
)
from linclass.results import Rendered
from linclass_core.options import require
from linclass_scenes.stories.topics import PARTS, TOPICS

FORMATS = ".mp4 .webm .gif .pptx .html .png .svg .pdf"


@click.command(
    cls=Command,
    params=[
        click.Argument(["topic"], type=Named(list(TOPICS)), required=False, metavar="TOPIC"),
        data_argument(),
        *group(
            "Output",
            option("-o --output", FILE, "FILE", f"One of {FORMATS} (default TOPIC.mp4)."),
            option("--trace", FILE, "FILE", "Play a trace saved by solve --json."),
            option("--plan", FILE, "FILE", "Play a plan written by linclass plan."),
        ),
        *DATA,
        *NEW_SAMPLES,
        *BOUNDARY,
        *METHOD,
        *WORDS,
        *LOOK,
        *FILM,
        *STILL,
    ],
    help=f"Make a video, a still, slides or a page.\n\nTOPIC is one of {', '.join(TOPICS)}. {ABOUT_DATA}",
    epilog=examples(
        "render perceptron data.csv --quiz -o class.html",
        "render perceptron --step 0-5 --theme print -o steps.pdf",
        "render --plan class.toml -o class.pptx",
    ),
)
def render(
    topic: str | None, data: tuple[str, ...], output: Path | None, trace: Path | None, plan: Path | None, **options: Any
) -> None:
    require(not (trace and plan), "plan", "does not go with --trace; give one of them")
    saved = api.load_trace(trace) if trace else None
    if saved:
        require(topic in (None, saved.method), "trace", f"holds a run of {saved.method}, not of {topic}")
    name = plan.stem if plan else saved.method if saved else topic
    if name is None:
        raise click.UsageError(f"Name a TOPIC ({', '.join(TOPICS)}), or give --plan FILE or --trace FILE.")
    output, keep = output or _usual_output(name, options), [trace] if trace else []
    with watching() as observer:
        result = api.render(saved or topic, output, data or None, plan=plan, observer=observer, keep=keep, **options)
    _report(result)


@click.command(
    cls=Command,
    naming=None,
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
        *FILM,
        *STILL,
    ],
    epilog=examples("lecture", "lecture data.xlsx --lang zh --parts region,perceptron -o class.pptx"),
)
def lecture(data: tuple[str, ...], output: Path | None, **options: Any) -> None:
    """Make the whole chapter as one film."""
    with watching() as observer:
        result = api.lecture(output or _usual_output("lecture", options), data or None, observer=observer, **options)
    _report(result)


@click.command(
    cls=Command,
    params=[
        click.Argument(["topic"], type=Named(["lecture", *TOPICS]), metavar="TOPIC"),
        data_argument(),
        *group(
            "Output",
            option("-o --output", FILE, "FILE", "The plan (default TOPIC.toml). It never replaces a file."),
            option("--parts", Listed(str, "a,b"), "A,B,...", "For the lecture: the parts, in order."),
        ),
        *DATA,
        *NEW_SAMPLES,
        *BOUNDARY,
        *METHOD,
        *WORDS,
        *LOOK,
    ],
    help="Write a plan, to reword, skip or hold any beat.\n\n"
    f"TOPIC is lecture, for the whole chapter, or one of {', '.join(TOPICS)}.",
    epilog=examples("plan lecture data.csv -o class.toml", "plan perceptron --show 1-5", "render --plan class.toml"),
)
def plan(topic: str, data: tuple[str, ...], output: Path | None, **options: Any) -> None:
    click.echo(api.plan(topic, output or f"{topic}.toml", data or None, observer=NOTES, **options))


def _usual_output(name: str, options: dict[str, Any]) -> Path:
    is_still = any(options[key] is not None for key in ("step", "beat", "panel"))
    return Path(f"{name}.{'png' if is_still else 'mp4'}")


def _report(result: Rendered) -> None:
    for start, title in result.chapters:
        click.echo(f"{int(start) // 60:>2}:{int(start) % 60:02}  {title}")
    click.echo(result.outcome)
    for path in *result.side_files, result.path:
        click.echo(path)
