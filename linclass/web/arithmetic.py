"""The sums behind one step of a run, or behind its result."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from linclass.web.snapshot import Snapshot
from linclass.web.working import Line, Row, read_off
from linclass_core import AnyTrace, Trace
from linclass_core.analysis.least_squares import miss_before, squared_error
from linclass_core.analysis.perceptron import added
from linclass_core.kernel_trace import KernelTrace
from linclass_core.methods.perceptron import criterion
from linclass_core.numerics.arrays import Vector
from linclass_core.scheme_trace import SchemeTrace
from linclass_core.trace import MachineTrace
from linclass_scenes.stories.board import Board, StoryOptions
from linclass_scenes.stories.ho_kashyap.steps import worked_error, worked_raise
from linclass_scenes.stories.lms import size_lines
from linclass_scenes.stories.sums import Addition
from linclass_scenes.views.shot import SIDE
from linclass_scenes.words import formulas, numbers, rules
from linclass_scenes.words.arithmetic import as_printed
from linclass_scenes.words.notation import sample_symbol, symbol
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Math, Text, Tone
from linclass_scenes.words.weights import PrintedWeights

MOST_ENTRIES = 7
MOST_FUNCTIONS = 10


def caption(now: Snapshot, script: Script) -> Text:
    """What happened at this step, in one sentence."""
    trace, i = now.trace, now.corrected
    if isinstance(trace, SchemeTrace):
        return script("step.scheme", count=len(trace.parts))
    assert trace
    if now.step == 0:
        return script("step.start", count=int(now.wrong.sum()))
    if trace.method == "ho-kashyap" and isinstance(trace, Trace):
        return script("step.targets", count=int((trace.steps[now.step - 1].errors > 0).sum()))
    if i is None:
        return script("step.batch", count=len(trace.columns["corrected"][now.step]))
    return script("step.pull" if trace.method == "lms" else "step.correct", i=i + 1)


def arithmetic(now: Snapshot, script: Script) -> Iterator[Line]:
    trace = now.trace
    if isinstance(trace, Trace):
        yield from _one_function(now, trace, script)
    elif isinstance(trace, KernelTrace):
        yield from _kernel(now, trace, script)
    elif isinstance(trace, MachineTrace):
        yield from _machine(now, trace, script)
    elif isinstance(trace, SchemeTrace):
        yield from _scheme(now, trace, script)


def _one_function(now: Snapshot, trace: AnyTrace, script: Script) -> Iterator[Line]:
    if now.position and trace.method in STEPS:
        yield from STEPS[trace.method](Board(trace.method, trace, StoryOptions(script)), trace, now.step)
        return
    if trace.method in RULES:
        yield from RULES[trace.method](trace, script)
    dataset, notation = trace.dataset, script.notation
    weights = PrintedWeights.of(dataset, trace.path[now.step], notation)
    yield Row([weights.stated(notation.a(now.step if trace.updates else None), MOST_ENTRIES)], Tone.WEIGHTS)
    if now.position is None and dataset.dimension < MOST_ENTRIES:
        yield weights.function()
    if dataset.inputs.scaling:
        yield script("step.standardized")


def _perceptron_step(board: Board, trace: AnyTrace, k: int) -> Iterator[Line]:
    notation, settings, step = board.notation, trace.settings, trace.steps[k]
    a, y, name, tone = trace.path[k - 1], added(trace, k), board.math("Σ {y}"), Tone.TEXT
    if settings.rule == "batch":
        shortfall = criterion(trace.dataset, a, settings)
        yield rules.stated(rules.perceptron_criterion(settings, notation), shortfall, notation)
    else:
        (i,) = step.corrected
        label, score = trace.dataset.labels[i], trace.steps[k - 1].margins[i]
        name, tone, shown = notation.y(i), Tone.of_class(label), as_printed(np.dot, score, a, y)
        test = rules.perceptron_test(settings, notation, score=shown.result, margin=settings.margin)
        products = _products(*map(notation.ordered, shown.terms))
        yield board.math("{} {} {}", notation.score(notation.before(k), i), shown.sign, products)
        yield Row([board.math("{} {}", shown.sign, test)], Tone.MISTAKE)
    if settings.rule == "relaxation":
        yield rules.relaxed_size(settings, notation, step.size, score, float(y @ y))
        name = board.math("s{}", name)
    elif settings.rate != 1:
        name = board.math("{rho}{}", name)
    yield from read_off(Addition(board, SIDE, k, trace.path, name, step.size * y, tone).worked({}))


def _products(a: Vector, y: Vector) -> Math:
    """aᵀy term by term."""
    pairs = zip(a.tolist(), y.tolist(), strict=True)
    terms = [numbers.separated(map(numbers.factor, pair), " dot ", "·") for pair in pairs]
    return numbers.summed(numbers.abbreviated(terms, 4))


def _lms_step(board: Board, trace: AnyTrace, k: int) -> Iterator[Line]:
    (i,), dataset = trace.steps[k].corrected, trace.dataset
    size, work, value = size_lines(board, trace, k).values()
    yield from (size, board.math("{} {}", work, value))
    change = trace.steps[k].rate * miss_before(trace, k) * dataset.normalized[i]
    name, tone = board.math("s{}", board.notation.y(i)), Tone.of_class(dataset.labels[i])
    yield from read_off(Addition(board, SIDE, k, trace.path, name, change, tone).worked({}))


def _ho_kashyap_step(board: Board, trace: AnyTrace, k: int) -> Iterator[Line]:
    """With the sums for the target that rises most."""
    old, new, notation = trace.steps[k - 1], trace.steps[k], board.notation
    i = int(old.errors.argmax())
    grown, line = worked_raise(board, trace, k, i)
    yield worked_error(board, old, i)[1]
    yield board.math("{} {} {}", line, grown.sign, grown.result)
    yield board.math(formulas.REFIT)
    yield Row([board.printed(new.weights).stated(notation.a(k), MOST_ENTRIES)], Tone.WEIGHTS)


def _perceptron_rule(trace: AnyTrace, script: Script) -> Iterator[Line]:
    test = rules.perceptron_test(trace.settings, script.notation)
    yield script.notation.math("{}  ⟹  {}", test, rules.perceptron_update(trace.settings, script.notation))


def _lms_rule(trace: AnyTrace, script: Script) -> Iterator[Line]:
    yield script.notation.math(formulas.LMS)
    yield rules.lms_rate(trace.settings, script.notation)


def _ho_kashyap_rule(_: AnyTrace, script: Script) -> Iterator[Line]:
    yield script.notation.math(f"{formulas.ERRORS},  {formulas.RAISE}")
    yield script.notation.math(formulas.REFIT)


def _least_squares(trace: AnyTrace, script: Script) -> Iterator[Line]:
    math, error = script.notation.math, squared_error(trace.dataset, trace.weights, trace.steps[0].target_margins)
    yield math(formulas.LEAST_SQUARES)
    yield rules.stated(math(formulas.SQUARED_ERROR), error, script.notation)


def _fisher(trace: AnyTrace, script: Script) -> Iterator[Line]:
    math, details = script.notation.math, trace.details
    yield _stated_vector(math(formulas.DIFFERENCE), np.subtract(*details["means"]), script)
    yield _stated_vector(math(formulas.DIRECTION), np.array(details["direction"]), script)
    yield rules.stated(symbol("y", 0), details["thresholds"][trace.settings.threshold], script.notation)


def _support(trace: AnyTrace | KernelTrace, script: Script) -> Iterator[Line]:
    samples = numbers.abbreviated([sample_symbol(i) for i in trace.details["support_vectors"]], MOST_ENTRIES)
    yield script(
        "step.support", count=len(trace.details["support_vectors"]), list=numbers.separated(samples, ",", ", ")
    )
    if trace.details["norm"]:
        yield rules.stated(script.notation.math(formulas.WIDTH), 2 / trace.details["norm"], script.notation)
    if trace.settings.cost is not None:
        yield script("step.soft", value=trace.settings.cost)


def _stated_vector(name: Math, values: Vector, script: Script) -> Math:
    return script.notation.math("{} {} {}", name, numbers.equals(values), numbers.vector(values, MOST_ENTRIES))


def _kernel(now: Snapshot, trace: KernelTrace, script: Script) -> Iterator[Line]:
    notation, dataset, i = script.notation, trace.dataset, now.corrected
    if "support_vectors" in trace.details:
        yield notation.math(formulas.KERNEL_SUPPORTED, bias=symbol("b"))
        yield rules.kernel(trace.kernel, notation)
        yield from _support(trace, script)
        return
    yield rules.kernel(trace.kernel, notation)
    if i is None:
        yield notation.math(formulas.POTENTIAL)
    else:
        is_first, score = dataset.in_first[i], trace.scores_at(now.step - 1, dataset.samples[[i]])[0]
        stated = rules.stated(notation.math("g({})", sample_symbol(i)), score, notation)
        yield Row([notation.math("{} ≤ 0" if is_first else "{} ≥ 0", stated)], Tone.MISTAKE)
        sign = notation.math("+" if is_first else "−")
        yield notation.math(formulas.POTENTIAL_STEP, sign=sign, sample=sample_symbol(i))
    yield Row([_potentials(trace.weights_at(now.step)[1:], script)], Tone.WEIGHTS)


def _potentials(counts: Vector, script: Script) -> Math:
    """g(x) term by term."""
    math, terms = script.notation.math, list[Math]()
    for i in np.flatnonzero(counts).tolist():
        term = math("K(x, {})", sample_symbol(i))
        term = term if abs(counts[i]) == 1 else math("{}{}", abs(counts[i]), term)
        terms.append(math("− {}" if counts[i] < 0 else "+ {}" if terms else "{}", term))
    return math("g(x) = {}", numbers.separated(numbers.abbreviated(terms, 5), " ", " ") if terms else 0)


def _machine(now: Snapshot, trace: MachineTrace[Any, Any], script: Script) -> Iterator[Line]:
    notation, dataset, k, i = script.notation, trace.dataset, now.step, now.corrected
    names = [notation.a_of(label, k if trace.updates else None) for label in dataset.class_labels]
    if i is not None:
        y, own = notation.augmented(i), int(dataset.labels[i])
        scores = trace.classifier.scores(dataset.samples[[i]], trace.path[k - 1])[0]
        rival = max(trace.steps[k].offenders, key=lambda label: scores[label - 1])
        pair = (rules.stated(notation.g_of(label), scores[label - 1], notation) for label in (rival, own))
        yield _stated_vector(y, notation.ordered(dataset.vectors[i]), script)
        yield Row([notation.math("{}  ≥  {}", *pair)], Tone.MISTAKE)
        for label, change in enumerate(trace.steps[k].changes, 1):
            old, term = notation.a_of(label, notation.before(k)), notation.math("{}{}", abs(change), y)
            if change:
                names[label - 1] = notation.math(
                    "{} + {}" if change > 0 else "{} − {}", old, y if abs(change) == 1 else term
                )
    yield from _functions(names, PrintedWeights.rows(dataset, trace.path[k], notation), dataset.class_labels)


def _scheme(now: Snapshot, trace: SchemeTrace, script: Script) -> Iterator[Line]:
    notation, rows = script.notation, []
    for part in trace.parts[:MOST_FUNCTIONS]:
        if isinstance(part, KernelTrace):
            yield rules.kernel(part.kernel, notation)
            return
        weights = part.weights if now.position is None else part.path[min(now.step, part.updates)]
        rows.append(PrintedWeights.of(part.dataset, weights, notation))
    names = [symbol(notation.weights, notation.g_of(*contest).plain[1:]) for contest in trace.contests]
    yield from _functions(names, rows, [first for first, _ in trace.contests])
    if len(rows) < len(trace.parts):
        yield numbers.DOTS_DOWN


def _functions(names: list[Math], rows: list[PrintedWeights], labels: Sequence[int]) -> Iterator[Line]:
    for name, row, label in zip(names, rows, labels, strict=False):
        entries = numbers.abbreviated(row.notation.in_order([numbers.printed(value) for value in row.values]), 4)
        yield Row([row.notation.math("{} {}", name, row.sign), *entries], Tone.of_class(label))


STEPS: dict[str, Callable[[Board, AnyTrace, int], Iterator[Line]]] = {
    "perceptron": _perceptron_step,
    "lms": _lms_step,
    "ho-kashyap": _ho_kashyap_step,
}
RULES: dict[str, Callable[[AnyTrace, Script], Iterator[Line]]] = {
    "perceptron": _perceptron_rule,
    "lms": _lms_rule,
    "ho-kashyap": _ho_kashyap_rule,
    "pseudo-inverse": _least_squares,
    "fisher": _fisher,
    "svm": _support,
}
"""What stands beside the start and the result. A method that is not here shows its weights alone."""
