"""A sum of potentials as a landscape over the samples: hills for class 1, hollows for class 2."""

import numpy as np

from linclass_core.geometry.lifting import mesh
from linclass_core.geometry.plane import Rectangle
from linclass_core.geometry.space import at_height
from linclass_core.numerics.arrays import Vector
from linclass_scenes.views.marks import Contour, Dots, Label, Lines, Marks
from linclass_scenes.views.samples import focus_marks
from linclass_scenes.views.shot import Plot
from linclass_scenes.views.tabletop import Tabletop, between, pieces
from linclass_scenes.views.zone_space import ZoneSpace
from linclass_scenes.words.text import Text, Tone

HEIGHT = 0.62
LEVEL = 0.004
"""What lies this near the floor is drawn as level."""


class Hills:
    def __init__(self, space: ZoneSpace) -> None:
        # Hills stand over samples, so those in a corner of the floor need the most room.
        reach = np.abs(space.resting)
        in_corner = float((reach / (reach.max(axis=0, initial=0) + 1e-9)).min(axis=1).max(initial=0))
        self.space = space
        self.table = Tabletop(space, -HEIGHT, HEIGHT, elevation=0.55, room=0.25, fullness=max(0.72, in_corner))
        self._paths = mesh(self.table.under, 22, 56)
        self._features = space.features(self._paths.reshape(-1, 2))

    def tallest(self, *weights: Vector) -> float:
        """The score to draw at full height, so that all these weights share a scale."""
        samples, scores = self.space.dataset.samples[self.space.shown], self.space.classifier.scores
        return max(float(np.abs(scores(samples, each)).max()) for each in weights) or 1.0

    def plot(self, box: Rectangle, weights: Vector, tallest: float, turn: float = 0.0, judged: bool = True) -> Plot:
        table, heights = self.table, HEIGHT / tallest * self.space.classifier.scores(self._features, weights)
        segments = pieces(at_height(self._paths, heights.reshape(self._paths.shape[:2])))
        width, top = (5.0 if table.is_edge_on else 1.9), 1.25 * HEIGHT
        marks = table.zones(weights) if judged else {}
        marks["level"] = Contour(between(segments, -LEVEL, LEVEL), 0.7 * width, tone=Tone.DIM, opacity=0.45)
        marks["hollows"] = Contour(between(segments, -top, -LEVEL), width, tone=Tone.SECOND, opacity=0.68)
        marks["hills"] = Contour(between(segments, LEVEL, top), width, tone=Tone.FIRST, opacity=0.68)
        marks |= table.samples(box, weights if judged else None)
        return table.plot(box, self.space.script("panel.hills"), marks, turn)

    def pole(self, index: int, score: float, tallest: float, name: Text | None) -> Marks:
        """From one sample to the landscape over or under it."""
        place, label = self.table.places[index], self.space.dataset.labels[index]
        top = at_height(place, HEIGHT * score / tallest)
        marks: Marks = {
            f"pole {index}": Lines(np.array([at_height(place), top]), 4),
            f"bead {index}": Dots(top[None], 7),
        }
        marks |= focus_marks(index, at_height(place), label, 11, None)
        return marks | ({"bead name": Label(top, name, 34, backed=1.0)} if name else {})
