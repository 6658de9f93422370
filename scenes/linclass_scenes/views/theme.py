"""What each tone looks like."""

from dataclasses import astuple, dataclass
from functools import cache

from linclass_scenes.words.text import Tone

Levels = tuple[float, float, float]
"""Red, green and blue, from 0 to 1."""


@dataclass(frozen=True)
class Theme:
    """A hex colour for each tone, in the tones' order."""

    text: str
    muted: str
    first: str
    second: str
    weights: str
    region: str
    mistake: str
    dim: str
    grid: str
    panel: str
    background: str
    shade: str
    globe: str
    # Middle tones, which show on a dark ground and on a light one.
    class_3: str = "#8f8b80"
    class_4: str = "#9a9200"
    class_5: str = "#cc44cc"
    class_6: str = "#a8744c"
    class_7: str = "#5578f0"
    class_8: str = "#6a9c1c"
    class_9: str = "#10a0ac"
    class_10: str = "#6c8088"

    @property
    def colours(self) -> dict[Tone, str]:
        return dict(zip(Tone, astuple(self), strict=True))

    @property
    def is_dark(self) -> bool:
        return contrast(self.background, "#ffffff") > contrast(self.background, "#000000")

    def rgb(self, tone: Tone, wash: float = 0.0) -> Levels:
        """A tone's colour, mixed so far with the background's."""
        return _between(levels(getattr(self, tone.name.lower())), levels(self.background), wash)


@cache
def levels(colour: str) -> Levels:
    """Of #rrggbb or #rgb."""
    digits = colour[1:] if len(colour) > 4 else "".join(2 * digit for digit in colour[1:])
    red, green, blue = bytes.fromhex(digits)[:3]
    return red / 255, green / 255, blue / 255


def _between(start: Levels, end: Levels, share: float) -> Levels:
    red, green, blue = (a + share * (b - a) for a, b in zip(start, end, strict=True))
    return red, green, blue


def mixed(start: str, end: str, share: float) -> str:
    return "#" + bytes(round(255 * level) for level in _between(levels(start), levels(end), share)).hex()


def contrast(first: str, second: str) -> float:
    """WCAG 2's ratio, from 1 to 21."""
    darker, lighter = sorted((_luminance(first), _luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    red, green, blue = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in levels(colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


THEMES = {
    "dark": Theme(
        text="#eef1f6",
        muted="#a3acbb",
        first="#56b4e9",
        second="#f0a81c",
        weights="#c9b4ff",
        region="#2fd49c",
        mistake="#ff6680",
        dim="#66738c",
        grid="#2b3240",
        panel="#191d27",
        background="#10131b",
        shade="#141824",
        globe="#4a577c",
        class_3="#e8e4d8",
        class_4="#f4ee4a",
        class_5="#e85fe0",
        class_6="#b98a64",
        class_7="#6686ff",
        class_8="#8fb82e",
        class_9="#5ff0f5",
        class_10="#8c9aa0",
    ),
    "light": Theme(
        text="#161a22",
        muted="#4d5666",
        first="#0463a6",
        second="#ad5700",
        weights="#6535cf",
        region="#006a4a",
        mistake="#c60c4a",
        dim="#7c879b",
        grid="#d5dae3",
        panel="#f3f5f9",
        background="#ffffff",
        shade="#c2c9d8",
        globe="#ffffff",
        class_3="#3b3a36",
        class_4="#7a7000",
        class_5="#b814b8",
        class_6="#6b3022",
        class_7="#16246e",
        class_8="#357d00",
        class_9="#007887",
        class_10="#686d76",
    ),
    # Inks that stand side by side differ in lightness, so that a photocopy tells them apart.
    "print": Theme(
        text="#000000",
        muted="#454545",
        first="#001a52",
        second="#b85c00",
        weights="#5226a8",
        region="#00784f",
        mistake="#8f0020",
        dim="#858585",
        grid="#d0d0d0",
        panel="#fdfdfd",
        background="#ffffff",
        shade="#d2d2d2",
        globe="#ffffff",
        class_3="#4f4c46",
        class_4="#7f7500",
        class_5="#7a007a",
        class_6="#3d1a0e",
        class_7="#3a66e0",
        class_8="#245400",
        class_9="#007f8f",
        class_10="#5d626b",
    ),
}
