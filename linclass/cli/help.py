"""--help: a command's main options and the names of the rest, or all that applies to the topic that is named."""

import warnings
from collections.abc import Iterable
from itertools import groupby
from typing import Any

import click

from linclass.cli.options import METHOD, Grouped, Named, listed_choices
from linclass.sources import LeftOutWarning
from linclass.subjects import NEW_SAMPLES, takes_steps
from linclass_core.methods import MACHINES, METHODS
from linclass_core.numerics.kernels import KERNELS
from linclass_scenes.stories.topics import TOPICS

KERNEL_HELP = {
    "svm": listed_choices(("linear", *KERNELS), "linear"),
    "potential": listed_choices(KERNELS, "gaussian"),
}


def examples(*lines: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  linclass {line}" for line in lines)


class Command(click.Command):
    def __init__(self, *args: Any, naming: str | None = "perceptron", **options: Any) -> None:
        """`naming` is how a command line names a topic. None is for a command whose options are the same for all."""
        super().__init__(*args, **options)
        self._naming = naming

    def invoke(self, ctx: click.Context) -> Any:
        # The note on what was read says the same.
        with warnings.catch_warnings(action="ignore", category=LeftOutWarning):
            return super().invoke(ctx)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # --help acts before the arguments are read.
        kinds = (each.type for each in self.params if each.name in ("topic", "method") and self._naming)
        topics = [name for kind in kinds if isinstance(kind, Named) for name in kind.choices]
        ctx.meta["topic"] = next((word for word in args if word in topics), None)
        return super().parse_args(ctx, args)

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if (topic := ctx.meta.get("topic")) not in TOPICS:
            return super().format_help_text(ctx, formatter)
        default = "" if self.name == "verify" else f" Without DATA, {topic} uses the built-in set {TOPICS[topic].data}."
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(self.get_short_help_str(100) + default)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options, topic = [each for each in self.params if isinstance(each, Grouped)], ctx.meta.get("topic")
        if topic:
            options = [each for each in options if _applies(each, topic)]
            _section(f"For {topic}", (each for each in options if each in METHOD), ctx, formatter)
            options = [each for each in options if each not in METHOD]
        groups = [(title, list(members)) for title, members in groupby(options, lambda each: each.group)]
        explained = 1 if self._naming and not topic else len(groups)
        for title, members in groups[:explained]:
            _section(title, members, ctx, formatter)
        if rest := groups[explained:]:
            with formatter.section(f"More, explained by `{ctx.command_path} {self._naming} --help` and so on"):
                # A line may break at a hyphen, which would cut a flag in two.
                for title, members in rest:
                    flags = [each.opts[0] for each in members]
                    lines = (" ".join(flags[k : k + 5]) for k in range(0, len(flags), 5))
                    formatter.write(f"  {title:<16}" + f"\n{'':<18}".join(lines) + "\n")

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """The examples are of other topics."""
        if not ctx.meta.get("topic"):
            super().format_epilog(ctx, formatter)


def _section(title: str, options: Iterable[Grouped], ctx: click.Context, formatter: click.HelpFormatter) -> None:
    records = [
        (record[0], KERNEL_HELP[ctx.meta["topic"]] if option.name == "kernel" else record[1])
        for option in options
        if (record := option.get_help_record(ctx))
    ]
    if records:
        with formatter.section(title):
            formatter.write_dl(records, 22)


def _applies(option: Grouped, topic: str) -> bool:
    if topic == "lecture":
        return option not in METHOD and option.name not in (*NEW_SAMPLES, "map", "bias", "scheme")
    if option in METHOD:
        return option.name in _taken_by(topic)
    about, is_method = TOPICS[topic], topic in METHODS
    return {
        **dict.fromkeys((*NEW_SAMPLES, "scheme"), is_method),
        **dict.fromkeys(("plan", "trace", "parts"), False),
        "map": is_method or about.takes_map,
        "bias": is_method or about.takes_no_bias,
        "show": takes_steps(topic),
        "quiz": about.has_quiz,
    }.get(str(option.name), True)


def _taken_by(topic: str) -> set[str]:
    solvers = (each[topic] for each in (METHODS, MACHINES) if topic in each)
    own = {name for solver in solvers for name in solver.options.names() if name not in solver.options.unlisted}
    return own | {"seed"} if own else set(TOPICS[topic].options.names())
