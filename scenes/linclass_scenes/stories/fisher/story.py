"""Fisher: turn a direction until the classes' shadows on it lie furthest apart for their spread."""

from collections.abc import Iterator

import numpy as np

from linclass_core.geometry.plane import angle_between, angle_of, direction_at
from linclass_core.geometry.projection import evenly_scaled, flatten
from linclass_core.methods.fisher import digits_of, weights_of
from linclass_core.numerics.arrays import Vector
from linclass_core.numerics.digits import USUAL_DIGITS
from linclass_scenes.stories.board import Board, StoryOptions, Working
from linclass_scenes.stories.fisher.thresholds import FisherTrace, Thresholds
from linclass_scenes.stories.openings import introduce, samples_alone
from linclass_scenes.timeline.beat import Beat, Glide, Motion
from linclass_scenes.views.blend import ease, mix
from linclass_scenes.views.cuts import Cuts
from linclass_scenes.views.marks import Marks
from linclass_scenes.views.projections import Projections
from linclass_scenes.views.shot import MAIN, SIDE, SIDE_BOTTOM, STAGE, Plot, Shot
from linclass_scenes.words import formulas, numbers
from linclass_scenes.words.text import Math, Text

CHART = SIDE._replace(x0=SIDE.x0 + 60, y1=570)


def fisher_story(trace: FisherTrace, options: StoryOptions) -> Iterator[Beat]:
    dataset, board = trace.dataset, Board("fisher", trace, options)
    # Right angles must look right, so the picture is a plane on one scale, which holds the best direction.
    flat = flatten(dataset, trace.weights, standardize=not evenly_scaled(dataset.samples))
    best = np.pad(flat.weights(trace.weights)[1:], (0, 2 - flat.dataset.dimension))
    is_as_read = dataset.dimension <= 2 and not dataset.feature_map
    if is_as_read:
        board.draw_flat(flat, roomy=dataset.dimension > 1)
    asking = [casting_about(board, best)] if is_as_read and dataset.dimension == 2 else []
    yield from introduce(board, board.say("fisher.question"), *asking, flattens=True)
    if not is_as_read:
        board.draw_flat(flat, roomy=dataset.dimension > 1)
        key = "fisher.plane" if dataset.dimension > 2 else "fisher.mapped"
        yield board.beat("plane-of-view", board.say(key, count=dataset.dimension), samples_alone(board))
    view = Projections(board.flat, best)
    if dataset.dimension > 1:
        yield from find_direction(board, view, best)
        if view.can_squeeze and not trace.details["singular"]:
            yield from squeeze(board, view, board.flat.line(flat.weights(weights_of(trace.details, "midpoint"))))
    yield show_numbers(board, trace, view, best)
    along = Cuts(board.flat, dataset, trace.weights[1:], best, list(trace.details["thresholds"].values()))
    thresholds = Thresholds(board, trace, along)
    yield from thresholds.in_turn()
    yield from thresholds.ending(view, flat.weights)


def casting_about(board: Board, best: Vector) -> Motion:
    """A direction that swings among the samples, and comes to rest well off the best one."""
    view, plot = Projections(board.flat, best), board.space.plot(STAGE)

    def shot(t: float) -> Shot:
        angle = angle_of(best) - 1.0 + 1.6 * np.sin(np.pi * ease(t))
        return board.shot({"features": plot.plus(view.direction(direction_at(angle)))})

    return Motion(shot, 2.8)


def on_direction(view: Projections, plot: Plot, w: Vector, marks: Marks) -> Plot:
    """The samples dim, and their histograms stand on the direction."""
    lit = view.direction(w) | view.histograms(w) | marks
    return plot.plus(lit).spotlight(*lit)


