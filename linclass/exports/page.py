"""An .html: the film, a player that goes beat by beat, and the table of steps, all in one file."""

import base64
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from linclass.exports.poster import poster
from linclass.exports.wording import TEMPLATES, lettered, solution, title
from linclass.rendering.encoders.join import join
from linclass.rendering.footage import Footage
from linclass_scenes.timeline.beat import Beat
from linclass_scenes.views.theme import THEMES

CHUNK = 3 << 18
"""Bytes of video in each piece of the page, so that neither we nor the browser need it as one string."""
SETTLE = 0.15
"""Seconds into a pause at which the player stops."""


@dataclass(frozen=True)
class BeatRow:
    beat: Beat
    start: float
    pause: float
    """When all has moved and all has been said."""
    answers: int | None
    """The row whose question this one would give away."""


def write(footage: Footage, path: Path) -> None:
    look, film, movie = footage.job.look, footage.film, path.with_suffix(".mp4")
    join(footage.clips, movie, film, footage.speech)
    page = TEMPLATES.get_template("page.html").stream(
        title=title(footage.job),
        look=look,
        colours={tone.name.lower(): colour for tone, colour in THEMES[look.theme].colours.items()},
        say=lambda name: look.script(f"page.{name}").plain,
        film=film,
        rows=list(rows(footage)),
        lettered=lettered,
        solution=lambda question: solution(question, look.script),
        poster=base64.b64encode(poster(footage.clips[0], film.cues[0])).decode(),
        chunks=_chunks(movie),
    )
    with path.open("w", encoding="utf-8") as file:
        file.writelines(page)


def rows(footage: Footage) -> Iterator[BeatRow]:
    film, asked = footage.film, None
    for number, cue in enumerate(film.cues):
        start, end = film.span(cue)
        busy = max((cue.moving + 0.5) / film.fps, footage.speech[number].seconds if footage.speech else 0.0)
        if asked is not None and not _gives_away(cue.beat, film.cues[asked].beat):
            asked = None
        yield BeatRow(cue.beat, start, min(start + busy + SETTLE, end - 0.5 / film.fps), asked)
        if cue.beat.question:
            asked = number


def _gives_away(beat: Beat, asking: Beat) -> bool:
    """A question is about the next step, so the beats that work that step out hold its answer."""
    return not beat.question and asking.step is not None and beat.step in (asking.step, asking.step + 1)


def _chunks(movie: Path) -> Iterator[str]:
    with movie.open("rb") as file:
        while chunk := file.read(CHUNK):
            yield base64.b64encode(chunk).decode()
