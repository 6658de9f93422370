"""How a film looks and sounds, as opposed to what it shows."""

import os
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple

from linclass.byline import Byline
from linclass.rendering.steps import Steps
from linclass.rendering.themes import read_theme, theme_file
from linclass_core.options import one_of, require, switch, whole
from linclass_scenes.views.theme import Theme
from linclass_scenes.words.script import Script


class Quality(NamedTuple):
    width: int
    height: int
    fps: int


QUALITIES = {
    "draft": Quality(854, 480, fps=15),
    "720p": Quality(1280, 720, fps=30),
    "1080p": Quality(1920, 1080, fps=30),
    "4k": Quality(3840, 2160, fps=30),
}
GIF = Quality(960, 540, fps=12)
STILLS = (".png", ".svg", ".pdf")
WHOLE_FRAME = "frame"
"""What --panel calls the frame itself."""
MAX_FPS = 120
MAX_DURATION = 7200
SUBTITLES = ("srt", "vtt")


@dataclass(frozen=True)
class Look:
    quality: str | None = None
    fps: int | None = None
    theme: str | os.PathLike[str] | Theme = "dark"
    """A name, the path of a file of colours, or a `Theme`."""
    lang: str = "en"
    book: str = "bian"
    duration: float | None = None
    captions: bool = True
    subtitles: str | None = None
    quiz: bool = False
    voice: str | None = None
    show: Any = None
    step: Any = None
    """These two take what `Steps.of` does."""
    beat: int | str | None = None
    panel: str | None = None
    title: str | None = None
    author: str | None = None
    logo: str | os.PathLike[str] | None = None

    def __post_init__(self) -> None:
        Script(self.lang, self.book)
        # Files are read here and once, so that workers get what they held and need not find them.
        _ = self.colours, self.byline, self.shown, self.steps
        if self.quality is not None:
            one_of("quality", self.quality, QUALITIES)
        if self.subtitles is not None:
            one_of("subtitles", self.subtitles, SUBTITLES)
        for name in ("captions", "quiz"):
            switch(name, getattr(self, name))
        require(isinstance(self.panel, str | None), "panel", f"takes a name such as features, not {self.panel!r}")
        if self.fps is not None:
            whole("fps", self.fps, 1, MAX_FPS)
        if self.duration is not None:
            fits = isinstance(self.duration, Real) and 1 <= float(self.duration) <= MAX_DURATION
            require(fits, "duration", f"takes seconds from 1 to {MAX_DURATION:,}, not {self.duration}")
            require(not self.voice, "duration", "does not go with --voice, where the speech sets the pace")
        require(self.step is None or self.beat is None, "beat", "does not go with --step; give one of them")

    @cached_property
    def colours(self) -> Theme:
        return read_theme(self.theme)

    @cached_property
    def byline(self) -> Byline:
        """With its logo made fit for the theme."""
        given = Byline.of(self.title, self.author, self.logo)
        return Byline(given.title, given.author, given.logo and given.logo.on(self.colours))

    @cached_property
    def shown(self) -> Steps | None:
        return None if self.show is None else Steps.of("show", self.show)

    @cached_property
    def steps(self) -> Steps | None:
        return None if self.step is None else Steps.of("step", self.step)

    @property
    def is_strip(self) -> bool:
        return self.steps is not None and self.steps.is_several

    @property
    def cut(self) -> str:
        """The panel that a still shows."""
        return self.panel if self.panel is not None else "features" if self.is_strip else WHOLE_FRAME

    @property
    def files(self) -> list[Path]:
        """Those that it was read from."""
        return [Path(path) for path in (theme_file(self.theme), self.logo) if path]

    @property
    def script(self) -> Script:
        return Script(self.lang, self.book)

    def quality_for(self, suffix: str) -> Quality:
        """The size and frame rate of a file of this kind. A GIF keeps its low rate at every size."""
        if suffix == ".gif":
            size = QUALITIES[self.quality] if self.quality else GIF
            return Quality(size.width, size.height, self.fps or GIF.fps)
        size = QUALITIES[self.quality or "1080p"]
        return Quality(size.width, size.height, self.fps or size.fps)
