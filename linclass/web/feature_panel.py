"""Feature space with axes that hold still while the samples move."""

from dataclasses import replace
from typing import Self

import numpy as np

from linclass.web.snapshot import Snapshot, weights_at
from linclass_core import AnyDataset, Dataset, Overlap
from linclass_core.classifier import Classifier
from linclass_core.data.scaling import Scaling
from linclass_core.geometry.plane import Rectangle
from linclass_core.geometry.projection import evenly_scaled, fitting_units
from linclass_core.numerics.arrays import Matrix, Vector
from linclass_core.trace import DataT
from linclass_scenes.views import axes
from linclass_scenes.views.feature_space import FeatureSpace
from linclass_scenes.views.marks import Dots, Marks
from linclass_scenes.views.sample_space import SampleSpace
from linclass_scenes.views.samples import focus_marks
from linclass_scenes.views.shot import Plot, heading
from linclass_scenes.views.spaces import Space, space_for
from linclass_scenes.views.zone_space import ZoneSpace
from linclass_scenes.words.names import feature_name
from linclass_scenes.words.notation import sample_symbol
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Tone

ROOM = 1.12
"""The view is this much larger than the samples need, so that they can be dragged outward."""


class FeaturePanel:
    """Its axes are in the file's units, whatever scaling or map the method is given."""

    def __init__(self, dataset: AnyDataset) -> None:
        """It is framed around these samples, and around the origin if every boundary goes through that."""
        held = dataset.inputs.in_file_units.samples
        if not dataset.has_bias and not dataset.inputs.scaling:
            held = np.vstack([held, 0 * held[0]])
        self.is_flat = held.shape[1] <= 2
        self.units = fitting_units(held, evenly_scaled(held))
        self._extent = ROOM * self.places(held)
        self.zoom, self.shift, self.turn = 1.0, np.zeros(2), 0.0

    def places(self, samples: Matrix) -> Matrix:
        """Where samples in the file's units are in a flat plot."""
        return np.pad(self.units.apply(samples), ((0, 0), (0, 1)))[:, :2]

    def units_of(self, dataset: AnyDataset) -> Scaling:
        """From inputs that may be standardized to their places."""
        scaling = dataset.inputs.scaling
        return Scaling(scaling.apply(self.units.centre), self.units.spread / scaling.spread) if scaling else self.units

    def window(self, box: Rectangle) -> Rectangle:
        whole = axes.fit(self._extent, box, pad=(40, 50))
        return Rectangle.around(whole.centre + self.shift, np.array([whole.width, whole.height]) / (2 * self.zoom))

    def sample_at(self, plot: Plot, pixel: Vector) -> Vector:
        """The features at a place in the picture, with no more decimals than a pointer can mean."""
        box, size = plot.box, len(self.units.centre)
        point = plot.from_pixels(pixel.clip((box.x0, box.y0), (box.x1, box.y1)))[:size]
        decimals = -np.floor(np.log10(7 * self.units.spread / plot.scale[0])).astype(int)
        values = point * self.units.spread + self.units.centre
        return np.array([value + 0.0 for value in map(round, values.tolist(), decimals.tolist())])

    def space(self, classifier: Classifier, script: Script) -> Space:
        dataset = classifier.dataset
        if not self.is_flat:
            return space_for(classifier, script)
        if isinstance(dataset, Dataset) and classifier.is_flat:
            return _HeldFlat(dataset, script).held_by(self)
        return _HeldZones(classifier, script).held_by(self)

    def plot(
        self, box: Rectangle, now: Snapshot, script: Script, lit: int | None = None, overlap: Overlap | None = None
    ) -> tuple[Plot, Matrix]:
        """The plot, and each sample's place in it."""
        space, weights, trace = self.space(now.classifier, script), now.weights, now.trace
        # Three features would be turned to show each boundary edge-on, and the picture would jump.
        plot = space.plot(box, weights, settled=now.is_settled and not space.is_solid, turn=self.turn)
        points, radius, marks = space.points(weights), space.radius_in(box), Marks()
        if overlap and isinstance(space, _HeldFlat) and not now.dataset.feature_map:
            marks |= _quieter(space.hulls(plot, weights, overlap))
        if trace and now.position and isinstance(space, _HeldFlat):
            marks |= space.other_line(plot, weights_at(trace, now.step - 1), "before", None)
        if trace and weights is not None and "support_vectors" in trace.details:
            if isinstance(space, FeatureSpace | ZoneSpace) and not space.is_solid:
                marks |= space.band(plot, weights)
            marks["support"] = Dots(points[trace.details["support_vectors"]], radius + 7, "ring", tone=Tone.WEIGHTS)
        for i in {i for i in (now.corrected, lit) if i is not None}:
            marks |= focus_marks(i, points[i], now.dataset.labels[i], radius, sample_symbol(i).text)
            marks.pop(f"shared by {i}", None)
        return plot.plus(marks), points


def _quieter(hulls: Marks) -> Marks:
    """Here the proof stands behind the samples and the boundary, which the films dim for it."""
    return {
        name: replace(mark, opacity=0.45 * mark.opacity) if name.startswith("hull") else mark
        for name, mark in hulls.items()
    }


class _Held(SampleSpace[DataT]):
    """A space that shows every sample, and takes its units and its window from a panel."""

    def held_by(self, panel: FeaturePanel) -> Self:
        self._panel, self.units, self.shown = panel, panel.units_of(self.dataset), np.arange(len(self.dataset))
        return self

    def window(self, box: Rectangle, points: Matrix) -> Rectangle:
        return self._panel.window(box)

    def frame(self, box: Rectangle, bare: bool = False) -> Plot:
        plot, units = super().frame(box, bare), self._panel.units
        if not self.dataset.scaling:
            return plot
        plot = plot.without("tick").plus(heading(self.script("panel.features"), box))
        for axis in range(self.dataset.dimension):
            name = feature_name(self.dataset, axis)
            plot = plot.plus(axes.named_axis(axis, name, plot.window, box, units.centre[axis], units.spread[axis]))
        return plot


class _HeldFlat(_Held[Dataset], FeatureSpace):
    pass


class _HeldZones(_Held[AnyDataset], ZoneSpace):
    pass
