"""Several classes in three features or more, seen along the directions that tell them apart best."""

import numpy as np

from linclass_core import AnyDataset
from linclass_core.classifier import Classifier
from linclass_core.geometry.projection import discriminant_view
from linclass_core.geometry.zones import flat_zones, score_plane
from linclass_core.numerics.arrays import Mask, Matrix
from linclass_scenes.views.marks import Contour, Label, Marks
from linclass_scenes.views.sample_space import SampleSpace
from linclass_scenes.views.shot import Plot, heading
from linclass_scenes.views.zones import around, borders, tints
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Text, Tone


class ClassProjection(SampleSpace[AnyDataset]):
    """Only a machine for three classes has a plane that shows its boundaries truly: that of its scores' differences."""

    def __init__(self, classifier: Classifier, script: Script, others: Matrix | None = None) -> None:
        super().__init__(classifier.dataset.inputs, script, solid=False, others=others)
        self.classifier, self._features = classifier, classifier.dataset.as_features(self._held)

    def wrong(self, weights: Matrix) -> Mask:
        return self.classifier.wrong(weights)

    def _projected(self) -> Matrix:
        return discriminant_view(self.dataset, self._held)

    def _has_wedges(self, weights: Matrix | None) -> bool:
        return self.classifier.scheme == "machine" and weights is not None and len(weights) == 3 and bool(weights.any())

    def _places_under(self, weights: Matrix) -> Matrix:
        if not self._has_wedges(weights):
            return self.places
        return score_plane(self.classifier.scores(self._features, weights))[0] * (1.3, 1)

    def _projection_axes(self, frame: Plot, weights: Matrix | None, numbered: bool) -> Marks:
        if not self._has_wedges(weights):
            return super()._projection_axes(frame, weights, numbered)
        return heading(self.title(self.script("panel.wedges")), frame.box)

    def _boundary(self, plot: Plot, weights: Matrix, settled: bool, bare: bool) -> Marks:
        if not self._has_wedges(weights):
            return {}
        lines = score_plane(self.classifier.scores(self._features, weights))[1] / (1, 1.3, 1)
        zones = flat_zones(self.classifier, lines, around(plot.window))
        marks = tints(zones, plot.window) | {"boundary": Contour(borders(zones, plot.window), 5, tone=Tone.WEIGHTS)}
        for label, loops in zones.items() if settled else ():
            words = self.script("panel.highest", g=self.script.notation.g_of(label))
            for loop in loops:
                # A name that does not fit in its wedge would stand in another.
                if np.ptp(plot.pixels(loop).clip(*plot.box.corners[[0, 2]]), axis=0).min() > 170:
                    middle, tone = loop[1:].mean(axis=0), Tone.of_class(label)
                    marks[f"wedge {label}"] = Label(middle, words, 28, tone=tone, leads=False, centred=True)
        return marks

    def other_line(
        self, plot: Plot, weights: Matrix, key: str, name: Text | None, tone: Tone = Tone.WEIGHTS, at: float = 0.2
    ) -> Marks:
        """There is room for one set of boundaries only."""
        return {}
