"""Samples lifted to the height 1, where they are vectors and a boundary passes through the origin."""

from dataclasses import dataclass

import numpy as np

from linclass_core import Dataset
from linclass_core.numerics.arrays import Matrix, Vector
from linclass_core.geometry import space
from linclass_core.geometry.plane import Rectangle, chords
from linclass_core.geometry.space import Camera, unit
from linclass_scenes.views import axes
from linclass_scenes.views.feature_space import class_dots, representatives
from linclass_scenes.views.marks import Area, Dots, Label, Lines, Marks, Side
from linclass_scenes.views.shot import Plot, heading
from linclass_scenes.words.names import feature_name
from linclass_scenes.words.notation import symbol
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Tone, formula

FRONT = Camera(0.0, 0.0)
ABOVE = Camera(0.0, np.pi / 2)


@dataclass(frozen=True)
class Pose:
    """How far the story has got."""

    camera: Camera
    height: float = 0.0
    arrows: bool = False
    plane: bool = False
    sides: bool = False
    """Whether to tint both sides of the plane, which is true only when it is seen edge-on."""
    second: float = 1.0
    """What class 2's vectors are multiplied by."""


class Lifted:
    """One feature is the case whose second feature is 0, seen from the front."""

    def __init__(self, dataset: Dataset, weights: Vector, script: Script, features: int) -> None:
        """`features` is how many the data had before it was flattened."""
        self._added = symbol("x", features + 1 if script.notation.bias_last else 0)
        self.dataset, self.script, self.is_flat = dataset, script, dataset.dimension == 1
        self.weights = np.pad(weights, (0, 3 - len(weights)))
        self.reach = 1.15 * max(float(np.abs(dataset.samples).max()), 1.0)
        self.stretch = 1.0 if self.reach < 4.5 else self.reach / 3
        """The height 1 is drawn this tall, so that it shows beside large features."""
        wrong = np.flatnonzero(dataset.margins(weights) <= 0)
        self.shown = np.union1d(representatives(dataset, 26), wrong[:4])
        self._wrong, self._labels = np.isin(self.shown, wrong), dataset.labels[self.shown]
        self._floor = np.pad(dataset.samples[self.shown], ((0, 0), (1, 2 - dataset.dimension)))
        self._normal = unit(self.weights / (self.stretch, 1, 1))

    @property
    def edge_on(self) -> Camera:
        """The level view along the boundary."""
        return FRONT if self.is_flat else Camera(float(np.arctan(self.weights[2] / (self.weights[1] or 1e-12))), 0.0)

    def plot(self, box: Rectangle, pose: Pose) -> Plot:
        camera, say = pose.camera, self.script
        rise, run = np.sin(camera.elevation), np.cos(camera.elevation)
        tall = max(1.55 * self.stretch, self.reach * min(1.05, 1.45 * rise) + 1.05 * self.stretch * run)
        wide = self.reach * (1 if self.is_flat else 1.42)
        # Until class 2 swings down, little lies below the floor.
        deep = tall - 0.45 * self.stretch * run * pose.height * (1 + pose.second) / 2
        window = axes.fit(Rectangle(-wide, wide, -deep, tall).corners, box, equal=True, pad=(24, 4))
        title = say("panel.augmented" if self.stretch == 1 else "panel.augmented_stretched")
        if len(self.shown) < len(self.dataset):
            title = say("panel.some", title=title, count=len(self.shown), total=len(self.dataset))
        marks = heading(title, box) | self._axes(camera) | self._level(pose) | self._samples(pose)
        if pose.sides:
            line = np.append(0, camera.project(self._normal))
            marks["side 1"] = Side(line, tone=Tone.WEIGHTS if pose.second < 0 else Tone.FIRST, opacity=0.13)
            marks |= {} if pose.second < 0 else {"side 2": Side(-line, tone=Tone.SECOND, opacity=0.13)}
        return Plot(box, window, marks | (self._plane(camera) if pose.plane else {}))

    def _axes(self, camera: Camera) -> Marks:
        marks: Marks = {"origin": Dots(np.zeros((1, 2)), 5)}
        names = [self._added.text, *(feature_name(self.dataset, j, 16) for j in range(self.dataset.dimension))]
        lengths = np.diag([1.5 * self.stretch, self.reach, self.reach])
        for j, (name, axis) in enumerate(zip(names, lengths, strict=False)):
            if np.hypot(*camera.project(unit(axis))) < 0.25:
                continue  # It points at the viewer.
            marks[f"axis {j}"] = Lines(
                camera.project(np.array([-axis * (1 if j else 0.7), axis])), 2, heads=True, tone=Tone.DIM
            )
            marks[f"axis name {j}"] = Label(name, camera.project(axis), 30, tone=Tone.MUTED)
        if not self.is_flat:
            steps = np.array(axes.round_values(-self.reach, self.reach, 7, 1))
            rails = np.array([[(0, at, -self.reach), (0, at, self.reach)] for at in steps])
            marks["floor"] = Lines(
                camera.project(np.vstack([rails, rails[..., [0, 2, 1]]])), 1.4, tone=Tone.DIM, opacity=0.35
            )
        return marks

    def _level(self, pose: Pose) -> Marks:
        """The sheet that carries the samples, and the boundary on it."""
        height, square = pose.height * self.stretch, Rectangle.square(self.reach)

        def raised(points: Matrix) -> Matrix:
            return pose.camera.project(np.insert(points, 0, height, axis=-1))

        corners = raised(square.corners)
        marks: Marks = {
            "level": Area(corners, tone=Tone.MUTED, opacity=0.09),
            "level edge": Lines(np.vstack([corners, corners[:1]]), 1.6, tone=Tone.MUTED, opacity=0.7),
        }
        for chord in raised(chords(self.weights[None], square)):
            marks["boundary"] = Lines(chord, 5, tone=Tone.WEIGHTS)
            marks |= {"threshold": Dots(chord[:1], 8, "diamond", tone=Tone.WEIGHTS)} if self.is_flat else {}
        if pose.height == 1:
            name = formula(f"{self._added} = 1")
            marks["level name"] = Label(name, corners[1], 30, tone=Tone.MUTED)
        return marks

    def _samples(self, pose: Pose) -> Marks:
        labels, notation = self._labels, self.script.notation
        lifted = self._floor + np.array([pose.height * self.stretch, 0, 0])
        before = pose.camera.project(lifted)
        tips = before * np.where(labels > 0, 1, pose.second)[:, None]
        radius = 10 if len(labels) <= 10 else 7
        marks = class_dots(tips, labels, radius)
        if not pose.arrows:
            posts = np.stack([pose.camera.project(self._floor), tips], axis=1)
            marks["posts"] = Lines(posts, 1.4, tone=Tone.DIM)
        for tone, side in ((Tone.FIRST, labels > 0), (Tone.SECOND, labels < 0)) if pose.arrows else ():
            ends = (
                tips[side] * (1 - 0.012 * self.reach / np.maximum(np.hypot(*tips[side].T), 0.05 * self.reach))[:, None]
            )
            marks[f"arrows {tone}"] = Lines(np.stack([0 * ends, ends], axis=1), radius / 3, heads=True, tone=tone)
        if pose.second < 1:
            ghosts = np.stack([0 * before, before], axis=1)[labels < 0]
            marks["ghosts"] = Lines(ghosts, 2, heads=True, tone=Tone.SECOND, opacity=0.22)
        marks["mistakes"] = Dots(tips[self._wrong], radius + 8, "ring", tone=Tone.MISTAKE)
        for i, tip, label in zip(self.shown, tips, labels, strict=True) if pose.arrows and len(labels) <= 8 else ():
            name = notation.y(int(i)) if pose.second < 0 else notation.augmented(int(i))
            marks[f"name {i}"] = Label(name.text, tip, 32, tone=Tone.of_class(label))
        return marks

    def _plane(self, camera: Camera) -> Marks:
        sheet = camera.project(space.sheet(self._normal, self.reach, (1.5 if self.is_flat else 1.15) * self.stretch))
        marks: Marks = {
            "plane": Area(sheet, tone=Tone.WEIGHTS, opacity=0.2),
            "plane edge": Lines(
                np.vstack([sheet, sheet[:1]]), 4.0 if camera == self.edge_on else 2.4, tone=Tone.WEIGHTS
            ),
        }
        if self.stretch == 1:
            # With one axis stretched, a would not look square to its plane, and is left out.
            tip = camera.project(self._normal * 1.3)
            marks["a"] = Lines(np.array([(0, 0), tip]), 5, heads=True, tone=Tone.WEIGHTS)
            marks["a name"] = Label(self.script.notation.a().text, tip, 36, tone=Tone.WEIGHTS)
        return marks
