"""Following a student's rows by one procedure."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

import numpy as np

from linclass_core.analysis.marking.by_sample import BySample
from linclass_core.analysis.marking.model import Convention, Model, State
from linclass_core.analysis.marking.procedure import (
    CONVENTION,
    SLIP,
    WRONG_END,
    WRONG_END_WITH_FAULT,
    Procedure,
    surprise,
)

MOST_SLIPS = 4
"""After so many, a procedure is taken to explain nothing more."""
FIRST_ROWS = 6


@dataclass(frozen=True, eq=False)
class Miss:
    """A row that does not follow, or an end that is out of place."""

    kind: str
    """One of "row", "early" and "late"."""
    step: int
    row: int
    before: State | None
    expected: State | None
    """None where the run should have ended."""


@dataclass(eq=False)
class Account:
    """What one procedure makes of the rows."""

    procedure: Procedure
    surprise: float
    last: State
    misses: list[Miss] = field(default_factory=list)
    stop: Convention | None = None


def follow(model: Model, procedure: Procedure, most: float = np.inf, rows: int | None = None) -> Account:
    """Each row is judged from the student's row before it. The work ends once the surprise reaches `most`.

    With `rows`, only so many are followed, and the end is not judged.
    """
    state, count = model.start(procedure), rows or len(model.written) - procedure.echo
    account = Account(procedure, surprise(procedure, model.given, model.stated) + _odd_start(model, procedure), state)
    recent, overrun = deque([state], maxlen=3), None
    for row, (state, miss) in enumerate(islice(_walk(model, procedure, account.last), count)):
        before, account.last = account.last, state
        if not overrun and (row or not procedure.has_start) and _is_over(model, procedure, before):
            overrun = Miss("late", before.step + 1, row, before, None)
        recent.append(state)
        account.surprise += state.surprise
        account.misses += [miss] if miss else []
        if len(account.misses) == MOST_SLIPS:
            account.surprise += SLIP * (count - row - 1)
        if len(account.misses) == MOST_SLIPS or account.surprise >= most:
            break
    else:
        if not rows:
            _judge_end(model, account, list(dict.fromkeys(recent)), overrun)
    account.misses.sort(key=lambda miss: (miss.row, miss.kind != "late"))
    return account


def misses_at_first(model: Model, procedure: Procedure, most: int) -> int:
    """How many of the first rows do not follow, up to `most`. It is a quick test of whether to look further."""
    first = islice(_walk(model, procedure, model.start(procedure)), FIRST_ROWS)
    return len(list(islice((miss for _, miss in first if miss), most)))


def _walk(model: Model, procedure: Procedure, state: State) -> Iterator[tuple[State, Miss | None]]:
    """For each row, where the student then is, and what is wrong with it."""
    meant = None
    for row in range(len(model.written)):
        is_start = row == 0 and procedure.has_start
        if is_start:
            reached, expected = _open(model, procedure, state)
        else:
            reached, expected = _reach(model, procedure, state, row)
        # A slip of the pen is not carried on.
        if meant and not reached:
            reached, _ = _reach(model, procedure, meant, row)
        miss = None if reached else Miss("row", state.step + (not is_start), row, None if is_start else state, expected)
        state, meant = reached or _after_slip(model, procedure, state, expected, row), None if reached else expected
        yield state, miss


def _odd_start(model: Model, procedure: Procedure) -> float:
    """A first row that is nearly what it should be is a slip, not a start of the student's own."""
    numbers, by_sample = model.written.numbers, isinstance(model, BySample)
    if procedure.start not in ("written", "unknown"):
        return 0.0
    if by_sample and numbers is not None and numbers[0] == 0 and procedure.start == "written":
        return 0.0
    for plain in replace(procedure, start="given"), model.given:
        usual, rows = model.start(plain), model.rows(plain)
        usual = next(model.steps(plain, usual, 0), usual) if by_sample else usual
        if np.count_nonzero(~rows.agrees(0, np.copysign(usual.weights, rows.values[0]))) <= 1:
            return SLIP
    return 0.0


def _is_over(model: Model, procedure: Procedure, state: State) -> bool:
    at_limit = "max_steps" in model.stated and state.step >= model.settings.max_steps
    return at_limit or (model.can_overrun and model.stops(procedure, state))


