"""One problem as a page for the student and a page of the key, in Typst markup."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from linclass.solutions import conclusion, data
from linclass.solutions.document import Block, Heading
from linclass.solutions.forms import paper
from linclass.solutions.solution import samples, working
from linclass.solutions.workings import ho_kashyap, machine_perceptron, perceptron, svm
from linclass.solutions.worksheets.draws import Problem, by_means_alone
from linclass.solutions.worksheets.plot import plot
from linclass.solutions.worksheets.problems import name_of
from linclass.solutions.writer import Writer
from linclass_core.numerics.arrays import Vector
from linclass_core.numerics.scatter import Statistics
from linclass_core.options import flag
from linclass_scenes.words import formulas
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Text, listed, quoted

_TASKS = {
    "perceptron": ("normalize", "iterate", "draw"),
    "machine": ("augment", "iterate_machine", "draw_regions"),
    "pseudo-inverse": ("normalize", "least_squares", "check", "draw"),
    "ho-kashyap": ("normalize", "invert", "raise_targets", "draw_both"),
    "fisher": ("scatter", "project", "cut", "compare"),
    "svm": ("constrain", "support", "multipliers", "draw_margin"),
}
_RULES: dict[str, Callable[[Any, Writer], Iterator[Text]]] = {
    "perceptron": perceptron.rule,
    "machine": machine_perceptron.rule,
    "ho-kashyap": ho_kashyap.rule,
    "svm": svm.problem,
}


@dataclass(frozen=True)
class Page:
    kind: str
    seed: int
    number: int
    problem: Problem
    script: Script

    @cached_property
    def _trace(self) -> Any:
        return self.problem.solve()

    @cached_property
    def _write(self) -> Writer:
        return Writer(self.script).about(self._trace)

    def sheet(self) -> str:
        say, write, dataset = self.script, self._write, self.problem.dataset
        blanks = f"#blank([{say('worksheet.name').markup}], 32mm) #h(1em) #blank([{say('worksheet.id').markup}], 26mm)"
        opening = say("worksheet.given_three" if self.kind == "machine" else "worksheet.given")
        given = paper.render([opening, *data.samples(dataset, write, normalized=False), *self._rule()])
        tasks = ", ".join(f"[{task.markup}]" for task in _tasks(self.kind, write))
        return "\n\n".join(
            [
                f"#title([{self._title().markup}], [{blanks}])",
                f"#beside([{given}], [#{plot(dataset, 76)}\n\n{self._legend()}])",
                f"#enum({tasks})",
                "#working-space",
            ]
        )

    def key(self) -> str:
        say, write, trace = self.script, self._write, self._trace
        dashed, name = self._dashed()
        ringed = trace.details.get("support_vectors", ())
        lines = [f"#stroke-sample(none) {say('worksheet.boundary').markup}"]
        lines += [f'#stroke-sample("dashed") {name.markup}'] if dashed else []
        lines += [f"#box(baseline: 1mm, ring) {say('worksheet.support_vector').markup}"] if ringed else []
        picture = f"#{plot(trace.dataset, 58, trace.weights, dashed, ringed)}\n\n{self._legend(*lines)}"
        opening = [*samples(trace, write), Heading(write("result")), *conclusion.result(trace, write)]
        commands = "\n".join(
            f"#command([{say(f'worksheet.{each}').markup}], {quoted(self.command(each))})"
            for each in ("render", "verify")
        )
        return "\n\n".join(
            [
                f"#title([{self._title().markup}], strong[{say('worksheet.key').markup}])",
                f"#beside([{paper.render(opening)}], [{picture}])",
                f"#fill-page([{paper.render(_working(trace, write))}], [{commands}])",
            ]
        )

    def command(self, verb: str) -> str:
        """It needs no data file and no quotes, so it works in any shell. `verify` knows the sheet's options."""
        options = {
            **(self.problem.options if verb == "render" else {}),
            "book": self.script.book,
            "lang": self.script.lang,
        }
        flags = " ".join(f"{flag(name)} {','.join(map(str, np.ravel(value)))}" for name, value in options.items())
        end = f"-o solution-{self.number}.mp4" if verb == "render" else f"--run answer-{self.number}.txt"
        return f"linclass {verb} {self.problem.method} {name_of(self.kind, self.seed, self.number)} {flags} {end}"

    def _title(self) -> Text:
        topic = self.script("worksheet.machine" if self.kind == "machine" else f"topic.{self.kind}")
        return self.script("worksheet.title", method=topic, number=self.number)

    def _legend(self, *lines: str) -> str:
        has_signs = self.kind == "svm" or (self.script.notation.keeps_labels and self.kind != "machine")
        classes = [
            f"#box(marker({label})) {self.script.class_name(label).markup}" + (f" (${label:+}$)" if has_signs else "")
            for label in self.problem.dataset.class_labels
        ]
        rows = (" #h(1em) ".join(row) for row in (classes, lines[:2], lines[2:]) if row)
        return f"#align(center, text(8.5pt)[{' #linebreak() '.join(rows)}])"

    def _rule(self) -> Iterator[Text]:
        write = self._write
        if self.kind in _RULES:
            yield from _RULES[self.kind](self._trace, write)
        else:
            targets = write.stated(write.notation.b(), np.ones(len(self.problem.dataset)))
            yield write.script(f"worksheet.{self.kind}", targets=targets)

    def _dashed(self) -> tuple[list[Vector], Text]:
        """The line that the answer improves on, or the edges of its margin, and their name."""
        trace = self._trace
        if self.kind == "fisher":
            return [by_means_alone(Statistics.of(trace.dataset))], self.script("worksheet.means_alone")
        if self.kind == "svm":
            return [trace.weights + np.array([edge, 0, 0]) for edge in (1, -1)], self._write.formula("g(x) = ±1")
        return [trace.path[0]] if self.kind == "ho-kashyap" else [], self._write.notation.a(0).text


def _tasks(kind: str, write: Writer) -> Iterator[Text]:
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
        "width": formulas.WIDTH,
        "supported": formulas.SUPPORTED,
        "balanced": formulas.BALANCED,
    }
    values = {name: write.math(template) for name, template in templates.items()}
    layout = "labelled" if notation.keeps_labels else "last" if notation.bias_last else "first"
    for task in _TASKS[kind]:
        key = {"normalize": f"normalize_{layout}", "augment": "augment_last" if notation.bias_last else "augment_first"}
        yield write.script(f"worksheet.{key.get(task, task)}", start=notation.a(0), **values)


def _working(trace: Any, write: Writer) -> Iterator[Block]:
    yield Heading(write.script("worksheet.working"))
    yield from working(trace, write)
    if trace.method == "fisher":
        weights = by_means_alone(Statistics.of(trace.dataset))
        yield write.script(
            "worksheet.compared",
            difference=write.math(formulas.DIFFERENCE),
            cut=write.stated(write.math("y₀"), -weights[0]),
            wrong=listed([Text.of(str(i + 1)) for i in np.flatnonzero(trace.dataset.margins(weights) <= 0)]),
            count=trace.dataset.mistakes(weights),
        )
