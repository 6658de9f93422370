"""Slow searches are made once for each dataset."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from linclass_core.data.base import BaseDataset

Data = TypeVar("Data", bound=BaseDataset)
Result = TypeVar("Result")


def once_per_dataset(search: Callable[[Data], Result]) -> Callable[[Data], Result]:
    """All callers get the same result, so none may change it."""

    @wraps(search)
    def remembered(dataset: Data) -> Result:
        if search.__name__ not in dataset.findings:
            dataset.findings[search.__name__] = search(dataset)
        result: Result = dataset.findings[search.__name__]
        return result

    return remembered
