"""The perceptron's working: its rule, then every test and every correction."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache

import numpy as np

from linclass.tables.data import listed
from linclass.tables.document import BLANK, Block, Equation, Row, Table
from linclass.tables.visits import Stretch, stretches
from linclass.tables.writer import Writer, cell
from linclass_core import Trace
from linclass_core.arrays import Indices
from linclass_core.linear_algebra import without_dust
from linclass_core.methods.perceptron import criterion, gram
from linclass_scenes.words.notation import symbol
from linclass_scenes.words.text import Math, Text, Tone

Column = tuple[Text, Callable[[int], Text]]
"""A heading, and the entry for the weights of each step."""


def working(trace: Trace, write: Writer) -> Iterator[Block]:
    yield from rule(trace, write)
    if trace.settings.dual:
        yield from _gram_matrix(trace, write)
    yield _batch_table(trace, write) if trace.settings.rule == "batch" else _single_table(trace, write)
    if trace.settings.dual:
        counts = np.array(trace.details["dual_counts"], dtype=float)
        alphas = write.stated(symbol("α"), trace.settings.rate * counts)
        yield write("dual_result", counts=write.vector(counts), alphas=alphas, sum=write.math("{a} = Σᵢ αᵢ{y}"))
    if trace.cycle:
        before, after = trace.cycle
        same = write.math("{} = {}", write.notation.a(after), write.notation.a(before))
        yield write("cycle", same=same, count=after - before)


def rule(trace: Trace, write: Writer) -> Iterator[Text]:
    settings = trace.settings
    values = [write.stated_weights(0, trace.path[0]), write.stated(write.notation.rho, settings.rate)]
    if settings.margin:
        values.append(write.stated(write.notation.margin, settings.margin))
    yield write("start", values=listed(values))
    wall = write.notation.margin if settings.margin else 0
    test = write.math("{score} < {}" if settings.rule == "relaxation" else "{score} ≤ {}", wall)
    if settings.rule == "batch":
        jp = write.math("{} = Σ({} − {score})" if settings.margin else "{} = −Σ {score}", _JP, wall)
        yield write("batch", test=test, update=write.math("{a} ← {a} + {rho} Σ {y}"), criterion=jp)
        return
    if settings.rule == "relaxation":
        yield write("relaxation", test=test, update=write.math("{a} ← {a} + {}{y}", _relaxed(write)))
    elif write.notation.keeps_labels:
        own = "αᵢ ← αᵢ + {rho}" if settings.dual else "w ← w + {rho}yᵢxᵢ"
        yield write("single", test=test, update=write.math(own + ", b ← b + {rho}yᵢ"))
    else:
        update = "αᵢ ← αᵢ + {rho}" if settings.dual else "{a} ← {a} + {rho}{y}"
        yield write("single", test=test, update=write.math(update))
    if settings.picks:
        yield write("picks", count=len(settings.picks))
    yield write(settings.order, seed=str(settings.seed))


_JP = Math("J_p", "Jₚ")


def _relaxed(write: Writer) -> Math:
    return write.math("({rho}({margin} − {score})/‖{y}‖²)")


def _gram_matrix(trace: Trace, write: Writer) -> Iterator[Block]:
    dataset = trace.dataset
    if write.notation.keeps_labels:
        rows, entry, score = dataset.samples, write.math("xᵢ·xⱼ"), "{score} = yᵢ(Σⱼ αⱼyⱼ{G} + b)"
    else:
        rows, entry, score = dataset.normalized, write.math("{y}ᵀ{}", write.notation.y("j")), "{score} = Σⱼ αⱼ{G}"
    G = Math("G_(i j)", "Gᵢⱼ")
    yield write("dual", entry=write.math("{} = {}", G, entry), scores=write.math(score, G=G))
    shown = rows[write.kept(len(rows))]
    yield Equation([symbol("G"), *write.matrix(without_dust(gram(shown, shown), gram(abs(shown), abs(shown))))])


def _single_table(trace: Trace, write: Writer) -> Table:
    dataset, notation, settings = trace.dataset, write.notation, trace.settings
    columns = list(_correction_columns(trace, write))
    wrong, right = ("< {}", "≥ {}") if settings.rule == "relaxation" else ("≤ {}", "> {}")
    failed = write.math(wrong, settings.margin).toned(Tone.MISTAKE).text
    passed = write.formula(right, settings.margin)
    name = cache(lambda i: notation.y(i, int(dataset.labels[i])).text)

    def tests(part: Iterable[Stretch]) -> Iterator[Row]:
        previous = None
        for number, step, samples, corrects in part:
            shown = _shown(samples, write)
            for position, i in enumerate(shown, 1):
                if i is None:
                    yield write.gap("passing", len(samples) - len(shown) + 1)
                    continue
                score = dataset.margins(trace.path[step], rows=slice(i, i + 1))[0]
                cells = [BLANK if number == previous else cell(number) if number else write("pick"), name(i)]
                if corrects and position == len(shown):
                    yield [*cells, cell(score), failed, *(entry(step + 1) for _, entry in columns)]
                else:
                    yield [*cells, cell(score), passed, *[BLANK] * len(columns)]
                previous = number

    head, tail = _ends(stretches(trace), write)
    rows = list(tests(head))
    if tail:
        rows += [write.gap("corrections", tail[0][1] - head[-1][1] - head[-1][3]), *tests(tail)]
    header = [write("pass"), write("sample"), notation.score().text, BLANK, *(heading for heading, _ in columns)]
    return Table(header, rows, "rlrl" + "l" * len(columns))


def _shown(samples: Indices, write: Writer) -> list[int | None]:
    """The samples of a stretch, with None for the middle of a long one."""
    if len(samples) <= write.most_rows:
        return list(samples.tolist())
    return [*samples[:2].tolist(), None, *samples[-2:].tolist()]


def _ends(everything: Iterator[Stretch], write: Writer) -> tuple[list[Stretch], list[Stretch]]:
    """The stretches to show before a gap, and those after it. A short run has no gap."""

    def filling(part: Iterable[Stretch], room: int) -> list[Stretch]:
        taken = []
        for stretch in part:
            taken.append(stretch)
            if (room := room - len(_shown(stretch[2], write))) <= 0:
                break
        return taken

    room = write.most_rows // 2 if write.full else write.most_rows
    head = filling(everything, room)
    rest = deque(everything, maxlen=room + 1)
    tail = filling(reversed(rest), room)[::-1]
    skips_corrections = bool(tail) and tail[0][1] > head[-1][1] + head[-1][3]
    return (head, tail) if skips_corrections else ([*head, *rest], [])


def _correction_columns(trace: Trace, write: Writer) -> Iterator[Column]:
    settings = trace.settings
    if settings.rule == "relaxation":

        def multiple(step: int) -> Text:
            y = trace.dataset.normalized[trace.visited[step]]
            return cell((trace.path[step] - trace.path[step - 1]) @ y / (y @ y))

        yield write("multiple"), multiple
    if settings.dual:
        corrections = cache(lambda i: np.flatnonzero(trace.visited == i))

        def alpha(step: int) -> Text:
            i = int(trace.visited[step])
            return write.stated(symbol("α", i + 1), settings.rate * int(corrections(i).searchsorted(step, "right")))

        yield symbol("α").text, alpha
    yield write("new_weights"), lambda step: write.stated_weights(step, trace.path[step])
    yield from _pocket_column(trace, write)


def _pocket_column(trace: Trace, write: Writer) -> Iterator[Column]:
    if trace.settings.pocket:
        counts = trace.mistake_counts
        fewest = np.minimum.accumulate(counts)

        def entry(step: int) -> Text:
            is_best = step == 0 or counts[step] < fewest[step - 1]
            return write("pocketed", count=counts[step]) if is_best else cell(counts[step])

        yield write("misclassified"), entry


def _batch_table(trace: Trace, write: Writer) -> Table:
    dataset, margin = trace.dataset, trace.settings.margin
    columns = list(_pocket_column(trace, write))

    def row(step: int) -> list[Text]:
        beyond = dataset.margins(trace.path[step], margin)
        wrong = np.flatnonzero(beyond <= 0)
        Y = dataset.normalized[wrong]
        if 0 < len(wrong) <= write.most_entries:
            names = listed([cell(i + 1) for i in wrong.tolist()])
        else:
            names = write("samples", count=len(wrong)) if len(wrong) else write("none")
        total = write.weights(without_dust(Y.sum(axis=0), abs(Y).sum(axis=0))).text if len(wrong) else BLANK
        weights = write.stated_weights(step, trace.path[step])
        return [weights, names, cell(criterion(beyond)), total, *(entry(step) for _, entry in columns)]

    header = [write("weights"), write("mistakes"), _JP.text, write.formula("Σ {y}"), *(name for name, _ in columns)]
    return Table(header, list(write.excerpt(len(trace.path), row, "steps")), "llrl" + "l" * len(columns))
