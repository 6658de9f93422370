"""Polygons, half-planes and segments in two dimensions."""

from typing import NamedTuple

import numpy as np

from linclass_core.numerics.arrays import Matrix, Vector


class Rectangle(NamedTuple):
    x0: float
    x1: float
    y0: float
    y1: float

    @classmethod
    def square(cls, radius: float) -> "Rectangle":
        return cls(-radius, radius, -radius, radius)

    @classmethod
    def around(cls, centre: Vector, half: Vector) -> "Rectangle":
        (x0, y0), (x1, y1) = (centre - half).tolist(), (centre + half).tolist()
        return cls(x0, x1, y0, y1)

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    @property
    def centre(self) -> Vector:
        return np.array([(self.x0 + self.x1) / 2, (self.y0 + self.y1) / 2])

    @property
    def corners(self) -> Matrix:
        return np.array([(self.x0, self.y0), (self.x1, self.y0), (self.x1, self.y1), (self.x0, self.y1)], dtype=float)

    @property
    def sides(self) -> Matrix:
        """The four half-planes that make it."""
        return np.array([(-self.x0, 1, 0), (self.x1, -1, 0), (-self.y0, 0, 1), (self.y1, 0, -1)], dtype=float)

    def holds(self, points: Matrix, slack: float = 0.0) -> np.ndarray:
        x, y = points[..., 0], points[..., 1]
        return (x >= self.x0 - slack) & (x <= self.x1 + slack) & (y >= self.y0 - slack) & (y <= self.y1 + slack)


def cut(polygon: Matrix, half_plane: Vector) -> Matrix:
    """The part of a polygon that lies in a half-plane; in three dimensions, in a half-space."""
    heights, corners = (polygon @ half_plane[1:] + half_plane[0]).tolist(), polygon.tolist()
    kept = []
    for i, (here, height) in enumerate(zip(corners, heights, strict=True)):
        before, was = corners[i - 1], heights[i - 1]
        if (was > 0) != (height > 0):
            t = was / (was - height)
            kept.append([start + t * (end - start) for start, end in zip(before, here, strict=True)])
        if height > 0:
            kept.append(here)
    return np.array(kept).reshape(-1, polygon.shape[1])


def cut_all(polygon: Matrix, half_planes: Matrix) -> Matrix:
    """The part of a convex polygon that lies in every half-plane. The deepest cut goes first, so few are needed."""
    while len(polygon) and len(half_planes):
        depths = (half_planes[:, 1:] @ polygon.T).min(axis=1) + half_planes[:, 0]
        deepest = int((depths / (np.abs(half_planes[:, 1:]).sum(axis=1) + 1e-150)).argmin())
        polygon = cut(polygon, half_planes[deepest])
        depths[deepest] = 0
        half_planes = half_planes[depths < 0]
    return polygon


def clip_polygon(polygon: Matrix, view: Rectangle) -> Matrix:
    if not view.holds(polygon, 1e-9 * view.width).all():
        for side in view.sides:
            if len(polygon) and (polygon @ side[1:]).min() + side[0] < 0:
                polygon = cut(polygon, side)
    return polygon


def clip_segments(segments: Matrix, view: Rectangle) -> Matrix:
    """The parts of segments, an array of shape (count, 2 ends, 2), that lie in view (Liang and Barsky)."""
    if view.holds(segments).all():
        return segments
    start, step = segments[:, 0], segments[:, 1] - segments[:, 0]
    safe = np.where(np.abs(step) < 1e-100, 1e-100, step)
    low, high = ((view.x0, view.y0) - start) / safe, ((view.x1, view.y1) - start) / safe
    enter, leave = np.minimum(low, high).max(axis=1).clip(0), np.maximum(low, high).min(axis=1).clip(None, 1)
    ends = np.stack([enter, leave], axis=1)[enter < leave]
    return np.asarray(start[enter < leave, None] + ends[..., None] * step[enter < leave, None])


