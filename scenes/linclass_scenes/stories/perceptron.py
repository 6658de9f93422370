"""The perceptron: test a sample, find a mistake, add it, and watch the weights walk into the region."""

from collections.abc import Iterator

import numpy as np

from linclass_core import Trace
from linclass_core.geometry.region import near_origin
from linclass_scenes.stories import perceptron_dual as dual
from linclass_scenes.stories import perceptron_sums as sums
from linclass_scenes.stories.beat import Beat
from linclass_scenes.stories.board import Board, Telling
from linclass_scenes.stories.common import explain_normalizing, introduce
from linclass_scenes.stories.pacing import Moment, Passage, lapse_keys, pace, swing, time_lapse
from linclass_scenes.stories.perceptron_endings import conclude
from linclass_scenes.stories.perceptron_quiz import ask_weights, ask_which
from linclass_scenes.stories.perceptron_screen import Screen
from linclass_scenes.views.globe import Globe
from linclass_scenes.views.sheet import sheet
from linclass_scenes.views.shot import STAGE, Shot, columns
from linclass_scenes.words.text import Text, formula

SLOW_START = 2


def perceptron_story(trace: Trace, telling: Telling) -> Iterator[Beat]:
    board = Board("perceptron", trace.dataset, telling)
    screen = Screen(board, trace)
    yield from introduce(board, board.say("perceptron.question"))
    yield explain_normalizing(board)
    yield from open_weight_space(screen)
    yield from start(screen)
    remarks = turning_points(trace)
    last = trace.updates if trace.outcome == "converged" else None
    slow = [*range(1, SLOW_START + 1), *remarks, last, telling.dwell]
    for passage in pace(trace.updates, slow, [trace.cycle[1] if trace.cycle else None]):
        if passage.is_slow:
            yield from explain(screen, passage.end, remarks.get(passage.end))
        else:
            yield from hurry(screen, passage)
    yield from conclude(screen)


def open_weight_space(screen: Screen) -> Iterator[Beat]:
    board, trace = screen.board, screen.trace
    left, right = columns(STAGE, 1, 1)
    features = board.space.plot(left)
    if screen.weights:
        plots = {"features": features, "weights": screen.framing([0]).weight_plot(right, named=True)}
        kind = "globe" if isinstance(screen.weights, Globe) else "plane"
        yield board.beat(board.say(f"perceptron.{kind}" + ("" if trace.separable else "_empty")), board.shot(plots))
        i, n = max(int(trace.visited[:2][-1]), 0), board.notation
        wall = screen.framing([0]).wall(screen.weights, plots["weights"], i)
        named = board.space.plot(left, focus={i: n.y(i, trace.dataset.labels[i]).text})
        shot = board.shot({"features": named, "weights": plots["weights"].plus(wall)})
        yield board.beat(board.say("perceptron.wall"), shot, aside=True)
    if trace.settings.dual:
        definition, corner = dual.gram_lines(trace, board.notation)
        plots = {"features": features, "gram": sheet(right, board.say("panel.gram"), [[formula(corner)]], size=40)}
        weights = f"{board.notation.a()} = sum alpha_j thin {board.notation.y('j')}"
        yield board.beat(board.say("perceptron.dual"), board.shot(plots, f"{weights} wide {definition}"), linger=1)


def start(screen: Screen) -> Iterator[Beat]:
    board, trace = screen.board, screen.trace
    a = trace.path[0]
    caption = (
        board.say("perceptron.start", count=trace.dataset.mistakes(a)) if a.any() else board.say("perceptron.zero")
    )
    shot = screen.framing([0, min(1, trace.updates)]).shot(
        Moment.at(trace, 0), board.weights_line(a, 0), sums.rule_line(trace, board.notation)
    )
    yield board.beat(caption, shot, step=0, weights=a)
    if trace.settings.margin:
        yield board.beat(board.say("perceptron.demand", value=trace.settings.margin), shot)
    if trace.settings.pocket:
        yield board.beat(board.say("perceptron.pocket_rule"), shot)
    if not near_origin(trace.dataset) and trace.updates > 100:
        yield board.beat(board.say("perceptron.units"), shot)


