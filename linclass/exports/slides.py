"""A .pptx: one slide for each beat, whose clip plays on arrival and stays on its last frame."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from uuid import UUID

import pptx
from pptx.dml.color import RGBColor
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.presentation import Presentation
from pptx.slide import Slide
from pptx.util import Emu

from linclass.exports.poster import poster
from linclass.exports.wording import TEMPLATES, lettered, solution, title
from linclass.rendering.capacity import MOST_WORKERS, usable_cores
from linclass.rendering.encoders.join import join
from linclass.rendering.footage import Footage
from linclass_scenes.timeline.beat import Beat
from linclass_scenes.timeline.film import Film
from linclass_scenes.views.theme import Theme
from linclass_scenes.words.script import Script

WIDTH, HEIGHT = Emu(12_192_000), Emu(6_858_000)
"""PowerPoint's own 16:9."""
TITLE_ONLY = 5
"""That layout's place in python-pptx's template."""


class Section(NamedTuple):
    name: str
    id: UUID
    slide_ids: list[int]


def write(footage: Footage, path: Path) -> None:
    look, film = footage.job.look, footage.film
    deck = _widescreen(title(footage.job), look.byline.author)
    with ThreadPoolExecutor(min(usable_cores(), MOST_WORKERS)) as pool:
        media = pool.map(lambda number: _media(footage, number), range(len(film.cues)))
        try:
            for cue, (clip, picture) in zip(film.cues, media, strict=True):
                slide = _slide(deck, cue.beat, look.script, look.colours)
                start, end = film.span(cue)
                _add_clip(slide, clip, picture, end - start, cue.beat.caption.plain)
        finally:
            pool.shutdown(cancel_futures=True)
    _list_notes_master(deck)
    if film.chapters:
        _add_sections(deck, film)
    deck.save(str(path))


def _widescreen(name: str, author: str) -> Presentation:
    """The template is 4:3. Its layouts are widened too, for the slides that a lecturer adds."""
    deck = pptx.Presentation()
    stretch = WIDTH / (deck.slide_width or WIDTH)
    deck.slide_width, deck.slide_height = WIDTH, HEIGHT
    del deck.element.sldSz.attrib["type"]
    for page in (deck.slide_master, *deck.slide_layouts):
        for box in page.element.xpath(".//p:sp//a:xfrm"):
            box.x, box.cx = round(box.x * stretch), round(box.cx * stretch)
    about = deck.core_properties
    about.title, about.author, about.last_modified_by, about.comments = name, author, "linclass", ""
    about.created = about.modified = datetime.now(UTC)
    return deck


def _media(footage: Footage, number: int) -> tuple[Path, bytes]:
    """A beat's clip, with its speech, and its poster."""
    clip, cue = footage.clips[number], footage.film.cues[number]
    if not footage.speech:
        return clip, poster(clip, cue)
    alone = Film((replace(cue, first=0, beat=replace(cue.beat, chapter=None)),), footage.film.fps)
    voiced = clip.with_stem(f"{clip.stem}-voiced")
    join([clip], voiced, alone, [footage.speech[number]])
    return voiced, poster(clip, cue)


def _slide(deck: Presentation, beat: Beat, script: Script, theme: Theme) -> Slide:
    """The title is for the outline; the clip will cover it. The background is for the instant before the clip."""
    slide: Slide = deck.slides.add_slide(deck.slide_layouts[TITLE_ONLY])
    background = RGBColor.from_string(theme.background[1:])
    slide.background.fill.solid()
    slide.background.fill.fore_color.rgb = background
    heading, notes = slide.shapes.title, slide.notes_slide.notes_text_frame
    assert heading is not None and notes is not None
    heading.text_frame.text = beat.caption.plain
    for run in heading.text_frame.paragraphs[0].runs:
        run.font.color.rgb = background
    notes.text = "\n".join(_notes(beat, script))
    return slide


def _notes(beat: Beat, script: Script) -> list[str]:
    if not beat.question:
        return [beat.caption.plain]
    choices = [f"{letter}  {choice}" for letter, choice in lettered(beat.question)]
    return [beat.caption.plain, *choices, solution(beat.question, script)]


def _add_clip(slide: Slide, clip: Path, picture: bytes, seconds: float, description: str) -> None:
    movie = slide.shapes.add_movie(str(clip), Emu(0), Emu(0), WIDTH, HEIGHT, BytesIO(picture), "video/mp4")
    movie.element.xpath(".//p:cNvPr")[0].set("descr", description)
    # The timing that python-pptx writes waits for a click.
    timing = TEMPLATES.get_template("autoplay.xml").render(shape=movie.shape_id, milliseconds=round(1000 * seconds))
    slide.element.replace(slide.element.xpath("p:timing")[0], parse_xml(timing))


def _list_notes_master(deck: Presentation) -> None:
    """PowerPoint lists the notes master in the presentation; python-pptx adds only the part."""
    relation = deck.part.relate_to(deck.notes_master.part, RELATIONSHIP_TYPE.NOTES_MASTER)
    deck.element.sldIdLst.addprevious(parse_xml(TEMPLATES.get_template("notes-master.xml").render(relation=relation)))


def _add_sections(deck: Presentation, film: Film) -> None:
    sections: list[Section] = []
    for cue, slide in zip(film.cues, deck.slides, strict=True):
        if cue.beat.chapter:
            sections.append(Section(cue.beat.chapter.plain, UUID(int=slide.slide_id, version=4), slide_ids=[]))
        sections[-1].slide_ids.append(slide.slide_id)
    for old in deck.element.xpath("p:extLst"):
        deck.element.remove(old)
    deck.element.append(parse_xml(TEMPLATES.get_template("sections.xml").render(sections=sections)))
