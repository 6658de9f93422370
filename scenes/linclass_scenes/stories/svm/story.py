"""The widest margin's storyboard."""

from collections.abc import Iterator

import numpy as np

from linclass_core import Trace
from linclass_core.geometry.band import band_along, nearest_points, poor_angle, some_separators, turned
from linclass_core.scheme_trace import TwoClassTrace
from linclass_scenes.stories.board import Board, StoryOptions, Working
from linclass_scenes.stories.endings import FINAL_HOLD, result_shot
from linclass_scenes.stories.openings import introduce
from linclass_scenes.stories.svm import changes
from linclass_scenes.stories.svm.pictures import BandPictures
from linclass_scenes.timeline.beat import Beat, Glide, Motion
from linclass_scenes.views.blend import ease
from linclass_scenes.views.feature_space import FeatureSpace
from linclass_scenes.views.marks import Dots, Label, Lines, Marks
from linclass_scenes.views.shot import STAGE, Shot
from linclass_scenes.words import formulas, numbers, rules


def svm_story(trace: TwoClassTrace, options: StoryOptions) -> Iterator[Beat]:
    board = Board("svm", trace, options)
    pictures, is_hard = BandPictures(board, trace), trace.settings.cost is None
    kernel = trace.classifier.kernel
    key = "svm.question_kernel" if kernel else "svm.question" if trace.separable else "svm.question_overlap"
    yield from introduce(board, board.say(key), *candidates(pictures))
    if trace.details["norm"]:
        yield from widen(pictures) if is_hard else let_in(pictures)
        yield from support(pictures)
    if is_hard and isinstance(trace, Trace) and pictures.is_plain:
        yield from changes.move_samples(pictures, trace)
    elif not is_hard:
        yield from changes.vary_cost(pictures, trace)
    count = len(trace.details["support_vectors"])
    if is_hard:
        key = "svm.answer" if trace.classifier.is_flat else "svm.answer_lifted"
    else:
        key = "svm.answer_soft" if trace.details["norm"] else "svm.vanishes"
    cost = rules.stated(board.math("C"), trace.settings.cost or 0, board.notation)
    caption = board.say(key, count=count, total=len(trace.dataset), cost=cost)
    yield board.beat(
        "answer", caption, Glide(result_shot(board, trace, plot=pictures.held(trace)), 1.6), step=0, linger=FINAL_HOLD
    )


def candidates(pictures: BandPictures) -> list[Glide]:
    """The samples, and then one by one some boundaries that separate them."""
    board, trace, space = pictures.board, pictures.trace, pictures.space
    if not (pictures.is_plain and trace.dataset.dimension == 2 and trace.settings.cost is None):
        return []
    assert isinstance(space, FeatureSpace)
    plot, moves = space.plot(STAGE), []
    for k, weights in enumerate(some_separators(trace.dataset, trace.weights, space.units.spread)):
        plot = plot.plus(space.other_line(plot, weights, f"candidate {k}", None))
        moves.append(Glide(board.shot({"features": plot}), 0.55))
    return moves


def kernel_lines(pictures: BandPictures) -> Working:
    kernel = pictures.trace.classifier.kernel
    return {"kernel": rules.kernel(kernel, pictures.board.notation), "space": None} if kernel else {}


