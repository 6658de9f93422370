"""The verdict on weights that come without steps."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from linclass_core.analysis.marking.causes import in_entries
from linclass_core.analysis.marking.ho_kashyap import FAULTS_OF_THE_FIT, HoKashyap
from linclass_core.analysis.marking.lms import Lms
from linclass_core.analysis.marking.model import Convention, Model, State
from linclass_core.analysis.marking.procedure import SLIP, Procedure, arrangements, surprise
from linclass_core.analysis.marking.runs import conventions
from linclass_core.analysis.marking.verdict import Cause, Slip, Verdict
from linclass_core.analysis.marking.written import Rounded, Written, by_hand
from linclass_core.numerics.arrays import Matrix, Vector
from linclass_core.numerics.scatter import Statistics

ITERATED = 2e-3
"""Solvers of the widest margin stop at a tolerance, which leaves about this part of the weights open."""


def judge_solution(model: Model) -> Verdict:
    """An iterative method's last weights. They show no conventions, so any solution will do."""
    trace, written = model.trace, model.written
    # A threshold's sign is left out: without steps, nothing tells it from a slip.
    for procedure in arrangements(model.given, len(written.weights.values[0]) == model.size, threshold=False):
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
            replace(arranged, targets=targets, inverse=inverse, fault=fault)
            for arranged in arrangements(given, threshold=False)
            for choices in [model.choices(arranged)]
            for targets, inverse in product([given.targets, *choices["targets"]], [given.inverse, *choices["inverse"]])
        ]
        for procedure in sorted(candidates, key=lambda each: surprise(each, given, model.stated)):
            if _is_fit(model, procedure) and not (fault and procedure.targets != given.targets):
                found = conventions(model, procedure)
                if fault:
                    return wrong(procedure, model.written, Cause(fault), right, *found)
                return Verdict(procedure, tuple(found), notes=("carried",) * (procedure.inverse != given.inverse))
    return _nearest(given, model.written, right, lambda each: conventions(model, each))


def _is_fit(model: HoKashyap, procedure: Procedure) -> bool:
    rows, best = model.rows(procedure), model.start(procedure).weights
    if rows.fits(0, best) or not model.trace.details["singular"]:
        return rows.fits(0, best)
    # Many weights share the least error, and all give the same Ya.
    Y = model.dataset.normalized
    return bool((np.abs(Y @ (rows.values[0] - best)) <= np.abs(Y) @ rows.slack[0]).all())


def _nearest(given: Procedure, written: Written, right: Vector, named: Callable[[Procedure], Any]) -> Verdict:
    """Wrong weights, compared with the right ones with the bias in whichever place suits them better."""
    rows, size = written.weights.with_noise(0.0), len(right)
    places = given, replace(given, bias_last=not given.bias_last)
    procedure = max(places, key=lambda each: rows.agrees(0, each.theirs(right, size)).sum())
    return wrong(procedure, written, in_entries(rows, 0, procedure.theirs(right, size)), right, *named(procedure))


def _arranged(procedure: Procedure, given: Procedure) -> list[Convention]:
    found = []
    if procedure.bias_last != given.bias_last:
        found.append(Convention("bias_last" if procedure.bias_last else "bias_first", None, ("book",)))
    if procedure.threshold:
        found.append(Convention("threshold"))
    if procedure.swapped:
        found.append(Convention("swapped", None, ("classes",)))
    return found


def _in_our_order(procedure: Procedure, written: Written, floor: float = 0.0) -> Rounded:
    size = written.weights.values.shape[1]
    values, slack = (procedure.ours(part, size) for part in (written.weights.values, written.weights.slack))
    return Rounded(values, np.abs(slack)).with_noise(floor)


def _scales(row: Rounded, true: Vector, doubt: Vector | float = 0.0) -> tuple[float, float] | None:
    """The least and the greatest c > 0 for which the row can stand for c times the true vector."""
    values, slack, is_zero = row.values[0], row.slack[0] + doubt, true == 0
    if is_zero.all() or not np.isfinite(true).all() or (np.abs(values) > slack)[is_zero].any() or not values.any():
        return None
    ends = np.sort(np.array([values - slack, values + slack])[:, ~is_zero] / true[~is_zero], axis=0)
    least, greatest = max(ends[0].max(), 0.0), ends[1].min()
    return (least, greatest) if least <= greatest and greatest > 0 else None


