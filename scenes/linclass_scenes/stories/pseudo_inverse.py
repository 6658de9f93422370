"""The pseudo-inverse: equations in place of inequalities, solved at a stroke."""

from collections.abc import Iterator

import numpy as np

from linclass_core import Dataset, Trace, record
from linclass_core.numerics.arrays import Matrix, Vector
from linclass_core.geometry.region import rough_guess
from linclass_core.geometry.space import unit
from linclass_core.methods.pseudo_inverse import normal_equations, squared_error
from linclass_core.options import random_targets
from linclass_scenes.stories.beat import Beat, Glide
from linclass_scenes.stories.board import Board, Telling
from linclass_scenes.stories.common import FINAL_HOLD, in_file_units, introduce, prove_overlap, show_solution
from linclass_scenes.stories.pacing import between
from linclass_scenes.views.blend import mix
from linclass_scenes.views.charts import Span, span
from linclass_scenes.views.marks import Dots
from linclass_scenes.views.sheet import sheet
from linclass_scenes.views.shot import STAGE, Plot, Plots, Shot, columns, rows
from linclass_scenes.words.numbers import abbreviated, equals, matrix, number, steady, vector
from linclass_scenes.words.text import Math, Text, Tone, formula

FEATURES, RIGHT = columns(STAGE, 1, 1.5)
MARGINS, WORK = rows(RIGHT, 1, 1)
MOST_ROWS = 8


def pseudo_inverse_story(trace: Trace, telling: Telling) -> Iterator[Beat]:
    board = Board("pseudo-inverse", trace.dataset, telling)
    b = trace.settings.target_vector(trace.dataset)
    yield from introduce(board, board.say("pseudo_inverse.question"))
    yield from write_equations(board, b)
    yield from derive(board, trace, b)
    yield from other_targets(board, trace, b)
    yield from conclude(board, trace, b)


def fitted(board: Board, a: Vector, b: Vector, heights: Span, tall: bool, settled: bool = True) -> Plots:
    """The boundary, and the margins against their targets."""
    bars = board.charts.margins(
        RIGHT if tall else MARGINS, board.say("panel.targets"), heights, board.space.margins(a), b
    )
    return {"features": board.space.plot(FEATURES, a, settled=settled), "margins": bars}


def write_equations(board: Board, b: Vector) -> Iterator[Beat]:
    dataset, n = board.dataset, board.notation
    bars = board.charts.margins(RIGHT, board.say("panel.targets_only"), span(2 * b), None, b)
    wish = f"{n.score()} > 0 quad arrow.r.long quad {n.score()} = {n.b()}_i"
    plots = {"features": board.space.plot(FEATURES), "margins": bars}
    yield board.beat(board.say("pseudo_inverse.equations"), board.shot(plots, wish, f"{n.b()} = {vector(b, 7)}"))

    features, signed, negated = columns(STAGE, 0.8, 1, 1, gap=44)
    listed = listed_rows(dataset)

    def system(form: str, count: int) -> Plot:
        signs = dataset.labels if form == "signed" else np.ones(len(dataset))
        lines = [equation_row(board, dataset.normalized * signs[:, None], b * signs, i) for i in listed[:count]]
        width = len(equation_row(board, dataset.normalized, b, 0))
        box, title = signed if form == "signed" else negated, board.say(f"panel.{form}_form")
        return sheet(box, title, lines, [1] * (width - 2) + [0.35, 1], count=len(listed), size=34)

    def shot(first: int, second: int) -> Shot:
        i = listed[(second or first) - 1]
        pointing = {i: Text.of(str(i + 1))} if i is not None and (second or first) < len(listed) else {}
        plots = {"features": board.space.plot(features, focus=pointing), "signed": system("signed", first)}
        return board.shot(
            plots | ({"negated": system("negated", second)} if second else {}),
            f"{n.Y} {n.a()} = {n.b()}" if second else None,
        )

    later = range(2, len(listed) + 1)
    yield board.beat(board.say("pseudo_inverse.signed"), shot(1, 0), *(Glide(shot(k, 0), 0.4) for k in later))
    full = len(listed)
    yield board.beat(
        board.say("pseudo_inverse.negated"), shot(full, 1), *(Glide(shot(full, k), 0.3) for k in later), linger=1
    )


def listed_rows(dataset: Dataset) -> list[int | None]:
    """The samples to write out, some of each class, with None where others are skipped."""
    if len(dataset) <= MOST_ROWS:
        return list(range(len(dataset)))
    chosen = sorted([*np.flatnonzero(dataset.in_first)[:3].tolist(), *np.flatnonzero(~dataset.in_first)[:3].tolist()])
    listed: list[int | None] = []
    for i, following in zip(chosen, [*chosen[1:], len(dataset)], strict=True):
        listed += [i, None] if following > i + 1 else [i]
    return listed[: MOST_ROWS + 1]


def equation_row(board: Board, rows_of_y: Matrix, targets: Vector, i: int | None) -> list[Text | None]:
    """One row of the matrix and its target."""
    values = board.notation.ordered(rows_of_y[i or 0] + 0.0)
    long = max(len(number(value).plain) for value in np.abs(rows_of_y[0]).tolist()) > 6
    cells = [
        *abbreviated([number(value, 3) for value in values.tolist()], 3 if long else 4),
        Math("|", "|"),
        number(targets[i or 0]),
    ]
    if i is None:
        return [None if cell.plain == "|" else formula("dots.v").toned(Tone.MUTED) for cell in cells]
    tone = Tone.of_class(board.dataset.labels[i])
    return [cell.toned(Tone.MUTED if cell.plain == "|" else tone).text for cell in cells]


