"""One update of the perceptron: every normalized vector, seen in the plane of the weights and their change."""

from dataclasses import dataclass

import numpy as np

from linclass_core import Dataset
from linclass_core.geometry.plane import Rectangle, angle_between, arc, from_origin
from linclass_core.geometry.projection import coinciding, representatives
from linclass_core.geometry.space import unit
from linclass_core.geometry.update import UpdatePlane
from linclass_core.numerics.arrays import Indices, Matrix, Vector
from linclass_scenes.views import axes
from linclass_scenes.views.feature_space import line_name
from linclass_scenes.views.marks import Dots, Label, Lines, Marks, Note, Side, Walls
from linclass_scenes.views.samples import CLASSES, class_dots, count_labels, mistake_marks, radius_for
from linclass_scenes.views.shot import Plot, heading
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Math, Text, Tone

MOST_VECTORS = 110
MOST_LINKS = 40
"""A batch of more mistakes than this is added as one arrow."""


@dataclass(frozen=True, eq=False)
class Update:
    before: Vector
    after: Vector
    samples: tuple[int, ...]
    size: float
    margin: float


class UpdateView:
    def __init__(self, dataset: Dataset, script: Script, plane: UpdatePlane, update: Update, title: Text) -> None:
        self.dataset, self.script, self.plane, self.update = dataset, script, plane, update
        self.shown: Indices = np.union1d(representatives(dataset, MOST_VECTORS), np.array(update.samples[:4], int))
        tips, ends = (
            plane.project(dataset.normalized[self.shown]),
            plane.project(np.array([update.before, update.after])),
        )
        ratio = (np.linalg.norm(ends, axis=1).max() or 1.0) / np.linalg.norm(tips, axis=1).max()
        self.scale = 1.0 if 0.12 < ratio < 4 or not ends.any() else float(0.6 * ratio)
        """Samples far longer or shorter than the weights are drawn at this scale, which keeps each on its side."""
        self.tips = self.scale * tips
        room = [(0, 0.6 * np.linalg.norm(self.tips, axis=1).max())] if not update.samples else ends
        self._extent = np.vstack([self.tips, room, ends, np.zeros(2), self._links().reshape(-1, 2)])
        corrected = self._tips_of(update.samples[:MOST_LINKS])
        self._action = np.vstack([ends, np.zeros(2), corrected, self._links().reshape(-1, 2)])
        if self.scale != 1:
            title = script("panel.not_to_scale", title=title)
        if len(self.shown) < len(dataset):
            title = script("panel.some", title=title, count=len(self.shown), total=len(dataset))
        self._counts = count_labels(self.tips, coinciding(self.tips))
        self._title, self._radius = title, 0.85 * radius_for(len(self.shown))

    def plot(
        self, box: Rectangle, weights: Vector | None, name: Math | None = None, dim: bool = False, close: bool = False
    ) -> Plot:
        """The vectors; with weights, their arrow and the half of the plane that they get right."""
        labels, strength = self.dataset.labels[self.shown], 0.62 if dim else 1.0
        marks = heading(self._title, box) | class_dots(self.tips, labels, self._radius, opacity=strength)
        for label, tone in CLASSES:
            marks[f"rays {label}"] = Lines(
                from_origin(self.tips[labels == label]), 1.6, tone=tone, opacity=0.4 * strength
            )
        plot = Plot(box, self._window(box, close), marks, backdrop=0.0)
        if weights is not None:
            wrong = self.dataset.misclassified(weights)[self.shown]
            plot = plot.plus(mistake_marks(self.tips, labels, wrong, self._radius) | self._weights(plot, weights, name))
        return plot.plus({"origin": Dots(np.zeros((1, 2)), 6.5)} | self._counts)

    def _window(self, box: Rectangle, close: bool) -> Rectangle:
        """All the vectors; or `close`, no more than keeps the update itself a good size."""
        whole = axes.fit(self._extent, box, (80, 60))
        if not close or not self._action.any():
            return whole
        near = axes.fit(self._action, box, (0.2 * box.width, 0.2 * box.height))
        if near.width > 0.6 * whole.width:
            return whole
        return Rectangle.around(
            near.centre, max(near.width, whole.width / 2.6) / 2 * np.array([1, box.height / box.width])
        )

    def wanted(self, weights: Vector) -> Marks:
        """The direction of the weights that the run is to find, and their half of the plane."""
        tip = 0.6 * np.linalg.norm(self.tips, axis=1).max() * unit(self.plane.project(weights))
        return {
            "wanted half": Side(np.append(0, tip), tone=Tone.REGION, opacity=0.1),
            "wanted": Lines(from_origin(tip), 6, dashed=True, heads=True, tone=Tone.REGION),
            "wanted name": Label(tip, self.script.notation.math("{a} ?").text, 42),
            "wanted words": Note(self.script("panel.all_inside"), offset=(20, 30), align=0, tone=Tone.REGION),
        }

    def _weights(self, plot: Plot, weights: Vector, name: Math | None) -> Marks:
        a, notation = self.plane.project(weights), self.script.notation
        marks: Marks = {"a name": Label(a, name.text, 42)} if name else {}
        if not weights.any():
            return marks
        wall = np.append(0, a)
        marks |= {
            "half": Side(wall, tone=Tone.WEIGHTS, opacity=0.13),
            "wall": Walls(wall[None], 4, tone=Tone.WEIGHTS),
            "a": Lines(from_origin(a), 8, heads=True, tone=Tone.WEIGHTS),
        }
        if name:
            marks |= line_name(plot, wall, "wall", notation.math("{score} = 0").text, Tone.WEIGHTS, 0.1)
        if self.update.margin:
            demanded = np.append(-self.scale * self.update.margin, a)
            marks["demanded"] = Walls(demanded[None], 2.6, dashed=True, tone=Tone.REGION)
            text = notation.math("{score} = {margin}").text
            marks |= line_name(plot, demanded, "demanded", text, Tone.REGION, 0.9) if name else {}
        return marks

    def _tips_of(self, samples: tuple[int, ...]) -> Matrix:
        return self.scale * self.plane.project(self.dataset.normalized[list(samples)])

    def _links(self) -> Matrix:
        """The change, as arrows laid head to tail from the old weights."""
        update = self.update
        start, end = self.plane.project(np.array([update.before, update.after]))
        if not 0 < len(update.samples) <= MOST_LINKS:
            return np.array([(start, end)])
        heads = start + np.cumsum(update.size * self._tips_of(update.samples) / self.scale, axis=0)
        return np.stack([np.vstack([start, heads[:-1]]), heads], axis=1)

    def sample(self, index: int) -> Marks:
        """One sample's arrow, with its name."""
        tip, label = self._tips_of((index,))[0], self.dataset.labels[index]
        return {
            f"sample {index}": Lines(from_origin(tip), 6, heads=True, tone=Tone.of_class(label)),
            f"sample {index} name": Label(tip, self.script.notation.y(index, label).text, 40),
        }

    def angle(self, plot: Plot, index: int, weights: Vector, tone: Tone) -> Marks:
        """The angle between the weights and a sample that lies in the plane, which is therefore true."""
        a, y = self.plane.project(weights), self._tips_of((index,))[0]
        if not a.any():
            return {}
        curve = arc(a, y, min(70 / plot.scale[0], 0.7 * np.linalg.norm(a), 0.7 * np.linalg.norm(y)))
        degrees, margin = (
            abs(np.degrees(angle_between(a, y))),
            self.dataset.margins(weights, rows=slice(index, index + 1)),
        )
        text = f"{degrees:.0f}°" if abs(degrees - 90) > 0.5 or not margin[0] else "> 90°" if margin[0] < 0 else "< 90°"
        return {"angle": Lines(curve, 3.5, tone=tone), "angle name": Label(curve[12], Text.of(text), 30, tone=tone)}

    def links(self, laid: bool, name: Math | None = None) -> Marks:
        """The corrected samples' arrows: from the origin, or `laid` head to tail from the old weights."""
        samples, links = self.update.samples, self._links()
        if len(samples) > MOST_LINKS:
            arrows = links if laid else links - links[:, :1]
            marks: Marks = {"links": Lines(arrows, 6, heads=True)}
        else:
            arrows, labels = links if laid else from_origin(self._tips_of(samples)), self.dataset.labels[list(samples)]
            width = 6.0 if len(samples) == 1 else 3.5
            marks = {
                f"links {label}": Lines(arrows[labels == label], width, heads=True, tone=tone)
                for label, tone in CLASSES
            }
        if name:
            marks["links name"] = Label(arrows[len(arrows) // 2].mean(axis=0), name.text, 40)
        return marks

    def old_weights(self, name: Math) -> Marks:
        a = self.plane.project(self.update.before)
        if not a.any():
            return {}
        return {
            "was": Lines(from_origin(a), 5, heads=True, tone=Tone.WEIGHTS, opacity=0.5),
            "was name": Label(a, name.text, 34, opacity=0.7),
            "was wall": Walls(np.append(0, a)[None], 2.2, dashed=True, tone=Tone.WEIGHTS, opacity=0.45),
        }
