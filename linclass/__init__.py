"""Lecture videos of linear classifiers at work.

trace = linclass.solve("perceptron", [[3, 3], [4, 3], [1, 1]], [1, 1, -1])
linclass.render(trace, "perceptron.mp4")
"""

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
