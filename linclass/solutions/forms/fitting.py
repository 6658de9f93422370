"""Wide tables on a narrow page."""

from collections.abc import Iterator

from linclass.solutions.document import Gap, Table
from linclass.solutions.forms.terminal import width

LINE = 100
"""About how many characters of a table fit across an A4 page."""
GUTTER = 3
NARROW = 10
"""Leading columns up to this wide say which row it is."""


def pieces(table: Table) -> Iterator[tuple[Table, float]]:
    """The table, or some of its columns at a time; and for each, how far its type must shrink."""
    rows = [table.header, *(row for row in table.rows if not isinstance(row, Gap))]
    widths = [GUTTER + max(width(cell.plain) for cell in column) for column in zip(*rows, strict=True)]
    keys = [0, 1] if len(widths) > 2 and widths[1] <= NARROW else [0]
    groups = [keys.copy()]
    for column in range(len(keys), len(widths)):
        # Slightly smaller type is better than a second table.
        if groups[-1] != keys and sum(widths[k] for k in (*groups[-1], column)) > 1.15 * LINE:
            groups.append(keys.copy())
        groups[-1].append(column)
    for group in groups:
        kept = [row if isinstance(row, Gap) else [row[k] for k in group] for row in table.rows]
        piece = Table([table.header[k] for k in group], kept, "".join(table.align[k] for k in group))
        yield piece, min(1.0, LINE / sum(widths[k] for k in group))
