"""Text tables, with commas, semicolons, tabs, bars or spaces between the cells."""

import csv
import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import chain, islice

from linclass.reading.cells import is_number
from linclass.reading.formats.grid import HEAD_ROWS, SPACES, Grid, Row
from linclass.reading.formats.lines import Line
from linclass.reading.names import is_class_name, is_id_name, is_label_name
from linclass_core.errors import InputError

NUMBER_FIRST = re.compile(r"\s*[-+]?\.?\d")
COMMENT = re.compile(r"\s*(#+|%+|//)")
DECORATION = re.compile(r"sep=.\s*$|[\s,;|\"\x1a]*$|[\s|:+]*[-=*_~]{3}[-=*_~\s|:+]*$")
"""Excel's hint of the delimiter, rows of empty cells, and rules."""

END_COMMENT = re.compile(r"(?<=\d)\s+#\s[^\"]*$")
POINT = re.compile(r"\s*\(([-+.\deE ]+(?:,[-+.\deE ]+)+)\)([^(;]*)$")
"""Coordinates as in a textbook, before their label: (1, 2) +1."""

SPACED_NUMBERS = re.compile(r"[-+.\deE]*\d,?[ \t]+[-+.\d][-+.\deE, \t]*")
MATLAB_DISPLAY = re.compile(r"\s*(1\.0+e[-+]\d+\s*\*|Columns \d+ through \d+)\s*$")


def read_delimited(lines: list[Line]) -> Grid:
    _refuse_matlab_display(lines)
    lines, marked = _sorted_out(lines)
    if 2 * sum(bool(POINT.match(line.text)) for line in lines[:HEAD_ROWS]) > len(lines[:HEAD_ROWS]):
        lines = [Line(number, re.sub("[(),]", " ", text)) for number, text in lines]
    head = _head(lines, skipped=marked) or _head(lines, skipped=())
    if not any(";" in text.rstrip().removesuffix(";") for text in head) and any(";" in line.text for line in lines):
        # Semicolons end the rows, as in MATLAB.
        lines = [Line(number, text.rstrip().removesuffix(";")) for number, text in lines]
        head = [text.rstrip().removesuffix(";") for text in head]
    delimiter = _find_delimiter(head)
    lines, comments = _without_comments(lines, marked, head, delimiter)

    def rows() -> Iterator[Row]:
        return _with_row_names(_split_rows(lines, delimiter), lines)

    return Grid(rows, len(lines), delimiter=delimiter, comments=comments)


def _refuse_matlab_display(lines: list[Line]) -> None:
    for number, text in lines[:10]:
        if MATLAB_DISPLAY.match(text):
            raise InputError(
                f"MATLAB scaled or wrapped this matrix to display it (line {number}); "
                "paste what mat2str gives, or use writematrix."
            )


def _sorted_out(lines: list[Line]) -> tuple[list[Line], set[int]]:
    """The lines without decoration, and the numbers of those with a comment's mark."""
    kept, marked = [], set()
    for line in lines:
        if not line.text.isascii() or "#" in line.text:
            line = Line(line.number, _with_plain_punctuation(line.text))
        if not NUMBER_FIRST.match(line.text):
            if DECORATION.match(line.text):
                continue
            if COMMENT.match(line.text):
                marked.add(line.number)
        kept.append(line)
    return kept, marked


def _with_plain_punctuation(text: str) -> str:
    """Full-width commas and semicolons are delimiters, except inside Chinese prose in a table that has plain ones."""
    for wide, plain in {"，": ",", "；": ";"}.items():
        if wide in text and re.search("[,;\t]", text):
            text = re.sub(rf"(?a)(?<=\w){wide}|{wide}(?=[-\w])", plain, text)
        else:
            text = text.replace(wide, plain)
    text = text.replace("−", "-").replace("\u200b", "").replace("\ufeff", "")
    return END_COMMENT.sub("", text) if "#" in text else text


def _head(lines: list[Line], skipped: Container[int]) -> list[str]:
    return [text[:5000] for number, text in lines[: 10 * HEAD_ROWS] if number not in skipped][:HEAD_ROWS]


def _split_roughly(text: str, delimiter: str) -> list[str]:
    """One line by itself: what is in quotes stays in one cell."""
    return re.sub(r'"[^"]*"', "q", text).split(None if delimiter == SPACES else delimiter)


def _usual_width(head: Sequence[str], delimiter: str) -> tuple[int, int]:
    """The most common number of cells, and how many lines have it."""
    widths = Counter(len(_split_roughly(text, delimiter)) for text in reversed(head))
    return widths.most_common(1)[0] if widths else (0, 0)


