"""Three dimensions seen from a camera. Axis 0, the bias or the added 1, points up."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product

import numpy as np

from linclass_core.geometry.plane import Rectangle, circle, cut_all
from linclass_core.numerics.arrays import Matrix, Vector


def unit(vectors: Matrix) -> Matrix:
    """Each vector at length 1; zero stays zero."""
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-300))


@dataclass(frozen=True)
class Camera:
    """An orthographic view. At azimuth 0 and elevation π/2 it looks down on axis 1 to the right and axis 2 up."""

    azimuth: float
    elevation: float

    @classmethod
    def facing(cls, direction: Vector) -> "Camera":
        up, x, y = unit(direction)
        return cls(float(np.arctan2(x, -y)), float(np.arcsin(np.clip(up, -1, 1))))

    @cached_property
    def axes(self) -> Matrix:
        """Rows: toward the viewer, to the right, up the screen."""
        (sa, se), (ca, ce) = np.sin([self.azimuth, self.elevation]), np.cos([self.azimuth, self.elevation])
        return np.array([(se, ce * sa, -ce * ca), (0, ca, sa), (ce, -se * sa, se * ca)])

    def project(self, points: Matrix) -> Matrix:
        # As one product. numpy would take a stack of paths one by one.
        return (points.reshape(-1, 3) @ self.axes[1:].T).reshape(*points.shape[:-1], 2)

    def depth(self, points: Matrix) -> Vector:
        """Positive on the side of the origin that faces the viewer."""
        return np.asarray(points @ self.axes[0])

    def turned(self, azimuth: float, elevation: float) -> "Camera":
        return Camera(self.azimuth + azimuth, self.elevation + elevation)

    def toward(self, other: "Camera", t: float) -> "Camera":
        """The fraction t of the shorter way round."""
        around = (other.azimuth - self.azimuth + np.pi) % (2 * np.pi) - np.pi
        return other if t >= 1 else self.turned(t * around, t * (other.elevation - self.elevation))


ABOVE = Camera(0.0, np.pi / 2)
FRONT = Camera(0.0, 0.0)


def at_height(points: Matrix, heights: Vector | float = 0.0) -> Matrix:
    """Points of the floor, raised."""
    raised = np.empty((*points.shape[:-1], 3))
    raised[..., 0], raised[..., 1:] = heights, points
    return raised


def plane_of(polygon: Matrix) -> Vector | None:
    """(c, n) with c + n·p = 0 on the polygon and n of length 1, or None if it has no area."""
    spokes = polygon[1:] - polygon[:1]
    moments = spokes[:-1].T @ spokes[1:]
    normal = np.array([moments[1, 2] - moments[2, 1], moments[2, 0] - moments[0, 2], moments[0, 1] - moments[1, 0]])
    length = np.sqrt(normal @ normal)
    return np.append(-normal @ polygon[0], normal) / length if length > 1e-12 else None


def split_segments(segments: Matrix, plane: Vector) -> tuple[Matrix, Matrix]:
    """The parts of segments on the negative side of a plane, and the parts on the other."""
    starts, ends = (segments.reshape(-1, segments.shape[-1]) @ plane[1:] + plane[0]).reshape(-1, 2).T
    starts_below, ends_below = starts < 0, ends < 0
    lower, upper = segments.astype(float), segments.astype(float)
    if len(crossing := np.flatnonzero(starts_below != ends_below)):
        start, end = segments[crossing, 0], segments[crossing, 1]
        meeting = start + (starts[crossing] / (starts - ends)[crossing])[:, None] * (end - start)
        end_above = starts_below[crossing].astype(int)
        lower[crossing, end_above] = upper[crossing, 1 - end_above] = meeting
    return lower.compress(starts_below | ends_below, axis=0), upper.compress(~(starts_below & ends_below), axis=0)


def section(plane: Vector, half: Vector) -> Matrix:
    """The polygon in which the plane c + n·p = 0 meets the box that reaches `half` from the origin on each axis."""
    normal = plane[1:]
    nearest, basis = -plane[0] * normal / (normal @ normal), Camera.facing(normal).axes[1:]
    walls = np.column_stack([np.append(half + nearest, half - nearest), np.vstack([basis.T, -basis.T])])
    return np.asarray(nearest + cut_all(Rectangle.square(2 * float(half.sum())).corners, walls) @ basis)


def box_edges(half: Vector) -> Matrix:
    """The twelve edges of that box."""
    corners = np.array(list(product((-1, 1), repeat=3)))
    edges = [(p, q) for p, q in combinations(corners, 2) if np.count_nonzero(p != q) == 1]
    return np.asarray(np.array(edges) * half)


def clearest(cameras: list[Camera], points: Matrix) -> Camera:
    """The first camera, or nearly, under which distinct points stay furthest apart."""
    some = np.unique(points, axis=0)[:60]
    gaps = (some[:, None] - some)[np.triu_indices(len(some), 1)]
    if not len(gaps):
        return cameras[0]
    kept = [np.linalg.norm(camera.project(unit(gaps) if len(some) > 20 else gaps), axis=1).min() for camera in cameras]
    return next(camera for camera, each in zip(cameras, kept, strict=True) if each >= 0.8 * max(kept))


def edge_on(normal: Vector, near: Camera, points: Matrix) -> Camera:
    """A view along the plane with this normal: close to another view, but one that keeps the points apart."""
    across = Camera.facing(normal).axes[1:]
    ways = circle(72)[:-1] @ across
    ways = ways[np.argsort(-near.depth(ways), kind="stable")][:36]
    return clearest([Camera.facing(way) for way in ways], points)


def along_walls(first: Vector, second: Vector) -> Camera:
    """The view from above along the line in which two walls meet, so that both are seen edge-on."""
    line = np.cross(first, second)
    return Camera.facing(line * np.copysign(1, line[0]))


def arcs(corners: Matrix, pieces: int = 20) -> Matrix:
    """The great-circle arc from each direction to the next, as an array of shape (arcs, pieces + 1, 3)."""
    start, end = unit(corners[:-1]), unit(corners[1:])
    cosines = (start * end).sum(axis=1, keepdims=True).clip(-1, 1)
    across, angles = unit(end - cosines * start), np.arccos(cosines) * np.linspace(0, 1, pieces + 1)
    return np.asarray(np.cos(angles)[..., None] * start[:, None] + np.sin(angles)[..., None] * across[:, None])


def near_halves(normals: Matrix, camera: Camera, pieces: int = 32) -> Matrix:
    """For each normal y, the half of the great circle aᵀy = 0 that faces the camera, projected."""
    toward, right, up = (unit(normals) @ camera.axes.T).T
    turn = np.arctan2(up, right)
    across, along = np.column_stack([np.cos(turn), np.sin(turn)]), np.column_stack([-np.sin(turn), np.cos(turn)])
    half = circle(2 * pieces)[: pieces + 1]
    return np.asarray(half[:, :1] * along[:, None] - half[:, 1:] * (toward[:, None] * across)[:, None])


def cone(normals: Matrix, camera: Camera) -> Matrix:
    """The edges of the cone in which every aᵀy > 0, on the camera's side of the origin, as unit vectors in order."""
    polygon = cut_all(Rectangle.square(1e3).corners, unit(normals) @ camera.axes.T)
    return unit(np.column_stack([np.ones(len(polygon)), polygon]) @ camera.axes)


def rim(edges: Matrix) -> Matrix:
    """Where a cone with these edges meets the unit sphere."""
    return arcs(np.vstack([edges, edges[:1]]), 24).reshape(-1, 3)


def disc(normal: Vector) -> Matrix:
    """The unit circle in the plane through the origin that has this normal."""
    return circle(64) @ Camera.facing(normal).axes[1:]
