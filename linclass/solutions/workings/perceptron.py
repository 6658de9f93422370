"""The perceptron's working: its rule, then every test and every correction."""

from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

from linclass.solutions.document import BLANK, Block, Equation, Table
from linclass.solutions.workings.passes import order_of_tests, table_of_tests
from linclass.solutions.writer import Writer, cell
from linclass_core.analysis.perceptron import PerceptronTrace, cycle, gram
from linclass_core.methods.perceptron import criterion, failing
from linclass_core.numerics.rounding import total
from linclass_scenes.words import formulas, rules
from linclass_scenes.words.notation import symbol
from linclass_scenes.words.text import Text, Tone, listed

Column = tuple[Text, Callable[[int], Text]]
"""A heading, and the entry for the weights of each step."""


def working(trace: PerceptronTrace, write: Writer) -> Iterator[Block]:
    yield from rule(trace, write)
    if trace.settings.dual:
        yield from _gram_matrix(trace, write)
    yield _batch_table(trace, write) if trace.settings.rule == "batch" else _single_table(trace, write)
    if trace.settings.dual:
        counts = np.array(trace.details["dual_counts"], dtype=float)
        alphas = write.stated(symbol("α"), trace.settings.rate * counts)
        yield write("dual_result", counts=write.vector(counts), alphas=alphas, sum=write.math(formulas.DUAL_WEIGHTS))
    if repeated := cycle(trace):
        before, after = repeated
        same = write.math("{} = {}", write.notation.a(after), write.notation.a(before))
        yield write("cycle", same=same, count=after - before)


def rule(trace: PerceptronTrace, write: Writer) -> Iterator[Text]:
    settings = trace.settings
    values = [write.stated_weights(trace, 0), write.stated(write.notation.rho, settings.rate)]
    if settings.margin:
        values.append(write.stated(write.notation.margin, settings.margin))
    yield write("start", values=listed(values))
    test, update = rules.perceptron_test(settings, write.notation), rules.perceptron_update(settings, write.notation)
    if settings.rule == "batch":
        yield write("batch", test=test, update=update, criterion=rules.perceptron_criterion(settings, write.notation))
        return
    yield write("relaxation" if settings.rule == "relaxation" else "single", test=test, update=update)
    if settings.picks:
        yield write("picks", count=len(settings.picks))
    yield from order_of_tests(trace, write)


def _gram_matrix(trace: PerceptronTrace, write: Writer) -> Iterator[Block]:
    notation, shown = write.notation, write.kept(len(trace.dataset))
    yield write("dual", entry=rules.gram_entry(notation), scores=write.math("{score} = {}", rules.dual_score(notation)))
    yield Equation([symbol("G"), *write.matrix(gram(trace.dataset, shown, shown, notation.keeps_labels))])


def _single_table(trace: PerceptronTrace, write: Writer) -> Table:
    dataset, notation, settings = trace.dataset, write.notation, trace.settings
    columns = list(_correction_columns(trace, write))
    wrong, right = ("< {}", "≥ {}") if settings.rule == "relaxation" else ("≤ {}", "> {}")
    failed = write.math(wrong, settings.margin).toned(Tone.MISTAKE).text
    passed = write.formula(right, settings.margin)
    name = cache(lambda i: notation.y(i, int(dataset.labels[i])).text)

    def rows(step: int, i: int, corrects: bool) -> list[list[Text]]:
        score = cell(dataset.margins(trace.path[step], rows=slice(i, i + 1))[0])
        if corrects:
            return [[name(i), score, failed, *(entry(step + 1) for _, entry in columns)]]
        return [[name(i), score, passed, *[BLANK] * len(columns)]]

    header = [write("sample"), notation.score().text, BLANK, *(heading for heading, _ in columns)]
    return table_of_tests(trace, write, header, "lrl" + "l" * len(columns), rows)


def _correction_columns(trace: PerceptronTrace, write: Writer) -> Iterator[Column]:
    settings = trace.settings
    if settings.rule == "relaxation":
        yield write("multiple"), lambda step: cell(trace.steps[step].size)
    if settings.dual:
        corrected = np.array([trace.steps.columns["corrected"][k][0] for k in range(1, len(trace.path))])
        corrections = cache(lambda i: np.flatnonzero(corrected == i) + 1)

        def alpha(step: int) -> Text:
            (i,) = trace.steps[step].corrected
            return write.stated(symbol("α", i + 1), settings.rate * int(corrections(i).searchsorted(step, "right")))

        yield symbol("α").text, alpha
    yield write("new_weights"), lambda step: write.stated_weights(trace, step)
    yield from _pocket_column(trace, write)


def _pocket_column(trace: PerceptronTrace, write: Writer) -> Iterator[Column]:
    if trace.settings.pocket:
        counts = trace.mistake_counts

        def entry(step: int) -> Text:
            is_best = trace.steps.columns["pocket"][step] == step
            return write("pocketed", count=counts[step]) if is_best else cell(counts[step])

        yield write("misclassified"), entry


def _batch_table(trace: PerceptronTrace, write: Writer) -> Table:
    dataset, settings = trace.dataset, trace.settings
    columns = list(_pocket_column(trace, write))

    def row(step: int) -> list[Text]:
        wrong = np.flatnonzero(failing(dataset, trace.path[step], settings))
        if 0 < len(wrong) <= write.most_entries:
            names = listed([cell(i + 1) for i in wrong.tolist()])
        else:
            names = write("samples", count=len(wrong)) if len(wrong) else write("none")
        added = write.vector(write.notation.ordered(total(dataset.normalized[wrong]))).text if len(wrong) else BLANK
        shortfall = cell(criterion(dataset, trace.path[step], settings))
        return [write.stated_weights(trace, step), names, shortfall, added, *(entry(step) for _, entry in columns)]

    header = [
        write("weights"),
        write("mistakes"),
        write.formula("{Jp}"),
        write.formula("Σ {y}"),
        *(name for name, _ in columns),
    ]
    return Table(header, list(write.excerpt(len(trace.path), row, "steps")), "llrl" + "l" * len(columns))
