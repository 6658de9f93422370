"""What is on screen at each moment of a beat. It depends on that beat and the one before, and nothing else."""

from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate

from linclass_scenes.drawing.labelling import arranged, carried
from linclass_scenes.timeline.beat import Beat, Glide, Motion
from linclass_scenes.views.blend import Blend, changes, ease
from linclass_scenes.views.shot import Plot, Plots, captioned

CAPTION_CHANGE = 0.45
"""Seconds."""
PlotsAt = Callable[[float], Plots]


def at_pause(beat: Beat | None, captions: bool = True) -> Plots:
    if beat is None:
        return {}
    return arranged(beat.shot.with_header()) | captioned(beat.caption if captions else None)


def played(beat: Beat, before: Beat | None, captions: bool = True) -> PlotsAt:
    """The beat's moves one after another, as a function of time from 0 to 1."""
    latest = at_pause(before, captions)
    words = Blend({"caption": latest.pop("caption")} if before else {}, captioned(beat.caption if captions else None))
    parts = []
    for move in beat.moves:
        parts.append(_move(move, latest))
        latest = parts[-1](1.0)
    ends = list(accumulate(move.seconds / beat.moving for move in beat.moves))

    def plots_at(t: float) -> Plots:
        caption = words(max(t, t * beat.moving / CAPTION_CHANGE))
        for part, start, end in zip(parts, [0.0, *ends], ends, strict=False):
            if t < min(end, 1):
                return part((t - start) / (end - start)) | caption
        return latest | caption

    return plots_at


def _move(move: Glide | Motion, before: Plots) -> PlotsAt:
    if isinstance(move, Glide):
        return Blend(before, arranged(move.shot.with_header()))
    moving = followed(lambda t: move.shot_at(t).with_header())
    start = moving(0.0)

    def plots_at(t: float) -> Plots:
        now = moving(t)
        if t >= move.lead:
            return now
        joining = {name: _joining(plot, start.get(name), now.get(name)) for name, plot in before.items()}
        return Blend(joining, now)(t / move.lead)

    return plots_at


def _joining(plot: Plot, start: Plot | None, now: Plot | None) -> Plot:
    """A plot from before a motion. Whatever in it was already as the motion starts goes along with the motion."""
    if start is None or now is None:
        return plot
    marks = {}
    for name, mark in plot.marks.items():
        old_values = changes(mark, start.marks[name]) if name in start.marks else None
        if old_values is None or old_values:
            marks[name] = mark
        elif name in now.marks:
            marks[name] = now.marks[name]
    marks |= {name: mark for name, mark in now.marks.items() if name not in start.marks}
    if (plot.box, plot.window, plot.camera) == (start.box, start.window, start.camera):
        return replace(now, marks=marks, backdrop=plot.backdrop)
    return replace(plot, marks=marks)


def followed(plots_at: PlotsAt) -> PlotsAt:
    """A motion whose labels glide from their best places at its start to their best places at its end."""
    start, end = arranged(plots_at(0.0)), arranged(plots_at(1.0))
    return lambda t: end if t >= 1 else carried(plots_at(t), start, end, ease(t))
