"""Programs such as students hand in. None uses linclass, and each has its own loop and its own way to print.

A program takes samples, labels ±1, a `show` that formats one number, and `bug`, which switches its one bug on.
It yields a line of output and the weights on that line. With `bug` off it is right, under its own conventions.
"""

import random

import numpy as np

PASSES = 20
ITERATIONS = 300


def cells(values, show, between=" "):
    return between.join(show(value) for value in np.ravel(values))


# Perceptrons


def lists_and_loops(X, labels, show, bug):
    """A CSV with a header and a count. The bug adds class 2's samples as they are."""
    w = [0.0] * (len(X[0]) + 1)
    yield "step," + ",".join(f"w{j}" for j in range(len(w))), None
    yield "0," + cells(w, show, ","), w
    count = 0
    for _ in range(PASSES):
        errors = 0
        for x, label in zip(X.tolist(), labels, strict=True):
            x = [1.0, *x]
            if label * sum(wj * xj for wj, xj in zip(w, x, strict=True)) <= 1e-9:
                sign = 1 if bug else label
                w = [wj + sign * xj for wj, xj in zip(w, x, strict=True)]
                count, errors = count + 1, errors + 1
                yield f"{count}," + cells(w, show, ","), w
        if not errors:
            return


def after_li_hang(X, labels, show, bug):
    """w and b apart, starting again after each correction. The bug forgets b."""
    w, b = np.zeros(X.shape[1]), 0.0
    for k in range(1, 10 * PASSES):
        wrong = [i for i in range(len(X)) if labels[i] * (w @ X[i] + b) <= 1e-9]
        if not wrong:
            yield f"共迭代 {k - 1} 次", None
            return
        w = w + labels[wrong[0]] * X[wrong[0]]
        if not bug:
            b += labels[wrong[0]]
        yield f"第{k}次迭代：误分类点 x{wrong[0] + 1}，w=[{cells(w, show, '，')}]，b={show(b)}", [*w, b]


def after_tou(X, labels, show, bug):
    """A line for every sample presented, with the bias last. The bug negates before it augments."""
    ones = np.ones(len(X))
    Y = np.c_[X * labels[:, None], ones if bug else labels]
    w, k, clean = np.zeros(Y.shape[1]), 1, 0
    yield f"w(1) = ({cells(w, show, ', ')})ᵀ", w
    while clean < len(Y) and k < PASSES * len(Y):
        y = Y[(k - 1) % len(Y)]
        w, clean = (w + y, 0) if w @ y <= 1e-9 else (w, clean + 1)
        k += 1
        yield f"w({k}) = ({cells(w, show, ', ')})ᵀ".replace("-", "−"), w


def misplaced_indent(X, labels, show, bug):
    """Rate 0.5, printed by numpy. The bug has the update outside the `if`."""
    Y = np.hstack([np.ones((len(X), 1)), X]) * labels.reshape(-1, 1)
    a = np.zeros(Y.shape[1])
    for _ in range(PASSES):
        if (Y.dot(a) > 1e-9).all():
            yield "converged", None
            return
        for y in Y:
            if bug or a.dot(y) <= 1e-9:
                a = a + 0.5 * y
                yield f"[{cells(a, show)}]", a


def from_matlab(X, labels, show, bug):
    """Starts at ones, and leaves off the semicolon. The bug loops over 1:N-1."""
    Y = np.column_stack([labels, X * labels[:, None]])
    a = np.ones(Y.shape[1])
    yield "a =\n\n    " + cells(a, show, "\n    ") + "\n", a
    for _ in range(PASSES):
        before = a
        for i in range(len(Y) - 1 if bug else len(Y)):
            if not Y[i] @ a > 1e-9:
                a = a + Y[i]
                yield "a =\n\n    " + cells(a, show, "\n    ") + "\n", a
        if a is before:
            return


