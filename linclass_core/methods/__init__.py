"""One file for each method: its options, its step and the book's loop. A new method is registered here."""

from typing import Any

from linclass_core.method import Method
from linclass_core.methods import fisher, ho_kashyap, lms, perceptron, pseudo_inverse

_ALL: list[Method[Any, Any]] = [perceptron.METHOD, pseudo_inverse.METHOD, ho_kashyap.METHOD, lms.METHOD, fisher.METHOD]
METHODS = {method.name: method for method in _ALL}
