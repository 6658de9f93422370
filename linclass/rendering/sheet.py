"""What a still holds: a whole frame, one panel cut out of it, or a strip of several."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linclass.rendering.look import WHOLE_FRAME, Look
from linclass_core.geometry.plane import Rectangle
from linclass_scenes.drawing.picture import InkedPath, Painter
from linclass_scenes.timeline.beat import Beat
from linclass_scenes.timeline.edits import with_banner
from linclass_scenes.timeline.playback import at_pause
from linclass_scenes.views.marks import Marks, Note
from linclass_scenes.views.shot import FRAME, Banner, Plots, logo_box, overlay
from linclass_scenes.words.text import Tone

MARGIN = 14
LINE = 44
"""The height of a line of words under a strip's picture."""
BANNER = 76


@dataclass(frozen=True, eq=False)
class Cutting:
    """Paths, the part of the frame that holds them, and where that part's top left corner goes on the sheet."""

    paths: list[InkedPath]
    source: Rectangle
    place: tuple[float, float] = (0, 0)


@dataclass(frozen=True, eq=False)
class Sheet:
    """Sizes are in the pixels of a 1080p frame."""

    width: float
    height: float
    cuttings: list[Cutting]
    logos: list[Rectangle]


def panels(beat: Beat) -> list[str]:
    """The names of the pictures at its pause."""
    return [name for name, plot in beat.shot.plots.items() if plot.marks]


def sheet_of(beats: Sequence[Beat], look: Look) -> Sheet:
    if look.is_strip or look.cut != WHOLE_FRAME:
        return _in_rows(beats, look.cut, look.captions, look.is_strip)
    logo = beats[0].shot.banner.logo
    return Sheet(FRAME.width, FRAME.height, [_cutting(beats[0], WHOLE_FRAME, look.captions)], [logo] if logo else [])


def _in_rows(beats: Sequence[Beat], panel: str, captions: bool, is_strip: bool) -> Sheet:
    """The panel of each beat, in rows. In a strip, each has its step's number and weights below it."""
    # The sheet has one heading for all its pictures.
    banner, cuttings = beats[0].shot.banner, [_cutting(beat, panel, captions) for beat in with_banner(beats, Banner())]
    width, height = max(each.source.width for each in cuttings), max(each.source.height for each in cuttings)
    lines = 0 if panel == WHOLE_FRAME or not is_strip else 2 if any(beat.weights for beat in beats) else 1
    top = 0 if banner == Banner() else BANNER
    across = len(beats) if len(beats) <= 4 else 3 if len(beats) in (5, 6, 9) else 4
    pitch = height + LINE * lines + (MARGIN if is_strip else 0)
    placed, labels = [], {}
    for number, (beat, each) in enumerate(zip(beats, cuttings, strict=True)):
        x, y = width * (number % across + 0.5), top + pitch * (number // across)
        placed.append(Cutting(each.paths, each.source, (x - each.source.width / 2, y + height - each.source.height)))
        for line, text in enumerate([beat.shot.counter, beat.weights][:lines]):
            if text:
                middle = x, y + height + LINE * (line + 0.4)
                labels[f"{number} {line}"] = Note(text, offset=middle, size=34, room=width - 2 * MARGIN, least=0)
    whole = Rectangle(0, width * across, 0, top + pitch * math.ceil(len(beats) / across))
    heading, logos = _heading(banner, whole.width)
    return Sheet(
        whole.width, whole.height, [*placed, Cutting(_paths({"words": overlay(heading | labels)}), whole)], logos
    )


def _heading(banner: Banner, width: float) -> tuple[Marks, list[Rectangle]]:
    logos, end = [], width - MARGIN
    if banner.logo:
        box = logo_box(banner.logo.width, banner.logo.height)
        logos = [Rectangle(end - box.width, end, (BANNER - box.height) / 2, (BANNER + box.height) / 2)]
        end -= box.width + MARGIN
    if not banner.words:
        return {}, logos
    room = max(end - MARGIN, 1)
    return {
        "banner": Note(banner.words, offset=(MARGIN, BANNER / 2), align=0, room=room, least=0, tone=Tone.MUTED)
    }, logos


def _cutting(beat: Beat, panel: str, captions: bool) -> Cutting:
    plots = at_pause(beat, captions)
    if panel == WHOLE_FRAME:
        return Cutting(_paths(plots), FRAME)
    paths = _paths({panel: plots[panel]})
    points = np.concatenate([path.ink.form.curves for path in paths])
    (left, top), (right, bottom) = np.floor(points.min(axis=0)) - MARGIN, np.ceil(points.max(axis=0)) + MARGIN
    return Cutting(paths, Rectangle(left, right, top, bottom))


def _paths(plots: Plots) -> list[InkedPath]:
    return Painter().paths(plots)