def gradient_descent(X, labels, show, bug):
    """The batch rule at rate 0.1, in tabs. The bug goes up the gradient."""
    Y = np.insert(X, 0, 1, axis=1) * labels[:, None]
    a = np.zeros(Y.shape[1])
    for k in range(5 * PASSES):
        yield f"{k}\t" + cells(a, show, "\t"), a
        mistakes = Y[Y @ a <= 1e-9]
        if len(mistakes) == 0:
            return
        gradient = -mistakes.sum(axis=0)
        a = a + 0.1 * gradient if bug else a - 0.1 * gradient


def like_scikit(X, labels, show, bug):
    """Predicts +1 for a score of 0, and moves by the error. The bug makes one pass."""
    weights = np.zeros(1 + X.shape[1])
    for epoch in range(1 if bug else PASSES):
        errors = 0
        for xi, target in zip(X, labels, strict=True):
            update = 0.1 * (target - (1 if xi @ weights[1:] + weights[0] >= -1e-9 else -1))
            if update:
                weights, errors = weights + update * np.append(1, xi), errors + 1
                yield f"epoch {epoch}, weights: array([{cells(weights, show, ', ')}])", weights
        if errors == 0:
            return


def with_a_list_of_mistakes(X, labels, show, bug):
    """Class 2 is positive. The bug finds a pass's mistakes once, and then corrects them all."""
    Y = np.c_[np.ones(len(X)), X] * -labels[:, None]
    w = np.zeros(Y.shape[1])
    yield cells(w, show, ";"), w
    for _ in range(PASSES):
        scores = Y @ w
        if scores.min() > 1e-9:
            return
        for i, y in enumerate(Y):
            if (scores[i] if bug else y @ w) <= 1e-9:
                w = w + y
                yield cells(w, show, ";"), w


def shuffled(X, labels, show, bug):
    """A new order in each pass. The bug updates the bias with the wrong sign."""
    order, chance = list(range(len(X))), random.Random(len(X))
    w, b = np.zeros(X.shape[1]), 0.0
    yield f"bias: {show(b)} weights: {cells(w, show)}", [b, *w]
    for _ in range(PASSES):
        chance.shuffle(order)
        is_clean = True
        for i in order:
            if (X[i] @ w + b) * labels[i] <= 1e-9:
                w, b, is_clean = w + labels[i] * X[i], b - labels[i] if bug else b + labels[i], False
                yield f"bias: {show(b)} weights: {cells(w, show)}", [b, *w]
        if is_clean:
            return


def with_a_threshold(X, labels, show, bug):
    """g = w·x − θ, at rate 0.5. The bug leaves the rate off θ."""
    w, theta = np.zeros(X.shape[1]), 0.0
    yield "| k | " + " | ".join(f"w{j + 1}" for j in range(len(w))) + " | theta |\n|---|---|---|", None
    k = 0
    while k < PASSES * len(X) and (labels * (X @ w - theta)).min() <= 1e-9:
        x, d = X[k % len(X)], labels[k % len(X)]
        if d * (x @ w - theta) <= 1e-9:
            w, theta = w + 0.5 * d * x, theta - (d if bug else 0.5 * d)
        k += 1
        yield f"| {k} | {cells([*w, theta], show, ' | ')} |", [*w, theta]


# Ho-Kashyap


def normalized(X, labels):
    return np.array([[label, *(label * x)] for x, label in zip(X, labels, strict=True)])


def is_stuck(e):
    return e.max() <= 1e-3 * min(1, -e.min())


def straight_from_the_slides(X, labels, show, bug):
    """a and b on one line. The bug adds e itself to b."""
    Y = normalized(X, labels)
    b = np.ones(len(Y))
    for k in range(ITERATIONS):
        a = np.linalg.pinv(Y) @ b
        yield f"k={k} a=[{cells(a, show)}] b=[{cells(b, show)}]", [*a, *b]
        e = Y @ a - b
        if (Y @ a > 1e-9).all() or is_stuck(e):
            return
        b = b + (e if bug else 0.5 * (e + abs(e)))


def by_normal_equations(X, labels, show, bug):
    """Only the weights, bias last, at rate 1. The bug does not negate class 2."""
    Z = np.c_[X, np.ones(len(X))]
    if not bug:
        Z[labels < 0] *= -1
    sharp, b = np.linalg.inv(Z.T @ Z) @ Z.T, np.ones(len(Z))
    for _ in range(ITERATIONS):
        w = sharp @ b
        yield cells(w, show, ", "), w
        e = Z @ w - b
        if abs(e).max() < 1e-3 or is_stuck(e):
            return
        b += e + abs(e)


