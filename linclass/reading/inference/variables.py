"""Named arrays, as in a .mat file: one table, samples beside labels, or a matrix for each class."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from linclass.reading.formats.arrays import column_of, columns_of
from linclass.reading.inference.labels import class_keys
from linclass.reading.inference.orientation import TRANSPOSED, is_transposed_matrix
from linclass.reading.inference.stacking import refuse_odd_part, stack
from linclass.reading.names import HELD_OUT, fold, is_class_name, is_label_name, listed, shown, shown_list
from linclass.reading.request import Request
from linclass.reading.table import Omission, Table
from linclass_core.errors import InputError

Arrays: TypeAlias = Mapping[str, NDArray[Any]]

LONGEST_SAMPLE = 5
"""A longer vector is taken for many samples rather than for one."""

SAMPLES_NAME = re.compile(r"(?i)(train\w*?_?)?(x|data|samples|features|inputs|meas)(_?train\w*)?")
LABELS_NAME = re.compile(r"(?i)(train\w*?_?)?(y|t|labels?|targets?)(_?train\w*)?")


def table_of_variables(variables: Arrays, request: Request) -> Table:
    if request.like is not None:
        return _test_table(variables, request)
    arrays = {name: array for name, array in variables.items() if array.size > 1 and np.squeeze(array).ndim <= 2}
    arrays = {name: np.squeeze(array) if array.ndim > 2 else array for name, array in arrays.items()}
    training = {name: array for name, array in arrays.items() if not HELD_OUT.search(name) or name == request.label}
    # With nothing else to train on, "test" is just part of a name.
    is_enough = len(training) > 1 or any(not _is_vector(name, array) for name, array in training.items())
    table, used = _arrange(training if is_enough else arrays, request)
    unused = tuple(name for name in variables if name not in used)
    if not unused:
        return table
    return table.with_omission(Omission(f"{shown_list(unused, 5)} (other variables)", columns=unused))


def _test_table(variables: Arrays, request: Request) -> Table:
    """The variables with "test" in their names, or else all. A set of one sample or one class has odd shapes."""
    assert request.like is not None
    held = {name: array for name, array in variables.items() if HELD_OUT.search(name)}
    held = {name: array for name, array in held.items() if "test" in name.lower()} or held
    if (
        len(held) == 1
        and len(variables) == 2
        and all(_is_vector(*each) for each in variables.items() if each[0] not in held)
    ):
        held = {}  # The other is its labels.
    arrays = {HELD_OUT.sub("", name) or name: array for name, array in (held or variables).items()}
    arrays = {name: array for name, array in arrays.items() if array.size > 1 or LABELS_NAME.fullmatch(name)}
    labels = [name for name in arrays if LABELS_NAME.fullmatch(name) and len(arrays) == 2]
    if labels and request.label is None and (request.like.label is not None or len(request.like.columns) > 2):
        (samples,) = (array for name, array in arrays.items() if name != labels[-1])
        vector = np.atleast_1d(arrays[labels[-1]])
        vector = as_vector(vector) if _is_vector(labels[-1], vector) else vector.ravel()
        return _with_labels(samples.reshape(1, -1) if len(vector) == 1 else samples, {labels[-1]: vector}, request)
    if request.like.stacked and set(map(fold, arrays)) <= set(class_keys(request.like.columns[-1])):
        return stack({name: _lone(array, request) for name, array in arrays.items()})
    return _arrange(arrays, request)[0]


def _arrange(arrays: Arrays, request: Request) -> tuple[Table, list[str]]:
    """The table, and the names of the arrays in it."""
    if not arrays:
        raise InputError("There is no matrix of samples; the data needs one with a sample in each row.")
    vectors = {name: as_vector(array) for name, array in arrays.items() if _is_vector(name, array)}
    matrices = {name: array for name, array in arrays.items() if name not in vectors}
    if len(arrays) == 1:
        return _lone(next(iter((matrices or vectors).values())), request), list(arrays)
    if not matrices:
        return _of_vectors(vectors, request), list(vectors)
    if all(map(is_class_name, arrays)) and request.needs_label:
        # A class of one sample is saved as a vector.
        by_class = {name: array if name in matrices else array.reshape(1, -1) for name, array in arrays.items()}
        if table := _of_classes(by_class, request):
            return table, list(arrays)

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
    if len(matrices) > 1 and not labelled and request.needs_label and (table := _of_classes(matrices, request)):
        return table, list(matrices)
    shapes = listed([f"{shown(name)} ({'x'.join(map(str, array.shape))})" for name, array in arrays.items()])
    raise InputError(
        f"It is unclear which of {shapes} are the data; save just X and a y of its length, or one matrix per class."
    )


def _is_vector(name: str, array: NDArray[Any]) -> bool:
    is_named_targets = bool(re.search(r"(?i)targets$", name) or LABELS_NAME.fullmatch(name))
    return not array.dtype.names and (max(array.shape) == array.size or (is_named_targets and is_one_hot(array)))


def is_one_hot(array: NDArray[Any]) -> bool:
    """Targets as neural networks take them: a 1 in the place of the sample's class."""
    if array.dtype.kind not in "biuf":
        return False
    return bool(((array == 0) | (array == 1)).all() and (array.sum(axis=_class_axis(array)) == 1).all())


