"""The whole chapter as one film. Each part opens with the question that the last one left, and repeats none of it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from linclass_core import BUILTIN, Dataset
from linclass_core.analysis.reruns import attempt
from linclass_core.analysis.separability import is_separable
from linclass_core.geometry.plane import Rectangle
from linclass_scenes.stories.board import StoryOptions
from linclass_scenes.stories.topics import PARTS, TOPICS
from linclass_scenes.timeline.beat import Beat, Glide
from linclass_scenes.views.marks import Marks, Note
from linclass_scenes.views.shot import Shot, overlay
from linclass_scenes.views.table import table
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Text, Tone

Teller = Callable[[str, Dataset, StoryOptions], list[Beat]]


def lecture_story(
    dataset: Dataset | None, options: StoryOptions, tell: Teller, parts: Sequence[str] = tuple(PARTS)
) -> list[Beat]:
    say, order = options.script, list(PARTS)
    names = [say(f"lecture_titles.{part}") for part in parts]
    beats = [contents(names, say)]
    for number, part in enumerate(parts):
        # A question that leans on the part before makes sense only after that part.
        follows = number > 0 and order.index(parts[number - 1]) == order.index(part) - 1
        question = say(f"lecture_links.{part}" if follows else f"lecture_openings.{part}")
        beats.append(card(part, number + 1, names[number], question, say))
        own = replace(
            options,
            quiz=options.quiz and TOPICS[PARTS[part].topic].has_quiz,
            known=frozenset(PARTS[earlier].topic for earlier in parts[:number]),
            proves=part == "overlap" or "overlap" not in parts,
        )
        beats += [replace(beat, name=f"{part}/{beat.name}") for beat in chapter(part, dataset, own, tell)]
    if len(parts) > 1:
        beats.append(summary(parts, say))
    return beats


def chapter(part: str, dataset: Dataset | None, options: StoryOptions, tell: Teller) -> Iterator[Beat]:
    """One topic, on the user's data where that can show it, with a word on any change of data."""
    notice = None if dataset is None else unmet_need(part, dataset)
    if dataset is None or notice:
        dataset = BUILTIN[PARTS[part].data].load()
    first, *rest = tell(PARTS[part].topic, dataset, options)
    if notice:
        yield replace(first, name="other-data", caption=options.script(notice, name=PARTS[part].data))
        first = replace(first, moves=(Glide(first.shot),))
    yield first
    yield from rest


def unmet_need(part: str, dataset: Dataset) -> str | None:
    """The phrase that says why a part cannot use this data."""
    if part in ("region", "perceptron", "ho-kashyap") and not is_separable(dataset):
        return "lecture.needs_gap"
    if part == "overlap" and is_separable(dataset):
        return "lecture.needs_overlap"
    if part == "fisher" and attempt("fisher", dataset) is None:
        return "lecture.needs_means"
    return None


def card(part: str, number: int, name: Text, question: Text, say: Script) -> Beat:
    marks: Marks = {
        "number": Note(say("lecture.part", number=number), offset=(960, 410), size=38, tone=Tone.WEIGHTS),
        "name": Note(name, offset=(960, 520), size=84, room=1700),
    }
    return Beat(f"{part}/title", question, (Glide(Shot({f"card {number}": overlay(marks)}), 0.9),), chapter=name)


def contents(names: list[Text], say: Script) -> Beat:
    lines = [[Text.of(f"{number}   ").toned(Tone.WEIGHTS) + name] for number, name in enumerate(names, 1)]
    plots = {
        "contents": table(Rectangle(620, 1500, 260, 940), lines, size=40, flush=True),
        "title": overlay({"name": Note(say("lecture.title"), offset=(960, 160), size=76, room=1700)}),
    }
    return Beat("contents", say("lecture.welcome"), (Glide(Shot(plots)),), linger=1.0, chapter=say("lecture.title"))


def summary(parts: Sequence[str], say: Script) -> Beat:
    lines = [[say(f"lecture_titles.{part}").toned(Tone.WEIGHTS), say(f"lecture_summary.{part}")] for part in parts]
    title, box = say("lecture.summary"), Rectangle(110, 1810, 130, 950)
    shots = [
        Shot({"summary": table(box, lines[:count], (1, 2), count=len(lines), size=34, flush=True)}, title)
        for count in range(1, len(lines) + 1)
    ]
    return Beat(
        "summary", say("lecture.farewell"), tuple(Glide(shot, 1.2) for shot in shots), linger=3.0, chapter=title
    )
