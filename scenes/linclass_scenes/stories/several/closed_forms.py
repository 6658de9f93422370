"""Machines that take no steps: least squares, Fisher's, and weights that are given."""

from collections.abc import Iterator

import numpy as np

from linclass_core import Recorded
from linclass_core.geometry.plane import ellipse
from linclass_core.geometry.scatter import squeeze, squeezed_line
from linclass_core.geometry.zones import flat_zones
from linclass_core.numerics.scatter import scatter
from linclass_scenes.stories.board import Board, StoryOptions, Working
from linclass_scenes.stories.endings import FINAL_HOLD, result_shot
from linclass_scenes.stories.least_squares import BESIDE, POSTS
from linclass_scenes.stories.openings import introduce
from linclass_scenes.stories.several.machine import Machine, answer, highest_wins, roof_over
from linclass_scenes.timeline.beat import Beat, Glide, Motion
from linclass_scenes.views import axes
from linclass_scenes.views.blend import ease
from linclass_scenes.views.marks import Contour, Dots, Label, Lines, Marks
from linclass_scenes.views.scores import score_heights
from linclass_scenes.views.shot import MAIN, Plot, Shot, heading
from linclass_scenes.views.zone_space import ZoneSpace
from linclass_scenes.views.zones import around, borders, tints
from linclass_scenes.words import formulas
from linclass_scenes.words.notation import symbol
from linclass_scenes.words.text import Tone


def least_squares_story(trace: Machine, options: StoryOptions) -> Iterator[Beat]:
    board, weights, labels = Board("pseudo-inverse", trace, options), trace.weights, trace.dataset.class_labels
    yield from introduce(board, board.say("several.question_least_squares", count=len(labels)))
    roof = roof_over(board, weights[None], on_floor=True)
    for label in labels[:3]:
        name, g = board.script.class_name(label), board.notation.g_of(label)
        lines: Working = {
            "for own": name,
            "own": board.math("{}(x) ≈ 1", g),
            "gap": None,
            "for others": board.say("several.the_rest"),
            "others": board.math("{}(x) ≈ 0", g),
        }
        if roof:
            posts, turn = roof.targets(label), 0.25 - 0.12 * label
            plots = [
                roof.plot(POSTS, weights, whole=whole, covered=False, turn=turn).plus(posts) for whole in ((), (label,))
            ]
            moves = [Glide(board.shot({"features": plot}, lines, BESIDE), 1.7) for plot in plots]
        else:
            plot = score_heights(board.space, MAIN, g.text, trace.training.scores[:, label - 1], (1.0,))
            levels: Marks = {"one": axes.level(1, Tone.of_class(label), dashed=True), "zero": axes.level(dashed=True)}
            moves = [Glide(board.shot({"features": plot.plus(levels)}, lines), 2.2)]
        key = "several.targets" if label == 1 else "several.targets_again"
        yield board.beat(f"targets-{label}", board.say(key, own=name), *moves, linger=0.5)
    yield from highest_wins(board, weights, one_by_one=False)
    masked = [label for label in labels if label not in trace.training.predictions]
    key = "several.masked" if masked and trace.separable else "several.least_squares"
    yield from answer(
        board, trace, board.say(key, count=trace.misclassified, own=board.script.class_name([*masked, 1][0]))
    )


