"""What each class wins, as marks: a tint for each, hatching where none does, and the lines between."""

import numpy as np

from linclass_core.geometry.contours import edges, hatching, one_polygon
from linclass_core.geometry.plane import Rectangle, clip_segments
from linclass_core.geometry.zones import Zones
from linclass_core.numerics.arrays import Matrix
from linclass_scenes.views.marks import Contour, Label, Marks, Note, Zone
from linclass_scenes.words.text import Text, Tone

TINT = 0.13


def around(view: Rectangle) -> Rectangle:
    """Zones are worked out a little beyond the view, so that their outer edges stay out of it."""
    return Rectangle.around(view.centre, np.array([view.width, view.height]) / 2 + 0.004 * view.width)


def tints(zones: Zones, view: Rectangle, spacing: float | None = None, name: Text | None = None) -> Marks:
    """With a `spacing`, what is undecided is hatched, and has the `name` where there is room."""
    marks: Marks = {}
    for label, loops in zones.items():
        polygon = one_polygon(loops)
        if len(loops) > 1 or len(polygon) > 40:
            polygon = polygon.clip((view.x0, view.y0), (view.x1, view.y1))
        marks[f"zone {label}"] = Zone(polygon, tone=Tone.of_class(label), opacity=TINT)
    if spacing:
        lines = hatching([loop for loops in zones.values() for loop in loops], view, spacing)
        marks["hatching"] = Contour(lines, 1.4, tone=Tone.DIM, opacity=0.6)
        places = (lines.mean(axis=1) - (view.x0, view.y1)) / (view.width, -view.height)
        lengths = np.ptp(lines[..., 0], axis=1) * (np.abs(places - 0.5) < 0.38).all(axis=1)
        if name and lengths.max(initial=0) > 9 * spacing:
            across, down = places[lengths.argmax()].tolist()
            marks["hatching name"] = Note(name, at=(across, down), size=26, backed=1.0, tone=Tone.MUTED)
    return marks


def borders(zones: Zones, view: Rectangle) -> Matrix:
    return clip_segments(edges([loop for loops in zones.values() for loop in loops]), view)


def curve_name(segments: Matrix, view: Rectangle, key: str, name: Text, tone: Tone, at: float = 0.87) -> Marks:
    """A name at the point of a curve that is nearest the fraction `at` of the way up the view."""
    if not len(segments):
        return {}
    points = np.concatenate([segments[:, 0] + t * (segments[:, 1] - segments[:, 0]) for t in (0.1, 0.3, 0.5, 0.7, 0.9)])
    nearest = points[np.abs(points[:, 1] - view.y0 - at * view.height).argmin()]
    return {f"{key} name": Label(nearest, name, 28, tone=tone)}
