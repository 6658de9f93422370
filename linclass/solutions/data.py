"""The opening of every solution: the classes and their samples."""

from collections.abc import Iterator

import numpy as np

from linclass.solutions.document import Block, Heading, Table
from linclass.solutions.writer import Writer, cell
from linclass_core import AnyDataset, Dataset
from linclass_core.numerics.digits import USUAL_DIGITS
from linclass_scenes.words import numbers
from linclass_scenes.words.text import Text, Tone, joined
from linclass_scenes.words.weights import feature_symbols, mapped_symbols


def class_cell(label: int, write: Writer, dataset: AnyDataset | None = None) -> Text:
    """A class's number. One of two is ±1 in a book that keeps labels; `dataset` tells if there are more."""
    if _is_signed(write, dataset):
        return signed_label(label, write)
    own = write.whole_label(label)
    if own is None:
        return write("rest_cell")
    return numbers.number(own if own > 0 else 2).toned(Tone.of_class(own)).text


def signed_label(label: int, write: Writer) -> Text:
    return write.math("+1" if label > 0 else "−1").toned(Tone.of_class(label)).text


def class_header(write: Writer, dataset: AnyDataset | None = None) -> Text:
    return write.formula("yᵢ") if _is_signed(write, dataset) else write("class")


def _is_signed(write: Writer, dataset: AnyDataset | None) -> bool:
    return write.notation.keeps_labels and (dataset is None or isinstance(dataset, Dataset))


def describe(dataset: AnyDataset, write: Writer) -> Iterator[Block]:
    if len(dataset):
        yield Heading(write("data"))
        yield _classes(dataset, write)
    inputs = dataset.inputs
    named = [
        symbol.text + Text.of(" = ") + Text.of(name)
        for j, (symbol, name) in enumerate(zip(feature_symbols(inputs.dimension), inputs.features, strict=True))
        if name != f"x{j + 1}"
    ]
    if named:
        yield write("features", names=write.some(named))
    if rows := dataset.left_out.rows:
        yield write("rows_left_out", count=len(rows), rows=write.some([*map(Text.of, rows)]))
    if columns := dataset.left_out.columns:
        yield write("columns_left_out", count=len(columns), columns=write.some([*map(Text.of, columns)]))
    if dataset.test and dataset.test.rows is not None:
        yield write("held_out", count=len(dataset.test.rows), rows=write.numbered(dataset.test.rows))
    if scaling := inputs.scaling:
        # A year's mean needs its decimals, since the deviation is small beside it.
        digits = USUAL_DIGITS + int(np.log10(max(1, np.abs(scaling.centre / scaling.spread).max())) + 0.5)
        centre = write.vector(scaling.centre, min(digits, 16))
        yield write("standardized", centre=centre, spread=write.vector(scaling.spread))
    if dataset.feature_map:
        mapped = numbers.bracketed(numbers.abbreviated(mapped_symbols(dataset), 2 * write.most_entries))
        yield write("mapped", features=mapped)


def _classes(dataset: AnyDataset, write: Writer) -> Text:
    sizes = [write("samples", count=int((dataset.labels == label).sum())) for label in dataset.class_labels]
    if len(sizes) == 2:
        first, second = dataset.classes
        return write("classes", first_name=first, second_name=second, first_count=sizes[0], second_count=sizes[1])
    each = [
        write("class_is", name=write.script.class_name(label), given=name, size=size)
        for label, name, size in zip(dataset.class_labels, dataset.classes, sizes, strict=True)
    ]
    return write("several_classes", count=len(each), classes=joined(each, write("comma")))


def samples(dataset: AnyDataset, write: Writer, *, normalized: bool) -> Iterator[Block]:
    """The samples, with the vectors for the methods that use them: normalized for two classes, else augmented."""
    notation = write.notation

    def vector(i: int) -> Text:
        if isinstance(dataset, Dataset):
            return write.stated(notation.y(i, dataset.labels[i]), notation.ordered(dataset.normalized[i]))
        return write.stated(notation.augmented(i), notation.ordered(dataset.vectors[i]))

    # The vectors hold the mapped features already.
    spaces = [dataset.inputs, dataset] if dataset.feature_map and not normalized else [dataset.inputs]

    def row(i: int) -> list[Text]:
        cells = [cell(i + 1), class_cell(dataset.labels[i], write, dataset)]
        return [*cells, *(write.vector(each.samples[i]).text for each in spaces), *([vector(i)] if normalized else [])]

    header = [write("sample"), class_header(write, dataset), write("features_header"), write("mapped_header")]
    header = header[: 2 + len(spaces)]
    if normalized:
        yield write(_vectors_key(dataset, write), augmented=notation.augmented())
        header.append(write("normalized" if isinstance(dataset, Dataset) else "vector"))
    yield Table(header, list(write.excerpt(len(dataset), row, "samples")), "rrll"[: len(header)])


def _vectors_key(dataset: AnyDataset, write: Writer) -> str:
    notation = write.notation
    if not isinstance(dataset, Dataset):
        return (
            "not_augmented" if not dataset.has_bias else "augmented_last" if notation.bias_last else "augmented_first"
        )
    if not dataset.has_bias:
        return "labelled_no_bias" if notation.keeps_labels else "normalized_no_bias"
    return "labelled" if notation.keeps_labels else "normalized_last" if notation.bias_last else "normalized_first"
