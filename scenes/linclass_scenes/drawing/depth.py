"""The order in which marks are drawn. In space, each pane parts the rest into what is behind it and what is not."""

from dataclasses import replace
from typing import TypeAlias

import numpy as np

from linclass_core.geometry.plane import cut
from linclass_core.geometry.space import Camera, plane_of, split_segments
from linclass_core.numerics.arrays import Vector
from linclass_scenes.drawing.forms import segments_of
from linclass_scenes.views.marks import Area, Dots, Lines, Mark, Pane, Placed
from linclass_scenes.views.shot import Plot

Piece: TypeAlias = tuple[str, Placed]
"""A mark's name, and all of it or a part."""
TOUCHING = 1e-6
"""What lies this near a pane is on it, and is drawn over it."""
LIGHT = np.array([0.55, -0.45, 0.7])
"""Toward the viewer, to the right and up."""


def in_drawing_order(plot: Plot) -> list[tuple[str, Mark]]:
    """From the back to the front. A mark that a pane cuts comes in two pieces under one name."""
    marks = sorted(plot.marks.items(), key=lambda item: item[1].layer)
    if plot.camera is None:
        return marks
    solid: list[Piece] = []
    under, over = [], []
    for name, mark in marks:
        if isinstance(mark, Area | Lines | Dots) and mark.is_in_space:
            solid.append((name, mark))
        elif mark.layer < Lines.layer:
            under.append((name, mark))
        else:
            over.append((name, mark))
    return [*under, *_by_depth(solid, plot), *over]


def _by_depth(pieces: list[Piece], plot: Plot) -> list[Piece]:
    assert plot.camera
    for index, (name, pane) in enumerate(pieces):
        if isinstance(pane, Pane) and len(pane.points) and (plane := plane_of(pane.points)) is not None:
            behind, before = _parted(pieces[:index] + pieces[index + 1 :], _facing(plane, plot.camera))
            return [*_by_depth(behind, plot), (name, _lit(pane, plane, plot.camera)), *_by_depth(before, plot)]
    return pieces + _dots_in_front(pieces, plot)


def _facing(plane: Vector, camera: Camera) -> Vector:
    """The plane with the viewer on its positive side, which takes in what touches it."""
    toward = plane if camera.depth(plane[1:]) >= 0 else -plane
    return np.append(toward[0] + TOUCHING, toward[1:])


def _lit(pane: Pane, plane: Vector, camera: Camera) -> Pane:
    return replace(pane, light=pane.light * (0.7 + 0.6 * abs(float(LIGHT @ camera.axes @ plane[1:]))))


def _parted(pieces: list[Piece], plane: Vector) -> tuple[list[Piece], list[Piece]]:
    behind: list[Piece] = []
    before: list[Piece] = []
    normal, least = plane[1:], -float(plane[0])
    for name, mark in pieces:
        is_behind = mark.points.reshape(-1, 3) @ normal < least
        if not (count := np.count_nonzero(is_behind)):
            before.append((name, mark))
        elif count == len(is_behind):
            behind.append((name, mark))
        else:
            back, front = _halves(mark, plane)
            behind.append((name, replace(mark, points=back)))
            before.append((name, replace(mark, points=front)))
    return behind, before


def _halves(mark: Placed, plane: Vector) -> tuple[Vector, Vector]:
    if isinstance(mark, Area):
        return cut(mark.points, -plane), cut(mark.points, plane)
    if isinstance(mark, Lines) and not mark.heads:
        return split_segments(segments_of(mark.points), plane)
    # A dot goes whole, and so does an arrow, by its middle.
    things = mark.points if isinstance(mark, Dots) else segments_of(mark.points)
    is_behind = (things if isinstance(mark, Dots) else things.mean(axis=1)) @ plane[1:] < -plane[0]
    return things[is_behind], things[~is_behind]


def _dots_in_front(pieces: list[Piece], plot: Plot) -> list[Piece]:
    """Class 1's circles are drawn over class 2's squares, so a square that is nearer than one is drawn again."""
    assert plot.camera
    named = dict(pieces)
    squares, circles = named.get("class 2"), named.get("class 1")
    if not (isinstance(squares, Dots) and isinstance(circles, Dots)) or len(squares.points) * len(circles.points) > 1e4:
        return []
    apart = np.abs(plot.pixels(squares.points)[:, None] - plot.pixels(circles.points)).max(axis=2)
    nearer = plot.camera.depth(squares.points)[:, None] > plot.camera.depth(circles.points) + TOUCHING
    hidden = (nearer & (apart < 2 * squares.radius)).any(axis=1)
    return [("nearer class 2", replace(squares, points=squares.points[hidden]))] if hidden.any() else []
