"""The panels of the solution region, for any number of features."""

import numpy as np

from linclass_core.numerics.arrays import Vector
from linclass_core.geometry.region import survivors
from linclass_scenes.stories.board import Board
from linclass_scenes.views.globe import Globe
from linclass_scenes.views.marks import Marks
from linclass_scenes.views.shot import STAGE, Plot, Shot, columns
from linclass_scenes.views.weight_plane import WeightPlane
from linclass_scenes.words.text import Text

FEATURES, WEIGHTS = columns(STAGE, 1, 1.15)
AUGMENTED, NORMALIZED = np.array([1.0, 1.0]), np.array([1.0, -1.0])


class Screen:
    """Feature space beside weight space, which is a plane, a globe or a slice as the features are 1, 2 or more."""

    def __init__(self, board: Board, margin: float) -> None:
        self.board, dataset, script = board, board.dataset, board.script
        self.alive = survivors(dataset)
        """How many samples the region outlasts."""
        self.plane = (
            WeightPlane.whole(dataset, script)
            if dataset.dimension == 1
            else WeightPlane.across(dataset, script, self.alive, board.say("panel.slice"), margin)
        )
        self.view = Globe(dataset, script, self.alive) if dataset.dimension == 2 else self.plane

    def shot(
        self,
        weights: Plot,
        *formulas: str,
        a: Vector | None = None,
        sample: int | None = None,
        counter: Text | None = None,
    ) -> Shot:
        board = self.board
        focus = {} if sample is None else {sample: Text.of(str(sample + 1))}
        name = "weights" if weights.backdrop == 0 or self.view is self.plane else "slice"
        return board.shot(
            {"features": board.space.plot(FEATURES, a, focus=focus), name: weights}, *formulas, counter=counter
        )

    def cuts(self, index: int) -> bool:
        """Whether a sample visibly shrinks the region."""
        if not isinstance(self.view, Globe):
            return self.view.cuts(index, WEIGHTS)
        return bool((self.view.edges(index) @ self.view.rows[index] < -1e-9).any())

    def arrows(self, signs: Vector, lit: int | None = None) -> Marks:
        return self.plane.arrows(signs, lit) if self.plane.is_whole else {}
