"""Weight space for two features: a lit globe of the directions of a, on which each sample's wall is a great circle."""

from functools import cached_property

import numpy as np

from linclass_core import Dataset
from linclass_core.geometry import space
from linclass_core.geometry.plane import Rectangle, circle
from linclass_core.geometry.projection import representatives
from linclass_core.geometry.region import drawing_scale, middle, near_origin
from linclass_core.geometry.space import Camera, unit
from linclass_core.numerics.arrays import Indices, Matrix, Vector
from linclass_scenes.views import axes
from linclass_scenes.views.marks import Ball, Dots, Label, Lines, Marks
from linclass_scenes.views.samples import CLASSES
from linclass_scenes.views.shot import Plot, heading
from linclass_scenes.views.weight_plane import region_marks
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Text, Tone

MOST_WALLS = 24
_BALL: Marks = {"ball": Ball(), "rim": Lines(circle(), 2, tone=Tone.DIM)}


class Globe:
    def __init__(self, dataset: Dataset, script: Script, facing: Vector | int) -> None:
        """`facing` is weights to put in the middle, or how many samples' region to put there."""
        self.dataset, self.script, self.scaling = dataset, script, drawing_scale(dataset)
        self.rows = dataset.normalized_in(self.scaling)
        centre = middle(self.rows[:facing]) if isinstance(facing, int) else self.scaling.scaled_weights(facing)
        self.camera = Camera.facing(centre)
        self._title = script("panel.globe" if near_origin(dataset) else "panel.globe_rescaled")
        self._edges: dict[int, Matrix] = {}
        self._surfaces: dict[int, Marks] = {}

    def direction(self, weights: Matrix) -> Matrix:
        return unit(self.scaling.scaled_weights(weights))

    def edges(self, count: int) -> Matrix:
        """The edges of the cone that the first `count` samples leave."""
        if count not in self._edges:
            self._edges[count] = space.cone(self.rows[:count], self.camera)
        return self._edges[count]

    def region(self, count: int) -> Matrix:
        return _patch(self.edges(count), self.camera)

    def cuts(self, index: int) -> bool:
        """Whether this sample takes anything from what the samples before it have left."""
        return bool((self.edges(index) @ self.rows[index] < -1e-9).any())

    @cached_property
    def is_small(self) -> bool:
        """Whether the region is worth a closer look."""
        region = self.region(len(self.dataset))
        return bool(len(region) and np.ptp(region, axis=0).max() < 0.8)

    @cached_property
    def _walled(self) -> Indices:
        """The samples whose walls are drawn: an even choice, and those that come nearest the middle."""
        nearest = np.argsort(np.abs(self.camera.depth(unit(self.rows))))[:6]
        return np.union1d(representatives(self.dataset, MOST_WALLS), nearest)

    def window(self, box: Rectangle, close_on: Matrix | None = None) -> Rectangle:
        """All the globe, or a close-up of the region and some weights."""
        if close_on is None or not self.is_small:
            return axes.fit(Rectangle.square(1).corners, box, pad=(6, 6))
        points = np.vstack([self.region(len(self.dataset)), self.camera.project(self.direction(close_on))])
        return axes.fit(points, box, pad=(0.22 * box.width, 0.22 * box.height))

    def plot(
        self,
        box: Rectangle,
        count: int | None = None,
        *,
        named: bool = False,
        close_on: Matrix | None = None,
        turn: float = 0.0,
    ) -> Plot:
        """The globe as the first `count` samples cut it, seen from `turn` radians round."""
        count = len(self.dataset) if count is None else count
        if turn:
            surface = self._surface(count, self.camera.turned(turn, 0))
        else:
            surface = self._surfaces.get(count) or self._surfaces.setdefault(count, self._surface(count, self.camera))
        marks = heading(self._title, box) | _BALL | surface
        if named and count == len(self.dataset) and len(region := self.region(count)):
            name = self.script("panel.region")
            marks["region name"] = Label(region.mean(axis=0), name, 30, backed=1.0, tone=Tone.REGION)
        return Plot(box, self.window(box, close_on), marks, backdrop=0.0)

    def _surface(self, count: int, camera: Camera) -> Marks:
        edges = self.edges(count) if camera == self.camera else space.cone(self.rows[:count], camera)
        marks, walled = self._green(_patch(edges, camera)), self._walled[self._walled < count]
        for label, tone in CLASSES:
            walls = space.near_halves(self.rows[walled[self.dataset.labels[walled] == label]], camera, 24)
            marks[f"walls {label}"] = Lines(walls, 1.7, tone=tone, opacity=0.5)
        return marks

    def _green(self, region: Matrix) -> Marks:
        """A large region is faint, so that the globe's light shows through it."""
        size = float(np.ptp(region, axis=0).min()) if len(region) else 0.0
        return region_marks(region, opacity=float(np.interp(size, [0.2, 1.0], [0.62, 0.34])))

    def cutting(self, _: Plot, index: int, t: float) -> Marks:
        """The region, as what this sample rules out is wiped away up to its wall."""
        wall = (1 - t) * self.camera.axes[0] + t * unit(self.rows[index])
        return self._green(_patch(space.cone(np.vstack([self.rows[:index], wall]), self.camera), self.camera))

    def wall(self, _: Plot, index: int, turn: float = 0.0) -> Marks:
        arc = space.near_halves(self.rows[[index]], self.camera.turned(turn, 0))[0]
        tone, name = Tone.of_class(self.dataset.labels[index]), self.script("panel.wall", i=index + 1)
        label = Label(arc[8], name, backed=1.0, tone=tone)
        return {f"lit wall {index}": Lines(arc, 5, tone=tone), f"lit wall {index} name": label}

    def marker(self, weights: Vector, name: Text | None, key: str = "a", turn: float = 0.0) -> Marks:
        """Solid on the near side and hollow on the far side. Zero has no direction, and is told."""
        if not weights.any():
            words = Label(np.array([0, -0.7]), self.script("boundary.no_direction"), 26, tone=Tone.WEIGHTS, leads=False)
            return {"nowhere": words} if name else {}
        direction, camera = self.direction(weights), self.camera.turned(turn, 0)
        point, is_near = camera.project(direction), camera.depth(direction) >= 0
        marks: Marks = {key: Dots(point[None], 12, "circle" if is_near else "ring", tone=Tone.WEIGHTS)}
        if name:
            text = name if is_near else self.script("panel.far_side", name=name)
            marks[f"{key} name"] = Label(point, text, 36 if is_near else 28, backed=0.8, tone=Tone.WEIGHTS)
        return marks

    def trail(self, path: Matrix, key: str = "trail") -> Marks:
        """Faint where it runs behind the globe."""
        arcs = space.arcs(self.direction(path[path.any(axis=1)]), 12 if len(path) < 12 else 2)
        pieces = np.stack([arcs[:, :-1], arcs[:, 1:]], axis=2).reshape(-1, 2, 3)
        near, flat = self.camera.depth(pieces[:, 0]) >= 0, self.camera.project(pieces)
        return {
            key: Lines(flat[near], 3, tone=Tone.WEIGHTS, opacity=0.6),
            f"{key} behind": Lines(flat[~near][::2], 2, tone=Tone.WEIGHTS, opacity=0.25),
        }


def _patch(edges: Matrix, camera: Camera) -> Matrix:
    return camera.project(space.rim(edges)) if len(edges) else np.zeros((0, 2))
