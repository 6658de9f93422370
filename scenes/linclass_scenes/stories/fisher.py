"""Fisher: turn a direction until the classes' shadows on it lie furthest apart for their spread."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from linclass_core import Trace
from linclass_core.numerics.arrays import Vector
from linclass_core.geometry.projection import evenly_scaled, flatten
from linclass_core.methods.fisher import Statistics, bayes_weights
from linclass_scenes.stories.beat import Beat, Motion
from linclass_scenes.stories.board import Board, Telling
from linclass_scenes.stories.common import FINAL_HOLD, SOLO, in_file_units, introduce
from linclass_scenes.stories.pacing import between
from linclass_scenes.views.blend import ease, mix
from linclass_scenes.views.marks import Marks
from linclass_scenes.views.projections import Projections, heading_of, projection_ticks
from linclass_scenes.views.sheet import sheet
from linclass_scenes.views.shot import STAGE, Plots, Shot, columns, rows
from linclass_scenes.words.numbers import equals, fitting, matrix, number, rounded, steady, vector
from linclass_scenes.words.text import Text, Tone, formula, toned

FEATURES, _RIGHT = columns(STAGE, 1.2, 1)
HISTOGRAMS, LOWER = rows(_RIGHT, 1, 1.25, gap=70)
W, M1, M2 = toned("w", Tone.WEIGHTS), toned("m_1", Tone.FIRST), toned("m_2", Tone.SECOND)
T1, T2 = toned("tilde(m)_1", Tone.FIRST), toned("tilde(m)_2", Tone.SECOND)
CRITERION = f"J({W}) = ({W}^T ({M1} - {M2}))^2 slash ({W}^T S_w {W})"
SCATTER = "S_w = S_1 + S_2 wide S_i = sum_(x in omega_i) (x - m_i) (x - m_i)^T"
RULES = {
    "midpoint": f"({T1} + {T2}) slash 2",
    "weighted": f"(N_1 {T1} + N_2 {T2}) slash (N_1 + N_2)",
    "prior": f"({T1} + {T2}) slash 2 - ln(P_1 slash P_2) slash (N_1 + N_2 - 2)",
}


def fisher_story(trace: Trace, telling: Telling) -> Iterator[Beat]:
    dataset = trace.dataset
    board = Board("fisher", dataset, telling)
    # Right angles must look right, so the picture is a plane on one scale, which holds the best direction.
    flat = flatten(dataset, trace.weights, standardize=not evenly_scaled(dataset.samples))
    board.draw_flat(flat)
    view = Projections(board.space)
    yield from introduce(board, board.say("fisher.question"))
    if dataset.dimension > 2:
        yield board.beat(
            board.say("fisher.plane", count=dataset.dimension), board.shot({"features": board.space.plot(SOLO)})
        )
    if dataset.dimension > 1:
        yield from find_direction(board, view, flat.weights(trace.weights)[1:], trace.details["singular"])
    yield show_numbers(board, trace, view)
    yield from choose_threshold(board, trace, view, flat.weights)


def find_direction(board: Board, view: Projections, best: Vector, singular: bool) -> Iterator[Beat]:
    peak, difference = float(np.arctan2(best[1], best[0])), view.statistics.difference
    by_means = peak + float(np.angle(complex(*difference) / complex(*best)))
    start = (peak + by_means) / 2 - np.pi / 2
    sweep = np.union1d(np.linspace(start, start + np.pi, 181), peak + np.linspace(-0.03, 0.03, 21))
    top, base = view.criterion_at(peak), board.space.plot(FEATURES)
    names = {by_means: formula(f"{M1} - {M2}"), peak: formula(f"S_w^(-1) ({M1} - {M2})" if not singular else W)}

    def shot(angle: float, reached: float | None, extra: Marks, named: int = 0) -> Shot:
        plots = {
            "features": view.dropped(base, angle).plus(extra),
            "histograms": view.histograms(_RIGHT if reached is None else HISTOGRAMS, heading_of(angle)),
        }
        if reached is None:
            return board.shot(plots, f"y = {W}^T x")
        plots["criterion"] = view.criterion(LOWER, sweep, reached, angle, dict(list(names.items())[:named]))
        value = view.criterion_at(angle)
        return board.shot(
            plots, f"{CRITERION} approx {steady(value, top, signed=False) if np.isfinite(value) else rounded(value)}"
        )

    def dropping(t: float) -> Shot:
        return board.shot({"features": view.dropped(board.space.plot(SOLO), start, ease(t))}, f"y = {W}^T x")

    def turning(first: float, last: float, extra: Marks, named: int, seconds: float) -> Motion:
        return Motion(lambda t: shot(mix(first, last, ease(t)), sweep[-1], extra, named), seconds)

    yield board.beat(board.say("fisher.drop"), Motion(dropping, 1.6))
    yield board.beat(board.say("fisher.histograms"), shot(start, None, {}))
    spread = view.means() | view.ellipses()
    yield board.beat(board.say("fisher.scatter"), replace(shot(start, None, spread), formulas=(formula(SCATTER),)))
    yield board.beat(board.say("fisher.criterion"), shot(start, start, {}), linger=0.6)
    yield board.beat(board.say("fisher.sweep"), Motion(lambda t: shot(start + t * np.pi, start + t * np.pi, {}), 6.0))
    means, end = view.means(), sweep[-1]
    yield board.beat(board.say("fisher.means"), turning(end, by_means, means, 0, 1.8), shot(by_means, end, means, 1))
    if view.criterion_at(by_means) > 0.97 * top or abs(peak - by_means) < 0.01:
        yield board.beat(board.say("fisher.means_suffice"), shot(peak, end, spread, 1), linger=0.5)
        return
    yield board.beat(board.say("fisher.ellipses"), shot(by_means, end, spread, 1))
    caption = board.say("fisher.turn_singular" if singular else "fisher.turn")
    yield board.beat(caption, turning(by_means, peak, spread, 1, 2.6), shot(peak, end, spread, 2), linger=0.6)


def show_numbers(board: Board, trace: Trace, view: Projections) -> Beat:
    statistics, w, singular = Statistics.of(trace.dataset), trace.weights[1:], trace.details["singular"]
    means, within = statistics.means, statistics.within
    scatter = matrix([[number(v) for v in row] for row in within.tolist()], 3)
    lines = [
        f"{name} {equals(mean)} {vector(mean, fitting(*means, room=76) if len(mean) < 6 else 3)}"
        for name, mean in zip((M1, M2), means, strict=True)
    ]
    plots = {
        "features": board.space.plot(FEATURES).plus(view.means() | view.ellipses()),
        "means": sheet(HISTOGRAMS, board.say("panel.means"), [[formula(line)] for line in lines], size=36),
        "scatter": sheet(
            LOWER, board.say("panel.scatter"), [[formula(f"S_w = S_1 + S_2 {equals(within)} {scatter}")]], size=36
        ),
    }
    solved = f"{W} " + (not singular) * f"= S_w^(-1) ({M1} - {M2}) " + f"{equals(w)} {vector(w, 6)}"
    key = "singular" if singular else "one_feature" if trace.dataset.dimension == 1 else "numbers"
    return board.beat(board.say(f"fisher.{key}"), board.shot(plots, solved), linger=1.2)


def choose_threshold(
    board: Board, trace: Trace, view: Projections, carry: Callable[[Vector], Vector]
) -> Iterator[Beat]:
    cuts, errors, w = trace.details["thresholds"], trace.details["threshold_errors"], trace.weights[1:]
    rules, priors = list(cuts), trace.settings.priors
    table: list[list[Text]] = [[board.say(f"fisher_table.{name}") for name in ("rule", "cut", "errors")]]
    table += [
        [board.say(f"fisher_table.{rule}"), number(cuts[rule]).text, Text.of(f"{errors[rule]:,}")] for rule in rules
    ]

    scale = projection_ticks(trace.dataset.samples @ w, HISTOGRAMS)

    def plots(weights: Vector, rule: str, count: int, settled: bool = True) -> Plots:
        return {
            "features": board.space.plot(FEATURES, weights, settled=settled),
            "histograms": view.histograms(HISTOGRAMS, weights[1:], -weights[0]).plus(scale),
            "table": sheet(
                LOWER, None, table[: count + 1], (1, 1, 1), count=len(table), lit=rules.index(rule) + 1, header=True
            ),
        }

    def line(rule: str) -> Vector:
        return carry(np.append(-cuts[rule], w))

    def move(before: str, rule: str, count: int, *formulas: str | None) -> list[Motion | Shot]:
        sliding = between(
            line(before), line(rule), lambda a, _: board.shot(plots(a, rule, count, False), *formulas), 0.8
        )
        return [*sliding * (cuts[before] != cuts[rule]), board.shot(plots(line(rule), rule, count), *formulas)]

    m1, m2 = trace.details["projected_means"]
    n1, n2 = (len(samples) for samples in trace.dataset.by_class)
    given = {
        "midpoint": f"{T1} = {W}^T {M1} {equals(m1)} {number(m1)} wide {T2} = {W}^T {M2} {equals(m2)} {number(m2)}",
        "weighted": f"N_1 = {n1} wide N_2 = {n2}",
        "prior": f"P_1 {equals(priors[0])} {number(priors[0], 3)} wide P_2 {equals(priors[1])} {number(priors[1], 3)}",
    }
    for count, (before, rule) in enumerate(zip([rules[0], *rules], rules, strict=False), 1):
        same = rule in ("weighted", "prior") and (n1 == n2 if rule == "weighted" else priors[0] == priors[1])
        value = f"y_0 {'= ' + RULES[rule] if rule in RULES else ''} {equals(cuts[rule])} {number(cuts[rule])}"
        yield board.beat(
            board.say(f"fisher.{rule}" + "_same" * same), *move(before, rule, count, value, given.get(rule))
        )
    last = rules[-1]
    if "prior" in cuts:
        settled, last = plots(line("prior"), "prior", len(rules)), "prior"
        bayes = carry(bayes_weights(trace.dataset, priors))
        marks = view.ellipses(shared=True) | board.space.other_line(
            settled["features"], bayes, "bayes", board.say("panel.bayes"), Tone.TEXT, width=15.0
        )
        agreed = f"Sigma^(-1) ({M1} - {M2}) = (N - 2) thin {W} wide Sigma = S_w slash (N - 2)"
        landed = board.shot(settled | {"features": settled["features"].plus(marks)}, agreed)
        yield board.beat(board.say("fisher.bayes"), *move(rules[-1], "prior", len(rules), agreed), landed, linger=0.8)
    rule = trace.settings.threshold
    caption = board.say("fisher.answer", rule=board.say(f"fisher_table.{rule}"), count=trace.misclassified)
    decision = (
        f"{W}^T x > y_0 quad arrow.r.double quad {board.say('fisher.first').in_math} wide"
        f" {W} {equals(w)} {vector(w, 4)}, quad y_0 {equals(cuts[rule])} {number(cuts[rule])}"
    )
    moves = move(last, rule, len(rules), decision, in_file_units(board, trace))
    yield board.beat(caption, *moves, step=0, weights=trace.weights, linger=FINAL_HOLD)