def by_least_squares(X, labels, show, bug):
    """A table of b and then a. The bug takes the error the wrong way round."""
    Y, b = normalized(X, labels), np.ones(len(X))
    yield " ".join([f"b{i + 1}" for i in range(len(b))] + [f"a{j}" for j in range(Y.shape[1])]), None
    for _ in range(ITERATIONS):
        a = np.linalg.lstsq(Y, b, rcond=None)[0]
        yield cells([*b, *a], show), [*b, *a]
        e = b - Y @ a if bug else Y @ a - b
        if np.abs(e).max() < 1e-3 or is_stuck(e):
            return
        b = b + np.maximum(e, 0)


def in_the_wrong_order(X, labels, show, bug):
    """Lines of their own for a and e. The bug fits a before it raises b."""
    Y, b = normalized(X, labels), np.ones(len(X))
    inverse = np.linalg.pinv(Y)
    a = inverse @ b
    for k in range(ITERATIONS):
        e = Y @ a - b
        yield f"Iteration {k + 1}\n  a = [{cells(a, show)}]\n  e = [{cells(e, show)}]", a
        if abs(e).max() < 1e-3:
            return
        raised = b + 0.8 * (e + abs(e))
        a, b = inverse @ (b if bug else raised), raised


def counts_its_steps(X, labels, show, bug):
    """Bare numbers: k, a and b, from targets of 2. The bug is a limit of 3 steps, left in from a trial."""
    Y, b = normalized(X, labels), np.full(len(X), 2.0)
    for k in range(ITERATIONS):
        a = np.linalg.solve(Y.T @ Y, Y.T @ b)
        yield f"{k}," + cells([*a, *b], show, ","), [*a, *b]
        e = Y @ a - b
        if abs(e).max() < 1e-3 or is_stuck(e) or (bug and k == 3):
            return
        b = b + (e + abs(e)) / 2


def without_the_sum(X, labels, show, bug):
    """The bug raises b by |e| alone."""
    Y, b = normalized(X, labels), np.ones(len(X))
    for k in range(ITERATIONS):
        a = np.linalg.pinv(Y).dot(b)
        yield f"a({k}) = ({cells(a, show, ', ')})", a
        e = Y.dot(a) - b
        if abs(e).max() < 1e-3 or is_stuck(e):
            return
        b = b + 0.5 * (np.abs(e) if bug else e + np.abs(e))


PERCEPTRONS = {
    lists_and_loops: ({"added_unnegated"}, set()),
    after_li_hang: ({"bias_fixed"}, {"bias_last", "order_restart"}),
    after_tou: ({"bias_not_negated"}, {"bias_last"}),
    misplaced_indent: ({"always", "correct_sample"}, {"rate"}),
    from_matlab: ({"skips_last", "overlooked"}, {"start"}),
    gradient_descent: ({"subtracted"}, {"rule_batch", "rate", "rule_mean"}),
    like_scikit: ({"one_pass"}, {"rate", "ties_first"}),
    with_a_list_of_mistakes: ({"stale_test", "always", "correct_sample", "overlooked"}, {"swapped"}),
    shuffled: ({"bias_subtracted"}, {"order_any", "order_worst"}),
    with_a_threshold: ({"bias_without_rate"}, {"bias_last", "threshold", "rate"}),
}
HO_KASHYAPS = {
    straight_from_the_slides: ({"targets_fall"}, {"stop_separated"}),
    by_normal_equations: ({"not_negated"}, {"bias_last", "rate"}),
    by_least_squares: ({"error_reversed"}, set()),
    in_the_wrong_order: ({"stale_targets"}, {"rate"}),
    counts_its_steps: ({"not_close", "not_stuck"}, {"targets"}),
    without_the_sum: ({"absolute_error"}, set()),
}
"""For each program, the causes that describe its bug, and its conventions."""
