"""Weight space beside feature space. It is a plane, a globe or a slice as the features are one, two or more."""

import numpy as np

from linclass_core.analysis.separability import survivors
from linclass_core.numerics.arrays import Vector
from linclass_scenes.stories.board import Board, Working
from linclass_scenes.views.globe import Globe
from linclass_scenes.views.marks import Marks
from linclass_scenes.views.shot import MAIN, SIDE_BOTTOM, SIDE_TOP, Plot, Shot
from linclass_scenes.views.weight_plane import WeightPlane
from linclass_scenes.words.text import Text

AUGMENTED, NORMALIZED = np.array([1.0, 1.0]), np.array([1.0, -1.0])
"""What each class's vectors are multiplied by."""


class RegionPictures:
    def __init__(self, board: Board, margin: float) -> None:
        self.board, dataset, script = board, board.dataset, board.script
        self.alive = survivors(dataset)
        """How many samples the region outlasts."""
        if dataset.free_weights == 2:
            self.plane = WeightPlane.whole(dataset, script)
        else:
            self.plane = WeightPlane.across(dataset, script, self.alive, board.say("panel.slice"), margin)
        self.view = Globe(dataset, script, self.alive) if dataset.dimension == 2 and dataset.has_bias else self.plane

    def shot(
        self,
        weights: Plot,
        lines: Working | None = None,
        *,
        a: Vector | None = None,
        sample: int | None = None,
        counter: Text | None = None,
        settled: bool = True,
    ) -> Shot:
        board = self.board
        focus = {} if sample is None else {sample: Text.of(str(sample + 1))}
        name = "slice" if isinstance(self.view, Globe) and weights.backdrop else "weights"
        features = board.space.plot(SIDE_TOP, a, focus=focus, bare=True, settled=settled or not board.space.is_solid)
        return board.shot({name: weights, "features": features}, lines, SIDE_BOTTOM, counter=counter)

    def cuts(self, index: int) -> bool:
        """Whether a sample visibly shrinks the region."""
        return self.view.cuts(index) if isinstance(self.view, Globe) else self.view.cuts(index, MAIN)

    def arrows(self, signs: Vector, lit: int | None = None) -> Marks:
        return self.plane.arrows(signs, lit) if self.plane.is_whole else {}
