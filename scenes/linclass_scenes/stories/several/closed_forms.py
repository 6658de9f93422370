"""A machine by least squares, and one whose weights are given."""

from collections.abc import Iterator

from linclass_core import Recorded
from linclass_scenes.stories.board import Board, StoryOptions, Working
from linclass_scenes.stories.endings import FINAL_HOLD, result_shot
from linclass_scenes.stories.least_squares import BESIDE, POSTS
from linclass_scenes.stories.openings import introduce
from linclass_scenes.stories.several.machine import Machine, answer, from_overhead, highest_wins, roof_over
from linclass_scenes.stories.several.schemes import given_functions
from linclass_scenes.timeline.beat import Beat, Glide
from linclass_scenes.views import axes
from linclass_scenes.views.marks import Marks
from linclass_scenes.views.scores import score_heights
from linclass_scenes.views.shot import MAIN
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
            "for own": board.say("several.target_of", own=name, value=1),
            "for others": board.say("several.target_of", own=board.say("several.the_rest"), value=0),
            "gap": None,
            "fit": board.math(
                formulas.LEAST_SQUARES,
                a=board.notation.a_of(label),
                b=symbol(board.notation.target, label).toned(Tone.of_class(label)),
            ),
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


def given_story(trace: Recorded, options: StoryOptions) -> Iterator[Beat]:
    """A machine's weights, or those of one function whose boundary curves."""
    board = Board("discriminant", trace, options)
    yield from introduce(board, board.say("several.question_given"), given_functions(board, trace))
    if trace.classifier.scheme:
        yield from highest_wins(board, trace.weights)
    key = "several.given" if len(trace.dataset) else "several.given_alone"
    shot = result_shot(board, trace)
    moves = from_overhead(board, trace.weights, shot) if trace.classifier.scheme else [Glide(shot, 2.0)]
    yield board.beat("answer", board.say(key, count=trace.misclassified), *moves, step=0, linger=FINAL_HOLD)
