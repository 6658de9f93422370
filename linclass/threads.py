"""BLAS shares even small products among its threads, which then mostly wait for each other."""

from contextlib import AbstractContextManager, nullcontext

from linclass_core import AnyDataset

BETTER_ON_ONE = range(2_000, 2_000_000)
"""Numbers of values in the data. Below these, BLAS keeps to one thread by itself."""


def blas_threads(dataset: AnyDataset) -> AbstractContextManager[object]:
    if dataset.samples.size not in BETTER_ON_ONE:
        return nullcontext()
    from threadpoolctl import threadpool_limits

    limit: AbstractContextManager[object] = threadpool_limits(1, "blas")
    return limit
