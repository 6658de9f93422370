"""Two-class runs one after another, and then all their boundaries together."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from linclass_core import Recorded, SchemeTrace
from linclass_core.numerics.arrays import Vector
from linclass_core.options import require
from linclass_core.scheme_trace import TwoClassTrace
from linclass_core.schemes import UNDECIDED, Contest
from linclass_scenes.stories.board import Board, StoryOptions, Working
from linclass_scenes.stories.endings import FINAL_HOLD, result_shot
from linclass_scenes.stories.openings import introduce
from linclass_scenes.timeline.beat import Beat, Glide, Motion
from linclass_scenes.timeline.pacing import Moment, Passage
from linclass_scenes.views import axes
from linclass_scenes.views.marks import Marks, Zone
from linclass_scenes.views.scores import score_heights
from linclass_scenes.views.shot import DIMMED, MAIN, Plot, Shot
from linclass_scenes.views.zone_space import ZoneSpace
from linclass_scenes.views.zones import tints
from linclass_scenes.words import formulas, rules
from linclass_scenes.words.text import Text, Tone

MOST_TOLD = 4
RULES = {
    "pseudo-inverse": (formulas.LEAST_SQUARES,),
    "ho-kashyap": (formulas.RAISE, formulas.REFIT),
    "lms": (formulas.LMS,),
    "fisher": (formulas.DIRECTION,),
    "potential": (formulas.POTENTIAL,),
}


def scheme_story(trace: SchemeTrace, options: StoryOptions) -> Iterator[Beat]:
    for name, is_given in ("quiz", options.quiz), ("show", options.show is not None):
        require(not is_given, name, f"does not go with --scheme {trace.scheme}; choose two classes with --classes")
    board, scheme = Board(trace.method, trace, options), trace.scheme
    if trace.method == "discriminant":
        yield from introduce(board, board.say("several.question_given"), given_functions(board, trace))
    else:
        yield from introduce(board, board.say("several.question_scheme", count=len(trace.dataset.classes)))
    told = len(trace.parts) if len(trace.parts) <= MOST_TOLD else MOST_TOLD - 1
    for number in range(told):
        yield one_function(board, trace, number)
    shot = board.shot({"features": board.space.plot(MAIN, trace.weights)}, scheme_lines(board, scheme))
    key = f"several.together_{scheme}" if told == len(trace.parts) else f"several.all_{scheme}"
    yield board.beat("together", board.say(key, count=len(trace.parts)), Glide(shot, 2.0), linger=1.2)

    undecided = int((trace.training.predictions == UNDECIDED).sum())
    if not len(trace.dataset):
        key = "several.given_alone"
    elif undecided:
        key = "several.with_undecided"
    else:
        key = "several.scheme_answer"
    caption = board.say(key, count=trace.misclassified, undecided=undecided)
    yield board.beat("answer", caption, result_shot(board, trace), linger=FINAL_HOLD)


def given_functions(board: Board, trace: Recorded) -> Shot:
    """Beside the samples, if there are any."""
    return result_shot(board, trace, plot=board.space.plot(MAIN))


def scheme_lines(board: Board, scheme: str) -> Working:
    lines: Working = {
        "words": board.say("several.wins_when"),
        "wins": board.math(formulas.WINS[scheme]),
        "for": board.say(f"several.for_{scheme}"),
    }
    return {**lines, "opposed": board.math(formulas.OPPOSED)} if scheme == "pairs" else lines


def contest_plot(board: Board, trace: SchemeTrace, number: int, weights: Vector, settled: bool = True) -> Plot:
    """One function with its own two sides. Samples that it does not learn from are dimmed."""
    space, part, contest = board.space, trace.parts[number], trace.contests[number]
    if isinstance(space, ZoneSpace):
        plot, points = space.plot(MAIN), space.resting
        outline = space.outline(plot.window, MAIN.width, weights, part.classifier)
        zones = {contest.first: outline.zones[1]} | ({contest.second: outline.zones[-1]} if contest.second else {})
        marks = tints(zones, plot.window) | space.function_marks(
            outline.zero(0), plot.window, contest, 5, 0.86 * settled
        )
        for earlier in range(number):
            curve = space.outline(plot.window, MAIN.width, trace.weights).zero(earlier)
            faint = space.function_marks(curve, plot.window, trace.contests[earlier], 2.5, None)
            marks |= {key: replace(mark, opacity=0.4) for key, mark in faint.items()}
    else:
        scores = part.classifier.scores(trace.dataset.samples, weights)
        plot = score_heights(space, MAIN, board.notation.g_of(*contest).text, scores)
        points, marks = np.column_stack([space.resting[:, 0], scores]), Marks(zero=axes.level(0, Tone.WEIGHTS))
        for label, (low, high) in (contest.first, (0, plot.window.y1)), (contest.second, (plot.window.y0, 0)):
            if label:
                marks[f"zone {label}"] = Zone(
                    plot.window._replace(y0=low, y1=high).corners, tone=Tone.of_class(label), opacity=0.13
                )
    wrong = np.zeros(len(trace.dataset), dtype=bool)
    wrong[trace.dataset.rows_of(*contest)] = part.classifier.wrong(weights)
    plot = plot.plus(marks | space.judged(points, wrong, MAIN))
    idle = [f"class {k}" for k in trace.dataset.class_labels if contest.second and k not in contest]
    return plot.plus({name: replace(plot.marks[name], opacity=DIMMED) for name in idle if name in plot.marks})


def one_function(board: Board, trace: SchemeTrace, number: int) -> Beat:
    part, contest = trace.parts[number], trace.contests[number]
    first, second = board.script.class_name(contest.first), opponent(board, contest)
    g = board.notation.g_of(*contest)
    lines = {**contest_lines(board, contest), "space": None, **method_lines(board, part)}

    def shot(moment: Moment) -> Shot:
        plot = contest_plot(board, trace, number, moment.weights, moment.is_settled)
        return board.shot({"features": plot}, lines, counter=moment.counter(board.script) if part.updates else None)

    moves: list[Glide | Motion | Shot] = [Glide(shot(Moment.at(part, part.result_step)), 1.5)]
    if part.result_step and (part.classifier.kernel is None or part.updates <= 60):
        keys = Passage(0, part.result_step).keyframes(9)
        lapse = Motion(lambda t: shot(Moment.along(part, keys, t, eased=True)), max((len(keys) - 1) / 3, 0.8), lead=0.0)
        moves = [Glide(lapse.shot_at(0.0), 0.9), lapse, shot(Moment.at(part, part.result_step))]
    key = "several.part" if not len(part.dataset) or not part.misclassified else "several.part_mistakes"
    caption = board.say(key, g=g, own=first, other=second, count=part.misclassified)
    return board.beat(f"function-{number + 1}", caption, *moves, linger=0.6)


def contest_lines(board: Board, contest: Contest) -> Working:
    g = board.notation.g_of(*contest)
    return {
        "for first": board.script.class_name(contest.first),
        "above": board.math("{}(x) > 0", g),
        "gap": None,
        "for second": opponent(board, contest),
        "below": board.math("{}(x) < 0", g),
    }


def method_lines(board: Board, part: TwoClassTrace) -> Working:
    """How each function is found."""
    if part.method == "perceptron":
        return {"rule": rules.perceptron_update(part.settings, board.notation)}
    if part.method == "svm":
        objective = formulas.HARD_OBJECTIVE if part.settings.cost is None else formulas.SOFT_OBJECTIVE
        return {"words": board.say("svm.minimize"), "rule": board.math(objective)}
    return {f"rule {k}": board.math(template) for k, template in enumerate(RULES.get(part.method, ()))}


def opponent(board: Board, contest: Contest) -> Text:
    return board.script.class_name(contest.second) if contest.second else board.say("several.the_rest")
