"""What a story writes with: its words, its feature space, and the making of shots and beats."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from linclass_core import AnyDataset, BaseTrace, Dataset, Recorded, Trace
from linclass_core.classifier import Classifier
from linclass_core.geometry.plane import Rectangle
from linclass_core.geometry.projection import Flat
from linclass_core.geometry.zones import landmarks
from linclass_core.numerics.arrays import Matrix, Vector
from linclass_scenes.timeline.beat import Beat, Glide, Motion
from linclass_scenes.views.feature_space import FeatureSpace
from linclass_scenes.views.marks import Marks
from linclass_scenes.views.shot import SIDE, Plots, Shot, overlay
from linclass_scenes.views.spaces import flat_space, space_for
from linclass_scenes.views.working import stacked
from linclass_scenes.words import names
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Math, Text
from linclass_scenes.words.weights import PrintedWeights

Working = Mapping[str, Math | Text | None]
"""Lines to stand beside a picture, by name: formulas, words, or None for a gap."""
Move = Shot | Glide | Motion


@dataclass(frozen=True)
class StoryOptions:
    script: Script
    quiz: bool = False
    dwell: int | None = None
    """A step at which the story must pause."""
    show: Container[int] | None = None
    """The steps to explain slowly, in place of those that the story would choose."""
    known: frozenset[str] = frozenset()
    """The topics that the audience has just seen, whose ideas need no explaining."""
    proves: bool = True
    """Whether to show the proof that classes overlap. A lecture shows it once."""


class Board:
    def __init__(
        self, topic: str, subject: Recorded | AnyDataset, options: StoryOptions, others: Matrix | None = None
    ) -> None:
        """Feature space also holds the `others`, which are points of the inputs' space."""
        self._trace = subject if isinstance(subject, BaseTrace) else None
        classifier = subject.classifier if isinstance(subject, BaseTrace) else Classifier(subject)
        self.dataset: Dataset | Any = classifier.dataset
        """Only the stories of several classes find a `MultiDataset` here."""
        self.options, self.script = options, options.script.about(subject)
        self.notation = self.script.notation
        self.math = self.notation.math
        if self._trace and not len(self.dataset):
            marks = landmarks(classifier, self._trace.weights)
            others = marks if others is None else np.vstack([others, marks])
        self.space = space_for(classifier, self.script, others=others)
        self._title, self._legend = self.script(f"topic.{topic}"), names.legend(self.dataset, self.script)
        self._line = self.script(
            f"boundary.in_{min(self.dataset.dimension, 4)}" if classifier.is_flat else "boundary.name"
        )

    @property
    def flat(self) -> FeatureSpace:
        """Feature space where the boundary is flat: under a map, that of the mapped features."""
        return flat_space(self.space)

    def say(self, key: str, **values: object) -> Text:
        """A phrase, in which {line} is what a boundary is called for this many features."""
        return self.script(key, line=self._line, **values)

    def draw_flat(self, flat: Flat, roomy: bool = False) -> None:
        """From now on, feature space is this plane, with true angles."""
        dataset, title = flat.dataset, None
        if self.dataset.dimension > 2:
            dataset = replace(dataset, features=(self.say("axis.across").plain, self.say("axis.along").plain))
            title = self.say("panel.flat", count=self.dataset.dimension)
        self.space = FeatureSpace(dataset, self.script, title, true_angles=True, roomy=roomy)

    def printed(self, weights: Vector) -> PrintedWeights:
        return PrintedWeights.of(self.dataset, weights, self.notation)

    def shot(
        self,
        plots: Plots,
        lines: Working | None = None,
        box: Rectangle = SIDE,
        *,
        marks: Marks | None = None,
        counter: Text | None = None,
    ) -> Shot:
        """Plots, with `lines` of working in a box beside them, and any `marks` that are placed already."""
        working = overlay(stacked(box, lines or {}) | (marks or {}))
        return Shot({**plots, "working": working}, self._title, self._legend, counter)

    def beat(
        self, name: str, caption: Text, *moves: Move, step: int | None = None, aside: bool = False, linger: float = 0.0
    ) -> Beat:
        """Glide to each shot and follow each motion in turn. A shot after a motion only settles it, and is quick."""
        played: list[Glide | Motion] = []
        for move in moves:
            is_settling = bool(played) and isinstance(played[-1], Motion) and not self.space.is_solid
            played.append(Glide(move, 0.4 if is_settling else 1.1) if isinstance(move, Shot) else move)
        weights = None
        if step is not None and isinstance(self._trace, Trace):
            weights = self.printed(self._trace.path[step]).vector(5).text
        return Beat(name, caption, tuple(played), linger, step=step, weights=weights, aside=aside, trace=self._trace)
