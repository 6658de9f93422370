"""A machine by least squares, and one whose weights are given."""

from collections.abc import Iterator

from linclass_core import Recorded
from linclass_scenes.stories.board import Board, StoryOptions, Working
from linclass_scenes.stories.endings import FINAL_HOLD, result_shot
from linclass_scenes.stories.least_squares import BESIDE, POSTS
from linclass_scenes.stories.openings import introduce
from linclass_scenes.stories.several.machine import Machine, answer, from_overhead, highest_wins, roof_over
from linclass_scenes.stories.several.schemes import MOST_TOLD, given_functions
from linclass_scenes.timeline.beat import Beat, Glide
from linclass_scenes.views import axes
from linclass_scenes.views.marks import Marks
from linclass_scenes.views.roof import Roof
from linclass_scenes.views.scores import score_heights
from linclass_scenes.views.shot import MAIN, Shot
from linclass_scenes.words import formulas
from linclass_scenes.words.notation import symbol
from linclass_scenes.words.text import Tone

MOST_GLIMPSED = 7


def least_squares_story(trace: Machine, options: StoryOptions) -> Iterator[Beat]:
    board, weights, labels = Board("pseudo-inverse", trace, options), trace.weights, trace.dataset.class_labels
    yield from introduce(board, board.say("several.question_least_squares", count=len(labels)))
    roof = roof_over(board, weights[None], on_floor=True)
    told = len(labels) if len(labels) <= MOST_TOLD else MOST_TOLD - 1
    for label in labels[:told]:
        key = "several.targets" if label == 1 else "several.targets_again"
        moves = [Glide(shot, 1.7 if roof else 2.2) for shot in _fitting(board, trace, roof, label)]
        yield board.beat(f"targets-{label}", board.say(key, own=board.script.class_name(label)), *moves, linger=0.5)
    if others := labels[told:]:
        moves = [Glide(_fitting(board, trace, roof, label)[-1], 1.2) for label in others[:MOST_GLIMPSED]]
        yield board.beat("targets-others", board.say("several.targets_others", count=len(others)), *moves)
    yield from highest_wins(board, weights, one_by_one=False)
    masked = [label for label in labels if label not in trace.training.predictions]
    key = "several.masked" if masked and trace.separable else "several.least_squares"
    yield from answer(
        board, trace, board.say(key, count=trace.misclassified, own=board.script.class_name([*masked, 1][0]))
    )


def _fitting(board: Board, trace: Machine, roof: Roof | None, label: int) -> list[Shot]:
    """One class's targets and its score: under a roof, the posts and then the plane through them."""
    notation, weights = board.notation, trace.weights
    targets = symbol(notation.target, label).toned(Tone.of_class(label))
    lines: Working = {
        "for own": board.say("several.target_of", own=board.script.class_name(label), value=1),
        "for others": board.say("several.target_of", own=board.say("several.the_rest"), value=0),
        "gap": None,
        "fit": board.math(formulas.LEAST_SQUARES, a=notation.a_of(label), b=targets),
    }
    if roof is None:
        scores = trace.training.scores[:, label - 1]
        plot = score_heights(board.space, MAIN, notation.g_of(label).text, scores, (1.0,))
        levels: Marks = {"one": axes.level(1, Tone.of_class(label), dashed=True), "zero": axes.level(dashed=True)}
        return [board.shot({"features": plot.plus(levels)}, lines)]
    turn, tilt = roof.open_view(weights, label, max(0.25 - 0.12 * label, -0.2))
    plots = (roof.plot(POSTS, weights, whole=whole, covered=False, turn=turn, tilt=tilt) for whole in ((), (label,)))
    return [board.shot({"features": plot.plus(roof.targets(label))}, lines, BESIDE) for plot in plots]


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
