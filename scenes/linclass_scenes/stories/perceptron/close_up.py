"""The pictures of one update: the vectors in its plane, and feature space beside them."""

from collections.abc import Mapping

import numpy as np

from linclass_core.analysis.examples import good_weights
from linclass_core.analysis.perceptron import PerceptronTrace
from linclass_core.geometry.plane import angle_of
from linclass_core.geometry.update import USUAL_ANGLE, UpdatePlane
from linclass_scenes.stories.board import Board
from linclass_scenes.timeline.pacing import Moment
from linclass_scenes.views.shot import MAIN, SIDE_TOP, Plots
from linclass_scenes.views.update import Update, UpdateView
from linclass_scenes.words.text import Text, Tone


class CloseUp:
    def __init__(self, board: Board, trace: PerceptronTrace, number: int, earlier: "CloseUp | None" = None) -> None:
        """Of the update that leads to step `number`. After an `earlier` one, the plane turns about the weights."""
        self.board, self.trace, self.number, self.step = board, trace, number, trace.steps[number]
        dataset, notation, before = trace.dataset, board.notation, trace.path[max(number - 1, 0)]
        angle = USUAL_ANGLE
        if earlier and earlier.number == number - 1 and self.step.weights.any():
            angle = angle_of(earlier.view.plane.project(before if before.any() else self.step.weights))
        self.sample = self.step.corrected[0] if len(self.step.corrected) == 1 else None
        self.tone = Tone.TEXT if self.sample is None else Tone.of_class(dataset.labels[self.sample])
        self.sample_name = board.math("Σ {y}") if self.sample is None else notation.y(self.sample).toned(self.tone)
        if dataset.free_weights == 2:
            plane, title = UpdatePlane(notation.ordered(np.eye(dataset.dimension + 1)).T), board.say("panel.vectors")
        elif number == 0:
            guide = good_weights(dataset)
            plane = UpdatePlane.of(dataset.normalized, guide, before, np.pi / 2)
            title = board.say("panel.vectors_projected")
        else:
            plane = UpdatePlane.of(dataset.normalized, before, self.step.weights - before, angle)
            key = "panel.update_plane" if before.any() else "panel.vectors_projected"
            title = board.say(key, sample=self.sample_name)
        update = Update(before, self.step.weights, self.step.corrected, self.step.size, trace.settings.margin)
        self.view: UpdateView = UpdateView(dataset, board.script, plane, update, title)

    def plots(
        self, moment: Moment, focus: Mapping[int, Text | None] | None = None, named: bool = True, close: bool = False
    ) -> Plots:
        board, weights = self.board, moment.weights
        name = board.notation.a(moment.after) if moment.is_settled and named else None
        features = board.space.plot(SIDE_TOP, weights, settled=moment.is_settled, focus=focus, bare=True)
        if moment.after == self.number > 0 and self.view.update.before.any():
            features = features.plus(board.space.other_line(features, self.view.update.before, "before", None))
        return {"features": features, "vectors": self.view.plot(MAIN, weights, name, dim=bool(focus), close=close)}