def judge_fisher(trace: Any, written: Written, given: Procedure, stated: Collection[str]) -> Verdict:
    """Only the direction matters, so any positive multiple is right. A row without a bias is the direction alone."""
    has_bias = written.weights.values.shape[1] > trace.dataset.dimension
    if not has_bias:
        weights = Rounded(*(np.pad(part, ((0, 0), (1, 0))) for part in (written.weights.values, written.weights.slack)))
        given, padded = replace(given, bias_last=False), replace(written, weights=weights)
    else:
        padded = written
    procedures = [each for each in arrangements(given) if has_bias or not (each.bias_last or each.threshold)]
    right = trace.weights
    for fault, w in _fisher_directions(trace, written):
        fitting = [each for each in procedures if _scales(_in_our_order(each, padded)[:, 1:], w)]
        for procedure, rule in product(
            fitting, dict.fromkeys([trace.settings.threshold, *trace.details["thresholds"]])
        ):
            if fault:
                return wrong(procedure, written, Cause(fault), right, *_arranged(procedure, given))
            if not has_bias or _has_threshold(trace, _in_our_order(procedure, padded), w, rule):
                found = _arranged(procedure, given)
                if rule != trace.settings.threshold:
                    found.append(Convention("cut", rule, ("threshold", "priors")))
                return Verdict(procedure, tuple(found), notes=() if has_bias else ("direction_alone",))
    for procedure in procedures:
        if scales := _scales(_in_our_order(procedure, padded)[:, 1:], right[1:]):
            scale = 1.0 if scales[0] <= 1 <= scales[1] else np.mean(scales)
            return wrong(procedure, written, Cause("wrong_threshold"), scale * right, *_arranged(procedure, given))
    return wrong(given, written, Cause("wrong_direction"), right)


def _has_threshold(trace: Any, row: Rounded, w: Vector, rule: str) -> bool:
    """The threshold may have been worked out from the rounded direction, and the rounded means."""
    cut, exact = trace.details["thresholds"][rule], np.array(trace.details["direction"])
    middle = np.mean(trace.details["means"], axis=0)
    doubt = np.abs(middle) @ np.where(row.agrees(0, np.append(0, exact), -row.slack[0] * 0.99)[1:], 0, row.slack[0, 1:])
    return bool(_scales(row, np.append(-cut - middle @ (w - exact), w), np.append(doubt, 0 * w)))


def _fisher_directions(trace: Any, written: Written) -> Iterator[tuple[str, Vector]]:
    """The right one, then as a rounded Sw⁻¹ gives it, then as each usual mistake does."""
    statistics, classes = Statistics.of(trace.dataset), trace.dataset.by_class
    difference, Sw = statistics.difference, statistics.within
    yield "", np.array(trace.details["direction"])
    if trace.details["singular"]:
        yield "", np.linalg.pinv(Sw) @ difference
    elif written.is_rounded:
        for decimals in range(max(written.decimals, 2), 5):
            yield "", by_hand(statistics.within_inverse, decimals) @ difference

    def solved(matrix: Matrix, vector: Vector = difference) -> Vector:
        return np.asarray(np.linalg.pinv(matrix) @ vector)

    yield "means_alone", difference
    yield "not_inverted", Sw @ difference
    yield "means_added", solved(Sw, statistics.means.sum(axis=0))
    counts = np.array([len(X) for X in classes])
    for divisors in counts, np.maximum(counts - 1, 1):
        yield "averaged", solved((statistics.scatters / divisors[:, None, None]).sum(axis=0))
    for scatter in statistics.scatters:
        yield "one_scatter", solved(scatter)
    yield "not_centred", solved(trace.dataset.samples.T @ trace.dataset.samples)
    yield "elementwise_scatter", 1 / Sw @ difference


def judge_widest_margin(trace: Any, written: Written, given: Procedure, cost: float | None) -> Verdict:
    """`cost` is C, or None for the hard margin."""
    dataset, right = trace.dataset, trace.weights
    doubt = ITERATED * (np.abs(right) + np.linalg.norm(right[1:]))
    for procedure in arrangements(given):
        row = _in_our_order(procedure, written)
        if row.fits(0, right, doubt) or (cost and _is_as_cheap(dataset, row, right, doubt)):
            return Verdict(procedure, tuple(_arranged(procedure, given)))
    for procedure in arrangements(given, threshold=False):
        row = _in_our_order(procedure, written)
        scale = float(row.values[0] @ right / (right @ right))
        if scale > 0 and _scales(row, right, scale * doubt):
            return Verdict(procedure, (*_arranged(procedure, given), Convention("scaled", scale)))
    for procedure in given, replace(given, bias_last=not given.bias_last):
        row, found = _in_our_order(procedure, written), _arranged(procedure, given)
        weights, margins = row.values[0], dataset.margins(row.values[0])
        if row.agrees(0, right, doubt)[1:].all():
            return wrong(procedure, written, Cause("wrong_bias"), right, *found)
        if not cost and margins.min() > 0:
            width = float(margins.min() / np.linalg.norm(weights[1:]))
            return wrong(procedure, written, Cause("narrow", (int(margins.argmin()),), value=width), right, *found)
    return _nearest(given, written, right, lambda each: _arranged(each, given))


def _is_as_cheap(dataset: Any, row: Rounded, right: Vector, doubt: Vector) -> bool:
    """A soft margin's w is unique, but a whole range of biases may share the least cost."""
    theirs = np.append(row.values[0, 0], right[1:])
    losses = [np.maximum(1 - dataset.margins(weights), 0).sum() for weights in (theirs, right)]
    return bool(row.agrees(0, right, doubt)[1:].all() and losses[0] <= losses[1] + row.slack[0, 0] + doubt[0])
