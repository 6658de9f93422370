"""The widest margin: minimize ½‖w‖² + CΣξ, with every margin at least 1 − ξ and the bias free."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Annotated, Any

import numpy as np

from linclass_core.analysis.separability import is_separable
from linclass_core.data.dataset import Dataset
from linclass_core.errors import InputError
from linclass_core.kernel_options import KernelOptions, check_kernel
from linclass_core.method import Method, Run, Shapes, only
from linclass_core.numerics.arrays import Indices, Vector
from linclass_core.numerics.interior_point import minimize
from linclass_core.numerics.kernels import KERNELS, Kernel, features_of
from linclass_core.numerics.margins import Margin, bias_between, hard_margin, soft_margin
from linclass_core.numerics.rounding import shortened
from linclass_core.options import Cost, choice
from linclass_core.steps import BaseStep

USUAL_COST = 1.0
HARD = 1e6
"""With a kernel, a margin that needs a larger multiplier is too thin to count as separating."""
TOLERANCE = 1e-6
LOOSE_TOLERANCE = 1e-3
"""Enough once the steps have run out. It is the usual one of LIBSVM."""


@dataclass(frozen=True)
class Options(KernelOptions):
    kernel: Annotated[str, choice(("linear", *KERNELS))] = "linear"
    cost: Cost = None
    """C. None is the hard margin."""


class Step(BaseStep):
    """The only one."""


def smo(
    column: Callable[[int], Vector],
    y: Indices,
    C: float,
    alpha: Vector,
    scores: Vector,
    noise: float,
    diagonal: Vector | float = 1.0,
) -> Vector | None:
    """Maximize Σα − ½ΣΣ αᵢαⱼyᵢyⱼKᵢⱼ with 0 ≤ α ≤ C and Σαy = 0, two multipliers at a time.

    `scores` is Σ αⱼyⱼKᵢⱼ for the α to start from, and `diagonal` is Kᵢᵢ. None if the multipliers do not settle.
    """
    alpha, wanted = alpha.copy(), y - scores  # The bias that would put each sample on the margin
    most = 20_000 + 10 * len(y)
    for count in range(most):
        room_up, room_down = np.where(y > 0, C - alpha, alpha), np.where(y > 0, alpha, C - alpha)
        i = int(np.where(room_up > 0, wanted, -np.inf).argmax())
        gaps = np.maximum(wanted[i] - wanted, 0) * (room_down > 0)
        if gaps.max() <= max(TOLERANCE, noise):
            return alpha
        if count == most // 8 and gaps.max() > 1:
            return None  # At this pace, the rest of the steps would not do.
        # Its partner is the sample with which a step gains the most.
        K_i = column(i)
        j = int((gaps**2 / np.maximum(K_i[i] + diagonal - 2 * K_i, 1e-12)).argmax())
        K_j = column(j)
        step = min(gaps[j] / max(K_i[i] + K_j[j] - 2 * K_i[j], 1e-12), room_up[i], room_down[j])
        alpha[i] = (C if y[i] > 0 else 0) if step == room_up[i] else alpha[i] + y[i] * step
        alpha[j] = (0 if y[j] > 0 else C) if step == room_down[j] else alpha[j] - y[j] * step
        wanted -= step * (K_i - K_j)
    return alpha if gaps.max() <= LOOSE_TOLERANCE else None


@lru_cache(maxsize=1)
def _head_start(dataset: Dataset, kernel: Kernel, cost: float) -> Vector:
    """Multipliers for features that stand in for the kernel, after which `smo` has few steps to take, or none."""
    features, left = features_of(kernel, dataset.samples, most=int(np.sqrt(1e9 / len(dataset))))
    Y = dataset.augment(features - features.mean(axis=0)) * dataset.labels[:, None]
    alpha = cost * minimize(Y, np.append(0.0, np.full(features.shape[1], 1 / cost)), cost * left).shares
    # Multipliers that were rounded to a bound leave Σαy slightly off 0; the free ones take that up.
    if (free := (alpha > 0) & (alpha < cost)).any():
        room = np.minimum(alpha, cost - alpha)[free]
        alpha[free] -= np.clip(alpha @ dataset.labels / room.sum(), -1, 1) * room * dataset.labels[free]
    return alpha


@lru_cache(maxsize=1)
def _multipliers(dataset: Dataset, kernel: Kernel, cost: float) -> Vector | None:
    X, y, start = dataset.samples, dataset.labels, _head_start(dataset, kernel, cost)
    diagonal, column = kernel.diagonal(X), lru_cache(maxsize=1000)(partial(kernel.column, X))
    noise = 1e-15 * float(start @ diagonal)
    if noise > 1e-2:
        return None
    alpha = smo(column, y, cost, start, kernel.scores(X, X, np.append(0, start * y)), noise, diagonal)
    return None if alpha is None else shortened(alpha)


def _has_hard_margin(dataset: Dataset, kernel: Kernel) -> bool:
    """The head start may understate the multipliers, so it can only rule one out."""
    if _head_start(dataset, kernel, HARD).max() >= 0.99 * HARD:
        return False
    alpha = _multipliers(dataset, kernel, HARD)
    return alpha is not None and bool(alpha.max() < 0.99 * HARD)


def with_kernel(dataset: Dataset, kernel: Kernel, cost: float) -> Margin:
    """Its weights are the bias and then αᵢyᵢ for each sample."""
    X, y, alpha = dataset.samples, dataset.labels, _multipliers(dataset, kernel, cost)
    if alpha is None:
        remedy = "give" if dataset.inputs.scaling else "use --standardize, or"
        raise InputError(f"The multipliers do not settle with this --kernel; {remedy} a lower --cost.")
    scores = kernel.scores(X, X, np.append(0, alpha * y))
    bias = bias_between(scores, y, alpha, float(shortened(np.array([cost]))[0]))
    return Margin(np.append(shortened(np.array([bias * (abs(bias) > 1e-11)])), alpha * y) + 0.0, alpha)


def without_kernel(dataset: Dataset, cost: float | None) -> Margin:
    """A hard margin is also the soft one for every C that its multipliers stay under."""
    hard = hard_margin(dataset) if is_separable(dataset) else None
    if hard and (cost is None or hard.multipliers.max() <= cost):
        return hard
    if cost is None:
        raise InputError("The features' sizes differ too much to find the widest margin; use --standardize.")
    return soft_margin(dataset, cost)


def _start(dataset: Dataset, options: Options) -> Run[Step]:
    if kernel := options.function:
        margin = with_kernel(dataset, kernel, options.cost or HARD)
        scores = kernel.scores(dataset.samples, dataset.samples, margin.weights)
        length = abs(float(margin.weights[1:] @ scores)) ** 0.5
    else:
        margin = without_kernel(dataset, options.cost)
        length = float(np.linalg.norm(margin.weights[1:]))
    details = {
        "support_vectors": np.flatnonzero(margin.multipliers).tolist(),
        "multipliers": margin.multipliers.tolist(),
        "norm": length,
    }
    return Run(only(Step(margin.weights)), details=lambda *_: details)


def _defaults(dataset: Dataset, given: Mapping[str, Any]) -> dict[str, Any]:
    options = Options(**given)
    check_kernel(options, dataset, given)
    if options.cost is None and (kernel := options.function):
        return {} if _has_hard_margin(dataset, kernel) else {"cost": USUAL_COST}
    return {} if is_separable(dataset) else {"cost": USUAL_COST}


def _details(dataset: Dataset, _: Options) -> Shapes:
    return {"support_vectors": (-1,), "multipliers": (len(dataset),), "norm": ()}


METHOD = Method("svm", Options, Step, _start, _defaults, _details, kernel=lambda options: options.function)
