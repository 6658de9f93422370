"""Beats that several topics share: the opening, and the endings that hang on separability."""

from collections.abc import Iterator

import numpy as np

from linclass_core import Overlap, Trace, certify
from linclass_core.geometry.plane import Rectangle
from linclass_core.geometry.region import good_weights, near_origin
from linclass_scenes.stories.beat import Beat
from linclass_scenes.stories.board import Board
from linclass_scenes.views.shot import STAGE, Plot, Plots, centred
from linclass_scenes.words import names
from linclass_scenes.words.numbers import abbreviated, equals, rounded, vector
from linclass_scenes.words.text import Math, Text, Tone, toned

SOLO = centred(STAGE, width=1060)
"""Where a plot stands while it is the only one."""
FINAL_HOLD = 1.5


def introduce(board: Board, question: Text) -> Iterator[Beat]:
    dataset = board.dataset
    entries = [names.class_entry(dataset, k, board.script, 100, full=True) for k in (0, 1)]
    shot = board.shot({"features": board.space.plot(SOLO)}, *entries if names.has_names(dataset) else ())
    yield board.beat(question, shot, linger=0.4)
    if board.space.is_projection:
        yield board.beat(board.say("common.projection", count=dataset.dimension), shot)


def normalized_lines(board: Board) -> tuple[str, str]:
    """The first sample of each class as a normalized vector."""
    dataset, n = board.dataset, board.notation
    first, second = int(dataset.in_first.argmax()), int(dataset.in_first.argmin())
    y1, y2 = dataset.normalized[[first, second]]
    return (
        f"{n.y(first, 1)} {equals(y1)} {n.vector(y1)} wide "
        f"{n.y(second, -1)} {equals(y2)} -{n.vector(-y2)} = {n.vector(y2)}",
        f"{board.say('common.margin').in_math} quad {n.score()} > 0",
    )


def explain_normalizing(board: Board) -> Beat:
    dataset, n = board.dataset, board.notation
    examples = int(dataset.in_first.argmax()), int(dataset.in_first.argmin())
    plot = board.space.plot(SOLO, focus={i: n.y(i, dataset.labels[i]).text for i in examples})
    caption = board.say("common.normalized_by_label" if n.keeps_labels else "common.normalized")
    return board.beat(caption, board.shot({"features": plot}, *normalized_lines(board)))


def prove_overlap(board: Board, box: Rectangle = SOLO, others: Plots | None = None, run: Trace | None = None) -> Beat:
    """The point that lies in both hulls, with the result of a run if there is one."""
    weights, step = (run.weights, run.result_step) if run else (None, None)
    overlap, dataset = certify(board.dataset), board.dataset
    assert isinstance(overlap, Overlap)
    sums = []
    for label in (1, -1):
        shares = sorted(zip(overlap.samples.tolist(), overlap.coefficients.tolist(), strict=True))
        terms = [
            Math(f"{rounded(share)} thin " * (share < 1) + toned(f"bold(x)_({i + 1})", Tone.of_class(label)), "")
            for i, share in shares
            if dataset.labels[i] == label
        ]
        sums.append(" + ".join(map(str, abbreviated(terms, 3))))
    sign = "=" if np.allclose(overlap.coefficients, overlap.coefficients.round(3), rtol=0, atol=1e-9) else "approx"
    point = overlap.point
    line = f"{sums[0]} {sign} {sums[1]} {sign if sign != '=' else equals(point)} {vector(point, 4, 3)}"
    plot = board.space.plot(box, weights).plus(board.space.hulls(weights, overlap, board.say("panel.in_both")))
    result = (
        in_file_units(board, run) or board.weights_line(run.weights, step if run.updates else None) if run else None
    )
    shot = board.shot({"features": plot, **(others or {})}, line, result)
    return board.beat(board.say("common.overlap"), shot, step=step, weights=weights, linger=FINAL_HOLD)


def show_solution(board: Board, features: Plot) -> Plot:
    """The plot with a separating line from the exact test, in green."""
    line = board.space.other_line(
        features, good_weights(board.dataset), "exact", board.say("panel.solution"), Tone.REGION, 0.75
    )
    return features.plus(line)


def advice(board: Board) -> Text:
    return board.say(
        "common.more_steps" if near_origin(board.dataset) or board.dataset.scaling else "common.standardize"
    )


def in_file_units(board: Board, trace: Trace) -> str | None:
    """Under --standardize, the result for the features as they are in the file."""
    if "original_weights" not in trace.details:
        return None
    weights = board.notation.vector(np.array(trace.details["original_weights"]), 6)
    return f"{board.say('common.file_units').in_math} quad {board.notation.a()} approx {weights}"
