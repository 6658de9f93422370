"""What each tone looks like."""

from dataclasses import astuple, dataclass

from linclass_scenes.words.text import Tone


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

    @property
    def colours(self) -> dict[Tone, str]:
        return dict(zip(Tone, astuple(self), strict=True))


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
    ),
}
