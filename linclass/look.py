"""How a film looks and sounds, as opposed to what it shows."""

from dataclasses import dataclass
from numbers import Real

from linclass_core.options import MAX_STEPS, one_of, require, switch, whole
from linclass_scenes.words.script import Script
from linclass_scenes.views.theme import THEMES

QUALITIES = {"draft": (854, 480, 15), "720p": (1280, 720, 30), "1080p": (1920, 1080, 30), "4k": (3840, 2160, 30)}
"""Width, height and frames a second."""
GIF = 960, 540, 12
MAX_FPS = 120
MAX_DURATION = 1800
SUBTITLES = ("srt", "vtt")


@dataclass(frozen=True)
class Look:
    quality: str | None = None
    fps: int | None = None
    theme: str = "dark"
    lang: str = "en"
    book: str = "bian"
    duration: float | None = None
    captions: bool = True
    subtitles: str | None = None
    quiz: bool = False
    voice: str | None = None
    step: int | None = None
    beat: int | None = None

    def __post_init__(self) -> None:
        Script(self.lang, self.book)
        one_of("theme", self.theme, THEMES)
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

    @property
    def script(self) -> Script:
        return Script(self.lang, self.book)

    def picture(self, suffix: str) -> tuple[int, int, int]:
        """Width, height and frames a second for a file of this kind."""
        width, height, fps = (
            QUALITIES[self.quality] if self.quality else GIF if suffix == ".gif" else QUALITIES["1080p"]
        )
        return width, height, self.fps or (GIF[2] if suffix == ".gif" else fps)
