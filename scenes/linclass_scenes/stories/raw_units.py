"""The second act, for a run that crawls only because of its units: see why, standardize, and run again."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from linclass_core import AnyTrace, Dataset, MachineTrace
from linclass_scenes.stories.board import Board, Working
from linclass_scenes.stories.endings import FINAL_HOLD, function_lines, result_shot, weights_line
from linclass_scenes.timeline.beat import Beat, Glide
from linclass_scenes.timeline.pacing import Moment, Passage, time_lapse
from linclass_scenes.views.origin import OriginView
from linclass_scenes.views.shot import MAIN, STAGE, Plot, Shot
from linclass_scenes.words.weights import PrintedWeights


def second_act(board: Board, trace: AnyTrace, again: AnyTrace) -> Iterator[Beat]:
    yield board.beat(
        "crawl",
        board.say("units.crawl", count=trace.updates),
        result_shot(board, trace, Moment.at(trace, trace.result_step).counter(board.script)),
        step=trace.result_step,
    )
    yield from from_the_origin(board)
    yield from run_again(board, again)


def from_the_origin(board: Board) -> Iterator[Beat]:
    dataset = board.dataset
    view = OriginView(dataset if isinstance(dataset, Dataset) else dataset.two_classes(1, 2), board.script)

    def shot(plot: Plot) -> Shot:
        return board.shot({"origin": plot})

    yield board.beat(
        "pull-back", board.say("units.pull_back"), shot(view.close(STAGE)), Glide(shot(view.far(STAGE)), 2.6)
    )
    cancelling = shot(view.cancelling(STAGE, laid=False)), Glide(shot(view.cancelling(STAGE, laid=True)), 1.8)
    yield board.beat("cancel", board.say("units.cancel"), *cancelling, linger=0.8)
    centring = Glide(shot(view.far(STAGE)), 0.6), Glide(shot(view.centred(STAGE)), 3.0)
    yield board.beat("standardize", board.say("units.standardize"), *centring, linger=0.5)


def _in_file_units(board: Board, again: AnyTrace | MachineTrace[Any, Any]) -> Working:
    if isinstance(again, MachineTrace):
        return function_lines(board, again, np.array(again.details["original_weights"]))
    return {"result": weights_line(board, PrintedWeights.in_file_units(again, board.notation), board.notation.a())}


def run_again(board: Board, again: AnyTrace) -> Iterator[Beat]:
    """The new run is drawn over the samples as they are in the file."""
    scaling = again.dataset.scaling
    assert scaling

    def shot(moment: Moment) -> Shot:
        plot = board.space.plot(STAGE, scaling.original_weights(moment.weights), settled=moment.is_settled)
        return board.shot({"features": plot}, counter=moment.counter(board.script))

    if again.updates:
        lapse = time_lapse(again, Passage(0, again.updates), shot, jumpy=True)
        moves = Glide(lapse.shot_at(0.0)), lapse, shot(Moment.at(again, again.updates))
        yield board.beat("again", board.say("units.again"), *moves)
    lines: Working = {"units": board.say("common.file_units"), **_in_file_units(board, again)}
    plot = board.space.plot(MAIN, scaling.original_weights(again.weights))
    steps = board.say(f"outcome_steps.{again.method}", count=again.updates)
    caption = board.say("units.answer", steps=steps, count=again.misclassified)
    yield board.beat("answer", caption, board.shot({"features": plot}, lines), linger=FINAL_HOLD)
