"""Several topics as one film. Each opens with the question that the last one left, and repeats none of it."""

import math
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from linclass_core.geometry.plane import Rectangle
from linclass_scenes.stories.board import StoryOptions
from linclass_scenes.stories.topics import EMBLEMS, PARTS, TOPICS
from linclass_scenes.timeline.beat import Beat, Glide
from linclass_scenes.views.marks import Marks, Note
from linclass_scenes.views.miniature import miniature
from linclass_scenes.views.shot import Shot, columns, overlay, rows
from linclass_scenes.views.table import table
from linclass_scenes.words.script import Script, phrases
from linclass_scenes.words.text import Text, Tone

CONTENTS = Rectangle(60, 1860, 176, 976)
EMBLEM = Rectangle(300, 1620, 270, 950)
Teller = Callable[[str, Any, StoryOptions, Mapping[str, Any]], list[Beat]]


@dataclass(frozen=True, eq=False)
class Chapter:
    name: str
    """What the names of its beats start with. No two chapters share one."""
    part: str
    """The part of the lecture, or else the topic, whose words introduce it and sum it up."""
    topic: str
    subject: Any
    """The topic's trace or dataset."""
    own: Mapping[str, Any] = field(default_factory=dict)
    """The options of that topic alone."""
    notice: Text | None = None
    """Why it does not use the data that it was given."""
    title: Text | None = None
    summary: Text | None = None
    show: Container[int] | None = None
    quiz: bool = False
    """These four are a plan's. The options of the whole film win over the last two."""

    def heading(self, say: Script) -> Text:
        return self.title or _phrase("lecture_titles", self.part, say) or say(f"topic.{self.topic}")


def told(chapters: Sequence[Chapter], number: int, options: StoryOptions, tell: Teller) -> list[Beat]:
    """One chapter's story, with a word on any change of data."""
    chapter, parts = chapters[number], [each.part for each in chapters]
    # Only overlapping classes make the second telling of a method a short one.
    known = {earlier.topic for earlier in chapters[:number]} - {chapter.part}
    own = replace(
        options,
        quiz=(options.quiz or chapter.quiz) and TOPICS[chapter.topic].has_quiz,
        show=chapter.show if options.show is None else options.show,
        known=frozenset(known),
        proves=chapter.part == "overlap" or "overlap" not in parts,
    )
    first, *rest = tell(chapter.topic, chapter.subject, own, chapter.own)
    if not chapter.notice:
        return [first, *rest]
    return [
        replace(first, name="other-data", caption=chapter.notice),
        replace(first, moves=(Glide(first.shot),)),
        *rest,
    ]


def with_cards(
    chapters: Sequence[Chapter], options: StoryOptions, tell: Teller, title: str = "", author: str = ""
) -> list[Beat]:
    """The contents, each chapter after its title card, and a summary."""
    say = options.script
    stories = [told(chapters, number, options, tell) for number in range(len(chapters))]
    emblems = [_emblem(chapter, story) for chapter, story in zip(chapters, stories, strict=True)]
    beats = [_contents(chapters, emblems, Text.of(title) if title else say("lecture.title"), Text.of(author), say)]
    for number, chapter in enumerate(chapters):
        own = [_card(chapters, number, emblems[number], say), *stories[number]]
        beats += [replace(beat, name=f"{chapter.name}/{beat.name}") for beat in own]
    if len(chapters) > 1:
        beats.append(_summary(chapters, say))
    return beats


def _phrase(section: str, part: str, say: Script) -> Text | None:
    return say(f"{section}.{part}") if part in phrases(say.lang, section) else None


def _emblem(chapter: Chapter, story: list[Beat]) -> Shot:
    return next((beat for beat in story if beat.name == EMBLEMS.get(chapter.part)), story[-1]).shot


def _card(chapters: Sequence[Chapter], number: int, emblem: Shot, say: Script) -> Beat:
    part, name, order = chapters[number].part, chapters[number].heading(say), list(PARTS)
    # A question that leans on the part before makes sense only after that part.
    follows = number > 0 and (chapters[number - 1].part, part) in pairwise(order)
    question = (follows and _phrase("lecture_links", part, say)) or _phrase("lecture_openings", part, say) or name
    marks: Marks = {
        "number": Note(say("lecture.part", number=number + 1), offset=(960, 84), size=38, tone=Tone.WEIGHTS),
        "name": Note(name, offset=(960, 178), size=84, room=1700),
    }
    plots = {f"emblem {number + 1}": miniature(emblem, EMBLEM), f"card {number + 1}": overlay(marks)}
    return Beat("title", question, (Glide(Shot(plots), 0.9),), chapter=name)


def _contents(chapters: Sequence[Chapter], emblems: list[Shot], title: Text, author: Text, say: Script) -> Beat:
    """Each part's picture over its name, in rows."""
    marks: Marks = {"name": Note(title, offset=(960, 76), size=68, room=1320, least=0)}
    if author.plain:
        marks["author"] = Note(author, offset=(960, 140), size=32, room=1700, least=0, tone=Tone.MUTED)
    across = len(chapters) if len(chapters) <= 3 else math.ceil(math.sqrt(1.3 * len(chapters)))
    lines = rows(CONTENTS, *[1] * math.ceil(len(chapters) / across), gap=12)
    cells = [cell for line in lines for cell in columns(line, *[1] * across, gap=24)]
    pictures = [miniature(emblem, cell._replace(y1=cell.y1 - 58)) for emblem, cell in zip(emblems, cells, strict=False)]
    for number, (chapter, cell) in enumerate(zip(chapters, cells, strict=False), 1):
        name = Text.of(f"{number}  ").toned(Tone.WEIGHTS) + chapter.heading(say)
        below = max(picture.box.y1 for picture in pictures if picture.box.y1 < cell.y1) + 28
        marks[f"part {number}"] = Note(name, offset=(cell.centre[0], below), size=32, room=cell.width, least=0)
    plots = {f"part {number}": picture for number, picture in enumerate(pictures, 1)}
    shot = Shot({**plots, "contents": overlay(marks)})
    return Beat("contents", say("lecture.welcome"), (Glide(shot),), linger=2.0, chapter=title)


def _summary(chapters: Sequence[Chapter], say: Script) -> Beat:
    lines = [
        [each.heading(say).toned(Tone.WEIGHTS), each.summary or _phrase("lecture_summary", each.part, say)]
        for each in chapters
    ]
    title, box, size = say("lecture.summary"), Rectangle(110, 1810, 130, 950), min(34, 560 / len(lines))
    shots = [
        Shot({"summary": table(box, lines[:count], (1, 2), count=len(lines), size=size, flush=True)}, title)
        for count in range(1, len(lines) + 1)
    ]
    moves = tuple(Glide(shot, 1.2) for shot in shots)
    return Beat("summary", say("lecture.farewell"), moves, linger=3.0, chapter=title)
