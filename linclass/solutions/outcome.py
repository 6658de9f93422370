"""A run's result in one sentence."""

from typing import Any

from linclass_core import METHODS, AnyTrace, Outcome
from linclass_core.analysis.advice import remedy
from linclass_core.analysis.progress import divergence, separating_step
from linclass_core.options import flag
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Text, joined


def outcome_sentence(trace: AnyTrace, script: Script) -> Text:
    """What the run found, with its count of mistakes; what is true of the data; and what was found to help."""
    method, mistakes = METHODS[trace.method], trace.misclassified
    separated = separating_step(trace) if method.seeks_solution and not mistakes else None
    growth = divergence(trace)
    if trace.outcome == Outcome.CONVERGED:
        key = f"outcome_converged.{trace.method}"
    elif trace.outcome == Outcome.NOT_SEPARABLE:
        key = "outcome.proved_not_separable"
    elif growth:
        key = "outcome.diverges"
    elif separated is not None:
        key = "outcome.separated_before_limit"
    elif trace.steps.columns["pocket"][trace.updates] is not None:
        key = "outcome.pocket"
    else:
        key = "outcome.step_limit"
    sentence = script(
        key,
        method=script(f"outcome_subject.{trace.method}"),
        count=trace.updates,
        steps=_steps(trace, trace.updates, script),
        result=_result(trace, mistakes, script),
        data=_about_data(trace, script),
        step=trace.result_step,
        separated=separated,
        growth=f"{growth or 1:.6g}",
    )
    return sentence + _advice(trace, script)


def _steps(trace: AnyTrace, count: int, script: Script) -> Text:
    return script(f"outcome_steps.{trace.method}", count=count)


def _result(trace: AnyTrace, mistakes: int, script: Script) -> Text:
    return script("outcome.misclassifies", count=mistakes, total=len(trace.dataset))


def _about_data(trace: AnyTrace, script: Script) -> Text:
    if not trace.separable:
        return script("outcome.not_separable")
    return script("outcome.separable" if trace.misclassified else "outcome.shown")


def _advice(trace: AnyTrace, script: Script) -> Text:
    found = remedy(trace)
    if found is None:
        return Text.of("")
    return script(
        "outcome.remedy_improves" if found.outcome == Outcome.STEP_LIMIT else "outcome.remedy_ends",
        changes=joined((_change(*change, script) for change in found.changes.items()), script("outcome.and")),
        steps=_steps(trace, found.updates, script),
        result=_result(trace, found.mistakes, script),
    )


def _change(name: str, value: Any, script: Script) -> Text:
    if value is None:
        return script("outcome.without", option=flag(name))
    return script("outcome.with", option=flag(name) if value is True else f"{flag(name)} {value}")
