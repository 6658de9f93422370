"""A mapped classifier as one surface and one plane: the products make a height, and the rest of g(x) cuts it."""

from dataclasses import dataclass

import numpy as np

from linclass_core.data.dataset import Dataset
from linclass_core.geometry.plane import Rectangle, circle
from linclass_core.numerics.arrays import Matrix, Vector


@dataclass(frozen=True, eq=False)
class Lifting:
    """g(x) = flat·(1, x) + rise·height(x)"""

    dataset: Dataset
    mixture: Vector
    """The weight of each mapped feature in the height. A lone product has 1."""
    flat: Vector
    rise: float

    @classmethod
    def of(cls, dataset: Dataset, weights: Vector) -> "Lifting":
        assert dataset.feature_map
        flat, mixture = np.append(weights[0], np.zeros(dataset.inputs.dimension)), np.zeros(dataset.dimension)
        is_product = np.array([len(term[0]) > 1 for term in dataset.feature_map.terms])
        for j, term in enumerate(dataset.feature_map.terms):
            if is_product[j]:
                mixture[j] = weights[j + 1]
            else:
                flat[term[0][0] + 1] = weights[j + 1]
        rise = float(mixture[np.abs(mixture).argmax()])
        return cls(dataset, mixture / rise if rise else is_product / is_product.sum(), flat, rise)

    def heights(self, features: Matrix) -> Vector:
        return np.asarray(features @ self.mixture)


def mesh(floor: Rectangle, lines: int, pieces: int = 48) -> Matrix:
    """Paths both ways across a floor, about as far apart each way. A floor without depth has one."""
    xs, ys = np.linspace(floor.x0, floor.x1, pieces + 1), np.linspace(floor.y0, floor.y1, pieces + 1)
    if not floor.height:
        return np.column_stack([np.linspace(floor.x0, floor.x1, 5 * pieces), np.zeros(5 * pieces)])[None]
    spacing = max(floor.width, floor.height) / lines
    across = [np.column_stack([xs, 0 * xs + y]) for y in np.linspace(floor.y0, floor.y1, _count(floor.height, spacing))]
    along = [np.column_stack([0 * ys + x, ys]) for x in np.linspace(floor.x0, floor.x1, _count(floor.width, spacing))]
    return np.array(across + along)


def _count(length: float, spacing: float) -> int:
    return max(round(length / spacing), 2) + 1


def polar_mesh(centre: Vector, radii: Vector) -> Matrix:
    """Rings and spokes within an ellipse."""
    pieces = 48
    rings = [part * circle(pieces) for part in (0.15, 0.35, 0.55, 0.72, 0.87, 1.0)]
    spokes = [np.outer(np.linspace(0.15, 1, pieces + 1), way) for way in circle(14)[:-1]]
    return np.asarray(centre + radii * np.array(rings + spokes))
