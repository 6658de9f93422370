"""What the pointer takes hold of in a picture, and what moving it does."""

from dataclasses import dataclass, field

import numpy as np

from linclass.explore.session import Session
from linclass.explore.setup import Setup
from linclass.web.snapshot import Snapshot
from linclass_core.geometry.plane import chords, foot, line_along
from linclass_core.numerics.arrays import Matrix, Vector
from linclass_core.numerics.digits import to_digits
from linclass_scenes.views.shot import Plot

NOWHERE = np.zeros((0, 2))


@dataclass(frozen=True, eq=False)
class Targets:
    """A picture as it was last drawn, and the pixels at which its things are."""

    plot: Plot
    samples: Matrix = field(default_factory=NOWHERE.copy)
    handles: Matrix = field(default_factory=NOWHERE.copy)
    """Two points on the boundary, with class 1 to the left on the way from the first to the second; or a itself."""

    def sample_at(self, pixel: Vector, reach: float) -> int | None:
        return _nearest(self.samples, pixel, reach)

    def handle_at(self, pixel: Vector, reach: float) -> int | None:
        return _nearest(self.handles, pixel, reach)

    def is_on_boundary(self, pixel: Vector, reach: float) -> bool:
        if len(self.handles) < 2 or not self.plot.box.holds(pixel):
            return False
        return bool(np.linalg.norm(foot(pixel, _through(self.handles)) - pixel) < 0.7 * reach)

    @property
    def grips(self) -> list[list[int]]:
        """Places at which a finger drags, and does not scroll the page."""
        along = NOWHERE
        if len(self.handles) == 2 and len(ends := chords(_through(self.handles)[None], self.plot.box)):
            along = np.linspace(ends[0, 0], ends[0, 1], 40)
        grips: list[list[int]] = np.vstack([self.samples, self.handles, along]).round().astype(int).tolist()
        return grips


def _nearest(points: Matrix, pixel: Vector, reach: float) -> int | None:
    distances = np.linalg.norm(points - pixel, axis=1)
    return int(distances.argmin()) if len(points) and distances.min() < reach else None


def _through(points: Matrix) -> Vector:
    """The line through two points that is positive on the left."""
    return line_along(points[0], points[1] - points[0])


def boundary_handles(session: Session, plot: Plot, now: Snapshot, samples: Matrix) -> Matrix:
    """For a straight boundary in a flat picture. Without a bias, the first is the origin."""
    dataset = now.two_classes
    if dataset is None or now.vector is None or dataset.feature_map or not session.features.is_flat:
        return NOWHERE
    units = session.features.units_of(dataset)
    line = np.pad(units.scaled_weights(now.vector), (0, 2 - dataset.dimension))
    for ends in chords(line[None], plot.window):
        handles = np.array([_clear_spot(plot, ends, samples), _clear_spot(plot, ends[::-1], samples)])
        if not dataset.has_bias:
            origin = np.pad(units.apply(np.zeros(dataset.dimension)), (0, 2 - dataset.dimension))
            handles = np.array([origin, handles[np.linalg.norm(handles - origin, axis=1).argmax()]])
        return plot.pixels(handles if _through(handles)[1:] @ line[1:] > 0 else handles[::-1])
    return NOWHERE


def _clear_spot(plot: Plot, ends: Matrix, samples: Matrix) -> Vector:
    """A point toward the first end of a segment at which a handle hides no sample, if there is one."""
    spots = ends[0] + np.outer([0.14, 0.2, 0.08, 0.26, 0.32], ends[1] - ends[0])
    return np.asarray(next((spot for spot in spots if _nearest(samples, plot.pixels(spot), 45) is None), spots[0]))


def moved_handles(session: Session, targets: Targets, handle: int | None, start: Vector, pixel: Vector) -> Matrix:
    """A handle turns the boundary about the other. The line itself slides, unless it is tied to the origin."""
    handles, dataset = targets.handles.copy(), session.run.dataset
    if dataset.dimension == 1:
        return handles + (pixel - start) * (dataset.has_bias, 0)
    if not dataset.has_bias:
        origin = targets.plot.pixels(session.features.units_of(dataset).apply(np.zeros(2)))
        is_ahead = (start - origin) @ (handles[1] - handles[0]) > 0
        return np.array([origin, pixel] if is_ahead else [pixel, origin])
    if handle is None:
        return handles + pixel - start
    handles[handle] += pixel - start
    return handles


def with_boundary(session: Session, plot: Plot, handles: Matrix, like: Vector) -> Setup:
    """The weights for a boundary through two pixels. The length of w stays as it was."""
    dataset = session.run.dataset
    line = _through(plot.from_pixels(handles))[: dataset.dimension + 1]
    if np.linalg.norm(handles[1] - handles[0]) < 1:
        return session.setup
    units = session.features.units_of(dataset)
    weights = units.original_weights(line)
    return with_weights(
        session, weights * np.linalg.norm(like[1:]) / np.linalg.norm(weights[1:]), session.features.zoom
    )


def with_weights(session: Session, weights: Vector, zoom: float) -> Setup:
    """With as few digits as leave the picture as it is, to about a pixel."""
    dataset = session.run.dataset
    weights = np.append(weights[0] * dataset.has_bias, weights[1:])
    exact = dataset.even_units.scaled_weights(weights)
    for digits in range(2, 18):
        largest = np.abs(weights[1:]).max() or 1.0
        decimals = digits - 1 - to_digits(largest, digits).adjusted()
        short = np.array([round(value, decimals) + 0.0 for value in weights.tolist()])
        off = np.linalg.norm(dataset.even_units.scaled_weights(short) - exact)
        if off <= 0.003 / zoom * np.linalg.norm(exact):
            break
    return session.with_weights(short)
