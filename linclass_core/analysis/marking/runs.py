"""The verdict on a run that has steps."""

from dataclasses import replace

import numpy as np

from linclass_core.analysis.marking.by_sample import BySample
from linclass_core.analysis.marking.causes import ONLY_IN_PROGRAMS, cause_of
from linclass_core.analysis.marking.following import Account, follow
from linclass_core.analysis.marking.model import Convention, Model
from linclass_core.analysis.marking.procedure import OPTIONS, Procedure, changes
from linclass_core.analysis.marking.search import explain
from linclass_core.analysis.marking.verdict import Cause, Slip, Verdict


def judge_run(model: Model, only_as_given: bool = False) -> Verdict:
    best = follow(model, model.given) if only_as_given else _without_excuse(model, explain(model))
    if not isinstance(model, BySample):
        best = _without_own_start(model, best)
    if best.procedure.fault:
        best = _with_needed_conventions(model, best)
    procedure = replace(best.procedure, fault="")
    account = follow(model, procedure) if best.procedure.fault else best
    slip = _first_slip(model, account, best) if account.misses else _wrong_pocket(model, account)
    found = (*conventions(model, procedure), *([account.stop] if account.stop and not slip else []))
    notes = tuple(_doubts(model, best) if slip else _notes(model, account))
    return Verdict(procedure, found, slip, account.last.step, notes, best.surprise)


def _without_excuse(model: Model, account: Account) -> Account:
    """A tie rule that no step shows does not excuse a run that ends with a sample on the boundary."""
    procedure = account.procedure
    if procedure.ties == model.given.ties:
        return account
    plain = follow(model, replace(procedure, ties=model.given.ties))
    if any(miss.kind == "row" for miss in plain.misses):
        return account
    if plain.last.step and "floating" in model.choices(procedure)["ties"]:
        return follow(model, replace(procedure, ties="floating"))
    return plain


def _without_own_start(model: Model, account: Account) -> Account:
    """Ho-Kashyap's first weights are worked out, so others count as a choice only if the next row follows from them."""
    if account.procedure.start == "written" and any(miss.row == 1 for miss in account.misses):
        return follow(model, model.opened(replace(account.procedure, start="given", fault="")))
    return account


def _with_needed_conventions(model: Model, account: Account) -> Account:
    """One that only explains where a faulty program stops is a coincidence."""
    for name in changes(account.procedure, model.given):
        plainer = follow(model, replace(account.procedure, **{name: getattr(model.given, name)}))
        if all(miss.kind != "row" for miss in plainer.misses):
            account = plainer
    return account


def conventions(model: Model, procedure: Procedure) -> list[Convention]:
    found = []
    for name in changes(procedure, model.given):
        value = getattr(procedure, name)
        if name == "start" and value != "unknown":
            start = procedure.theirs(model.start(procedure).weights, model.size)
            found.append(Convention("start", tuple(start.tolist()), OPTIONS[name]))
        elif name == "bias_last":
            found.append(Convention("bias_last" if value else "bias_first", None, OPTIONS[name]))
        elif isinstance(value, str):
            found.append(Convention(f"{name}_{value}", None, OPTIONS[name]))
        else:
            found.append(Convention(name, value, OPTIONS[name]))
    return found


def _first_slip(model: Model, account: Account, best: Account) -> Slip:
    miss, procedure, written = account.misses[0], account.procedure, model.written
    is_bug = bool(best.procedure.fault) and all(other.row > miss.row for other in best.misses)
    cause = cause_of(model, procedure, miss)
    # One wrong choice of sample needs no bug to explain it.
    if best.procedure.fault in ONLY_IN_PROGRAMS and len(account.misses) == 1 and cause.samples:
        is_bug = False
    if is_bug:
        cause = Cause(best.procedure.fault)
    row = min(miss.row, len(written) - 1)
    has_wrong_targets = written.targets is not None and row < len(written.targets) and not procedure.targets_ahead
    return Slip(
        miss.kind,
        miss.step,
        int(written.lines[row]),
        cause,
        written.weights.values[row],
        miss.before,
        miss.expected,
        written.targets.values[row] if written.targets is not None and has_wrong_targets else None,
        is_everywhere=is_bug and all(other.kind != "row" for other in best.misses),
        is_alone=len(account.misses) == 1 and miss.kind == "row" and row < len(written) - 1 and not is_bug,
    )


def _wrong_pocket(model: Model, account: Account) -> Slip | None:
    """A last row that goes back to earlier weights must go back to the best."""
    if not (account.procedure.echo and getattr(model.settings, "pocket", False)):
        return None
    shape, written = model.trace.weights.shape, model.written
    counts = [model.dataset.mistakes(row.reshape(shape)) for row in model.rows(account.procedure).values]
    if counts[-1] == min(counts):
        return None
    cause = Cause("pocket", value=min(counts))
    return Slip("result", None, int(written.lines[-1]), cause, written.weights.values[-1])


def _doubts(model: Model, best: Account) -> list[str]:
    """A short run with a bug in the bias can be the very run of a student who writes a threshold."""
    sound = replace(best.procedure, fault="", threshold=True)
    return ["or_threshold"] if best.procedure.fault and not follow(model, sound).misses else []


def _notes(model: Model, account: Account) -> list[str]:
    procedure, notes = account.procedure, []
    if procedure.carried or procedure.inverse != model.given.inverse:
        notes.append("carried")
    if procedure.rows != "steps":
        notes.append(f"rows_{procedure.rows}")
    if model.is_endless:
        notes.append("endless")
    elif procedure.ties != model.given.ties and account.last.step < model.settings.max_steps:
        margins = model.dataset.margins(np.round(account.last.weights, 12).reshape(model.trace.weights.shape))
        if margins.min() == 0:
            notes.append("ends_on_boundary")
    return notes