def fisher_story(trace: Machine, options: StoryOptions) -> Iterator[Beat]:
    board, dataset = Board("fisher", trace, options), trace.dataset
    yield from introduce(board, board.say("several.question_fisher", count=len(dataset.classes)))
    space = board.space
    classes = [space.resting[dataset.labels == label] for label in dataset.class_labels]
    means, scatters = np.array([X.mean(axis=0) for X in classes]), [scatter(X) for X in classes]
    pooled = np.sum(scatters, axis=0) / max(len(dataset) - len(classes), 1)

    def spreads(each: list[np.ndarray], stretch: np.ndarray = np.eye(2)) -> Marks:  # noqa: B008
        marks: Marks = {}
        for label, (mean, covariance) in enumerate(zip(means, each, strict=True), 1):
            tone = Tone.of_class(label)
            if dataset.inputs.dimension > 1:
                marks[f"spread {label}"] = Lines(ellipse(mean, covariance) @ stretch.T, 3, tone=tone)
            marks[f"mean {label}"] = Dots((stretch @ mean)[None], 10, "diamond")
            marks[f"mean {label} name"] = Label(stretch @ mean, symbol("m", label).text, 34, tone=tone, backed=1.0)
        return marks

    def lit(plot: Plot, marks: Marks) -> Plot:
        return plot.plus(marks).spotlight(*marks, "zone", "boundary", "mistakes")

    own = spreads([each / max(len(X) - 1, 1) for each, X in zip(scatters, classes, strict=True)])
    lines: Working = {"scatter": board.math(formulas.SCATTER)}
    yield board.beat(
        "means", board.say("several.means"), Glide(board.shot({"features": lit(space.plot(MAIN), own)}, lines), 1.8)
    )
    shared, lines = [pooled] * len(classes), {**lines, "within": board.math("{Sw} = Σᵢ Sᵢ")}
    shot = board.shot({"features": lit(space.plot(MAIN), spreads(shared))}, lines)
    yield board.beat("pooled", board.say("several.pooled"), Glide(shot, 2.2), linger=0.5)

    rule: Working = {"direction": board.math(formulas.MACHINE_DIRECTION), "score": board.math(formulas.MACHINE_FISHER)}
    is_plane = isinstance(space, ZoneSpace) and space.classifier.is_flat and dataset.dimension == 2
    if is_plane and isinstance(space, ZoneSpace) and np.linalg.cond(pooled) < 1e4:
        zones_in = space

        def squeezed(t: float, working: Working, decided: bool) -> Shot:
            stretch = squeeze(pooled, t)
            points = zones_in.resting @ stretch.T
            window, marks = zones_in.window(MAIN, points), heading(board.say("panel.squeezed"), MAIN)
            if decided:
                functions = np.array([squeezed_line(line, stretch) for line in zones_in.lines(trace.weights)])
                zones = flat_zones(trace.classifier, functions, around(window))
                marks |= tints(zones, window) | {"creases": Contour(borders(zones, window), 5, tone=Tone.WEIGHTS)}
            plot = Plot(MAIN, window, marks | zones_in.sample_marks(points, MAIN))
            return board.shot({"features": plot.plus(spreads(shared, stretch))}, working)

        moves = Motion(lambda t: squeezed(ease(t), lines, False), 2.6), Glide(squeezed(1.0, lines, True), 1.2)
        yield board.beat("squeeze", board.say("several.squeeze"), *moves, linger=1.0)
        back = (
            Motion(lambda t: squeezed(1 - ease(t), rule, True), 2.8),
            board.shot({"features": space.plot(MAIN, trace.weights).plus(spreads(shared))}, rule),
        )
        yield board.beat("spring-back", board.say("several.spring_back"), *back, linger=0.8)
    else:
        shot = board.shot({"features": space.plot(MAIN, trace.weights)}, {} if trace.details["singular"] else rule)
        yield board.beat("nearest", board.say("several.nearest"), Glide(shot, 2.2), linger=0.8)
    yield from highest_wins(board, trace.weights, one_by_one=False)
    yield from answer(board, trace, board.say("several.fisher", count=trace.misclassified))


def given_story(trace: Recorded, options: StoryOptions) -> Iterator[Beat]:
    """A machine's weights, or those of one function whose boundary curves."""
    board = Board("discriminant", trace, options)
    yield from introduce(board, board.say("several.question_given"))
    if trace.classifier.scheme:
        yield from highest_wins(board, trace.weights)
    key = "several.given" if len(trace.dataset) else "several.given_alone"
    shot = Glide(result_shot(board, trace), 2.2)
    yield board.beat("answer", board.say(key, count=trace.misclassified), shot, step=0, linger=FINAL_HOLD)
