"""Labels find free space: each tries places around its point and takes the one that covers least."""

from dataclasses import replace

import numpy as np

from linclass_core.geometry.plane import Rectangle, chords, circle, clip_segments, line_along
from linclass_core.numerics.arrays import Mask, Matrix, Vector
from linclass_scenes.drawing.forms import segments_of
from linclass_scenes.drawing.lettering import lettering_of
from linclass_scenes.views.blend import mix
from linclass_scenes.views.marks import Area, Dots, Label, Lines, Mark, Note, Walls
from linclass_scenes.views.shot import Plot, Plots
from linclass_scenes.words.text import Tone

DOT_COST = 30.0
_GAPS = np.append(0, np.repeat([16, 30, 58, 90, 130, 190, 260], 16))
_WAYS = np.vstack([(0, 0), np.tile(np.roll(circle(16)[:-1], 2, axis=0), (7, 1))])


def arranged(plots: Plots) -> Plots:
    """The same plots with an offset for every label."""
    return {name: _arranged(plot) for name, plot in plots.items()}


def carried(plots: Plots, start: Plots, end: Plots, t: float) -> Plots:
    """Moving plots, with each label's offset on its way from its place in `start` to its place in `end`."""

    def carry(name: str, key: str, label: Label) -> Label:
        at_ends = [ends[name].marks.get(key) for ends in (start, end) if name in ends]
        known = [mark for mark in at_ends if isinstance(mark, Label) and mark.offset is not None]
        if not known:
            return label
        return replace(
            label, offset=mix(known[0].offset, known[-1].offset, t), backed=mix(known[0].backed, known[-1].backed, t)
        )

    return {
        name: plot.plus({key: carry(name, key, mark) for key, mark in plot.marks.items() if isinstance(mark, Label)})
        for name, plot in plots.items()
    }


def _arranged(plot: Plot) -> Plot:
    labels = {name: mark for name, mark in plot.marks.items() if isinstance(mark, Label)}
    if not labels:
        return plot
    box = plot.box
    obstacles = np.concatenate([np.zeros((0, 4)), *(_obstacles(mark, plot) for mark in plot.marks.values())])
    dots, walls = obstacles[obstacles[:, 3] >= DOT_COST / 2], _bold_walls(plot)
    notes = (lettering_of(mark, plot) for mark in plot.marks.values() if isinstance(mark, Note))
    taken = [note.padded(6) for note in notes if note]
    marks = dict(plot.marks)
    for name, label in labels.items():
        if (lettering := lettering_of(label, plot)) is None:
            continue
        point, half = plot.pixels(label.points), np.array([lettering.padded().width / 2, 0.65 * lettering.size])
        centres = point + _WAYS * _GAPS[:, None] + half * (1.5 * _WAYS).clip(-1, 1)
        centres = np.minimum(np.maximum(centres, half + 6 + (box.x0, box.y0)), (box.x1, box.y1) - half - 6)
        crowding = _covered(obstacles, centres, half) @ obstacles[:, 3]
        costs = crowding + _GAPS / 30 + 50 * (np.abs(centres - point) < half + 8).all(axis=1)
        costs[0] = crowding[0] / 4 if label.centred else 1e6
        costs += _confusion(point, centres, half, dots, walls)
        for x0, x1, y0, y1 in taken:
            apart = np.maximum(np.array([x0, y0]) - centres, centres - (x1, y1)) - half
            costs += 2e6 * (apart < 0).all(axis=1)
            costs += 2.5 * (apart < (22, -8)).all(axis=1)  # Side by side, two names read as one.
        best = int(costs.argmin())
        if costs[best] >= 1e6:
            del marks[name]  # Better unnamed than on top of other text.
            continue
        marks[name] = replace(label, offset=centres[best] - point, backed=max(label.backed, float(crowding[best] > 4)))
        (x0, y0), (x1, y1) = centres[best] - half - 5, centres[best] + half + 5
        taken.append(Rectangle(x0, x1, y0, y1))
    return replace(plot, marks=marks)


