"""Named arrays, as in a .mat file: one table, samples beside labels, or a matrix for each class."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from linclass.reading.formats.arrays import column_of, columns_of
from linclass.reading.inference.stacking import stack
from linclass.reading.names import fold, is_label_name, listed, shown
from linclass.reading.request import Request
from linclass.reading.table import Table
from linclass_core.dataset import MAX_FEATURES
from linclass_core.errors import InputError

Arrays: TypeAlias = Mapping[str, NDArray[Any]]

HELD_OUT = re.compile(r"(?i)test|val(id|idation)?(\b|_)")
SAMPLES_NAME = re.compile(r"(?i)(train\w*?_?)?(x|data|samples|features|inputs|meas)(_?train\w*)?")
LABELS_NAME = re.compile(r"(?i)(train\w*?_?)?(y|t|labels?|targets?)(_?train\w*)?")
TRANSPOSED = ("Each column was read as a sample.",)


def table_of_variables(variables: Arrays, request: Request) -> Table:
    arrays = {name: array for name, array in variables.items() if array.size > 1 and np.squeeze(array).ndim <= 2}
    arrays = {name: np.squeeze(array) if array.ndim > 2 else array for name, array in arrays.items()}
    training = {name: array for name, array in arrays.items() if not HELD_OUT.search(name) or name == request.label}
    table, used = _arrange(training or arrays, request)
    unused = [shown(name) for name in variables if name not in used]
    return replace(table, left_out=(*table.left_out, f"{listed(unused, 5)} (other variables)")) if unused else table


def _arrange(arrays: Arrays, request: Request) -> tuple[Table, list[str]]:
    """The table, and the names of the arrays in it."""
    if not arrays:
        raise InputError("There is no matrix of samples; the data needs one with a sample in each row.")
    vectors = {name: _as_vector(array) for name, array in arrays.items() if _is_vector(name, array)}
    matrices = {name: array for name, array in arrays.items() if name not in vectors}
    if len(arrays) == 1:
        return _lone(next(iter((matrices or vectors).values())), request), list(arrays)
    if not matrices:
        return _of_vectors(vectors, request), list(vectors)

    pairs = {name: _beside(matrix, vectors) for name, matrix in matrices.items()}
    labelled = [name for name, beside in pairs.items() if beside]
    labelled = [name for name in labelled if request.label in pairs[name]] or labelled
    labelled = [name for name in labelled if SAMPLES_NAME.fullmatch(name)] or labelled
    if len(labelled) == 1:
        beside = pairs[labelled[0]]
        beside = {name: vector for name, vector in beside.items() if fold(name) == fold(request.label or "")} or beside
        return _with_labels(matrices[labelled[0]], beside, request), [*labelled, *beside]
    if len(matrices) == 1 and not any(map(LABELS_NAME.fullmatch, vectors)):
        return _lone(next(iter(matrices.values())), request), list(matrices)
    if len(matrices) > 1 and not (labelled or request.one_class) and (table := _of_classes(matrices, request)):
        return table, list(matrices)
    shapes = listed([f"{shown(name)} ({'x'.join(map(str, array.shape))})" for name, array in arrays.items()])
    raise InputError(
        f"It is unclear which of {shapes} are the data; save just X and a y of its length, or one matrix per class."
    )


def _is_vector(name: str, array: NDArray[Any]) -> bool:
    return not array.dtype.names and (max(array.shape) == array.size or _is_one_hot(name, array))


def _is_one_hot(name: str, array: NDArray[Any]) -> bool:
    """Targets as neural networks take them: a 1 in the place of the sample's class."""
    if not (re.search(r"(?i)targets$", name) or LABELS_NAME.fullmatch(name)) or array.dtype.kind not in "biuf":
        return False
    return bool(np.isin(array, (0, 1)).all() and (array.sum(axis=int(np.argmin(array.shape))) == 1).all())


def _as_vector(array: NDArray[Any]) -> NDArray[Any]:
    return array.ravel() if max(array.shape) == array.size else array.argmax(axis=int(np.argmin(array.shape))) + 1


