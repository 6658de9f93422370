"""Fisher's working for a linear machine: the means, the pooled scatter, and each class's function."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from linclass.solutions.data import class_cell
from linclass.solutions.decisions import training_table
from linclass.solutions.document import Block, Equation, Table, equations
from linclass.solutions.writer import Writer, cell
from linclass_core import MachineTrace
from linclass_core.numerics.scatter import Statistics
from linclass_scenes.words import formulas
from linclass_scenes.words.notation import symbol

MOST_ENTRIES = 100
"""The classes' own scatter matrices are shown if they have no more entries than this in all."""


def working(trace: MachineTrace[Any, Any], write: Writer) -> Iterator[Block]:
    dataset, means = trace.dataset, np.array(trace.details["means"])
    statistics = Statistics(means, np.array(trace.details["scatters"]), means[0] - means[1])
    yield write("scatters", each=write.math(formulas.SCATTER), within=write.math(formulas.POOLED))
    if write.full or statistics.scatters.size <= MOST_ENTRIES:
        yield from equations(*([symbol("S", k), *write.matrix(S)] for k, S in enumerate(statistics.scatters, 1)))
    yield Equation([write.math("{Sw}"), *write.matrix(statistics.within)])
    if trace.details["singular"]:
        yield write("machine_singular")
    elif dataset.dimension <= 3:
        yield Equation([write.math("{Sw}⁻¹"), *write.matrix(statistics.within_inverse)])
    yield write(
        "machine_fisher", direction=write.math(formulas.MACHINE_DIRECTION), score=write.math(formulas.MACHINE_FISHER)
    )
    rows = [
        [class_cell(label, write, dataset), write.vector(mean).text, write.vector(weights[1:]).text, cell(weights[0])]
        for label, mean, weights in zip(dataset.class_labels, means, trace.weights, strict=True)
    ]
    yield Table([write("class"), *map(write.formula, ("mᵢ", "{w}ᵢ", "−{w}ᵢᵀmᵢ/2"))], rows, "rllr")
    yield write("machine_covariance", factor=len(dataset) - len(dataset.classes))
    yield from training_table(trace, write)
