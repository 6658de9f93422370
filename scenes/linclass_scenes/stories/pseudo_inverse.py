"""The pseudo-inverse: equations in place of inequalities, solved at a stroke."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from linclass_core import Trace
from linclass_core.analysis.examples import rough_guess
from linclass_core.analysis.least_squares import normal_equations, squared_error
from linclass_core.analysis.reruns import with_better_targets
from linclass_core.methods.pseudo_inverse import Options, Step
from linclass_core.numerics.arrays import Vector
from linclass_scenes.stories.board import Board, StoryOptions, Working
from linclass_scenes.stories.endings import FINAL_HOLD, prove_overlap, result_shot, weights_line, with_solution
from linclass_scenes.stories.least_squares import BESIDE, BY_THE_WORKING, POSTS, stand_posts, target_name, tilt_plane
from linclass_scenes.stories.openings import examples, introduce
from linclass_scenes.timeline.beat import Beat, Glide, Motion
from linclass_scenes.views.blend import ease, mix
from linclass_scenes.views.marks import Marks
from linclass_scenes.views.posts import Fit, Posts
from linclass_scenes.views.shot import MAIN, SIDE, Shot
from linclass_scenes.words import formulas, numbers
from linclass_scenes.words.text import Math, Tone

LeastSquaresTrace = Trace[Options, Step]


def pseudo_inverse_story(trace: LeastSquaresTrace, options: StoryOptions) -> Iterator[Beat]:
    board, step = Board("pseudo-inverse", trace, options), trace.steps[0]
    guess = rough_guess(trace.dataset, step.weights, step.target_margins)
    posts = Posts(board.space, step.weights if step.weights[1:].any() else guess, np.array(examples(board)))
    tallest = posts.tallest(step.margins, step.target_margins, trace.dataset.margins(guess))
    fit = Fit(step.weights, step.target_margins, tallest, gaps=True)

    yield from introduce(board, board.say("pseudo_inverse.question"))
    yield stand_posts(board, posts, fit, board.say("posts.targets"))
    rough = replace(fit, weights=guess, gaps=False)
    yield board.beat("plane", board.say("pseudo_inverse.plane"), *tilt_plane(board, posts, rough))
    yield from write_equations(board, posts, rough)
    yield from settle(board, posts, fit, guess)
    yield from solve(board, trace, posts, fit)
    yield from conclude(board, trace, posts, fit)


def write_equations(board: Board, posts: Posts, fit: Fit) -> Iterator[Beat]:
    """Two posts, each an equation. Negating class 2's makes them rows of Ya = b."""
    assert fit.targets is not None
    dataset, notation, targets, pair = board.dataset, board.notation, fit.targets, examples(board)
    lit = np.isin(np.arange(len(dataset)), pair)

    def equation(i: int, sign: int) -> Math:
        row, tone = sign * dataset.augment(dataset.samples[[i]])[0] + 0.0, Tone.of_class(dataset.labels[i])
        shown = notation.vector(row, numbers.fitting(row, room=24)).toned(tone)
        target = numbers.number(sign * dataset.labels[i] * targets[i]).toned(tone)
        return board.math("{}·{a} {} {}", shown, numbers.equals(row), target)

    lines = {"first": equation(pair[0], 1), "second": equation(pair[1], 1), "more": numbers.DOTS_DOWN}
    shot = board.shot({"features": posts.plot(BY_THE_WORKING, replace(fit, lit=lit, turn=-0.08))}, lines)
    yield board.beat("equations", board.say("pseudo_inverse.equations"), Glide(shot, 1.8), linger=0.6)
    lines |= {"second": equation(pair[1], -1), "system": board.math(formulas.EQUATIONS)}
    shot = board.shot({"features": posts.plot(BY_THE_WORKING, replace(fit, lit=lit, turn=0.04))}, lines)
    yield board.beat("negate", board.say("pseudo_inverse.negate"), Glide(shot, 1.8), linger=0.6)


def settle(board: Board, posts: Posts, fit: Fit, guess: Vector) -> Iterator[Beat]:
    assert fit.weights is not None and fit.targets is not None
    best, b = fit.weights, fit.targets
    worst = squared_error(board.dataset, guess, b)

    def shot(weights: Vector, turn: float, named: bool = False) -> Shot:
        value = numbers.steady(squared_error(board.dataset, weights, b), worst)
        lines = {"system": board.math(formulas.SQUARED_ERROR), "value": board.math("≈ {}", value)}
        plot = posts.plot(POSTS, replace(fit, weights=weights, turn=turn, named=named))
        return board.shot({"features": plot}, lines, BESIDE)

    yield board.beat("error", board.say("pseudo_inverse.error"), Glide(shot(guess, 0.12, named=True), 1.8))
    settling = Motion(lambda t: shot(mix(guess, best, ease(t)), 0.12 * (1 - ease(t))), 3.2)
    caption = board.say("pseudo_inverse.settles" if best[1:].any() else "pseudo_inverse.vanishes")
    yield board.beat("settle", caption, settling, shot(best, 0.0, named=True), step=0)