def _could_label(values: NDArray[Any]) -> bool:
    """Whether few values repeat in it."""
    count = column_of("", values).count_values(30)
    return count == 2 or 1 < count <= min(30, len(values) / 3)


def _beside(matrix: NDArray[Any], vectors: Arrays) -> Arrays:
    """The vectors that could be the matrix's labels."""
    fitting = {name: vector for name, vector in vectors.items() if len(vector) in matrix.shape}
    named = {name: vector for name, vector in fitting.items() if LABELS_NAME.fullmatch(name) or is_label_name(name)}
    # A vector as long as a sample, such as a start for the weights, is seldom the labels.
    found = named | {n: v for n, v in fitting.items() if len(v) == max(matrix.shape) and _could_label(v)}
    length = len(next(iter(found.values()), ()))
    return {name: vector for name, vector in found.items() if len(vector) == length}


def _with_labels(matrix: NDArray[Any], vectors: Arrays, request: Request) -> Table:
    is_transposed = len(next(iter(vectors.values()))) != len(matrix)
    features = columns_of(matrix.T if is_transposed else matrix, request)
    labels = [column_of(name, vector) for name, vector in vectors.items()]
    label = len(features) if len(labels) == 1 and request.label is None else None
    if len(labels) > 1 and request.label is None:
        raise InputError(f"The label could be {listed([shown(name) for name in vectors])}; choose one with --label.")
    return Table((*features, *labels), label=label, remarks=TRANSPOSED if is_transposed else ())


def _is_wide(matrix: NDArray[Any]) -> bool:
    """Whether the shape is far likelier for a few features than for a few samples."""
    rows, columns = matrix.shape
    return bool(columns > rows and (columns > MAX_FEATURES + 1 or (rows <= 10 and columns >= max(4, 2 * rows))))


def _lone(array: NDArray[Any], request: Request) -> Table:
    is_transposed = False
    if array.ndim == 2 and not array.dtype.names:
        if request.one_class:
            is_transposed = _is_wide(array)
        elif len(array) < array.shape[1] and request.label is None:
            has_label_row = _could_label(array[-1]) or _could_label(array[0])
            has_label_column = _could_label(array[:, -1]) or _could_label(array[:, 0])
            is_transposed = has_label_row and (not has_label_column or (len(array) <= 4 and _is_wide(array)))
        else:
            is_transposed = _is_wide(array) and not request.features
    return _table(array, is_transposed, request)


def _table(matrix: NDArray[Any], is_transposed: bool, request: Request) -> Table:
    return (
        Table(columns_of(matrix.T, request), remarks=TRANSPOSED)
        if is_transposed
        else Table(columns_of(matrix, request))
    )


def _of_vectors(vectors: Arrays, request: Request) -> Table:
    """Columns of one table if one of them can be the label; otherwise each is a class with one feature."""
    has_label = any(is_label_name(name) or fold(name) == "y" or _could_label(v) for name, v in vectors.items())
    if len({len(vector) for vector in vectors.values()}) == 1 and (has_label or request.one_class or request.label):
        return Table(tuple(column_of(name, vector) for name, vector in vectors.items()))
    if has_label and any(map(LABELS_NAME.fullmatch, vectors)):
        lengths = listed([f"{shown(name)} has {len(vector):,}" for name, vector in vectors.items()])
        raise InputError(f"The columns need the same number of values, but {lengths}.")
    return stack({name: _table(vector, False, request) for name, vector in vectors.items()})


def _of_classes(matrices: Arrays, request: Request) -> Table | None:
    chosen = {name: matrix for name, matrix in matrices.items() if matrix.ndim == 2}
    heights, widths = (len({matrix.shape[axis] for matrix in chosen.values()}) for axis in (0, 1))
    if len(chosen) < len(matrices) or (heights > 1 and widths > 1):
        return None
    is_transposed = widths > 1 or (heights == 1 and all(map(_is_wide, chosen.values())))
    return stack({name: _table(matrix, is_transposed, request) for name, matrix in chosen.items()})
