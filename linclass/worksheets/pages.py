"""One problem as a page for the student and a page of the key, in Typst markup."""

from collections.abc import Iterator

import numpy as np

from linclass.tables import conclusion, data, ho_kashyap, paper, perceptron
from linclass.tables.document import Block, Heading
from linclass.tables.fisher import direction_symbol
from linclass.tables.solution import WORKINGS, samples
from linclass.tables.writer import Writer
from linclass.worksheets.plot import plot
from linclass.worksheets.problems import Problem, by_means_alone
from linclass_core import Trace
from linclass_core.arrays import Vector
from linclass_core.methods.fisher import Statistics
from linclass_core.settings import flag
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Text, quoted

_TASKS = {
    "perceptron": ("normalize", "iterate", "draw"),
    "pseudo-inverse": ("normalize", "least_squares", "check", "draw"),
    "ho-kashyap": ("normalize", "invert", "raise_targets", "draw_both"),
    "fisher": ("scatter", "project", "cut", "compare"),
}


def sheet_page(trace: Trace, number: int, script: Script) -> str:
    write = Writer(script)
    blanks = f"#blank([{script('sheet.name').markup}], 32mm) #h(1em) #blank([{script('sheet.id').markup}], 26mm)"
    given = paper.render(
        [script("sheet.given"), *data.samples(trace.dataset, write, normalized=False), *_rule(trace, write)]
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


def key_page(problem: Problem, trace: Trace, seed: int, number: int, script: Script) -> str:
    write, earlier = Writer(script), _earlier(trace)
    lines = [("none", script("sheet.boundary"))]
    if earlier is not None:
        name = script("sheet.means_alone") if trace.method == "fisher" else write.notation.a(0).text
        lines.append(('"dashed"', name))
    legend = _legend(script, *(f"#stroke-sample({dash}) {name.markup}" for dash, name in lines))
    opening = [*samples(trace, write), Heading(write("result")), *conclusion.result(trace, write)]
    return "\n\n".join(
        [
            f"#title([{_title(trace, number, write).markup}], strong[{script('sheet.key').markup}])",
            f"#beside([{paper.render(opening)}], [#{plot(trace.dataset, 58, trace.weights, earlier)}\n\n{legend}])",
            paper.render(_working(trace, write)),
            f"#v(1fr)\n#block(breakable: false)[{script('sheet.command').markup}",
            f"#command({quoted(command(problem, seed, number, script))})]",
        ]
    )


def command(problem: Problem, seed: int, number: int, script: Script) -> str:
    """It needs no data file and no quotes, so it works in any shell."""
    options = {**problem.options, "book": script.book, "lang": script.lang}
    flags = " ".join(f"{flag(name)} {','.join(map(str, np.ravel(value)))}" for name, value in options.items())
    address = f"exercise:{problem.method}:{seed}:{number}"
    return f"linclass render {problem.method} {address} {flags} -o solution-{number}.mp4"


def _title(trace: Trace, number: int, write: Writer) -> Text:
    return write.script("sheet.title", method=write(trace.method), number=number)


def _legend(script: Script, *lines: str) -> str:
    classes = [
        f"#box(marker({label})) {script(f'classes.{name}').markup}" + f" (${label:+}$)" * script.notation.keeps_labels
        for label, name in ((1, "first"), (-1, "second"))
    ]
    rows = (" #h(1em) ".join(row) for row in (classes, lines) if row)
    return f"#align(center, text(8.5pt)[{' #linebreak() '.join(rows)}])"


def _rule(trace: Trace, write: Writer) -> Iterator[Text]:
    if trace.method == "perceptron":
        yield from perceptron.rule(trace, write)
    elif trace.method == "ho-kashyap":
        yield from ho_kashyap.rule(trace, write)
    else:
        yield write.script(
            f"sheet.{trace.method}", targets=write.stated(write.notation.b(), np.ones(len(trace.dataset)))
        )


def _tasks(trace: Trace, write: Writer) -> Iterator[Text]:
    notation, w = write.notation, direction_symbol(write)
    formulas = {
        "product": "{Y}ᵀ{Y}",
        "right": "{Y}ᵀ{b}",
        "inverse": "{Y}⁺ = ({Y}ᵀ{Y})⁻¹{Y}ᵀ",
        "errors": "{e} = {Ya} − {b}",
        "means": "m₁, m₂",
        "scatters": "S₁, S₂",
        "direction": "{w} = {Sw}⁻¹(m₁ − m₂)",
        "projected": "m̃₁, m̃₂",
        "cut": "y₀ = (m̃₁ + m̃₂)/2",
        "difference": "m₁ − m₂",
    }
    values = {name: write.math(template, w=w) for name, template in formulas.items()}
    layout = "labelled" if notation.keeps_labels else "last" if notation.bias_last else "first"
    for task in _TASKS[trace.method]:
        key = f"{task}_{layout}" if task == "normalize" else task
        yield write.script(f"sheet.{key}", start=notation.a(0), **values)


def _earlier(trace: Trace) -> Vector | None:
    """The line that the answer improves on."""
    if trace.method == "fisher":
        return by_means_alone(Statistics.of(trace.dataset))
    return trace.path[0] if trace.method == "ho-kashyap" and trace.updates else None


def _working(trace: Trace, write: Writer) -> Iterator[Block]:
    yield Heading(write.script("sheet.working"))
    yield from WORKINGS[trace.method](trace, write)
    if trace.method == "fisher":
        weights = by_means_alone(Statistics.of(trace.dataset))
        yield write.script(
            "sheet.compared",
            difference=write.math("m₁ − m₂"),
            cut=write.stated(write.math("y₀"), -weights[0]),
            wrong=data.listed([Text.of(str(i + 1)) for i in np.flatnonzero(trace.dataset.margins(weights) <= 0)]),
            count=trace.dataset.mistakes(weights),
        )
