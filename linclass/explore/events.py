"""The values in a page's events, checked."""

import json
from typing import Any

import numpy as np

from linclass_core.geometry.plane import Rectangle
from linclass_core.numerics.arrays import Vector

LARGEST_PICTURE = 6000


class BadEvent(Exception):
    """One that the page does not send."""


def parsed(message: str | bytes) -> Any:
    try:
        return json.loads(message)
    except (ValueError, RecursionError):
        raise BadEvent from None


def number(value: object, least: float, most: float) -> float:
    if not isinstance(value, int | float) or value != value:
        raise BadEvent
    return float(min(max(value, least), most))


def pixel(at: list[object]) -> Vector:
    return np.array(_pair(at, -LARGEST_PICTURE, 2 * LARGEST_PICTURE))


def frame(size: object) -> Rectangle:
    width, height = _pair(size, 170, LARGEST_PICTURE)
    return Rectangle(0, round(width), 0, round(height))


def _pair(values: object, least: float, most: float) -> list[float]:
    if not isinstance(values, list) or len(values) != 2:
        raise BadEvent
    return [number(value, least, most) for value in values]
