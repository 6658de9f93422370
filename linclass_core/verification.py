"""Whether today's solver agrees with a saved trace."""

from dataclasses import dataclass

from linclass_core.driver import method_named, record_with
from linclass_core.errors import InputError
from linclass_core.trace import AnyTrace
from linclass_core.trace_format import agree, step_fields, summary


@dataclass(frozen=True)
class Difference:
    step: int | None
    """The first step that differs, or None where the steps agree and something else does not."""
    sentence: str


def verify(trace: AnyTrace) -> Difference | None:
    """Run the method again on the trace's data and settings. None if all agrees."""
    try:
        fresh = record_with(method_named(trace.method), trace.dataset, trace.settings)
    except InputError as error:
        return Difference(None, f"The solver refuses this run. {error}")
    for number, (saved, solved) in enumerate(zip(step_fields(trace), step_fields(fresh), strict=False)):
        for name, value in solved.items():
            if name in saved and not agree(saved[name], value):
                found = f"{name} is {_brief(saved[name])}, where the solver has {_brief(value)}"
                return Difference(number, f"The trace first differs at step {number}: its {found}.")
    if fresh.updates != trace.updates:
        number = min(fresh.updates, trace.updates) + 1
        found = f"it has {trace.updates:,} steps, where the solver takes {fresh.updates:,}"
        return Difference(number, f"The trace first differs at step {number}: {found}.")
    saved, solved = summary(trace), summary(fresh)
    solved["details"] = {name: value for name, value in solved["details"].items() if name in saved["details"]}
    for name in ("outcome", "weights", "details"):
        if not agree(saved[name], solved[name]):
            return Difference(None, f"The steps agree, but the solver has another value for {name}.")
    return None


def _brief(value: object) -> str:
    text = str(value.tolist() if hasattr(value, "tolist") else value)
    return text if len(text) <= 80 else text[:77] + "..."
