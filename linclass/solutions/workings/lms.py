"""LMS's working: its rule, then every step."""

from collections.abc import Iterator

import numpy as np

from linclass.solutions.document import Block, Table
from linclass.solutions.workings.pseudo_inverse import targets
from linclass.solutions.writer import Writer, cell
from linclass_core import Trace
from linclass_core.analysis.least_squares import miss_before
from linclass_core.methods.lms import Options, Step
from linclass_scenes.words import formulas, rules
from linclass_scenes.words.text import Text, listed


def working(trace: Trace[Options, Step], write: Writer) -> Iterator[Block]:
    dataset, notation = trace.dataset, write.notation
    rate = rules.lms_rate(trace.settings, notation).text
    yield write("start", values=listed([write.stated_weights(trace, 0), rate, targets(trace, write)]))
    yield write("lms_rule", update=write.math(formulas.LMS))

    def row(k: int) -> list[Text]:
        before, step = trace.path[k], trace.steps[k + 1]
        (i,) = step.corrected
        score = dataset.margins(before, rows=slice(i, i + 1))[0]
        miss = miss_before(trace, k + 1)
        where = [write.step(k), cell(k // len(dataset) + 1), notation.y(i, dataset.labels[i]).text]
        weights = write.stated(notation.a(k + 1), notation.ordered(step.weights))
        return [*where, cell(score), cell(miss), cell(step.rate), weights]

    values = notation.score().text, write.formula(formulas.MISS), notation.rho.text
    header = [write.formula("k"), write("pass"), write("sample"), *values, write("new_weights")]
    if trace.updates:
        yield Table(header, list(write.excerpt(trace.updates, row, "steps")), "rrlrrrl")
    goal = notation.ordered(np.array(trace.details["least_squares_weights"]))
    yield write("lms_goal", goal=write.stated(write.math(formulas.FIT), goal))
