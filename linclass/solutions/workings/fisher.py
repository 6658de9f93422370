"""Fisher's working: means, scatters, the direction and the thresholds."""

from collections.abc import Iterator

import numpy as np

from linclass.solutions.data import class_cell, class_header
from linclass.solutions.document import BLANK, Block, Equation, Table, equations
from linclass.solutions.writer import Writer, cell
from linclass_core import AnyTrace
from linclass_core.methods.fisher import digits_of
from linclass_core.numerics.arrays import Vector
from linclass_core.numerics.rounding import product
from linclass_core.numerics.scatter import Statistics
from linclass_scenes.words import formulas
from linclass_scenes.words.notation import symbol
from linclass_scenes.words.text import Text, listed


def working(trace: AnyTrace, write: Writer) -> Iterator[Block]:
    details, statistics = trace.details, Statistics.of(trace.dataset)
    direction, difference = np.array(details["direction"]), write.math(formulas.DIFFERENCE)
    digits = digits_of(trace.dataset, details)
    means = [write.stated(symbol("m", k), mean) for k, mean in enumerate(statistics.means, 1)]
    yield write("means", means=listed([*means, write.stated(difference, statistics.difference)]))
    yield write("scatters", each=write.math(formulas.SCATTER), within=write.math(formulas.WITHIN))
    yield from equations(
        [write.math("S₁"), *write.matrix(statistics.scatters[0])],
        [write.math("S₂"), *write.matrix(statistics.scatters[1])],
        [write.math("{Sw}"), *write.matrix(statistics.within)],
    )

    criterion = statistics.criterion(direction)
    if details["singular"]:
        key = "no_scatter" if np.isinf(criterion) else "singular_scatter"
        yield write(key, direction=write.stated(write.notation.w, direction, digits), difference=difference)
    else:
        if trace.dataset.dimension <= 2:
            yield Equation([write.math("{Sw}⁻¹"), *write.matrix(statistics.within_inverse)])
        yield write(
            "direction",
            direction=write.stated(write.math(formulas.DIRECTION), direction, digits),
            criterion=write.stated(write.math("J({w})"), criterion),
        )
    pairs = zip(formulas.PROJECTED_MEANS, details["projected_means"], strict=True)
    projected = [write.stated(write.math(name), mean, digits) for name, mean in pairs]
    yield write("projected", means=listed(projected), rule=write.math(formulas.DECISION))
    yield from _thresholds(trace, digits, write)
    yield _projections(trace, direction, digits, write)


def _thresholds(trace: AnyTrace, digits: int, write: Writer) -> Iterator[Block]:
    details, settings = trace.details, trace.settings
    rows = [
        [
            write(name),
            write.formula(formulas.THRESHOLDS[name]) if name in formulas.THRESHOLDS else write("fewest_errors"),
            cell(cut, digits),
            cell(details["threshold_errors"][name]),
            write("chosen") if name == settings.threshold else BLANK,
        ]
        for name, cut in details["thresholds"].items()
    ]
    yield Table([write("threshold"), BLANK, write.formula("y₀"), write("misclassified"), BLANK], rows, "llrrl")
    if "prior" in details["thresholds"]:
        yield write("priors", priors=write.stated(write.math("(P₁, P₂)"), np.array(settings.priors)))
    if 2 * trace.dataset.in_first.sum() != len(trace.dataset):
        yield write("weighted_remark")


def _projections(trace: AnyTrace, direction: Vector, digits: int, write: Writer) -> Table:
    dataset, margins = trace.dataset, trace.steps[0].margins

    def row(i: int) -> list[Text]:
        x, label = dataset.samples[i], dataset.labels[i]
        projection = float(product(x, direction))
        verdict = write("wrong") if margins[i] <= 0 else BLANK
        return [cell(i + 1), class_cell(label, write), cell(projection, digits), cell(label * margins[i]), verdict]

    scores = write.formula(formulas.PROJECTION), write.formula(formulas.FISHER_SCORE)
    header = [write("sample"), class_header(write), *scores, BLANK]
    return Table(header, list(write.excerpt(len(dataset), row, "samples")), "rrrrl").without_empty_end()
