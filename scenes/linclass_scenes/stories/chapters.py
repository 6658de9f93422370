"""Several topics as one film. Each opens with the question that the last one left, and repeats none of it."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from linclass_core.geometry.plane import Rectangle
from linclass_scenes.stories.board import StoryOptions
from linclass_scenes.stories.topics import PARTS, TOPICS
from linclass_scenes.timeline.beat import Beat, Glide
from linclass_scenes.views.marks import Marks, Note
from linclass_scenes.views.shot import Shot, overlay
from linclass_scenes.views.table import table
from linclass_scenes.words.script import Script, phrases
from linclass_scenes.words.text import Text, Tone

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
    beats = [_contents(chapters, Text.of(title) if title else say("lecture.title"), Text.of(author), say)]
    for number, chapter in enumerate(chapters):
        own = [_card(chapters, number, say), *told(chapters, number, options, tell)]
        beats += [replace(beat, name=f"{chapter.name}/{beat.name}") for beat in own]
    if len(chapters) > 1:
        beats.append(_summary(chapters, say))
    return beats


def _phrase(section: str, part: str, say: Script) -> Text | None:
    return say(f"{section}.{part}") if part in phrases(say.lang)[section] else None


def _card(chapters: Sequence[Chapter], number: int, say: Script) -> Beat:
    part, name, order = chapters[number].part, chapters[number].heading(say), list(PARTS)
    # A question that leans on the part before makes sense only after that part.
    follows = number > 0 and (chapters[number - 1].part, part) in pairwise(order)
    question = (follows and _phrase("lecture_links", part, say)) or _phrase("lecture_openings", part, say) or name
    marks: Marks = {
        "number": Note(say("lecture.part", number=number + 1), offset=(960, 410), size=38, tone=Tone.WEIGHTS),
        "name": Note(name, offset=(960, 520), size=84, room=1700),
    }
    return Beat("title", question, (Glide(Shot({f"card {number + 1}": overlay(marks)}), 0.9),), chapter=name)


def _contents(chapters: Sequence[Chapter], title: Text, author: Text, say: Script) -> Beat:
    lines = []
    for number, chapter in enumerate(chapters, 1):
        blank_digit = Text("#hide[0];" if number < 10 <= len(chapters) else "", "")
        lines.append([blank_digit + Text.of(f"{number}   ").toned(Tone.WEIGHTS) + chapter.heading(say)])
    heading: Marks = {"name": Note(title, offset=(960, 160), size=76, room=1700)}
    if author.plain:
        heading["author"] = Note(author, offset=(960, 238), size=36, room=1700, tone=Tone.MUTED)
    box = Rectangle(620, 1500, 290 if author.plain else 260, 940)
    plots = {"contents": table(box, lines, size=min(40, 520 / len(lines)), flush=True), "title": overlay(heading)}
    return Beat("contents", say("lecture.welcome"), (Glide(Shot(plots)),), linger=1.0, chapter=title)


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
