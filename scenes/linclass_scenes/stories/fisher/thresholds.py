"""Where to cut the direction: each rule in turn, and then Bayes."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from linclass_core import Trace
from linclass_core.methods.fisher import Options, Step, digits_of, weights_of
from linclass_core.numerics.arrays import Vector
from linclass_scenes.stories.board import Board, Move, Working
from linclass_scenes.stories.endings import FINAL_HOLD, result_shot
from linclass_scenes.timeline.beat import Beat, Glide, Motion
from linclass_scenes.views.blend import ease, mix
from linclass_scenes.views.cuts import Cuts
from linclass_scenes.views.feature_space import line_name
from linclass_scenes.views.marks import Walls
from linclass_scenes.views.projections import Projections
from linclass_scenes.views.shot import MAIN, SIDE_BOTTOM, SIDE_TOP, STAGE, Plot, Shot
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
    board: Board, trace: FisherTrace, view: Projections, flat: Callable[[Vector], Vector], along: Cuts
) -> Iterator[Beat]:
    cuts, errors, dataset = trace.details["thresholds"], trace.details["threshold_errors"], trace.dataset
    names, digits = list(cuts), digits_of(dataset, trace.details)
    cells: list[list[Text]] = [[board.say(f"fisher_table.{name}") for name in ("rule", "cut", "errors")]]
    cells += [
        [board.say(f"fisher_table.{r}"), Text.of(numbers.number(cuts[r], digits).plain), Text.of(f"{errors[r]:,}")]
        for r in names
    ]

    means = trace.details["projected_means"]
    mean_marks = along.means(means, [board.math(name).text for name in ("m̃₁", "m̃₂")])

    def plot_at(threshold: float, rule: str | None, named: int) -> Plot:
        """With the first so many rules' cuts."""
        plot = along.plot(MAIN, threshold).plus(mean_marks)
        for row, each in enumerate(names[:named]):
            plot = plot.plus(along.named(row, board.say(f"fisher_table.{each}"), each == rule))
        return plot

    def shot(plot: Plot, rule: str | None, rows: int, lines: Working) -> Shot:
        lit = names.index(rule) + 1 if rule else None
        grid = table(SIDE_TOP, cells[: rows + 1], (1, 1, 1), count=len(cells), lit=lit, size=34, header=True)
        return board.shot({"features": plot, "table": grid}, lines, SIDE_BOTTOM)

    def slide(before: str, rule: str, named: int, lines: Working) -> list[Move]:
        """From one rule's cut to another's. The scan first passes over both classes, and its row waits for it."""
        stops = [cuts[before], *(means if rule == "scan" else []), cuts[rule]]
        meanwhile: tuple[str | None, int, Working] = rule, max(named, names.index(rule) + 1), lines
        if rule == "scan":
            meanwhile = None, named, {}

        def leg(start: float, end: float) -> Motion:
            return Motion(lambda t: shot(plot_at(mix(start, end, ease(t)), None, named), *meanwhile), 1.4, lead=0.0)

        legs = [leg(start, end) for start, end in pairwise(stops) if start != end]
        return [Glide(legs[0].shot_at(0.0), 0.6), *legs] if legs else []

    bare = along.plot(STAGE, means[0]).plus(mean_marks).without("boundary", "side", "mistakes", "count")
    yield board.beat("along-w", board.say("fisher.along_w"), Glide(board.shot({"features": bare}), 2.6))

    (first, second), (p1, p2) = dataset.by_class, trace.settings.priors
    keys = {
        "midpoint": "fisher.midpoint",
        "weighted": "fisher.weighted_same" if len(first) == len(second) else "fisher.weighted",
        "prior": "fisher.prior_same" if p1 == p2 else "fisher.prior",
        "scan": "fisher.scan",
    }
    for rows, (before, rule) in enumerate(zip([names[0], *names], names, strict=False), 1):
        lines = threshold_lines(board, trace, rule)
        landed = shot(plot_at(cuts[rule], rule, rows), rule, rows, lines)
        yield board.beat(rule, board.say(keys[rule]), *slide(before, rule, rows - 1, lines), landed, linger=0.6)
    if "prior" in cuts:
        lines = {
            "words": board.say("fisher.covariance"),
            "threshold": board.math(formulas.COVARIANCE),
            "given": board.math(formulas.BAYES_DIRECTION),
        }
        prior = flat(weights_of(trace.details, "prior"))
        plot, line = board.space.plot(MAIN, prior), board.flat.line(prior)
        lit = view.ellipses(shared=True) | view.means()
        lit |= line_name(plot, line, "bayes", board.say("panel.bayes"), Tone.TEXT, 0.12)
        lit["bayes"] = Walls(line[None], 15, dashed=True, opacity=0.5)
        landed = shot(plot.plus(lit).spotlight(*lit, "boundary", "mistakes"), "prior", len(names), lines)
        moves = slide(names[-1], "prior", len(names), lines)
        yield board.beat("bayes", board.say("fisher.bayes"), *moves, Glide(landed, 2.2), linger=0.8)
    rule = board.say(f"fisher_table.{trace.settings.threshold}")
    final = result_shot(board, trace, plot=board.space.plot(MAIN, flat(trace.weights)))
    caption = board.say("fisher.answer", rule=rule, count=trace.misclassified)
    yield board.beat("answer", caption, Glide(final, 1.5), step=0, linger=FINAL_HOLD)
