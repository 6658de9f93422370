"""How stories end: on the result, on a solution that was missed, or on the proof that there is none."""

from collections.abc import Iterator, Sequence

import numpy as np

from linclass_core import AnyTrace, Balance, KernelTrace, Overlap, Recorded, Trace, certify
from linclass_core.analysis.examples import good_weights
from linclass_core.numerics.arrays import Matrix
from linclass_core.numerics.digits import digits_for_means
from linclass_core.scheme_trace import SeveralTrace
from linclass_core.schemes import contests
from linclass_scenes.stories.board import Board, StoryOptions, Working
from linclass_scenes.timeline.beat import Beat, Glide
from linclass_scenes.views.shot import MAIN, Plot, Shot
from linclass_scenes.views.zone_space import ZoneSpace
from linclass_scenes.words import numbers, rules
from linclass_scenes.words.notation import sample_symbol
from linclass_scenes.words.text import Math, Text, Tone
from linclass_scenes.words.weights import PrintedWeights

FINAL_HOLD = 1.5
MOST_IN_A_COLUMN = 7


def weights_line(board: Board, weights: PrintedWeights, name: Math, most: int = 6) -> Math:
    """In a row where they are short, else in a column."""
    if len(weights.vector().plain) <= 26:
        return weights.stated(name)
    column = [[numbers.printed(value)] for value in board.notation.in_order(weights.values)]
    return board.math("{} {} {}", name, weights.sign, numbers.matrix(column, most))


def function_lines(board: Board, trace: SeveralTrace, weights: Matrix) -> Working:
    """Each function in full where all are short, else its weights."""
    if trace.classifier.kernel:
        return {"kernel": rules.kernel(trace.classifier.kernel, board.notation)}
    dataset, notation, parts = trace.dataset, board.notation, contests(trace.scheme, len(trace.dataset.classes))
    dataset = dataset if weights is trace.weights else dataset.in_file_units
    if trace.scheme == "machine":
        rows = PrintedWeights.rows(dataset, weights, notation)
    else:
        rows = [
            PrintedWeights.of(dataset.two_classes(*part), row, notation)
            for part, row in zip(parts[:10], weights, strict=False)
        ]
    names = [notation.g_of(*part) for part in parts[: len(rows)]]
    lines = [row.function(name) for row, name in zip(rows, names, strict=True)]
    if max(len(line.plain) for line in lines) > 44:
        most = next((n for n in (5, 4) if max(len(row.vector(n).plain) for row in rows) <= 38), 3)
        if most < dataset.dimension + 1 <= MOST_IN_A_COLUMN and len(parts) <= 4:
            return _side_by_side(board, [notation.a_of_function(*part) for part in parts], rows)
        lines = [row.stated(notation.a_of_function(*part), most) for row, part in zip(rows, parts, strict=False)]
    if len(parts) > len(rows):
        lines.append(numbers.DOTS_DOWN)
    return {f"function {k}": line for k, line in enumerate(lines)}


def _side_by_side(board: Board, names: list[Math], vectors: Sequence[PrintedWeights]) -> Working:
    """Weights that are too long for a line each, as the columns of one matrix."""
    columns = [[numbers.printed(value) for value in board.notation.in_order(vector.values)] for vector in vectors]
    sign = numbers.EQUAL if all(vector.sign == numbers.EQUAL for vector in vectors) else numbers.ABOUT
    return {
        "function names": board.math("{} {}", numbers.bracketed(names), sign),
        "function columns": numbers.matrix(list(zip(*columns, strict=True)), MOST_IN_A_COLUMN),
    }


def kernel_lines(board: Board, trace: KernelTrace) -> Working:
    """g(x) term by term, as far as there is room."""
    bias, c, lines = trace.weights[0], trace.weights[1:], dict[str, Math | Text | None]()
    used = np.flatnonzero(c).tolist()
    lines["function"] = board.math(
        "g(x) {} {}", numbers.equals(trace.weights), numbers.number(bias) if bias or not used else Math("", "")
    )
    terms: list[Math] = []
    for i in used[:12]:
        size = Math("", "") if abs(c[i]) == 1 else numbers.number(abs(c[i]))
        sample = sample_symbol(i).toned(Tone.of_class(trace.dataset.labels[i]))
        sign = "− " if c[i] < 0 else "+ " if terms or bias else ""
        terms.append(board.math(sign + "{}K(x, {})", size, sample))
    each = 2 if max((len(term.plain) for term in terms), default=0) <= 16 else 1
    for k in range(0, min(len(terms), 6 * each), each):
        lines[f"terms {k}"] = numbers.separated(terms[k : k + each], " ", " ")
    more = {"more": board.say("common.more_terms", count=len(used) - 6 * each)} if len(used) > 6 * each else {}
    return {**lines, **more, "gap": None, "kernel": rules.kernel(trace.kernel, board.notation)}


