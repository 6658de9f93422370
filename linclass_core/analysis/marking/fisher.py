"""The verdict on Fisher's direction and threshold."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from linclass_core.analysis.marking.model import Convention
from linclass_core.analysis.marking.procedure import Procedure, arrangements
from linclass_core.analysis.marking.results import arranged, in_our_order, scales_of, wrong
from linclass_core.analysis.marking.verdict import Cause, Verdict
from linclass_core.analysis.marking.written import Rounded, Written, by_hand
from linclass_core.numerics.arrays import Matrix, Vector
from linclass_core.numerics.scatter import Statistics


def judge_fisher(trace: Any, written: Written, given: Procedure) -> Verdict:
    """Only the direction matters, so any positive multiple is right. A row without a bias is the direction alone."""
    has_bias = written.weights.values.shape[1] > trace.dataset.dimension
    if not has_bias:
        weights = Rounded(*(np.pad(part, ((0, 0), (1, 0))) for part in (written.weights.values, written.weights.slack)))
        given, padded = Procedure(), replace(written, weights=weights)
    else:
        padded = written
    procedures = [each for each in arrangements(given) if has_bias or not (each.bias_last or each.threshold)]
    right = trace.weights
    rules = dict.fromkeys([trace.settings.threshold, *trace.details["thresholds"]])
    rows = {procedure: in_our_order(procedure, padded) for procedure in procedures}
    for w, procedure, rule in product(_fisher_directions(trace, written), procedures, rules):
        if scales_of(rows[procedure][:, 1:], w) and (not has_bias or _has_threshold(trace, rows[procedure], w, rule)):
            found = arranged(procedure, given)
            if rule != trace.settings.threshold:
                found.append(Convention("cut", rule, ("threshold", "priors")))
            return Verdict(procedure, tuple(found), notes=() if has_bias else ("direction_alone",))
    for (cause, w), procedure in product([("wrong_threshold", right[1:]), *_wrong_directions(trace)], procedures):
        if scales := scales_of(rows[procedure][:, 1:], w):
            scale = np.mean(scales) if cause == "wrong_threshold" and not scales[0] <= 1 <= scales[1] else 1.0
            return wrong(procedure, written, Cause(cause), scale * right, *arranged(procedure, given))
    return wrong(given, written, Cause("wrong_direction"), right)


def _has_threshold(trace: Any, row: Rounded, w: Vector, rule: str) -> bool:
    """The threshold may have been worked out from the rounded direction, and the rounded means."""
    cut, exact = trace.details["thresholds"][rule], np.array(trace.details["direction"])
    middle = np.mean(trace.details["means"], axis=0)
    doubt = np.abs(middle) @ np.where(row.agrees(0, np.append(0, exact), -row.slack[0] * 0.99)[1:], 0, row.slack[0, 1:])
    return bool(scales_of(row, np.append(-cut - middle @ (w - exact), w), np.append(doubt, 0 * w)))


def _fisher_directions(trace: Any, written: Written) -> Iterator[Vector]:
    """The right one, and then as Sw⁺ or a rounded Sw⁻¹ gives it."""
    statistics = Statistics.of(trace.dataset)
    yield np.array(trace.details["direction"])
    if trace.details["singular"]:
        yield np.linalg.pinv(statistics.within) @ statistics.difference
    elif written.is_rounded:
        for decimals in range(max(written.decimals, 2), 5):
            yield by_hand(statistics.within_inverse, decimals) @ statistics.difference


def _wrong_directions(trace: Any) -> Iterator[tuple[str, Vector]]:
    """What each usual mistake gives."""
    statistics, classes = Statistics.of(trace.dataset), trace.dataset.by_class
    difference, Sw = statistics.difference, statistics.within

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
