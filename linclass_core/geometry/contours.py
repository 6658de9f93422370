"""Where a function of two variables is positive, by marching squares; and hatching for what is left."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linclass_core.geometry.plane import Rectangle
from linclass_core.numerics.arrays import Matrix, Vector


@dataclass(frozen=True, eq=False)
class Grid:
    across: Vector
    up: Vector

    @classmethod
    def over(cls, view: Rectangle, cells: int, through: Matrix | None = None) -> "Grid":
        """So many cells across. Points that it goes `through` are corners of it, so no contour puts them astray."""
        across = np.linspace(view.x0, view.x1, cells + 1)
        up = np.linspace(view.y0, view.y1, max(round(cells * view.height / view.width), 1) + 1)
        if through is None:
            return cls(across, up)
        inside = through[view.holds(through)]
        return cls(np.union1d(across, inside[:, 0]), np.union1d(up, inside[:, 1]))

    @cached_property
    def points(self) -> Matrix:
        """Row by row."""
        return np.stack(np.meshgrid(self.across, self.up), axis=-1).reshape(-1, 2)

    def loops(self, values: Vector) -> list[Matrix]:
        """Closed paths with the positive values on their left. The edge of the grid closes those that reach it."""
        across, up = np.pad(self.across, 1, "edge"), np.pad(self.up, 1, "edge")
        field = np.pad(values.reshape(len(self.up), -1), 1, constant_values=-1.0).ravel()
        width, inside = len(across), field > 0
        # A cell goes by its lower left corner, and its corners run counterclockwise.
        around = np.array([0, 1, width + 1, width])
        counts = np.sum([inside[offset : len(field) - width - 1 + offset] for offset in around.tolist()], axis=0)
        corners = np.flatnonzero((counts > 0) & (counts < 4))[:, None] + around
        following = np.roll(corners, -1, axis=1)
        leaves, enters = inside[corners] & ~inside[following], ~inside[corners] & inside[following]
        cell, side = np.nonzero(leaves)
        # Where opposite corners are inside, the middle of the cell says whether they are joined.
        is_apart = (counts[corners[cell, 0]] == 2) & (field[corners[cell]].sum(axis=1) <= 0)
        turns = np.where(is_apart[:, None], (3, 2, 1), (1, 2, 3))
        others = (side[:, None] + turns) % 4
        end = others[np.arange(len(cell)), enters[cell[:, None], others].argmax(axis=1)]

        high, low = corners[cell, side], following[cell, side]
        t = (field[high] / (field[high] - field[low]))[:, None]
        start, stop = (np.column_stack([across[node % width], up[node // width]]) for node in (high, low))
        number = {edge: k for k, edge in enumerate(zip(high.tolist(), low.tolist(), strict=True))}
        onward = [number[edge] for edge in zip(following[cell, end].tolist(), corners[cell, end].tolist(), strict=True)]
        points = start + t * (stop - start)
        return [points[cycle] for cycle in _cycles(onward)]


def _cycles(onward: list[int]) -> list[list[int]]:
    """Each ends where it began."""
    cycles, seen = [], set[int]()
    for first in range(len(onward)):
        if first not in seen:
            cycle = [first, onward[first]]
            while cycle[-1] != first:
                cycle.append(onward[cycle[-1]])
            seen.update(cycle)
            cycles.append(cycle)
    return cycles


def edges(loops: list[Matrix]) -> Matrix:
    """The segments of closed paths, in order."""
    return np.concatenate([np.zeros((0, 2, 2)), *(np.stack([loop[:-1], loop[1:]], axis=1) for loop in loops)])


def one_way(segments: Matrix) -> Matrix:
    """Of segments that come in pairs, there and back, one of each pair."""
    slanting = np.array([1, np.e])  # No boundary with round numbers is at right angles to it.
    return np.asarray(segments[(segments[:, 1] - segments[:, 0]) @ slanting > 0])


def one_polygon(loops: list[Matrix]) -> Matrix:
    """Closed paths as one, joined by lines that go there and back and so enclose nothing."""
    return np.concatenate([np.zeros((0, 2)), *(np.vstack([loop, loops[0][:1]]) for loop in loops)])


def hatching(loops: list[Matrix], view: Rectangle, spacing: float) -> Matrix:
    """Diagonal segments over all of the view that lies in none of the regions, which must not overlap."""
    start, end = edges(loops).transpose(1, 0, 2)
    offsets = np.arange(view.y0 - view.x1 + 0.37 * spacing, view.y1 - view.x0, spacing)
    before, after = (ends[:, 1] - ends[:, 0] - offsets[:, None] for ends in (start, end))
    line, edge = np.nonzero((before > 0) != (after > 0))
    t = before[line, edge] / (before[line, edge] - after[line, edge])
    crossings = start[edge, 0] + t * (end[edge, 0] - start[edge, 0])
    segments = []
    for k, offset in enumerate(offsets.tolist()):
        left, right = max(view.x0, view.y0 - offset), min(view.x1, view.y1 - offset)
        stops = np.concatenate([[left], np.sort(crossings[line == k]), [right]]).clip(left, right).reshape(-1, 2)
        stops = stops[stops[:, 1] - stops[:, 0] > 0.15 * spacing]
        segments.append(np.stack([stops, stops + offset], axis=-1))
    return np.concatenate(segments)
