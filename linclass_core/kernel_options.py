"""The options that choose a kernel."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Annotated, Any

from linclass_core.data.dataset import Dataset
from linclass_core.numerics.kernels import KERNELS, MAX_DEGREE, MAX_SAMPLES, Kernel
from linclass_core.options import BaseOptions, Positive, choice, require, whole

_TAKEN = {"gamma": ("gaussian",), "degree": ("polynomial", "hermite")}
"""The kernels that each option is for."""


@dataclass(frozen=True)
class KernelOptions(BaseOptions):
    kernel: Annotated[str, choice(KERNELS)] = "gaussian"
    gamma: Positive = 1.0
    degree: Annotated[int, lambda name, value, _: whole(name, value, 1, MAX_DEGREE)] = 2

    @property
    def function(self) -> Kernel | None:
        return Kernel(self.kernel, self.gamma, self.degree) if self.kernel in KERNELS else None

    def as_given(self) -> dict[str, Any]:
        unused = [name for name, kernels in _TAKEN.items() if self.kernel not in kernels]
        return {name: value for name, value in super().as_given().items() if name not in unused}


def check_kernel(options: KernelOptions, dataset: Dataset, given: Container[str]) -> None:
    for name, kernels in _TAKEN.items():
        why = f"does not go with --kernel {options.kernel}; it is for {' and '.join(kernels)}"
        require(name not in given or options.kernel in kernels, name, why)
    if options.function:
        kernel = f"--kernel {options.kernel}"
        require(not dataset.feature_map, "map", f"does not go with {kernel}, which is a map of its own")
        require(dataset.has_bias, "no_bias", f"does not go with {kernel}, whose boundary is not flat")
        why = f"{options.kernel} takes at most {MAX_SAMPLES:,} samples, not {len(dataset):,}; use a part of the data"
        require(len(dataset) <= MAX_SAMPLES, "kernel", why)
