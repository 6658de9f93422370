"""Least squares as a picture: each sample stands a post of its target's height, and g(x) is a plane fitted to the tips.

Two features give the plane in space. With any other number it is seen edge-on, where heights are still exact.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linclass_core.geometry.plane import Rectangle, cut, lines_across, square_grid
from linclass_core.geometry.posts import DEPTH, Floor, Ground
from linclass_core.geometry.projection import coinciding, representatives
from linclass_core.geometry.space import FRONT, Camera, at_height
from linclass_core.numerics.arrays import Indices, Mask, Matrix, Vector
from linclass_scenes.views import axes
from linclass_scenes.views.marks import Area, Dots, Label, Lines, Marks, Note, Pane
from linclass_scenes.views.samples import CLASSES, class_dots, count_labels, mistake_marks, radius_for
from linclass_scenes.views.shot import DIMMED, Plot, heading
from linclass_scenes.views.spaces import Space, flat_space
from linclass_scenes.words.names import feature_name
from linclass_scenes.words.text import Text, Tone

MOST_POSTS = 40
HEIGHT = 0.7
"""Of the tallest post or score, on a floor that reaches about 1 from its middle."""
TURN, ELEVATION, STEEP = 0.36, 0.3, 0.85
REACH = 1.12
"""Of the floor, and of the plane above and below it, beside that of the samples and their posts."""


@dataclass(frozen=True, eq=False)
class Fit:
    """What the posts show."""

    weights: Vector | None = None
    targets: Vector | None = None
    tallest: float = 1.0
    """The score that is drawn at full height."""
    gaps: bool = False
    """Whether to draw the errors."""
    lit: Mask | None = None
    """The samples that are spoken of; the others dim."""
    turn: float = 0.0
    """Of the view, in radians."""
    named: bool = True


class Posts:
    def __init__(self, samples: Space, guide: Vector, wanted: Indices | None = None) -> None:
        """`guide` is weights like those to come, which set the view. The `wanted` samples are among those shown."""
        space = flat_space(samples)
        self.space, self.dataset, self.script, self._guide = space, space.dataset, space.script, guide
        self.is_edge_on = self.dataset.dimension != 2
        self.floor = None if self.is_edge_on else Floor.under(space.resting, space.line(guide)[1:])
        self.shown = np.arange(len(self.dataset))
        most = 24 if self.is_edge_on else MOST_POSTS
        if len(self.dataset) > most:
            margins = self.dataset.margins(guide)
            telling = [margins.argmax(), *np.argsort(margins)[:3], *([] if wanted is None else wanted)]
            self.shown = np.union1d(representatives(self.dataset, most - 6), telling)
        self._labels, self._radius = self.dataset.labels[self.shown], 0.95 * radius_for(len(self.shown))

    def tallest(self, *values: Vector) -> float:
        """For `Fit.tallest`, from margins and targets."""
        return max(float(np.abs(each[self.shown]).max()) for each in values) or 1.0

    def ground(self, weights: Vector | None) -> Ground:
        weights = 0 * self._guide if weights is None else weights
        if self.dataset.dimension > 2:
            return Ground.edge_on(self.dataset, weights, self._guide)
        if self.floor is None:
            return Ground(self._places, self.space.line(weights))
        return Ground(self._places, self.floor.line(self.space.line(weights)))

    def place(self, points: Matrix) -> Matrix:
        """Where points of feature space's plot are on the floor."""
        return self.floor.places(points) if self.floor else points * (1, 0)

    @cached_property
    def _places(self) -> Matrix:
        return self.place(self.space.resting)

    @cached_property
    def _outline(self) -> Matrix:
        if self.is_edge_on:
            return np.array([(-REACH, 0), (REACH, 0)])
        return Rectangle(-REACH, REACH, -DEPTH - 0.1, DEPTH + 0.1).corners

    @cached_property
    def _uphill(self) -> float:
        """1 if the plane rises to the right, and −1 if to the left."""
        return 1.0 if self.ground(self._guide).plane[1] >= 0 else -1.0

    def camera(self, turn: float = 0.0) -> Camera:
        """Turned from edge-on toward the plane's upper face."""
        return FRONT if self.is_edge_on else Camera(-self._uphill * (TURN + turn), ELEVATION)

    @cached_property
    def _window(self) -> Rectangle:
        """It holds floor and plane however the view has turned. Heights share no scale with the floor."""
        if self.is_edge_on:
            return Rectangle(-1.06 * REACH, 1.06 * REACH, -REACH * HEIGHT, REACH * HEIGHT)
        ramp = at_height(self._outline, self._uphill * HEIGHT * self._outline[:, 0])
        points = np.vstack([at_height(self._outline), ramp])
        seen = np.vstack([self.camera(turn).project(points) for turn in (-0.12, 0.15)])
        return Rectangle.around(np.zeros(2), (1.05, 1.01) * np.abs(seen).max(axis=0))

    def plot(self, box: Rectangle, fit: Fit) -> Plot:
        ground, title = self.ground(fit.weights), "panel.posts_edge_on" if self.is_edge_on else "panel.posts"
        marks = heading(self.space.title(self.script(title), len(self.shown)), box) | self._floor_marks
        if fit.weights is not None:
            marks |= self._plane_marks(ground, fit)
        marks |= self._sample_marks(ground.places[self.shown], self._labels, fit, 5.5)
        if fit.targets is not None:
            marks |= self._key(fit) | self._ruler(fit)
        if fit.named:
            places = ground.places[self.shown]
            marks |= count_labels(at_height(places), coinciding(places))
        return Plot(box, self._window, marks, backdrop=0.0, camera=self.camera(fit.turn))

    def close_up(self, box: Rectangle, fit: Fit) -> Plot:
        """From higher up, and in on the lit samples, where their side of the boundary is plain."""
        plot = self.plot(box, fit)
        if self.is_edge_on or fit.lit is None or not fit.lit[self.shown].any():
            return plot
        ground, camera = self.ground(fit.weights), Camera(self.camera().azimuth / 2, STEEP)
        lit = at_height(ground.places[self.shown][fit.lit[self.shown]])
        shore = self.shoreline(ground.plane)
        seen = camera.project(np.vstack([lit, shore]))
        window = axes.fit(seen, box, (0.3 * box.width, 0.1 * box.height))
        if isinstance(name := plot.marks.get("shore name"), Label):
            # At the near end, the posts and an earlier boundary would crowd the name.
            plot = plot.plus({"shore name": replace(name, points=shore.mean(axis=0))})
        # From above, the plane would only veil the floor's two colours.
        return replace(plot.without("ruler", "plane", "key"), window=window, camera=camera, backdrop=1.0)

    def _key(self, fit: Fit) -> Marks:
        """What caps, dots and white lines stand for, in the corner under the high end of the plane."""
        entries = [self.script("panel.key_target").toned(Tone.MUTED)]
        entries += [self.script("panel.key_score").toned(Tone.WEIGHTS)] if fit.weights is not None else []
        entries += [self.script("panel.key_error")] if fit.gaps else []
        return {f"key {row}": self._key_entry(row, entry) for row, entry in enumerate(entries)}

    def _key_entry(self, row: int, entry: Text) -> Note:
        left = 0.84 if self._uphill > 0 else 0.0
        return Note(entry, at=(left, 1), offset=(14, 40 * row - 106), align=0, room=170, backed=1.0)

    def _ruler(self, fit: Fit) -> Marks:
        """A round height over the low end of the floor, since the scale changes as the posts grow."""
        value = axes.round_step(0.36 * fit.tallest)
        corners = at_height(self._outline[self._outline[:, 0] * self._uphill < 0])
        foot = corners[self.camera().depth(corners).argmin()]
        top, key = at_height(foot[1:], HEIGHT * value / fit.tallest), f"ruler {value}"
        return {
            key: Lines(np.array([foot, top]), 2.2, tone=Tone.MUTED),
            f"{key} top": Dots(top[None], 8, "dash", tone=Tone.MUTED),
            f"{key} name": Label(top, self.script("panel.height", value=axes.short(value)), 26, tone=Tone.MUTED),
        }

    def lined_up(self, box: Rectangle, fit: Fit) -> Plot:
        """The same posts in a row, class 2's turned upright: the bars of b, with the margins and e on them."""
        count, window = len(self.shown), Rectangle(-1.04, 1.04, -0.25 * HEIGHT, 1.1 * HEIGHT)
        assert fit.weights is not None
        lowest = HEIGHT * self.dataset.margins(fit.weights)[self.shown].min() / fit.tallest
        window = window._replace(y0=min(window.y0, lowest - 0.1 * HEIGHT))
        places = np.column_stack([(2 * np.arange(count) + 1) / count - 1, np.zeros(count)])
        marks = heading(self.space.title(self.script("panel.bars"), count), box) | {"zero": axes.level()}
        marks |= self._sample_marks(places, np.ones(count), fit, 0.62 * box.width / max(count, 12))
        values = axes.round_values(window.y0 * fit.tallest / HEIGHT, window.y1 * fit.tallest / HEIGHT, box.height, 100)
        marks |= axes.tick_marks(1, {HEIGHT * value / fit.tallest: axes.short(value) for value in values})
        numbered = range(0, count, 1 + count * max(len(str(len(self.dataset))), 2) // 52)
        marks |= axes.tick_marks(0, {places[k, 0]: Text.of(str(self.shown[k] + 1)) for k in numbered})
        return Plot(box, window, marks | axes.axis_name(0, self.script("axis.sample"), box), camera=FRONT)

    @cached_property
    def _floor_marks(self) -> Marks:
        floor = self._outline
        if self.floor is None:
            name = feature_name(self.dataset, 0, 20) if self.dataset.dimension == 1 else self.script("axis.along")
            line = Lines(at_height(floor), 2.2, tone=Tone.MUTED)
            return {"floor": line, "floor name": Label(at_height(floor[1]), name, 28, tone=Tone.MUTED)}
        grid = lines_across(floor, np.array([self.floor.line(line) for line in square_grid(2, 0.25)]))
        return {
            "floor": Pane(at_height(floor), 0.3, tone=Tone.DIM),
            "grid": Lines(at_height(grid), 1.3, tone=Tone.DIM, opacity=0.4),
        }

    def _corners(self, ground: Ground, tallest: float) -> Matrix:
        """Of the plane over the floor, cut off where it would leave the picture."""
        corners = at_height(self._outline, HEIGHT * ground.heights(self._outline) / tallest)
        for ceiling in ((REACH * HEIGHT, -1, 0, 0), (REACH * HEIGHT, 1, 0, 0)) if not self.is_edge_on else ():
            corners = cut(corners, np.array(ceiling))
        return corners

    def _plane_marks(self, ground: Ground, fit: Fit) -> Marks:
        assert fit.weights is not None
        corners = self._corners(ground, fit.tallest)
        count = self.space.count_note(self.dataset.mistakes(fit.weights))
        # The corner that the plane leaves free.
        marks: Marks = {"count": replace(count, at=(0, 0), offset=(14, 26), align=0) if self._uphill > 0 else count}
        shore = self.shoreline(ground.plane)
        if self.is_edge_on:
            marks["plane"] = Lines(corners, 5, tone=Tone.WEIGHTS)
            marks["shore"] = Dots(shore, 10, "diamond", tone=Tone.WEIGHTS)
        else:
            marks["plane"] = Pane(corners, 0.52, tone=Tone.WEIGHTS)
            marks["plane edge"] = Lines(np.vstack([corners, corners[:1]]), 2, tone=Tone.WEIGHTS, opacity=0.65)
            marks["shore"] = Lines(shore, 5.5, tone=Tone.WEIGHTS)
            for label, tone in CLASSES:
                marks[f"tint {label}"] = Area(
                    at_height(cut(self._outline, label * ground.plane)), tone=tone, opacity=0.13
                )
        if fit.named and len(corners):
            highest = corners[self.camera(fit.turn).project(corners)[:, 1].argmax()]
            marks["plane name"] = Label(highest, self.script.notation.symbols["g"].text, 36)
        if fit.named and len(shore):
            nearest = shore[self.camera().depth(shore).argmax()]
            marks["shore name"] = Label(nearest, self.script("boundary.name"), 28, tone=Tone.WEIGHTS)
        return marks

    def shoreline(self, plane: Vector) -> Matrix:
        """Where a plane meets the floor: two ends, or edge-on one point; or nothing."""
        if not self.is_edge_on:
            return at_height(lines_across(self._outline, plane[None]).reshape(-1, 2))
        meets = abs(plane[0]) < REACH * abs(plane[1])
        return at_height(np.array([(-plane[0] / plane[1], 0)]) if meets else np.zeros((0, 2)))

    def other_shore(self, weights: Vector, name: Text | None, beside: Vector | None = None) -> Marks:
        """A dashed boundary, where the floor can show one. It is named unless that of `beside` is too near to tell."""
        if self.is_edge_on or not len(shore := self.shoreline(self.ground(weights).plane)):
            return {}
        marks: Marks = {"ghost": Lines(shore, 2.8, dashed=True, tone=Tone.MUTED)}
        furthest = shore[self.camera().depth(shore).argmin()]
        other = np.zeros((0, 3)) if beside is None else self.shoreline(self.ground(beside).plane)
        if name and (np.linalg.norm(other - furthest, axis=1) > 0.12).all():
            marks["ghost name"] = Label(furthest, name, 28, tone=Tone.MUTED)
        return marks

    def plane_before(self, weights: Vector, fit: Fit) -> Marks:
        """The outline of an earlier plane, at the fit's scale. With more than two features it has no place."""
        if self.dataset.dimension > 2 or not len(corners := self._corners(self.ground(weights), fit.tallest)):
            return {}
        outline = corners if self.is_edge_on else np.vstack([corners, corners[:1]])
        key = self._key_entry(-1, self.script("panel.plane_before").toned(Tone.MUTED))
        return {"plane before": Lines(outline, 2.2, dashed=True, tone=Tone.MUTED), "key plane before": key}

    def _sample_marks(self, places: Matrix, signs: Vector | Indices, fit: Fit, width: float) -> Marks:
        """With some samples lit, each mark comes twice: faint for all, and bright under a name that says for which."""
        labels, shown, unit = self._labels, self.shown, signs * HEIGHT / fit.tallest
        lit = np.ones(len(shown), bool) if fit.lit is None else fit.lit[shown]
        feet, marks = at_height(places), Marks()
        tips = feet if fit.targets is None else at_height(places, unit * fit.targets[shown])
        reached = feet if fit.weights is None else at_height(places, unit * self.dataset.margins(fit.weights)[shown])

        layers = {"": (np.ones(len(shown), bool), 1.0 if fit.lit is None else DIMMED)}
        if fit.lit is not None:
            layers[f"lit {np.packbits(lit).tobytes().hex()} "] = lit, 1.0
        for name, (chosen, strength) in layers.items():
            for label, tone in CLASSES:
                own = chosen & (labels == label)
                top = reached if fit.targets is None else tips
                posts = np.stack([feet[own], top[own]], axis=1)
                thin = 0.6 if fit.targets is None else 1.0
                opacity = strength * (0.85 if width < 6 else 0.5)
                marks[f"{name}posts {label}"] = Lines(posts, thin * width, tone=tone, opacity=opacity)
                if fit.targets is not None:
                    cap = max(13.0, min(width / 2, 24))
                    marks[f"{name}caps {label}"] = Dots(tips[own], cap, "dash", tone=tone, opacity=strength)
            if fit.gaps:
                gaps = np.stack([tips[chosen], reached[chosen]], axis=1)
                marks[f"{name}gaps"] = Lines(gaps, 3.2 if width < 6 else 7.0, opacity=strength)
            if fit.weights is not None:
                marks[f"{name}reached"] = Dots(reached[chosen], 6.5, tone=Tone.WEIGHTS, opacity=strength)
            marks |= class_dots(feet[chosen], labels[chosen], self._radius, name, strength)
        if fit.weights is not None:
            wrong = self.dataset.misclassified(fit.weights)[shown]
            rings = mistake_marks(feet, labels, wrong, self._radius)["mistakes"]
            marks["mistakes"] = rings if lit[wrong].all() else replace(rings, opacity=0.6)
        return marks

    def names(self, fit: Fit, index: int, target: Text, error: Text | None = None) -> Marks:
        """Words at one sample's tip, and at its gap."""
        assert fit.targets is not None
        label, place = self.dataset.labels[index], self.ground(fit.weights).places[index]
        unit, marks = label * HEIGHT / fit.tallest, Marks()
        tip = at_height(place, unit * fit.targets[index])
        marks["lit target"] = Label(tip, target, 34, tone=Tone.of_class(label))
        if error and fit.weights is not None:
            middle = (fit.targets[index] + self.dataset.margins(fit.weights)[index]) / 2
            marks["lit error"] = Label(at_height(place, unit * middle), error, 34)
        return marks
