"""The built-in data sets."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from linclass_core.data.dataset import Dataset
from linclass_core.data.limits import check_size
from linclass_core.data.multi import MultiDataset
from linclass_core.errors import InputError
from linclass_core.numerics.arrays import Vector


@dataclass(frozen=True)
class Builtin:
    about: str
    first: str
    """Class 1's samples, with spaces between them."""
    second: str
    more: tuple[str, ...] = ()
    """Those of any further classes."""

    def load(self) -> Dataset | Any:
        classes = [[sample.split(",") for sample in text.split()] for text in (self.first, self.second, *self.more)]
        samples, counts = np.concatenate(classes).astype(float), [len(each) for each in classes]
        if self.more:
            return MultiDataset(samples, np.repeat(np.arange(len(counts)) + 1, counts))
        return Dataset(samples, np.repeat([1, -1], counts))


def example_points(weights: Vector) -> Dataset:
    """A few round points on each side of a boundary, for weights that come without data."""
    bias, w = weights[:1], weights[1:]
    check_size(0, len(w))
    if not w.any():
        raise InputError(
            "--weights needs a bias and a weight for each feature, and some feature's weight must not be 0."
        )
    normal = w / np.linalg.norm(w)
    foot = -bias * normal / np.linalg.norm(w)
    unit = 10.0 ** np.floor(np.log10(max(float(np.linalg.norm(foot)) / 2, 1.0)))
    along = np.linalg.svd(normal[None])[2][-1] if len(w) > 1 else np.zeros(1)
    places = np.array([(1.5, -2.5), (3, -0.5), (1, 2), (-1, -1.5), (-2.5, 0.5), (-1.5, 2.5)])
    samples = ((foot / unit + places @ np.array([normal, along])) * 10).round() * unit / 10
    return Dataset(samples, np.repeat([1, -1], 3), ("g > 0", "g < 0"))


BUILTIN = {
    "textbook": Builtin(
        "Exercise data from Duda, Hart and Stork, Pattern Classification, chapter 5",
        "0.1,1.1 6.8,7.1 -3.5,-4.1 2,2.7 4.1,2.8 3.1,5 -0.8,-1.3 0.9,1.2 5,6.4 3.9,4",
        "7.1,4.2 -1.4,-4.3 4.5,0 6.3,1.6 4.2,1.9 1.4,-3.2 2.4,-4 2.5,-6.1 8.4,3.7 4.1,-2.2",
    ),
    "line": Builtin("Four samples with one feature, so that weight space is a plane", "-2 -0.5", "1 2.5"),
    "six": Builtin(
        "Six samples with two features, few enough to follow in 3-D", "-2,1 -0.5,1.5 -1,-1", "1,-1.5 2,-1 2,1.5"
    ),
    "li-hang": Builtin("Example 2.1 of Li Hang, Statistical Learning Methods", "3,3 4,3", "1,1"),
    "xor": Builtin("Four corners of a square that no line separates", "0,0 1,1", "0,1 1,0"),
    "overlap": Builtin(
        "Two clouds that overlap",
        "-2.4,1.3 -1.1,2.6 0.9,0.2 -3.2,-0.4 -0.6,0.9 -1.8,-1.2 0.4,2.9 -2.7,2.4 -0.2,-0.9 -1.6,0.4 1.5,1.9 -3.6,1.1",
        "2.3,-1.1 0.6,-2.3 -0.9,-0.2 3.1,0.6 1.4,-0.6 2.2,-2.7 0.3,1.2 3.6,-1.4 -0.8,-2.5 1.9,0.7 0.4,-1.3 2.9,2.1",
    ),
    "parallel": Builtin(
        "Two long parallel clouds of unequal size, on which the means mislead",
        "-5.6,-2.2 -4.9,-1.2 -4.3,-1.9 -3.8,-0.5 -3.3,-1.3 -2.9,-0.2 -2.4,-0.9 -2.1,0.6 -1.6,-0.1 -1.3,0.9"
        " -0.9,-0.3 -0.6,1.5 -0.2,0.7 0.2,1.4 0.6,0.4 0.9,2.2 1.4,1.5 1.8,2.7 2.3,1.9 2.9,3.1 3.4,2.4 4.1,3.6"
        " -1.9,-1.1 1.2,1",
        "-2.2,-2.8 -1.1,-1.6 -0.3,-2.1 0.6,-0.6 1.3,-1.2 2,0.5 2.6,-0.3 3.3,0.1 3.9,1.4 4.7,0.9 5.4,2.1 6.4,1.9",
    ),
    "outliers": Builtin(
        "Separable, but far samples pull the pseudo-inverse line across near ones",
        "-3,2 -2,3.5 -2.5,0.5 -1,2.5 -4,1 -1.5,1.2 -3.5,3.5 -0.5,4 -3.5,-0.5 -4.5,2.5",
        "-1,-1.2 0.5,0.5 1.5,2 0,-1 9,-1.5 10,0.5 11,-3 8,-3.5",
    ),
    "gap": Builtin(
        "Separable, with three samples that hold the widest margin",
        "1,4 5,6 0,5.5 1.5,6.5 3,6.2 -1,4.5 -0.5,7 4,7.5",
        "4,3 3,0.5 5.5,1.5 6.5,3 1.5,-0.5 4.5,0 7.5,1 8,3.5",
    ),
    "ring": Builtin(
        "One class inside the other, which a circle separates",
        "0,0 1,0.5 -0.5,1 -1,-0.5 0.5,-1 0,0.8 -1,0.3",
        "3,0 2.5,1.5 1,2.8 -0.8,3 -2.4,1.8 -3,0.2 -2.5,-1.6 -1,-2.7 0.8,-3 2.3,-2",
    ),
    "middle": Builtin("One feature, with class 1 between two groups of class 2", "-1 0 0.5 1.5", "-3 -2 2.5 3.5"),
    "islands": Builtin(
        "Two islands of class 1 in class 2, for potential functions",
        "-1.8,0.7 -1.4,0 -2.2,0.1 1.6,-0.5 2,0.3 1.3,0.2",
        "0,0.3 -0.2,-1 0.3,1.4 -1.6,-1.4 -3.3,0.9 -1.3,1.8 1.8,1.6 3.2,-0.3 1.3,-1.7 -3.2,-0.8",
    ),
    "three": Builtin(
        "Three classes, which every scheme separates",
        "-3.5,-1.5 -3,0.5 -2,2.5 -3.5,1.5 -4,3.5",
        "1.5,1 1.5,2 3,1.5 3,3 4,2.5",
        ("1.5,-3 1,-2 -0.5,-2 -1,-3 -2.5,-2",),
    ),
}
