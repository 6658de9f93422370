"""Fisher's machine: where the pooled scatter is round, the nearest mean wins."""

from collections.abc import Iterator

import numpy as np

from linclass_core.geometry.plane import ellipse
from linclass_core.geometry.scatter import Spreads, squeeze, squeezed_line
from linclass_core.geometry.zones import flat_zones
from linclass_scenes.stories.board import Board, StoryOptions, Working
from linclass_scenes.stories.openings import introduce
from linclass_scenes.stories.several.machine import Machine, answer, highest_wins
from linclass_scenes.timeline.beat import Beat, Glide, Motion
from linclass_scenes.views.blend import ease
from linclass_scenes.views.marks import Contour, Dots, Label, Lines, Marks
from linclass_scenes.views.shot import MAIN, Plot, Shot, heading
from linclass_scenes.views.zone_space import ZoneSpace
from linclass_scenes.views.zones import around, borders, tints
from linclass_scenes.words import formulas
from linclass_scenes.words.notation import symbol
from linclass_scenes.words.text import Tone


def machine_fisher_story(trace: Machine, options: StoryOptions) -> Iterator[Beat]:
    board, dataset = Board("fisher", trace, options), trace.dataset
    space = board.space
    spreads = Spreads.of([space.resting[dataset.labels == label] for label in dataset.class_labels])
    yield from introduce(board, board.say("several.question_fisher", count=len(dataset.classes)))

    def lit(marks: Marks, lines: Working) -> Shot:
        return board.shot({"features": space.plot(MAIN).plus(marks).spotlight(*marks)}, lines)

    lines: Working = {"scatter": board.math(formulas.SCATTER)}
    yield board.beat("means", board.say("several.means"), Glide(lit(ellipses(board, spreads), lines), 1.8))
    pooled, lines = spreads.pooled(), {**lines, "within": board.math("{Sw} = Σᵢ Sᵢ")}
    yield board.beat("pooled", board.say("several.pooled"), Glide(lit(ellipses(board, pooled), lines), 2.2), linger=0.5)

    rule: Working = {"direction": board.math(formulas.MACHINE_DIRECTION), "score": board.math(formulas.MACHINE_FISHER)}
    has_planes = isinstance(space, ZoneSpace) and space.classifier.is_flat
    if has_planes and dataset.dimension == 2 and np.linalg.cond(pooled.covariances[0]) < 1e4:
        yield from squeeze_round(board, trace, pooled, lines, rule)
    else:
        shot = board.shot({"features": space.plot(MAIN, trace.weights)}, {} if trace.details["singular"] else rule)
        yield board.beat("nearest", board.say("several.nearest"), Glide(shot, 2.2), linger=0.8)
    if has_planes:
        yield from highest_wins(board, trace.weights, one_by_one=False)
    yield from answer(board, trace, board.say("several.fisher", count=trace.misclassified))


def ellipses(board: Board, spreads: Spreads) -> Marks:
    marks: Marks = {}
    for label, (mean, covariance) in enumerate(zip(spreads.means, spreads.covariances, strict=True), 1):
        tone = Tone.of_class(label)
        if board.space.dataset.dimension > 1:
            marks[f"spread {label}"] = Lines(ellipse(mean, covariance, 1.3), 3, tone=tone)
        marks[f"mean {label}"] = Dots(mean[None], 10, "diamond")
        marks[f"mean {label} name"] = Label(mean, symbol("m", label).text, 34, tone=tone, backed=1.0)
    return marks


def squeeze_round(board: Board, trace: Machine, pooled: Spreads, before: Working, after: Working) -> Iterator[Beat]:
    space = board.space
    assert isinstance(space, ZoneSpace)

    def squeezed(t: float, lines: Working, decided: bool) -> Shot:
        stretch = squeeze(pooled.covariances[0], t)
        points = space.resting @ stretch.T
        window, marks = space.window(MAIN, points), heading(board.say("panel.squeezed"), MAIN)
        if decided:
            functions = np.array([squeezed_line(line, stretch) for line in space.lines(trace.weights)])
            zones = flat_zones(trace.classifier, functions, around(window))
            marks |= tints(zones, window) | {"boundary": Contour(borders(zones, window), 5, tone=Tone.WEIGHTS)}
        marks |= space.sample_marks(points, MAIN) | ellipses(board, pooled.stretched(stretch))
        return board.shot({"features": Plot(MAIN, window, marks)}, lines)

    moves = Motion(lambda t: squeezed(ease(t), before, False), 2.6), Glide(squeezed(1.0, before, True), 1.2)
    yield board.beat("squeeze", board.say("several.squeeze"), *moves, linger=1.0)
    back = Motion(lambda t: squeezed(1 - ease(t), after, True), 2.8)
    rest = board.shot({"features": space.plot(MAIN, trace.weights).plus(ellipses(board, pooled))}, after)
    yield board.beat("spring-back", board.say("several.spring_back"), back, rest, linger=0.8)
