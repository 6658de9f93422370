"""Feature space lying flat, as the floor under things that have a height. One feature is seen from the front."""

from functools import cached_property

import numpy as np

from linclass_core.geometry.contours import one_polygon
from linclass_core.geometry.plane import Rectangle, lines_across, square_grid
from linclass_core.geometry.space import Camera, at_height, split_segments
from linclass_core.numerics.arrays import Matrix, Vector
from linclass_scenes.views import axes
from linclass_scenes.views.marks import Area, Contour, Dots, Label, Lines, Marks, Pane, Zone
from linclass_scenes.views.shot import Plot, heading
from linclass_scenes.views.zone_space import ZoneSpace
from linclass_scenes.views.zones import TINT
from linclass_scenes.words.names import feature_name
from linclass_scenes.words.text import Text, Tone

PIXELS = 1000
"""About how wide the floor is drawn."""
MOST_TURN = 0.2


class Tabletop:
    def __init__(
        self,
        space: ZoneSpace,
        low: float,
        high: float,
        elevation: float = 0.42,
        room: float = 0.2,
        fullness: float = 1.0,
    ) -> None:
        """Its pictures reach from the height `low` to `high`, and `room` beyond the samples.

        At those heights they cover the part `fullness` of the floor.
        """
        self._fullness = fullness
        self.space, self._heights, self._elevation = space, (low, high), elevation
        self.is_edge_on = space.dataset.dimension == 1
        self.places = space.resting * (1, 0) if self.is_edge_on else space.resting
        half = np.maximum(np.abs(space.places).max(axis=0), 0.4) + room
        self.floor = Rectangle.around(np.zeros(2), np.array([half[0], 0.25]) if self.is_edge_on else half)
        self.under = self.floor._replace(y0=0, y1=0) if self.is_edge_on else self.floor
        """What a surface covers."""

    def camera(self, turn: float = 0.0, tilt: float = 0.0) -> Camera:
        return Camera(0.0, 0.16) if self.is_edge_on else Camera(0.36 + turn, self._elevation + tilt)

    def plot(self, box: Rectangle, title: Text, marks: Marks, turn: float = 0.0, tilt: float = 0.0) -> Plot:
        middle = at_height(np.zeros((2, 2)), np.array(self._heights))
        edges = [at_height(self._fullness * self.under.corners, z) for z in self._heights]
        points = np.vstack([at_height(self.floor.corners), middle, *edges])
        views = [self.camera(-MOST_TURN), self.camera(MOST_TURN)]
        views += [self.camera(turn, tilt)] if abs(turn) > MOST_TURN else []
        seen = np.vstack([view.project(points) for view in views])
        window, needed = axes.fit(seen, box, (14, 14)), 1.03 * np.ptp(seen, axis=0)
        # A picture may be stretched a little, one way or the other, to fill its box.
        window = Rectangle.around(window.centre, np.maximum(needed, np.array([window.width, window.height]) / 1.3) / 2)
        if self.is_edge_on:  # Heights share no scale with the floor, so both may fill the box.
            (x0, y0), (x1, y1) = seen.min(axis=0).tolist(), seen.max(axis=0).tolist()
            window = Rectangle(1.08 * x0, 1.08 * x1, y0 - 0.14 * (y1 - y0), y1 + 0.12 * (y1 - y0))
        marks = heading(self.space.title(title), box) | self._floor_marks | marks
        return Plot(box, window, marks, backdrop=0.0, camera=self.camera(turn, tilt))

    @cached_property
    def _floor_marks(self) -> Marks:
        floor, dataset = self.floor, self.space.dataset
        corners = at_height(floor.corners)
        is_glass = self._heights[0] < 0
        marks: Marks = {
            "floor": Pane(corners, 0.3, tone=Tone.DIM) if is_glass else Area(corners, tone=Tone.DIM, opacity=0.1)
        }
        if not self.is_edge_on and not is_glass:
            grid = lines_across(floor.corners, square_grid(2, 0.3))
            marks["floor grid"] = Lines(at_height(grid), 1.3, tone=Tone.DIM, opacity=0.35)
        ends = [(floor.x1, floor.y0)] if self.is_edge_on else [(0, floor.y0 - 0.04), (floor.x1 + 0.04, 0)]
        for j, end in enumerate(ends):
            name = feature_name(dataset, j, 18)
            marks[f"floor name {j}"] = Label(at_height(np.array(end)), name, 30, tone=Tone.MUTED, leads=False)
        return marks

    def cleared(self, box: Rectangle, weights: Matrix) -> Plot:
        """With nothing left standing on the floor, so that the view can go overhead."""
        return self.plot(box, self.space.script("panel.features"), self.zones(weights) | self.samples(box, weights))

    def zero_mark(self, height: float) -> Marks:
        """Where the floor is only a shadow: a staff at its corner, with the height that stands for 0."""
        low, high = self._heights
        if not low + 0.02 < height < high:
            return {}
        corner = np.array([self.under.x0, self.under.y0])
        top = at_height(corner, height)
        return {
            "staff": Lines(np.array([at_height(corner), top]), 1.8, tone=Tone.MUTED, opacity=0.7),
            "staff top": Dots(top[None], 11, "dash", tone=Tone.MUTED),
            "staff name": Label(top, self.space.script("panel.height", value=0), 26, tone=Tone.MUTED),
        }

    def boundary(self, weights: Matrix) -> Matrix:
        """Its segments on the floor."""
        return self.space.outline(self.floor, PIXELS, weights).boundary

    def zones(self, weights: Matrix) -> Marks:
        """What each class wins, painted on the floor."""
        outline, floor, marks = self.space.outline(self.floor, PIXELS, weights), self.floor, Marks()
        for label, loops in outline.zones.items():
            polygon = one_polygon(loops).clip((floor.x0, floor.y0), (floor.x1, floor.y1))
            marks[f"floor zone {label}"] = Zone(at_height(polygon), tone=Tone.of_class(label), opacity=1.2 * TINT)
        return marks | {"shore": Contour(at_height(outline.boundary), 5, tone=Tone.WEIGHTS)}

    def samples(self, box: Rectangle, weights: Matrix | None = None, heights: Vector | float = 0.0) -> Marks:
        """With weights, their mistakes too."""
        space, points = self.space, at_height(self.places, heights)
        small = box._replace(y1=box.y0 + 600)
        return space.sample_marks(points, small) | (
            {} if weights is None else space.judged(points, space.wrong(weights), small)
        )


def between(segments: Matrix, low: float, high: float) -> Matrix:
    """The parts of segments in space that lie between two heights."""
    above = split_segments(segments, np.array([-low, 1.0, 0, 0]))[1]
    return split_segments(above, np.array([-high, 1.0, 0, 0]))[0]


def pieces(paths: Matrix) -> Matrix:
    return np.stack([paths[:, :-1], paths[:, 1:]], axis=2).reshape(-1, 2, paths.shape[-1])
