"""Where to cut the direction: each rule in turn, and then Bayes."""

from collections.abc import Callable, Iterator
from functools import partial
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


class Thresholds:
    def __init__(self, board: Board, trace: FisherTrace, along: Cuts) -> None:
        self.board, self.trace, self._along, details = board, trace, along, trace.details
        self._cuts, self._rules = details["thresholds"], list(details["thresholds"])
        self._means = along.means(details["projected_means"], [board.math(name).text for name in ("m̃₁", "m̃₂")])
        digits = digits_of(trace.dataset, details)
        self._cells = [[board.say(f"fisher_table.{name}") for name in ("rule", "cut", "errors")]]
        for rule, cut in self._cuts.items():
            values = numbers.number(cut, digits).plain, f"{details['threshold_errors'][rule]:,}"
            self._cells.append([board.say(f"fisher_table.{rule}"), *map(Text.of, values)])

    def _plot(self, threshold: float, named: int, lit: str | None = None) -> Plot:
        """With the first so many rules' cuts."""
        plot = self._along.plot(MAIN, threshold).plus(self._means)
        for row, rule in enumerate(self._rules[:named]):
            plot = plot.plus(self._along.named(row, self.board.say(f"fisher_table.{rule}"), rule == lit))
        return plot

    def _shot(self, plot: Plot, rule: str | None, rows: int, lines: Working) -> Shot:
        lit, count = self._rules.index(rule) + 1 if rule else None, len(self._cells)
        grid = table(SIDE_TOP, self._cells[: rows + 1], (1, 1, 1), count=count, lit=lit, size=34, header=True)
        return self.board.shot({"features": plot, "table": grid}, lines, SIDE_BOTTOM)

    def _turn(self, shot: Callable[[Plot], Shot], back: bool = False) -> list[Move]:
        """Between feature space and the view along w. No boundary goes along, since it would stray in between."""

        def turned(t: float) -> Shot:
            return shot(self._along.turning(MAIN, 1 - ease(t) if back else ease(t)))

        return [Glide(turned(0.0), 0.85), Motion(turned, 1.6, lead=0.0)]

    def _alone(self, plot: Plot) -> Shot:
        return self.board.shot({"features": plot})

    def _slide(self, row: int, lines: Working) -> list[Move]:
        """To this row's cut from the last. The scan first passes over both classes, and its row waits for it."""
        before, rule = self._rules[max(row - 1, 0)], self._rules[row]
        stops = [self._cuts[before], self._cuts[rule]]
        meanwhile: tuple[str | None, int, Working] = rule, row + 1, lines
        if rule == "scan":
            stops = [self._cuts[before], *self.trace.details["projected_means"], self._cuts[rule]]
            meanwhile = None, row, {}

        def leg(start: float, end: float) -> Motion:
            return Motion(lambda t: self._shot(self._plot(mix(start, end, ease(t)), row), *meanwhile), 1.4, lead=0.0)

        legs = [leg(start, end) for start, end in pairwise(stops) if start != end]
        return [Glide(legs[0].shot_at(0.0), 0.6), *legs] if legs else []

    def in_turn(self) -> Iterator[Beat]:
        board, trace = self.board, self.trace
        bare = self._along.plot(STAGE, None).plus(self._means)
        yield board.beat(
            "along-w", board.say("fisher.along_w"), *self._turn(self._alone), Glide(self._alone(bare), 1.6)
        )

        (first, second), (p1, p2) = trace.dataset.by_class, trace.settings.priors
        keys = {
            "midpoint": "fisher.midpoint",
            "weighted": "fisher.weighted_same" if len(first) == len(second) else "fisher.weighted",
            "prior": "fisher.prior_same" if p1 == p2 else "fisher.prior",
            "scan": "fisher.scan",
        }
        for row, (rule, cut) in enumerate(self._cuts.items()):
            lines = threshold_lines(board, trace, rule)
            landed = self._shot(self._plot(cut, row + 1, rule), rule, row + 1, lines)
            yield board.beat(rule, board.say(keys[rule]), *self._slide(row, lines), landed, linger=0.6)

    def bayes(self, view: Projections, prior: Vector) -> Beat:
        """`prior` is the weights of that threshold, in the plane of the picture."""
        board = self.board
        lines: Working = {
            "words": board.say("fisher.covariance"),
            "threshold": board.math(formulas.COVARIANCE),
            "given": board.math(formulas.BAYES_DIRECTION),
        }
        plot, line = board.space.plot(MAIN, prior), board.flat.line(prior)
        lit = view.ellipses(shared=True) | view.means()
        lit |= line_name(plot, line, "bayes", board.say("panel.bayes"), Tone.TEXT, 0.12)
        lit["bayes"] = Walls(line[None], 15, dashed=True, opacity=0.5)
        shot = partial(self._shot, rule="prior", rows=len(self._rules), lines=lines)
        landed = Glide(shot(plot.plus(lit).spotlight(*lit, "boundary", "mistakes")), 1.2)
        return board.beat("bayes", board.say("fisher.bayes"), *self._turn(shot, back=True), landed, linger=1.2)

    def ending(self, view: Projections, flat: Callable[[Vector], Vector]) -> Iterator[Beat]:
        """`flat` takes weights to the plane of the picture."""
        board, trace, moves = self.board, self.trace, []
        if "prior" in self._cuts:
            yield self.bayes(view, flat(weights_of(trace.details, "prior")))
        else:
            moves = self._turn(self._alone, back=True)
        rule = board.say(f"fisher_table.{trace.settings.threshold}")
        final = result_shot(board, trace, plot=board.space.plot(MAIN, flat(trace.weights)))
        caption = board.say("fisher.answer", rule=rule, count=trace.misclassified)
        yield board.beat("answer", caption, *moves, Glide(final, 1.5), step=0, linger=FINAL_HOLD)
