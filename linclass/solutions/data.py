"""The opening of every solution: the classes and their samples."""

from collections.abc import Iterator

from linclass.solutions.document import Block, Heading, Table
from linclass.solutions.writer import Writer, cell
from linclass_core import Dataset
from linclass_scenes.words import numbers
from linclass_scenes.words.text import Text, Tone, listed
from linclass_scenes.words.weights import feature_symbols


def class_cell(label: int, write: Writer) -> Text:
    name = numbers.number(1 if label > 0 else 2)
    if write.notation.keeps_labels:
        name = write.math("+1" if label > 0 else "−1")
    return name.toned(Tone.of_class(label)).text


def class_header(write: Writer) -> Text:
    return write.formula("yᵢ") if write.notation.keeps_labels else write("class")


def describe(dataset: Dataset, write: Writer) -> Iterator[Block]:
    yield Heading(write("data"))
    first, second = dataset.classes
    count = int(dataset.in_first.sum())
    yield write(
        "classes",
        first_name=first,
        second_name=second,
        first_count=write("samples", count=count),
        second_count=write("samples", count=len(dataset) - count),
    )
    named = [
        symbol.text + Text.of(" = ") + Text.of(name)
        for j, (symbol, name) in enumerate(zip(feature_symbols(dataset.dimension), dataset.features, strict=True))
        if name != f"x{j + 1}"
    ]
    if named:
        yield write("features", names=_some(named, write))
    if rows := dataset.left_out.rows:
        yield write("rows_left_out", count=len(rows), rows=_some([*map(Text.of, rows)], write))
    if columns := dataset.left_out.columns:
        yield write("columns_left_out", count=len(columns), columns=_some([*map(Text.of, columns)], write))
    if scaling := dataset.scaling:
        yield write("standardized", centre=write.vector(scaling.centre), spread=write.vector(scaling.spread))


def _some(items: list[Text], write: Writer) -> Text:
    return listed(items if len(items) <= write.most_entries else [*items[:5], Text.of("…"), items[-1]])


def samples(dataset: Dataset, write: Writer, *, normalized: bool) -> Iterator[Block]:
    """The samples, with the normalized vectors for the methods that use them."""
    notation = write.notation

    def row(i: int) -> list[Text]:
        label = dataset.labels[i]
        cells = [cell(i + 1), class_cell(label, write), write.vector(dataset.samples[i]).text]
        if normalized:
            cells.append(write.stated(notation.y(i, label), notation.ordered(dataset.normalized[i])))
        return cells

    header = [write("sample"), class_header(write), write("features_header")]
    if normalized:
        key = "labelled" if notation.keeps_labels else "normalized_last" if notation.bias_last else "normalized_first"
        yield write(key, augmented=notation.augmented())
        header.append(write("normalized"))
    yield Table(header, list(write.excerpt(len(dataset), row, "samples")), "rrll"[: len(header)])
