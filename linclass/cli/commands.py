"""The commands. Results go to standard output; notes and progress go to standard error."""

import click

from linclass.cli.explore import explore
from linclass.cli.films import lecture, plan, render
from linclass.cli.handouts import datasets, exercise, solve
from linclass.cli.help import examples
from linclass.cli.verify import verify


@click.group(
    commands=[render, lecture, plan, explore, solve, exercise, verify, datasets],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=examples(
        "render perceptron",
        "render ho-kashyap data.csv -o class.mp4",
        "solve perceptron data.csv",
        "solve perceptron --help",
    ),
)
@click.version_option(package_name="linclass")
def cli() -> None:
    """Lecture videos of linear classifiers at work, from a data file."""
