"""Windows that fit the data, and round numbers along their edges."""

import math
from functools import lru_cache

import numpy as np

from linclass_core.geometry.plane import Rectangle
from linclass_core.numerics.arrays import Matrix
from linclass_scenes.views.marks import Marks, Note, Tick, Walls
from linclass_scenes.words.numbers import SUPERSCRIPT, rounded
from linclass_scenes.words.text import Text, Tone


def fit(points: Matrix, box: Rectangle, pad: tuple[float, float] = (40, 62)) -> Rectangle:
    """A window with one scale on both axes that keeps the points `pad` pixels from the edges."""
    low, high, size = points.min(axis=0), points.max(axis=0), np.array([box.width, box.height])
    per_pixel = ((high - low) / np.maximum(size - 2 * np.array(pad), size / 3)).max() or 2 / size.min()
    return Rectangle.around((low + high) / 2, per_pixel * size / 2)


def round_step(least: float) -> float:
    """The first of 1, 2, 5, 10, ... times a power of ten that is at least this large."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= least * (1 - 1e-9))


def round_values(low: float, high: float, pixels: float, spacing: float, least_step: float = 0) -> list[float]:
    step = max(round_step((high - low) * min(spacing / pixels, 0.4)), least_step)
    return [k * step for k in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]


def short(value: float) -> Text:
    """At most five or six characters."""
    if value == 0 or 1e-3 <= abs(value) < 1e4:
        return Text.of(rounded(value, 5).plain)
    if 1e4 <= abs(value) < 1e6:
        return Text.of(rounded(value / 1000).plain + "k")
    mantissa, power = f"{value:.2e}".split("e")
    return Text.of(f"{mantissa.rstrip('0').rstrip('.')}e{int(power)}".replace("-", "−"))


def tick_marks(axis: int, labelled: dict[float, Text]) -> Marks:
    """The gutter beside a plot holds five characters and a point; a longer number is left out."""
    fits = {value: text for value, text in labelled.items() if axis == 0 or len(text.plain.replace(".", "")) <= 5}
    return {f"tick {axis} {text.plain}": Tick(axis, value, text, tone=Tone.MUTED) for value, text in fits.items()}


@lru_cache(maxsize=256)
def ticks(axis: int, window: Rectangle, box: Rectangle, least_step: float = 0) -> Marks:
    return tick_marks(axis, {value: short(value) for value in _values(axis, window, box, least_step)})


def _values(axis: int, window: Rectangle, box: Rectangle, least_step: float = 0) -> list[float]:
    if axis == 0:
        return round_values(window.x0, window.x1, box.width, 110, least_step)
    return round_values(window.y0, window.y1, box.height, 70 if box.height > 320 else 46, least_step)


def named_axis(
    axis: int, name: Text, window: Rectangle, box: Rectangle, centre: float = 0.0, spread: float = 1.0
) -> Marks:
    """Ticks and a name, for an axis on which a value is drawn at (value − centre) / spread.

    Where the numbers would be long, the name carries an offset or a power of ten.
    """
    low, high = (window.x0, window.x1) if axis == 0 else (window.y0, window.y1)
    pixels = box.width if axis == 0 else box.height
    step, offset, scale = round_step((high - low) * spread * min(100 / pixels, 0.4)), 0.0, 1.0
    if abs(centre) > 2000 * step:
        grain = 10.0 ** math.ceil(math.log10((high - low) * spread))
        offset = round(centre / grain) * grain
        name += Text.of(" − " if offset > 0 else " + ") + rounded(abs(offset), 15).text
    if not 0.009 < step < 1100:
        power = math.floor(math.log10(step) + 1e-6)
        scale = 10.0**power
        name += Text.of(f"  (×10{str(power).translate(SUPERSCRIPT)})")
    middle = centre - offset
    counts = range(math.ceil((middle + low * spread) / step), math.floor((middle + high * spread) / step) + 1)
    labelled = {(count * step - middle) / spread: short(count * step / scale) for count in counts}
    return tick_marks(axis, labelled) | axis_name(axis, name, box)


def axis_name(axis: int, name: Text, box: Rectangle) -> Marks:
    """The name across goes in the lower right corner, and the name up in the upper left."""
    if axis == 0:
        text, room = name + Text.of(" →"), box.width - 24
        return {"x name": Note(text, at=(1, 1), offset=(-14, -26), align=1, room=room, backed=1.0, tone=Tone.MUTED)}
    text, room = Text.of("↑ ") + name, box.width - 240
    return {"y name": Note(text, offset=(14, 26), align=0, room=room, backed=1.0, tone=Tone.MUTED)}


def log_ticks(axis: int, low: float, high: float, most: int) -> Marks:
    """Powers of ten, on an axis whose coordinate is log₁₀."""
    powers = range(math.ceil(low), math.floor(high) + 1)
    stride = max(1, math.ceil(len(powers) / most))
    return tick_marks(axis, {float(power): short(10.0**power) for power in powers if power % stride == 0})


def cross(tone: Tone = Tone.DIM) -> Marks:
    """The two axes through the origin."""
    return {"axes": Walls(np.array([(0.0, 1, 0), (0, 0, 1)]), 1.6, tone=tone)}


def level(height: float = 0.0, tone: Tone = Tone.MUTED, dashed: bool = False) -> Walls:
    return Walls(np.array([(-height, 0, 1.0)]), 1.8, dashed, tone=tone)
