"""How each kind of mark is drawn once it is flat on the screen, and how it makes its entrance."""

from functools import singledispatch

import numpy as np

from linclass_core.geometry.plane import chords, circle, clip_polygon, clip_segments, cut
from linclass_core.numerics.arrays import Matrix
from linclass_scenes.drawing.forms import Curves, Form, Polygons, Segments, Stamps, segments_of
from linclass_scenes.drawing.ink import SHAPES, Ink, dashes, joined, lengths_along, points_along
from linclass_scenes.drawing.lettering import Lettering, letter, lettering_of, turning
from linclass_scenes.views.marks import (
    Area,
    Ball,
    Contour,
    Dots,
    Formula,
    Label,
    Lines,
    Mark,
    Note,
    Pane,
    Side,
    Tick,
    Walls,
)
from linclass_scenes.views.shot import Plot
from linclass_scenes.words.text import Tone

SHADES = 22
"""A ball is lit by this many faint discs, each smaller than the last and nearer the light."""


@singledispatch
def draw(mark: Mark, plot: Plot) -> list[Ink]:
    """The mark at full opacity."""
    raise TypeError(f"No way to draw {type(mark).__name__}")


@draw.register
def _side(mark: Side, plot: Plot) -> list[Ink]:
    return [Ink(Polygons([cut(plot.box.corners, plot.pixel_lines(mark.line))]), mark.tone)]


@draw.register
def _area(mark: Area, plot: Plot) -> list[Ink]:
    corners = plot.pixels(mark.points)
    polygons = list(corners) if corners.ndim == 3 else [corners]
    if not plot.box.holds(corners).all():
        polygons = [clip_polygon(polygon, plot.box) for polygon in polygons]
    if isinstance(mark, Pane):
        return [Ink(Polygons(polygons), mark.tone, opacity=0.3, wash=1 - mark.light)]
    return [Ink(Polygons(polygons), mark.tone)]


@draw.register
def _ball(mark: Ball, plot: Plot) -> list[Ink]:
    def disc(centre: tuple[float, float], radius: float) -> Form:
        if plot.window.holds(radius * SHAPES["square"] / 0.9 + centre).all():
            return Curves(plot.pixels(radius * SHAPES["circle"] + centre))
        return Polygons([clip_polygon(plot.pixels(radius * circle(64) + centre), plot.box)])

    inks = [Ink(disc((0, 0), 1), Tone.SHADE)]
    for k in range(SHADES):
        radius = 1 - ((k + 1) / (SHADES + 1)) ** 1.35
        inks.append(Ink(disc((-0.42 * (1 - radius), 0.46 * (1 - radius)), radius), Tone.GLOBE, 1.9 / SHADES))
    return inks


@draw.register
def _walls(mark: Walls, plot: Plot) -> list[Ink]:
    segments = chords(plot.pixel_lines(mark.lines), plot.box)
    if mark.drawn < 1:
        middles = segments.mean(axis=1, keepdims=True)
        segments = middles + mark.drawn * (segments - middles)
    if mark.dashed and len(segments):
        segments = np.concatenate([dashes(segment) for segment in segments])
    return [Ink(Segments(segments), mark.tone, stroke=mark.width)]


@draw.register
def _lines(mark: Lines, plot: Plot) -> list[Ink]:
    if not mark.points.size:
        return []
    paths = plot.pixels(mark.points).reshape(-1, mark.points.shape[-2], 2)
    if mark.drawn < 1:
        whole, part = divmod(mark.drawn * (paths.shape[1] - 1), 1)
        tip = paths[:, int(whole) : int(whole) + 2]
        paths = np.concatenate([paths[:, : int(whole) + 1], tip[:, :1] + part * (tip[:, -1:] - tip[:, :1])], axis=1)
    inks = []
    if mark.heads:
        paths, heads = _with_heads(paths, 10 + 3 * mark.width)
        inks.append(Ink(Polygons(list(heads[plot.box.holds(heads[:, 0], 1)])), mark.tone))
    if mark.dashed:
        segments = np.concatenate([dashes(path) for path in (joined(paths) if isinstance(mark, Contour) else paths)])
    else:
        segments = segments_of(paths)
    return [Ink(Segments(clip_segments(segments, plot.box)), mark.tone, stroke=mark.width), *inks]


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
def _dots(mark: Dots, plot: Plot) -> list[Ink]:
    centres = plot.pixels(mark.points).reshape(-1, 2)
    places = centres[plot.box.holds(centres, 1)].tolist()
    if mark.shape == "ring":
        # A ring closes in on its point, which leads the eye there.
        rings = Stamps(SHAPES["ring"], places, [mark.radius * (2 - mark.drawn)] * len(places))
        return [Ink(rings, mark.tone, mark.drawn, stroke=min(3.4, 1 + mark.radius / 7))]
    sizes = [mark.radius] * len(places)
    if mark.drawn < 1:
        sizes = (mark.radius * (1.6 * mark.drawn - np.linspace(0, 0.6, len(places))).clip(0.01, 1)).tolist()
    markers = Stamps(SHAPES[mark.shape], places, sizes)
    if mark.hollow:
        return [Ink(markers, Tone.BACKGROUND), Ink(markers, mark.tone, stroke=min(3.0, 0.6 + mark.radius / 5))]
    edge = 1.5 if mark.radius >= 8.5 and mark.shape != "dash" else 0.0
    return [Ink(markers, mark.tone, edge=edge)]


@draw.register
def _tick(mark: Tick, plot: Plot) -> list[Ink]:
    if (lettering := lettering_of(mark, plot)) is None:
        return []
    box, (x, y) = plot.box, plot.pixels(np.array([mark.value, mark.value]))
    ends = [(x, box.y0), (x, box.y1)] if mark.axis == 0 else [(box.x0, y), (box.x1, y)]
    return [Ink(Segments(np.array([ends])), Tone.DIM, 0.22, stroke=1.3), *letter(lettering, mark)]


@draw.register
def _text(mark: Note | Label, plot: Plot) -> list[Ink]:
    if (lettering := lettering_of(mark, plot)) is None:
        return []
    if isinstance(mark, Formula) and mark.was and (old := lettering_of(mark.was, plot)):
        return turning(old, lettering, mark)
    # A label may have to stand on samples, which must show through.
    cover = mark.backed * (0.8 if isinstance(mark, Label) else 1.0)
    plate = [Ink(Polygons([lettering.padded(6).corners]), Tone.PANEL, cover)] if mark.backed else []
    leader = _leader(mark, lettering, plot) if isinstance(mark, Label) and mark.leads else []
    return [*plate, *letter(lettering, mark), *leader]


def _leader(mark: Label, lettering: Lettering, plot: Plot) -> list[Ink]:
    """A thin line from a label that had to stand off, back to its point."""
    point, edge = plot.pixels(mark.points), lettering.padded(6)
    gap = point.clip((edge.x0, edge.y0), (edge.x1, edge.y1)) - point
    if (length := float(np.hypot(*gap))) < 44:
        return []
    segment = np.array([(point + gap * 8 / length, point + gap)])
    return [Ink(Segments(segment), mark.tone, 0.8 * min(1, (length - 44) / 6), stroke=1.6)]
