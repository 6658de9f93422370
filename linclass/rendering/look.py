"""How a film looks and sounds, as opposed to what it shows."""

import os
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple

from linclass.byline import Byline
from linclass.rendering.themes import read_theme, theme_file
from linclass_core.options import MAX_STEPS, one_of, require, switch, whole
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
STILLS = (".png", ".svg")
MAX_FPS = 120
MAX_DURATION = 1800
SUBTITLES = ("srt", "vtt")


@dataclass(frozen=True)
class Look:
    quality: str | None = None
    fps: int | None = None
    theme: Any = "dark"
    """A name, the path of a file of colours, or a `Theme`."""
    lang: str = "en"
    book: str = "bian"
    duration: float | None = None
    captions: bool = True
    subtitles: str | None = None
    quiz: bool = False
    voice: str | None = None
    step: int | None = None
    beat: int | None = None
    title: str | None = None
    author: str | None = None
    logo: str | os.PathLike[str] | None = None

    def __post_init__(self) -> None:
        Script(self.lang, self.book)
        # Files are read here and once, so that workers get what they held and need not find them.
        _ = self.colours, self.byline
        if self.quality is not None:
            one_of("quality", self.quality, QUALITIES)
        if self.subtitles is not None:
            one_of("subtitles", self.subtitles, SUBTITLES)
        for name in ("captions", "quiz"):
            switch(name, getattr(self, name))
        if self.step is not None:
            whole("step", self.step, 0, MAX_STEPS)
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