def as_vector(array: NDArray[Any]) -> NDArray[Any]:
    return array.ravel() if max(array.shape) == array.size else array.argmax(axis=_class_axis(array)) + 1


def _class_axis(array: NDArray[Any]) -> int:
    return 0 if array.shape[0] < array.shape[-1] else -1


def _beside(matrix: NDArray[Any], vectors: Arrays) -> Arrays:
    """The vectors that could be the matrix's labels."""
    fitting = {name: vector for name, vector in vectors.items() if len(vector) in matrix.shape}
    named = {name: vector for name, vector in fitting.items() if LABELS_NAME.fullmatch(name) or is_label_name(name)}
    # A vector as long as a sample, such as a start for the weights, is seldom the labels.
    long = {name: vector for name, vector in fitting.items() if len(vector) == max(matrix.shape)}
    found = named | {name: vector for name, vector in long.items() if column_of(name, vector).has_few_values}
    length = len(next(iter(found.values()), ()))
    return {name: vector for name, vector in found.items() if len(vector) == length}


def _with_labels(matrix: NDArray[Any], vectors: Arrays, request: Request) -> Table:
    if len(vectors) > 1 and request.label is None:
        raise InputError(f"The label could be {shown_list(list(vectors))}; choose one with --label.")
    labels = [column_of(name, vector) for name, vector in vectors.items()]
    table = replace(_lone(matrix, replace(request, label_count=len(labels[0]))), features_declared=True)
    if len(table) != len(labels[0]):
        raise InputError(f"That way there are {len(table):,} samples for {len(labels[0]):,} labels; remove the option.")
    if request.label is None:
        return table.with_label(labels[0])
    return replace(table, columns=(*table.columns, *labels))


def _lone(array: NDArray[Any], request: Request) -> Table:
    if request.like is not None and array.ndim == 1 and not array.dtype.names:
        array = array[:, None]  # It may be one sample.
    return _table(array, is_transposed_matrix(array, request), request)


def _table(matrix: NDArray[Any], is_transposed: bool, request: Request) -> Table:
    if is_transposed:
        return Table.of(columns_of(matrix.T, request), unit="column").with_remark(TRANSPOSED)
    return Table.of(columns_of(matrix, request))


def _of_vectors(vectors: Arrays, request: Request) -> Table:
    """Columns of one table if one of them can be the label; otherwise each is a class with one feature."""
    columns = [column_of(name, vector) for name, vector in vectors.items()]
    are_several = len(vectors) > 2 and len(set(map(len, columns))) == 1 and request.needs_label and not request.label
    if are_several and all(map(is_class_name, vectors)):
        return _of_class_vectors(vectors, request)
    has_label = any(is_label_name(each.name) or fold(each.name) == "y" or each.has_few_values for each in columns)
    has_label |= request.like is not None
    if len(set(map(len, columns))) == 1 and (has_label or not request.needs_label or request.label):
        return Table.of(columns)
    if has_label and any(map(LABELS_NAME.fullmatch, vectors)):
        lengths = listed([f"{shown(column.name)} has {len(column):,}" for column in columns])
        raise InputError(f"The columns need the same number of values, but {lengths}.")
    if are_several and not request.classes:
        raise InputError(
            f"{shown_list(list(vectors))} could be features that lack a label, or classes of one feature; "
            "name the label with --label, or the classes with --classes."
        )
    return _stacked({column.name: Table.of([replace(column, name="")]) for column in columns}, request)


def _of_class_vectors(vectors: Arrays, request: Request) -> Table:
    """As in w1 = [0 0]; w2 = [1 1]; w3 = [-1 1]."""
    if request.transpose is None and len(next(iter(vectors.values()))) <= LONGEST_SAMPLE:
        raise InputError(
            "Each class could be one sample, or a few samples of one feature; "
            "give --no-transpose if it is one, or else --transpose."
        )
    is_transposed = request.transpose is not False
    return stack({name: _table(vector[None], is_transposed, request) for name, vector in vectors.items()})


def _stacked(tables: Mapping[str, Table], request: Request) -> Table:
    refuse_odd_part(tables, "variable", request)
    return stack(tables)


def _of_classes(matrices: Arrays, request: Request) -> Table | None:
    if all(matrix.dtype.names for matrix in matrices.values()):
        return stack({name: _lone(matrix, request) for name, matrix in matrices.items()})
    if any(matrix.ndim != 2 for matrix in matrices.values()):
        return None
    heights = {matrix.shape[0] for matrix in matrices.values()}
    widths = {matrix.shape[1] for matrix in matrices.values()}
    if len(heights) > 1 and len(widths) > 1:
        return None
    of_one_class = replace(request, needs_label=False)
    is_transposed = all(is_transposed_matrix(matrix, of_one_class) for matrix in matrices.values())
    if request.transpose is None:
        is_transposed = len(widths) > 1 or (len(heights) == 1 and is_transposed)
    return _stacked({name: _table(matrix, is_transposed, request) for name, matrix in matrices.items()}, request)
