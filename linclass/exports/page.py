"""An .html: the film, a player that goes beat by beat, and the table of steps, all in one file."""

import base64
import hashlib
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from linclass.exports.page_rows import BeatRow, rows
from linclass.exports.page_steps import DrawnStep, StepDrawer
from linclass.exports.poster import poster
from linclass.exports.wording import lettered, solution, title
from linclass.rendering.encoders.join import join
from linclass.rendering.footage import Footage
from linclass.web.html import templates
from linclass.web.working import read_off, written
from linclass_scenes.timeline.beat import Beat

CHUNK = 3 << 18
"""Bytes of video in each piece of the page, so that neither we nor the browser need it as one string."""


def write(footage: Footage, path: Path) -> None:
    look, film, movie = footage.job.look, footage.film, path.with_suffix(".mp4")
    join(footage.clips, movie, film, footage.speech)
    table, drawer = list(rows(footage)), StepDrawer(look.script)
    drawn = [_steps(row, drawer) for row in table]
    page = (
        templates("linclass.exports")
        .get_template("page.html")
        .stream(
            title=title(footage.job),
            look=look,
            logo=look.byline.logo and base64.b64encode(look.byline.logo.png).decode(),
            say=lambda key, **values: look.script(key, **values).plain,
            film=film,
            rows=table,
            drawn=drawn,
            steps={"paths": drawer.paths, "beats": [{k: asdict(step) for k, step in some.items()} for some in drawn]},
            identity=_identity(table),
            working=_working,
            lettered=lettered,
            solution=lambda question: solution(question, look.script),
            poster=base64.b64encode(poster(footage.clips[0], film.cues[0])).decode(),
            chunks=_chunks(movie),
        )
    )
    with path.open("w", encoding="utf-8") as file:
        file.writelines(page)


def _steps(row: BeatRow, drawer: StepDrawer) -> dict[int, DrawnStep]:
    return drawer.draw(row.beat.trace, [each.step for each in row.steps]) if row.beat.trace else {}


def _working(beat: Beat) -> str:
    plot = beat.shot.plots.get("working")
    return written(read_off(plot.marks)) if plot else ""


def _identity(table: list[BeatRow]) -> str:
    """The name under which a browser keeps a reader's place. Another film, or other questions, get another."""
    content = [(row.start, row.beat.caption, row.beat.weights, row.beat.question) for row in table]
    return hashlib.sha256(repr(content).encode()).hexdigest()[:16]


def _chunks(movie: Path) -> Iterator[str]:
    with movie.open("rb") as file:
        while chunk := file.read(CHUNK):
            yield base64.b64encode(chunk).decode()
