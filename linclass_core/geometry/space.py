"""Three dimensions seen from a camera. Axis 0, the bias or the added 1, points up."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linclass_core.numerics.arrays import Matrix, Vector
from linclass_core.geometry.plane import Rectangle, circle, cut_all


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
        return cls(float(np.arctan2(x, -y)), float(np.arcsin(up)))

    @cached_property
    def axes(self) -> Matrix:
        """Rows: toward the viewer, to the right, up the screen."""
        (sa, se), (ca, ce) = np.sin([self.azimuth, self.elevation]), np.cos([self.azimuth, self.elevation])
        return np.array([(se, ce * sa, -ce * ca), (0, ca, sa), (ce, -se * sa, se * ca)])

    def project(self, points: Matrix) -> Matrix:
        return points @ self.axes[1:].T

    def depth(self, points: Matrix) -> Vector:
        """Positive on the side of the origin that faces the viewer."""
        return np.asarray(points @ self.axes[0])

    def turned(self, azimuth: float, elevation: float) -> "Camera":
        return Camera(self.azimuth + azimuth, self.elevation + elevation)

    def toward(self, other: "Camera", t: float) -> "Camera":
        """The fraction t of the shorter way round."""
        around = (other.azimuth - self.azimuth + np.pi) % (2 * np.pi) - np.pi
        return other if t >= 1 else self.turned(t * around, t * (other.elevation - self.elevation))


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


def right_sides(normals: Matrix, camera: Camera, pieces: int = 32) -> Matrix:
    """For each normal y, the visible part of the globe on which aᵀy > 0, as a projected polygon."""
    edges = near_halves(normals, camera, pieces)
    along, half = edges[:, :1], circle(2 * pieces)[: pieces + 1]
    rims = -half[:, :1] * along + half[:, 1:] * along[..., ::-1] * (1, -1)
    return np.concatenate([edges, rims], axis=1)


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


def sheet(normal: Vector, reach: float, height: float) -> Matrix:
    """The part of the plane with this normal that lies within ±height on axis 0 and ±reach on the others."""
    basis, limits = Camera.facing(normal).axes[1:], np.array([height, reach, reach])
    walls = np.column_stack([np.tile(limits, 2), np.vstack([basis.T, -basis.T])])
    return cut_all(Rectangle.square(2 * (reach + height)).corners, walls) @ basis
