"""The samples as seen from the origin: crowded along one line in raw units, and all round it once standardized."""

import numpy as np

from linclass_core import Dataset
from linclass_core.geometry.origin import crowded_axes
from linclass_core.geometry.plane import Rectangle, from_origin
from linclass_core.geometry.projection import representatives
from linclass_core.numerics.arrays import Matrix
from linclass_scenes.views import axes
from linclass_scenes.views.marks import Dots, Label, Lines, Marks
from linclass_scenes.views.samples import CLASSES, class_dots, radius_for
from linclass_scenes.views.shot import Plot, heading
from linclass_scenes.words.names import feature_name
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Tone


class OriginView:
    """Two entries of the augmented vectors, on one scale, so that directions are true."""

    def __init__(self, dataset: Dataset, script: Script) -> None:
        self._dataset, self._script, self._axes = dataset, script, crowded_axes(dataset)
        shown = representatives(dataset, 80)
        self._labels, self._radius = dataset.labels[shown], radius_for(len(shown))
        self._raw = dataset.augmented[shown][:, self._axes]
        self._standard = dataset.standardized().augmented[shown][:, self._axes]
        self._unit = float(np.abs(self._raw).max())
        self._pair = [int(self._labels.argmax()), int(self._labels.argmin())]
        self._names = [script.notation.y(int(shown[k]), self._labels[k]) for k in self._pair]

    def close(self, box: Rectangle) -> Plot:
        points = self._raw / self._unit
        return self._plot(box, axes.fit(points, box, (60, 80)), points, np.zeros(2), self._radius, raw=True)

    def far(self, box: Rectangle) -> Plot:
        points = self._raw / self._unit
        window = axes.fit(np.vstack([points, np.zeros(2)]), box, (110, 110))
        return self._plot(box, window, points, np.zeros(2), 0.7 * self._radius, raw=True)

    def cancelling(self, box: Rectangle, laid: bool) -> Plot:
        """One sample of each class as an arrow; `laid`, the second is negated and follows the first."""
        first, second = self._raw[self._pair] / self._unit
        arrow = np.array([first, first - second]) if laid else from_origin(second)
        marks: Marks = {
            "pair 1": Lines(from_origin(first), 6, heads=True, tone=Tone.FIRST),
            "pair 2": Lines(arrow, 6, heads=True, tone=Tone.SECOND),
        }
        if laid:
            marks["pair 1 name"] = Label(0.6 * first, self._names[0].text, 38)
            marks["pair 2 name"] = Label(arrow.mean(axis=0), self._names[1].text, 38)
            marks["pair sum"] = Dots(arrow[1:], 9, tone=Tone.WEIGHTS)
            marks["pair sum name"] = Label(arrow[1], self._script("panel.net"), tone=Tone.WEIGHTS)
        return self.far(box).plus(marks).spotlight("pair", "origin")

    def centred(self, box: Rectangle) -> Plot:
        """The origin has come to the samples, which are then evened out."""
        origin = self._raw.mean(axis=0) / self._unit * np.sign(self._axes)
        size = np.ptp(self._raw, axis=0).max() / self._unit / np.ptp(self._standard, axis=0).max()
        points = origin + max(size, 1e-9) * self._standard
        window = axes.fit(np.vstack([points, origin]), box, (60, 80))
        return self._plot(box, window, points, origin, self._radius, raw=False)

    def _plot(
        self, box: Rectangle, window: Rectangle, points: Matrix, origin: Matrix, radius: float, raw: bool
    ) -> Plot:
        say = self._script
        marks = heading(say("panel.from_origin" if raw else "panel.from_new_origin"), box)
        for axis, entry in enumerate(self._axes):
            name = feature_name(self._dataset, entry - 1) if entry else say("axis.added")
            marks |= (
                axes.named_axis(axis, name, window, box, spread=self._unit) if raw else axes.axis_name(axis, name, box)
            )
        for label, tone in CLASSES:
            rays = origin + from_origin(points[self._labels == label] - origin)
            marks[f"rays {label}"] = Lines(rays, 1.6, tone=tone, opacity=0.45)
        marks |= class_dots(points, self._labels, radius)
        marks |= {"origin": Dots(origin[None], 8), "origin name": Label(origin, say("panel.origin"))}
        return Plot(box, window, marks)
