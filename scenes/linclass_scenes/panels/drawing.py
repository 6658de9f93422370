"""How each kind of mark is drawn, and how it makes its entrance."""

from functools import singledispatch

import numpy as np

from linclass_core.numerics.arrays import Matrix
from linclass_core.geometry.plane import chords, clip_polygon, clip_segments, cut
from linclass_scenes.panels.ink import (
    SHAPES,
    Ink,
    Placing,
    closed,
    dashes,
    lengths_along,
    points_along,
    segments_of,
    straight,
)
from linclass_scenes.panels.lettering import Lettering, letter, lettering_of
from linclass_scenes.views.marks import Area, Bars, Dots, Label, Lines, Mark, Note, Side, Tick, Walls
from linclass_scenes.words.text import Tone


@singledispatch
def draw(mark: Mark, placing: Placing) -> list[Ink]:
    """The mark at full opacity."""
    raise TypeError(f"No way to draw {type(mark).__name__}")


@draw.register
def _side(mark: Side, placing: Placing) -> list[Ink]:
    return [Ink(closed(cut(placing.box.corners, placing.lines(mark.line))), mark.tone)]


@draw.register
def _area(mark: Area, placing: Placing) -> list[Ink]:
    return [Ink(closed(clip_polygon(placing.points(mark.polygon), placing.box)), mark.tone)]


@draw.register
def _walls(mark: Walls, placing: Placing) -> list[Ink]:
    segments = chords(placing.lines(mark.lines), placing.box)
    if mark.drawn < 1:
        middles = segments.mean(axis=1, keepdims=True)
        segments = middles + mark.drawn * (segments - middles)
    if mark.dashed and len(segments):
        segments = np.concatenate([dashes(segment) for segment in segments])
    return [Ink(straight(segments), mark.tone, stroke=mark.width)]


@draw.register
def _lines(mark: Lines, placing: Placing) -> list[Ink]:
    if not mark.points.size:
        return []
    paths = placing.points(mark.points).reshape(-1, *mark.points.shape[-2:])
    if mark.drawn < 1:
        whole, part = divmod(mark.drawn * (paths.shape[1] - 1), 1)
        tip = paths[:, int(whole) : int(whole) + 2]
        paths = np.concatenate([paths[:, : int(whole) + 1], tip[:, :1] + part * (tip[:, -1:] - tip[:, :1])], axis=1)
    inks = []
    if mark.heads:
        paths, heads = _with_heads(paths, 10 + 3 * mark.width)
        inks.append(Ink(closed(heads[placing.box.holds(heads[:, 0], 1)]), mark.tone))
    segments = np.concatenate([dashes(path) for path in paths]) if mark.dashed else segments_of(paths)
    return [Ink(straight(clip_segments(segments, placing.box)), mark.tone, stroke=mark.width), *inks]


def _with_heads(paths: Matrix, size: float) -> tuple[Matrix, Matrix]:
    """The paths cut short, and a triangle that finishes each."""
    tips = paths[:, -1]
    if paths.shape[1] == 2:
        shafts = paths[:, 0] - tips
        necks = tips + shafts * np.minimum(0.6, size / (np.hypot(*shafts.T)[:, None] + 1e-9))
        paths = np.stack([paths[:, 0], necks + 0.1 * (tips - necks)], axis=1)
    else:
        alongs = [lengths_along(path) for path in paths]
        ends = [along[-1] - min(size, 0.6 * along[-1]) for along in alongs]
        paths = np.array([points_along(p, np.minimum(a, end)) for p, a, end in zip(paths, alongs, ends, strict=True)])
        necks = paths[:, -1]
    wings = (tips - necks)[:, ::-1] * (0.42, -0.42)
    return paths, np.stack([tips, necks + wings, necks - wings], axis=1)


@draw.register
def _dots(mark: Dots, placing: Placing) -> list[Ink]:
    centres = placing.points(mark.points).reshape(-1, 2)
    centres = centres[placing.box.holds(centres, 1)]
    if mark.shape == "ring":
        # A ring closes in on its point, which leads the eye there.
        curves = centres[:, None] + SHAPES["ring"] * mark.radius * (2 - mark.drawn)
        return [Ink(curves.reshape(-1, 2), mark.tone, mark.drawn, stroke=min(3.4, 1 + mark.radius / 7))]
    grown = (1.6 * mark.drawn - np.linspace(0, 0.6, len(centres))).clip(0.01, 1)
    return [Ink((centres[:, None] + SHAPES[mark.shape] * mark.radius * grown[:, None, None]).reshape(-1, 2), mark.tone)]


@draw.register
def _bars(mark: Bars, placing: Placing) -> list[Ink]:
    box, visible = placing.box, mark.heights != 0
    places, widths = mark.places[visible], np.broadcast_to(mark.width, visible.shape)[visible]
    left, bottom = placing.points(np.column_stack([places - widths / 2, 0 * places])).T
    right, rise = left + widths * placing.scale[0], mark.heights[visible] * placing.scale[1] * mark.drawn
    # A height that is not 0 always shows.
    top = (bottom + np.sign(rise) * np.maximum(np.abs(rise), 2.5 * mark.drawn)).clip(box.y0, box.y1)
    corners = np.array([(left, bottom), (left, top), (right, top), (right, bottom)]).transpose(2, 0, 1)
    return [Ink(closed(corners), mark.tone, stroke=2.4 * mark.hollow)]


@draw.register
def _tick(mark: Tick, placing: Placing) -> list[Ink]:
    if (lettering := lettering_of(mark, placing)) is None:
        return []
    box, (x, y) = placing.box, placing.points(np.array([mark.value, mark.value]))
    ends = [(x, box.y0), (x, box.y1)] if mark.axis == 0 else [(box.x0, y), (box.x1, y)]
    return [Ink(straight(np.array([ends])), Tone.DIM, 0.22, stroke=1.3), *letter(lettering, mark)]


@draw.register
def _text(mark: Note | Label, placing: Placing) -> list[Ink]:
    if (lettering := lettering_of(mark, placing)) is None:
        return []
    plate = [Ink(closed(lettering.padded(6).corners), Tone.PANEL, 0.85 * mark.backed)] if mark.backed else []
    leader = _leader(mark, lettering, placing) if isinstance(mark, Label) and mark.leads else []
    return [*plate, *letter(lettering, mark), *leader]


def _leader(mark: Label, lettering: Lettering, placing: Placing) -> list[Ink]:
    """A thin line from a label that had to stand off, back to its point."""
    point, edge = placing.points(mark.point), lettering.padded(6)
    gap = point.clip((edge.x0, edge.y0), (edge.x1, edge.y1)) - point
    if (length := float(np.hypot(*gap))) < 44:
        return []
    segment = np.array([(point + gap * 8 / length, point + gap)])
    return [Ink(straight(segment), mark.tone, 0.8 * min(1, (length - 44) / 6), stroke=1.6)]
