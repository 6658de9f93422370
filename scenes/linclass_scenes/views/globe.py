"""Weight space for two features: a globe of the directions of a, with the solution region facing the viewer."""

from functools import cached_property

import numpy as np

from linclass_core import Dataset
from linclass_core.numerics.arrays import Matrix, Vector
from linclass_core.geometry import space
from linclass_core.geometry.plane import Rectangle, circle
from linclass_core.geometry.region import drawing_scale, middle, near_origin
from linclass_core.geometry.space import Camera, unit
from linclass_scenes.views import axes
from linclass_scenes.views.feature_space import representatives
from linclass_scenes.views.marks import Area, Dots, Label, Lines, Marks
from linclass_scenes.views.shot import Plot, heading
from linclass_scenes.views.weight_plane import region_marks
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Text, Tone


class Globe:
    def __init__(self, dataset: Dataset, script: Script, facing: Vector | int) -> None:
        """`facing` is weights to put in the middle, or how many samples' region to put there."""
        self.dataset, self.script, self.scaling = dataset, script, drawing_scale(dataset)
        self.rows = dataset.normalized_in(self.scaling)
        centre = middle(self.rows[:facing]) if isinstance(facing, int) else self.scaling.scaled_weights(facing)
        self.camera = Camera.facing(centre)
        self._regions: dict[int, Matrix] = {}

    def direction(self, weights: Matrix) -> Matrix:
        return unit(self.scaling.scaled_weights(weights))

    def edges(self, count: int) -> Matrix:
        """The edges of the cone that the first `count` samples leave."""
        if count not in self._regions:
            self._regions[count] = space.cone(self.rows[:count], self.camera)
        return self._regions[count]

    def region(self, count: int) -> Matrix:
        edges = self.edges(count)
        return self.camera.project(space.rim(edges)) if len(edges) else np.zeros((0, 2))

    @cached_property
    def thickness(self) -> float:
        """Roughly how wide the region is at its narrowest, where the globe's radius is 1."""
        edges = self.camera.project(self.edges(len(self.dataset)))
        return float(np.linalg.svd(edges - edges.mean(axis=0))[1][-1]) if len(edges) else 0.0

    @cached_property
    def _shades(self) -> dict[int, Area]:
        """Each sample darkens the half that gets it wrong, so that brighter means fewer mistakes."""
        some = representatives(self.dataset, 30)
        opacity = min(0.36, 2.4 / len(some))
        halves = space.right_sides(-self.rows[some], self.camera)
        return {int(i): Area(half, tone=Tone.SHADE, opacity=opacity) for i, half in zip(some, halves, strict=True)}

    @cached_property
    def _ball(self) -> Marks:
        return {"ball": Area(circle(), tone=Tone.GLOBE), "rim": Lines(circle(), 2, tone=Tone.DIM)}

    def window(self, box: Rectangle) -> Rectangle:
        return axes.fit(Rectangle.square(1).corners, box, equal=True, pad=(4, 4))

    def plot(self, box: Rectangle, count: int | None = None, *, named: bool = False) -> Plot:
        """The globe as the first `count` samples shade and cut it."""
        count = len(self.dataset) if count is None else count
        title = self.script("panel.globe" if near_origin(self.dataset) else "panel.globe_rescaled")
        marks = heading(title, box) | self._ball | {f"shade {i}": area for i, area in self._shades.items() if i < count}
        if count and len(region := self.region(count)):
            large = np.ptp(region, axis=0).min() > 0.6
            marks |= region_marks(region, f"region {count}", 0.34 if large else 0.7)
            if named:
                marks["region name"] = Label(
                    self.script("panel.region"), region.mean(axis=0), 28, tone=Tone.TEXT if large else Tone.REGION
                )
        elif named:
            marks["region name"] = Label(self.script("panel.fewest"), np.zeros(2), 28)
            marks["fewest"] = Dots(np.zeros((1, 2)), 5, "diamond")
        return Plot(box, self.window(box), marks, backdrop=0.0)

    def wall(self, _: Plot, index: int, name: Text | None) -> Marks:
        arc = space.near_halves(self.rows[[index]], self.camera)[0]
        tone = Tone.of_class(self.dataset.labels[index])
        marks: Marks = {f"lit wall {index}": Lines(arc, 4, tone=tone)}
        if name:
            marks[f"side {index}"] = Area(space.right_sides(self.rows[[index]], self.camera)[0], tone=tone, opacity=0.1)
            marks[f"wall name {index}"] = Label(name, arc[8], 28, tone=tone)
        return marks

    def marker(self, weights: Vector, name: Text | None, key: str = "a") -> Marks:
        """Solid on the near side and hollow on the far side. Zero has no direction, and is told."""
        if not weights.any():
            words = Label(self.script("boundary.no_direction"), np.array([0, -0.7]), 26, tone=Tone.WEIGHTS, leads=False)
            return {"nowhere": words} if name else {}
        direction = self.direction(weights)
        point, near = self.camera.project(direction), self.camera.depth(direction) >= 0
        marks: Marks = {
            f"{key} halo": Dots(point[None], 12, tone=Tone.BACKGROUND),
            key: Dots(point[None], 9, "circle" if near else "ring", tone=Tone.WEIGHTS),
        }
        return marks | ({f"{key} name": Label(name, point, 32, tone=Tone.WEIGHTS)} if name else {})

    def trail(self, path: Matrix, key: str = "trail", heads: bool = False) -> Marks:
        """Faint where it runs behind the globe. Arcs get no arrowheads."""
        arcs = space.arcs(self.direction(path[path.any(axis=1)]))
        pieces = np.stack([arcs[:, :-1], arcs[:, 1:]], axis=2).reshape(-1, 2, 3)
        near, flat = self.camera.depth(pieces[:, 0]) >= 0, self.camera.project(pieces)
        return {
            f"{key} {len(path)}": Lines(flat[near], 2, tone=Tone.WEIGHTS, opacity=0.5),
            f"{key} {len(path)} behind": Lines(flat[~near][::2], 2, tone=Tone.WEIGHTS, opacity=0.25),
        }

    def move(self, start: Vector, end: Vector, tone: Tone) -> Marks:
        if not (start.any() and end.any()):
            return {}
        arc = space.arcs(self.direction(np.array([start, end])), 32)[0]
        behind = bool(self.camera.depth(arc).mean() < 0)
        return {"move": Lines(self.camera.project(arc), 4, dashed=behind, heads=True, tone=tone)}
