"""A path with its colour, and the dashes and markers that paths are made of."""

from dataclasses import dataclass

import numpy as np

from linclass_core.geometry.plane import Rectangle
from linclass_core.numerics.arrays import Matrix, Vector
from linclass_scenes.drawing.forms import Form, Polygons, breaks_in
from linclass_scenes.words.text import Tone


@dataclass(frozen=True, eq=False)
class Ink:
    form: Form
    tone: Tone
    opacity: float = 1.0
    stroke: float = 0.0
    """The width of its line; 0 fills it."""
    wash: float = 0.0
    """How far its colour is mixed with the background's."""
    edge: float = 0.0
    """For a filled path, the width of a rim in the background's colour."""

    def looks_like(self, other: "Ink") -> bool:
        return self.form.fingerprint == other.form.fingerprint and (
            (self.tone, self.opacity, self.stroke, self.wash, self.edge)
            == (other.tone, other.opacity, other.stroke, other.wash, other.edge)
        )


def joined(segments: Matrix) -> list[Matrix]:
    """The paths that segments make where each starts at the end of the last."""
    return [np.vstack([run[:, 0], run[-1:, 1]]) for run in np.split(segments, breaks_in(segments))]


def lengths_along(path: Matrix) -> Vector:
    return np.append(0.0, np.hypot(*np.diff(path, axis=0).T).cumsum())


def points_along(path: Matrix, distances: Matrix) -> Matrix:
    along = lengths_along(path)
    return np.stack([np.interp(distances, along, path[:, 0]), np.interp(distances, along, path[:, 1])], axis=-1)


def dashes(path: Matrix, dash: float = 13.0) -> Matrix:
    length = min(lengths_along(path)[-1], 2e4)
    starts = np.arange(0, length, 1.8 * dash)
    return points_along(path, np.column_stack([starts, starts + dash]))


def _around(corners: Matrix) -> Matrix:
    return Polygons([corners]).curves


def _round() -> Matrix:
    handle, quarter_turn = 4 / 3 * (np.sqrt(2) - 1), np.array([(0, 1), (-1, 0)])
    quarter = np.array([(1, 0), (1, handle), (handle, 1), (0, 1)])
    return np.vstack([quarter @ np.linalg.matrix_power(quarter_turn, k) for k in range(4)])


def _spoked(radii: list[float], turn: float = 0.0) -> Matrix:
    """A polygon with a corner at each of these distances, evenly spaced from straight up and then turned clockwise."""
    angles = np.radians(turn) + np.linspace(0, 2 * np.pi, len(radii), endpoint=False)
    return _around(np.column_stack([np.sin(angles), -np.cos(angles)]) * np.array(radii)[:, None])


def _plus(turn: float = 0.0) -> Matrix:
    arm = np.array([0.38 - 0.38j, 1.2 - 0.38j, 1.2 + 0.38j])
    corners = np.concatenate([arm * 1j**k for k in range(4)]) * np.exp(1j * np.radians(turn))
    return _around(np.column_stack([corners.real, corners.imag]))


# A marker covers about as much as the circle does, and a spiky one a little less, since it looks larger.
SHAPES = {
    "circle": _round(),
    "ring": _round(),
    "square": _around(Rectangle.square(0.9).corners),
    "dash": _around(Rectangle(-1, 1, -0.2, 0.2).corners),
    "diamond": _around(np.array([(1.3, 0), (0, 1.3), (-1.3, 0), (0, -1.3)])),
    "triangle": _spoked([1.45] * 3),
    "down": _spoked([1.45] * 3, turn=180),
    "plus": _plus(),
    "cross": _plus(turn=45),
    "star": _spoked([1.45, 0.66] * 5),
    "pentagon": _spoked([1.16] * 5),
    "left": _spoked([1.45] * 3, turn=-90),
    "right": _spoked([1.45] * 3, turn=90),
}
