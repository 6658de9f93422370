"""The exact answer to whether flat boundaries can get every sample right, with its proof."""

from collections.abc import Iterator

import numpy as np

from linclass.solutions.conclusion import stated_weights
from linclass.solutions.data import class_cell, class_header
from linclass.solutions.document import Block, Heading, Table
from linclass.solutions.functions import function_names
from linclass.solutions.outcome import qualified
from linclass.solutions.writer import Writer, cell
from linclass_core import AnyDataset, Balance, Dataset, MultiDataset, Overlap, Recorded, SchemeTrace, Separator
from linclass_core.analysis import kesler
from linclass_core.analysis.separability import Certificate
from linclass_core.numerics.arrays import Indices, Matrix, Vector
from linclass_core.numerics.digits import USUAL_DIGITS, as_decimal, digits_for_means
from linclass_scenes.words import formulas, numbers
from linclass_scenes.words.text import Text
from linclass_scenes.words.weights import PrintedWeights


def verdict(trace: Recorded, write: Writer) -> Iterator[Block]:
    yield Heading(write("verdict"))
    if isinstance(trace, SchemeTrace):
        yield from _of_parts(trace, write)
    else:
        dataset = trace.dataset
        if isinstance(dataset, MultiDataset):
            yield write("kesler", condition=write.math(formulas.KESLER))
        yield from _proof(dataset, trace.certificate, np.arange(len(dataset)), write)


def _proof(dataset: AnyDataset, certificate: Certificate, numbering: Indices, write: Writer) -> Iterator[Block]:
    """`numbering` is where each sample stands in the table of the data."""
    how = qualified(dataset, write.script)
    if isinstance(certificate, Balance):
        yield from _balance(dataset, certificate, numbering, write)
    elif isinstance(dataset, MultiDataset):
        assert isinstance(certificate, Separator)
        yield write("machine_separable", how=how)
        for label, row in enumerate(PrintedWeights.rows(dataset, certificate.weights, write.notation), 1):
            yield row.stated(write.notation.a_of(label)).text
    elif isinstance(certificate, Overlap):
        yield from _overlap(dataset, certificate, numbering, write)
    else:
        proof = stated_weights(PrintedWeights.of(dataset, certificate.weights, write.notation), write)
        yield write("separable", weights=proof, test=write.math(formulas.CORRECT), how=how)


def _of_parts(trace: SchemeTrace, write: Writer) -> Iterator[Block]:
    """One part that cannot be separated is proof enough."""
    names, how = function_names(trace, write), qualified(trace.dataset, write.script, trace.scheme)
    failing = [k for k, part in enumerate(trace.parts) if not part.separable]
    if failing:
        part, contest = trace.parts[failing[0]], trace.contests[failing[0]]
        yield write("parts_overlap", how=how, names=write.some([names[k].text for k in failing]), count=len(failing))
        yield from _proof(part.dataset, part.certificate, trace.dataset.rows_of(*contest), write.about(part, contest))
        return
    yield write("parts_separable", how=how)

    def row(k: int) -> list[Text]:
        part = trace.parts[k]
        assert isinstance(part.certificate, Separator)
        return [names[k].text, PrintedWeights.of(part.dataset, part.certificate.weights, write.notation).vector().text]

    yield Table([write("function"), write("weights")], list(write.excerpt(len(names), row, "functions")), "ll")


def _overlap(dataset: Dataset, overlap: Overlap, numbering: Indices, write: Writer) -> Iterator[Block]:
    digits = digits_for_means(dataset, overlap.samples, overlap.coefficients, overlap.point)
    point = write.math("x {} {}", numbers.equals(overlap.point), write.vector(overlap.point, digits))
    yield write("part_overlap" if write.contest else "overlap", point=point, how=qualified(dataset, write.script))
    rows = []
    for label in (1, -1):
        for i, share in overlap.shares(dataset, label):
            features = write.vector(dataset.samples[i], digits).text
            rows.append([cell(numbering[i] + 1), class_cell(label, write), features, cell(share, digits)])
    features = write("mapped_header" if dataset.feature_map else "features_header")
    yield Table([write("sample"), class_header(write), features, write("share")], rows, "rrlr")


def _balance(dataset: AnyDataset, balance: Balance, numbering: Indices, write: Writer) -> Iterator[Block]:
    samples, shares, rivals, notation = balance.samples, balance.coefficients, balance.rivals, write.notation
    if isinstance(dataset, Dataset):
        vectors, rows = dataset.normalized, dataset.normalized[samples]
    else:
        assert rivals is not None
        vectors, rows = dataset.vectors, kesler.rows(dataset, dataset.vectors, samples, rivals)
    digits, order = _digits_to_cancel(shares, rows), np.argsort(samples, kind="stable").tolist()
    how = qualified(dataset, write.script)
    key = "machine_balance" if rivals is not None else "part_balance" if write.contest else "balance"
    yield write(key, how=how, test=write.math(formulas.CORRECT))

    def row(place: int) -> list[Text]:
        k = order[place]
        i, label = int(samples[k]), int(dataset.labels[samples[k]])
        cells = [
            cell(numbering[i] + 1),
            class_cell(label, write, dataset),
            write.vector(notation.ordered(vectors[i]), digits).text,
        ]
        if rivals is not None:
            lead = notation.a_of(label), notation.a_of(int(rivals[k])), notation.augmented(i)
            cells.append(write.formula("({} − {})ᵀ{} > 0", *lead))
        return [*cells, cell(shares[k], digits)]

    middle = [write("normalized")] if rivals is None else [write("vector"), write("constraint")]
    header = [write("sample"), class_header(write, dataset), *middle, write("share")]
    yield Table(header, list(write.excerpt(len(order), row, "samples")), "rr" + "l" * len(middle) + "r")


def _digits_to_cancel(shares: Vector, rows: Matrix) -> int:
    """Enough for the rows, with their printed shares, to add up to a thousandth of what tells them apart."""
    sizes = np.where(rows != 0, np.abs(rows), np.nan)[:, rows.any(axis=0)]
    spreads = np.nanmax(sizes, axis=0) - np.nanmin(sizes, axis=0)
    slack = 1e-3 * np.where(spreads > 0, spreads, np.nanmax(sizes, axis=0))
    for digits in range(USUAL_DIGITS, 16):
        printed = np.array([float(as_decimal(share, digits)) for share in shares.tolist()])
        if (np.abs(printed @ rows)[rows.any(axis=0)] <= slack).all():
            break
    return digits
