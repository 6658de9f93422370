"""Finding the procedure that explains a run with the least surprise.

There are too many to try them all. Most conventions can be found one at a time, since each row is judged from the one
before it. But no row fits until the order of the entries, the rule, the rate and any bug are all right, so those are
tried together, on the first rows alone.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from heapq import heappop, heappush
from itertools import product
from typing import Any

import numpy as np

from linclass_core.analysis.marking.by_sample import BATCH_RULES, BySample
from linclass_core.analysis.marking.following import FIRST_ROWS, Account, follow, misses_at_first
from linclass_core.analysis.marking.model import Model
from linclass_core.analysis.marking.procedure import FAULTS_OF_ORDER, SLIP, Procedure, arrangements, surprise

OPENING_ROWS = 24
"""The wide search is made on so many rows of a long run."""
MOST_SURPRISE = 13.0
"""Of a beginning that is worth a try: enough for a bug and three conventions."""
SECOND_CHANCES = 3
"""How many beginnings are pursued although one of their first rows does not fit."""
WIDEST_GAP = 1000
MOST_STEPS = 200_000
"""In a run that has rows for only some of its steps: between two rows, and in all."""


def explain(model: Model) -> Account:
    if len(model.written) <= OPENING_ROWS:
        return _best(model, _Search(model))
    return _Search(model).improved(follow(model, _best(model, _Search(model, OPENING_ROWS)).procedure))


def _best(model: Model, search: "_Search") -> Account:
    best = search.followed(model.given)
    if best.surprise == 0:
        return best
    doubtful: list[Procedure] = []
    for procedure in _beginnings(model):
        if search.surprise(procedure) >= best.surprise:
            break
        # A row for many steps is slow to follow, and not what this is if most rows are one step each.
        if procedure.rows != "steps" and 2 * len(best.misses) < min(len(model.written), FIRST_ROWS):
            continue
        most = 2 if len(doubtful) < SECOND_CHANCES and search.surprise(procedure) < SLIP else 1
        misses = misses_at_first(model, _loosened(model, procedure), most)
        if misses == 0 or (misses < most and procedure == model.given):
            best = search.pursued(procedure, best)
        elif misses < most:
            doubtful.append(procedure)
        # So many rows do not all fit by chance.
        if not best.misses and not best.procedure.fault and len(model.written) >= FIRST_ROWS:
            return best
    for procedure in dict.fromkeys([model.given, *doubtful]):
        best = search.pursued(procedure, best)
    return best


class _Search:
    def __init__(self, model: Model, rows: int | None = None) -> None:
        self._model, self._rows = model, rows
        self._improved: set[Procedure] = set()
        self._at_least: dict[Procedure, float] = {}
        """What is known of the surprise of each procedure that was tried."""

    def surprise(self, procedure: Procedure) -> float:
        return surprise(procedure, self._model.given, self._model.stated)

    def followed(self, procedure: Procedure) -> Account:
        return follow(self._model, procedure, rows=self._rows)

    def better(self, procedure: Procedure, than: Account) -> Account:
        if max(self.surprise(procedure), self._at_least.get(procedure, 0)) >= than.surprise - 1e-9:
            return than
        account = follow(self._model, procedure, than.surprise, self._rows)
        self._at_least[procedure] = account.surprise
        return account if account.surprise < than.surprise - 1e-9 else than

    def improved(self, best: Account) -> Account:
        """The best account that single changes lead to."""
        while best.surprise > 0 and best.procedure not in self._improved:
            self._improved.add(best.procedure)
            for neighbour in _neighbours(self._model, best.procedure):
                best = self.better(neighbour, best)
        return best

    def pursued(self, procedure: Procedure, best: Account) -> Account:
        if self.surprise(procedure) >= best.surprise:
            return best
        plain = best if procedure == best.procedure else self.followed(procedure)
        account = self.improved(self.better(_loosened(self._model, procedure), plain))
        return account if account.surprise < best.surprise - 1e-9 else best


def _loosened(model: Model, procedure: Procedure) -> Procedure:
    """In any order, which fits whatever order the student has."""
    is_bound = procedure.rule in BATCH_RULES or procedure.rows != "steps" or procedure.fault in FAULTS_OF_ORDER
    return replace(procedure, order="any") if isinstance(model, BySample) and not is_bound else procedure


def _choices(model: Model, procedure: Procedure) -> dict[str, list[Any]]:
    written = model.written
    values, numbers = written.weights.values, written.numbers
    gaps = np.diff(numbers, prepend=0) if numbers is not None else np.zeros(1)
    is_last_known = len(values) > 2 and (values[-1] == values[:-1]).all(axis=1).any()
    own_start = ["written", "unknown"] if isinstance(model, BySample) else ["written"]
    if len(written) <= 1:
        own_start = []
    may_echo = is_last_known and (written.repeats is None or getattr(model.settings, "pocket", False))
    may_be_numbered = 1 < gaps.max() <= WIDEST_GAP and gaps.min() >= 0 and gaps.sum() <= MOST_STEPS
    shared: dict[str, list[Any]] = {
        "has_start": [True, False],
        "carried": [True] if written.is_rounded else [],
        "echo": [True] if may_echo else [],
        "rows": ["numbered"] if may_be_numbered else [],
        "bias_last": [True, False],
        "swapped": [True] if values.shape[1] == model.size else [],
        "threshold": [True] if model.dataset.has_bias else [],
        "start": ["zeros", "ones", *([] if _has_usual_start(model, procedure) else own_start)],
        "fault": list(model.faults),
    }
    own = model.choices(procedure)
    return {name: [*shared.get(name, []), *own.get(name, []), getattr(model.given, name)] for name in shared | own}


def _has_usual_start(model: Model, procedure: Procedure) -> bool:
    return model.rows(procedure).fits(0, model.start(replace(procedure, start="given")).weights)


def _changed(procedure: Procedure, **changes: Any) -> Procedure:
    changed = replace(procedure, **changes)
    return replace(changed, has_start=True) if changed.start in ("written", "unknown") else changed


def _neighbours(model: Model, procedure: Procedure) -> Iterator[Procedure]:
    for name, values in _choices(model, procedure).items():
        for value in values if name != "rows" else [model.given.rows]:
            yield _changed(procedure, **{name: value})
            if name in ("start", "targets"):
                yield _changed(procedure, **{name: value, "has_start": not procedure.has_start})
            # A bug, or a free order, can stand in for something plainer that it hides.
            if name in ("order", "ties", "carried", "inverse") and procedure.fault:
                yield _changed(procedure, **{name: value, "fault": ""})
            if name in ("ties", "fault", "start") and procedure.order == "any":
                yield _changed(procedure, **{name: value, "order": model.given.order})


def _beginnings(model: Model) -> Iterator[Procedure]:
    """The least surprising first. Each is worked out only when it is due."""
    given, usual = model.given, _choices(model, model.given)
    forms = [{name: value} for name in ("rule", "rivals", "rows") for value in usual.get(name, [])]
    arranged = arrangements(given, swapped=True in usual["swapped"], threshold=True in usual["threshold"])

    def with_rates(each: Procedure) -> Iterable[Procedure]:
        return (replace(each, rate=rate) for rate in [each.rate, *model.choices(each)["rate"]])

    def with_faults(each: Procedure) -> Iterable[Procedure]:
        return [each, *(replace(each, fault=fault) for fault in model.faults if each.rows == "steps")]

    stages: list[Callable[[Procedure], Iterable[Procedure]]] = [partial(_openings, model), with_rates, with_faults]
    waiting: list[tuple[float, int, int, Procedure]] = []
    seen: set[tuple[int, Procedure]] = set()

    def add(procedures: Iterable[Procedure], stage: int) -> None:
        for each in procedures:
            if (stage, each) not in seen:
                seen.add((stage, each))
                heappush(waiting, (surprise(each, given, model.stated), len(seen), stage, each))

    add([given], len(stages))
    add((replace(each, **form) for each, form in product(arranged, forms)), 0)
    while waiting and waiting[0][0] < MOST_SURPRISE:
        _, _, stage, procedure = heappop(waiting)
        if stage == len(stages):
            yield procedure
        else:
            add(stages[stage](procedure), stage + 1)


def _openings(model: Model, procedure: Procedure) -> Iterator[Procedure]:
    """With each start and each set of targets that the first row suggests."""
    yield model.opened(procedure)
    if _has_usual_start(model, procedure):
        return
    if isinstance(model, BySample):
        ones = model.opened(replace(procedure, start="ones"))
        yield ones
        if not ones.has_start and len(model.written) > 1:
            yield _changed(procedure, start="written")
    else:
        for targets in model.choices(procedure)["targets"]:
            if _has_usual_start(model, other := replace(procedure, targets=targets, has_start=True)):
                yield other
