"""Ho-Kashyap's working: the pseudo-inverse, then b, a and e at every step."""

from collections.abc import Iterator

import numpy as np

from linclass.tables.data import listed
from linclass.tables.document import Block, Equation, Table
from linclass.tables.least_squares import inversion, pseudo_inverse_matrix, targets
from linclass.tables.writer import Writer, cell
from linclass_core import Outcome, Trace
from linclass_core.arrays import Vector
from linclass_core.linear_algebra import scaled_pinv
from linclass_scenes.words.text import Text

MOST_REPLAYED = 20_000_000
"""b at step k costs k × samples to replay. Past this, the table makes do with the weights and margins."""


def working(trace: Trace, write: Writer) -> Iterator[Block]:
    dataset, inverse = trace.dataset, scaled_pinv(trace.dataset)
    yield from rule(trace, write)
    yield from inversion(dataset, inverse, write)
    yield Equation([write.math("{Y}⁺"), *write.matrix(pseudo_inverse_matrix(inverse, write))])
    if len(dataset) <= (write.most_entries if write.full else 6):
        yield _whole_steps(trace, write)
    else:
        yield _step_summaries(trace, write)
        yield write("by_sample")
        yield _by_sample(trace, write)
    if trace.outcome == Outcome.NOT_SEPARABLE:
        is_exact = _replayable(trace, trace.updates) and _b_and_e(trace, trace.updates)[1].max() <= 0
        yield write("stuck" if is_exact else "nearly_stuck", last=write.notation.e(trace.updates))


def rule(trace: Trace, write: Writer) -> Iterator[Text]:
    settings, notation = trace.settings, write.notation
    start = write.formula("{} = {Y}⁺{}", notation.a(0), notation.b(0))
    if settings.start:
        start = write.stated_weights(0, trace.path[0])
    yield write("start", values=listed([targets(trace, write, 0), start, write.stated(notation.eta, settings.rate)]))
    yield write(
        "ho_kashyap_rule",
        error=write.math("{e} = {Ya} − {b}"),
        raised=write.math("{b} ← {b} + {eta}({e} + |{e}|)"),
        solved=write.math("{a} ← {Y}⁺{b}"),
    )
    solved = write.formula("{Ya} > 0")
    if settings.stop == "tolerance":
        solved = write("and", one=solved, other=write.math("max |{e}ᵢ| < {}", settings.tolerance))
    yield write("ho_kashyap_stop", solved=solved, stuck=write.math("{e} ≤ 0"), nonzero=write.math("{e} ≠ 0"))


def _replayable(trace: Trace, step: int) -> bool:
    return step * len(trace.dataset) <= MOST_REPLAYED


def _b_and_e(trace: Trace, step: int) -> tuple[Vector, Vector]:
    snapshot = trace.steps[step]
    b, e = snapshot.target_margins, snapshot.errors
    assert b is not None and e is not None
    return b, e


def _whole_steps(trace: Trace, write: Writer) -> Table:
    """With few samples, a row has room for all of b and e."""

    def row(k: int) -> list[Text]:
        b, e = _b_and_e(trace, k)
        vectors = write.vector(b), write.weights(trace.path[k]), write.vector(trace.steps[k].margins), write.vector(e)
        return [cell(k), *(vector.text for vector in vectors)]

    notation, most = write.notation, min(write.most_rows, 300_000 // len(trace.dataset))
    header = [write.math("k"), notation.b("k"), notation.a("k"), write.math("{Ya}(k)"), notation.e("k")]
    return Table([name.text for name in header], list(write.excerpt(len(trace.path), row, "steps", most)), "rllll")


def _step_summaries(trace: Trace, write: Writer) -> Table:
    with_errors = _replayable(trace, trace.updates)

    def row(k: int) -> list[Text]:
        margins = trace.steps[k].margins
        values = [int((margins <= 0).sum()), margins.min()]
        if with_errors:
            e = _b_and_e(trace, k)[1]
            values += [e.min(), e.max(), np.linalg.norm(e)]
        return [cell(k), write.weights(trace.path[k]).text, *map(cell, values)]

    formulas = ["min {score}", *["min {e}ᵢ", "max {e}ᵢ", "‖{e}‖"] * with_errors]
    header = [write.formula("k"), write.notation.a("k").text, write("misclassified"), *map(write.formula, formulas)]
    return Table(header, list(write.excerpt(len(trace.path), row, "steps")), "rlr" + "r" * len(formulas))


def _by_sample(trace: Trace, write: Writer) -> Table:
    """b and e in columns, for the first steps and the last."""
    steps = [k for k in sorted({0, 1, 2, trace.updates}) if k <= trace.updates and _replayable(trace, k)]
    columns = [column for k in steps for column in _b_and_e(trace, k)]
    names = [name.text for k in steps for name in (write.notation.b(k), write.notation.e(k))]
    rows = write.excerpt(len(trace.dataset), lambda i: [cell(i + 1), *(cell(c[i]) for c in columns)], "samples")
    return Table([write("sample"), *names], list(rows), "r" * (1 + len(names)))
