"""Samples as every picture draws them: a colour and a shape for each class, ringed where they are mistakes."""

from dataclasses import replace

import numpy as np

from linclass_core.numerics.arrays import Indices, Mask, Matrix, Vector
from linclass_scenes.views.marks import Dots, Label, Marks, Shape
from linclass_scenes.words.text import Text, Tone, class_number

MOST_RINGS = 120
MOST_COUNTS = 24
CLASSES = ((1, Tone.FIRST), (-1, Tone.SECOND))
"""Each class's label and colour, where there are two."""
SHAPES: tuple[Shape, ...] = (
    "circle",
    "square",
    "triangle",
    "down",
    "plus",
    "cross",
    "star",
    "pentagon",
    "left",
    "right",
)


def radius_for(count: int) -> float:
    return float(np.interp(count, [8, 24, 120, 500], [14, 12, 7, 4]))


def shape_of(label: int) -> Shape:
    return SHAPES[class_number(label) - 1]


def class_dots(points: Matrix, labels: Indices, radius: float, name: str = "", opacity: float = 1.0) -> Marks:
    """The circles go on top, so that a point in both classes shows both."""
    numbers, marks = np.where(labels < 0, 2, labels), Marks()
    for k in range(numbers.max(initial=2), 0, -1):
        size = 0.92 * radius if k == 1 else radius
        marks[f"{name}class {k}"] = Dots(
            points[numbers == k], size, shape_of(k), tone=Tone.of_class(k), opacity=opacity
        )
    return marks


def mistake_marks(points: Matrix, labels: Indices, wrong: Mask, radius: float, most_rings: int = MOST_RINGS) -> Marks:
    """Rings; among many samples, the samples themselves in red."""
    which = wrong.tobytes()
    if len(points) <= most_rings:
        return {"mistakes": Dots(points[wrong], radius * 1.35 + 4, "ring", which, tone=Tone.MISTAKE)}
    red = class_dots(points[wrong], labels[wrong], radius + 0.8, "mistakes ")
    red["mistakes"] = red.pop("mistakes class 1")
    return {name: replace(dots, which=which, tone=Tone.MISTAKE) for name, dots in red.items() if isinstance(dots, Dots)}


def count_labels(points: Matrix, counts: dict[int, int]) -> Marks:
    """For places that hold several samples."""
    largest = sorted(counts, key=lambda i: -counts[i])[:MOST_COUNTS]
    return {f"times {i}": Label(points[i], Text.of(f"×{counts[i]}"), 24) for i in largest}


def focus_marks(index: int, point: Vector, label: int, radius: float, name: Text | None) -> Marks:
    """One sample, bright and circled."""
    radius = max(radius, 9.0)
    marks: Marks = {
        f"focus {index}": Dots(point[None], radius, shape_of(label), tone=Tone.of_class(label)),
        f"focus {index} ring": Dots(point[None], radius + 15, "ring"),
    }
    return marks | ({f"focus {index} name": Label(point, name, 34)} if name else {})
