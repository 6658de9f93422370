"""From what a user asks for to a solver and its settings, or to an error that names the options at odds."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from linclass_core.data.dataset import Dataset
from linclass_core.data.limits import MAX_CLASSES
from linclass_core.data.multi import AnyDataset, MultiDataset
from linclass_core.errors import InputError
from linclass_core.method import Method, OptionsT
from linclass_core.methods import MACHINES, METHODS
from linclass_core.options import flag, one_of, require, rows_of_numbers
from linclass_core.schemes import SCHEMES, contests


def method_named(name: str) -> Method[Any, Any]:
    if not isinstance(name, str) or name not in METHODS:
        raise InputError(f"There is no method {name!r:.40}; choose from {', '.join(METHODS)}.")
    return METHODS[name]


def solver_for(name: str, dataset: AnyDataset) -> Method[Any, Any]:
    """The one that takes this dataset whole."""
    return MACHINES[name] if isinstance(dataset, MultiDataset) else method_named(name)


def chosen(name: str, dataset: AnyDataset, scheme: str | None) -> tuple[Method[Any, Any], AnyDataset, str | None]:
    """The solver, the data as it takes them, and for several classes the scheme."""
    method = method_named(name)
    if not len(dataset) and name != "discriminant":
        raise InputError("The data needs one row of features and one label for each sample.")
    if scheme is None and isinstance(dataset, Dataset):
        return method, dataset, None
    scheme = one_of("scheme", ("machine" if name in MACHINES else "pairs") if scheme is None else scheme, SCHEMES)
    if scheme != "machine":
        require(len(dataset.classes) > 2, "scheme", f"{scheme} needs three classes or more, and the data has two")
        return method, dataset, scheme
    require(name in MACHINES, "scheme", f"machine does not apply to {name}; use rest or pairs")
    return MACHINES[name], MultiDataset.of(dataset) if isinstance(dataset, Dataset) else dataset, scheme


def checked_options(method: Method[Any, Any], dataset: AnyDataset, options: Mapping[str, Any]) -> dict[str, Any]:
    """None stands for an option that was not given."""
    given = {name: value for name, value in options.items() if value is not None}
    names = method.options.names()
    for name in given:
        if name not in names:
            raise InputError(f"{flag(name)} {_why_not(name, method)}.")
    return dict(method.options.checked(given, dataset))


def _why_not(option: str, method: Method[Any, Any]) -> str:
    if option in METHODS[method.name].options.names():
        return "does not go with --scheme machine, the default for several classes; use --scheme rest or pairs"
    if method.name in MACHINES and option in MACHINES[method.name].options.names():
        return "needs --scheme machine, the default for several classes"
    flags = ", ".join(flag(name) for name in method.options.names() if name not in method.options.unlisted)
    return f"does not apply to {method.name}" + (f", which takes {flags}" if flags else "")


def settle(method: Method[OptionsT, Any], dataset: AnyDataset, options: Mapping[str, Any]) -> OptionsT:
    """The given options, with the method's defaults for the rest."""
    given = checked_options(method, dataset, options)
    return method.options(**(method.defaults(dataset, given) | given))


def part_options(
    method: Method[Any, Any], dataset: MultiDataset, scheme: str, options: Mapping[str, Any]
) -> list[dict[str, Any]]:
    """The options of each two-class run. Weights are given for each function, and targets for each sample."""
    given = {name: value for name, value in options.items() if value is not None}
    own = {name for name in given if name in method.options.names()}
    for name in {"picks", "priors"} & own:
        require(False, name, f"is for two classes, so it does not go with --scheme {scheme}")
    if "targets" in own:
        given |= checked_options(method, dataset, {name: given.get(name) for name in ("targets", "seed")})
    parts = contests(scheme, len(dataset.classes))
    found = [dict(given) for _ in parts]
    if "weights" in own:
        rows = rows_of_numbers("weights", given["weights"])
        why = f"is needed {len(parts)} times for these classes under --scheme {scheme}, not {len(rows)}"
        require(len(rows) == len(parts), "weights", why)
        for each, row in zip(found, rows, strict=True):
            each["weights"] = row
    if "targets" in own and len(given["targets"]) > 1:
        for each, contest in zip(found, parts, strict=True):
            each["targets"] = np.array(given["targets"])[dataset.rows_of(*contest)]
    return found


def without_samples(functions: int, features: int, scheme: str | None) -> AnyDataset:
    """What weights that come without data say about it: how many classes there are, and how many features."""
    require(features > 0, "weights", "needs a bias and a weight for each feature")
    samples, labels = np.zeros((0, features)), np.zeros(0, dtype=int)
    if functions == 1:
        return Dataset(samples, labels)
    scheme = one_of("scheme", scheme or "machine", SCHEMES)
    counts = {len(contests(scheme, classes)): classes for classes in range(2, MAX_CLASSES + 1)}
    why = f"is given {functions} times, but --scheme {scheme} takes {', '.join(map(str, counts))} functions"
    require(functions in counts, "weights", why)
    return MultiDataset(samples, labels, tuple(str(k + 1) for k in range(counts[functions])))
