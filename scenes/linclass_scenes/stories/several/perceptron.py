"""The machine's perceptron: a step lifts one plane and lowers others."""

from collections.abc import Collection, Iterator
from typing import Any

import numpy as np

from linclass_core import Outcome
from linclass_core.analysis.examples import example_weights
from linclass_core.analysis.progress import best_step
from linclass_core.numerics.arrays import Vector
from linclass_core.options import is_quick
from linclass_scenes.stories import iterative
from linclass_scenes.stories.board import Board, StoryOptions, Working
from linclass_scenes.stories.least_squares import BY_THE_WORKING
from linclass_scenes.stories.openings import introduce, stated_vector
from linclass_scenes.stories.quiz import ask
from linclass_scenes.stories.several.machine import Machine, answer, from_overhead, highest_wins, roof_over
from linclass_scenes.timeline.beat import Beat, Glide
from linclass_scenes.timeline.pacing import Moment, Passage, lapse_steps, swing, time_lapse
from linclass_scenes.views.history import History
from linclass_scenes.views.roof import Roof
from linclass_scenes.views.scores import score_bars
from linclass_scenes.views.shot import MAIN, SIDE, SIDE_BOTTOM, SIDE_TOP, STAGE, Plots, Shot
from linclass_scenes.words import formulas, numbers, rules
from linclass_scenes.words.text import Math, Text, listed

CHART = SIDE._replace(x0=SIDE.x0 + 60, y0=670)
BARS = SIDE_TOP._replace(x0=SIDE.x0 + 60, y1=540)


def machine_perceptron_story(trace: Machine, options: StoryOptions) -> Iterator[Beat]:
    return iterative.storyboard(MachineStory(trace, options))