def _normal_equations(board: Board, trace: LeastSquaresTrace) -> Working:
    """In numbers, if they fit."""
    if trace.dataset.dimension > 12:
        return {}
    square, right = normal_equations(board.notation.ordered(trace.dataset.normalized), trace.steps[0].target_margins)
    entries = [[numbers.number(value) for value in row] for row in np.column_stack([square, right])[:6].tolist()]
    if sum(max(len(row[j].plain) for row in entries) + 2 for j in range(len(right) + 1)) > 42:
        return {}
    left = numbers.matrix([row[:-1] for row in entries], 6)
    column = numbers.matrix([row[-1:] for row in entries], 6)
    return {"numbers": board.math("{}{a} {} {}", left, numbers.equals(square, right), column)}


def solve(board: Board, trace: LeastSquaresTrace, posts: Posts, fit: Fit) -> Iterator[Beat]:
    """One formula turns into the next: the gradient, the normal equations, their solution."""
    notation, is_singular = board.notation, trace.details["singular"]

    def shot(lines: Working, turn: float) -> Shot:
        return board.shot({"features": posts.plot(BY_THE_WORKING, replace(fit, turn=turn))}, lines, SIDE)

    system = _normal_equations(board, trace)
    gradient = Glide(
        shot({"words": board.say("pseudo_inverse.slope"), "system": board.math(formulas.GRADIENT)}, -0.06), 1.6
    )
    normal = Glide(shot({"system": board.math(formulas.NORMAL_EQUATIONS), **system}, -0.12), 1.6)
    yield board.beat("gradient", board.say("pseudo_inverse.gradient"), gradient, step=0)
    yield board.beat("normal", board.say("pseudo_inverse.normal"), normal, step=0, linger=0.8)

    lines = {
        "system": board.math(formulas.LEAST_SQUARES if is_singular else f"{formulas.SOLVED} = {formulas.FIT}"),
        "gap": None,
        "result": weights_line(board, board.printed(trace.weights), notation.a()),
    }
    caption = board.say("pseudo_inverse.singular" if is_singular else "pseudo_inverse.solved")
    yield board.beat("solve", caption, Glide(shot(lines, 0.0), 1.8), step=0, linger=0.8)


def conclude(board: Board, trace: LeastSquaresTrace, posts: Posts, fit: Fit) -> Iterator[Beat]:
    count, plot = trace.misclassified, board.space.plot(MAIN, trace.weights)
    if count and trace.separable:
        yield from far_posts(board, trace, posts, fit)
        key, plot = "pseudo_inverse.missed", with_solution(board, plot)
    else:
        key = "pseudo_inverse.overlapping" if count else "pseudo_inverse.separates"
    shot = Glide(result_shot(board, trace, plot=plot), 2.2)
    yield board.beat("answer", board.say(key, count=count), shot, step=0, linger=FINAL_HOLD)
    if not trace.separable and board.options.proves:
        yield prove_overlap(board, trace)


def far_posts(board: Board, trace: LeastSquaresTrace, posts: Posts, fit: Fit) -> Iterator[Beat]:
    step, wide = trace.steps[0], POSTS._replace(x1=BESIDE.x1 - 20)

    furthest = int(posts.shown[step.errors[posts.shown].argmax()])

    def shot(fit: Fit, marks: Marks | None = None) -> Shot:
        names = target_name(board, posts, fit, furthest) if fit.named else {}
        return board.shot({"features": posts.plot(wide, fit).plus(names | (marks or {}))})

    wrong = Glide(board.shot({"features": posts.close_up(wide, replace(fit, lit=step.margins <= 0))}), 2.6)
    yield board.beat("catch", board.say("pseudo_inverse.catch", count=trace.misclassified), wrong)
    far = Glide(shot(replace(fit, lit=step.errors > 0, turn=-0.1)), 2.2)
    yield board.beat("far-posts", board.say("pseudo_inverse.pull"), far, linger=0.5)
    if better := with_better_targets(trace):
        new = better.steps[0]
        tallest = posts.tallest(new.margins, new.target_margins)

        def raised(t: float, named: bool = False) -> Shot:
            weights, targets = mix(step.weights, new.weights, t), mix(step.target_margins, new.target_margins, t)
            now = Fit(weights, targets, tallest, gaps=True, turn=0.2 * t - 0.1, named=named)
            return shot(now, posts.plane_before(step.weights, now))

        moves = Glide(raised(0.0), 0.8), Motion(lambda t: raised(ease(t)), 2.6), raised(1.0, named=True)
        yield board.beat("other-targets", board.say("pseudo_inverse.raise"), *moves, aside=True)