def result_lines(board: Board, trace: Recorded, most: int = 6) -> Working:
    """The weights, and under --standardize the same boundary for the features as they are in the file."""
    if isinstance(trace, KernelTrace):
        return kernel_lines(board, trace)
    if not isinstance(trace, Trace):
        return function_lines(board, trace, trace.weights)
    name = board.notation.a(trace.result_step if trace.updates else None)
    weights = board.printed(trace.weights)
    if not trace.dataset.scaling:
        return {"result": weights_line(board, weights, name, most)}
    original = PrintedWeights.in_file_units(trace, board.notation)
    return {
        "result": weights_line(board, weights, name, min(most, 5)),
        "gap": None,
        "units": board.say("common.file_units"),
        "original": weights_line(board, original, board.notation.a(), min(most, 5)),
    }


def result_shot(board: Board, trace: Recorded, counter: Text | None = None, plot: Plot | None = None) -> Shot:
    lines = dict(result_lines(board, trace))
    if isinstance(trace, Trace) and not trace.dataset.scaling:
        function = board.printed(trace.weights).function()
        lines |= {"function": function} if len(function.plain) <= 40 else {}
    return board.shot({"features": plot or board.space.plot(MAIN, trace.weights)}, lines, counter=counter)


def with_solution(board: Board, plot: Plot) -> Plot:
    """The plot with a separating line from the exact test."""
    name = board.say("panel.solution")
    return plot.plus(board.space.other_line(plot, good_weights(board.dataset), "exact", name, Tone.REGION, 0.7))


def out_of_steps(board: Board, trace: AnyTrace, counter: Text) -> Beat:
    """For separable data on which the run still has mistakes."""
    shot = result_shot(board, trace, counter, with_solution(board, board.space.plot(MAIN, trace.weights)))
    caption = board.say("common.out_of_steps", count=trace.misclassified)
    return board.beat("answer", caption, shot, step=trace.result_step, linger=FINAL_HOLD)


def prove_overlap(board: Board, trace: AnyTrace | None = None) -> Beat:
    """The point that lies in both hulls, with the result of a run if there is one."""
    dataset, weights = board.dataset, trace.weights if trace else None
    overlap = trace.certificate if trace else certify(dataset)
    if isinstance(overlap, Balance):
        return _prove_balance(board, overlap, trace)
    assert isinstance(overlap, Overlap)
    digits = digits_for_means(dataset, overlap.samples, overlap.coefficients, overlap.point)
    sign = numbers.equals(overlap.coefficients, overlap.point)
    point = numbers.vector(overlap.point, 4 if digits < 7 else 3, digits)
    lines: dict[str, Math | Text | None] = {"shared": board.say("panel.in_both"), "point": point}
    for label in (1, -1):
        terms = []
        for i, share in overlap.shares(dataset, label):
            sample = sample_symbol(i).toned(Tone.of_class(label))
            terms.append(sample if share == 1 else board.math("{} {}", numbers.number(share, digits), sample))
        shown = numbers.abbreviated(terms, 3) if digits < 7 or len(terms) == 1 else [terms[0], numbers.DOTS]
        lines[f"mean {label}"] = board.math("{} {}", sign, numbers.summed(shown))
    if trace:
        lines |= {"space": None, **result_lines(board, trace, 4)}

    space = board.flat
    plain = space.plot(MAIN, weights)
    hulls = space.hulls(plain, weights, overlap)
    edges = plain.plus(hulls).without("shared").spotlight("hull", "class")
    proof = plain.plus(hulls).spotlight("hull", "class", "shared", "boundary", "mistakes")
    moves = board.shot({"features": edges}), Glide(board.shot({"features": proof}, lines))
    step = trace.result_step if trace else None
    return board.beat(
        "overlap",
        board.say("common.overlap_mapped" if dataset.feature_map else "common.overlap"),
        *moves,
        step=step,
        linger=FINAL_HOLD,
    )


def _prove_balance(board: Board, balance: Balance, trace: AnyTrace | None) -> Beat:
    """Through the origin, the proof is some normalized vectors that cancel."""
    notation, labels, order = board.notation, board.dataset.labels, np.argsort(balance.samples)
    pairs = zip(balance.samples[order].tolist(), balance.coefficients[order].tolist(), strict=True)
    terms = [board.math("{} {}", numbers.number(share, 3), notation.y(i, labels[i])) for i, share in pairs]
    total = board.math("{} {} 0", numbers.summed(numbers.abbreviated(terms, 3)), numbers.equals(balance.coefficients))
    lines = {"balance": total, **({"space": None, **result_lines(board, trace, 4)} if trace else {})}
    focus = {i: notation.y(i, labels[i]).text for i in balance.samples[order][:6].tolist()}
    plot = board.space.plot(MAIN, trace.weights if trace else None, focus=focus)
    shot, step = Glide(board.shot({"features": plot}, lines), 1.5), trace.result_step if trace else None
    return board.beat("overlap", board.say("common.balance"), shot, step=step, linger=FINAL_HOLD)


def back_to_inputs(trace: Recorded, options: StoryOptions, last: Beat) -> Iterator[Beat]:
    """For a film that has ended among mapped features, the curve that its boundary is among the inputs."""
    if trace.dataset.feature_map and "zone 1" not in last.shot.plots["features"].marks:
        board = Board(trace.method, trace, options)
        if isinstance(board.space, ZoneSpace):
            shot = Glide(result_shot(board, trace), 2.2)
            yield board.beat("curve", board.say("common.curve"), shot, step=last.step, linger=FINAL_HOLD)
