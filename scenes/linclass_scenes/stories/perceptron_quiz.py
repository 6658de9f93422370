"""Questions about the perceptron's next update."""

import numpy as np

from linclass_core.numerics.rounding import snap_to_zero
from linclass_scenes.stories.beat import Beat
from linclass_scenes.stories.pacing import Moment
from linclass_scenes.stories.perceptron_screen import Framing
from linclass_scenes.views.shot import Shot
from linclass_scenes.words.numbers import fitting
from linclass_scenes.words.text import Text


def ask_which(framing: Framing, k: int) -> list[Beat]:
    """One rival passes the test. Where the order of testing decides, another fails it but comes later."""
    board, trace, settings = framing.board, framing.trace, framing.trace.settings
    margins, i = trace.steps[k - 1].margins, int(trace.visited[k])
    if i < 0 or not board.telling.quiz:
        return []
    in_turn = settings.order != "random" and k > len(settings.picks)
    passing, failing = np.flatnonzero(margins > settings.margin), np.flatnonzero(margins <= min(settings.margin, 0))
    later = failing[failing != i][: 1 if len(passing) else 2].tolist() if in_turn else []
    rivals = [*later, *passing[np.argsort(margins[passing])][:2].tolist()][:2]
    names = {j: board.say("quiz.sample", i=j + 1) for j in (i, *rivals)}
    moment = Moment.at(trace, k - 1)
    plots = framing.plots(moment, focus={j: Text.of(str(j + 1)) for j in sorted(names)})
    shot = board.shot(plots, board.weights_line(moment.weights, k - 1), counter=framing.screen.counter(k - 1))
    resumes = (int(trace.visited[k - 1]) + 1) % len(margins) + 1 if settings.order == "cyclic" else 1
    prompt = board.say("quiz.which_in_turn" if in_turn else "quiz.which", i=resumes)
    why = board.say("quiz.first_why" if in_turn else "quiz.which_why", i=i + 1, value=margins[i])
    return board.ask(prompt, shot, names[i], [names[j] for j in rivals], why, k - 1)


def ask_weights(framing: Framing, k: int, shot: Shot) -> list[Beat]:
    """The wrong answers subtract the step, or forget the bias."""
    board, (before, after) = framing.board, framing.trace.path[k - 1 : k + 1]
    change = snap_to_zero(after - before, np.abs(after) + np.abs(before))
    answers = after, snap_to_zero(before - change, np.abs(before)), np.append(before[0], after[1:])
    most = fitting(*answers)
    right, *wrong = (board.notation.vector(a, most).text for a in answers)
    old, added = (board.notation.vector(a, most) for a in (before, change))
    why = board.say("quiz.weights_why", old=old, change=added, new=right)
    return board.ask(board.say("quiz.weights"), shot, right, wrong, why, k - 1)