def chords(lines: Matrix, view: Rectangle) -> Matrix:
    """The segments in which lines cross the view. Lines that miss it, or have no direction, give none."""
    centre, reach = view.centre, view.width + view.height
    lengths = np.hypot(lines[:, 1], lines[:, 2])
    heights = lines[:, 0] + lines[:, 1:] @ centre
    near = np.abs(heights) < reach * lengths
    normals = lines[near, 1:] / lengths[near, None]
    feet, along = centre - normals * (heights[near] / lengths[near])[:, None], normals[:, ::-1] * (reach, -reach)
    return clip_segments(np.stack([feet - along, feet + along], axis=1), view)


def lines_across(polygon: Matrix, lines: Matrix) -> Matrix:
    """The segments in which lines cross a convex polygon."""
    segments = []
    following = np.roll(polygon, -1, axis=0)
    for line in lines:
        here, there = polygon @ line[1:] + line[0], following @ line[1:] + line[0]
        crosses = (here > 0) != (there > 0)
        if crosses.sum() == 2:
            t = here[crosses] / (here - there)[crosses]
            segments.append(polygon[crosses] + t[:, None] * (following - polygon)[crosses])
    return np.array(segments).reshape(-1, 2, 2)


def square_grid(reach: float, spacing: float) -> Matrix:
    """The lines of a grid through the origin."""
    places = spacing * np.arange(-int(reach / spacing), int(reach / spacing) + 1)
    return np.array([(-place, *normal) for place in places for normal in ((1, 0), (0, 1))])


def from_origin(tips: Matrix) -> Matrix:
    """The segment from the origin to each tip."""
    return np.stack([np.zeros_like(tips), tips], axis=-2)


def direction_at(angle: float) -> Vector:
    return np.array([np.cos(angle), np.sin(angle)])


def angle_of(vector: Vector) -> float:
    return float(np.arctan2(vector[1], vector[0]))


def turned_left(vector: Vector) -> Vector:
    return np.array([-vector[1], vector[0]])


def line_along(point: Vector, direction: Vector) -> Vector:
    """The line through a point, with its positive side to the left of the direction."""
    normal = turned_left(direction)
    return np.append(-normal @ point, normal)


def angle_between(first: Vector, second: Vector) -> float:
    """From the first to the second, counterclockwise, between −π and π."""
    return float(np.arctan2(turned_left(first) @ second, first @ second))


def arc(first: Vector, second: Vector, radius: float) -> Matrix:
    """The mark for the angle between two vectors."""
    angles = angle_of(first) + np.linspace(0, angle_between(first, second), 25)
    return np.asarray(radius * np.column_stack([np.cos(angles), np.sin(angles)]))


def right_angle(corner: Vector, first: Vector, second: Vector, size: float) -> Matrix:
    """The mark for a right angle between two directions of length 1."""
    return np.asarray(corner + size * np.array([first, first + second, second]))


def foot(point: Vector, line: Vector) -> Vector:
    """The nearest point on a line."""
    return np.asarray(point - line[1:] * (line[0] + line[1:] @ point) / (line[1:] @ line[1:]))


def convex_hull(points: Matrix) -> Matrix:
    """The hull's corners in order (quickhull)."""

    def between(p: Vector, q: Vector, candidates: Matrix) -> list[Vector]:
        outside = (candidates[:, 0] - p[0]) * (q[1] - p[1]) - (candidates[:, 1] - p[1]) * (q[0] - p[0])
        if not (outside > 0).any():
            return [p]
        furthest, rest = candidates[outside.argmax()], candidates[outside > 0]
        return between(p, furthest, rest) + between(furthest, q, rest)

    first, last = points[np.lexsort(points.T)[[0, -1]]]
    return np.array(between(first, last, points) + between(last, first, points))


def circle(count: int = 96) -> Matrix:
    """Points around the unit circle, ending where they began."""
    angles = np.linspace(0, 2 * np.pi, count + 1)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def ellipse(mean: Vector, covariance: Matrix, deviations: float = 1.6) -> Matrix:
    variances, axes = np.linalg.eigh(covariance)
    return np.asarray(mean + circle(64) * deviations * np.sqrt(variances.clip(0)) @ axes.T)


def feet(points: Matrix, origin: Vector, direction: Vector) -> Matrix:
    """Where points land when dropped at right angles on the line through `origin` along a unit `direction`."""
    return np.asarray(origin + np.outer((points - origin) @ direction, direction))
