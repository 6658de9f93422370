"""Where a run is in weight space: in the plane for two weights, and on the globe for two features and a bias."""

import numpy as np

from linclass_core import AnyTrace, Dataset
from linclass_core.analysis.examples import good_weights
from linclass_core.geometry.plane import Rectangle
from linclass_core.numerics.arrays import Indices
from linclass_scenes.stories.board import Board
from linclass_scenes.timeline.pacing import Moment
from linclass_scenes.views.globe import Globe
from linclass_scenes.views.shot import Plot
from linclass_scenes.views.weight_plane import WeightPlane


def has_walk(dataset: Dataset) -> bool:
    return dataset.free_weights == 2 or (dataset.has_bias and dataset.dimension == 2)


class Walk:
    def __init__(self, board: Board, trace: AnyTrace, steps: Indices, margin: float = 0.0) -> None:
        """The plane is framed to hold these steps. It can show a margin, which the globe cannot."""
        dataset, self._board, self._trace, self._margin = trace.dataset, board, trace, margin
        self.view: Globe | WeightPlane
        if dataset.free_weights == 2:
            self.view = WeightPlane.whole(dataset, board.script).holding(trace.path[steps])
        else:
            self.view = Globe(dataset, board.script, len(dataset) if trace.separable else good_weights(dataset))

    def bare(self, box: Rectangle, named: bool = True, close: bool = False) -> Plot:
        """Without the run. `close` goes in on a small region."""
        if isinstance(self.view, WeightPlane):
            return self.view.plot(box, margin=self._margin, named=named)
        return self.view.plot(box, named=named, close_on=self._trace.weights[None] if close else None)

    def plot(self, box: Rectangle, moment: Moment, passed: Indices, close: bool = False) -> Plot:
        """The weights, with a trail through the steps that they have `passed`."""
        name = self._board.notation.a(moment.after).text if moment.is_settled else None
        trail = self.view.trail(np.vstack([self._trace.path[passed], moment.weights]))
        return self.bare(box, moment.is_settled, close).plus(trail | self.view.marker(moment.weights, name))
