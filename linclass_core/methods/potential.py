"""Potential functions: every mistake adds its own hill, or hollow, to g(x) = Σ cᵢK(x, xᵢ)."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from linclass_core.data.dataset import Dataset
from linclass_core.kernel_options import KernelOptions, check_kernel
from linclass_core.method import Loop, Method, Run
from linclass_core.numerics.arrays import Indices
from linclass_core.numerics.kernels import Kernel
from linclass_core.numerics.passes import ORDERS, orders
from linclass_core.numerics.potentials import RunningSum
from linclass_core.options import USUAL_STEPS, Seed, StepLimit, choice
from linclass_core.steps import BaseStep


@dataclass(frozen=True)
class Options(KernelOptions):
    max_steps: StepLimit = USUAL_STEPS
    order: Annotated[str, choice(ORDERS)] = "cyclic"
    seed: Seed = 0


@dataclass(eq=False)
class Step(BaseStep):
    """The weights are a bias of 0, and then each sample's c."""

    corrected: tuple[int, ...] = ()
    pass_number: int = 0


def potential(g: RunningSum, labels: Indices, passes: Iterable[tuple[int, Indices]], restart: bool) -> Loop[Step]:
    """Test the samples in turn and add the label of each mistake to its c, until a whole pass finds none."""
    yield Step(g.weights)
    for number, samples in passes:
        is_clean = True
        for i in g.in_doubt(samples):
            if labels[i] * g.score(i) <= 0:
                g.add(i, labels[i])
                yield Step(g.weights, (i,), number)
                is_clean = False
                if restart:
                    break
        if is_clean:
            break
    return None


def _kernel(options: Options) -> Kernel:
    return Kernel(options.kernel, options.gamma, options.degree)


def _start(dataset: Dataset, options: Options) -> Run[Step]:
    passes, g = orders(len(dataset), options.order, options.seed, ()), RunningSum(dataset, _kernel(options))
    return Run(potential(g, dataset.labels, passes, options.order == "restart"), options.max_steps)


def _defaults(dataset: Dataset, given: Mapping[str, Any]) -> dict[str, Any]:
    check_kernel(Options(**given), dataset, given)
    return {}


def _remedies(dataset: Dataset, options: Options) -> list[dict[str, Any]]:
    return [{"standardize": True}] if options.max_steps * dataset.samples.size <= 1e8 else []


METHOD = Method("potential", Options, Step, _start, _defaults, remedies=_remedies, seeks_solution=True, kernel=_kernel)