def _covered(obstacles: Matrix, centres: Matrix, half: Vector) -> Mask:
    """For each place of a label, which obstacles it covers."""
    x, y, reach = centres[:, :1], centres[:, 1:], obstacles[:, 2]
    is_level = np.abs(obstacles[:, 1] - y) < half[1] + reach
    return np.asarray(is_level & (np.abs(obstacles[:, 0] - x) < half[0] + reach))


def _confusion(point: Vector, centres: Matrix, half: Vector, dots: Matrix, walls: Matrix) -> Vector:
    """For each place of a label, the cost of seeming to name something else."""
    others = dots[np.abs(dots[:, :2] - point).max(axis=1, initial=0) > 2]
    is_beside_another = _covered(others, centres, half + 16).any(axis=1)
    here, there = walls[:, 0] + walls[:, 1:] @ point, walls[:, 0] + centres @ walls[:, 1:].T
    is_off_wall = np.abs(here) > 1.5 * np.linalg.norm(walls[:, 1:], axis=1)
    is_across_wall = ((here * there < 0) & is_off_wall).any(axis=1)
    sideways, upward = np.abs(point.clip(centres - half, centres + half) - point).T
    has_leader_like_post = (_GAPS > 44) & (sideways < 0.3 * upward)
    return np.asarray(1.5 * is_beside_another + 3 * is_across_wall + 3 * has_leader_like_post)


def _bold_walls(plot: Plot) -> Matrix:
    """As lines in pixels. A dashed segment, such as an earlier boundary on a floor, counts as one."""
    walls: list[Matrix] = [np.zeros((0, 3))]
    for mark in plot.marks.values():
        if isinstance(mark, Walls) and mark.width > 2.5:
            walls.append(plot.pixel_lines(mark.lines))
        elif isinstance(mark, Lines) and mark.dashed and mark.width > 2.5 and mark.points.shape[:-1] == (2,):
            start, end = plot.pixels(mark.points)
            walls.append(line_along(start, end - start)[None])
    return np.concatenate(walls)


def _obstacles(mark: Mark, plot: Plot) -> Matrix:
    """Rows of x, y, reach and cost for what a label should keep clear of."""
    match mark:
        case Dots():
            points, reach, cost = plot.pixels(mark.points).reshape(-1, 2), mark.radius + 4, DOT_COST
        case Area() if mark.points.ndim == 3:
            points, reach, cost = _beads(segments_of(plot.pixels(mark.points))), 8.0, 3.0
        case Area() if mark.opacity > 0.5 and mark.tone == Tone.REGION and _is_small(plot.pixels(mark.points)):
            edge = plot.pixels(mark.points)
            points = np.concatenate([mix(edge.mean(axis=0), edge, t) for t in (0.2, 0.6, 1.0)])
            reach, cost = 4.0, 1.0
        case Walls():
            points, reach, cost = _beads(chords(plot.pixel_lines(mark.lines), plot.box)), 4.0, mark.width / 3
        case Lines() if mark.points.size:
            segments = clip_segments(segments_of(plot.pixels(mark.points)), plot.box)
            points, reach, cost = _beads(segments), 4.0 + 1.5 * mark.width * mark.heads, mark.width**2 / 12
        case _:
            return np.zeros((0, 4))
    stride = 1 + len(points) // 600
    return np.column_stack([points, np.tile([reach, cost * stride * mark.opacity], (len(points), 1))])[::stride]


def _is_small(polygon: Matrix) -> bool:
    """Too small to hold its own name."""
    return bool(len(polygon) and np.ptp(polygon, axis=0).min() < 220)


def _beads(segments: Matrix, spacing: float = 12.0) -> Matrix:
    """Evenly spaced points along all the segments."""
    if not len(segments):
        return np.zeros((0, 2))
    steps = segments[:, 1] - segments[:, 0]
    ends = np.append(0.0, np.hypot(*steps.T).cumsum())
    where = np.interp(np.arange(0, ends[-1], spacing), ends, np.arange(len(ends)))
    which = np.minimum(where.astype(int), len(steps) - 1)
    return np.asarray(segments[which, 0] + (where - which)[:, None] * steps[which])
