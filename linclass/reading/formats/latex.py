"""The rows of a LaTeX tabular or matrix."""

import re

from linclass.reading.formats.grid import HEAD_ROWS, Grid, Row
from linclass.reading.formats.lines import Line

COMMENT = re.compile(r"(?<!\\)%.*")
ROW_END = re.compile(r"\\\\(?:\[[^\]]*\])?")
LAYOUT = re.compile(
    r"\\(begin|end)\{[\w*]+\}(\[\w*\])?(\{([^{}]|\{[^{}]*\})*\})*"
    r"|\\multicolumn\{\d+\}\{[^{}]*\}|\\(cline|cmidrule(\(\w*\))?)\{[^{}]*\}|\\(hline|toprule|midrule|bottomrule)"
)
STYLE = re.compile(r"\\(text|math)[a-z]*|\\(bf|it|bm|boldsymbol|emph|num)\b|\\(?=[%_#&])|\\[,;!]|[${}]")


def is_latex(lines: list[Line]) -> bool:
    return any("&" in line.text and ROW_END.search(line.text) for line in lines[:HEAD_ROWS])


def read_latex(lines: list[Line]) -> Grid:
    rows = []
    for number, text in lines:
        for row in ROW_END.split(LAYOUT.sub("", COMMENT.sub("", text))):
            cells = [STYLE.sub("", cell).replace("\\omega", "ω").strip() for cell in re.split(r"(?<!\\)&", row)]
            is_command = len(cells) == 1 and cells[0].startswith("\\")
            if any(cells) and not is_command:
                rows.append(Row(number, cells))
    return Grid(lambda: iter(rows), len(rows))
