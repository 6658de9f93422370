"""Fisher's linear machine: the nearest mean wins, with distance measured against the pooled scatter."""

import numpy as np

from linclass_core.data.multi import MultiDataset
from linclass_core.errors import InputError
from linclass_core.method import Method, Run, Shapes, only
from linclass_core.methods.fisher import refuse_no_bias
from linclass_core.numerics.scatter import ScatterInverse, mean, scatter, tidy_scatter
from linclass_core.options import BaseOptions
from linclass_core.steps import BaseStep


def _start(dataset: MultiDataset, _: BaseOptions) -> Run[BaseStep]:
    refuse_no_bias(dataset)
    means, Sw_inverse = np.array([mean(X) for X in dataset.by_class]), ScatterInverse(dataset)
    if all(Sw_inverse.is_zero(each - means[0]) for each in means):
        raise InputError("All the classes have the same mean, so Fisher's method cannot tell them apart.")
    scatters = np.array([scatter(X) for X in dataset.by_class])

    W = Sw_inverse.times_each(means)  # wᵢ = Sw⁻¹mᵢ
    biases = -(W * means).sum(axis=1) / 2  # −½ mᵢᵀSw⁻¹mᵢ

    details = {
        "means": means.tolist(),
        "scatters": scatters.tolist(),
        "within_scatter": tidy_scatter(scatters.sum(axis=0)).tolist(),
        "singular": Sw_inverse.is_singular,
    }
    return Run(only(BaseStep(np.column_stack([biases, W]) + 0.0)), details=lambda *_: details)


def _details(dataset: MultiDataset, _: BaseOptions) -> Shapes:
    c, d = len(dataset.classes), dataset.dimension
    return {"means": (c, d), "scatters": (c, d, d), "within_scatter": (d, d), "singular": ()}


METHOD = Method("fisher", BaseOptions, BaseStep, _start, details=_details)
