"""How stories begin: the question over the samples, and the step from samples to normalized vectors."""

from collections.abc import Iterator

from linclass_core.numerics.arrays import Vector
from linclass_scenes.stories.board import Board, Move, Working
from linclass_scenes.timeline.beat import Beat, Glide, Motion
from linclass_scenes.views.blend import ease
from linclass_scenes.views.feature_space import trial_line
from linclass_scenes.views.marks import Formula, Marks
from linclass_scenes.views.shot import MAIN, SIDE, STAGE, Shot
from linclass_scenes.views.working import stacked
from linclass_scenes.views.zone_space import ZoneSpace
from linclass_scenes.words import formulas, numbers
from linclass_scenes.words.text import Math, Text, Tone
from linclass_scenes.words.weights import mapped_symbols


def samples_alone(board: Board) -> Shot:
    return board.shot({"features": board.space.plot(STAGE)})


def introduce(board: Board, question: Text, *then: Move, flattens: bool = False) -> Iterator[Beat]:
    """The samples come in under the question. Three features turn, so that their depth shows.

    A story that `flattens` them next says for itself how many features become two.
    """
    space = board.space
    if space.is_solid:
        turning = Motion(lambda t: board.shot({"features": space.plot(STAGE, turn=-0.9 * (1 - ease(t)))}), 3.2)
        yield board.beat("question", question, turning, *then)
    elif then or space.is_projection or not len(board.dataset):
        yield board.beat("question", question, Glide(samples_alone(board), 1.5), *then)
    else:
        yield board.beat("question", question, Glide(samples_alone(board), 1.2), searching(board))
    if board.dataset.feature_map:
        lines: Working = {"words": board.say("common.new_features"), "vector": mapped_vector(board)}
        yield board.beat("map", board.say("common.map"), board.shot({"features": space.plot(MAIN)}, lines), linger=0.8)
    if space.is_projection and not flattens:
        key = "common.projection" if space.classifier.is_flat and not space.classifier.scheme else "common.projected"
        caption = board.say(key, count=space.dataset.dimension)
        yield board.beat("projection", caption, *then[-1:] or [samples_alone(board)])


def searching(board: Board) -> Motion:
    """A line that casts about among one or two features; for a linear machine, its boundaries."""
    space, plot = board.space, board.space.plot(STAGE)

    def shot(t: float) -> Shot:
        if isinstance(space, ZoneSpace) and space.classifier.scheme == "machine" and space.classifier.is_flat:
            return board.shot({"features": plot.plus(space.trial_boundaries(plot, ease(t)))})
        return board.shot({"features": plot.plus(trial_line(space, plot, ease(t)))})

    return Motion(shot, 2.8)


def mapped_vector(board: Board) -> Math:
    """y = (1, x₁, x₂, x₁x₂) or the like."""
    entries = board.notation.in_order([numbers.number(1), *mapped_symbols(board.dataset)])
    return board.math("{augmented} = {}", numbers.bracketed(numbers.abbreviated(entries, 6)))


def examples(board: Board) -> tuple[int, int]:
    """The first sample of each class."""
    return int(board.dataset.in_first.argmax()), int(board.dataset.in_first.argmin())


def stated_vector(board: Board, name: Math, values: Vector, label: int) -> Math:
    shown = numbers.vector(values, numbers.fitting(values, room=30)).toned(Tone.of_class(label))
    return board.math("{} {} {}", name.toned(Tone.of_class(label)), numbers.equals(values), shown)


def normalize(board: Board) -> Iterator[Beat]:
    """Two samples' coordinates leave the plot and become vectors, and then class 2's changes its sign."""
    if "vectors" in board.options.known:
        return
    dataset, notation, (first, second) = board.dataset, board.notation, examples(board)
    plot = board.space.plot(MAIN, focus={first: None, second: None})
    pixels = plot.pixels(board.space.points(None)[[first, second]])
    beside: Marks = {}
    for key, i, (x, y) in zip(("first", "second"), (first, second), pixels.tolist(), strict=True):
        sample = board.space.dataset.samples[i]
        text = numbers.vector(sample, numbers.fitting(sample, room=30)).text
        side = 1 if x < MAIN.centre[0] else -1
        tone = Tone.of_class(dataset.labels[i])
        beside[key] = Formula(
            text, offset=(x + 36 * side, y - 20), align=(1 - side) / 2, size=32, room=500, backed=1.0, tone=tone
        )

    def lines(is_negated: bool) -> Working:
        vectors, name = (dataset.normalized, notation.y) if is_negated else (dataset.augmented, notation.augmented)
        return {
            "first": stated_vector(board, name(first), notation.ordered(vectors[first]), 1),
            "second": stated_vector(board, name(second), notation.ordered(vectors[second]), -1),
            "gap": None,
            "words": board.say("common.correct" if is_negated else "common.score"),
            "test": board.math(formulas.CORRECT if is_negated else formulas.AUGMENTED_DISCRIMINANT),
        }

    named = board.space.plot(MAIN, focus={i: notation.augmented(i).text for i in (first, second)})
    lifted = Glide(board.shot({"features": named}, marks=stacked(SIDE, lines(False))), 1.5)
    yield board.beat(
        "augment",
        board.say("common.augment" if dataset.has_bias else "common.no_bias"),
        board.shot({"features": plot}, marks=beside),
        lifted,
    )
    named = board.space.plot(MAIN, focus={i: notation.y(i).text for i in (first, second)})
    caption = board.say("common.normalize_by_label" if notation.keeps_labels else "common.normalize")
    yield board.beat("normalize", caption, board.shot({"features": named}, lines(True)), linger=0.6)