def _find_delimiter(head: list[str]) -> str:
    # Titles and footers have few digits, and would only mislead.
    numeric = [text for text in head if re.search(r"(^|[,;|\s\"])[-+]?\.?\d[\d.eE+-]*($|[,;|\s\"])", text)][-20:]
    numeric = numeric or head
    present = [
        mark for mark in ";\t|," if 2 * sum(len(_split_roughly(text, mark)) > 1 for text in numeric) > len(numeric)
    ]
    if len(present) > 1:
        import clevercsv

        dialect = clevercsv.Detector().detect("\n".join(numeric), delimiters=present)
        present = [dialect.delimiter] if dialect and dialect.delimiter in present else present
    delimiter = present[0] if present else SPACES
    if delimiter in ",\t":
        mixed = sum(
            any(SPACED_NUMBERS.fullmatch(cell.strip()) for cell in _split_roughly(text, delimiter)) for text in numeric
        )
        _, fit_spaces = _usual_width(head, SPACES)
        _, fit_delimiter = _usual_width(head, delimiter)
        if 2 * mixed > len(numeric) or (delimiter == "\t" and fit_spaces > fit_delimiter):
            return SPACES
    return delimiter


def _without_comments(
    lines: list[Line], marked: set[int], head: list[str], delimiter: str
) -> tuple[list[Line], dict[int, str]]:
    """A line with a comment's mark may yet be a header or a sample."""
    if not marked:
        return lines, {}
    width, _ = _usual_width(head, delimiter)
    numbers_lead = any(NUMBER_FIRST.match(text) for text in head[1:] or head)
    kept: list[Line] = []
    comments = {}
    for line in lines:
        if line.number not in marked:
            kept.append(line)
            continue
        rest = COMMENT.sub("", line.text, count=1)
        cells = _split_roughly(rest, delimiter)
        has_numbers = any(map(is_number, cells))
        # #N/A and %fat are cells. So is #1, unless numbers lead the other lines: then it is a sample commented out.
        begins_a_cell = not rest.startswith(" ") and not (numbers_lead and NUMBER_FIRST.match(rest))
        if len(cells) == width > 1 and begins_a_cell and (has_numbers or delimiter != SPACES):
            kept.append(line)
        elif not kept and len(cells) == width and not has_numbers and _names_columns(cells, delimiter):
            kept.append(Line(line.number, rest.lstrip(" ")))  # numpy writes its header as a comment.
        else:
            comments[line.number] = rest.strip()
    return kept, comments


def _names_columns(cells: list[str], delimiter: str) -> bool:
    """Between spaces any three words could be three names, so one of them must be a usual one."""
    if is_class_name(" ".join(cells)):
        return False
    usual = (is_label_name(cell) or is_id_name(cell) or re.fullmatch(r"[xXyY]\d*", cell) for cell in cells)
    return delimiter != SPACES or any(usual)


def _split_rows(lines: Sequence[Line], delimiter: str) -> Iterator[Row]:
    """Lines without quotes are split directly, which is much faster than the csv module."""
    remaining = iter(lines)
    for number, text in remaining:
        if delimiter == SPACES:
            text = text.replace(", ", " ").replace(",\t", " ")
        if '"' in text:
            yield Row(number, _split_quoted(Line(number, text), remaining, delimiter))
        elif cells := text.split(None if delimiter == SPACES else delimiter):
            yield Row(number, cells)


def _split_quoted(line: Line, remaining: Iterator[Line], delimiter: str) -> list[str]:
    def record() -> Iterator[str]:
        yield (" ".join(line.text.split()) if delimiter == SPACES else line.text) + "\n"
        # The reader asks for more only inside quotes. A line that ends there is a cell's line break, or a slip.
        for _, more in remaining:
            if '"' not in more and any(map(is_number, more.split(delimiter))) and delimiter in more:
                break
            yield more + "\n"
        raise csv.Error

    try:
        return next(csv.reader(record(), delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        raise InputError(f"A quotation mark in line {line.number} is never closed; correct it.") from None


def _with_row_names(rows: Iterator[Row], lines: list[Line]) -> Iterator[Row]:
    """R's write.table quotes the names of the rows, and has no header cell above them."""
    top = list(islice(rows, 2))
    if len(top) == 2 and all(line.text.startswith('"') for line in lines[:2]):
        header, first = top
        if len(first.cells) == len(header.cells) + 1 > 2:
            top = [Row(header.number, ["", *header.cells]), first]
    return chain(top, rows)
