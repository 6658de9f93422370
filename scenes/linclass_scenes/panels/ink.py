"""Paths in the frame's pixels, as Manim's cubic curves."""

from dataclasses import dataclass

import numpy as np

from linclass_core.numerics.arrays import Matrix, Vector
from linclass_core.geometry.plane import Rectangle
from linclass_scenes.views.shot import Plot
from linclass_scenes.words.text import Tone

_THIRDS = np.array([(1, 0), (2 / 3, 1 / 3), (1 / 3, 2 / 3), (0, 1)])


@dataclass(frozen=True, eq=False)
class Ink:
    curves: Matrix
    """Four points for each curve."""
    tone: Tone
    opacity: float = 1.0
    stroke: float = 0.0
    """The width of its line; 0 fills it."""


@dataclass(frozen=True)
class Placing:
    """From a plot's coordinates to pixels."""

    box: Rectangle
    window: Rectangle

    @classmethod
    def of(cls, plot: Plot) -> "Placing":
        return cls(plot.box, plot.window)

    @property
    def scale(self) -> tuple[float, float]:
        return self.box.width / self.window.width, -self.box.height / self.window.height

    def points(self, points: Matrix) -> Matrix:
        return np.asarray((points - (self.window.x0, self.window.y0)) * self.scale + (self.box.x0, self.box.y1))

    def lines(self, lines: Matrix) -> Matrix:
        normals = lines[..., 1:] / np.array(self.scale)
        constants = lines[..., 0] + lines[..., 1:] @ (self.window.x0, self.window.y0)
        return np.concatenate([(constants - normals @ (self.box.x0, self.box.y1))[..., None], normals], axis=-1)


def segments_of(paths: Matrix) -> Matrix:
    """One path or several, as an array of shape (segments, 2 ends, 2)."""
    return np.concatenate([paths[..., :-1, :], paths[..., 1:, :]], axis=-1).reshape(-1, 2, 2)


def straight(segments: Matrix) -> Matrix:
    return np.asarray(_THIRDS @ segments).reshape(-1, 2)


def closed(polygons: Matrix) -> Matrix:
    """The curves around one polygon or several."""
    return straight(segments_of(np.concatenate([polygons, polygons[..., :1, :]], axis=-2)))


def lengths_along(path: Matrix) -> Vector:
    return np.append(0.0, np.hypot(*np.diff(path, axis=0).T).cumsum())


def points_along(path: Matrix, distances: Matrix) -> Matrix:
    along = lengths_along(path)
    return np.stack([np.interp(distances, along, path[:, 0]), np.interp(distances, along, path[:, 1])], axis=-1)


def dashes(path: Matrix, dash: float = 13.0) -> Matrix:
    length = min(lengths_along(path)[-1], 2e4)
    starts = np.arange(0, length, 1.8 * dash)
    return points_along(path, np.column_stack([starts, starts + dash]))


def _round() -> Matrix:
    handle = 4 / 3 * (np.sqrt(2) - 1)
    quarter = np.array([1, 1 + handle * 1j, handle + 1j, 1j])
    return np.asarray(np.outer(1j ** np.arange(4), quarter).ravel().view(float).reshape(-1, 2))


SHAPES = {
    "circle": _round(),
    "ring": _round(),
    "square": closed(Rectangle.square(0.9).corners),
    "diamond": closed(np.array([(1.3, 0), (0, 1.3), (-1.3, 0), (0, -1.3)])),
}
