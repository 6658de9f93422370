"""Slow searches are made once for each dataset or run."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar


class KeepsFindings:
    @cached_property
    def findings(self) -> dict[object, Any]:
        """What slow searches have found out about it. These travel with it to other processes."""
        return {}


Owner = TypeVar("Owner", bound=KeepsFindings)
More = ParamSpec("More")
Found = TypeVar("Found")


def found_once(search: Callable[Concatenate[Owner, More], Found]) -> Callable[Concatenate[Owner, More], Found]:
    """For each owner and each choice of further arguments. All callers share the result, so none may change it."""

    @wraps(search)
    def remembered(owner: Owner, /, *more: More.args, **named: More.kwargs) -> Found:
        key = search.__name__, *more, *named.items()
        if key not in owner.findings:
            owner.findings[key] = search(owner, *more, **named)
        found: Found = owner.findings[key]
        return found

    return remembered
