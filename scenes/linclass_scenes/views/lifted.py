"""Samples lifted to the height 1, where they are vectors and a boundary passes through the origin."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linclass_core.geometry import space
from linclass_core.geometry.plane import Rectangle, chords, from_origin, lines_across, square_grid
from linclass_core.geometry.projection import coinciding, representatives
from linclass_core.geometry.space import FRONT, Camera, at_height, unit
from linclass_core.numerics.arrays import Vector
from linclass_scenes.views import axes
from linclass_scenes.views.feature_space import FeatureSpace
from linclass_scenes.views.marks import Area, Dots, Label, Lines, Marks, Pane, Side
from linclass_scenes.views.samples import CLASSES, class_dots, count_labels, mistake_marks, radius_for
from linclass_scenes.views.shot import Plot, heading
from linclass_scenes.words.names import feature_name
from linclass_scenes.words.notation import symbol
from linclass_scenes.words.text import Tone

FEW = 8
"""So many vectors can all be bright, and named."""


@dataclass(frozen=True)
class Pose:
    """How far the story has got. Of many samples, one of each class leads and the rest follow."""

    camera: Camera
    lifted: int = 0
    """0, then 1 for the leaders, then 2 for all."""
    negated: int = 0
    arrows: bool = False
    plane: bool = False
    sides: bool = False
    """Whether to tint both sides of the plane, which is true only when it is seen edge-on."""


class Lifted:
    """One feature is the case whose second feature is 0, seen from the front."""

    def __init__(self, features: FeatureSpace, weights: Vector, dimension: int) -> None:
        """`dimension` is the number of features that the data had before it was flattened."""
        dataset, script = features.dataset, features.script
        self.features, self.dataset, self.script, self.is_flat = features, dataset, script, dataset.dimension == 1
        self._added = symbol("x", dimension + 1 if script.notation.bias_last else 0)
        # Lengths are those of feature space's own plot, so that the samples stay put when this one takes over.
        size = float(features.units.spread[0])
        reach = 1.15 * max(float(np.abs(dataset.samples).max()), 1.0)
        self.stretch = 1.0 if reach < 3.6 else reach / 2.6
        """The height 1 is drawn this many times as tall, so that it shows beside large features."""
        self.reach, self.height = reach / size, self.stretch / size
        wrong = dataset.misclassified(weights)
        self.shown = np.union1d(representatives(dataset, 26), np.flatnonzero(wrong)[:4])
        self._wrong, self._labels = wrong[self.shown], dataset.labels[self.shown]
        self._floor = np.pad(dataset.samples[self.shown], ((0, 0), (0, 2 - dataset.dimension))) / size
        self._normal = unit(np.pad(weights, (0, 3 - len(weights))) / (self.stretch, 1, 1))
        self.leaders = [int(self.shown[self._labels.argmax()]), int(self.shown[self._labels.argmin()])]
        self._leads = np.isin(self.shown, self.leaders)

    def beside(self, turn: float, elevation: float = 0.26) -> Camera:
        """A view from beside the line of the boundary; one feature is always seen from the front."""
        along_boundary = float(np.arctan(self._normal[2] / (self._normal[1] or 1e-12)))
        return FRONT if self.is_flat else Camera(along_boundary + turn, elevation)

    @cached_property
    def edge_on(self) -> Camera:
        """The view along the plane, from a little above, so that samples with one score stay apart."""
        if self.is_flat:
            return FRONT
        return space.edge_on(self._normal, self.beside(0.0, 0.22), at_height(self._floor, self.height))

    def plot(self, box: Rectangle, pose: Pose) -> Plot:
        title = self.script("panel.augmented" if self.stretch == 1 else "panel.augmented_stretched")
        marks = heading(self.features.title(title, len(self.shown)), box)
        marks |= self._axes(pose.camera) | self._level(pose) | self._samples(pose)
        if pose.sides:
            line = np.append(0, pose.camera.project(self._normal))
            marks["side 1"] = Side(line, tone=Tone.WEIGHTS if pose.negated else Tone.FIRST, opacity=0.13)
            marks |= {} if pose.negated else {"side 2": Side(-line, tone=Tone.SECOND, opacity=0.13)}
        if pose.plane:
            marks |= self._plane(pose.camera)
        return Plot(box, self._window(box, pose), marks, backdrop=0.0, camera=pose.camera)

    def _window(self, box: Rectangle, pose: Pose) -> Rectangle:
        if pose.plane and pose.camera == self.edge_on and not self.is_flat:
            # The camera goes in on the vectors, with room for them on both sides of the origin.
            tips = np.vstack([at_height(self._floor, self.height), 1.3 * self.height * self._normal])
            return axes.fit(pose.camera.project(np.vstack([tips, -tips])), box, pad=(90, 70))
        square = Rectangle.square(self.reach).corners * ((1, 0) if self.is_flat else 1)
        poles = np.array([(1.55, 0, 0), (-1.3 if pose.plane else -0.4, 0, 0)]) * self.height
        points = np.vstack([at_height(square), at_height(square, self.height), poles, self._tips(pose)])
        if pose.plane:
            points = np.vstack([points, self._section])
        return axes.fit(pose.camera.project(points), box, pad=(30, 20))

    def _axes(self, camera: Camera) -> Marks:
        marks: Marks = {"origin": Dots(np.zeros((1, 3)), 6.5)}
        names = [self._added.text, *(feature_name(self.dataset, j, 16) for j in range(self.dataset.dimension))]
        lengths = np.diag([1.5 * self.height, self.reach, self.reach])
        for j, (name, axis) in enumerate(zip(names, lengths, strict=False)):
            marks[f"axis {j}"] = Lines(np.array([-axis * (1 if j else 0.25), axis]), 2.2, tone=Tone.DIM)
            if np.hypot(*camera.project(unit(axis))) > 0.25:  # Otherwise it points at the viewer.
                marks[f"axis name {j}"] = Label(axis, name, 32, tone=Tone.MUTED)
        if not self.is_flat:
            grid = lines_across(Rectangle.square(self.reach).corners, square_grid(self.reach, self.reach / 3.5))
            marks["floor"] = Lines(at_height(grid), 1.4, tone=Tone.DIM, opacity=0.35)
        return marks

    def _level(self, pose: Pose) -> Marks:
        """The surface that carries the samples, and the boundary on it."""
        height, square = self.height if pose.lifted == 2 else 0.0, Rectangle.square(self.reach)
        corners = at_height(square.corners, height)
        marks: Marks = {
            "level": Area(corners, tone=Tone.MUTED, opacity=0.09),
            "level edge": Lines(np.vstack([corners, corners[:1]]), 1.8, tone=Tone.MUTED, opacity=0.7),
        }
        for chord in at_height(chords(self._normal[None] * (self.height, 1, 1), square), height):
            if self.is_flat:
                marks["threshold"] = Dots(chord[:1], 10, "diamond", tone=Tone.WEIGHTS)
                marks["threshold name"] = Label(chord[0], self.script("boundary.in_1"), 28, tone=Tone.WEIGHTS)
            else:
                marks["level boundary"] = Lines(chord, 5, tone=Tone.WEIGHTS)
        if pose.lifted == 2:
            corner = corners[pose.camera.project(corners)[:, 0].argmax()]
            marks["level name"] = Label(corner, self.script.notation.math("{} = 1", self._added).text, tone=Tone.MUTED)
        return marks

    def _has_come(self, stage: int) -> np.ndarray:
        return np.asarray((stage == 2) | (self._leads & (stage == 1)))

    def _tips(self, pose: Pose) -> Vector:
        lifted = at_height(self._floor, self.height * self._has_come(pose.lifted))
        return lifted * np.where(self._has_come(pose.negated), self._labels, 1)[:, None]

    def _samples(self, pose: Pose) -> Marks:
        labels, notation, tips = self._labels, self.script.notation, self._tips(pose)
        bright = self._leads | (len(labels) <= FEW)
        radius = 0.9 * radius_for(len(labels))
        marks = class_dots(tips, labels, radius) | mistake_marks(tips, labels, self._wrong, radius)
        marks |= count_labels(tips, coinciding(tips))
        if not pose.arrows:
            marks["posts"] = Lines(np.stack([at_height(self._floor), tips], axis=1), 1.8, tone=Tone.MUTED)
        for label, tone in CLASSES if pose.arrows else ():
            own = labels == label
            marks[f"rays {label}"] = Lines(from_origin(tips[own & ~bright]), 1.8, tone=tone, opacity=0.35)
            marks[f"arrows {label}"] = Lines(from_origin(0.97 * tips[own & bright]), 4.5, heads=True, tone=tone)
        if pose.negated:
            was = at_height(self._floor, self.height)[bright & (labels < 0)]
            marks["ghosts"] = Lines(from_origin(was), 2, dashed=True, tone=Tone.SECOND, opacity=0.35)
        for k in np.flatnonzero(bright if pose.arrows else self._leads & (pose.lifted > 0)):
            i = int(self.shown[k])
            name = notation.y(i) if pose.negated else notation.augmented(i)
            marks[f"name {i}"] = Label(tips[k], name.text, 36, tone=Tone.of_class(labels[k]))
        return marks

    @cached_property
    def _section(self) -> Vector:
        return space.section(np.append(0, self._normal), np.array([1.15 * self.height, self.reach, self.reach]))

    def _plane(self, camera: Camera) -> Marks:
        polygon = self._section
        marks: Marks = {
            "plane": Pane(polygon, 0.55, tone=Tone.WEIGHTS),
            "plane edge": Lines(
                np.vstack([polygon, polygon[:1]]), 4.5 if camera == self.edge_on else 2.4, tone=Tone.WEIGHTS
            ),
        }
        if self.stretch == 1:
            # With one axis stretched, a would not look square to its plane, and is left out.
            tip = self._normal * 1.3 * self.height
            marks["a"] = Lines(from_origin(tip), 7, heads=True, tone=Tone.WEIGHTS)
            marks["a name"] = Label(tip, self.script.notation.a().text, 42)
        return marks
