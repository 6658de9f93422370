"""The verdict on the weights of the widest margin."""

from dataclasses import replace
from typing import Any

import numpy as np

from linclass_core.analysis.marking.model import Convention
from linclass_core.analysis.marking.procedure import Procedure, arrangements
from linclass_core.analysis.marking.results import arranged, in_our_order, nearest, scales_of, wrong
from linclass_core.analysis.marking.verdict import Cause, Verdict
from linclass_core.analysis.marking.written import Rounded, Written
from linclass_core.numerics.arrays import Vector

ITERATED = 2e-3
"""Solvers of the widest margin stop at a tolerance, which leaves about this part of the weights open."""


def judge_widest_margin(trace: Any, written: Written, given: Procedure, cost: float | None) -> Verdict:
    """`cost` is C, or None for the hard margin."""
    dataset, right = trace.dataset, trace.weights
    doubt = ITERATED * (np.abs(right) + np.linalg.norm(right[1:]))
    for procedure in arrangements(given):
        row = in_our_order(procedure, written)
        if row.fits(0, right, doubt) or (cost and _is_as_cheap(dataset, row, right, doubt)):
            return Verdict(procedure, tuple(arranged(procedure, given)))
    for procedure in arrangements(given, threshold=False):
        row = in_our_order(procedure, written)
        scale = float(row.values[0] @ right / (right @ right))
        if scale > 0 and scales_of(row, right, scale * doubt):
            return Verdict(procedure, (*arranged(procedure, given), Convention("scaled", scale)))
    for procedure in given, replace(given, bias_last=not given.bias_last):
        row, found = in_our_order(procedure, written), arranged(procedure, given)
        weights, margins = row.values[0], dataset.margins(row.values[0])
        if row.agrees(0, right, doubt)[1:].all():
            return wrong(procedure, written, Cause("wrong_bias"), right, *found)
        if not cost and margins.min() > 0:
            width = float(margins.min() / np.linalg.norm(weights[1:]))
            return wrong(procedure, written, Cause("narrow", (int(margins.argmin()),), value=width), right, *found)
    return nearest(given, written, right)


def _is_as_cheap(dataset: Any, row: Rounded, right: Vector, doubt: Vector) -> bool:
    """A soft margin's w is unique, but a whole range of biases may share the least cost."""
    theirs = np.append(row.values[0, 0], right[1:])
    losses = [np.maximum(1 - dataset.margins(weights), 0).sum() for weights in (theirs, right)]
    return bool(row.agrees(0, right, doubt)[1:].all() and losses[0] <= losses[1] + row.slack[0, 0] + doubt[0])
