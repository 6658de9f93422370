"""The linear discriminant: g(x) is a tilted plane over the data, and the boundary is its shoreline."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from linclass_core import AnyTrace, Recorded, Trace
from linclass_core.analysis.examples import new_sample
from linclass_core.data.builtin import example_points
from linclass_core.geometry.plane import foot, right_angle, turned_left
from linclass_core.geometry.projection import distance_unit, flatten
from linclass_core.geometry.space import at_height, unit
from linclass_core.numerics.arrays import Vector
from linclass_core.numerics.rounding import product
from linclass_core.options import require
from linclass_scenes.stories.board import Board, StoryOptions, Working
from linclass_scenes.stories.endings import FINAL_HOLD
from linclass_scenes.stories.least_squares import BESIDE, POSTS, tilt_plane
from linclass_scenes.stories.openings import introduce
from linclass_scenes.timeline.beat import Beat, Glide, Motion
from linclass_scenes.views.marks import Dots, Label, Lines, Marks
from linclass_scenes.views.posts import HEIGHT, Fit, Posts
from linclass_scenes.views.shot import MAIN, STAGE, Shot
from linclass_scenes.words import formulas, numbers, rules
from linclass_scenes.words.arithmetic import as_printed
from linclass_scenes.words.text import Math, Tone


def with_example_points(trace: Recorded) -> Recorded:
    """One flat function that comes without data is shown with a few points on each side."""
    dataset = trace.dataset
    if len(dataset):
        return trace
    if trace.classifier.scheme or dataset.feature_map:
        require(
            dataset.inputs.dimension <= 2,
            "weights",
            "for these functions of three or more features needs data for a film",
        )
        return trace
    points = example_points(trace.weights)
    filled = replace(dataset, samples=points.samples, labels=points.labels, classes=points.classes)
    assert isinstance(trace, Trace)
    return replace(trace, steps=replace(trace.steps, dataset=filled))


def discriminant_story(trace: AnyTrace, options: StoryOptions) -> Iterator[Beat]:
    a, dataset = trace.weights, trace.dataset
    require(a[1:].any(), "weights", "gives every feature the weight 0, so there is no boundary to show")
    board = Board("discriminant", trace, options)
    flat = flatten(dataset, a, standardize=False)
    question = board.say("discriminant.question")
    if dataset.dimension > 2:
        yield from introduce(board, question, flattens=True)
    board.draw_flat(flat)
    story = Discriminant(board, a, flat.weights(a))
    unknown = board.shot({"features": board.flat.plot(STAGE).plus(story.new_marks(story.place, board.math("?")))})
    if dataset.dimension > 2:
        yield board.beat("plane-of-view", board.say("common.flat", count=dataset.dimension), unknown)
    else:
        yield from introduce(board, question, unknown)
    yield from story.as_heights()
    yield story.drop_in()
    yield from story.from_above()


class Discriminant:
    def __init__(self, board: Board, weights: Vector, flat: Vector) -> None:
        """`flat` is the same weights for the one or two features that are drawn."""
        self.board, self.weights, self.flat, space = board, weights, flat, board.flat
        self.posts, self.bias = Posts(space, flat), board.notation.bias(board.dataset.dimension)
        self.fit = Fit(flat, None, self.posts.tallest(space.dataset.margins(flat)))
        self.new = new_sample(space.dataset, flat)
        self.place = np.pad(space.units.apply(self.new), (0, 2 - len(self.new)))
        self.score = float(product(np.append(1, self.new), flat))
        self.name = board.math("x")
        if board.dataset.dimension <= 2:
            self.name = board.math("x = {}", numbers.vector(self.new) if len(self.new) > 1 else self.new[0])
        self.formula: Working = {
            "formula": board.math(
                formulas.DISCRIMINANT if board.dataset.has_bias else "g(x) = " + formulas.PROJECTION, bias=self.bias
            )
        }

    def _with_function(self) -> Working:
        function = self.board.printed(self.weights).function()
        return {**self.formula, "function": function if len(function.plain) < 36 else None}

    def as_heights(self) -> Iterator[Beat]:
        board, posts, fit = self.board, self.posts, self.fit
        lines = self._with_function()
        floor = board.shot({"features": posts.plot(POSTS, Fit(turn=0.15))}, self.formula, BESIDE)
        yield board.beat(
            "floor",
            board.say("discriminant.score" if board.dataset.has_bias else "discriminant.score_no_bias"),
            Glide(floor, 2.4),
        )
        yield board.beat("plane", board.say("discriminant.plane"), *tilt_plane(board, posts, fit, lines))
        shore = posts.plot(POSTS, replace(fit, turn=-0.15)).spotlight("shore", "tint", "floor", "plane", "class", "mis")
        signs = {
            **lines,
            "gap": None,
            "first": board.math("g(x) > 0").toned(Tone.FIRST),
            "second": board.math("g(x) < 0").toned(Tone.SECOND),
        }
        shot = Glide(board.shot({"features": shore}, signs, BESIDE), 2.4)
        yield board.beat("shoreline", board.say("discriminant.shoreline"), shot, linger=0.5)
        if not board.dataset.has_bias:
            return

        def lifted(t: float) -> Shot:
            shift = 0.4 * fit.tallest * np.sin(2 * np.pi * t) * np.sin(np.pi * t) ** 0.5 if 0 < t < 1 else 0.0
            moved = replace(
                fit, weights=self.flat + np.eye(len(self.flat))[0] * shift, turn=0.2 * t - 0.15, named=False
            )
            value = numbers.steady(self.weights[0] + shift, abs(self.weights[0]) + fit.tallest)
            lines = {**self.formula, "bias": board.math("{} ≈ {}", self.bias, value)}
            was = posts.other_shore(self.flat, None) if 0 < t < 1 else {}
            return board.shot({"features": posts.plot(POSTS, moved).plus(was)}, lines, BESIDE)

        rest = {**self.formula, "bias": rules.stated(self.bias, self.weights[0], board.notation)}
        back = board.shot({"features": posts.plot(POSTS, replace(fit, turn=0.05))}, rest, BESIDE)
        yield board.beat("bias", board.say("discriminant.bias"), Motion(lifted, 4.5, lead=0.15), back)

    def _normal(self) -> Marks:
        line = self.board.flat.line(self.flat)
        w = unit(line[1:])
        base = foot(self.place, line) + (0.4 * turned_left(w) if len(self.new) == 2 else (0, 0.2))
        return {
            "w": Lines(np.array([base, base + 0.45 * w]), 7, heads=True, tone=Tone.WEIGHTS),
            "w name": Label(base + 0.45 * w, self.board.notation.w.text, 44),
            "w angle": Lines(right_angle(base, w, turned_left(w), 0.07), 2.4, tone=Tone.WEIGHTS),
        }

    def _above(self, marks: Marks, lines: Working) -> Shot:
        plot = self.board.flat.plot(MAIN, self.flat).plus(self._normal() | marks)
        return self.board.shot({"features": plot}, lines)

    def new_marks(self, place: Vector, name: Math, tone: Tone = Tone.TEXT) -> Marks:
        radius = max(self.board.flat.radius, 10)
        return {"new": Dots(place[None], radius, "ring", tone=tone), "new name": Label(place, name.text, 34, tone=tone)}

    def drop_in(self) -> Beat:
        """A new sample lands on the floor, and the plane's height there is its score."""
        board, posts, name, place = self.board, self.posts, self.name, self.posts.place(self.place)
        value = rules.stated(board.math("g(x)"), self.score, board.notation)
        plot, floor = posts.plot(POSTS, self.fit).spotlight("plane", "shore", "floor", "tint"), at_height(place)
        top = at_height(place, HEIGHT * self.score / self.fit.tallest)

        def dropping(place: Vector, marks: Marks, lines: Working) -> Shot:
            return board.shot({"features": plot.plus(self.new_marks(place, name) | marks)}, lines, BESIDE)

        post: Marks = {
            "new post": Lines(np.array([floor, top]), 5, heads=True),
            "new score": Label(top, value.text, 34),
        }
        return board.beat(
            "new-sample",
            board.say("discriminant.new_sample"),
            Glide(dropping(at_height(place, 0.9 * HEIGHT), {}, self.formula), 1.8),
            Glide(dropping(floor, {}, self.formula), 0.8),
            dropping(floor, post, {**self.formula, "value": board.math("{} > 0", value)}),
            linger=0.5,
        )

    def from_above(self) -> Iterator[Beat]:
        board, name, w, line = self.board, self.name, self.weights[1:], self.board.flat.line(self.flat)
        stated = board.math("{w} {} {}", numbers.equals(w), numbers.vector(w, numbers.fitting(w, room=32)))
        shot = self._above(self.new_marks(self.place, name), {**self.formula, "w": stated})
        yield board.beat("normal", board.say("discriminant.normal"), Glide(shot, 2.4), linger=0.5)

        length = distance_unit(self.weights)
        shown = as_printed(np.divide, self.score / length, self.score, length)
        lines = {
            "distance": board.math(formulas.DISTANCE),
            "worked": board.math("{} ({})/({}) {} {}", shown.sign, *shown.terms, shown.sign, shown.result),
        }
        nearest = foot(self.place, line)
        ruler: Marks = {
            "ruler": Lines(np.array([self.place, nearest]), 4, dashed=True),
            "ruler name": Label((self.place + nearest) / 2, numbers.number(shown.result).text, 34),
        }
        shot = self._above(self.new_marks(self.place, name) | ruler, lines)
        yield board.beat("distance", board.say("discriminant.distance"), Glide(shot, 2.4), linger=1.0)
        value = rules.stated(board.math("g(x)"), self.score, board.notation)
        result = {**self._with_function(), "gap": None, "value": board.math("{} > 0", value).toned(Tone.FIRST)}
        shot = self._above(self.new_marks(self.place, name, Tone.FIRST), result)
        yield board.beat("answer", board.say("discriminant.answer"), shot, step=0, linger=FINAL_HOLD)
