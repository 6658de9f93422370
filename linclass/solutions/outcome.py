"""A run's result in a sentence or two."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from linclass.threads import blas_threads
from linclass_core import (
    METHODS,
    AnyDataset,
    KernelTrace,
    MachineTrace,
    MultiDataset,
    Outcome,
    Recorded,
    SchemeTrace,
    Trace,
)
from linclass_core.analysis.advice import remedy
from linclass_core.analysis.progress import divergence, separating_step
from linclass_core.methods.svm import USUAL_COST
from linclass_core.options import flag
from linclass_core.scheme_trace import TwoClassTrace
from linclass_core.schemes import UNDECIDED
from linclass_scenes.words import numbers, rules
from linclass_scenes.words.notation import symbol
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Text, joined

Run: TypeAlias = TwoClassTrace | MachineTrace[Any, Any]


def outcome_sentence(trace: Recorded, script: Script) -> Text:
    """What the run found, with its count of mistakes; what is true of the data; and what was found to help."""
    script = script.about(trace)
    sentence = run_sentence(trace, script)
    if test := trace.test:
        sentence += script("outcome.on_test", result=_result(test.misclassified, len(test.labels), script))
    return sentence + _advice(trace, script)


def run_sentence(trace: Recorded, script: Script, is_part: bool = False) -> Text:
    """Without the test set and advice. A part of several classes says nothing of the data as a whole."""
    if not len(trace.dataset):
        count = len(trace.weights) if trace.weights.ndim > 1 else 1
        return script("outcome.no_data", count=count, classes=len(trace.dataset.classes))
    result = _result(trace.misclassified, len(trace.dataset), script)
    if isinstance(trace.dataset, MultiDataset) and (undecided := int((trace.training.predictions == UNDECIDED).sum())):
        result += script("outcome.undecided", count=undecided)
    data = Text.of("") if is_part else _about_data(trace, script)
    subject = script(f"outcome_subject.{trace.method}")
    if trace.method == "discriminant":
        return script("outcome.given", result=result, data=data)
    if isinstance(trace, SchemeTrace):
        return _of_scheme(trace, subject, result, script)
    if trace.method == "svm":
        return _of_margin(trace, result, data, script) + _usual_cost([] if is_part else [trace], script)
    if isinstance(trace.dataset, MultiDataset):
        subject = script(f"outcome_machine.{trace.method}")
    return _of_steps(trace, subject, result, data, script)


def _of_steps(trace: Run, subject: Text, result: Text, data: Text, script: Script) -> Text:
    separated, growth = None, None
    if isinstance(trace, Trace):
        separated = separating_step(trace) if METHODS[trace.method].seeks_solution and not trace.misclassified else None
        growth = divergence(trace)
    if trace.outcome == Outcome.CONVERGED:
        key = f"outcome_converged.{trace.method}"
    elif trace.outcome == Outcome.NOT_SEPARABLE:
        key = "outcome.proved_not_separable"
    elif growth:
        key = "outcome.diverges"
    elif separated is not None:
        key = "outcome.separated_before_limit"
    elif not isinstance(trace, KernelTrace) and trace.columns["pocket"][trace.updates] is not None:
        key = "outcome.pocket"
    else:
        key = "outcome.step_limit"
    return script(
        key,
        method=subject,
        count=trace.updates,
        steps=_steps(trace, trace.updates, script),
        result=result,
        data=data,
        how=qualified(trace.dataset, script),
        step=script.notation.number(trace.result_step),
        separated=script.notation.number(separated),
        growth=f"{growth or 1:.6g}",
    )


def _of_margin(trace: Run, result: Text, data: Text, script: Script) -> Text:
    cost, norm = trace.settings.cost, trace.details["norm"]
    return script(
        "outcome.hard_margin" if cost is None else "outcome.soft_margin" if norm else "outcome.no_margin",
        width=numbers.number(2 / norm) if norm else "",
        vectors=script("outcome.support_vectors", count=len(trace.details["support_vectors"])),
        cost=rules.stated(symbol("C"), cost or 0, script.notation),
        result=result,
        data=data,
    )


def _usual_cost(traces: Iterable[Run], script: Script) -> Text:
    """Separable data gets that C only if the user asks for it."""
    is_usual = any(
        trace.method == "svm" and trace.settings.cost == USUAL_COST and not trace.separable for trace in traces
    )
    return script("outcome.usual_cost") if is_usual else Text.of("")


def _of_scheme(trace: SchemeTrace, subject: Text, result: Text, script: Script) -> Text:
    sentence = script(
        f"outcome.{trace.scheme}",
        method=subject,
        count=len(trace.parts),
        result=result,
        data=_about_data(trace, script),
    )
    if cut_short := sum(part.outcome == Outcome.STEP_LIMIT for part in trace.parts):
        sentence += script("outcome.parts_at_limit", count=cut_short)
    return sentence + _usual_cost(trace.parts, script)


def qualified(dataset: AnyDataset, script: Script, scheme: str = "machine") -> Text:
    """The words that say in what sense the data is separable or not, where that is not the plain one."""
    words = Text.of("")
    if isinstance(dataset, MultiDataset):
        words += script(f"outcome.by_{scheme}")
    if not dataset.has_bias:
        words += script("outcome.through_origin")
    if dataset.feature_map:
        words += script("outcome.when_mapped")
    return words


def _steps(trace: Recorded, count: int, script: Script) -> Text:
    return script(f"outcome_steps.{trace.method}", count=count)


def _result(mistakes: int, total: int, script: Script) -> Text:
    if total == 1:
        return script("outcome.misclassifies_one", count=mistakes)
    return script("outcome.misclassifies", count=mistakes, total=total)


def _about_data(trace: Recorded, script: Script) -> Text:
    """Nothing for a kernel, whose boundary is not flat."""
    scheme, first = (trace.scheme, trace.parts[0]) if isinstance(trace, SchemeTrace) else ("machine", trace)
    # A score of exactly 0 lets one class against the rest decide every sample although a part cannot be separated.
    if isinstance(first, KernelTrace) or not (trace.separable or trace.misclassified):
        return Text.of("")
    key = "not_separable" if not trace.separable else "separable" if trace.misclassified else "shown"
    return script(f"outcome.{key}", how=qualified(trace.dataset, script, scheme))


def _advice(trace: Recorded, script: Script) -> Text:
    with blas_threads(trace.dataset):
        found = remedy(trace)
    if found is None:
        return Text.of("")
    return script(
        "outcome.remedy_improves" if found.outcome == Outcome.STEP_LIMIT else "outcome.remedy_ends",
        changes=joined((_change(*change, script) for change in found.changes.items()), script("outcome.and")),
        steps=_steps(trace, found.updates, script),
        result=_result(found.mistakes, len(trace.dataset), script),
    )


def _change(name: str, value: Any, script: Script) -> Text:
    if value is None:
        return script("outcome.without", option=flag(name))
    return script("outcome.with", option=flag(name) if value is True else f"{flag(name)} {value}")
