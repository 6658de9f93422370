"""The two small pictures: each sample's margin, and the mistakes along the run."""

import numpy as np

from linclass.explore.run import Run
from linclass.web.snapshot import Snapshot
from linclass_core import Trace
from linclass_core.geometry.plane import Rectangle
from linclass_core.steps import TargetStep
from linclass_scenes.views import axes
from linclass_scenes.views.history import History, span
from linclass_scenes.views.marks import Area, Lines
from linclass_scenes.views.shot import Plot, heading
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Tone

MOST_TARGETS = 100


def bars(box: Rectangle, now: Snapshot, script: Script, lit: int | None) -> Plot:
    """Sample i stands at i + 1. Its bar has its class's colour, or red for a mistake."""
    count, labels, title = len(now.dataset), now.dataset.labels, script("explore.margins")
    margins, places = np.zeros(count) if now.margins is None else now.margins, np.arange(1.0, count + 1)
    step = now.trace.steps[now.step] if isinstance(now.trace, Trace) and len(now.trace.dataset) == count else None
    targets = step.target_margins if isinstance(step, TargetStep) and count <= MOST_TARGETS else None
    window = Rectangle(0.3, count + 0.7, *span(margins, 0 if targets is None else targets))
    width = float(np.clip(0.62 * box.width / window.width, 1.2, 44))
    marks = axes.ticks(0, window, box, 1) | axes.ticks(1, window, box) | {"zero": axes.level()}
    if (chosen := now.corrected if lit is None else lit) is not None:
        half = max(0.5, 4 * window.width / box.width)
        band = window._replace(x0=chosen + 1 - half, x1=chosen + 1 + half)
        marks["lit"] = Area(band.corners, opacity=0.16)
    # A margin of 0 still gets a stub, so that it shows as a mistake.
    least = 3 * window.height / box.height * (now.margins is not None)
    tips = np.where(now.wrong, np.minimum(margins, -least), np.maximum(margins, least))
    ends = np.stack([np.column_stack([places, 0 * tips]), np.column_stack([places, tips])], axis=1)
    for label in now.dataset.class_labels:
        own = (labels == label) & ~now.wrong
        marks[f"bars {label}"] = Lines(ends[own], width, tone=Tone.of_class(label), opacity=0.85)
    marks["mistakes"] = Lines(ends[now.wrong], width, tone=Tone.MISTAKE)
    if targets is not None:
        title = script("explore.margins_and_targets")
        marks["targets"] = Lines(np.column_stack([places, targets])[:, None] + [(-0.4, 0), (0.4, 0)], 3.5)
    return Plot(box, window, heading(title, box) | marks)


def mistakes(box: Rectangle, run: Run, now: Snapshot, script: Script) -> Plot:
    """The whole run faintly, and as far as it has got in full."""
    history = History(script("explore.history"), *run.history, Tone.MISTAKE)
    plot = history.plot(box, now.step if now.position is None else now.position, float(now.wrong.sum()))
    whole = history.plot(box, run.last).marks["curve"]
    assert isinstance(whole, Lines)
    return plot.plus({"whole": Lines(whole.points, 2, tone=Tone.MISTAKE, opacity=0.35)})
