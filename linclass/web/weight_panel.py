"""Weight space from a point of view that holds still: a plane for two weights, and a globe for more."""

from dataclasses import replace
from typing import TypeAlias

import numpy as np

from linclass.web.snapshot import Snapshot
from linclass_core import Dataset, Trace
from linclass_core.analysis.examples import good_weights
from linclass_core.analysis.separability import is_separable
from linclass_core.geometry.plane import Rectangle
from linclass_core.geometry.projection import square_to
from linclass_core.geometry.region import Slice, drawing_scale, middle, near_origin
from linclass_core.geometry.space import FRONT, Camera, unit
from linclass_core.numerics.arrays import Matrix, Vector
from linclass_scenes.views import axes
from linclass_scenes.views.globe import Globe
from linclass_scenes.views.history import History
from linclass_scenes.views.marks import Marks
from linclass_scenes.views.shot import Plot
from linclass_scenes.views.weight_plane import WeightPlane
from linclass_scenes.words.script import Script

TRAIL = 4
SMALLEST_REGION = 0.25
"""Of the globe's radius. The view starts closer where the region and the weights together are smaller."""


class PlanePanel:
    """The exact plane of two weights."""

    def __init__(self, dataset: Dataset, path: Matrix, script: Script) -> None:
        free = np.eye(dataset.dimension + 1)[-2:]
        self._basis = free[::-1] if script.notation.bias_last and dataset.dimension == 1 else free
        points = np.vstack([path[History.steps(len(path) - 1)] @ self._basis.T, np.zeros(2)])
        room = 0.3 * np.ptp(points, axis=0).max() or 1.0
        self._extent = np.array([points.min(axis=0) - room, points.max(axis=0) + room])
        self.zoom = 1.0

    def plot(self, box: Rectangle, now: Snapshot, script: Script, lit: int | None = None) -> Plot:
        assert now.two_classes
        centre, piece = self._extent.mean(axis=0), Slice(0 * self._basis[0], self._basis)
        extent = centre + (self._extent - centre) / self.zoom
        view = WeightPlane(now.two_classes, script, piece, script("panel.weights"), self._basis.dot, extent, True)
        margin = getattr(now.trace.settings, "margin", 0.0) if isinstance(now.trace, Trace) else 0.0
        plot = view.plot(box, margin=margin, named=True)
        return plot.plus(_run_marks(view, plot, now, lit, 8 * TRAIL))

    def weights_at(self, plot: Plot, pixel: Vector, like: Vector) -> Vector:
        box = plot.box
        return np.asarray(plot.from_pixels(pixel.clip((box.x0, box.y0), (box.x1, box.y1))) @ self._basis)

    def pull(self, way: Vector) -> None:
        self._extent = self._extent - way

    def has_lost(self, plot: Plot, now: Snapshot) -> bool:
        return now.vector is not None and not plot.window.holds(self._basis @ now.vector)


