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
}
