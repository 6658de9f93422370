"""The arrays that MATLAB and numpy save. Nothing is ever unpickled."""

import io
import math
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linclass.reading.formats.arrays import Variables, as_array
from linclass.reading.request import Request
from linclass_core.errors import InputError


def read_numpy(data: bytes) -> Variables:
    try:
        loaded = np.load(io.BytesIO(data), allow_pickle=False)
        return {"array": loaded} if isinstance(loaded, np.ndarray) else {n: np.asarray(loaded[n]) for n in loaded}
    except MemoryError:
        raise
    except Exception as error:  # A damaged file fails in many ways, and all mean the same to its owner.
        if "allow_pickle" in str(error):
            raise InputError("It holds pickled objects, which are unsafe to load; save arrays of numbers.") from None
        raise InputError("This numpy file is damaged; save it again.") from error


def read_matlab(data: bytes, request: Request) -> Variables:
    from scipy.io import loadmat, whosmat

    try:
        # The file is compressed, so only the shapes tell how large the data is.
        for _, shape, _ in whosmat(io.BytesIO(data)):
            request.check_shape(max(shape), math.prod(shape) // max(*shape, 1))
        with warnings.catch_warnings(action="ignore"):
            variables = loadmat(io.BytesIO(data))
    except (InputError, MemoryError):
        raise
    except NotImplementedError:
        raise InputError("MATLAB's -v7.3 files cannot be read; save it again with save(..., '-v7').") from None
    except Exception as error:  # As above.
        raise InputError("This .mat file is damaged; save it again.") from error
    named = {name: value for name, value in variables.items() if not name.startswith("__")}
    if any(type(value).__name__ == "MatlabOpaque" for value in named.values()):
        raise InputError("MATLAB's tables, strings and categoricals cannot be read; save a matrix, or use writetable.")
    return dict(pair for name, value in named.items() for pair in _unpacked(name, as_array(value)))


def _unpacked(name: str, array: NDArray[Any]) -> Iterator[tuple[str, NDArray[Any]]]:
    """The plain arrays in a variable, which may be a struct or a cell array."""
    if array.dtype.names and array.size == 1:
        for field in array.dtype.names:
            yield from _unpacked(field, as_array(array[field].item()))
    elif array.dtype.names:
        for field in array.dtype.names:
            yield from _unpacked(field, array[field])
    elif array.dtype == object and all(np.size(cell) <= 1 for cell in array.flat):
        cells = [np.asarray(cell).item() if np.size(cell) else None for cell in array.flat]
        yield name, np.fromiter(cells, dtype=object).reshape(array.shape)
    elif array.dtype == object:
        for index, cell in enumerate(array.flat, 1):
            yield from _unpacked(f"{name}{index}", as_array(cell))
    else:
        yield name, array
