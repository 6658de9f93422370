"""A linear machine as planes over the samples. The highest make a roof, whose creases are the boundaries."""

from collections.abc import Collection
from itertools import product

import numpy as np

from linclass_core.geometry.plane import Rectangle, cut
from linclass_core.geometry.projection import representatives
from linclass_core.geometry.space import at_height, unit
from linclass_core.geometry.zones import highest
from linclass_core.numerics.arrays import Matrix, Vector
from linclass_scenes.views.marks import Area, Dots, Label, Lines, Marks
from linclass_scenes.views.samples import focus_marks
from linclass_scenes.views.shot import Plot
from linclass_scenes.views.tabletop import MOST_TURN, Tabletop
from linclass_scenes.views.zone_space import ZoneSpace
from linclass_scenes.words.text import Tone

LOW, HIGH = 1.0, 1.6
"""The heights between which a roof is drawn. The floor is only its shadow."""
ELEVATION = 0.42
STEEPEST = 0.55 * np.tan(ELEVATION)
"""A plane that rose toward the viewer much more steeply than this would be seen edge-on."""
OPEN = 0.2
"""The sine of the least angle at which a plane looks like one."""


class Roof:
    def __init__(self, space: ZoneSpace, weights: Matrix, also: Vector | None = None, on_floor: bool = False) -> None:
        """One scale holds the roofs of all these sets of weights, and the scores that are `also` to be seen.

        For planes that stand `on_floor`, a score of 0 is on it.
        """
        self.space, self._reach = space, (-0.12, 1.15) if on_floor else (0.45 * LOW, 1.02 * HIGH)
        self.table = Tabletop(space, -0.14 if on_floor else 0.0, self._reach[1], ELEVATION, room=0.14, fullness=0.9)
        scores, rise = [] if also is None else also.tolist(), 0.0
        for lines in map(space.lines, weights):
            for labels, polygon in highest(lines, self.table.floor).items():
                line = lines[labels[0] - 1]
                scores += (line[0] + polygon @ line[1:]).tolist()
                rise = max(rise, float(line[1:] @ self.table.camera().axes[0, 1:]) / np.cos(ELEVATION))
        self._unit = 1 / (max((max(scores) - min(scores)) / (HIGH - LOW), rise / STEEPEST) or 1.0)
        self._zero = (LOW + HIGH) / 2 - self._unit * (max(scores) + min(scores)) / 2
        if on_floor:
            self._unit, self._zero = 0.8, 0.0

    def height(self, scores: Vector) -> Vector:
        return np.asarray(self._zero + self._unit * scores)

    def _raised(self, points: Matrix, line: Vector) -> Matrix:
        return at_height(points, self.height(line[0] + points @ line[1:]))

    def plot(
        self,
        box: Rectangle,
        weights: Matrix,
        *,
        whole: Collection[int] = (),
        covered: bool = True,
        named: bool = True,
        turn: float = 0.0,
        tilt: float = 0.0,
    ) -> Plot:
        """The planes of the classes in `whole` are seen entire. Until it is `covered`, there are no others."""
        table, lines, notation = self.table, self.space.lines(weights), self.space.script.notation
        marks = (table.zones(weights) if covered else {}) | table.samples(box, weights if covered else None)
        marks |= table.zero_mark(self._zero)
        for label in whole:
            pane, tone = self._in_reach(self._raised(table.under.corners, lines[label - 1])), Tone.of_class(label)
            marks[f"plane {label}"] = Area(pane, tone=tone, opacity=0.05)
            marks[f"plane {label} edge"] = Lines(np.vstack([pane, pane[:1]]), 2.2, tone=tone, opacity=0.4)
        present = np.arange(len(lines)) + 1 if covered else np.array(list(whole), dtype=int)
        for places, polygon in highest(lines[present - 1], table.floor).items() if len(present) else ():
            labels = present[np.array(places) - 1].tolist()
            facet = self._in_reach(self._raised(polygon * (1, not table.is_edge_on), lines[labels[0] - 1]))
            key, tone = f"facet {labels} of {len(present)}", Tone.of_class(labels[0]) if len(labels) == 1 else Tone.DIM
            marks[key] = Area(facet, tone=tone, opacity=0.34 if self._zero else 0.2)
            marks[f"{key} edge"] = Lines(np.vstack([facet, facet[:1]]), 5 if table.is_edge_on else 2.6, tone=tone)
            if named and len(facet):
                names = [notation.g_of(label) for label in labels[:3]]
                name = notation.math(" = ".join(["{}"] * len(names)) + (" = …" if len(labels) > 3 else ""), *names)
                marks[f"name {labels[0]}"] = Label(facet.mean(axis=0), name.text, 38, centred=True)
        marks |= self._creases(weights) if covered else {}
        return table.plot(box, self.space.script("panel.planes"), marks, turn, tilt)

    def open_view(self, weights: Matrix, label: int, turn: float) -> tuple[float, float]:
        """A turn and a tilt from which one class's plane is not seen edge-on: this turn, if it will do."""
        normal = unit(np.append(1, -self._unit * self.space.lines(weights)[label - 1, 1:]))

        def openness(view: tuple[float, float]) -> float:
            return min(abs(float(self.table.camera(*view).depth(normal))), OPEN)

        others = [] if self.table.is_edge_on else product((MOST_TURN, -MOST_TURN), (0.0, 0.2))
        return max([(turn, 0.0), *others], key=openness)

    def _in_reach(self, polygon: Matrix) -> Matrix:
        return cut(cut(polygon, np.array([-self._reach[0], 1, 0, 0])), np.array([self._reach[1], -1, 0, 0]))

    def _creases(self, weights: Matrix) -> Marks:
        """With a line from each end down to the boundary below it."""
        lines, below = self.space.lines(weights), self.table.boundary(weights)
        below = below * (1, not self.table.is_edge_on)
        above = at_height(below, self.height((lines[:, 0] + below @ lines[:, 1:].T).max(axis=-1, initial=-np.inf)))
        drops = np.unique(np.stack([above, at_height(below)], axis=2).reshape(-1, 2, 3).round(9), axis=0)
        return {
            "drops": Lines(drops, 1.6, tone=Tone.WEIGHTS, opacity=0.45),
            "creases": Lines(above, 4.5, tone=Tone.WEIGHTS),
        }

    def pole(self, index: int, scores: Vector) -> Marks:
        """Over one sample, a bead where each plane passes."""
        place, label = self.table.places[index], self.space.dataset.labels[index]
        beads = at_height(np.tile(place, (len(scores), 1)), self.height(scores))
        marks: Marks = {f"pole {index}": Lines(np.array([at_height(place), beads[scores.argmax()]]), 3)}
        marks |= focus_marks(index, at_height(place), label, 11, None)
        for k, bead in enumerate(beads, 1):
            marks[f"pole {index} bead {k}"] = Dots(
                bead[None], 12 if k == label else 9, "diamond", tone=Tone.of_class(k)
            )
        return marks

    def targets(self, label: int) -> Marks:
        """A post of height 1 on each sample of a class, and one of height 0 on the others."""
        some = representatives(self.space.dataset, 40)
        places, is_own, marks = self.table.places[some], self.space.dataset.labels[some] == label, Marks()
        for target, chosen, tone in (1, is_own, Tone.of_class(label)), (0, ~is_own, Tone.MUTED):
            tips = at_height(places[chosen], self.height(np.full(chosen.sum(), float(target))))
            key = f"targets {label} {target}"
            marks[key] = Lines(
                np.stack([at_height(places[chosen]), tips], axis=1), 2 + 2 * target, tone=tone, opacity=0.7
            )
            marks[f"{key} caps"] = Dots(tips, 12, "dash", tone=tone)
            name = self.space.script("panel.target", value=target)
            marks[f"{key} name"] = Label(tips[tips[:, 1].argmax()], name, 30, tone=tone, backed=1.0)
        return marks