def _open(model: Model, procedure: Procedure, start: State) -> tuple[State | None, State | None]:
    return start if model.fits(procedure, start, 0) else None, start


def _reach(model: Model, procedure: Procedure, state: State, row: int) -> tuple[State | None, State | None]:
    """The state that the row shows, if the procedure leads there, and the state that it plainly leads to."""
    expected = None
    for rounds in (True, False) if procedure.carried and row else (False,):
        now = state
        # A small step may leave the rounded weights as they were, so it hides among the repeated rows.
        for _ in range(_repeats(model, row - 1) + 1):
            now = model.as_written(procedure, now, row - 1) if rounds else now
            plainest = None
            for after in _rows_after(model, procedure, now, row):
                if model.fits(procedure, after, row):
                    return after, after
                plainest = plainest or after
            if not (plainest and _repeats(model, row - 1) and model.fits(procedure, plainest, row - 1)):
                expected = expected or plainest
                break
            now = plainest
        expected = expected or plainest
    return None, expected


def _repeats(model: Model, row: int) -> int:
    return 0 if model.written.repeats is None or row < 0 else int(model.written.repeats[row])


def _rows_after(model: Model, procedure: Procedure, state: State, row: int) -> Iterator[State]:
    if procedure.rows == "steps":
        yield from model.steps(procedure, state, row)
        return
    numbers, first = model.written.numbers, next(model.steps(procedure, state, row), None)
    if first is None:
        return
    steps = len(model.dataset)
    if procedure.rows == "numbered" and numbers is not None:
        steps = int(numbers[row] - (numbers[row - 1] if row else 0))
    reached = first
    for _ in range(steps - 1):
        after = next(model.steps(procedure, reached, row), None)
        if after is None or (procedure.rows == "passes" and after.passes != first.passes):
            break
        reached = after
    yield reached


def _after_slip(model: Model, procedure: Procedure, state: State, expected: State | None, row: int) -> State:
    """Where the student goes on from, with the surprise of getting there."""
    is_single = expected is not None and expected is not state and len(expected.samples) == 1
    if isinstance(model, BySample) and is_single and procedure.order != "any":
        is_due = model.due(procedure, state.weights, model.everyone)[1]
        for other in model.nearest(procedure, state, row, is_due):
            if model.fits(procedure, other, row):
                # To overlook a mistake is likelier than to take any order, if an order was asked for.
                if procedure.order not in (model.given.order, "restart"):
                    return replace(other, surprise=2 * SLIP)
                return replace(other, surprise=5.0 if "order" in model.stated else 8.0)
    after = expected or replace(state, step=state.step + 1)
    position = after.position if expected is state or procedure.rows != "steps" else None
    return replace(model.as_written(procedure, after, row), position=position, surprise=SLIP)


def _judge_end(model: Model, account: Account, recent: list[State], overrun: Miss | None) -> None:
    procedure, state, row = account.procedure, account.last, len(model.written) - account.procedure.echo - 1
    limit, has_limit = model.settings.max_steps, "max_steps" in model.stated
    for _ in range(_repeats(model, row)):
        after = next(_rows_after(model, procedure, state, row), None)
        if after is None or not model.fits(procedure, after, row) or _is_over(model, procedure, state):
            break
        state = account.last = recent[-1] = after
    if has_limit and state.step > limit:
        overrun = overrun or Miss("late", limit + 1, row, state, None)
    ends = [state, model.as_written(procedure, state, row)] if procedure.carried else [state]
    may_stop = state.step == limit or (model.is_endless and not has_limit and state.step > 0)
    if not overrun and (may_stop or any(model.stops(procedure, end) for end in ends)):
        return
    # Of a run with gaps, the last step need not be in the file.
    if procedure.rows == "numbered" and not (overrun and has_limit):
        is_solution = not model.dataset.mistakes(state.weights.reshape(model.trace.weights.shape))
        if is_solution or not model.trace.separable:
            return
    if not (has_limit and state.step > limit):
        account.stop = model.other_stop(procedure, recent)
    if account.stop:
        account.surprise += CONVENTION
        return
    account.surprise += WRONG_END_WITH_FAULT if procedure.fault else WRONG_END
    after = next(model.steps(procedure, state, row), None)
    account.misses.append(overrun or Miss("early", state.step + 1, row + 1, state, after))
