"""The kinds of output, by the ending of the file's name.

Each writer imports its own libraries, so that checking the options loads none, and a film loads only its own.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from linclass.rendering.look import STILLS, Look
from linclass_core import InputError
from linclass_core.options import require

if TYPE_CHECKING:
    from linclass.rendering.footage import Footage

MAX_GIF_FPS = 50


def write_movie(footage: "Footage", path: Path) -> None:
    from linclass.rendering.encoders.join import join

    join(footage.clips, path, footage.film, footage.speech)


def write_gif(footage: "Footage", path: Path) -> None:
    from linclass.rendering.encoders.gif import join_gif

    join_gif(footage.clips, path, footage.job.quality)


def write_still(footage: "Footage", path: Path) -> None:
    from linclass.exports.wording import title
    from linclass.rendering.encoders import still
    from linclass.rendering.sheet import sheet_of

    job, encoders = footage.job, {".png": still.png, ".svg": still.svg, ".pdf": still.pdf}
    sheet = sheet_of([cue.beat for cue in footage.film.cues], job.look)
    path.write_bytes(encoders[job.suffix](sheet, job.look, title(job)))


def write_slides(footage: "Footage", path: Path) -> None:
    from linclass.exports import slides

    slides.write(footage, path)


def write_page(footage: "Footage", path: Path) -> None:
    from linclass.exports import page

    page.write(footage, path)


@dataclass(frozen=True)
class Format:
    clip_suffix: str
    """The kind of file that workers make of each beat. A still needs none."""
    write: Callable[["Footage", Path], None]
    options: tuple[str, ...]
    """Those of `SPECIAL_OPTIONS` that it takes."""


SPECIAL_OPTIONS = ("fps", "duration", "subtitles", "quiz", "voice", "step", "beat", "panel")
"""The options that not every format takes."""
FORMATS = {
    ".mp4": Format(".mp4", write_movie, ("fps", "duration", "subtitles", "quiz", "voice")),
    ".webm": Format(".webm", write_movie, ("fps", "duration", "subtitles", "quiz", "voice")),
    ".gif": Format(".gif", write_gif, ("fps", "duration", "subtitles", "quiz")),
    **dict.fromkeys(STILLS, Format("", write_still, ("step", "beat", "panel", "quiz"))),
    ".pptx": Format(".mp4", write_slides, ("fps", "duration", "quiz", "voice")),
    ".html": Format(".mp4", write_page, ("fps", "duration", "subtitles", "quiz", "voice")),
}


def check_format(output: Path, look: Look) -> None:
    """Refuse a name that is of no format, and options that its format does not take."""
    suffix = output.suffix.lower()
    if suffix not in FORMATS:
        raise InputError(f"-o must name a file that ends in one of {', '.join(FORMATS)}, not {str(output)!r}.")
    for name in SPECIAL_OPTIONS:
        value = getattr(look, name)
        if value is not None and value is not False:
            fitting = [key for key, other in FORMATS.items() if name in other.options]
            require(suffix in fitting, name, f"does not apply to {suffix}; it is for {', '.join(fitting)}")
    if suffix in STILLS and look.quiz:
        require(look.beat, "quiz", "needs --beat N for a still")
    if suffix == ".gif" and look.fps:
        require(look.fps <= MAX_GIF_FPS, "fps", f"must be at most {MAX_GIF_FPS} for a GIF, or browsers slow it down")


def side_files(output: Path, look: Look) -> list[Path]:
    """What is written besides the output."""
    return [output.with_suffix(f".{look.subtitles}")] if look.subtitles else []
