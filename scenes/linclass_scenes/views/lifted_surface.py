"""Samples lifted onto a curved surface, the plane that cuts it, and the cut that falls back to the floor."""

from enum import IntEnum
from functools import cached_property
from itertools import product

import numpy as np

from linclass_core import AnyTrace
from linclass_core.geometry.lifting import Lifting, mesh, polar_mesh
from linclass_core.geometry.plane import Rectangle, lines_across
from linclass_core.geometry.space import at_height, section, unit
from linclass_core.numerics.arrays import Matrix, Vector
from linclass_scenes.views.marks import Contour, Dots, Label, Lines, Marks, Pane
from linclass_scenes.views.samples import CLASSES, class_dots
from linclass_scenes.views.shot import Plot
from linclass_scenes.views.tabletop import Tabletop, between, pieces
from linclass_scenes.views.zone_space import ZoneSpace
from linclass_scenes.words.text import Text, Tone

TOP = 1.75
SLIVER = 0.06
"""The sine of the angle at which the plane is shown to part the classes."""


class Stage(IntEnum):
    """How far the story has got."""

    FLOOR = 0
    LIFTED = 1
    PLANE = 2
    CUT = 3
    FALLEN = 4
    LANDED = 5


class LiftedSurface:
    def __init__(self, space: ZoneSpace, trace: AnyTrace, name: Text) -> None:
        """`name` says what the height is."""
        self.space, self._weights, self._name = space, trace.weights, name
        self.lifting = Lifting.of(trace.dataset, trace.weights)
        origin = space.units.apply(np.zeros(space.dataset.dimension))
        self.is_bowl = trace.dataset.features[-1] == "x1^2+x2^2" and np.abs(origin).max() < 0.5
        self.table = Tabletop(space, 0.0, TOP, 0.33, 0.22, fullness=0.7 if self.is_bowl else 1.0)
        if self.is_bowl:
            radius = 1.06 * np.linalg.norm(space.dataset.samples, axis=1).max()
            self._paths = polar_mesh(origin, radius / space.units.spread)
        else:
            self._paths = mesh(self.table.under, 12)
        surface, samples = self._true_heights(self._paths), self.lifting.heights(trace.dataset.samples)
        # The surface is cut off where it would dwarf the samples, and stands clear of a floor that it would cross.
        spare = 0.45 * np.ptp(samples) or np.ptp(surface) or 1.0
        lowest = float(max(surface.min(), samples.min() - spare))
        self._lowest, self._base = (0.0, 0.0) if 0 <= lowest < 0.2 * spare else (lowest, 0.5)
        self._unit = (TOP - self._base) / (min(surface.max(), samples.max() + spare) - self._lowest or 1.0)
        self._heights = self._drawn(samples)

    def _true_heights(self, points: Matrix) -> Vector:
        return self.lifting.heights(self.space.features(points.reshape(-1, 2))).reshape(points.shape[:-1])

    def _drawn(self, heights: Vector) -> Vector:
        return np.asarray(self._base + self._unit * (heights - self._lowest))

    def _lifted(self, points: Matrix) -> Matrix:
        return at_height(points, self._drawn(self._true_heights(points)))

    def plot(self, box: Rectangle, stage: Stage, turn: float = 0.0) -> Plot:
        table, space, rise = self.table, self.space, float(Stage.FLOOR < stage < Stage.LANDED)
        surface = between(pieces(self._lifted(self._paths)), self._base - 1e-9, TOP + 1e-9)
        marks = table.zones(self._weights) if stage >= Stage.FALLEN else {}
        if stage == Stage.FALLEN:
            del marks["shore"]  # The cut has fallen on it.
        marks |= table.zero_mark(float(self._drawn(np.zeros(1))[0])) if rise else {}
        width, opacity = (3.5, 0.7) if table.is_edge_on else (1.7, 0.45)
        marks["surface"] = Lines(surface * (rise, 1, 1), width, tone=Tone.MUTED, opacity=opacity * rise)
        places, labels, heights = (
            table.places[space.shown],
            space.dataset.labels[space.shown],
            self._heights[space.shown],
        )
        for label, tone in CLASSES if len(places) <= 80 else ():
            own = labels == label
            posts = np.stack([at_height(places[own]), at_height(places[own], rise * heights[own])], axis=1)
            marks[f"posts {label}"] = Lines(posts, 1.6, tone=tone, opacity=0.45)
        marks |= class_dots(at_height(places), labels, 0.55 * space.radius, "shadow ", 0.6)
        marks |= table.samples(box, self._weights if stage >= Stage.PLANE else None, rise * self._heights)
        if rise and len(surface):
            ends = surface.reshape(-1, 3)
            marks["height name"] = Label(
                ends[table.camera().project(ends).sum(axis=1).argmax()], self._name, 32, tone=Tone.MUTED
            )
        if stage >= Stage.PLANE and rise:
            marks |= self._plane()
        if stage >= Stage.CUT and rise:
            marks |= self._cut(stage == Stage.FALLEN)
        turn, tilt = self._along_plane(turn) if stage == Stage.PLANE else (turn, 0.0)
        return table.plot(box, space.script("panel.lifted"), marks, turn, tilt)

    def _along_plane(self, turn: float) -> tuple[float, float]:
        """A turn near this one, and a tilt, from which the plane is almost edge-on, with a class on either side."""
        normal = unit(self._cutting_plane[1:])

        def flaw(view: tuple[float, float]) -> float:
            openness = abs(float(self.table.camera(*view).depth(normal)))
            return max(openness, SLIVER) + 0.04 * abs(view[0] - turn)

        turns = [turn + tenths / 10 for tenths in range(-9, 10)]
        return min(product(turns, (-0.25, -0.15, 0.0)), key=flaw)

    @cached_property
    def _cutting_plane(self) -> Vector:
        """g = flat·(1, p) + rise·height, in terms of the height as it is drawn, from the middle of the box."""
        lifting = self.lifting
        (flat,) = self.space.lines(lifting.flat)
        slope = lifting.rise / self._unit
        return np.array([flat[0] + lifting.rise * self._lowest + slope * (TOP / 2 - self._base), slope, *flat[1:]])

    def _plane(self) -> Marks:
        floor, plane, middle = self.table.floor, self._cutting_plane, np.array([TOP / 2, 0, 0])
        if not plane[1:].any():
            return {}
        if self.table.is_edge_on:
            ends = lines_across(Rectangle(-TOP / 2, TOP / 2, floor.x0, floor.x1).corners, plane[None, :3])
            return {"plane": Lines(np.pad(ends, ((0, 0), (0, 0), (0, 1))) + middle, 5, tone=Tone.WEIGHTS)}
        pane = section(plane, np.array([TOP / 2, 0.94 * floor.x1, 0.94 * floor.y1])) + middle
        edge = Lines(np.vstack([pane, pane[:1]]), 2.2, tone=Tone.WEIGHTS, opacity=0.7)
        return {"plane": Pane(pane, 0.55, tone=Tone.WEIGHTS), "plane edge": edge}

    def _cut(self, has_fallen: bool) -> Marks:
        """It comes twice, so that one can stay while the other falls."""
        below = self.table.boundary(self._weights)
        if self.table.is_edge_on:
            below = np.unique(below[..., 0].round(6))[:, None] * (1.0, 0)
        above = self._lifted(below) if len(below) else at_height(below)
        if self.table.is_edge_on:
            fallen = at_height(below) if has_fallen else above
            return {
                "drops": Lines(np.stack([above, fallen], axis=1), 2.4, dashed=True, tone=Tone.WEIGHTS),
                "cut": Dots(above, 11, "diamond", tone=Tone.WEIGHTS),
                "fallen": Dots(fallen, 11, "diamond", tone=Tone.WEIGHTS),
            }
        # The cut lies in the plane, where rounding would put half of it behind.
        above[..., 0] += 0.004
        kept = above.clip((self._base, -np.inf, -np.inf), (TOP, np.inf, np.inf))
        return {
            "cut": Contour(between(above, self._base, TOP), 5, tone=Tone.WEIGHTS),
            "fallen": Lines(at_height(below) if has_fallen else kept, 5, tone=Tone.WEIGHTS, opacity=float(has_fallen)),
        }
