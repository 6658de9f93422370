"""Fisher's working: means, scatters, the direction and the thresholds."""

from collections.abc import Iterator

import numpy as np

from linclass.tables.data import class_cell, class_header, listed
from linclass.tables.document import BLANK, Block, Equation, Table, equations
from linclass.tables.writer import Writer, cell
from linclass_core import Trace
from linclass_core.arrays import Vector
from linclass_core.linear_algebra import without_dust
from linclass_core.methods.fisher import Statistics
from linclass_scenes.words.notation import symbol
from linclass_scenes.words.text import Math, Text, Tone

_THRESHOLDS = {
    "midpoint": "(m̃₁ + m̃₂)/2",
    "weighted": "(N₁m̃₁ + N₂m̃₂)/(N₁ + N₂)",
    "prior": "(m̃₁ + m̃₂)/2 − ln(P₁/P₂)/(N₁ + N₂ − 2)",
}


def direction_symbol(write: Writer) -> Math:
    """w, with a star in a book where w is already the augmented weights."""
    return (Math("w^*", "w*") if write.notation.weights == "w" else symbol("w")).toned(Tone.WEIGHTS)


def working(trace: Trace, write: Writer) -> Iterator[Block]:
    details, w = trace.details, direction_symbol(write)
    statistics = Statistics(np.array(details["means"]), np.array(details["scatters"]))
    direction = np.array(details["direction"])
    means = [write.stated(symbol("m", k), mean) for k, mean in enumerate(statistics.means, 1)]
    yield write("means", means=listed([*means, write.stated(write.math("m₁ − m₂"), statistics.difference)]))
    yield write("scatters", each=write.math("Sᵢ = Σ(x − mᵢ)(x − mᵢ)ᵀ"), within=write.math("{Sw} = S₁ + S₂"))
    matrices = [
        [name, *write.matrix(matrix)]
        for name, matrix in zip(
            map(write.math, ("S₁", "S₂", "{Sw}")), (*statistics.scatters, statistics.within), strict=True
        )
    ]
    yield from equations(*matrices)

    criterion = statistics.criterion(direction)
    if details["singular"]:
        key = "no_scatter" if np.isinf(criterion) else "singular_scatter"
        yield write(key, direction=write.stated(w, direction), difference=write.math("m₁ − m₂"))
    else:
        if trace.dataset.dimension <= 2:
            inverse = _small_inverse(statistics)
            yield Equation([write.math("{Sw}⁻¹"), *write.matrix(inverse)])
        yield write(
            "direction",
            direction=write.stated(write.math("{w} = {Sw}⁻¹(m₁ − m₂)", w=w), direction),
            criterion=write.stated(write.math("J({w})", w=w), criterion),
        )
    projected = [
        write.stated(write.math(f"m̃{k} = {{w}}ᵀm{k}", w=w), mean)
        for k, mean in zip("₁₂", details["projected_means"], strict=True)
    ]
    yield write("projected", means=listed(projected), rule=write.math("{w}ᵀx > y₀", w=w))
    yield from _thresholds(trace, write)
    yield _projections(trace, direction, write)


def _small_inverse(statistics: Statistics) -> Vector:
    """Sw⁻¹, inverted with its diagonal scaled to 1 so that the features' units do not matter."""
    scale = np.sqrt(np.outer(*[statistics.within.diagonal()] * 2))
    return np.asarray(np.linalg.pinv(statistics.within / scale) / scale)


def _thresholds(trace: Trace, write: Writer) -> Iterator[Block]:
    details, settings = trace.details, trace.settings
    rows = [
        [
            write(name),
            write.formula(_THRESHOLDS[name]) if name in _THRESHOLDS else write("fewest_errors"),
            cell(cut),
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


def _projections(trace: Trace, direction: Vector, write: Writer) -> Table:
    dataset, margins = trace.dataset, trace.steps[0].margins

    def row(i: int) -> list[Text]:
        x, label = dataset.samples[i], dataset.labels[i]
        projection = float(without_dust(x @ direction, abs(x) @ abs(direction)))
        verdict = write("wrong") if margins[i] <= 0 else BLANK
        return [cell(i + 1), class_cell(label, write), cell(projection), cell(label * margins[i]), verdict]

    formulas = (write.formula(template, w=direction_symbol(write)) for template in ("{w}ᵀx", "g(x) = {w}ᵀx − y₀"))
    header = [write("sample"), class_header(write), *formulas, BLANK]
    return Table(header, list(write.excerpt(len(dataset), row, "samples")), "rrrrl").without_empty_end()
