"""The dual form's working: counts in place of weights, and scores from the Gram matrix."""

import numpy as np

from linclass_core.analysis.perceptron import gram
from linclass_core.methods.perceptron import dual_counts
from linclass_scenes.stories.board import Board
from linclass_scenes.stories.perceptron.close_up import CloseUp
from linclass_scenes.timeline.beat import Beat
from linclass_scenes.views.marks import Marks
from linclass_scenes.views.shot import SIDE_BOTTOM, Plot
from linclass_scenes.views.working import stacked
from linclass_scenes.words import formulas, numbers, rules
from linclass_scenes.words.notation import symbol
from linclass_scenes.words.text import Math


def gram_matrix(board: Board, vectors: Plot) -> Beat:
    count = len(board.dataset)
    some = np.arange(count) if count <= 4 else np.array([0, 1, 2, 3, count - 1])
    values = gram(board.dataset, some, some, board.notation.keeps_labels)
    entries = [[numbers.number(value, 3) for value in row] for row in values.tolist()]
    most = 4 if max(len(entry.plain) for row in entries for entry in row) < 8 else 3
    lines = {
        "weights": board.math(formulas.DUAL_WEIGHTS),
        "entry": rules.gram_entry(board.notation),
        "gap": None,
        "gram": board.math("G {} {}", numbers.equals(values), numbers.matrix(entries, most)),
    }
    return board.beat("gram", board.say("perceptron.dual"), board.shot({"vectors": vectors}, lines), linger=1.0)


def scored(close_up: CloseUp, verdict: Math) -> Marks:
    """The sample's score before the update, term by term."""
    board, trace, notation, (i,) = close_up.board, close_up.trace, close_up.board.notation, close_up.step.corrected
    alphas = trace.settings.rate * dual_counts(trace.steps, close_up.number - 1)
    used, labels = np.flatnonzero(alphas), trace.dataset.labels
    lines = {"score": rules.dual_score(notation, G=symbol("G", f"j,{i + 1}"), label=symbol("y", i + 1))}
    if len(used):
        products = gram(trace.dataset, used, np.array([i]), notation.keeps_labels)[:, 0]
        shares = alphas[used] * labels[used] if notation.keeps_labels else alphas[used]
        terms = [board.math("{}·{}", *map(numbers.factor, pair)) for pair in zip(shares, products, strict=True)]
        is_long = sum(len(term.plain) for term in terms[:3]) > 26
        total = numbers.summed(
            [terms[0], numbers.DOTS] if is_long and len(terms) > 1 else numbers.abbreviated(terms, 3)
        )
        if notation.keeps_labels and not notation.has_bias:
            total = total if labels[i] > 0 else board.math("−({})", total)
        elif notation.keeps_labels:
            bias = numbers.factor(trace.path[close_up.number - 1][0])
            total = board.math("{} + {}" if labels[i] > 0 else "−({} + {})", total, bias)
        lines["terms"] = board.math("{} {}", numbers.equals(products), total)
    return stacked(SIDE_BOTTOM, {**lines, "test": verdict}, 40)


def counted(close_up: CloseUp, step: int) -> Marks:
    """The sample's count at a step, and the weights that all the counts make."""
    board, trace, (i,) = close_up.board, close_up.trace, close_up.step.corrected
    alpha = trace.settings.rate * dual_counts(trace.steps, step)[i]
    weights = board.printed(trace.path[step])
    lines = {
        "rule of update": rules.perceptron_update(trace.settings, board.notation),
        "count": rules.stated(symbol("α", i + 1), alpha, board.notation).toned(close_up.tone),
        "weights": weights.stated(board.notation.a(step), numbers.fitting(trace.path[step], room=32)),
    }
    return stacked(SIDE_BOTTOM, lines, 40)
