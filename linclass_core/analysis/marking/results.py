"""The verdict on weights that come without steps."""

from dataclasses import replace
from itertools import product

import numpy as np

from linclass_core.analysis.marking.causes import in_entries
from linclass_core.analysis.marking.ho_kashyap import FAULTS_OF_THE_FIT, HoKashyap
from linclass_core.analysis.marking.lms import Lms
from linclass_core.analysis.marking.model import Convention, Model, State
from linclass_core.analysis.marking.procedure import NAMED_THRESHOLD, SLIP, Procedure, arrangements, surprise
from linclass_core.analysis.marking.runs import conventions
from linclass_core.analysis.marking.verdict import Cause, Slip, Verdict
from linclass_core.analysis.marking.written import Rounded, Written
from linclass_core.numerics.arrays import Vector


def judge_solution(model: Model) -> Verdict:
    """An iterative method's last weights. They show no conventions, so any solution will do."""
    trace, written = model.trace, model.written
    # Without steps, only its name tells a threshold from a bias of the wrong sign.
    threshold = NAMED_THRESHOLD in model.stated
    for procedure in arrangements(model.given, len(written.weights.values[0]) == model.size, threshold):
        if model.rows(procedure).fits(0, np.ravel(trace.weights)):
            return Verdict(procedure, tuple(conventions(model, procedure)), notes=("same_result",))
        if note := _acceptable(model, model.rows(procedure).values[0]):
            return Verdict(procedure, tuple(conventions(model, procedure)), notes=(note,))
    if isinstance(model, Lms):
        goal = np.array(trace.details["least_squares_weights"])
        return wrong(model.given, written, Cause("far_from_least_squares"), goal)
    if not trace.separable:
        return wrong(model.given, written, Cause("no_solution"), np.ravel(trace.weights))
    weights = model.rows(model.given).values[0].reshape(trace.weights.shape)
    margins = model.dataset.margins(weights)
    name, bad = ("misclassified", ~(margins > 0)) if not margins.min() > 0 else ("in_margin", margins <= _margin(model))
    return wrong(model.given, written, Cause(name, tuple(np.flatnonzero(bad).tolist()), value=margins[bad][0]), None)


def _margin(model: Model) -> float:
    return 0.0 if model.given.rule == "relaxation" else getattr(model.settings, "margin", 0.0)


def _acceptable(model: Model, row: Vector) -> str | None:
    trace, weights = model.trace, row.reshape(model.trace.weights.shape)
    if not np.isfinite(row).all():
        return None
    if isinstance(model, Lms):
        return "near_least_squares" if model.stops(model.given, State(row)) else None
    if trace.separable:
        return "solution" if model.dataset.margins(weights).min() > _margin(model) else None
    if isinstance(model, HoKashyap):
        return "same_result" if np.abs(row - trace.weights).max() <= 0.01 * np.abs(trace.weights).max() else None
    return "pocket" if model.settings.pocket and model.dataset.mistakes(weights) <= trace.misclassified else None


def wrong(procedure: Procedure, written: Written, cause: Cause, right: Vector | None, *found: Convention) -> Verdict:
    expected = None if right is None else State(right)
    slip = Slip("result", None, int(written.lines[0]), cause, written.weights.values[0], expected=expected)
    return Verdict(procedure, found, slip, surprise=SLIP)


def judge_least_squares(model: HoKashyap) -> Verdict:
    """A bug is looked for only once no convention fits."""
    given, right = model.given, model.trace.weights
    for fault in "", *FAULTS_OF_THE_FIT:
        candidates = [
            replace(each_way, targets=targets, inverse=inverse, fault=fault)
            for each_way in arrangements(given, threshold=False)
            for choices in [model.choices(each_way)]
            for targets, inverse in product([given.targets, *choices["targets"]], [given.inverse, *choices["inverse"]])
        ]
        for procedure in sorted(candidates, key=lambda each: surprise(each, given, model.stated)):
            if _is_fit(model, procedure) and not (fault and procedure.targets != given.targets):
                found = conventions(model, procedure)
                if fault:
                    return wrong(procedure, model.written, Cause(fault), right, *found)
                return Verdict(procedure, tuple(found), notes=("carried",) * (procedure.inverse != given.inverse))
    return nearest(given, model.written, right)


def _is_fit(model: HoKashyap, procedure: Procedure) -> bool:
    rows, best = model.rows(procedure), model.start(procedure).weights
    if rows.fits(0, best) or not model.trace.details["singular"]:
        return rows.fits(0, best)
    # Many weights share the least error, and all give the same Ya.
    Y = model.dataset.normalized
    return bool((np.abs(Y @ (rows.values[0] - best)) <= np.abs(Y) @ rows.slack[0]).all())


def nearest(given: Procedure, written: Written, right: Vector) -> Verdict:
    """Wrong weights, compared with the right ones with the bias in whichever place suits them better."""
    rows, size = written.weights.with_noise(0.0), len(right)
    places = given, replace(given, bias_last=not given.bias_last)
    procedure = max(places, key=lambda each: rows.agrees(0, each.theirs(right, size)).sum())
    return wrong(
        procedure, written, in_entries(rows, 0, procedure.theirs(right, size)), right, *arranged(procedure, given)
    )


def arranged(procedure: Procedure, given: Procedure) -> list[Convention]:
    found = []
    if procedure.bias_last != given.bias_last:
        found.append(Convention("bias_last" if procedure.bias_last else "bias_first", None, ("book",)))
    if procedure.threshold != given.threshold:
        found.append(Convention("threshold" if procedure.threshold else "no_threshold"))
    if procedure.swapped:
        found.append(Convention("swapped", None, ("classes",)))
    return found


def in_our_order(procedure: Procedure, written: Written) -> Rounded:
    size = written.weights.values.shape[1]
    values, slack = (procedure.ours(part, size) for part in (written.weights.values, written.weights.slack))
    return Rounded(values, np.abs(slack)).with_noise(0.0)


def scales_of(row: Rounded, true: Vector, doubt: Vector | float = 0.0) -> tuple[float, float] | None:
    """The least and the greatest c > 0 for which the row can stand for c times the true vector."""
    values, slack, is_zero = row.values[0], row.slack[0] + doubt, true == 0
    if is_zero.all() or not np.isfinite(true).all() or (np.abs(values) > slack)[is_zero].any() or not values.any():
        return None
    ends = np.sort(np.array([values - slack, values + slack])[:, ~is_zero] / true[~is_zero], axis=0)
    least, greatest = max(ends[0].max(), 0.0), ends[1].min()
    return (least, greatest) if least <= greatest and greatest > 0 else None