def find_direction(board: Board, view: Projections, best: Vector) -> Iterator[Beat]:
    peak = angle_of(best)
    by_means = peak + angle_between(best, view.statistics.difference)
    start = (peak + by_means) / 2 - np.pi / 2
    sweep = np.union1d(np.linspace(start, start + np.pi, 181), peak + np.linspace(-0.03, 0.03, 21))
    top, end, first = view.criterion_at(peak), sweep[-1], direction_at(start)

    def dropping(t: float) -> Shot:
        return board.shot(
            {"features": board.space.plot(STAGE).plus(view.direction(first) | view.shadows(first, ease(t)))}
        )

    yield board.beat("project", board.say("fisher.drop"), Glide(dropping(0.0), 0.9), Motion(dropping, 1.8, lead=0.0))
    flat = board.space.plot(STAGE).plus(
        view.direction(first) | view.shadows(first) | view.histograms(first, grown=1e-3)
    )
    standing = on_direction(view, board.space.plot(STAGE), first, {})
    moves = Glide(board.shot({"features": flat}), 0.25), Glide(board.shot({"features": standing}), 1.8)
    yield board.beat("histograms", board.say("fisher.histograms"), *moves)

    def shot(angle: float, reached: float, marks: Marks, names: dict[float, Text]) -> Shot:
        plots = {
            "features": on_direction(view, board.space.plot(MAIN), direction_at(angle), marks),
            "criterion": view.criterion(CHART, sweep, reached, angle, names),
        }
        value = view.criterion_at(angle)
        shown = numbers.steady(value, top) if np.isfinite(value) else numbers.rounded(value)
        lines = {"criterion": board.math(formulas.FISHER_CRITERION), "value": board.math("≈ {}", shown)}
        return board.shot(plots, lines, SIDE_BOTTOM)

    def turning(first: float, last: float, marks: Marks, names: dict[float, Text], seconds: float) -> Motion:
        return Motion(lambda t: shot(mix(first, last, ease(t)), end, marks, names), seconds)

    yield board.beat("criterion", board.say("fisher.criterion"), Glide(shot(start, start, {}, {}), 1.6), linger=0.8)
    sweeping = Motion(lambda t: shot(start + t * np.pi, start + t * np.pi, {}, {}), 6.0, lead=0.0)
    yield board.beat("sweep", board.say("fisher.sweep"), sweeping)
    names = {by_means: board.math(formulas.DIFFERENCE).text}
    yield board.beat("means", board.say("fisher.means"), turning(end, by_means, view.means(), names, 2.2))
    spread = view.means() | view.ellipses()
    is_good = view.criterion_at(by_means) > 0.97 * top
    if not is_good:
        yield board.beat("spread", board.say("fisher.spread"), shot(by_means, end, spread, names))
    caption = board.say("fisher.means_suffice" if is_good else "fisher.peak")
    yield board.beat("peak", caption, turning(by_means, peak, spread, names, 2.4), linger=0.5)


def squeeze(board: Board, view: Projections, boundary: Vector) -> Iterator[Beat]:
    """Why Sw⁻¹: where the scatter is round, the best boundary is square to the line between the means."""

    def shot(t: float, line: Vector | None, lines: Working, marks: Marks | None = None) -> Shot:
        return board.shot({"features": view.squeezed(MAIN, t, line).plus(marks or {})}, lines)

    within: Working = {
        "words": board.say("fisher.pool"),
        "scatter": board.math(formulas.SCATTER),
        "within": board.math(formulas.WITHIN),
    }
    yield board.beat("pooled", board.say("fisher.pooled"), Glide(shot(0.0, None, within), 1.4), linger=0.6)
    yield board.beat("squeeze", board.say("fisher.squeeze"), Motion(lambda t: shot(ease(t), None, within), 3.0))
    square = shot(
        1.0,
        boundary,
        {"words": board.say("fisher.when_round"), "direction": board.math("{w} = " + formulas.DIFFERENCE)},
        view.square_to_means(boundary),
    )
    yield board.beat("square", board.say("fisher.square"), Glide(square, 1.4), linger=0.8)
    direction = {"direction": board.math(formulas.DIRECTION)}
    back = Motion(lambda t: shot(1 - ease(t), boundary, direction), 3.2, lead=0.5)
    yield board.beat("spring-back", board.say("fisher.spring_back"), back, linger=0.8)


def show_numbers(board: Board, trace: FisherTrace, view: Projections, best: Vector) -> Beat:
    details, w = trace.details, trace.weights[1:]

    def stated(name: Math, values: Vector, digits: int = USUAL_DIGITS) -> Math:
        shown = numbers.vector(values, numbers.fitting(values, room=36, digits=digits), digits)
        return board.math("{} {} {}", name, numbers.equals(values), shown)

    within = np.array(details["within_scatter"])
    some = within if len(w) <= 3 else within[np.ix_([0, 1, 2, -1], [0, 1, 2, -1])]
    scatter = numbers.matrix([[numbers.number(value) for value in row] for row in some.tolist()], 3)
    lines = {
        "first mean": stated(board.math("{m1}"), np.array(details["means"][0])),
        "second mean": stated(board.math("{m2}"), np.array(details["means"][1])),
        "within": board.math("{Sw} {} {}", numbers.equals(within), scatter),
        "gap": None,
        "direction": None if details["singular"] else board.math(formulas.DIRECTION),
        "w": stated(board.notation.w, w, digits_of(trace.dataset, details)),
    }
    plot = board.space.plot(MAIN).plus(view.means() | view.ellipses(shared=True) | view.direction(best))
    if details["singular"]:
        key = "fisher.singular"
    else:
        key = "fisher.one_feature" if trace.dataset.dimension == 1 else "fisher.numbers"
    return board.beat("direction", board.say(key), Glide(board.shot({"features": plot}, lines), 1.5), linger=1.5)
