"""What to do about a run that reached its limit. Every remedy is tried before it is offered."""

from dataclasses import dataclass, replace
from typing import Any

from linclass_core.analysis.presentations import Stepped
from linclass_core.choices import solver_for
from linclass_core.driver import result_of
from linclass_core.errors import InputError
from linclass_core.method import Outcome
from linclass_core.scheme_trace import Recorded, SchemeTrace


@dataclass(frozen=True)
class Remedy:
    changes: dict[str, Any]
    """Options by name, `standardize` among them. None leaves one out."""
    outcome: Outcome
    updates: int
    mistakes: int


def remedy(trace: Recorded) -> Remedy | None:
    """The first change under which the run ends by itself; else the one that leaves fewest mistakes, if fewer."""
    if trace.outcome != Outcome.STEP_LIMIT or isinstance(trace, SchemeTrace):
        return None
    best = None
    for changes in solver_for(trace.method, trace.dataset).remedies(trace.dataset, trace.settings):
        tried = _try(trace, changes)
        if tried and tried.outcome != Outcome.STEP_LIMIT:
            return tried
        # More steps that still do not suffice are no remedy, wherever the weights happen to be by then.
        if tried and "max_steps" not in changes and tried.mistakes < (best.mistakes if best else trace.misclassified):
            best = tried
    return best


def _try(trace: Stepped, changes: dict[str, Any]) -> Remedy | None:
    options, dataset = trace.settings.as_given() | changes, trace.dataset
    if options.pop("standardize", False):
        if dataset.inputs.scaling or not dataset.has_bias:  # Without a bias, a new origin is a new problem.
            return None
        dataset = dataset.standardized()
    try:
        result = result_of(trace.method, dataset, options)
    except InputError:
        return None
    if "max_steps" in changes:
        changes = changes | {"max_steps": result.updates}
    wrong = replace(trace.classifier, dataset=dataset).wrong(result.weights)
    return Remedy(changes, result.outcome, result.updates, int(wrong.sum()))
