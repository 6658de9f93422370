"""The likely cause of one wrong step, where no bug explains the whole run."""

from dataclasses import replace

import numpy as np

from linclass_core.analysis.marking.by_sample import BATCH_RULES, BySample
from linclass_core.analysis.marking.following import Miss, follow
from linclass_core.analysis.marking.ho_kashyap import HoKashyap
from linclass_core.analysis.marking.model import Model
from linclass_core.analysis.marking.procedure import Procedure
from linclass_core.analysis.marking.verdict import Cause
from linclass_core.analysis.marking.written import Rounded
from linclass_core.numerics.arrays import Vector

ONLY_IN_PROGRAMS = ("always", "skips_first", "skips_last", "stale_test", "truncated", "second_ignored", "reversed_test")
"""In a single step these are no more than a wrong choice of sample, or a coincidence."""


def cause_of(model: Model, procedure: Procedure, miss: Miss) -> Cause:
    if miss.kind == "late":
        return Cause("past_limit" if miss.step > model.settings.max_steps else "past_stop")
    if miss.kind == "early":
        return _of_early_end(model, procedure, miss)
    if not np.isfinite(model.written.weights.values[miss.row]).all():
        return Cause("not_finite")
    found = _wrong_sample(model, procedure, miss) or _skipped(model, procedure, miss) or _fault(model, procedure, miss)
    if found or not miss.expected:
        return found or Cause("past_stop")
    if (
        isinstance(model, HoKashyap)
        and model.written_targets
        and not model.targets_fit(procedure, miss.expected, miss.row)
    ):
        b = model.next_targets(procedure, miss.expected)[0] if procedure.targets_ahead else miss.expected.targets
        if not procedure.targets_ahead or model.rows(procedure).fits(miss.row, miss.expected.weights):
            return Cause("wrong_targets", tuple(np.flatnonzero(~model.written_targets.agrees(miss.row, b)).tolist()))
    expected, written = procedure.theirs(miss.expected.weights, model.size), model.written.weights.with_noise(0.0)
    cause = in_entries(written, miss.row, expected)
    if cause.name == "unknown" and miss.before:
        return _wrong_size(written, miss.row, procedure.theirs(miss.before.weights, model.size), expected) or cause
    return cause


def in_entries(written: Rounded, row: int, expected: Vector) -> Cause:
    """What can be told from the numbers alone."""
    values = written.values[row]
    wrong = np.flatnonzero(~written.agrees(row, expected, 1e-12 * np.abs(expected).max()))
    entries = tuple(wrong.tolist())
    if written.agrees(row, -expected)[wrong].all():
        return Cause("sign", entries=entries)
    if (np.abs(values - expected)[wrong] < 1.99 * written.slack[row, wrong]).all():
        return Cause("last_digit", entries=entries)
    if len(wrong) == 1:
        return Cause("arithmetic", entries=entries)
    if len(wrong) == 2 and (np.abs(values[wrong] - expected[wrong[::-1]]) <= written.slack[row, wrong]).all():
        return Cause("exchanged", entries=entries)
    return Cause("unknown", entries=entries)


def _wrong_size(written: Rounded, row: int, before: Vector, expected: Vector) -> Cause | None:
    change = expected - before
    multiple = float((written.values[row] - before) @ change / (change @ change))
    if multiple > 0 and written.fits(row, before + multiple * change):
        return Cause("wrong_size", value=multiple)
    return None


def _wrong_sample(model: Model, procedure: Procedure, miss: Miss) -> Cause | None:
    if not isinstance(model, BySample) or not miss.before or procedure.rows != "steps":
        return None
    is_due = model.due(procedure, miss.before.weights, model.everyone)[1]
    if procedure.rule in BATCH_RULES:
        return _wrong_sum(model, procedure, miss, is_due)
    for name, among in ("overlooked", is_due), ("correct_sample", ~is_due):
        for state in model.nearest(procedure, miss.before, miss.row, among):
            if model.fits(procedure, state, miss.row):
                return Cause(name, (*state.samples, *(miss.expected.samples if miss.expected else ())))
    return None


def _wrong_sum(model: BySample, procedure: Procedure, miss: Miss, is_due: np.ndarray) -> Cause | None:
    """A batch with one sample too many or too few."""
    assert miss.before
    sizes = next(model.sizes(procedure, miss.before, model.everyone)) * np.where(is_due, -1, 1)
    changes = sizes[:, None] * model.directions(procedure, miss.before.weights, model.everyone)
    reached = (miss.expected or miss.before).weights + changes
    for i in np.flatnonzero(model.rows(procedure).agrees(miss.row, reached).all(axis=1)).tolist():
        return Cause("left_out_of_sum" if is_due[i] else "correct_sample", (i,))
    return None


def _skipped(model: Model, procedure: Procedure, miss: Miss) -> Cause | None:
    if miss.expected and miss.before and procedure.rows == "steps" and procedure.order != "any":
        after = next(model.steps(procedure, miss.expected, miss.row), None)
        if after and model.fits(procedure, after, miss.row):
            return Cause("missing_row")
    return None


def _fault(model: Model, procedure: Procedure, miss: Miss) -> Cause | None:
    for fault in model.faults:
        faulty = replace(procedure, fault=fault)
        states = model.steps(faulty, miss.before, miss.row) if miss.before else [model.start(faulty)]
        for state in states:
            is_same_step = not miss.expected or state.samples == miss.expected.samples
            if fault not in ONLY_IN_PROGRAMS and is_same_step and model.fits(faulty, state, miss.row):
                return Cause(fault)
    return None


def _of_early_end(model: Model, procedure: Procedure, miss: Miss) -> Cause:
    assert miss.before
    state = miss.before
    if isinstance(model, HoKashyap):
        is_solution = not model.dataset.mistakes(state.weights)
        return Cause("not_close" if is_solution else "not_stuck")
    if not model.can_overrun and model.stops(replace(procedure, ties="passes"), state):
        return Cause("tie_passed")
    for fault in "skips_last", "skips_first":
        if fault in model.faults and not follow(model, replace(procedure, fault=fault)).misses:
            return Cause(fault)
    if miss.expected and miss.expected.passes > state.passes and procedure.rule not in BATCH_RULES and state.step:
        return Cause("one_pass" if state.passes == 1 else "no_clean_pass", value=state.passes)
    return Cause("unfinished")
