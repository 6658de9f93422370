"""Several classes in three features or more, seen along the directions that tell them apart best."""

from dataclasses import replace

import numpy as np

from linclass_core import AnyDataset
from linclass_core.classifier import Classifier
from linclass_core.geometry.projection import discriminant_view
from linclass_core.geometry.zones import WEDGES, flat_zones
from linclass_core.numerics.arrays import Mask, Matrix
from linclass_scenes.views.marks import Contour, Marks, Note
from linclass_scenes.views.sample_space import SampleSpace
from linclass_scenes.views.shot import Plot, heading
from linclass_scenes.views.zones import around, borders, tints
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Text, Tone


class ClassProjection(SampleSpace[AnyDataset]):
    """Only a machine for three classes has a plane that shows its boundaries truly: that of its scores' differences."""

    def __init__(
        self, classifier: Classifier, script: Script, title: Text | None = None, others: Matrix | None = None
    ) -> None:
        super().__init__(classifier.dataset.inputs, script, title, solid=False, others=others)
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
        points = self.classifier.scores(self._features, weights) @ WEDGES
        return np.asarray(points / (np.abs(points / (1.3, 1)).max() or 1.0))

    def _projection_axes(self, frame: Plot, weights: Matrix | None, numbered: bool) -> Marks:
        if not self._has_wedges(weights):
            return super()._projection_axes(frame, weights, numbered)
        marks = heading(self.title(self.script("panel.wedges")), frame.box)
        for label, at in zip((1, 2, 3), ((0.0, 0.0), (1.0, 0.0), (0.5, 1.0)), strict=True):
            words = self.script("panel.highest", g=self.script.notation.g_of(label))
            note = Note(words, at=at, offset=(14 - 28 * at[0], 26 - 52 * at[1]), align=at[0], tone=Tone.of_class(label))
            marks[f"wedge {label}"] = replace(note, offset=(-14, 70)) if label == 2 else note
        return marks

    def _boundary(self, plot: Plot, weights: Matrix, settled: bool, bare: bool) -> Marks:
        if not self._has_wedges(weights):
            return {}
        zones = flat_zones(self.classifier, np.pad(WEDGES, ((0, 0), (1, 0))), around(plot.window))
        return tints(zones, plot.window) | {"boundary": Contour(borders(zones, plot.window), 5, tone=Tone.WEIGHTS)}

    def other_line(
        self, plot: Plot, weights: Matrix, key: str, name: Text | None, tone: Tone = Tone.WEIGHTS, at: float = 0.2
    ) -> Marks:
        """There is room for one set of boundaries only."""
        return {}
