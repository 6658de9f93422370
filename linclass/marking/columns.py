"""Which of a file's numbers are the weights, and which Ho-Kashyap's b or the numbers of the steps."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from linclass.marking.places import by_place
from linclass.marking.shape import Columns, Shape, wrong_width
from linclass.marking.tokens import NUMBER, Field, Number, fields_of
from linclass.reading.formats.lines import Line
from linclass_core import InputError
from linclass_core.analysis.marking.written import NamedBias

WEIGHTS = re.compile(
    r"(new_?|final_?)?(w|a|ŵ|θ|theta|weights?|coef(ficients)?)_?(\d+|k|new|next|hat|final|vector|hist(ory)?)?|.*权[重值向系]?[量数]?为?"
)
THRESHOLD = re.compile(r"θ|theta|threshold|y_?0|.*阈值为?")
BIAS = re.compile(rf"b|bias|intercept_?|.*(偏置|截距)为?|{THRESHOLD.pattern}")
TARGETS = re.compile(r"(b|t|targets?)_?(\d+|k|new|next)?|.*[余裕]量(向量)?")
STEP = re.compile(r"k|t|n|steps?|it(er(ation)?)?|epoch|pass|updates?|round|第|.*(次数|步数?|轮次?|迭代|序号)")
_DELIMITERS = (r"\t", r"\|", ";", ",", r"\s+")


def readings(lines: Sequence[Line], shape: Shape) -> list[Columns]:
    """The likeliest first. Names settle it; without them there may be several."""
    named = _by_name(_under_header(lines, shape), shape)
    fields: list[Field] = []
    # In a table set out with spaces, "w(2) = (1, 2, 3)" is not one cell, but it names itself.
    if not named.weights or any("=" in line.text for line in lines):
        fields = _joined_columns(fields_of(lines), shape)
        named = max(named, _by_name(fields, shape), key=lambda columns: len(columns.weights))
    found = [named] if named.weights else by_place(fields, shape)
    return [_in_steps(columns, shape) for columns in found]


def _cells(text: str, delimiter: str) -> list[str]:
    """Split outside brackets and quotes."""
    if not re.search(r'["(\[]', text):
        return [cell.strip() for cell in re.split(delimiter, text.strip(" "))]
    hidden = re.sub(r'"[^"]*"|\([^()]*\)|\[[^\[\]]*\]', lambda found: "_" * len(found[0]), text.strip(" "))
    edges = [0, *(edge for found in re.finditer(delimiter, hidden) for edge in found.span()), len(hidden)]
    return [text.strip(" ")[begin:end].strip(' "') for begin, end in zip(edges[::2], edges[1::2], strict=True)]


def _column_name(cell: str) -> str:
    return re.sub(r"\(k[^)]*\)$|[\s#%'()\[\]]", "", cell)


def _under_header(lines: Sequence[Line], shape: Shape) -> list[Field]:
    """The cells of a table, each with its column's name. None unless the header names the weights."""
    for top, line in enumerate(lines[:30]):
        for delimiter in _DELIMITERS:
            header = _cells(line.text.lstrip("#% "), delimiter)
            names = [_column_name(cell) for cell in header]
            is_header = not any(re.match(rf"[(\[]*{NUMBER}", cell) or "=" in cell for cell in header)
            if len(names) > 1 and is_header and any(WEIGHTS.fullmatch(name) for name in names):
                fields = [each for row in lines[top + 1 :] for each in _named_cells(row, names, delimiter)]
                if _holds_weights(fields, shape):
                    return fields
    return []


def _named_cells(line: Line, names: list[str], delimiter: str) -> Iterator[Field]:
    cells = _cells(line.text, delimiter)
    if delimiter == r"\s+" and len(cells) != len(names):
        # pandas prints its index under no name, and a row may leave its first cells blank.
        cells = ([""] * len(names) + cells)[-len(names) :]
    for name, cell in zip(names, cells, strict=False):
        for each in _joined_columns(fields_of([Line(line.number, cell)]), None):
            yield replace(each, name=name, line=line.number)


def _holds_weights(fields: list[Field], shape: Shape) -> bool:
    """Whether some row has as many as it should."""
    for _, row in groupby(fields, attrgetter("line")):
        sizes = [len(each.numbers) for each in row if WEIGHTS.fullmatch(each.name) or BIAS.fullmatch(each.name)]
        if sum(sizes) >= min(shape.sizes):
            return True
    return False


def _joined_columns(fields: list[Field], shape: Shape | None) -> list[Field]:
    """A column vector is printed with one number on each line, or in each pair of brackets."""
    joined: list[Field] = []
    for (name, _, _), group in groupby(fields, lambda each: (each.name, each.index, len(each.numbers) == 1)):
        parts = list(group)
        is_column = len(parts) > 1 and len(parts[0].numbers) == 1 and not any(part.continues for part in parts)
        if not is_column or STEP.fullmatch(name) or (shape and shape.sizes[0] == 1):
            joined += parts
            continue
        sizes = [shape.targets] if shape and shape.targets and TARGETS.fullmatch(name) else shape.sizes if shape else []
        size = next((size for size in sizes if len(parts) % size == 0), len(parts))
        for k in range(0, len(parts), size):
            joined.append(replace(parts[k], numbers=[part.numbers[0] for part in parts[k : k + size]]))
    return joined


