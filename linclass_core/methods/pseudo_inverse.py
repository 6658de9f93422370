"""Least squares: solve the equations Ya = b as nearly as possible."""

from dataclasses import dataclass

from linclass_core.data.dataset import Dataset
from linclass_core.method import Loop, Method, Run
from linclass_core.numerics.arrays import Vector
from linclass_core.numerics.pseudo_inverse import PseudoInverse, scaled_pinv
from linclass_core.options import BaseOptions, Seed, Targets, target_vector
from linclass_core.steps import TargetStep


@dataclass(frozen=True)
class Options(BaseOptions):
    targets: Targets = (1.0,)
    seed: Seed = 0


class Step(TargetStep):
    """The only one."""


def least_squares(Y_plus: PseudoInverse, b: Vector) -> Loop[Step]:
    """a = Y⁺b minimizes ‖Ya − b‖². Where several a do, it is the shortest."""
    a = Y_plus.times(b)
    yield Step(a, b)
    return None


def _start(dataset: Dataset, options: Options) -> Run[Step]:
    Y_plus = scaled_pinv(dataset)
    details = {"rank": Y_plus.rank, "singular": Y_plus.rank < dataset.free_weights}
    return Run(least_squares(Y_plus, target_vector(options.targets, dataset)), details=lambda *_: details)


METHOD = Method(
    "pseudo-inverse",
    Options,
    Step,
    _start,
    details=lambda _dataset, _options: {"rank": (), "singular": ()},
    replayed=lambda dataset, options: {"target_margins": lambda _: [target_vector(options.targets, dataset)]},
)
