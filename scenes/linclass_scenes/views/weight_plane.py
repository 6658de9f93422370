"""A flat picture of weight space: all of it for one feature, or a slice across the solution cone."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from linclass_core import Dataset
from linclass_core.geometry.plane import Rectangle, clip_polygon, cut, from_origin, right_angle, turned_left
from linclass_core.geometry.projection import representatives
from linclass_core.geometry.region import Slice, drawing_scale
from linclass_core.geometry.space import unit
from linclass_core.numerics.arrays import Indices, Matrix, Vector
from linclass_scenes.views import axes
from linclass_scenes.views.feature_space import line_name
from linclass_scenes.views.marks import Area, Dots, Label, Lines, Marks, Walls
from linclass_scenes.views.shot import Plot, heading
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Text, Tone


def region_marks(polygon: Matrix, key: str = "region", opacity: float = 0.3) -> Marks:
    """Green, with an edge so that a sliver still shows."""
    if not len(polygon):
        return {}
    edge = Lines(np.vstack([polygon, polygon[:1]]), 2.2, tone=Tone.REGION, opacity=min(1.0, 3 * opacity))
    return {key: Area(polygon, tone=Tone.REGION, opacity=opacity), f"{key} edge": edge}


@dataclass(frozen=True, eq=False)
class WeightPlane:
    dataset: Dataset
    script: Script
    slice: Slice
    title: Text
    point: Callable[[Vector], Vector]
    """Where weights are drawn."""
    extent: Matrix
    """Points that the window must hold."""
    is_whole: bool = False
    _regions: dict[tuple[int, float], Matrix] = field(default_factory=dict)

    @classmethod
    def whole(cls, dataset: Dataset, script: Script) -> "WeightPlane":
        """The exact plane of the two weights, in the book's order."""
        basis = script.about(dataset).notation.ordered(np.eye(dataset.dimension + 1)).T
        extent = Rectangle.square(float(np.abs(dataset.normalized).max())).corners
        return cls(dataset, script, Slice(0 * basis[0], basis), script("panel.weights"), basis.dot, extent, True)

    @classmethod
    def across(cls, dataset: Dataset, script: Script, count: int, title: Text, margin: float = 1.0) -> "WeightPlane":
        """A slice on which the region of the first `count` samples is large, and outlasts this margin."""
        piece, scaling = Slice.across(dataset, count, 2 * margin), drawing_scale(dataset)
        return cls(dataset, script, piece, title, lambda a: piece.locate(a, scaling), Rectangle.square(1.2).corners)

    def holding(self, weights: Matrix) -> "WeightPlane":
        """The whole plane, framed around these weights and the origin."""
        points = np.vstack([weights @ self.slice.basis.T, np.zeros(2)])
        room = 0.15 * np.ptp(points, axis=0).max() or 1.0
        return replace(self, extent=np.vstack([points.min(axis=0) - room, points.max(axis=0) + room]))

    def window(self, box: Rectangle) -> Rectangle:
        return axes.fit(self.extent, box, pad=(50, 50))

    @cached_property
    def _walled(self) -> Indices:
        """The samples whose walls are drawn: all of a few, else a spread and those that come nearest."""
        walls = self.slice.walls(self.dataset.normalized)
        nearest = np.argsort(np.abs(walls[:, 0]) / (np.hypot(walls[:, 1], walls[:, 2]) + 1e-100))[:12]
        return np.union1d(representatives(self.dataset, 20), nearest[: 0 if self.is_whole else None])

    def region(self, count: int, margin: float = 0.0) -> Matrix:
        """What the first `count` samples leave, out to far beyond the window."""
        if (count, margin) not in self._regions:
            far = Rectangle.square(1e6 * float(np.abs(self.dataset.normalized).max()) if self.is_whole else 50)
            self._regions[count, margin] = self.slice.region(self.dataset.normalized[:count], far, margin)
        return self._regions[count, margin]

    def plot(self, box: Rectangle, count: int | None = None, *, margin: float = 0.0, named: bool = False) -> Plot:
        """The walls of the first `count` samples, moved in by `margin`, and the region between them."""
        count = len(self.dataset) if count is None else count
        window, marks = self.window(box), heading(self.title, box)
        if self.is_whole:
            marks |= axes.cross()
            for axis in (0, 1):
                name = self.script.notation.component(
                    int(self.slice.basis[axis].argmax()), self.dataset.dimension
                ).toned(Tone.WEIGHTS)
                marks |= axes.named_axis(axis, name.text, window, box)
        walled = self._walled[self._walled < count]
        walls = self.slice.walls(self.dataset.normalized[walled], margin)
        for i, wall in zip(walled, walls, strict=True):
            tone = Tone.of_class(self.dataset.labels[i])
            marks[f"wall {i}"] = Walls(wall[None], 2.2, tone=tone, opacity=0.6)
        marks |= region_marks(self.region(count), opacity=0.1 if margin else 0.3)
        marks |= region_marks(self.region(count, margin), "inner") if margin else {}
        if named and len(seen := clip_polygon(self.region(count, margin), window)):
            words = self.script("panel.clear" if margin else "panel.region")
            marks["region name"] = Label(seen.mean(axis=0), words, 30, backed=1.0, tone=Tone.REGION)
        return Plot(box, window, marks)

    def cutting(self, plot: Plot, index: int, t: float) -> Marks:
        """The region, as what this sample rules out is wiped away up to its wall."""
        wall = self.slice.walls(self.dataset.normalized[[index]])[0]
        furthest = min((wall[0] + plot.window.corners @ wall[1:]).min(), 0.0)
        return region_marks(cut(self.region(index), wall - ((1 - t) * furthest, 0, 0)))

    def wall(self, plot: Plot, index: int) -> Marks:
        line = self.slice.walls(self.dataset.normalized[[index]])
        tone, name = Tone.of_class(self.dataset.labels[index]), self.script("panel.wall", i=index + 1)
        key = f"lit wall {index}"
        return {key: Walls(line, 5, tone=tone)} | line_name(plot, line[0], key, name, tone, 0.88)

    def marker(self, weights: Vector, name: Text | None, key: str = "a") -> Marks:
        point = self.point(weights)
        marks: Marks = {key: Dots(point[None], 12, tone=Tone.WEIGHTS)}
        return marks | ({f"{key} name": Label(point, name, 36, tone=Tone.WEIGHTS)} if name else {})

    def trail(self, path: Matrix, key: str = "trail") -> Marks:
        """Updates head to tail."""
        points = path @ self.slice.basis.T
        steps = np.stack([points[:-1], points[1:]], axis=1)
        return {key: Lines(steps, 2.6, heads=True, tone=Tone.WEIGHTS, opacity=0.55)}

    @cached_property
    def _has_room_for_names(self) -> bool:
        angles = np.sort(np.arctan2(*(self.dataset.normalized @ self.slice.basis.T).T) % np.pi)
        return len(angles) <= 8 and bool(np.diff(angles).min() > 0.15)

    def cuts(self, index: int, box: Rectangle) -> bool:
        """Whether this sample takes anything in view from what the samples before it have left."""
        left = clip_polygon(self.region(index), self.window(box))
        wall = self.slice.walls(self.dataset.normalized[[index]])[0]
        return bool((wall[0] + left @ wall[1:] < -1e-6 * np.abs(wall).max()).any())

    def arrows(self, signs: Vector, lit: int | None = None) -> Marks:
        """Each augmented sample, times its class's entry in `signs`. A `lit` one shows its right angle."""
        marks: Marks = {}
        for i in {*representatives(self.dataset, 16).tolist(), *([] if lit is None else [lit])}:
            label = self.dataset.labels[i]
            sign, tone, strength = signs[int(label < 0)], Tone.of_class(label), 1.0 if lit in (None, i) else 0.35
            tip = self.point(sign * label * self.dataset.normalized[i])
            marks[f"arrow {i}"] = Lines(from_origin(tip), 5.5, heads=True, tone=tone, opacity=strength)
            if i == lit:
                corner = right_angle(np.zeros(2), unit(tip), turned_left(unit(tip)), 0.09 * np.abs(self.extent).max())
                marks[f"square {i}"] = Lines(corner, 2.2, tone=tone)
            if i == lit or self._has_room_for_names:
                notation = self.script.notation
                name = notation.y(i) if signs[1] < 0 else notation.augmented(i)
                marks[f"arrow name {i}"] = Label(tip, name.text, 38, tone=tone, opacity=max(strength, 0.6))
        return marks
