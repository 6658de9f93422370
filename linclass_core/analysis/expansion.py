"""A sum of polynomial kernels, multiplied out into the powers of the features."""

from itertools import combinations_with_replacement
from math import comb, factorial, prod

import numpy as np

from linclass_core.data.feature_map import FeatureMap, Product
from linclass_core.numerics.arrays import Matrix, Vector
from linclass_core.numerics.kernels import Kernel
from linclass_core.numerics.rounding import product, shortened

MOST_TERMS = 16


def monomials(kernel: Kernel, features: int) -> FeatureMap | None:
    """The products in a kernel, besides 1. None for the Gaussian, and where they are too many to write out."""
    n = kernel.degree
    count = comb(features + n, n) if kernel.name == "polynomial" else (n + 1) ** features
    if kernel.name == "gaussian" or not 1 < count <= MOST_TERMS:
        return None
    degrees = range(1, (n if kernel.name == "polynomial" else n * features) + 1)
    products = (each for degree in degrees for each in combinations_with_replacement(range(features), degree))
    return FeatureMap(tuple((each,) for each in products if max(map(each.count, each)) <= n))


def expanded(kernel: Kernel, terms: FeatureMap, centres: Matrix, weights: Vector) -> Vector:
    """The constant and each monomial's coefficient in b + Σ cᵢK(x, xᵢ), for the weights (b, c)."""
    used = np.flatnonzero(weights[1:])
    products: list[Product] = [(), *(each for (each,) in terms.terms)]
    columns = np.column_stack([_coefficients(kernel, each, centres[used]) for each in products])
    constant = np.eye(1, len(products))
    return shortened(product(weights[np.append(0, used + 1)], np.vstack([constant, columns])))


def _coefficients(kernel: Kernel, monomial: Product, centres: Matrix) -> Vector:
    """The monomial's coefficient in K(x, z), for each centre z."""
    n, powers = kernel.degree, [monomial.count(j) for j in range(centres.shape[1])]
    if kernel.name == "polynomial":
        ways = factorial(n) // prod(map(factorial, [n - len(monomial), *powers]))
        return np.asarray(ways * (centres**powers).prod(axis=1))
    herm2poly, hermvander = np.polynomial.hermite.herm2poly, np.polynomial.hermite.hermvander
    in_powers = np.array([np.pad(herm2poly(row), (0, n - k)) for k, row in enumerate(np.eye(n + 1))])
    return np.asarray(np.prod([hermvander(z, n) @ in_powers[:, p] for z, p in zip(centres.T, powers, strict=True)], 0))
