"""The geometry of a path, in the frame's pixels.

Each form can give itself as cubic `curves`, four points for each, which is what Manim and SVG take. A video is drawn
from the forms as they are, which is quicker. Two forms whose `fingerprint` is equal are the same path.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linclass_core.numerics.arrays import Matrix

_THIRDS = np.array([(1, 0), (2 / 3, 1 / 3), (1 / 3, 2 / 3), (0, 1)])


@dataclass(frozen=True, eq=False)
class Segments:
    """Straight lines. One that starts at the end of the last is joined to it."""

    ends: Matrix
    """Of shape (segments, 2 ends, 2)."""

    @property
    def is_empty(self) -> bool:
        return not len(self.ends)

    @property
    def fingerprint(self) -> object:
        return self.ends.tobytes()

    @property
    def curves(self) -> Matrix:
        return np.asarray(_THIRDS @ self.ends).reshape(-1, 2)


@dataclass(frozen=True, eq=False)
class Polygons:
    corners: Sequence[Matrix]
    """For each polygon. One that has been cut away has none."""

    @property
    def is_empty(self) -> bool:
        return not any(map(len, self.corners))

    @property
    def fingerprint(self) -> object:
        return [polygon.tobytes() for polygon in self.corners]

    @property
    def curves(self) -> Matrix:
        sides = [segments_of(np.concatenate([polygon, polygon[:1]])) for polygon in self.corners]
        return Segments(np.concatenate(sides)).curves


@dataclass(frozen=True, eq=False)
class Stamps:
    """Copies of one outline, such as a marker or a line of text."""

    outline: Matrix
    """Cubic curves about the origin."""
    places: Sequence[Sequence[float]]
    sizes: Sequence[float]

    @property
    def is_empty(self) -> bool:
        return not (len(self.outline) and self.places)

    @property
    def fingerprint(self) -> object:
        return id(self.outline), self.places, self.sizes

    @property
    def curves(self) -> Matrix:
        copies = np.multiply.outer(self.sizes, self.outline) + np.reshape(self.places, (-1, 1, 2))
        return np.asarray(copies).reshape(-1, 2)


@dataclass(frozen=True, eq=False)
class Curves:
    """An outline that is used once."""

    curves: Matrix

    @property
    def is_empty(self) -> bool:
        return not len(self.curves)

    @property
    def fingerprint(self) -> object:
        return self.curves.shape, self.curves.tobytes()


Form = Segments | Polygons | Stamps | Curves


def breaks_in(segments: Matrix) -> np.ndarray:
    """The indices of the segments that do not start at the end of the last."""
    x, y = np.abs(segments[1:, 0] - segments[:-1, 1]).T
    return np.flatnonzero(x + y > 1e-6) + 1


def segments_of(paths: Matrix) -> Matrix:
    """One path or several, as an array of shape (segments, 2 ends, coordinates)."""
    if paths.shape[-2] == 2:
        return paths.reshape(-1, 2, paths.shape[-1])
    return np.concatenate([paths[..., :-1, :], paths[..., 1:, :]], axis=-1).reshape(-1, 2, paths.shape[-1])
