"""Where to cut the direction: each rule in turn, and then Bayes."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from linclass_core import Trace
from linclass_core.methods.fisher import Options, Step, digits_of, weights_of
from linclass_core.numerics.arrays import Vector
from linclass_scenes.stories.board import Board, Move, Working
from linclass_scenes.stories.endings import FINAL_HOLD, result_shot
from linclass_scenes.timeline.beat import Beat, Glide
from linclass_scenes.timeline.pacing import between
from linclass_scenes.views.feature_space import line_name
from linclass_scenes.views.marks import Marks, Walls
from linclass_scenes.views.projections import Projections
from linclass_scenes.views.shot import MAIN, SIDE_BOTTOM, SIDE_TOP, Shot
from linclass_scenes.views.table import table
from linclass_scenes.words import formulas, numbers, rules
from linclass_scenes.words.text import Math, Text, Tone

FisherTrace = Trace[Options, Step]


def threshold_lines(board: Board, trace: FisherTrace, rule: str) -> Working:
    notation, details = board.notation, trace.details

    def pair(names: tuple[str, str], values: list[float]) -> dict[str, Math]:
        stated = [rules.stated(board.math(name), value, notation) for name, value in zip(names, values, strict=True)]
        return {"given": board.math("{}  {}", *stated)} if sum(len(each.plain) for each in stated) < 44 else {}

    given = {
        "midpoint": pair(("m̃₁", "m̃₂"), details["projected_means"]),
        "weighted": pair(("N₁", "N₂"), [len(samples) for samples in trace.dataset.by_class]),
        "prior": pair(("P₁", "P₂"), list(trace.settings.priors)),
    }
    if rule not in formulas.THRESHOLDS:
        return {
            "threshold": rules.stated(
                board.math("y₀"), details["thresholds"][rule], notation, digits_of(trace.dataset, details)
            )
        }
    return {"threshold": board.math("y₀ = " + formulas.THRESHOLDS[rule]), **given[rule]}


def choose_threshold(
    board: Board, trace: FisherTrace, view: Projections, flat: Callable[[Vector], Vector]
) -> Iterator[Beat]:
    cuts, errors, dataset = trace.details["thresholds"], trace.details["threshold_errors"], trace.dataset
    names, digits = list(cuts), digits_of(dataset, trace.details)
    cells: list[list[Text]] = [[board.say(f"fisher_table.{name}") for name in ("rule", "cut", "errors")]]
    cells += [
        [board.say(f"fisher_table.{r}"), Text.of(numbers.number(cuts[r], digits).plain), Text.of(f"{errors[r]:,}")]
        for r in names
    ]

    def weights(rule: str) -> Vector:
        return flat(weights_of(trace.details, rule))

    def binned(rule: str) -> Marks:
        line = board.flat.line(weights(rule))
        return view.direction(line[1:]) | view.histograms(line[1:], line)

    def shot(a: Vector, rule: str | None, rows: int, lines: Working, lit: Marks, settled: bool = True) -> Shot:
        plot = board.space.plot(MAIN, a, settled=settled).plus(lit).spotlight(*lit, "boundary", "mistakes")
        grid = table(
            SIDE_TOP,
            cells[: rows + 1],
            (1, 1, 1),
            count=len(cells),
            lit=names.index(rule) + 1 if rule else None,
            size=34,
            header=True,
        )
        return board.shot({"features": plot, "table": grid}, lines, SIDE_BOTTOM)

    def slide(before: str, rule: str, rows: int, lines: Working) -> list[Move]:
        """The bars stay as they were until the boundary rests. The scan first passes over both classes."""
        stops, bars = [weights(before), weights(rule)], binned(before)
        meanwhile: tuple[str | None, int, Working] = rule, rows, lines
        if rule == "scan":
            meanwhile = None, rows - 1, {}
            stops[1:1] = [flat(np.append(-mean, trace.weights[1:])) for mean in trace.details["projected_means"]]
        legs = [
            between(start, end, lambda a: shot(a, *meanwhile, bars, settled=False), 1.4)
            for start, end in pairwise(stops)
            if not np.array_equal(start, end)
        ]
        return [
            *legs[:1],
            *(replace(leg, lead=0.0) for leg in legs[1:]),
            shot(weights(rule), rule, rows, lines, binned(rule)),
        ]

    (first, second), (p1, p2) = dataset.by_class, trace.settings.priors
    keys = {
        "midpoint": "fisher.midpoint",
        "weighted": "fisher.weighted_same" if len(first) == len(second) else "fisher.weighted",
        "prior": "fisher.prior_same" if p1 == p2 else "fisher.prior",
        "scan": "fisher.scan",
    }
    for rows, (before, rule) in enumerate(zip([names[0], *names], names, strict=False), 1):
        moves = slide(before, rule, rows, threshold_lines(board, trace, rule))
        yield board.beat(rule, board.say(keys[rule]), *moves, linger=0.6)
    if "prior" in cuts:
        lines: Working = {
            "words": board.say("fisher.covariance"),
            "threshold": board.math(formulas.COVARIANCE),
            "given": board.math(formulas.BAYES_DIRECTION),
        }
        line, name = board.flat.line(weights("prior")), board.say("panel.bayes")
        bayes = line_name(board.space.plot(MAIN), line, "bayes", name, Tone.TEXT, 0.12)
        bayes["bayes"] = Walls(line[None], 15, dashed=True, opacity=0.5)
        landed = shot(
            weights("prior"),
            "prior",
            len(names),
            lines,
            view.ellipses(shared=True) | view.means() | bayes,
        )
        moves = slide(names[-1], "prior", len(names), lines)
        yield board.beat("bayes", board.say("fisher.bayes"), *moves[:-1], Glide(landed), linger=0.8)
    rule = board.say(f"fisher_table.{trace.settings.threshold}")
    final = result_shot(board, trace, plot=board.space.plot(MAIN, flat(trace.weights)))
    caption = board.say("fisher.answer", rule=rule, count=trace.misclassified)
    yield board.beat("answer", caption, Glide(final, 1.5), step=0, linger=FINAL_HOLD)
