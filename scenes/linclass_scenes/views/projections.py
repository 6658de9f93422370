"""Fisher's pictures: samples dropped on a direction, histograms that stand on it, J by the angle, and the squeeze."""

import math

import numpy as np

from linclass_core import Dataset
from linclass_core.geometry.plane import (
    Rectangle,
    direction_at,
    ellipse,
    feet,
    foot,
    line_along,
    right_angle,
    square_grid,
    turned_left,
)
from linclass_core.geometry.projection import representatives
from linclass_core.geometry.scatter import bars_on, histogram, squeeze, squeezed_line
from linclass_core.geometry.space import unit
from linclass_core.numerics.arrays import Matrix, Vector
from linclass_core.numerics.scatter import Statistics
from linclass_scenes.views import axes
from linclass_scenes.views.feature_space import FeatureSpace, line_name
from linclass_scenes.views.history import span
from linclass_scenes.views.marks import Area, Dots, Label, Lines, Marks, Walls
from linclass_scenes.views.samples import CLASSES, class_dots
from linclass_scenes.views.shot import Plot, heading
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Text, Tone

TALLEST_BAR = 0.46


def w_arrow(start: Vector, w: Vector, script: Script) -> Marks:
    """It shows the direction alone, and always has one length."""
    tip = start + 0.55 * unit(w)
    return {
        "w": Lines(np.array([start, tip]), 6, heads=True, tone=Tone.WEIGHTS),
        "w name": Label(tip, script.notation.w.text, 42),
    }


