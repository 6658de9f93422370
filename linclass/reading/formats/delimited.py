"""Text tables, with commas, semicolons, tabs, bars or spaces between the cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from linclass.reading.cells import is_number
from linclass.reading.formats.lines import Line
from linclass.reading.inference.blocks import check_one_table
from linclass.reading.inference.grid import HEAD_ROWS, SPACES, Row, tabulate
from linclass.reading.names import is_id_name, is_label_name
from linclass.reading.request import Request
from linclass.reading.table import Table
from linclass_core.errors import InputError

COMMENT = re.compile(r"\s*(#+|%+|//)")
DECORATION = re.compile(r"```\w*\s*$|sep=.\s*$|[\s,;|\"\x1a]*$|[\s|:+]*[-=]{3}[-=\s|:+]*$")
"""Code fences, Excel's hint of the delimiter, rows of empty cells, and rules."""

END_COMMENT = re.compile(r"(?<=\d)\s+#\s[^\"]*$")
POINT = re.compile(r"\s*\(([-+.\deE ]+(?:,[-+.\deE ]+)+)\)([^(;]*)$")
"""Coordinates as in a textbook, before their label: (1, 2) +1."""

SPACED_NUMBERS = re.compile(r"[-+.\deE]*\d,?[ \t]+[-+.\d][-+.\deE, \t]*")


def read_delimited(lines: list[Line], request: Request) -> Table:
    lines = [(n, _with_plain_punctuation(text)) for n, text in lines if not DECORATION.match(text)]
    check_one_table(lines, request)
    if 2 * sum(bool(POINT.match(text)) for _, text in lines[:HEAD_ROWS]) > len(lines[:HEAD_ROWS]):
        lines = [(n, re.sub("[(),]", " ", text)) for n, text in lines]
    sample = [text[:5000] for _, text in lines[: 10 * HEAD_ROWS] if not COMMENT.match(text)][:HEAD_ROWS]
    if sample and all(text.find(";") in (-1, len(text.rstrip()) - 1) for text in sample):
        lines = [(n, text.rstrip().removesuffix(";")) for n, text in lines]
        sample = [text.rstrip().removesuffix(";") for text in sample]
    delimiter = _find_delimiter(sample)
    lines = _without_comments(lines, delimiter, _usual_width(sample, delimiter)[0])
    table = tabulate(_with_row_names(split_rows(lines, delimiter), lines), len(lines), request, delimiter)
    if table is None or not len(table):
        raise InputError("There are no rows of numbers; the data needs one sample in each line.")
    return table


def split_rows(lines: Sequence[Line], delimiter: str, quote: str = '"') -> Iterator[Row]:
    """Lines without quotes are split directly, which is much faster than the csv module."""
    remaining = iter(lines)
    for number, text in remaining:
        if delimiter == SPACES:
            text = text.replace(", ", " ").replace(",\t", " ")
        if quote not in text:
            yield number, text.split(None if delimiter == SPACES else delimiter)
        else:
            yield number, _split_quoted(number, text, remaining, delimiter, quote)


def _split_quoted(number: int, text: str, remaining: Iterator[Line], delimiter: str, quote: str) -> list[str]:
    def record() -> Iterator[str]:
        yield (" ".join(text.split()) if delimiter == SPACES else text) + "\n"
        # The reader asks for more only inside quotes. A line that ends there is a cell's line break, or a slip.
        for _, more in remaining:
            if quote not in more and any(map(is_number, more.split(delimiter))) and delimiter in more:
                break
            yield more + "\n"
        raise csv.Error

    try:
        return next(csv.reader(record(), delimiter=delimiter, quotechar=quote, skipinitialspace=True))
    except csv.Error:
        raise InputError(f"A quotation mark in line {number} is never closed; correct it.") from None


def _with_plain_punctuation(text: str) -> str:
    """Full-width commas and semicolons are delimiters, except inside Chinese prose in a table that has plain ones."""
    if not text.isascii():
        for wide, plain in "，,", "；;":
            if wide in text and re.search("[,;\t]", text):
                text = re.sub(rf"(?a)(?<=\w){wide}|{wide}(?=[-\w])", plain, text)
            else:
                text = text.replace(wide, plain)
        text = text.replace("−", "-").replace("\u200b", "").replace("\ufeff", "")
    return END_COMMENT.sub("", text) if "#" in text else text


def _split(text: str, delimiter: str) -> list[str]:
    """One line by itself, roughly: what is in quotes stays in one cell."""
    return re.sub(r'"[^"]*"', "q", text).split(None if delimiter == SPACES else delimiter)


def _usual_width(sample: Sequence[str], delimiter: str) -> tuple[int, int]:
    """The most common number of cells, and how many lines have it."""
    widths = Counter(len(_split(text, delimiter)) for text in reversed(sample))
    return widths.most_common(1)[0] if widths else (0, 0)


def _find_delimiter(sample: list[str]) -> str:
    # Titles and footers have few digits, and would only mislead.
    numeric = [text for text in sample if re.search(r"(^|[,;|\s\"])[-+]?\.?\d[\d.eE+-]*($|[,;|\s\"])", text)][-20:]
    numeric = numeric or sample
    present = [mark for mark in ";\t|," if 2 * sum(len(_split(text, mark)) > 1 for text in numeric) > len(numeric)]
    if len(present) > 1:
        import clevercsv

        dialect = clevercsv.Detector().detect("\n".join(numeric), delimiters=present)
        present = [dialect.delimiter] if dialect and dialect.delimiter in present else present
    delimiter = present[0] if present else SPACES
    if delimiter in ",\t":
        mixed = sum(any(SPACED_NUMBERS.fullmatch(cell.strip()) for cell in _split(text, delimiter)) for text in numeric)
        is_aligned = delimiter == "\t" and _usual_width(sample, SPACES)[1] > _usual_width(sample, delimiter)[1]
        if 2 * mixed > len(numeric) or is_aligned:
            return SPACES
    return delimiter


def _without_comments(lines: list[Line], delimiter: str, width: int) -> list[Line]:
    kept: list[Line] = []
    for number, text in lines:
        if comment := COMMENT.match(text):
            rest = text[comment.end() :]
            cells = _split(rest, delimiter)
            has_numbers = any(map(is_number, cells))
            if len(cells) == width > 1 and re.match(r"[^ \d.+-]", rest) and (has_numbers or delimiter != SPACES):
                pass  # A cell that begins with the mark: #N/A, or a column called # or %fat.
            elif not kept and len(cells) == width and not has_numbers and _names_columns(cells, delimiter):
                text = rest.lstrip(" ")  # numpy writes its header as a comment.
            else:
                continue
        kept.append((number, text))
    return kept


def _names_columns(cells: list[str], delimiter: str) -> bool:
    """Between spaces any three words could be three names, so one of them must be a usual one."""
    usual = (is_label_name(cell) or is_id_name(cell) or re.fullmatch(r"[xXyY]\d*", cell) for cell in cells)
    return delimiter != SPACES or any(usual)


def _with_row_names(rows: Iterator[Row], lines: list[Line]) -> Iterator[Row]:
    """R's write.table quotes the names of the rows, and has no header cell above them."""
    if len(lines) > 1 and all(text.startswith('"') for _, text in lines[:2]):
        (number, header), *below = (row for _, row in zip(range(2), rows, strict=False))
        yield number, ["", *header] if below and len(below[0][1]) == len(header) + 1 > 2 else header
        yield from below
    yield from rows
