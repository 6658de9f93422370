"""Questions about LMS's next step."""

from linclass_core import Trace
from linclass_core.analysis.least_squares import miss_before
from linclass_core.methods.lms import Options, Step
from linclass_scenes.stories.board import Board
from linclass_scenes.stories.quiz import ask, vectors_given
from linclass_scenes.timeline.beat import Beat
from linclass_scenes.views.shot import SIDE, Shot
from linclass_scenes.words import formulas, numbers, rules
from linclass_scenes.words.text import Text

MOST_SEARCHED = 5000


def first_overshoot(trace: Trace[Options, Step]) -> int | None:
    """The first step after the opening two that lowers its sample's margin."""
    return next((k for k in range(3, min(trace.updates, MOST_SEARCHED) + 1) if miss_before(trace, k) < 0), None)


class LmsQuiz:
    """From a start at zero nearly every early step raises its margin, so a repeated answer gets another question."""

    def __init__(self, board: Board, trace: Trace[Options, Step]) -> None:
        self._board, self._trace = board, trace
        self._last_way = ""
        self._last_place: int | None = None

    def about(self, step: int, shot: Shot) -> list[Beat]:
        miss = miss_before(self._trace, step)
        way = "below" if miss > 0 else "above" if miss < 0 else "exact"
        is_repeat, self._last_way = way == self._last_way, way
        beats = self._how_far(step, shot) if is_repeat else self._which_way(step, shot, way)
        self._last_place = next((beat.question.answer for beat in beats if beat.question), None)
        return beats

    def _which_way(self, step: int, shot: Shot, way: str) -> list[Beat]:
        board, (i,) = self._board, self._trace.steps[step].corrected
        choices = {
            "below": (board.say("quiz.below"), board.say("quiz.not_below")),
            "above": (board.say("quiz.above"), board.say("quiz.not_above")),
            "exact": (board.say("quiz.exact"), board.say("quiz.not_exact")),
        }
        return ask(
            board,
            f"margin-{step}",
            board.say("quiz.margin", i=i + 1),
            shot,
            SIDE,
            right=choices.pop(way)[0],
            wrong=list(choices.values()),
            why=board.say("quiz.margin_why", value=miss_before(self._trace, step)),
            given=self._given(step),
            step=step - 1,
            avoid=self._last_place,
        )

    def _how_far(self, step: int, shot: Shot) -> list[Beat]:
        """The wrong answers subtract the other way round, or forget the rate."""
        board, now, miss = self._board, self._trace.steps[step], miss_before(self._trace, step)
        (i,), notation = now.corrected, board.notation
        score, size = self._trace.steps[step - 1].margins[i], now.rate * miss
        right, turned, unscaled = (numbers.rounded(value).text for value in (size, -size, miss))
        rule = board.math(formulas.LMS_SIZE, target=notation.target_of(i), score=notation.score(step - 1, i))
        return ask(
            board,
            f"size-{step}",
            board.say("quiz.size", i=i + 1, value=score, target=now.target_margins[i], rate=now.rate),
            shot,
            SIDE,
            right=right,
            wrong=[(turned, board.say("quiz.wrong_way")), (unscaled, board.say("quiz.forgets_rate"))],
            why=board.say("quiz.size_why", rule=rule, value=right),
            given=[*self._given(step), rules.stated(notation.rho, now.rate, notation).text],
            step=step - 1,
            avoid=self._last_place,
        )

    def _given(self, step: int) -> list[Text]:
        board, now = self._board, self._trace.steps[step]
        (i,), notation = now.corrected, board.notation
        target = rules.stated(notation.target_of(i), now.target_margins[i], notation).text
        return [*vectors_given(board, step - 1, self._trace.path[step - 1], [i]), target]