def turning_points(trace: Trace) -> dict[int, tuple[str, int]]:
    """Early updates that break another sample, or that fall short, with the sample concerned."""
    found: dict[str, tuple[int, int]] = {}
    for k in range(2, min(trace.updates, 12) + 1) if trace.settings.rule == "single" else ():
        before, after, i = trace.steps[k - 1].margins, trace.steps[k].margins, int(trace.visited[k])
        if after[i] <= trace.settings.margin:
            found.setdefault("short", (k, i))
        elif (broken := (before > 0) & (after <= 0)).any():
            found.setdefault("breaks", (k, int(broken.argmax())))
    return {k: (kind, i) for kind, (k, i) in found.items()}


def explain(screen: Screen, k: int, remark: tuple[str, int] | None) -> Iterator[Beat]:
    """The update that leads to step k."""
    board, trace, n = screen.board, screen.trace, screen.board.notation
    rule, framing = "dual" if trace.settings.dual else trace.settings.rule, screen.framing([k - 1, k])
    used = trace.steps[k].corrected or ()
    sample = None if rule == "batch" else used[0]
    before, after = Moment.at(trace, k - 1), Moment.at(trace, k)
    test, update = sums.test_line(trace, n, k), sums.update_line(trace, n, k)

    yield from ask_which(framing, k)
    tested = framing.shot(before, test, sample=sample)
    yield board.beat(mistake_caption(board, trace, k), tested, step=k - 1, weights=before.weights)
    yield from ask_weights(framing, k, tested)

    first = {"relaxation": sums.size_line, "batch": sums.terms_line}.get(rule, sums.test_line)(trace, n, k)

    def shot(moment: Moment) -> Shot:
        return framing.shot(moment, first, update, sample=sample, moved=True)

    caption = board.say(f"perceptron.add_{rule}" if k == 1 else f"perceptron.again_{rule}", i=used[0] + 1)
    if remark:
        caption = board.say(f"perceptron.{remark[0]}", i=remark[1] + 1)
    elif k == trace.updates and trace.outcome == "converged":
        caption = board.say("perceptron.last_relaxed" if rule == "relaxation" else "perceptron.last")
    yield board.beat(caption, *swing(trace, k, shot), shot(after), step=k, weights=after.weights)
    if k == min(SLOW_START, trace.updates) and trace.settings.rule == "single":
        gain = framing.shot(after, *sums.gain_lines(trace, n, k), sample=sample, moved=True)
        yield board.beat(
            board.say("perceptron.why"), gain, step=k, weights=after.weights, aside=k != board.telling.dwell, linger=0.6
        )


def mistake_caption(board: Board, trace: Trace, k: int) -> Text:
    used = trace.steps[k].corrected or ()
    if trace.settings.rule == "batch":
        trivial = not trace.path[k - 1].any() and not trace.settings.margin
        return board.say("perceptron.all_zero" if trivial else "perceptron.mistakes", count=len(used))
    score = trace.steps[k - 1].margins[used[0]]
    kind = "wrong" if score < 0 else "tie" if score == 0 else "close"
    return board.say(f"perceptron.{kind}", i=used[0] + 1)


def hurry(screen: Screen, passage: Passage) -> Iterator[Beat]:
    board, trace = screen.board, screen.trace
    keys = lapse_keys(passage, jumpy=True)[0]
    framing, largest = screen.framing(keys), np.abs(trace.path[keys]).max(axis=0)

    def shot(moment: Moment) -> Shot:
        counts = None
        if trace.settings.pocket:
            now, kept = trace.mistake_counts[moment.step], screen.pocket_step(moment.step)
            counts = board.say("perceptron.in_pocket", now=now, count=trace.mistake_counts[kept], step=kept)
        return framing.shot(moment, board.readout(moment, largest), counts)

    key = "perceptron.lapse" if trace.separable else "perceptron.wanders"
    if trace.cycle and passage.start >= trace.cycle[1]:
        key = "perceptron.repeats"
    end = Moment.at(trace, passage.end)
    lapse = time_lapse(trace, passage, shot, jumpy=True)
    yield board.beat(board.say(key, count=passage.count), lapse, shot(end), step=passage.end, weights=end.weights)
    if trace.cycle and passage.end == trace.cycle[1]:
        earlier, later = trace.cycle
        same = f"{board.notation.a(later)} = {board.weights_line(end.weights, earlier)}"
        caption = board.say("perceptron.cycle", step=earlier)
        yield board.beat(caption, framing.shot(end, same), step=later, weights=end.weights)
