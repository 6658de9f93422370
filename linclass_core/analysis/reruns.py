"""Further runs that a film sets beside the one in its trace. One that the solver refuses is left out."""

from typing import Any

import numpy as np

from linclass_core.analysis.examples import example_weights
from linclass_core.analysis.separability import is_separable
from linclass_core.data.dataset import Dataset
from linclass_core.data.feature_map import FeatureMap
from linclass_core.data.findings import found_once
from linclass_core.data.multi import AnyDataset, MultiDataset
from linclass_core.driver import record
from linclass_core.errors import InputError
from linclass_core.geometry.projection import discriminant_view
from linclass_core.geometry.region import drawing_scale, near_origin, sideways_of
from linclass_core.geometry.space import unit
from linclass_core.method import Outcome
from linclass_core.scheme_trace import Recorded, SeveralTrace
from linclass_core.trace import AnyTrace, LinearTrace


def attempt(method: str, dataset: AnyDataset, **options: Any) -> AnyTrace | None:
    try:
        return record(method, dataset, **options)
    except InputError:
        return None


@found_once
def in_better_units(trace: Recorded) -> AnyTrace | None:
    """For a run that its units alone kept from converging, the same method on standardized features."""
    dataset = trace.dataset
    if not isinstance(trace, LinearTrace):
        return None
    if trace.outcome != Outcome.STEP_LIMIT or dataset.scaling or near_origin(dataset):
        return None
    if dataset.feature_map or not dataset.has_bias:
        return None  # New units would change which boundaries are possible, or what the weights stand for.
    # A start or a pick belongs to the old units.
    options = {name: value for name, value in trace.settings.as_given().items() if name not in ("start", "picks")}
    again = attempt(trace.method, dataset.standardized(), **options)
    return again if again and again.outcome == Outcome.CONVERGED else None


@found_once
def from_other_starts(trace: AnyTrace) -> list[AnyTrace]:
    """Runs that converge from weights well to either side of this one's result, and a little shorter."""
    scaling = drawing_scale(trace.dataset)
    centre = scaling.scaled_weights(trace.weights)
    sideways = sideways_of(centre, trace.dataset)
    sideways = np.vstack([unit(sideways.sum(axis=0)), -sideways])
    starts = scaling.original_weights(0.4 * centre + 0.6 * np.linalg.norm(centre) * sideways)
    options = trace.settings.as_given() | {"picks": (), "dual": False, "max_steps": 200 + 5 * trace.updates}
    runs = (attempt(trace.method, trace.dataset, **options | {"start": start}) for start in starts)
    return [run for run in runs if run and run.outcome == Outcome.CONVERGED and run.updates]


@found_once
def with_better_targets(trace: AnyTrace) -> AnyTrace | None:
    """Least squares again, with targets that are high enough for the far samples to let it separate."""
    targets = trace.steps[0].target_margins
    search = attempt("ho-kashyap", trace.dataset, targets=targets, stop="separated", max_steps=500)
    if search is None or search.outcome != Outcome.CONVERGED:
        return None
    return attempt(trace.method, trace.dataset, targets=search.steps[-1].target_margins)


@found_once
def compared(dataset: Dataset, max_steps: int) -> list[AnyTrace]:
    """Four methods on the same data. Equal means give Fisher no direction, which leaves three."""
    runs = [
        record("pseudo-inverse", dataset),
        record("ho-kashyap", dataset, max_steps=max_steps),
        record("perceptron", dataset, max_steps=max_steps),
        attempt("fisher", dataset),
    ]
    return [run for run in runs if run]


@found_once
def lifted(dataset: Dataset) -> AnyTrace:
    """The widest margin under the data's own map, or else under the simplest one that separates it."""
    if not dataset.feature_map:
        names = ["x1,x1^2", "cubic"] if dataset.dimension == 1 else ["radial", "x1,x2,x1*x2", "quadratic", "cubic"]
        tries = [
            dataset.mapped(FeatureMap.parse(name, [f"x{j + 1}" for j in range(dataset.dimension)])) for name in names
        ]
        dataset = next((each for each in tries if is_separable(each)), tries[-2])
    assert dataset.feature_map
    if all(len(term[0]) == 1 for term in dataset.feature_map.terms):
        raise InputError("--map needs a product, such as x1^2, to lift the samples by.")
    return attempt("svm", dataset) or record("pseudo-inverse", dataset)


@found_once
def in_discriminant_plane(dataset: MultiDataset, names: tuple[str, str]) -> MultiDataset:
    """With two features, under these names: the directions that part the classes best."""
    return MultiDataset(
        discriminant_view(dataset.inputs, dataset.inputs.samples), dataset.labels, dataset.classes, names
    )


@found_once
def three_schemes(dataset: MultiDataset) -> dict[str, SeveralTrace]:
    """The widest margins for rest and for pairs. The machine takes the former's functions, unless others do better."""
    runs: dict[str, Any] = {
        scheme: attempt("svm", dataset, scheme=scheme) or record("pseudo-inverse", dataset, scheme=scheme)
        for scheme in ("rest", "pairs")
    }
    fisher = attempt("fisher", dataset)
    machines = [runs["rest"].weights, *([fisher.weights] if fisher else []), example_weights(dataset)]
    runs["machine"] = record("discriminant", dataset, weights=min(machines, key=dataset.mistakes))
    return runs