def widen(pictures: BandPictures) -> Iterator[Beat]:
    board, trace, dataset, spread = pictures.board, pictures.trace, pictures.trace.dataset, pictures.space.units.spread
    angle = poor_angle(dataset, trace.weights, spread) if pictures.is_plain and dataset.dimension == 2 else 0.0
    widest, is_flat = 2 / trace.details["norm"], trace.classifier.is_flat

    def shot(turn: float, grown: float, settled: bool = False) -> Shot:
        weights = band_along(dataset, turned(trace.weights, turn, spread)) if turn else None
        width = widest if weights is None else 2 / float(np.linalg.norm(weights[1:]))
        plot = pictures.band(trace.weights if weights is None else weights, grown, settled)
        lines: Working = {
            "words": board.say("svm.width" if is_flat else "svm.width_lifted"),
            "width": board.math("≈ {}", numbers.steady(grown * width, widest)),
        }
        return pictures.shot(plot, {**kernel_lines(pictures), **lines})

    growing = Glide(shot(angle, 0.0, True), 1.2), Motion(lambda t: shot(angle, ease(t)), 2.2), shot(angle, 1.0, True)
    key = "svm.band" if angle else "svm.band_best" if is_flat else "svm.band_lifted"
    yield board.beat("band", board.say(key), *growing, linger=0.4)
    if angle:
        turning = Motion(lambda t: shot(angle * (1 - ease(t)), 1.0), 3.6), shot(0.0, 1.0, True)
        yield board.beat("widest", board.say("svm.turn"), *turning, linger=0.6)
    plot = pictures.band(trace.weights)
    lines: Working = {
        "labels": board.say("svm.labels", label=board.math("yᵢ")),
        "clear": board.math(formulas.CLEAR),
        "width": pictures.width(trace.details["norm"]),
        "gap": None,
        "words": board.say("svm.minimize"),
        "objective": board.math(formulas.HARD_OBJECTIVE),
    }
    named = plot.without("boundary name").plus(pictures.edge_names(plot) | pictures.ruler(plot, trace))
    yield board.beat("problem", board.say("svm.problem"), Glide(pictures.shot(named, lines), 1.5), linger=1.5)


def let_in(pictures: BandPictures) -> Iterator[Beat]:
    board, trace = pictures.board, pictures.trace

    def growing(t: float) -> Shot:
        return pictures.shot(pictures.band(trace.weights, t), kernel_lines(pictures))

    yield board.beat(
        "band", board.say("svm.band_soft"), Glide(growing(0.0), 1.2), Motion(lambda t: growing(ease(t)), 2.2)
    )
    plot = pictures.held(trace).without("support", "boundary name")
    plot = pictures.slack_named(plot.plus(pictures.edge_names(plot)))
    lines: Working = {
        "labels": board.say("svm.labels", label=board.math("yᵢ")),
        "clear": board.math(formulas.CLEAR_WITH_SLACK),
    }
    yield board.beat("slack", board.say("svm.slack"), Glide(pictures.shot(plot, lines), 1.5), linger=0.8)
    lines = {**lines, "gap": None, "words": board.say("svm.minimize"), "objective": board.math(formulas.SOFT_OBJECTIVE)}
    shot = pictures.shot(plot.plus(pictures.ruler(plot, trace)), lines)
    yield board.beat("problem", board.say("svm.problem_soft"), Glide(shot, 1.5), linger=1.2)


def support(pictures: BandPictures) -> Iterator[Beat]:
    board, trace, space, is_hard = pictures.board, pictures.trace, pictures.space, pictures.trace.settings.cost is None
    formula = board.math(formulas.SUPPORTED)
    if trace.classifier.kernel:
        formula = board.math(formulas.KERNEL_SUPPORTED, bias=board.math("b"))
    lines: Working = {"sum": formula, "words": board.say("svm.others")}
    plot = pictures.held(trace).without("boundary name")
    caption = board.say("svm.support" if is_hard else "svm.support_soft", count=len(trace.details["support_vectors"]))
    shot = pictures.shot(plot.plus(pictures.multipliers(trace)), lines)
    yield board.beat("support", caption, Glide(shot, 1.5), step=0, linger=1.0)

    if (
        is_hard
        and isinstance(space, FeatureSpace)
        and pictures.is_plain
        and pictures.has_true_lengths
        and trace.dataset.has_bias
    ):
        points = space.points(trace.weights) * (1, trace.dataset.dimension > 1)
        ends = nearest_points(points, trace.dataset.labels, np.array(trace.details["multipliers"]))
        width = pictures.width(trace.details["norm"])
        marks: Marks = {"between": Lines(ends, 5), "between ends": Dots(ends, 8, "diamond")}
        marks["between name"] = Label(
            ends.mean(axis=0), numbers.rounded(2 / trace.details["norm"]).text, 34, backed=1.0
        )
        hulls = pictures.band(trace.weights).without("boundary name").plus(space.hull_marks(plot, trace.weights))
        moves = Glide(pictures.shot(hulls, {}), 1.4), pictures.shot(hulls.plus(marks), {"width": width})
        yield board.beat("hulls", board.say("svm.hulls"), *moves, step=0, linger=0.8)
