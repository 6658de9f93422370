"""Marking a student's run: is it right, right under other conventions, or where does it first go wrong, and why?

A `Procedure` says how a student may have worked: conventions, habits of writing, and perhaps one bug. Each method's
`Model` takes a step by any procedure. `following` finds the procedure that explains the rows with the least surprise.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np

from linclass_core.analysis.marking import results
from linclass_core.analysis.marking.fisher import judge_fisher
from linclass_core.analysis.marking.ho_kashyap import HoKashyap
from linclass_core.analysis.marking.lms import Lms
from linclass_core.analysis.marking.model import Model
from linclass_core.analysis.marking.perceptron import Machine, Perceptron
from linclass_core.analysis.marking.procedure import NAMED_THRESHOLD, Procedure
from linclass_core.analysis.marking.runs import judge_run
from linclass_core.analysis.marking.svm import judge_widest_margin
from linclass_core.analysis.marking.verdict import Cause, Verdict
from linclass_core.analysis.marking.written import Written

FOLLOWED: dict[str, type[Model]] = {"perceptron": Perceptron, "ho-kashyap": HoKashyap, "lms": Lms}
BY_RESULT = ("pseudo-inverse", "fisher", "svm")


def judge(trace: Any, written: Written, bias_last: bool = False, stated: Collection[str] = ()) -> Verdict:
    """`trace` is the solver's own run, and `stated` names the options that were asked for rather than left to it."""
    # A wrong run may overflow, and a guess at a rate may divide by 0. Neither then fits anything.
    with np.errstate(all="ignore"):
        bias = written.bias
        if trace.method in BY_RESULT:
            given = Procedure(bias.is_last, bias.is_threshold) if bias else Procedure(bias_last)
            return _judge_result(trace, written.rows(slice(-1, None)), given, stated)
        if bias and bias.is_threshold:
            stated = {*stated, NAMED_THRESHOLD}
        return _judge_steps(trace, written, bias_last, stated)


def _judge_result(trace: Any, written: Written, given: Procedure, stated: Collection[str]) -> Verdict:
    if trace.method == "fisher":
        return judge_fisher(trace, written, given)
    if trace.method == "svm":
        return judge_widest_margin(trace, written, given, trace.settings.cost)
    model = HoKashyap(trace, written, given.bias_last, stated)
    model.given = replace(model.given, threshold=given.threshold)
    return results.judge_least_squares(model)


def _judge_steps(trace: Any, written: Written, bias_last: bool, stated: Collection[str]) -> Verdict:
    kind = Machine if trace.weights.ndim == 2 else FOLLOWED[trace.method]
    rows = written.without_repeats() if trace.method == "perceptron" else written
    model, last = kind(trace, rows, bias_last, stated), kind(trace, rows.rows(slice(-1, None)), bias_last, stated)
    is_at_start = model.rows(model.given).fits(0, np.ravel(trace.path[0]))
    if len(rows) > 2:
        return judge_run(model)
    alone = results.judge_solution(last)
    if len(written) == 1:
        return _judge_lone_row(model, alone)
    if len(rows) == 1 and not alone.slip and not is_at_start:
        # Final weights in every row are what a list shows that was given one array again and again.
        verdict = judge_run(model, only_as_given=True)
        if len(written) == 2 or not verdict.slip:
            return alone
        return replace(verdict, slip=replace(verdict.slip, cause=Cause("one_array")))
    verdict = judge_run(model)
    is_start_and_end = len(written) == 2 < len(trace.path) and is_at_start and "same_result" in alone.notes
    return alone if is_start_and_end and (verdict.slip or verdict.conventions) else verdict


def _judge_lone_row(model: Model, alone: Verdict) -> Verdict:
    """It may be the end of a run, or all that there is of one."""
    numbers, is_fit = model.written.numbers, isinstance(model, HoKashyap)
    is_numbered_first = numbers is not None and numbers[0] <= 1
    if not (alone.slip or alone.conventions or is_numbered_first or is_fit):
        return alone
    verdict = judge_run(model)
    if not verdict.slip or any(each.name.startswith("start") for each in verdict.conventions):
        return alone if not (is_fit and alone.slip) or verdict.conventions else verdict
    if verdict.slip.is_everywhere:
        return verdict if is_fit or is_numbered_first else alone
    return verdict if verdict.slip.kind == "early" and (alone.slip or is_numbered_first) else alone
