"""What every machine's story shares: the highest of several planes, and its ending."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np

from linclass_core import Balance, MachineTrace
from linclass_core.numerics.arrays import Matrix, Vector
from linclass_scenes.stories.board import Board, Working
from linclass_scenes.stories.endings import FINAL_HOLD, result_shot
from linclass_scenes.stories.least_squares import BESIDE, POSTS
from linclass_scenes.timeline.beat import Beat, Glide
from linclass_scenes.views.marks import Dots
from linclass_scenes.views.roof import Roof
from linclass_scenes.views.shot import MAIN, Shot
from linclass_scenes.views.zone_space import ZoneSpace
from linclass_scenes.words import formulas
from linclass_scenes.words.text import Text

Machine: TypeAlias = MachineTrace[Any, Any]


def roof_over(board: Board, weights: Matrix, also: Vector | None = None, on_floor: bool = False) -> Roof | None:
    """Only flat scores of one or two features are planes."""
    space = board.space
    return Roof(space, weights, also, on_floor) if isinstance(space, ZoneSpace) and space.classifier.is_flat else None


def rule_lines(board: Board) -> Working:
    return {
        "score": board.math(formulas.MACHINE_SCORE),
        "gap": None,
        "words": board.say("several.wins_when"),
        "wins": board.math(formulas.WINS["machine"]),
        "for": board.say("several.for_machine"),
    }


def highest_wins(board: Board, weights: Matrix, one_by_one: bool = True) -> Iterator[Beat]:
    roof, labels, lines = roof_over(board, weights[None]), list(range(1, len(weights) + 1)), rule_lines(board)
    if roof is None:
        shot = board.shot({"features": board.space.plot(MAIN, weights)}, lines)
        yield board.beat("highest", board.say("several.largest"), Glide(shot, 2.0), linger=0.8)
        return
    if one_by_one:
        counts = sorted({1, 2, min(3, len(labels)), len(labels)})
        plots = [
            roof.plot(POSTS, weights, whole=labels[:n], covered=False, turn=0.2 - 0.07 * k)
            for k, n in enumerate(counts)
        ]
        moves = [Glide(board.shot({"features": plot}, {"score": lines["score"]}, BESIDE), 1.5) for plot in plots]
        yield board.beat("planes", board.say("several.planes"), *moves)
    shot = board.shot({"features": roof.plot(POSTS, weights, turn=-0.15)}, lines, BESIDE)
    yield board.beat("highest", board.say("several.highest"), Glide(shot, 2.8), linger=1.0)


def from_overhead(board: Board, weights: Matrix, shot: Shot) -> list[Glide]:
    """Any roof goes first, since from above it would double the boundaries."""
    roof = roof_over(board, weights[None])
    cleared = [Glide(board.shot({"features": roof.table.cleared(POSTS, weights)}), 0.8)] if roof else []
    return [*cleared, Glide(shot, 1.8)]


def answer(
    board: Board, trace: Machine, caption: Text, counter: Text | None = None, on_roof: bool = True
) -> Iterator[Beat]:
    """And where no machine could do better than make mistakes, the samples that prove it."""
    moves = (
        from_overhead(board, trace.weights, result_shot(board, trace, counter))
        if on_roof
        else [Glide(result_shot(board, trace, counter), 2.0)]
    )
    yield board.beat("answer", caption, *moves, step=trace.result_step, linger=FINAL_HOLD)
    if len(trace.dataset) and isinstance(proof := trace.certificate, Balance) and board.options.proves:
        space, some = board.space, np.unique(proof.samples)
        rings = Dots(space.points(trace.weights)[some], space.radius_in(MAIN) + 14, "ring")
        plot = space.plot(MAIN, trace.weights, focus=dict.fromkeys(some[:24].tolist())).plus({"proof": rings})
        caption = board.say("several.no_machine", count=len(some))
        plot = plot.without("mistakes", "count", *(f"focus {i} ring" for i in some))
        shot = Glide(board.shot({"features": plot}, {"proof": board.say("several.proof")}, counter=counter), 1.5)
        yield board.beat("overlap", caption, shot, step=trace.result_step, linger=FINAL_HOLD)
