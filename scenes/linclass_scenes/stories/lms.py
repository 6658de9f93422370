"""LMS: the same squared error, one sample at a time."""

from collections.abc import Iterator

import numpy as np

from linclass_core import Outcome, Trace
from linclass_core.numerics.arrays import Indices
from linclass_core.methods.lms import rate_at
from linclass_core.methods.pseudo_inverse import squared_error
from linclass_scenes.stories.beat import Beat
from linclass_scenes.stories.board import Board, Telling
from linclass_scenes.stories.common import FINAL_HOLD, SOLO, advice, explain_normalizing, in_file_units, introduce
from linclass_scenes.stories.pacing import Moment, Passage, lapse_keys, pace, swing, time_lapse
from linclass_scenes.views import axes
from linclass_scenes.views.charts import History, Span, span
from linclass_scenes.views.shot import STAGE, Shot, columns, rows
from linclass_scenes.words.arithmetic import as_printed
from linclass_scenes.words.numbers import factor, fitting, number, rounded
from linclass_scenes.words.text import Text, Tone

FEATURES, _CHARTS = columns(STAGE, 1, 1.3)
MARGINS, HISTORY = rows(_CHARTS, 1.25, 1)


class Screen:
    """Feature space with the goal as a ghost, margins against targets, and the squared error so far."""

    def __init__(self, board: Board, trace: Trace) -> None:
        self.board, self.trace = board, trace
        self.b, self.goal = (
            trace.settings.target_vector(trace.dataset),
            np.array(trace.details["least_squares_weights"]),
        )
        self.least = squared_error(trace.dataset.margins(self.goal), self.b)
        steps = History.steps(trace.updates)
        errors = np.array([self.error(k) for k in steps.tolist()])
        self._history = History(board.say("panel.squared_error"), steps, errors, Tone.WEIGHTS)

    def error(self, step: int) -> float:
        return squared_error(self.trace.steps[step].margins, self.b)

    def heights(self, steps: Indices | list[int]) -> Span:
        return span(self.b, *(self.trace.steps[int(k)].margins for k in steps))

    def shot(self, moment: Moment, heights: Span, *formulas: str | Text | None, sample: int | None = None) -> Shot:
        board, a = self.board, moment.weights
        focus = {} if sample is None else {sample: board.notation.y(sample, board.dataset.labels[sample]).text}
        features = board.space.plot(FEATURES, a, settled=moment.is_settled, focus=focus)
        plots = {
            "features": features.plus(
                board.space.other_line(features, self.goal, "ghost", board.say("panel.pseudo_inverse"))
            ),
            "margins": board.charts.margins(
                MARGINS, board.say("panel.targets"), heights, board.space.margins(a), self.b, sample
            ),
            "history": self._history.plot(HISTORY, moment.position).plus(
                {"least": axes.level(self.least, dashed=True)}
            ),
        }
        return board.shot(
            plots, *formulas, counter=board.say("counter.step", step=moment.step, total=self.trace.updates)
        )


def lms_story(trace: Trace, telling: Telling) -> Iterator[Beat]:
    board = Board("lms", trace.dataset, telling)
    screen = Screen(board, trace)
    yield from introduce(board, board.say("lms.question"))
    yield explain_normalizing(board)
    yield from start(screen)
    one_pass = len(trace.dataset) if 3 < len(trace.dataset) < trace.updates / 2 else None
    for passage in pace(trace.updates, [1, 2, 3, telling.dwell], [one_pass]):
        yield from explain(screen, passage.end) if passage.is_slow else hurry(screen, passage, one_pass)
    yield conclude(screen)


def start(screen: Screen) -> Iterator[Beat]:
    board, trace, n = screen.board, screen.trace, screen.board.notation
    error = f"J_s = norm({n.Y} {n.a()} - {n.b()})^2 approx {rounded(screen.least)}"
    shot = board.shot(
        {"features": board.space.plot(SOLO, screen.goal)},
        error,
        board.weights_line(screen.goal, "*").replace("(*)", "^*"),
    )
    yield board.beat(board.say("lms.goal"), shot)
    rate = number(trace.settings.rate).code
    if trace.settings.decay:
        rate += f" slash (1 + {number(trace.settings.decay)} thin k)"
    rule = f"{n.a()} arrow.l {n.a()} + {n.rho} thin ({n.b()}_i - {n.score()}) thin {n.y()} wide {n.rho} = {rate}"
    shot = screen.shot(Moment.at(trace, 0), screen.heights([0]), board.weights_line(trace.path[0], 0), rule)
    yield board.beat(board.say("lms.rule"), shot, step=0, weights=trace.path[0])


