"""One problem as a page for the student and a page of the key, in Typst markup."""

from collections.abc import Iterator

import numpy as np

from linclass.solutions import conclusion, data
from linclass.solutions.document import Block, Heading
from linclass.solutions.forms import paper
from linclass.solutions.solution import WORKINGS, samples
from linclass.solutions.workings import ho_kashyap, perceptron
from linclass.solutions.worksheets.plot import plot
from linclass.solutions.worksheets.problems import Problem, by_means_alone
from linclass.solutions.writer import Writer
from linclass_core import AnyTrace
from linclass_core.numerics.arrays import Vector
from linclass_core.numerics.scatter import Statistics
from linclass_core.options import flag
from linclass_scenes.words import formulas
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Text, listed, quoted

_TASKS = {
    "perceptron": ("normalize", "iterate", "draw"),
    "pseudo-inverse": ("normalize", "least_squares", "check", "draw"),
    "ho-kashyap": ("normalize", "invert", "raise_targets", "draw_both"),
    "fisher": ("scatter", "project", "cut", "compare"),
}


def sheet_page(trace: AnyTrace, number: int, script: Script) -> str:
    write = Writer(script)
    blanks = (
        f"#blank([{script('worksheet.name').markup}], 32mm) #h(1em) #blank([{script('worksheet.id').markup}], 26mm)"
    )
    given = paper.render(
        [script("worksheet.given"), *data.samples(trace.dataset, write, normalized=False), *_rule(trace, write)]
    )
    tasks = ", ".join(f"[{task.markup}]" for task in _tasks(trace, write))
    return "\n\n".join(
        [
            f"#title([{_title(trace, number, write).markup}], [{blanks}])",
            f"#beside([{given}], [#{plot(trace.dataset, 76)}\n\n{_legend(script)}])",
            f"#enum({tasks})",
            "#working-space",
        ]
    )


def key_page(problem: Problem, trace: AnyTrace, seed: int, number: int, script: Script) -> str:
    write, earlier = Writer(script), _earlier(trace)
    lines = [("none", script("worksheet.boundary"))]
    if earlier is not None:
        name = script("worksheet.means_alone") if trace.method == "fisher" else write.notation.a(0).text
        lines.append(('"dashed"', name))
    legend = _legend(script, *(f"#stroke-sample({dash}) {name.markup}" for dash, name in lines))
    opening = [*samples(trace, write), Heading(write("result")), *conclusion.result(trace, write)]
    return "\n\n".join(
        [
            f"#title([{_title(trace, number, write).markup}], strong[{script('worksheet.key').markup}])",
            f"#beside([{paper.render(opening)}], [#{plot(trace.dataset, 58, trace.weights, earlier)}\n\n{legend}])",
            paper.render(_working(trace, write)),
            f"#v(1fr)\n#block(breakable: false)[{script('worksheet.command').markup}",
            f"#command({quoted(command(problem, seed, number, script))})]",
        ]
    )


def command(problem: Problem, seed: int, number: int, script: Script) -> str:
    """It needs no data file and no quotes, so it works in any shell."""
    options = {**problem.options, "book": script.book, "lang": script.lang}
    flags = " ".join(f"{flag(name)} {','.join(map(str, np.ravel(value)))}" for name, value in options.items())
    address = f"exercise:{problem.method}:{seed}:{number}"
    return f"linclass render {problem.method} {address} {flags} -o solution-{number}.mp4"


def _title(trace: AnyTrace, number: int, write: Writer) -> Text:
    return write.script("worksheet.title", method=write.script(f"topic.{trace.method}"), number=number)


def _legend(script: Script, *lines: str) -> str:
    classes = [
        f"#box(marker({label})) {script(f'classes.{name}').markup}"
        + (f" (${label:+}$)" if script.notation.keeps_labels else "")
        for label, name in ((1, "first"), (-1, "second"))
    ]
    rows = (" #h(1em) ".join(row) for row in (classes, lines) if row)
    return f"#align(center, text(8.5pt)[{' #linebreak() '.join(rows)}])"


def _rule(trace: AnyTrace, write: Writer) -> Iterator[Text]:
    if trace.method == "perceptron":
        yield from perceptron.rule(trace, write)
    elif trace.method == "ho-kashyap":
        yield from ho_kashyap.rule(trace, write)
    else:
        yield write.script(
            f"worksheet.{trace.method}", targets=write.stated(write.notation.b(), np.ones(len(trace.dataset)))
        )


def _tasks(trace: AnyTrace, write: Writer) -> Iterator[Text]:
    notation = write.notation
    templates = {
        "product": "{Y}ᵀ{Y}",
        "right": "{Y}ᵀ{b}",
        "inverse": formulas.PSEUDO_INVERSE,
        "errors": formulas.ERRORS,
        "means": "m₁, m₂",
        "scatters": "S₁, S₂",
        "direction": formulas.DIRECTION,
        "projected": "m̃₁, m̃₂",
        "cut": "y₀ = " + formulas.THRESHOLDS["midpoint"],
        "difference": formulas.DIFFERENCE,
    }
    values = {name: write.math(template) for name, template in templates.items()}
    layout = "labelled" if notation.keeps_labels else "last" if notation.bias_last else "first"
    for task in _TASKS[trace.method]:
        key = f"{task}_{layout}" if task == "normalize" else task
        yield write.script(f"worksheet.{key}", start=notation.a(0), **values)


def _earlier(trace: AnyTrace) -> Vector | None:
    """The line that the answer improves on."""
    if trace.method == "fisher":
        return by_means_alone(Statistics.of(trace.dataset))
    return trace.path[0] if trace.method == "ho-kashyap" and trace.updates else None


def _working(trace: AnyTrace, write: Writer) -> Iterator[Block]:
    yield Heading(write.script("worksheet.working"))
    yield from WORKINGS[trace.method](trace, write)
    if trace.method == "fisher":
        weights = by_means_alone(Statistics.of(trace.dataset))
        yield write.script(
            "worksheet.compared",
            difference=write.math(formulas.DIFFERENCE),
            cut=write.stated(write.math("y₀"), -weights[0]),
            wrong=listed([Text.of(str(i + 1)) for i in np.flatnonzero(trace.dataset.margins(weights) <= 0)]),
            count=trace.dataset.mistakes(weights),
        )
