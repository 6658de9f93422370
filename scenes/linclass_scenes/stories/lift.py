"""Curved boundaries: lift the samples by a product of their features, cut with a plane, and let the cut fall back."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from linclass_core import BUILTIN, AnyTrace, Dataset
from linclass_core.analysis.reruns import lifted
from linclass_core.analysis.separability import is_separable
from linclass_core.errors import InputError
from linclass_core.geometry.lifting import Lifting
from linclass_core.geometry.region import near_origin
from linclass_scenes.stories.board import Board, StoryOptions, Working
from linclass_scenes.stories.endings import FINAL_HOLD, result_shot
from linclass_scenes.stories.least_squares import BESIDE, POSTS
from linclass_scenes.stories.openings import mapped_vector, samples_alone, searching
from linclass_scenes.timeline.beat import Beat, Glide
from linclass_scenes.views.lifted_surface import LiftedSurface, Stage
from linclass_scenes.views.zone_space import ZoneSpace
from linclass_scenes.words import formulas
from linclass_scenes.words.text import Text
from linclass_scenes.words.weights import mapped_symbols


def lift_story(dataset: Dataset, options: StoryOptions) -> Iterator[Beat]:
    """The topic's own ring comes between one feature, where the idea is plainest, and XOR."""
    if dataset.inputs.dimension > 2:
        raise InputError("lift draws one or two features under a height; choose them with --features.")
    if not np.array_equal(dataset.samples, BUILTIN["ring"].load().samples):
        yield from Act(dataset, options).beats()
        return
    for name, data in (
        ("parabola", BUILTIN["middle"].load()),
        ("", dataset),
        ("saddle", BUILTIN["xor"].load().standardized()),
    ):
        for beat in Act(replace(data, scaling=None), options, is_first=name == "parabola").beats():
            yield replace(beat, name=f"{name}-{beat.name}" if name else beat.name)


class Act:
    def __init__(self, dataset: Dataset, options: StoryOptions, is_first: bool = True) -> None:
        self._is_first = is_first
        self._is_rescaled = not (dataset.feature_map or dataset.scaling or near_origin(dataset)) and dataset.has_bias
        self.trace: AnyTrace = lifted(dataset.standardized() if self._is_rescaled else dataset)
        self.board = Board("lift", self.trace, options)
        assert isinstance(self.board.space, ZoneSpace)
        self.view = LiftedSurface(self.board.space, self.trace, self._height_name())

    def _height_name(self) -> Text:
        dataset = self.trace.dataset
        used = np.flatnonzero(Lifting.of(dataset, self.trace.weights).mixture)
        if len(used) > 1:
            return self.board.say("panel.height_of_products")
        return self.board.say("panel.height", value=mapped_symbols(dataset)[used[0]])

    def _to(self, stage: Stage, lines: Working, turn: float, seconds: float) -> Glide:
        return Glide(self.board.shot({"features": self.view.plot(POSTS, stage, turn)}, lines, BESIDE), seconds)

    def beats(self) -> Iterator[Beat]:
        board, trace, dataset = self.board, self.trace, self.trace.dataset
        is_line, has_gap = dataset.inputs.dimension == 1, is_separable(dataset.inputs)
        key = "lift.question_separable" if has_gap else "lift.question_line" if is_line else "lift.question"
        yield board.beat("question", board.say(key), Glide(samples_alone(board), 1.2), searching(board))
        if self._is_rescaled:
            yield board.beat("rescaled", board.say("common.rescaled"), samples_alone(board))

        shapes = {("x1", "x1^2"): "lift.parabola", ("x1", "x2", "x1*x2"): "lift.saddle"}
        key = "lift.bowl" if self.view.is_bowl else shapes.get(dataset.features, "lift.surface")
        moves = self._to(Stage.FLOOR, {}, 0.15, 1.6), self._to(Stage.LIFTED, {"vector": mapped_vector(board)}, 0.0, 2.6)
        yield board.beat("lift", board.say(key), *moves, linger=0.5)

        flat: Working = {
            "vector": mapped_vector(board),
            "gap": None,
            "plane": board.math(formulas.AUGMENTED_DISCRIMINANT + " = 0"),
        }
        caption = board.say("lift.line" if is_line else "lift.plane", count=trace.misclassified)
        yield board.beat("plane", caption, self._to(Stage.PLANE, flat, -0.18, 2.6), linger=0.5)
        both = {
            **flat,
            "above": board.say("lift.above"),
            "below": board.say("lift.below_line" if is_line else "lift.below"),
        }
        moves = self._to(Stage.CUT, flat, -0.12, 1.5), self._to(Stage.FALLEN, both, 0.08, 2.6)
        yield board.beat("fall", board.say("lift.fall_line" if is_line else "lift.fall"), *moves, linger=1.0)
        caption = board.say("lift.answer" if self._is_first else "lift.same" if self.view.is_bowl else "lift.any")
        yield board.beat(
            "answer",
            caption,
            self._to(Stage.LANDED, {}, 0.0, 1.3),
            Glide(result_shot(board, trace), 1.8),
            linger=FINAL_HOLD,
        )
