"""Least squares for a linear machine: one set of normal equations, with a column of targets for each class."""

from collections.abc import Iterator
from typing import Any

from linclass.solutions.decisions import training_table
from linclass.solutions.document import Block, Equation
from linclass.solutions.workings.pseudo_inverse import inversion
from linclass.solutions.writer import Writer
from linclass_core import MachineTrace
from linclass_core.analysis.least_squares import normal_equations
from linclass_core.methods.machine_least_squares import targets_of
from linclass_core.numerics.pseudo_inverse import augmented_pinv
from linclass_scenes.words import formulas


def working(trace: MachineTrace[Any, Any], write: Writer) -> Iterator[Block]:
    dataset, notation = trace.dataset, write.notation
    yield write(
        "machine_targets",
        score=write.math(formulas.MACHINE_SCORE),
        criterion=write.math(formulas.MACHINE_ERROR),
        equations=write.math(formulas.MACHINE_EQUATIONS),
        column=write.math("{a}ᵢ"),
    )
    YtY, right = normal_equations(notation.ordered(dataset.vectors), targets_of(dataset))
    yield from inversion(YtY, augmented_pinv(dataset), write)
    yield Equation([write.math("{Y}ᵀB"), *write.matrix(right)])
    yield Equation([write.math(formulas.MACHINE_FIT), *write.matrix(notation.ordered(trace.weights).T)])
    yield from training_table(trace, write)
