"""What a result makes of samples: their scores and decisions, the errors, and the confusion matrix."""

from collections.abc import Iterator

import numpy as np

from linclass.solutions.data import class_cell, class_header
from linclass.solutions.document import BLANK, Block, Heading, Table
from linclass.solutions.functions import function_names
from linclass.solutions.writer import Writer, cell
from linclass_core import MachineTrace, Recorded, SchemeTrace, Trace
from linclass_core.data.limits import MAX_CLASSES
from linclass_core.decisions import Decisions, Marked
from linclass_core.numerics.arrays import Matrix, Vector
from linclass_core.numerics.digits import USUAL_DIGITS, as_decimal
from linclass_core.numerics.kernels import TINY
from linclass_core.schemes import UNDECIDED
from linclass_scenes.words import formulas, numbers
from linclass_scenes.words.text import Math, Text


def score_names(trace: Recorded, write: Writer) -> list[Text]:
    return [write.formula("{}(x)", name) for name in function_names(trace, write)]


def score_cell(score: float) -> Text:
    """A Gaussian far from its centre is too small for a float, which keeps only its sign."""
    if 0 < abs(score) <= TINY:
        return Math("0^+", "0⁺").text if score > 0 else Math("0^-", "0⁻").text
    return cell(score)


def score_cells(trace: Recorded, scores: Vector) -> list[Text]:
    """A machine's scores get the digits that it takes to tell which is larger."""
    values = np.atleast_1d(scores).tolist()
    if not isinstance(trace, MachineTrace):
        return [score_cell(value) for value in values]
    distinct = len({f"{value:.12e}" for value in values})
    enough = (n for n in range(USUAL_DIGITS, 14) if len({as_decimal(value, n) for value in values}) >= distinct)
    digits = next(enough, USUAL_DIGITS)
    return [cell(value, digits) for value in values]


def rule(trace: Recorded, write: Writer) -> Text:
    if not isinstance(trace, MachineTrace | SchemeTrace):
        return write("decide_two", positive=write.math("g(x) > 0"), negative=write.math("g(x) < 0"))
    mirrored = write.math(formulas.MIRRORED)
    return write(f"decide_{trace.scheme}", wins=write.math(formulas.WINS[trace.scheme]), mirrored=mirrored)


def training_table(trace: Recorded, write: Writer) -> Iterator[Block]:
    yield rule(trace, write)
    yield _table(trace, trace.training, write, points={})


def errors(trace: Recorded, write: Writer) -> Iterator[Block]:
    """For several classes, or beside a test set."""
    test = trace.test
    if not len(trace.dataset) or not (test or isinstance(trace, MachineTrace | SchemeTrace)):
        return
    if test or trace.misclassified:
        yield Heading(write("training_errors"))
        yield from _errors(trace, trace.training, write)
    if test:
        yield Heading(write("test_set"))
        yield rule(trace, write)
        yield _table(trace, test, write, _points(trace, test, write))
        yield from _errors(trace, test, write)


def queries(trace: Recorded, write: Writer) -> Iterator[Block]:
    if asked := trace.queries:
        yield Heading(write("queries"))
        yield rule(trace, write)
        yield _table(trace, asked, write, _points(trace, asked, write))


def _errors(trace: Recorded, marked: Marked, write: Writer) -> Iterator[Block]:
    dataset, total, count = trace.dataset, len(marked.labels), marked.misclassified
    rate = write.formula("{}/{} {} {}%", count, total, numbers.equals(100 * count / total), 100 * count / total)
    yield write("error_rate", count=count, rate=rate, total=total, samples=write.numbered(np.flatnonzero(marked.wrong)))
    yield write("confusion")
    confusion, names = marked.confusion, [write.script.class_name(label) for label in dataset.class_labels]
    columns = [*names, write("undecided")][: len(names) + confusion[:, -1].any()]
    rows = [[name, *map(cell, row[: len(columns)])] for name, row in zip(names, confusion.tolist(), strict=True)]
    yield Table([BLANK, *columns], rows, "l" + "r" * len(columns))


def _points(trace: Recorded, decisions: Decisions, write: Writer) -> dict[Text, Matrix]:
    """New samples as they were given, and as the functions take them."""
    dataset, points = trace.dataset, {write("features_header"): decisions.samples}
    inputs = dataset.as_inputs(decisions.samples)
    if dataset.inputs.scaling:
        points[write("standardized_header")] = inputs
    if dataset.feature_map:
        points[write("mapped_header")] = dataset.as_features(inputs)
    # One vector to a row is as much as a wide table can hold.
    return dict(list(points.items())[: 3 if write.full or dataset.dimension <= 6 else 1])


def _table(trace: Recorded, decisions: Decisions, write: Writer, points: dict[Text, Matrix]) -> Table:
    dataset, names, length = trace.dataset, score_names(trace, write), _length_for_distances(trace)
    labels = decisions.labels if isinstance(decisions, Marked) else None
    counts_wins = isinstance(trace, SchemeTrace) and len(names) > MAX_CLASSES and not write.full

    def row(i: int) -> list[Text]:
        scores, decided = decisions.scores[i], int(decisions.predictions[i])
        cells = [cell(i + 1), *([] if labels is None else [class_cell(labels[i], write, dataset)])]
        cells += [write.vector(values[i]).text for values in points.values()]
        cells += [_wins(trace, scores)] if counts_wins else score_cells(trace, scores)
        cells += [cell(scores / length)] if length else []
        if decided == UNDECIDED:
            return [*cells, write("undecided"), write(_why_undecided(trace, scores))]
        is_wrong = labels is not None and decided != labels[i]
        return [*cells, class_cell(decided, write, dataset), write("wrong") if is_wrong else BLANK]

    opening = [write("point")] if labels is None else [write("sample"), class_header(write, dataset)]
    values = [
        *([write("pairs_won")] if counts_wins else names),
        *([write.formula(formulas.DISTANCE)] if length else []),
    ]
    header = [*opening, *points, *values, write("decision"), BLANK]
    align = "r" * len(opening) + "l" * len(points) + "r" * len(values) + "rl"
    return Table(header, list(write.excerpt(len(decisions.samples), row, "samples")), align).without_empty_end()


def _length_for_distances(trace: Recorded) -> float:
    """‖w‖ for the methods that are about distances, and else 0."""
    is_wanted = isinstance(trace, Trace) and trace.method in ("discriminant", "svm")
    return float(np.linalg.norm(trace.weights[1:])) if is_wanted else 0.0


def _wins(trace: Recorded, scores: Vector) -> Text:
    assert isinstance(trace, SchemeTrace)
    winners = [
        first if score > 0 else second for (first, second), score in zip(trace.contests, scores, strict=True) if score
    ]
    return numbers.bracketed(numbers.number(winners.count(label)) for label in trace.dataset.class_labels).text


def _why_undecided(trace: Recorded, scores: Vector) -> str:
    if isinstance(trace, MachineTrace):
        return "tie"
    if not isinstance(trace, SchemeTrace):
        return "on_boundary"
    return "no_winner" if trace.scheme == "pairs" else "several_positive" if (scores > 0).any() else "none_positive"
