"""Windows that fit the data, and round numbers along their edges."""

import math
from functools import lru_cache

import numpy as np

from linclass_core.numerics.arrays import Matrix
from linclass_core.geometry.plane import Rectangle
from linclass_core.geometry.projection import spreads
from linclass_scenes.views.marks import Marks, Note, Tick, Walls
from linclass_scenes.words.numbers import rounded
from linclass_scenes.words.text import Text, Tone, formula


def fit(
    points: Matrix, box: Rectangle, equal: bool, pad: tuple[float, float] = (34, 62), give: float = 1.0
) -> Rectangle:
    """A window that keeps the points `pad` pixels from the edges.

    If `equal`, both axes have one scale, except that a narrow box may stretch the height by up to `give`.
    """
    low, high = points.min(axis=0), points.max(axis=0)
    size, centre = np.array([box.width, box.height]), (low + high) / 2
    per_pixel = spreads(points) / np.maximum(size - 2 * np.array(pad), size / 3)
    if equal or not per_pixel.all():
        coarsest = per_pixel.max() or 2 / size.min()
        per_pixel[:] = coarsest, max(per_pixel[1], coarsest / give)
    half = np.maximum(per_pixel * size / 2, 1e-12 * np.abs(centre))
    (x0, y0), (x1, y1) = (centre - half).tolist(), (centre + half).tolist()
    return Rectangle(x0, x1, y0, y1)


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
        return round_values(window.x0, window.x1, box.width, 92, least_step)
    return round_values(window.y0, window.y1, box.height, 70 if box.height > 320 else 46, least_step)


def named_axis(axis: int, name: Text, window: Rectangle, box: Rectangle) -> Marks:
    """Ticks and the axis's name. Where the numbers would be long, the name carries an offset or a power of ten."""
    values = _values(axis, window, box)
    step, offset, scale = round_step(0.9 * (values[1] - values[0])), 0.0, 1.0
    if max(map(abs, values)) > 2000 * step:
        grain = 10.0 ** math.ceil(math.log10(values[-1] - values[0]))
        offset = round(values[0] / grain) * grain
        name += formula(f"thin {'-' if offset > 0 else '+'} {rounded(abs(offset), 15)}")
    if not 0.009 < step < 1100:
        power = math.floor(math.log10(step) + 1e-6)
        scale = 10.0**power
        name += formula(f"quad (times 10^({power}))")
    marks = tick_marks(axis, {value: short(round((value - offset) / step) * step / scale) for value in values})
    return marks | axis_name(axis, name, box)


def axis_name(axis: int, name: Text, box: Rectangle) -> Marks:
    if axis == 0:
        return {
            "x name": Note(name + Text.of(" →"), (1, 1), (-12, -24), 1, 28, box.width - 24, backed=1.0, tone=Tone.MUTED)
        }
    return {"y name": Note(Text.of("↑ ") + name, (0, 0), (12, 24), 0, 28, box.width - 24, backed=1.0, tone=Tone.MUTED)}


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
