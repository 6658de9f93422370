"""A document as a LaTeX file. It uses standard packages only, so that parts of it can be pasted elsewhere."""

import re
from collections.abc import Iterable, Iterator, Mapping

from linclass.byline import Byline
from linclass.solutions.document import Block, Equation, Gap, Heading, Row, Table
from linclass.solutions.forms.fitting import LINE, pieces
from linclass.solutions.forms.latex_text import CHINESE, OTHER_SCRIPT, escaped, translated
from linclass.solutions.forms.paper import formula
from linclass_scenes.words.text import Text

TABLE_POINTS = 9.0
SHORT_TABLE = 36
"""Up to this many rows stay on one page."""
PREAMBLE = r"""\documentclass[a4paper]{article}
\usepackage[margin=18mm]{geometry}
\usepackage{amsmath,amssymb,booktabs,graphicx,iftex,longtable}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \usepackage{lmodern}
\fi
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5em}
\setlength{\LTleft}{0pt}
\setlength{\tabcolsep}{5pt}
\raggedright
% A displayed formula, scaled down if it is wider than the page.
\newcommand{\fitted}[1]{\par\smallskip
  \resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{\(\displaystyle #1\)}\par\smallskip}
"""
OTHER_FONT = rf"""\usepackage{{fontspec}}
\IfFontExistsTF{{DejaVu Sans}}{{\newfontfamily\otherfont{{DejaVu Sans}}}}{{\newfontfamily\otherfont{{Arial}}}}
\newcommand{{{OTHER_SCRIPT}}}[1]{{{{\otherfont #1}}}}
"""


def render(blocks: Iterable[Block], lang: str, byline: Byline) -> str:
    kept = list(blocks)
    latex = translated(text for block in kept for text in _texts(block))
    body = "\n\n".join([*_title(byline), *(_block(block, latex) for block in kept)])
    fonts = OTHER_FONT if OTHER_SCRIPT + "{" in body else ""
    if CHINESE.search(body):
        fonts += "\\usepackage[UTF8]{ctex}\n" if lang == "zh" else "\\usepackage[UTF8,scheme=plain]{ctex}\n"
    engine = "xelatex" if fonts else "pdflatex"
    return f"% !TEX program = {engine}\n{PREAMBLE}{fonts}\n\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n"


def _title(byline: Byline) -> Iterator[str]:
    if byline.title:
        yield f"{{\\LARGE\\bfseries {escaped(byline.title)}\\par}}"
    if byline.author:
        yield f"{{\\large {escaped(byline.author)}\\par}}"


def _texts(block: Block) -> Iterable[Text]:
    match block:
        case Heading(text):
            return [text]
        case Table(header, rows):
            return (cell for row in (header, *rows) for cell in ([row.text] if isinstance(row, Gap) else row))
        case Equation():
            return [formula(block).text]
    return [block]


def displayed(latex: str) -> str:
    """A formula, without the marks that set it in a line of words."""
    return latex.removeprefix("\\(").removesuffix("\\)")


def _block(block: Block, latex: Mapping[Text, str]) -> str:
    match block:
        case Heading(text):
            return f"\\subsection*{{{latex[text]}}}"
        case Table():
            return "\n\n".join(_table(piece, scale, latex) for piece, scale in pieces(block))
        case Equation():
            return f"\\fitted{{{displayed(latex[formula(block).text])}}}"
    # TeX does not break a formula after a comma, which a long vector needs.
    return re.sub(r"(?<=\d), (?=[-\d])", r",\\allowbreak ", latex[block]) if len(block.plain) > LINE else latex[block]


def _table(table: Table, scale: float, latex: Mapping[Text, str]) -> str:
    def line(row: Row) -> str:
        if isinstance(row, Gap):
            return f"\\multicolumn{{{len(table.align)}}}{{c}}{{\\itshape {latex[row.text]}}} \\\\"
        return " & ".join(latex[cell] for cell in row) + " \\\\"

    # TeX's small fonts are wider for their size, so they must shrink further.
    points = TABLE_POINTS * scale**1.4
    size = r"\small" if scale == 1 else f"\\fontsize{{{points:.1f}}}{{{1.25 * points:.1f}}}\\selectfont"
    kind, repeat = ("tabular", "") if len(table.rows) <= SHORT_TABLE else ("longtable", r"\endhead % Compile twice.")
    head = [f"{{{size}\\begin{{{kind}}}{{{table.align}}}", r"\toprule", line(table.header), r"\midrule" + repeat]
    return "\n".join([*head, *map(line, table.rows), r"\bottomrule", f"\\end{{{kind}}}\\par}}"])