def _by_name(fields: list[Field], shape: Shape) -> Columns:
    columns, pieces = Columns(), list[Field]()
    for each in fields:
        if each.continues and pieces and pieces[-1].name == each.name and pieces[-1].line == each.line:
            if len(each.numbers) == len(pieces[-1].numbers) or len(pieces[-1].numbers) == 1:
                pieces[-1] = each
        elif shape.targets and TARGETS.fullmatch(each.name) and not (each.name == "t" and len(each.numbers) == 1):
            columns.targets[len(columns.targets) - each.continues :] = [each]
        elif WEIGHTS.fullmatch(each.name) or _is_bias(each):
            pieces.append(each)
            if each.index is not None:
                columns.steps[each.line] = each.index
        elif STEP.fullmatch(each.name):
            columns.steps.setdefault(each.line, each.numbers[0].value)
    if any(WEIGHTS.fullmatch(each.name) for each in pieces):
        columns.weights = _assembled(pieces, shape)
        biases = [each for each in pieces if _is_bias(each)]
        if len(biases) == len(columns.weights) and not columns.weights[0].name:
            columns.bias = NamedBias(not _is_bias(pieces[0]), bool(THRESHOLD.fullmatch(biases[0].name)))
    columns.targets = _of_size(columns.targets, shape.targets)
    return columns


def _is_bias(piece: Field) -> bool:
    return len(piece.numbers) == 1 and bool(BIAS.fullmatch(piece.name))


def _assembled(pieces: list[Field], shape: Shape) -> list[Field]:
    """Whole vectors, from vectors, from w and b, or from w0, w1 and w2."""
    whole = (*shape.sizes, *(size * shape.functions for size in shape.sizes))
    has_bias = any(map(_is_bias, pieces))
    complete = [each for each in pieces if len(each.numbers) in whole and WEIGHTS.fullmatch(each.name)]
    if complete and not (has_bias and len(complete[0].numbers) < max(shape.sizes)) and len(complete[0].numbers) > 1:
        vectors = [each for each in pieces if len(each.numbers) > 1 and WEIGHTS.fullmatch(each.name)]
        if shape.functions > 1:
            return _with_unchanged(vectors, shape)
        # Two columns of weights are those before a step and after it.
        return vectors if len({each.name for each in vectors}) == 1 else _last_of_lines(vectors)
    rows: list[Field] = []
    names: set[str] = set()
    for each in pieces:
        is_full = bool(rows) and len(rows[-1].numbers) >= max(whole)
        if not rows or each.name in names or (is_full and each.line != rows[-1].line):
            rows.append(Field(each.line))
            names = set()
        rows[-1].numbers += each.numbers
        names.add(each.name)
    return rows


def _with_unchanged(vectors: list[Field], shape: Shape) -> list[Field]:
    """By hand, a machine's step gives only those of w1, w2 and w3 that change. They all start at 0."""
    numbered = [re.search(r"\d+$", each.name) for each in vectors]
    labels = [int(found[0]) for found in numbered if found]
    if len(labels) < len(vectors) or set(labels) != set(range(1, shape.functions + 1)):
        return vectors
    latest = [Field(0, numbers=[Number(0.0, None, 1)] * len(vectors[0].numbers))] * shape.functions
    steps: list[list[int]] = []
    for k, each in enumerate(vectors):
        is_new = not steps or each.index != vectors[k - 1].index or labels[k] in [labels[j] for j in steps[-1]]
        if is_new:
            steps.append([])
        steps[-1].append(k)
    whole = []
    for step in steps:
        for k in step:
            latest[labels[k] - 1] = vectors[k]
        whole += [replace(each, line=vectors[step[0]].line) for each in latest]
    return whole


def _last_of_lines(vectors: list[Field]) -> list[Field]:
    kept: list[Field] = []
    for _, group in groupby(vectors, attrgetter("line")):
        line = list(group)
        is_numbered = all(re.search(r"\d$", each.name) for each in line)
        kept += line if is_numbered else line[-1:]
    return kept


def _of_size(targets: list[Field], size: int) -> list[Field]:
    """b as vectors or as columns b1, b2, ...; anything else by that name is left alone."""
    if all(len(each.numbers) == 1 for each in targets):
        lines = groupby(targets, attrgetter("line"))
        targets = [Field(line, numbers=[each.numbers[0] for each in row]) for line, row in lines]
    return targets if all(len(each.numbers) == size for each in targets) else []


def _in_steps(columns: Columns, shape: Shape) -> Columns:
    """With one field for each step, whose size is checked."""
    size, functions = len(columns.weights[0].numbers), shape.functions
    if functions > 1 and size in shape.sizes:
        if len(columns.weights) % functions:
            raise InputError(
                f"Each step needs all {functions} functions, but the file has {len(columns.weights)} in all."
            )
        groups = [columns.weights[k : k + functions] for k in range(0, len(columns.weights), functions)]
        joined = [Field(group[0].line, numbers=[each for part in group for each in part.numbers]) for group in groups]
        columns, size = replace(columns, weights=joined), size * functions
    for row in columns.weights:
        if len(row.numbers) != size or size not in [each * functions for each in shape.sizes]:
            raise wrong_width(row, shape)
    return columns
