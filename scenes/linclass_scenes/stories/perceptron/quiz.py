"""Questions about the perceptron's next update."""

from dataclasses import replace

import numpy as np

from linclass_core.analysis.perceptron import added
from linclass_core.analysis.presentations import first_tested
from linclass_core.methods.perceptron import failing
from linclass_core.numerics.rounding import total
from linclass_scenes.stories.perceptron.close_up import CloseUp
from linclass_scenes.stories.quiz import ask, vector_given, vectors_given
from linclass_scenes.timeline.beat import Beat
from linclass_scenes.timeline.pacing import Moment
from linclass_scenes.views.shot import MAIN, SIDE_BOTTOM, SIDE_TOP, Shot
from linclass_scenes.words import numbers, rules
from linclass_scenes.words.text import Text


def which_sample(close_up: CloseUp) -> list[Beat]:
    """One rival passes the test. Where the order of testing decides, another fails it but comes later."""
    board, trace, k, i = close_up.board, close_up.trace, close_up.number, close_up.sample
    if i is None or trace.settings.rule == "batch" or not board.options.quiz:
        return []
    moment = Moment.at(trace, k - 1)
    margins, fails = trace.dataset.margins(moment.weights), failing(trace.dataset, moment.weights, trace.settings)
    in_turn = trace.settings.order != "random" and close_up.step.pass_number > 0
    passing = sorted(np.flatnonzero(~fails).tolist(), key=margins.__getitem__)
    later = [j for j in np.flatnonzero(fails)[:3].tolist() if j != i] if in_turn else []
    rivals = [*later[:1], *passing[:2], *later[1:]][:2]
    names = {j: board.say("quiz.sample", i=j + 1) for j in (i, *rivals)}

    plot = board.space.plot(MAIN, moment.weights, focus={j: Text.of(str(j + 1)) for j in sorted(names)})
    weights = board.printed(moment.weights).stated(
        board.notation.a(board.notation.before(k)), numbers.fitting(moment.weights, room=32)
    )
    shot = board.shot({"features": plot}, {"weights": weights}, SIDE_TOP, counter=moment.counter(board.script))
    prompt = board.say("quiz.which_in_turn" if in_turn else "quiz.which", i=first_tested(trace, k - 1) + 1)
    why = board.say("quiz.first_why" if in_turn else "quiz.which_why", i=i + 1, value=margins[i])
    wrong = [
        (names[j], board.say("quiz.comes_later" if fails[j] else "quiz.passes", i=j + 1, value=margins[j]))
        for j in rivals
    ]
    given = vectors_given(board, board.notation.before(k), moment.weights, sorted(names))
    if trace.settings.margin:
        given.append(rules.stated(board.notation.margin, trace.settings.margin, board.notation).text)
    return ask(
        board, f"sample-{k}", prompt, shot, SIDE_BOTTOM, right=names[i], wrong=wrong, why=why, given=given, step=k - 1
    )


def new_weights(close_up: CloseUp, tested: Shot) -> list[Beat]:
    """The wrong answers subtract the change, or forget the bias."""
    board, trace, k = close_up.board, close_up.trace, close_up.number
    if not board.options.quiz:
        return []
    before, after, change = trace.path[k - 1], trace.path[k], close_up.step.size * added(trace, k)
    answers = after, total(np.array([before, -change])), np.append(before[0], after[1:])
    most = numbers.fitting(*answers, room=100)
    right, subtracted, unbiased = (board.notation.vector(a, most).text for a in answers)
    old, plus = (board.notation.vector(a, most) for a in (before, change))
    why = board.say("quiz.weights_why", old=old, change=plus, new=right)
    shot = replace(tested, plots={name: plot for name, plot in tested.plots.items() if name != "features"})
    prompt = board.say("quiz.weights", size=close_up.step.size)
    wrong = [(subtracted, board.say("quiz.subtracts")), (unbiased, board.say("quiz.forgets_bias", value=change[0]))]
    given = [
        vector_given(board, board.notation.a(board.notation.before(k)), before),
        vector_given(board, close_up.sample_name, added(trace, k)),
    ]
    return ask(
        board, f"weights-{k}", prompt, shot, SIDE_TOP, right=right, wrong=wrong, why=why, given=given, step=k - 1
    )
