"""Weights that are given, and learn nothing: one function, or a machine's."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from linclass_core.analysis.examples import example_weights
from linclass_core.data.multi import AnyDataset, MultiDataset
from linclass_core.method import Method, Run, only
from linclass_core.options import BaseOptions, require, rows_of_numbers, weights
from linclass_core.steps import BaseStep


def _given(name: str, value: Any, dataset: AnyDataset) -> tuple[Any, ...]:
    rows = tuple(weights(name, row, dataset) for row in rows_of_numbers(name, value))
    count = len(dataset.classes) if isinstance(dataset, MultiDataset) else 1
    require(len(rows) == count, name, f"is needed once for each function: {count} here, not {len(rows)}")
    return rows if isinstance(dataset, MultiDataset) else rows[0]


@dataclass(frozen=True)
class Options(BaseOptions):
    weights: Annotated[tuple[Any, ...], _given] = ()
    """Bias first. A machine has a row for each class."""


def _start(_: AnyDataset, options: Options) -> Run[BaseStep]:
    return Run(only(BaseStep(np.array(options.weights))))


def _defaults(dataset: AnyDataset, given: Mapping[str, Any]) -> dict[str, Any]:
    """A film that is given no weights shows some that suit the data."""
    return {} if "weights" in given else {"weights": _given("weights", example_weights(dataset), dataset)}


METHOD = Method("discriminant", Options, BaseStep, _start, _defaults)
