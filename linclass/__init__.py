"""Lecture videos of linear classifiers at work.

trace = linclass.solve("perceptron", [[3, 3], [4, 3], [1, 1]], [1, 1, -1])
linclass.render(trace, "perceptron.mp4")
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from linclass.api import exercise, lecture, load, load_trace, plan, render, solve
    from linclass.builtin_csv import dataset_csv
    from linclass.marking import verify
    from linclass.results import PlanWarning, Rendered
    from linclass.sources import LeftOutWarning
    from linclass_core import Dataset, InputError, Trace

__all__ = [
    "Dataset",
    "InputError",
    "LeftOutWarning",
    "PlanWarning",
    "Rendered",
    "Trace",
    "dataset_csv",
    "exercise",
    "lecture",
    "load",
    "load_trace",
    "plan",
    "render",
    "solve",
    "verify",
]
_HOMES = {
    **dict.fromkeys(("Dataset", "InputError", "Trace"), "linclass_core"),
    **dict.fromkeys(("PlanWarning", "Rendered"), "linclass.results"),
    "LeftOutWarning": "linclass.sources",
    "dataset_csv": "linclass.builtin_csv",
    "verify": "linclass.marking",
}


def __getattr__(name: str) -> object:
    """Each name is imported when it is first used, so that a command loads only what it needs."""
    if name not in __all__:
        raise AttributeError(f"module 'linclass' has no attribute {name!r}")
    return getattr(import_module(_HOMES.get(name, "linclass.api")), name)


def __dir__() -> list[str]:
    return __all__
