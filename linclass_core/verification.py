"""Whether today's solver agrees with a saved trace."""

from dataclasses import dataclass

from linclass_core.choices import solver_for
from linclass_core.driver import record_with
from linclass_core.errors import InputError
from linclass_core.scheme_trace import Recorded, SchemeTrace
from linclass_core.trace_format import agree, run_fields, step_fields


@dataclass(frozen=True)
class Difference:
    step: int | None
    """The first step that differs, or None where the steps agree and something else does not."""
    sentence: str


def verify(trace: Recorded) -> Difference | None:
    """Run the method again on the trace's data and settings. None if all agrees."""
    if isinstance(trace, SchemeTrace):
        for number, part in enumerate(trace.parts, 1):
            if first := verify(part):
                return Difference(first.step, f"Function {number}: {first.sentence}")
        return None
    try:
        fresh = record_with(solver_for(trace.method, trace.dataset), trace.dataset, trace.settings)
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
    saved, solved = run_fields(trace), run_fields(fresh)
    solved["details"] = {name: value for name, value in solved["details"].items() if name in saved["details"]}
    for name in ("outcome", "weights", "details"):
        if not agree(saved[name], solved[name]):
            return Difference(None, f"The steps agree, but the solver has another value for {name}.")
    return None


def _brief(value: object) -> str:
    text = str(value.tolist() if hasattr(value, "tolist") else value)
    return text if len(text) <= 80 else text[:77] + "..."
