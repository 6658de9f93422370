"""The options, in the groups that --help shows. One that is not given is None, so the API's default holds."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click
from click.shell_completion import CompletionItem

from linclass.rendering.look import QUALITIES, SUBTITLES
from linclass.typed_lists import typed_names, typed_numbers
from linclass_core.methods.fisher import THRESHOLDS
from linclass_core.methods.ho_kashyap import STOPS
from linclass_core.methods.machine_perceptron import RIVALS
from linclass_core.methods.perceptron import RULES
from linclass_core.numerics.kernels import KERNELS
from linclass_core.numerics.passes import ORDERS
from linclass_core.schemes import SCHEMES
from linclass_scenes.views.theme import THEMES
from linclass_scenes.words.notation import BOOKS
from linclass_scenes.words.script import LANGUAGES

FILE = click.Path(path_type=Path, readable=False)
ABOUT_DATA = "DATA is a file, one file for each class, - for standard input, or a name from `linclass datasets`."


def data_argument() -> click.Argument:
    return click.Argument(["data"], nargs=-1, type=click.Path(allow_dash=True, readable=False))


class Grouped(click.Option):
    group = "Options"


class Named(click.Choice):  # type: ignore[type-arg]
    """A choice that suggests the nearest name for a mistyped one."""

    def get_invalid_choice_message(self, value: Any, ctx: click.Context | None) -> str:
        from difflib import get_close_matches

        near = get_close_matches(str(value).lower(), self.choices, 1, 0.5)
        return super().get_invalid_choice_message(value, ctx) + "".join(f" Did you mean {name!r}?" for name in near)


class Listed(click.ParamType):  # type: ignore[type-arg]
    """Names or numbers with commas between them."""

    name = "list"

    def __init__(self, kind: type, example: str, word: str | None = None) -> None:
        self._kind, self._example, self._word = kind, example, word

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if value == self._word:
            return value
        if self._kind is str:
            return typed_names(value)
        try:
            return typed_numbers(value, self._kind)
        except ValueError:
            kind = "whole numbers" if self._kind is int else "numbers"
            self.fail(f"{value!r} is not a list of {kind} such as {self._example}.", param, ctx)


class Part(click.ParamType):  # type: ignore[type-arg]
    """0.2, 1/5 or 20%."""

    name = "part"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        above, _, below = str(value).replace("%", "/100").partition("/")
        try:
            return float(above) / float(below or 1)
        except (ValueError, ZeroDivisionError):
            self.fail(f"{value!r} is not a part such as 0.2, 1/5 or 20%.", param, ctx)


def option(flags: str, kind: Any, metavar: str | None, text: str) -> Grouped:
    if kind is bool:
        return Grouped(flags.split(), is_flag=True, default=None, help=text)
    return Grouped(flags.split(), type=kind, metavar=metavar, help=text)


def repeated(flag: str, kind: Any, metavar: str, text: str) -> Grouped:
    def or_none(_: click.Context, __: click.Parameter, values: tuple[Any, ...]) -> tuple[Any, ...] | None:
        return values or None

    return Grouped([flag], type=kind, metavar=metavar, help=text, multiple=True, callback=or_none)


def listed_choices(names: Iterable[str], default: str | None) -> str:
    return ", ".join(f"{name} (default)" if name == default else name for name in names) + "."


def choice(flags: str, names: Iterable[str], default: str | None = None, text: str = "") -> Grouped:
    return option(flags, Named(list(names)), "NAME", f"{text} {listed_choices(names, default)}".strip())


def group(title: str, *options: Grouped) -> list[click.Parameter]:
    for member in options:
        member.group = title
    return list(options)


DATA = group(
    "Data",
    option("--label", str, "COLUMN", "The label column, by name or by number from 1."),
    option("--labels", click.Path(allow_dash=True, readable=False), "FILE", "The labels, in a file of their own."),
    option("--classes", Listed(str, "a,b"), "A,B,...", "The classes, in order; A,rest for one against the others."),
    option("--features", Listed(str, "a,b"), "A,B,...", "The feature columns: names, numbers and ranges such as 3-32."),
    option("--header/--no-header", bool, None, "Whether the first row holds names."),
    option("--transpose/--no-transpose", bool, None, "Whether each column is a sample."),
    option("--standardize", bool, None, "Scale each feature to mean 0 and deviation 1."),
)
NEW_SAMPLES = group(
    "New samples",
    repeated("--test", click.Path(allow_dash=True, readable=False), "FILE", "Labelled samples to test the result on."),
    option("--test-labels", click.Path(readable=False), "FILE", "Their labels, in a file of their own."),
    option("--split", Part(), "0.2", "Hold out the last part of each class; with --seed, a random part."),
    repeated("--predict", Listed(float, "1.5,2"), "1.5,2", "A point to classify. Repeat it for more."),
)
BOUNDARY = group(
    "Boundary",
    option("--map", str, "MAP", "New features: quadratic, cubic, radial, or products such as x1,x2,x1*x2."),
    Grouped(["--no-bias", "bias"], flag_value=False, default=None, help="Make the boundary pass through the origin."),
    choice("--scheme", SCHEMES, text="For several classes:"),
)
METHOD = [
    *group(
        "Iteration",
        option("--start", Listed(float, "1,1,1"), "1,1,1", "The first weights, in the order of --book."),
        option("--rate", float, "R", "The step size."),
        option("--max-steps", int, "N", "When to give up (default 10,000)."),
        option("--seed", int, "N", "For whatever is chosen at random."),
    ),
    *group(
        "Perceptron",
        option("--margin", float, "B", "A score up to this is a mistake."),
        choice("--rule", RULES, "single", "How to correct:"),
        choice("--order", ORDERS, "cyclic", "How to go through the samples:"),
        option("--picks", Listed(int, "1,3,3"), "1,3,3", "Correct these samples first, as a book does."),
        option("--pocket", bool, None, "Keep the best weights seen."),
        option("--dual", bool, None, "Work from counts and the Gram matrix."),
        choice("--rivals", RIVALS, "offending", "Which of several classes lose:"),
    ),
    *group(
        "Least squares",
        option(
            "--targets",
            Listed(float, "1,1,2", "random"),
            "B",
            "b: a number, one per sample, or random.",
        ),
        option("--tolerance", float, "T", "How small an error counts as none."),
        choice("--stop", STOPS, "tolerance", "When to stop:"),
    ),
    *group(
        "Fisher",
        choice("--threshold", THRESHOLDS, "midpoint", "Where to cut the line:"),
        option("--priors", Listed(float, "0.7,0.3"), "P,Q", "For the prior threshold (default: class shares)."),
    ),
    *group(
        "SVM, potential",
        option("--cost", float, "C", "The price of slack (default: a hard margin if there is one, else 1)."),
        choice("--kernel", ("linear", *KERNELS)),
        option("--gamma", float, "G", "For the gaussian kernel (default 1)."),
        option("--degree", int, "N", "For the polynomial and hermite kernels (default 2)."),
    ),
    *group(
        "Discriminant",
        repeated("--weights", Listed(float, "1,2,-1"), "1,2,-1", "In the order of --book; once for each function."),
    ),
]
WORDS = group("Words", choice("--lang", LANGUAGES, "en"), choice("--book", BOOKS, "bian", "Notation:"))


def byline_options() -> list[Grouped]:
    return [
        option("--title", str, "TEXT", "The course or the class."),
        option("--author", str, "TEXT", "Who gives it."),
        option("--logo", FILE, "FILE", "A PNG, JPEG, SVG or PDF picture."),
    ]


def _themes(_: click.Context, __: click.Parameter, typed: str) -> list[CompletionItem]:
    return [CompletionItem(name) for name in THEMES if name.startswith(typed)] or [CompletionItem(typed, "file")]


LOOK = group(
    "Your lecture",
    option("--show", str, "STEPS", "The steps to explain slowly: 1-5,12 or all or none."),
    option("--quiz", bool, None, "Stop and ask before showing."),
    Grouped(["--theme"], metavar="NAME", shell_complete=_themes, help="dark (default), light, print, or a file."),
    *byline_options(),
)
FILM = group(
    "Film",
    choice("--quality", QUALITIES, "1080p"),
    option("--fps", int, "N", "Frames a second (default 30)."),
    option("--duration", float, "SECONDS", "The film's length (default: as long as it needs)."),
    option("--voice", str, "VOICE", "Speak the captions with a Piper voice: a name or a file."),
    choice("--subtitles", SUBTITLES, text="Also write a subtitle file:"),
    Grouped(["--no-captions", "captions"], flag_value=False, default=None, help="Leave the captions off the picture."),
    option("--workers", int, "N", "Processes to render with (default: one for each core)."),
)
STILL = group(
    "Still",
    option("--step", str, "K", "Show step K, not the end; 0-5 gives a strip of steps."),
    option("--beat", str, "N", "Show the pause of the Nth caption, or of the beat of that name."),
    option("--panel", str, "NAME", "Show one picture alone, such as features or weights."),
)
