"""Scores where no plane can show them: as bars for one sample, or as heights for all."""

import numpy as np

from linclass_core.geometry.plane import Rectangle
from linclass_core.numerics.arrays import Vector
from linclass_scenes.views import axes
from linclass_scenes.views.history import span
from linclass_scenes.views.marks import Area, Formula, Marks
from linclass_scenes.views.shot import Plot, heading
from linclass_scenes.views.spaces import Space
from linclass_scenes.words import numbers
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Text, Tone


def score_bars(
    box: Rectangle, title: Text, scores: Vector, reach: Vector, own: int, script: Script, named: bool
) -> Plot:
    """A bar for each class, and a line at the height of the sample's `own`. The scale also holds `reach`."""
    low, high = span(reach)
    room = 0.09 * (high - low)
    window = Rectangle(0.4, len(scores) + 0.6, low - room, high + room)
    marks: Marks = heading(title, box) | axes.ticks(1, window, box) | {"zero": axes.level()}
    for label, score in enumerate(scores.tolist(), 1):
        bar = Rectangle(label - 0.34, label + 0.34, 0, score).corners
        marks[f"bar {label}"] = Area(bar, tone=Tone.of_class(label), opacity=0.85)
        if named and len(scores) <= 4:
            at = (label - window.x0) / window.width, (window.y1 - score) / window.height
            text, room = numbers.number(score, 3).text, box.width / len(scores)
            marks[f"bar {label} name"] = Formula(text, at=at, offset=(0, 24 if score < 0 else -24), size=30, room=room)
    marks |= axes.tick_marks(0, {k + 1.0: script.notation.g_of(k + 1).text for k in range(len(scores))})
    return Plot(box, window, marks | {"own": axes.level(scores[own - 1], Tone.of_class(own), dashed=True)})


def score_heights(space: Space, box: Rectangle, name: Text, scores: Vector, also: tuple[float, ...] = ()) -> Plot:
    """Each sample at the height of one function's score."""
    frame, (low, high) = space.frame(box), span(scores, *also)
    window = frame.window._replace(y0=low - 0.08 * (high - low), y1=high + 0.08 * (high - low))
    marks = heading(space.title(), box) | axes.named_axis(1, name, window, box)
    marks |= axes.axis_name(0, space.script("axis.principal"), box)
    return Plot(box, window, marks | space.sample_marks(np.column_stack([space.resting[:, 0], scores]), box))
