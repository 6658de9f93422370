"""Augmenting and normalizing: how two conditions on a boundary become one."""

from collections.abc import Iterator
from dataclasses import replace

from linclass_core import Dataset
from linclass_core.analysis.examples import good_weights, short_form
from linclass_core.analysis.separability import is_separable
from linclass_core.geometry.projection import flatten
from linclass_core.geometry.region import near_origin
from linclass_scenes.stories.board import Board, StoryOptions, Working
from linclass_scenes.stories.endings import FINAL_HOLD
from linclass_scenes.stories.least_squares import BESIDE, POSTS, WIDE
from linclass_scenes.stories.openings import introduce, samples_alone, stated_vector
from linclass_scenes.timeline.beat import Beat, Glide
from linclass_scenes.views.lifted import Lifted, Pose
from linclass_scenes.views.shot import MAIN
from linclass_scenes.words import formulas, numbers
from linclass_scenes.words.text import Math, Tone


def vectors_story(dataset: Dataset, options: StoryOptions) -> Iterator[Beat]:
    is_rescaled = not near_origin(dataset) and not dataset.scaling
    dataset = dataset.standardized() if is_rescaled else dataset
    board, weights = Board("vectors", dataset, options), short_form(dataset, good_weights(dataset))
    flat = flatten(dataset, weights, standardize=False)
    if dataset.dimension <= 2:
        board.draw_flat(flat)
    yield from introduce(board, board.say("vectors.question"), flattens=True)
    if is_rescaled:
        yield board.beat("rescaled", board.say("common.rescaled"), samples_alone(board))
    if dataset.dimension > 2:
        board.draw_flat(flat)
        yield board.beat("plane-of-view", board.say("common.flat", count=dataset.dimension), samples_alone(board))

    score = board.math(formulas.PROJECTION + " + {}", board.notation.bias(dataset.dimension))
    shot = board.shot({"features": board.space.plot(MAIN, flat.weights(weights))}, two_conditions(board, score))
    yield board.beat("two-conditions", board.say("vectors.two_conditions"), Glide(shot, 1.5), linger=0.8)
    view = Lifted(board.flat, flat.weights(weights), dataset.dimension)
    yield from augment(board, view)
    yield from negate(board, view, dataset.mistakes(weights))


def two_conditions(board: Board, score: Math) -> Working:
    return {
        "for first": board.say("classes.first").toned(Tone.FIRST),
        "test": board.math("{} > 0", score),
        "gap": None,
        "for second": board.say("classes.second").toned(Tone.SECOND),
        "other test": board.math("{} < 0", score),
    }


def to_pose(board: Board, view: Lifted, pose: Pose, lines: Working, seconds: float) -> Glide:
    return Glide(board.shot({"features": view.plot(POSTS if lines else WIDE, pose)}, lines, BESIDE), seconds)


def leaders(board: Board, view: Lifted, is_negated: bool) -> Working:
    """The first sample of each class, as a vector."""
    dataset, notation = board.dataset, board.notation
    vectors, name = (dataset.normalized, notation.y) if is_negated else (dataset.augmented, notation.augmented)
    return {
        f"leader {label}": stated_vector(board, name(i), notation.ordered(vectors[i]), label)
        for i, label in zip(view.leaders, (1, -1), strict=True)
    }


def augment(board: Board, view: Lifted) -> Iterator[Beat]:
    notation, dimension = board.notation, board.dataset.dimension
    pose = Pose(view.beside(0.55, 0.34))
    general = board.math("{augmented} = {}", notation.spelled_out("x", dimension, numbers.number(1)))
    yield board.beat("new-axis", board.say("vectors.new_axis"), to_pose(board, view, pose, {}, 2.6))

    lines = {"general": general, "gap": None, **leaders(board, view, is_negated=False)}
    first, pose = replace(pose, lifted=1), Pose(view.beside(0.45), lifted=2)
    moves = to_pose(board, view, first, lines, 1.4), to_pose(board, view, pose, lines, 1.6)
    yield board.beat("lift", board.say("vectors.lift"), *moves)
    pose = replace(pose, camera=view.beside(0.7), arrows=True)
    yield board.beat("arrows", board.say("vectors.arrows"), to_pose(board, view, pose, lines, 2.2))

    weights = notation.spelled_out("w", dimension, notation.bias(dimension)).toned(Tone.WEIGHTS)
    lines = {
        "general": general,
        "weights": board.math("{a} = {}", weights),
        "gap": None,
        "test": board.math(formulas.AUGMENTED_DISCRIMINANT + " = 0"),
    }
    pose = replace(pose, camera=view.beside(0.35), plane=True)
    caption = board.say("vectors.through_origin_flat" if view.is_flat else "vectors.through_origin")
    yield board.beat("through-origin", caption, to_pose(board, view, pose, lines, 2.8), linger=0.6)
    pose = replace(pose, camera=view.edge_on, sides=True)
    caption = board.say("vectors.sides_flat" if view.is_flat else "vectors.sides")
    sides = two_conditions(board, board.math("{a}ᵀ{augmented}"))
    yield board.beat("sides", caption, to_pose(board, view, pose, sides, 2.4), linger=0.4)


def negate(board: Board, view: Lifted, mistakes: int) -> Iterator[Beat]:
    pose = Pose(view.edge_on, lifted=2, arrows=True, plane=True, sides=True)
    lines, separable = leaders(board, view, is_negated=True), is_separable(board.dataset)
    yield board.beat(
        "negate",
        board.say("vectors.negate_by_label" if board.notation.keeps_labels else "vectors.negate"),
        to_pose(board, view, replace(pose, sides=False), leaders(board, view, is_negated=False), 0.6),
        to_pose(board, view, replace(pose, negated=1, sides=False), lines, 1.8),
        to_pose(board, view, replace(pose, negated=2, sides=False), lines, 1.8),
    )
    pose = replace(pose, negated=2)
    test: Working = {"words": board.say("common.correct"), "test": board.math(formulas.CORRECT)}
    caption = board.say("vectors.one_side" if separable else "vectors.stragglers", count=mistakes)
    yield board.beat("one-side", caption, to_pose(board, view, pose, test, 1.2), linger=0.6)
    if not view.is_flat:
        around = replace(pose, camera=view.beside(0.22), sides=False)
        yield board.beat("around", board.say("vectors.around"), to_pose(board, view, around, test, 3.0), aside=True)
    caption = board.say("vectors.answer" if separable else "vectors.answer_none")
    answer = to_pose(board, view, pose, {"test": board.math(formulas.SOLUTION)}, 2.2)
    yield board.beat("answer", caption, answer, linger=FINAL_HOLD)
