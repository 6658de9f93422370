"""Text that is several blocks of numbers, which would be misread as one table."""

import re

from linclass.reading.formats.lines import Line
from linclass.reading.names import fold, is_label_name
from linclass.reading.request import Request
from linclass_core.errors import InputError

CLASS = r"(class|group|类别?)[ _]?\w+|第.类|[wω]_?\d|(positive|negative)s?|[正负](类|例|样本)"
HEADING = re.compile(rf"\s*((#+|%+|//)\s*({CLASS})\b[^,;\t]*|({CLASS})\s*[:：]?|\w+\s*=)\s*$", re.IGNORECASE)
MATLAB_DISPLAY = re.compile(r"\s*(1\.0+e[-+]\d+\s*\*|Columns \d+ through \d+)\s*$")


def check_one_table(lines: list[Line], request: Request) -> None:
    for number, text in lines[:10]:
        if MATLAB_DISPLAY.match(text):
            raise InputError(
                f"MATLAB scaled or wrapped this matrix to display it (line {number}); "
                "paste what mat2str gives, or use writematrix."
            )
    starts = [i for i, (_, text) in enumerate(lines) if HEADING.match(text)]
    if len(starts) < 2 or request.label is not None:
        return
    blocks = {
        i: rows for i, end in zip(starts, [*starts[1:], len(lines)], strict=True) if (rows := _rows(lines[i + 1 : end]))
    }
    if len({fold(lines[i][1]) for i in blocks}) > 1 and not _has_label(lines, list(blocks.values())):
        first, second = (lines[i][0] for i in list(blocks)[:2])
        raise InputError(
            f"The headings in lines {first} and {second} split the samples into blocks; "
            "give one file per class, or a label column with --label."
        )


def _cells(text: str) -> list[str]:
    return re.findall(r"[^\s,;|]+", text)


def _rows(lines: list[Line]) -> list[list[str]]:
    """The first samples of a block."""
    return [_cells(text) for _, text in lines[:100] if re.match(r"[^#%/]*(?<![^\s,;|])[-+]?\.?\d", text)]


def _has_label(lines: list[Line], blocks: list[list[list[str]]]) -> bool:
    """Whether the header names a label, or a last column only repeats what the headings say."""
    if any(is_label_name(cell) for _, text in lines[:10] if not HEADING.match(text) for cell in _cells(text)):
        return True
    lasts = [{fold(row[-1]) for row in rows} for rows in blocks]
    return len(blocks[0][0]) > 2 and all(len(last) == 1 for last in lasts) and lasts[0] != lasts[1]