def explain(screen: Screen, k: int) -> Iterator[Beat]:
    board, trace, n = screen.board, screen.trace, screen.board.notation
    i, heights = int(trace.visited[k]), screen.heights([k - 1, k])
    label, margin, y = trace.dataset.labels[i], trace.steps[k - 1].margins[i], trace.dataset.normalized[i]
    miss = -np.asarray(trace.steps[k - 1].errors)[i]
    sign, shown, (target, score) = as_printed(np.subtract, miss, screen.b[i], margin)
    test = f"{n.b()}_({i + 1}) - {n.score(k - 1, i, label)}"
    test += f" {sign} {number(target)} - {factor(score)} {sign} {number(shown)}"
    sign, after, (a, rate, shown, y) = as_printed(
        lambda a, rate, miss, y: a + rate * miss * y,
        trace.path[k],
        trace.path[k - 1],
        rate_at(trace.settings, k - 1),
        miss,
        y,
    )
    most = fitting(a, y, after, room=70)
    update = (
        f"{n.a(k)} {sign} {n.vector(a, most)} + {number(rate)} dot {factor(shown)} dot"
        f" {n.vector(y, most).toned(Tone.of_class(label))} {sign} {n.vector(after, most).toned(Tone.WEIGHTS)}"
    )
    tested = screen.shot(Moment.at(trace, k - 1), heights, test, sample=i)
    kind = "below" if miss > 0 else "above" if miss < 0 else "exact"
    yield board.beat(board.say(f"lms.{kind}", i=i + 1), tested, step=k - 1, weights=trace.path[k - 1])
    choices = {name: board.say(f"quiz.{name}") for name in ("below", "above", "exact")}
    why = board.say("quiz.margin_why", value=float(miss))
    yield from board.ask(
        board.say("quiz.margin", i=i + 1), tested, choices.pop(kind), list(choices.values()), why, k - 1
    )

    def shot(moment: Moment) -> Shot:
        return screen.shot(moment, heights, test, update, sample=i)

    caption = board.say("lms.still" if kind == "exact" else "lms.nudge" if k == 1 else "lms.nudge_again")
    if k > 1 and screen.error(k) > screen.error(k - 1):
        caption = board.say("lms.selfish")
    yield board.beat(caption, *swing(trace, k, shot, 1.0), shot(Moment.at(trace, k)), step=k, weights=trace.path[k])


def hurry(screen: Screen, passage: Passage, one_pass: int | None) -> Iterator[Beat]:
    board, trace = screen.board, screen.trace
    keys = lapse_keys(passage, jumpy=True)[0]
    heights, largest = screen.heights(keys), np.abs(trace.path[keys]).max(axis=0)

    def shot(moment: Moment) -> Shot:
        return screen.shot(moment, heights, board.readout(moment, largest))

    key = "one_pass" if passage.end == one_pass else "lapse" if trace.settings.decay else "lapse_constant"
    moves = time_lapse(trace, passage, shot, jumpy=True), shot(Moment.at(trace, passage.end))
    yield board.beat(board.say(f"lms.{key}"), *moves, step=passage.end, weights=trace.path[passage.end])


def conclude(screen: Screen) -> Beat:
    board, trace, k = screen.board, screen.trace, screen.trace.updates
    errors = f"J_s approx {rounded(screen.error(k), 4)} wide min J_s approx {rounded(screen.least, 4)}"
    second: str | Text = in_file_units(board, trace) or errors
    key = "converged"
    if trace.outcome != Outcome.CONVERGED:
        key, second = ("short", advice(board)) if trace.settings.decay else ("circles", errors)
    shot = screen.shot(Moment.at(trace, k), screen.heights([k]), board.weights_line(trace.weights, k), second)
    return board.beat(board.say(f"lms.{key}", count=k), shot, step=k, weights=trace.weights, linger=FINAL_HOLD)
