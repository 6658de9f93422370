"""Rows and columns of text."""

from collections.abc import Sequence
from itertools import accumulate

from linclass_core.geometry.plane import Rectangle
from linclass_scenes.views.marks import Area, Marks, Note
from linclass_scenes.views.shot import UNIT, Plot
from linclass_scenes.words.text import Text, Tone


def row_places(box: Rectangle, count: int, size: float = 30) -> tuple[float, float]:
    """Where a table's first row starts, and how high each is, as fractions of its box."""
    height = min(1 / (count + 0.3), 4.2 * size / box.height)
    return (1 - height * count) / 2, height


def table(
    box: Rectangle,
    rows: Sequence[Sequence[Text | None]],
    shares: Sequence[float] = (1,),
    *,
    count: int | None = None,
    lit: int | None = None,
    size: float = 30,
    header: bool = False,
    flush: bool = False,
) -> Plot:
    """A grid with room for `count` rows, of which `rows` are there so far. Cells are centred unless `flush`."""
    top, height = row_places(box, count or len(rows), size)
    edges = [0.03 + 0.94 * edge / sum(shares) for edge in accumulate(shares, initial=0.0)]
    marks: Marks = {}
    for r, row in enumerate(rows):
        for c, text in enumerate(row):
            if text:
                align = 0.0 if flush or (header and c == 0) else 0.5
                at = edges[c] + align * (edges[c + 1] - edges[c]), top + (r + 0.5) * height
                room, tone = (edges[c + 1] - edges[c]) * box.width - 10, Tone.MUTED if header and r == 0 else Tone.TEXT
                marks[f"cell {r} {c}"] = Note(text, at=at, align=align, size=size, room=room, tone=tone)
    if lit is not None:
        band = Rectangle(0, 1, 1 - top - (lit + 1) * height, 1 - top - lit * height)
        marks["lit"] = Area(band.corners, tone=Tone.WEIGHTS, opacity=0.14)
    return Plot(box, UNIT, marks, backdrop=0.0)
