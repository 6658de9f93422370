"""The working for weights that are given: the functions, and what they make of each sample."""

from collections.abc import Iterator

import numpy as np

from linclass.solutions.decisions import training_table
from linclass.solutions.document import Block
from linclass.solutions.functions import functions
from linclass.solutions.writer import Writer
from linclass_core import Recorded, Trace
from linclass_scenes.words import formulas


def working(trace: Recorded, write: Writer) -> Iterator[Block]:
    yield write("given", count=len(np.atleast_2d(trace.weights)))
    yield from (function.text for function in functions(trace, write))
    if isinstance(trace, Trace) and (length := float(np.linalg.norm(trace.weights[1:]))):
        yield write(
            "distances_mapped" if trace.dataset.feature_map else "distances",
            normal=write.stated(write.notation.w, trace.weights[1:]),
            length=write.stated(write.math("‖{w}‖"), length),
            distance=write.math(formulas.DISTANCE),
            origin=write.stated(write.math("g(0)/‖{w}‖"), trace.weights[0] / length + 0.0),
        )
    if len(trace.dataset):
        yield from training_table(trace, write)
