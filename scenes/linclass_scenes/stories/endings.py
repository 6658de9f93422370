"""How stories end: on the result, on a solution that was missed, or on the proof that there is none."""

from linclass_core import AnyTrace, Overlap, certify
from linclass_core.analysis.examples import good_weights
from linclass_core.numerics.digits import digits_for_means
from linclass_scenes.stories.board import Board, Working
from linclass_scenes.timeline.beat import Beat, Glide
from linclass_scenes.views.shot import MAIN, Plot, Shot
from linclass_scenes.words import numbers
from linclass_scenes.words.notation import sample_symbol
from linclass_scenes.words.text import Math, Text, Tone
from linclass_scenes.words.weights import PrintedWeights

FINAL_HOLD = 1.5


def weights_line(board: Board, weights: PrintedWeights, name: Math, most: int = 6) -> Math:
    """In a row where they are short, else in a column."""
    if len(weights.vector().plain) <= 26:
        return weights.stated(name)
    column = [[numbers.printed(value)] for value in board.notation.in_order(weights.values)]
    return board.math("{} {} {}", name, weights.sign, numbers.matrix(column, most))


def result_lines(board: Board, trace: AnyTrace, most: int = 6) -> Working:
    """The weights, and under --standardize the same boundary for the features as they are in the file."""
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


def result_shot(board: Board, trace: AnyTrace, counter: Text | None = None, plot: Plot | None = None) -> Shot:
    lines = dict(result_lines(board, trace))
    function = board.printed(trace.weights).function()
    if len(function.plain) <= 40 and not trace.dataset.scaling:
        lines["function"] = function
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

    plain = board.space.plot(MAIN, weights)
    hulls = board.space.hulls(plain, weights, overlap)
    edges = plain.plus(hulls).without("shared").spotlight("hull", "class")
    proof = plain.plus(hulls).spotlight("hull", "class", "shared", "boundary", "mistakes")
    moves = board.shot({"features": edges}), Glide(board.shot({"features": proof}, lines))
    step = trace.result_step if trace else None
    return board.beat("overlap", board.say("common.overlap"), *moves, step=step, linger=FINAL_HOLD)
