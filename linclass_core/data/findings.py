"""Slow searches are made once for each dataset."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from linclass_core.data.base import BaseDataset

Data = TypeVar("Data", bound=BaseDataset)
More = ParamSpec("More")
Found = TypeVar("Found")


def once_per_dataset(search: Callable[Concatenate[Data, More], Found]) -> Callable[Concatenate[Data, More], Found]:
    """And for each choice of any further arguments. All callers get the same result, so none may change it."""

    @wraps(search)
    def remembered(dataset: Data, /, *more: More.args, **named: More.kwargs) -> Found:
        key = search.__name__, *more, *named.items()
        if key not in dataset.findings:
            dataset.findings[key] = search(dataset, *more, **named)
        found: Found = dataset.findings[key]
        return found

    return remembered