class Projections:
    """For data with one or two features, in the coordinates of a feature space that has true angles."""

    def __init__(self, space: FeatureSpace, best: Vector) -> None:
        """`best` is the direction that the story ends on, whose histograms set the scale of all."""
        self.space, self.script, self._labels = space, space.script, space.dataset.labels
        self._points = space.resting * ((1, 0) if space.dataset.dimension == 1 else 1)
        self.statistics = Statistics.of(Dataset(self._points, self._labels))
        self._centre = self.statistics.means.mean(axis=0)
        self._some = representatives(space.dataset, 80)
        self._width = float(np.interp(len(self._points), [12, 400], [0.13, 0.05]))
        self._most = max(counts.max() for _, counts in self._bins(unit(best)))
        self._curve: tuple[Vector, Vector] | None = None

    def direction(self, w: Vector) -> Marks:
        """A line through the middle of the data, with w on it."""
        line = Walls(line_along(self._centre, unit(w))[None], 2.4, tone=Tone.WEIGHTS, opacity=0.8)
        return {"w axis": line, **w_arrow(self._centre, w, self.script)}

    def shadows(self, w: Vector, fallen: float = 1.0) -> Marks:
        """The samples on their way down to the direction."""
        points = self._points[self._some]
        landed = points + fallen * (feet(points, self._centre, unit(w)) - points)
        marks: Marks = {"drops": Lines(np.stack([points, landed], axis=1), 1.3, tone=Tone.DIM, opacity=0.7)}
        return marks | class_dots(landed, self._labels[self._some], 0.55 * self.space.radius, "shadow ")

    def _bins(self, w: Vector) -> list[tuple[Vector, Vector]]:
        places = (self._points - self._centre) @ w
        return [histogram(places[self._labels == label], self._width) for label, _ in CLASSES]

    def histograms(self, w: Vector, grown: float = 1.0) -> Marks:
        """Class 1 on one side of the direction and class 2 on the other."""
        w, marks = unit(w), Marks()
        for (label, tone), (starts, counts) in zip(CLASSES, self._bins(w), strict=True):
            heights = label * grown * TALLEST_BAR * counts / self._most
            marks[f"bars {label}"] = Area(
                bars_on(self._centre, w, starts, self._width, heights), tone=tone, opacity=0.7
            )
        return marks

    def means(self, matrix: Matrix | None = None) -> Marks:
        means, symbols = self._moved(self.statistics.means, matrix), self.script.notation.symbols
        return {
            "means join": Lines(means, 3.5),
            "means": Dots(means, 11, "diamond"),
            "means 1": Label(means[0], symbols["m1"].text, 40),
            "means 2": Label(means[1], symbols["m2"].text, 40),
        }

    def ellipses(self, shared: bool = False, matrix: Matrix | None = None) -> Marks:
        """Each class's own spread, or the one that they share."""
        statistics, marks = self.statistics, Marks()
        for k, (label, tone) in enumerate(CLASSES if self.space.dataset.dimension > 1 else ()):
            own = statistics.scatters[k] / np.count_nonzero(self._labels == label)
            outline = ellipse(statistics.means[k], statistics.within / len(self._labels) if shared else own)
            marks[f"ellipse {label}"] = Lines(self._moved(outline, matrix), 3.5, tone=tone)
        return marks

    def _moved(self, points: Matrix, matrix: Matrix | None) -> Matrix:
        return points if matrix is None else points @ matrix.T

    def squeezed(self, box: Rectangle, t: float, line: Vector | None = None) -> Plot:
        """The plane, t of the way to where the shared scatter is round, with a boundary that goes along."""
        matrix, shown = squeeze(self.statistics.within, t), self.space.shown
        points = self._points @ matrix.T
        grid = np.array([squeezed_line(each, matrix) for each in square_grid(3, 0.25)])
        marks = heading(self.script("panel.squeezed") if t else self.space.title(), box)
        marks["grid"] = Walls(grid, 1.3, tone=Tone.DIM, opacity=0.35)
        marks |= class_dots(points[shown], self._labels[shown], self.space.radius, opacity=0.6)
        marks |= self.means(matrix) | self.ellipses(True, matrix)
        plot = Plot(box, self.space.window(box, points), marks)
        if line is None:
            return plot
        line = squeezed_line(line, matrix)
        name = line_name(plot, line, "boundary", self.script("boundary.name"), Tone.WEIGHTS, 0.88)
        return plot.plus({"boundary": Walls(line[None], 5, tone=Tone.WEIGHTS)} | name)

    @property
    def can_squeeze(self) -> bool:
        """Whether the shared scatter is an ellipse, and neither a circle nor a line."""
        least, most = np.linalg.eigvalsh(self.statistics.within)
        return bool(1e-6 * most < least < 0.95 * most)

    def square_to_means(self, line: Vector) -> Marks:
        """The right angle at which the squeezed boundary meets the line between the squeezed means."""
        matrix = squeeze(self.statistics.within, 1.0)
        first, second = self.statistics.means @ matrix.T
        along = unit(first - second)
        corner = foot(first, squeezed_line(line, matrix))
        return {"square": Lines(right_angle(corner, along, turned_left(along), 0.07), 3)}

    def criterion_at(self, angle: float) -> float:
        value = self.statistics.criterion(direction_at(angle))
        return value if value > 1e-24 else 0.0  # Less is only the rounding of the angle.

    def criterion(self, box: Rectangle, sweep: Vector, reached: float, angle: float, names: dict[float, Text]) -> Plot:
        """J over the angles of `sweep` as far as `reached`, with a dot at `angle`."""
        if self._curve is None or self._curve[0] is not sweep:
            self._curve = sweep, np.array([self.criterion_at(each) for each in sweep])
        values = self._curve[1]
        # Where the classes have no scatter J is infinite, and the curve runs along the top of the plot.
        finite = values[np.isfinite(values)]
        top = values.max() if len(finite) == len(values) else 4 * np.quantile(np.append(finite, 0.0), 0.9) or 1.0
        window = Rectangle(sweep[0] - 0.05, sweep[-1] + 0.05, *span(1.15 * float(top)))

        def point(at: float) -> Vector:
            return np.array([at, min(self.criterion_at(at), 1.15 * top)])

        done = np.column_stack([sweep, values.clip(None, 1.15 * top)])[sweep < reached]
        turns = range(math.ceil(window.x0 * 4 / np.pi), math.floor(window.x1 * 4 / np.pi) + 1)
        degrees = {np.radians(45 * turn): Text.of(f"{45 * turn}°".replace("-", "−")) for turn in turns}
        marks = heading(self.script("panel.criterion"), box) | axes.tick_marks(0, degrees) | axes.ticks(1, window, box)
        marks["curve"] = Lines(np.vstack([done, point(reached), point(reached)]), 3.4)
        marks["now"] = Dots(point(angle)[None], 9, tone=Tone.WEIGHTS)
        for at, name in names.items():
            marks |= {f"{name.plain} dot": Dots(point(at)[None], 5), f"{name.plain} name": Label(point(at), name, 28)}
        return Plot(box, window, marks)
