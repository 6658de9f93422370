"""A result's functions written out: linear ones, and sums of kernels."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from linclass.solutions.writer import Writer
from linclass_core import Dataset, KernelTrace, MachineTrace, Recorded, SchemeTrace
from linclass_core.analysis.expansion import expanded, monomials
from linclass_core.data.limits import MAX_VALUE
from linclass_core.numerics.arrays import Indices, Vector
from linclass_core.numerics.kernels import Kernel
from linclass_core.scheme_trace import TwoClassTrace
from linclass_scenes.words import numbers
from linclass_scenes.words.notation import sample_symbol, symbol
from linclass_scenes.words.text import Math
from linclass_scenes.words.weights import PrintedWeights


def function_names(trace: Recorded, write: Writer) -> list[Math]:
    if isinstance(trace, SchemeTrace):
        return [write.notation.g_of(*contest) for contest in trace.contests]
    if isinstance(trace, MachineTrace):
        return [write.notation.g_of(label) for label in trace.dataset.class_labels]
    return [symbol("g")]


def functions(trace: Recorded, write: Writer) -> list[Math]:
    """g(x) = … for each."""
    names = function_names(trace, write)
    if isinstance(trace, MachineTrace):
        rows = PrintedWeights.rows(trace.dataset, trace.weights, write.notation)
        return [row.function(name) for row, name in zip(rows, names, strict=True)]
    if not isinstance(trace, SchemeTrace):
        return [function_of(trace, names[0], write)]
    return [
        function_of(part, name, write, trace.dataset.rows_of(*contest))
        for part, name, contest in zip(trace.parts, names, trace.contests, strict=True)
    ]


def function_of(trace: TwoClassTrace, name: Math, write: Writer, samples: Indices | None = None) -> Math:
    """`samples` tell where those of a part stand in the whole data."""
    if not isinstance(trace, KernelTrace):
        return PrintedWeights.of(trace.dataset, trace.weights, write.notation).function(name)
    if polynomial := as_polynomial(trace, trace.weights, write):
        return polynomial.function(name)
    return write.math("{}(x) {} {}", name, numbers.equals(trace.weights), kernel_sum(trace.weights, write, samples))


def signed_sum(terms: Iterable[tuple[float, Math | None]], write: Writer) -> Math:
    """2a − b + 3, from each term's coefficient and name. A long sum has dots for its middle."""
    used = [(value, name) for value, name in terms if value]
    written: list[Math] = []
    for value, name in used:
        size = numbers.number(abs(value))
        term = (
            size
            if name is None
            else name
            if size.plain == "1"
            else write.math("{} {}" if "×" in size.plain else "{}{}", size, name)
        )
        sign = ("+ {}" if value > 0 else "− {}") if written else ("{}" if value > 0 else "−{}")
        written.append(write.math(sign, term))
    if len(written) > write.most_entries:
        written[write.most_entries - 3 : -2] = [write.math("+ {}", numbers.DOTS)]
    return numbers.separated(written or [numbers.number(0)], " ", " ")


def kernel_at(sample: int, write: Writer) -> Math:
    return write.math("K(x, {})", sample_symbol(sample))


def kernel_sum(weights: Vector, write: Writer, samples: Indices | None = None) -> Math:
    """K(x, x₁) − 2K(x, x₃) + b. `samples` are those that the weights go with, if not all."""
    used = np.flatnonzero(weights[1:])
    if len(used) > write.most_entries:
        used = np.append(used[: write.most_entries], used[-2:])
    terms = [(weights[i + 1], kernel_at(i if samples is None else int(samples[i]), write)) for i in used.tolist()]
    return signed_sum([*terms, (weights[0], None)], write)


def as_polynomial(trace: KernelTrace, weights: Vector, write: Writer) -> PrintedWeights | None:
    """A sum of kernels multiplied out, where that is short."""
    mapped = _in_monomials(trace.dataset, trace.kernel)
    if mapped is None or mapped.feature_map is None:
        return None
    coefficients = expanded(trace.kernel, mapped.feature_map, trace.dataset.samples, weights)
    return PrintedWeights.of(mapped, coefficients, write.notation)


@lru_cache(maxsize=1)
def _in_monomials(dataset: Dataset, kernel: Kernel) -> Dataset | None:
    terms = monomials(kernel, dataset.dimension)
    if terms is None:
        return None
    sizes, degree = np.abs(dataset.samples).max(axis=0), len(terms.terms[-1][0])
    if degree * np.abs(np.log10(sizes[sizes > 0])).max(initial=0) >= np.log10(MAX_VALUE) - 5:
        return None
    return Dataset(dataset.samples, dataset.labels).mapped(terms)
