"""A run's result in one sentence."""

import numpy as np

from linclass_core import Dataset, Outcome, Trace
from linclass_core.dataset import Scaling
from linclass_core.settings import most_steps
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Text


def outcome_sentence(trace: Trace, script: Script) -> Text:
    """What the run found, what is true of the data, and which option would help where one would."""
    wrong, total = trace.misclassified, len(trace.dataset)
    values = {
        "method": script(f"outcome.{trace.method}"),
        "steps": script("table.corrections" if trace.method == "perceptron" else "table.steps", count=trace.updates),
        "result": script("outcome.misclassifies", count=wrong, total=total),
        "data": script(f"outcome.{'not_separable' if not trace.separable else 'separable' if wrong else 'shown'}"),
        "step": trace.result_step,
        "count": trace.updates,
    }
    return script(f"outcome.{_kind(trace)}", advice=_advice(trace, script), **values)


def _kind(trace: Trace) -> str:
    if trace.outcome == Outcome.NOT_SEPARABLE:
        return "proved_not_separable"
    if trace.outcome == Outcome.CONVERGED:
        if trace.method in ("perceptron", "ho-kashyap"):
            return "converged" if trace.updates else "solved_at_once"
        return "settled" if trace.method == "lms" else "closed_form"
    if trace.settings.pocket:
        return "pocket"
    return "step_limit"


def _advice(trace: Trace, script: Script) -> Text:
    settings = trace.settings
    if trace.outcome != Outcome.STEP_LIMIT:
        return Text.of("")
    options = []
    if trace.method == "perceptron" and not trace.separable:
        options += ["--pocket"] * (not settings.pocket)
    else:
        # Ho-Kashyap takes the same steps in any units, and LMS at a constant rate circles however long it runs.
        circles = trace.method == "lms" and not settings.decay
        options += ["--standardize"] * (trace.method != "ho-kashyap" and _badly_scaled(trace.dataset))
        options += ["--stop separated"] * (trace.method == "ho-kashyap" and not trace.misclassified)
        if circles:
            options.append(script("outcome.default_rate").plain)
        elif settings.max_steps < most_steps(trace.dataset):
            options.append(script("outcome.more_steps").plain)
    if not options:
        return Text.of("")
    return script("outcome.advice", options=script("outcome.or").plain.join(options))


def _badly_scaled(dataset: Dataset) -> bool:
    """Whether some feature is far from the origin, or in a unit that dwarfs the bias's 1 or is dwarfed by it."""
    scaling = Scaling.of(dataset.samples)
    return bool(((np.abs(scaling.centre) > 2 * scaling.spread) | (np.abs(np.log(scaling.spread)) > np.log(3))).any())