def derive(board: Board, trace: Trace, b: Vector) -> Iterator[Beat]:
    dataset, n, a = trace.dataset, board.notation, trace.weights
    Y, guess = n.Y, rough_guess(dataset, a, b)
    heights, worst = span(dataset.margins(guess), dataset.margins(a), b), squared_error(dataset.margins(guess), b)
    lines = [
        f"J_s = norm({Y} {n.a()} - {n.b()})^2",
        f"nabla J_s = 2 {Y}^T ({Y} {n.a()} - {n.b()}) = 0",
        f"{Y}^T {Y} {n.a()} = {Y}^T {n.b()}",
    ]

    def shot(weights: Vector, shown: int, *formulas: str, settled: bool = True) -> Shot:
        work = sheet(WORK, None, [[formula(line)] for line in lines[:shown]], count=3, lit=shown - 1, size=40)
        error = f"J_s approx {steady(squared_error(board.space.margins(weights), b), worst, signed=False)}"
        return board.shot(fitted(board, weights, b, heights, False, settled) | {"work": work}, *formulas or [error])

    yield board.beat(board.say("pseudo_inverse.error"), shot(guess, 1))
    settling = between(guess, a, lambda weights, _: shot(weights, 2, settled=False), 2.8)
    yield board.beat(
        board.say("pseudo_inverse.settles" if a[1:].any() else "pseudo_inverse.vanishes"),
        *settling,
        shot(a, 2),
        step=0,
        weights=a,
    )

    gram, right = normal_equations(n.ordered(dataset.normalized), b)
    grids = [matrix([[number(v, 4) for v in row] for row in m.tolist()], 4) for m in (gram, right[:, None])]
    numbers = sheet(
        MARGINS, board.say("panel.normal"), [[formula(f"{grids[0]} {n.a()} {equals(gram, right)} {grids[1]}")]], size=38
    )
    plots = shot(a, 3).plots
    plots = {"features": plots["features"], "work": plots["work"], "numbers": numbers}
    yield board.beat(board.say("pseudo_inverse.normal"), board.shot(plots), step=0, weights=a)
    singular = trace.details["singular"]
    solution = (
        f"{n.a()} = "
        + (not singular) * f"({Y}^T {Y})^(-1) {Y}^T {n.b()} = "
        + f"{Y}^+ {n.b()} {equals(a)} {n.vector(a, 6)}"
    )
    caption = board.say("pseudo_inverse.singular" if singular else "pseudo_inverse.solved")
    yield board.beat(caption, board.shot(plots, solution), step=0, weights=a, linger=0.5)


def retarget(board: Board, trace: Trace, b: Vector, other: Trace, caption: Text, aside: bool) -> Beat:
    """The targets move to those of another run, and the boundary with them."""
    a, n, new = trace.weights, board.notation, other.settings.target_vector(trace.dataset)
    heights = span(b, new, trace.steps[0].margins, other.steps[0].margins)

    def shot(weights: Vector, t: float) -> Shot:
        plots = fitted(board, weights, mix(b, new, t), heights, tall=True, settled=t == 1)
        plots["features"] = plots["features"].plus(board.space.other_line(plots["features"], a, "ghost"))
        return board.shot(plots, f"{n.b()} {equals(new)} {vector(new, 7, 3)}", board.weights_line(other.weights))

    return board.beat(caption, *between(a, other.weights, shot, 2.0), shot(other.weights, 1.0), aside=aside)


def other_targets(board: Board, trace: Trace, b: Vector) -> Iterator[Beat]:
    """Of a few random draws, the one that moves the boundary most."""
    draws = [
        record("pseudo-inverse", trace.dataset, targets=random_targets(len(b), trace.settings.seed ^ k))
        for k in range(1, 9 if len(b) < 1000 else 2)
    ]
    other = min(draws, key=lambda run: float(unit(run.steps[0].margins) @ unit(trace.steps[0].margins)))
    yield retarget(board, trace, b, other, board.say("pseudo_inverse.random"), aside=True)


def conclude(board: Board, trace: Trace, b: Vector) -> Iterator[Beat]:
    a, margins, count = trace.weights, trace.steps[0].margins, trace.misclassified
    plots = fitted(board, a, b, span(margins, b), tall=True)
    lines = board.weights_line(a), in_file_units(board, trace)
    if not count:
        yield board.beat(
            board.say("pseudo_inverse.separates"), board.shot(plots, *lines), step=0, weights=a, linger=FINAL_HOLD
        )
        return
    if not trace.separable:
        yield board.beat(
            board.say("pseudo_inverse.overlapping", count=count), board.shot(plots, *lines), step=0, weights=a
        )
        if board.telling.proves:
            yield prove_overlap(board, run=trace)
        return
    plots["features"] = show_solution(board, plots["features"])
    yield board.beat(board.say("pseudo_inverse.catch", count=count), board.shot(plots, *lines), step=0, weights=a)
    far = np.argsort(-(margins - b))[: min(int((margins - b > 0.1 * max((margins - b).max(), 0)).sum()), 8)]
    rings = Dots(board.space.points(a)[far], board.space.radius + 14, "ring")
    yield board.beat(
        board.say("pseudo_inverse.pull"),
        board.shot(plots | {"features": plots["features"].plus({"far": rings})}, *lines),
    )
    better = record("ho-kashyap", trace.dataset, targets=b, stop="separated", max_steps=500)
    if better.outcome == "converged":
        other = record("pseudo-inverse", trace.dataset, targets=better.steps[-1].target_margins)
        yield retarget(board, trace, b, other, board.say("pseudo_inverse.raise"), aside=True)
    yield board.beat(
        board.say("pseudo_inverse.answer"), board.shot(plots, *lines), step=0, weights=a, linger=FINAL_HOLD
    )
