"""Ho-Kashyap's working: the pseudo-inverse, then b, a and e at every step."""

from collections.abc import Iterator

import numpy as np

from linclass.solutions.document import Block, Equation, Table
from linclass.solutions.workings.pseudo_inverse import inversion, pseudo_inverse_matrix, targets
from linclass.solutions.writer import Writer, cell
from linclass_core import AnyTrace, Outcome
from linclass_core.analysis.least_squares import normal_equations
from linclass_core.numerics.arrays import Vector
from linclass_core.numerics.pseudo_inverse import scaled_pinv
from linclass_core.steps import TargetStep
from linclass_scenes.words import formulas
from linclass_scenes.words.text import Text, listed

MOST_REPLAYED = 20_000_000
"""b at step k costs k × samples to replay. Past this, the table makes do with the weights and margins."""


def working(trace: AnyTrace, write: Writer) -> Iterator[Block]:
    dataset, inverse = trace.dataset, scaled_pinv(trace.dataset)
    yield from rule(trace, write)
    YtY, _ = normal_equations(write.notation.ordered(dataset.normalized), trace.steps[0].target_margins)
    yield from inversion(YtY, inverse, write)
    yield Equation([write.math("{Y}⁺"), *write.matrix(pseudo_inverse_matrix(inverse, write))])
    if len(dataset) <= (write.most_entries if write.full else 6):
        yield _whole_steps(trace, write)
    else:
        yield _step_summaries(trace, write)
        yield write("by_sample")
        yield _by_sample(trace, write)
    if trace.outcome == Outcome.NOT_SEPARABLE:
        is_exact = _replayable(trace, trace.updates) and trace.steps[-1].errors.max() <= 0
        yield write("stuck" if is_exact else "nearly_stuck", last=write.notation.e(trace.updates))


def rule(trace: AnyTrace, write: Writer) -> Iterator[Text]:
    settings, notation = trace.settings, write.notation
    start = write.formula(formulas.LEAST_SQUARES, a=notation.a(0), b=notation.b(0))
    if settings.start:
        start = write.stated_weights(trace, 0)
    yield write("start", values=listed([targets(trace, write, 0), start, write.stated(notation.eta, settings.rate)]))
    yield write(
        "ho_kashyap_rule",
        error=write.math(formulas.ERRORS),
        raised=write.math(formulas.RAISE),
        solved=write.math(formulas.REFIT),
    )
    solved = write.formula(formulas.SOLUTION)
    if settings.stop == "tolerance":
        solved = write("and", one=solved, other=write.math("max |{e}ᵢ| < {}", settings.tolerance))
    yield write("ho_kashyap_stop", solved=solved, stuck=write.math("{e} ≤ 0"), nonzero=write.math("{e} ≠ 0"))


def _replayable(trace: AnyTrace, step: int) -> bool:
    return step * len(trace.dataset) <= MOST_REPLAYED


def _errors(step: TargetStep) -> Vector:
    """Without the rounding that subtracting b brings out, which would make 0.0078125 look like a long decimal."""
    decimals = 13 - int(np.log10(step.target_margins.max()))
    return np.where(np.abs(step.errors) > 10.0 ** (6 - decimals), step.errors.round(decimals), step.errors)


def _whole_steps(trace: AnyTrace, write: Writer) -> Table:
    """With few samples, a row has room for all of b and e."""

    def row(k: int) -> list[Text]:
        step = trace.steps[k]
        b, margins, e = (write.vector(values).text for values in (step.target_margins, step.margins, _errors(step)))
        return [write.step(k), b, write.weights(trace.dataset, step.weights), margins, e]

    notation, most = write.notation, min(write.most_rows, 300_000 // len(trace.dataset))
    header = [write.math("k"), notation.b("k"), notation.a("k"), write.math("{Ya}(k)"), notation.e("k")]
    return Table([name.text for name in header], list(write.excerpt(len(trace.path), row, "steps", most)), "rllll")


def _step_summaries(trace: AnyTrace, write: Writer) -> Table:
    with_errors = _replayable(trace, trace.updates)

    def row(k: int) -> list[Text]:
        margins = trace.dataset.margins(trace.path[k])
        values = [int((margins <= 0).sum()), margins.min()]
        if with_errors:
            e = _errors(trace.steps[k])
            values += [e.min(), e.max(), np.linalg.norm(e)]
        return [write.step(k), write.weights(trace.dataset, trace.path[k]), *map(cell, values)]

    names = ["min {score}", "min {e}ᵢ", "max {e}ᵢ", "‖{e}‖"] if with_errors else ["min {score}"]
    header = [write.formula("k"), write.notation.a("k").text, write("misclassified"), *map(write.formula, names)]
    return Table(header, list(write.excerpt(len(trace.path), row, "steps")), "rlr" + "r" * len(names))


def _by_sample(trace: AnyTrace, write: Writer) -> Table:
    """b and e in columns, for the first steps and the last."""
    steps = [k for k in sorted({0, 1, 2, trace.updates}) if k <= trace.updates and _replayable(trace, k)]
    columns = [column for k in steps for column in (trace.steps[k].target_margins, _errors(trace.steps[k]))]
    names = [name.text for k in steps for name in (write.notation.b(k), write.notation.e(k))]
    rows = write.excerpt(len(trace.dataset), lambda i: [cell(i + 1), *(cell(c[i]) for c in columns)], "samples")
    return Table([write("sample"), *names], list(rows), "r" * (1 + len(names)))
