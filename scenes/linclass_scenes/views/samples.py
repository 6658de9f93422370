"""Samples as every picture draws them: blue circles and orange squares, ringed where they are mistakes."""

import numpy as np

from linclass_core.numerics.arrays import Indices, Mask, Matrix, Vector
from linclass_scenes.views.marks import Dots, Label, Marks
from linclass_scenes.words.text import Text, Tone

MOST_RINGS = 120
MOST_COUNTS = 24
CLASSES = ((1, Tone.FIRST), (-1, Tone.SECOND))
"""Each class's label and colour."""


def radius_for(count: int) -> float:
    return float(np.interp(count, [8, 24, 120, 500], [14, 12, 7, 4]))


def class_dots(points: Matrix, labels: Indices, radius: float, name: str = "", opacity: float = 1.0) -> Marks:
    """The circles go on top, so that a point in both classes shows both."""
    return {
        f"{name}class 2": Dots(points[labels < 0], radius, "square", tone=Tone.SECOND, opacity=opacity),
        f"{name}class 1": Dots(points[labels > 0], radius * 0.92, "circle", tone=Tone.FIRST, opacity=opacity),
    }


def mistake_marks(points: Matrix, labels: Indices, wrong: Mask, radius: float) -> Marks:
    """Rings; among many samples, the samples themselves in red."""
    which = wrong.tobytes()
    if len(points) <= MOST_RINGS:
        return {"mistakes": Dots(points[wrong], radius * 1.35 + 4, "ring", which, tone=Tone.MISTAKE)}
    return {
        "mistakes": Dots(points[wrong & (labels > 0)], radius + 0.6, "circle", which, tone=Tone.MISTAKE),
        "mistakes 2": Dots(points[wrong & (labels < 0)], radius + 0.6, "square", which, tone=Tone.MISTAKE),
    }


def count_labels(points: Matrix, counts: dict[int, int]) -> Marks:
    """For places that hold several samples."""
    largest = sorted(counts, key=lambda i: -counts[i])[:MOST_COUNTS]
    return {f"times {i}": Label(points[i], Text.of(f"×{counts[i]}"), 24) for i in largest}


def focus_marks(index: int, point: Vector, label: int, radius: float, name: Text | None) -> Marks:
    """One sample, bright and circled."""
    radius = max(radius, 9.0)
    marks: Marks = {
        f"focus {index}": Dots(point[None], radius, "circle" if label > 0 else "square", tone=Tone.of_class(label)),
        f"focus {index} ring": Dots(point[None], radius + 15, "ring"),
    }
    return marks | ({f"focus {index} name": Label(point, name, 34)} if name else {})
