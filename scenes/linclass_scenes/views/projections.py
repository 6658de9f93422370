"""Fisher's pictures: samples dropped on a direction, their two histograms, and J against the angle."""

import math

import numpy as np

from linclass_core.numerics.arrays import Vector
from linclass_core.geometry.plane import Rectangle, ellipse, feet
from linclass_core.geometry.projection import Histograms
from linclass_core.methods.fisher import Statistics
from linclass_scenes.views import axes
from linclass_scenes.views.charts import span
from linclass_scenes.views.feature_space import FeatureSpace, class_dots, representatives
from linclass_scenes.views.marks import Bars, Dots, Label, Lines, Marks, Walls
from linclass_scenes.views.shot import Plot, heading
from linclass_scenes.words.notation import symbol
from linclass_scenes.words.text import Text, Tone

TONES = (Tone.FIRST, Tone.SECOND)


def heading_of(angle: float) -> Vector:
    return np.array([np.cos(angle), np.sin(angle)])


def projection_ticks(y: Vector, box: Rectangle) -> Marks:
    """Numbers for a histogram of these projections, where they can be told apart in a few digits."""
    if np.ptp(y) < 0.01 * np.abs(y).max():
        return {}
    values = axes.round_values(float(y.min()), float(y.max()), box.width, 140)
    return axes.tick_marks(0, {(value - y.min()) / np.ptp(y): axes.short(value) for value in values})


class Projections:
    """For data with one or two features, drawn on one scale."""

    def __init__(self, space: FeatureSpace) -> None:
        self.space, self.dataset, self.script = space, space.dataset, space.script
        self.statistics = Statistics.of(self.dataset)
        self._centre = self.statistics.means.mean(axis=0)
        self._some = representatives(self.dataset, 80)
        self._curve: tuple[Vector, Vector] | None = None

    def dropped(self, plot: Plot, angle: float, fallen: float = 1.0) -> Plot:
        """The direction w through the middle of the data, and the samples on their way down to it."""
        w, points = heading_of(angle), self.dataset.samples[self._some]
        landed = points + fallen * (feet(points, self._centre, w) - points)
        across, tip = w[::-1] * (1, -1), self._centre + w * 0.36 * min(plot.window.width, plot.window.height)
        marks: Marks = {
            "drops": Lines(np.stack([points, landed], axis=1), 1.2, tone=Tone.DIM),
            "axis": Walls(np.append(-across @ self._centre, across)[None], 2, tone=Tone.WEIGHTS),
            "w": Lines(np.array([self._centre, tip]), 5, heads=True, tone=Tone.WEIGHTS),
            "w name": Label(symbol("w").text, tip, 36, tone=Tone.WEIGHTS),
        }
        return plot.plus(marks | class_dots(landed, self.dataset.labels[self._some], 4.5, "foot "))

    def means(self) -> Marks:
        means = np.pad(self.statistics.means, ((0, 0), (0, 2 - self.dataset.dimension)))
        marks: Marks = {"means": Dots(means, 9, "diamond"), "difference": Lines(means, 3)}
        return marks | {f"m{k}": Label(symbol("m", k + 1).text, means[k], 34, tone=TONES[k]) for k in (0, 1)}

    def ellipses(self, shared: bool = False) -> Marks:
        """Each class's own spread, or the one that they share."""
        if self.dataset.dimension == 1:
            return {}
        marks, statistics = Marks(), self.statistics
        for k, (mean, samples) in enumerate(zip(statistics.means, self.dataset.by_class, strict=True)):
            covariance = statistics.within / len(self.dataset) if shared else statistics.scatters[k] / len(samples)
            marks[f"ellipse {k}"] = Lines(ellipse(mean, covariance), 3, tone=TONES[k])
        return marks

    def histograms(self, box: Rectangle, w: Vector, cut: float | None = None) -> Plot:
        """Class 1 above the axis and class 2 below it, with the threshold wᵀx = cut."""
        bins = Histograms.of(self.dataset, w, cut)
        first, second = bins.counts / (1.15 * bins.counts.max())
        marks = heading(self.script("panel.histograms"), box) | {
            "class 1": Bars(bins.middles, first, 0.9 * bins.widths, tone=Tone.FIRST),
            "class 2": Bars(bins.middles, -second, 0.9 * bins.widths, tone=Tone.SECOND),
            "zero": axes.level(),
        }
        if cut is not None:
            marks["cut"] = Walls(np.array([(-bins.cut, 1, 0)]), 4, tone=Tone.WEIGHTS)
            marks["cut name"] = Label(symbol("y", 0).text, np.array([bins.cut, 0.7]), 32, tone=Tone.WEIGHTS)
        return Plot(box, Rectangle(-0.12, 1.12, -1, 1), marks)

    def criterion_at(self, angle: float) -> float:
        return self.statistics.criterion(heading_of(angle))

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
            marks |= {f"{name.plain} dot": Dots(point(at)[None], 5), f"{name.plain} name": Label(name, point(at), 28)}
        return Plot(box, window, marks)
