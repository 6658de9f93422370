"""The perceptron's working for a linear machine: every test with all its scores, and every vector that changes."""

from collections.abc import Iterator

import numpy as np

from linclass.solutions.data import class_cell
from linclass.solutions.decisions import score_cells, score_names
from linclass.solutions.document import BLANK, Block
from linclass.solutions.workings.passes import order_of_tests, table_of_tests
from linclass.solutions.writer import Writer, cell
from linclass_core import MachineTrace
from linclass_core.data.multi import machine_scores
from linclass_core.methods.machine_perceptron import Options, Step
from linclass_scenes.words import formulas
from linclass_scenes.words.notation import at_step
from linclass_scenes.words.text import Text, Tone, listed

FEW_CLASSES = 4
"""With more, a correction takes so many lines that fewer are shown."""


def rule(trace: MachineTrace[Options, Step], write: Writer) -> Iterator[Text]:
    settings, notation = trace.settings, write.notation
    start = write.formula("{} = 0", at_step(write.math("{a}ᵢ"), notation.number(0)))
    yield write("start", values=listed([start, write.stated(notation.rho, settings.rate)]))
    yield write("offends", score=write.math(formulas.MACHINE_SCORE), offends=write.math(formulas.OFFENDS))
    gains = formulas.GAINS_FOR_EACH if settings.rivals == "each" else formulas.GAINS
    yield write(f"rivals_{settings.rivals}", gains=write.math(gains), loses=write.math(formulas.LOSES))
    yield from order_of_tests(trace, write)


def working(trace: MachineTrace[Options, Step], write: Writer) -> Iterator[Block]:
    yield from rule(trace, write)
    dataset, notation, names = trace.dataset, write.notation, score_names(trace, write)
    pocket = [write("misclassified")] if trace.settings.pocket else []

    def rows(step: int, i: int, corrects: bool) -> list[list[Text]]:
        (scores,) = machine_scores(dataset.vectors[i : i + 1], trace.path[step])
        test = [notation.augmented(i).text, class_cell(dataset.labels[i], write, dataset), *score_cells(trace, scores)]
        if not corrects:
            return [[*test, write("none"), BLANK, *[BLANK] * len(pocket)]]
        offenders = listed(map(cell, trace.steps[step + 1].offenders)).toned(Tone.MISTAKE)
        first, *more = _changes(trace, step + 1, write)
        return [
            [*test, offenders, first, *([_pocket_cell(trace, step + 1, write)] if pocket else [])],
            *([*[BLANK] * (len(test) + 1), change, *[BLANK] * len(pocket)] for change in more),
        ]

    header = [write("sample"), write("class"), *names, write("offenders"), write("new_weights"), *pocket]
    room = write.most_rows if len(dataset.classes) <= FEW_CLASSES else write.most_rows // 4
    yield table_of_tests(trace, write, header, "lr" + "r" * len(names) + "ll" + "l" * len(pocket), rows, room)


def _changes(trace: MachineTrace[Options, Step], step: int, write: Writer) -> Iterator[Text]:
    """aᵢ(k) = aᵢ + y = (…) for each class that changes."""
    notation, made = write.notation, trace.steps[step]
    for k in np.flatnonzero(made.changes).tolist():
        change, sample = made.changes[k], notation.augmented(made.corrected[0])
        added = sample if abs(change) == 1 else write.math("{}{}", abs(change), sample)
        names = notation.a_of(k + 1, step), notation.a_of(k + 1, notation.before(step))
        total = write.math("{} = {} + {}" if change > 0 else "{} = {} − {}", *names, added)
        yield write.stated(total, notation.ordered(made.weights[k]))


def _pocket_cell(trace: MachineTrace[Options, Step], step: int, write: Writer) -> Text:
    count = trace.dataset.mistakes(trace.path[step])
    return write("pocketed", count=count) if trace.columns["pocket"][step] == step else cell(count)