class GlobePanel:
    """The directions of three weights. Of more, it shows those in a slice through the region and the weights."""

    def __init__(self, dataset: Dataset, weights: Vector | None, script: Script) -> None:
        self.scaling, self.is_slice = drawing_scale(dataset), dataset.free_weights > 3
        self.title = "panel.globe" if near_origin(dataset) else "panel.globe_rescaled"
        self._free = np.eye(dataset.dimension + 1)[-dataset.free_weights :]
        self.basis, self._sliced = self._free[:3], dataset
        if self.is_slice:
            self.title, self.camera = "explore.slice", FRONT
            self._slice(dataset, self._middle(dataset), weights)
        elif weights is None or is_separable(dataset):
            self.camera = Camera.facing(self.basis @ self._middle(dataset))
        else:
            between = self._middle(dataset) + unit(self.scaling.scaled_weights(weights))
            self.camera = Camera.facing(self.basis @ between)
        view = _HeldGlobe(dataset, script, self)
        region = view.region(len(dataset))
        if len(region) and weights is not None:
            region = np.vstack([region, self.camera.project(view.direction(weights))])
        size = float(np.ptp(region, axis=0).max()) if len(region) else 1.0
        self.zoom = float(np.clip(SMALLEST_REGION / size, 1, 30))

    def _middle(self, dataset: Dataset) -> Vector:
        if is_separable(dataset):
            return middle(dataset.normalized_in(self.scaling))
        return unit(self.scaling.scaled_weights(good_weights(dataset)))

    def _slice(self, dataset: Dataset, toward: Vector, weights: Vector | None) -> None:
        """The third direction stays as near to what it was as it can."""
        wanted = self.basis[1] if weights is None else self.scaling.scaled_weights(weights)
        right = square_to(toward, np.vstack([wanted, self._free]))
        rest = np.vstack([self.basis[0], self._free])
        rest = rest - np.outer(rest @ toward, toward) - np.outer(rest @ right, right)
        up = unit(rest[np.argmax(np.linalg.norm(rest, axis=1) > 0.3)])
        self.basis, self._sliced = np.array([up, right, -toward]), dataset

    def _follow(self, dataset: Dataset, weights: Vector | None) -> None:
        direction = self.basis[1] if weights is None else unit(self.scaling.scaled_weights(weights))
        if dataset is not self._sliced:
            self._slice(dataset, self._middle(dataset), weights)
        elif np.linalg.norm(direction - self.basis @ direction @ self.basis) > 0.005 / self.zoom:
            self._slice(dataset, -self.basis[2], weights)

    def plot(self, box: Rectangle, now: Snapshot, script: Script, lit: int | None = None) -> Plot:
        assert now.two_classes
        if self.is_slice:
            self._follow(now.two_classes, now.vector)
        view = _HeldGlobe(now.two_classes, script, self)
        window = axes.fit(Rectangle.square(1 / self.zoom).corners, box, pad=(6, 6))
        plot = replace(view.plot(box, named=True), window=window)
        return plot.plus(_run_marks(view, plot, now, lit, 0 if self.is_slice else TRAIL))

    def weights_at(self, plot: Plot, pixel: Vector, like: Vector) -> Vector:
        """Weights as long as those that they are `like`, on the side that faces the viewer."""
        point = plot.from_pixels(pixel)
        point = point / max(1.0, 1.002 * float(np.linalg.norm(point)))
        direction = np.append(np.sqrt(1 - point @ point), point) @ self.camera.axes @ self.basis
        return self.scaling.original_weights(direction * (np.linalg.norm(self.scaling.scaled_weights(like)) or 1.0))

    def pull(self, way: Vector) -> None:
        turned = self.camera.turned(-way[0], -way[1])
        self.camera = replace(turned, elevation=float(np.clip(turned.elevation, -np.pi / 2, np.pi / 2)))

    def has_lost(self, plot: Plot, now: Snapshot) -> bool:
        """Whether the solution region has moved out of view, or to where the globe curves away."""
        assert now.two_classes
        if self.is_slice or not is_separable(now.two_classes):
            return False
        centre = self.basis @ self._middle(now.two_classes)
        return bool(self.camera.depth(centre) < 0.6 or not plot.window.holds(self.camera.project(centre)))


class _HeldGlobe(Globe):
    def __init__(self, dataset: Dataset, script: Script, panel: GlobePanel) -> None:
        """The panel has chosen what a `Globe` chooses for itself."""
        self.dataset, self.script, self.scaling, self.camera = dataset, script, panel.scaling, panel.camera
        self.rows, self._basis = dataset.normalized_in(panel.scaling) @ panel.basis.T, panel.basis
        self._title, self._edges, self._surfaces = script(panel.title), {}, {}

    def direction(self, weights: Matrix) -> Matrix:
        return unit(self.scaling.scaled_weights(weights) @ self._basis.T)


WeightPanel: TypeAlias = PlanePanel | GlobePanel


def weight_panel(now: Snapshot, script: Script) -> WeightPanel | None:
    """None for several classes or a kernel, which have no one vector of weights to show."""
    dataset, trace = now.two_classes, now.trace
    if dataset is None or not isinstance(trace, Trace | None):
        return None
    if dataset.free_weights > 2:
        return GlobePanel(dataset, now.vector, script)
    return PlanePanel(dataset, trace.path if trace else good_weights(dataset)[None], script)


def _run_marks(view: Globe | WeightPlane, plot: Plot, now: Snapshot, lit: int | None, trail: int) -> Marks:
    wall = now.corrected if lit is None else lit
    marks = {} if wall is None else view.wall(plot, wall)
    if now.vector is None or not isinstance(now.trace, Trace):
        return marks
    if trail and now.step:
        marks |= view.trail(np.vstack([now.trace.path[max(now.step - trail, 0) : now.step], now.vector]))
    name = view.script.notation.a(now.step if now.trace.updates else None)
    return marks | view.marker(now.vector, name.text if now.is_settled else None)