class MachineStory:
    def __init__(self, trace: Machine, options: StoryOptions) -> None:
        self.trace: Any = trace
        self.board = Board("perceptron", trace, options)
        self.slow = [1, 2, 3, trace.updates if trace.outcome == Outcome.CONVERGED else None]
        self.pauses: list[int | None] = []
        is_unfinished = trace.outcome != Outcome.CONVERGED and is_quick(trace.dataset, trace.updates)
        self._best = best_step(trace) if is_unfinished else trace.result_step
        self._history = History.of_mistakes(self.board.say("panel.mistakes"), trace, self._best)

    def _plots(
        self, moment: Moment, roof: Roof | None, turn: float, index: int | None = None, whole: Collection[int] = ()
    ) -> Plots:
        """The roof with feature space beside it; without one, feature space alone."""
        space, focus = self.board.space, None if index is None else {index: None}
        if roof is None:
            return {"features": space.plot(MAIN, moment.weights, settled=moment.is_settled, focus=focus)}
        planes = roof.plot(BY_THE_WORKING, moment.weights, whole=whole, named=moment.is_settled, turn=turn)
        above = space.plot(SIDE_TOP, moment.weights, settled=moment.is_settled, focus=focus, bare=True)
        return {"features": planes, "above": above.without("count", "no boundary")}

    def opening(self) -> Iterator[Beat]:
        board, trace, settings = self.board, self.trace, self.trace.settings
        yield from introduce(board, board.say("several.question_perceptron", count=len(trace.dataset.classes)))
        yield from highest_wins(board, example_weights(trace.dataset))
        lines = {
            "if": board.math(formulas.OFFENDS + "  ⟹"),
            "gains": board.math(formulas.GAINS_FOR_EACH if settings.rivals == "each" else formulas.GAINS),
            "loses": board.math(formulas.LOSES),
            "rate": rules.stated(board.notation.rho, settings.rate, board.notation),
        }
        moment, roof = Moment.at(trace, 0), roof_over(board, trace.path[:2])
        shot = board.shot(
            self._plots(moment, roof, 0.0), lines, SIDE_BOTTOM if roof else SIDE, counter=moment.counter(board.script)
        )
        yield board.beat("start", board.say(f"several.rule_{settings.rivals}"), Glide(shot, 2.0), step=0, linger=1.0)

    def _scores(self, index: int, moment: Moment) -> Vector:
        return np.asarray(self.trace.classifier.scores(self.trace.dataset.samples[[index]], moment.weights)[0])

    def explain(self, number: int) -> Iterator[Beat]:
        board, trace, notation, step = self.board, self.trace, self.board.notation, self.trace.steps[number]
        (i,), before, after = step.corrected, Moment.at(trace, number - 1), Moment.at(trace, number)
        own, reach = int(trace.dataset.labels[i]), np.append(self._scores(i, before), self._scores(i, after))
        losers = (np.flatnonzero(np.array(step.changes) < 0) + 1).tolist()
        roof, spoken_of = roof_over(board, trace.path[number - 1 : number + 1], reach), [own, *losers[:3]]

        def stated(label: int, scores: Vector) -> Math:
            return rules.stated(notation.g_of(label), scores[label - 1], notation, 3)

        def shot(moment: Moment, lines: Working) -> Shot:
            scores, plots = self._scores(i, moment), self._plots(moment, roof, 0.08 * (-1) ** number, i, spoken_of)
            if roof:
                plots = {"features": plots["features"].plus(roof.pole(i, scores))}
            title = board.say("panel.scores", i=i + 1)
            plots["bars"] = score_bars(BARS, title, scores, reach, own, board.script, moment.is_settled)
            return board.shot(plots, lines, SIDE_BOTTOM, counter=moment.counter(board.script))

        y = stated_vector(board, notation.augmented(i), notation.ordered(trace.dataset.vectors[i]), own)
        scores = self._scores(i, before)
        tests: Working = {
            "y": y,
            **{
                f"test {k}": board.math("{}  ≥  {}", stated(k, scores), stated(own, scores)) for k in step.offenders[:3]
            },
        }
        rivals = self._names(step.offenders)
        key = "several.tie" if (scores[np.array(step.offenders) - 1] == scores[own - 1]).all() else "several.offends"
        caption = board.say(key, i=i + 1, own=board.script.class_name(own), rivals=rivals)
        yield board.beat(f"test-{number}", caption, Glide(shot(before, tests), 1.6), step=number - 1, linger=0.7)
        if board.options.quiz:
            given = [stated(k, scores).text for k in trace.dataset.class_labels]
            yield from self._quiz(number, own, losers, given, shot(before, {}))

        lines: Working = {"y": y, **{f"sum {k}": self._sum(number, k) for k in spoken_of}}
        is_last = number == trace.updates and trace.outcome == Outcome.CONVERGED
        caption = board.say(
            "several.last" if is_last else "several.update",
            step=number,
            own=board.script.class_name(own),
            rivals=self._names(losers),
        )
        moves = swing(trace, number, lambda moment: shot(moment, lines), 2.2), shot(after, lines)
        yield board.beat(f"update-{number}", caption, *moves, step=number, linger=1.2)

    def _names(self, labels: list[int]) -> Text:
        names = [self.board.script.class_name(label) for label in labels]
        if len(names) > 2:
            return self.board.say("several.many", count=len(names))
        return names[0] if len(names) == 1 else self.board.say("table.and", one=names[0], other=names[1])

    def _sum(self, number: int, label: int) -> Math:
        """One class's new weights."""
        board, notation, step = self.board, self.board.notation, self.trace.steps[number]
        change, weights = step.changes[label - 1], step.weights[label - 1]
        size = Math("", "") if abs(change) == 1 else numbers.number(abs(change))
        return board.math(
            "{} + {}{} {} {}" if change > 0 else "{} − {}{} {} {}",
            notation.a_of(label, notation.before(number)),
            size,
            notation.augmented(step.corrected[0]),
            numbers.equals(weights),
            notation.vector(weights, numbers.fitting(weights, room=24)),
        )

    def _quiz(self, number: int, own: int, losers: list[int], given: list[Text], shot: Shot) -> list[Beat]:
        board, others = self.board, [k for k in self.trace.dataset.class_labels if k != own]
        why = board.say(f"several.rule_{self.trace.settings.rivals}")
        guesses = [[own], others, others[-1:], others[:1]]

        def choice(labels: list[int]) -> Text:
            return listed([board.notation.a_of(k).text for k in labels])

        wrong = [(choice(each), board.say("several.own_gains") if each == [own] else why) for each in guesses]
        prompt = board.say("several.who_loses")
        return ask(
            board,
            f"losers-{number}",
            prompt,
            shot,
            SIDE_BOTTOM,
            right=choice(losers),
            wrong=wrong,
            why=why,
            given=given,
            step=number - 1,
        )

    def time_lapse(self, passage: Passage) -> Iterator[Beat]:
        board, trace, keys = self.board, self.trace, lapse_steps(passage, self.trace.updates)
        roof = roof_over(board, trace.path[keys])

        def shot(moment: Moment) -> Shot:
            turn = float(np.interp(moment.position, keys, np.linspace(-0.15, 0.15, len(keys))))
            box = CHART if roof else CHART._replace(y0=SIDE.y0)
            chart = self._history.plot(box, moment.position, trace.dataset.mistakes(moment.weights))
            return board.shot(
                self._plots(moment, roof, turn) | {"history": chart}, counter=moment.counter(board.script)
            )

        lapse = time_lapse(trace, passage, shot, jumpy=True)
        caption = board.say("several.lapse" if trace.separable else "perceptron.wanders", count=passage.count)
        moves = Glide(lapse.shot_at(0.0), 0.8), lapse, shot(Moment.at(trace, passage.end))
        yield board.beat(f"time-lapse-{passage.start + 1}", caption, *moves, step=passage.end)

    def ending(self) -> Iterator[Beat]:
        board, trace = self.board, self.trace
        if trace.outcome == Outcome.CONVERGED:
            caption = board.say("perceptron.answer", count=trace.updates)
        elif trace.settings.pocket:
            caption = board.say("perceptron.pocket", step=trace.result_step, count=trace.misclassified)
        else:
            caption = board.say("common.out_of_steps" if trace.separable else "several.out", count=trace.misclassified)
        on_roof = True
        if (best := self._best) not in (0, trace.result_step):
            moment, count = Moment.at(trace, best), int(trace.mistake_counts[best])
            shot = board.shot(
                {"features": board.space.plot(STAGE, moment.weights)}, counter=moment.counter(board.script)
            )
            yield board.beat(
                "best",
                board.say("perceptron.best", step=best, count=count),
                *from_overhead(board, trace.path[-1], shot),
                step=best,
            )
            on_roof = False
        yield from answer(board, trace, caption, Moment.at(trace, trace.result_step).counter(board.script), on_roof)
