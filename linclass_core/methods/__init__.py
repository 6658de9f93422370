"""One file for each method: its options, its step and the book's loop. A new method is registered here."""

from typing import Any

from linclass_core.method import Method
from linclass_core.methods import (
    discriminant,
    fisher,
    ho_kashyap,
    lms,
    machine_fisher,
    machine_least_squares,
    machine_perceptron,
    perceptron,
    potential,
    pseudo_inverse,
    svm,
)

METHODS: dict[str, Method[Any, Any]] = {
    each.METHOD.name: each.METHOD
    for each in (perceptron, pseudo_inverse, ho_kashyap, lms, fisher, svm, potential, discriminant)
}
MACHINES: dict[str, Method[Any, Any]] = {
    each.METHOD.name: each.METHOD for each in (machine_perceptron, machine_least_squares, machine_fisher, discriminant)
}
"""The methods that can make a linear machine. Every method can take several classes two at a time."""
