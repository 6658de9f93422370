"""The whole chapter as one film. Each part opens with the question that the last one left."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from linclass_core import BUILTIN, Dataset, InputError, record
from linclass_core.geometry.plane import Rectangle
from linclass_core.geometry.region import near_origin
from linclass_core.analysis.separability import is_separable
from linclass_scenes.stories.beat import Beat, Glide
from linclass_scenes.stories.board import Telling, reading_time
from linclass_scenes.stories.topics import PARTS, TOPICS, tell
from linclass_scenes.views.marks import Marks, Note
from linclass_scenes.views.sheet import sheet
from linclass_scenes.views.shot import FRAME, UNIT, Plot, Shot
from linclass_scenes.words.text import Text, Tone


def lecture_story(dataset: Dataset | None, telling: Telling, parts: Sequence[str] = tuple(PARTS)) -> list[Beat]:
    say = telling.script
    names = [say(f"lecture_titles.{part}") for part in parts]
    beats = [replace(contents(say("lecture.welcome"), names, telling), chapter=say("lecture.title"))]
    for number, part in enumerate(parts):
        # A question that leans on the part before makes sense only after that part.
        follows = number > 0 and list(PARTS).index(parts[number - 1]) == list(PARTS).index(part) - 1
        question = say(f"lecture_{'links' if follows else 'openings'}.{part}")
        beats.append(replace(card(number + 1, names[number], question, telling), chapter=names[number]))
        told = replace(
            telling,
            quiz=telling.quiz and TOPICS[PARTS[part][0]].has_quiz,
            recap=follows and part == "overlap",
            proves=part == "overlap" or "overlap" not in parts,
        )
        beats += chapter(part, dataset, told)
    if len(parts) > 1:
        beats.append(summary(parts, telling))
    return beats


def chapter(part: str, dataset: Dataset | None, telling: Telling) -> Iterator[Beat]:
    """One topic, on the user's data where that can show it, with a word on any change of data."""
    (topic, default), notice = PARTS[part], None
    if dataset is not None and (need := unmet_need(part, dataset)):
        dataset, notice = None, telling.script(f"lecture.needs_{need}", name=default)
    elif dataset is not None and part == "perceptron" and not near_origin(dataset) and not dataset.scaling:
        dataset, notice = dataset.standardized(), telling.script("lecture.standardized")
    beats = tell(topic, BUILTIN[default].load() if dataset is None else dataset, telling)
    if notice:
        yield replace(beats[0], caption=notice, hold=reading_time(notice, telling.script))
        beats[0] = replace(beats[0], moves=(Glide(beats[0].shot),))
    yield from beats


def unmet_need(part: str, dataset: Dataset) -> str | None:
    if part in ("region", "perceptron", "ho-kashyap") and not is_separable(dataset):
        return "gap"
    if part == "overlap" and is_separable(dataset):
        return "overlap"
    try:
        if part == "fisher":
            record("fisher", dataset)
    except InputError:
        return "means"
    return None


def _still(caption: Text, shot: Shot, telling: Telling, linger: float = 0.0) -> Beat:
    return Beat(caption, (Glide(shot, 1.1),), shot, reading_time(caption, telling.script) - 0.6 + linger)


def card(number: int, name: Text, question: Text, telling: Telling) -> Beat:
    marks: Marks = {
        "number": Note(telling.script("lecture.part", number=number), (0.5, 0.38), size=38, tone=Tone.WEIGHTS),
        "name": Note(name, (0.5, 0.48), size=84, room=1700),
    }
    return _still(question, Shot({f"card {number}": Plot(FRAME, UNIT, marks, backdrop=0.0)}), telling)


def contents(caption: Text, names: list[Text], telling: Telling) -> Beat:
    lines = [[Text.of(f"{number}   ").toned(Tone.WEIGHTS) + name] for number, name in enumerate(names, 1)]
    plot = sheet(Rectangle(560, 1500, 270, 920), None, lines, size=40, flush=True)
    title = Note(telling.script("lecture.title"), (0.5, 0.15), size=76, room=1700)
    plots = {"contents": replace(plot, backdrop=0.0), "title": Plot(FRAME, UNIT, {"name": title}, backdrop=0.0)}
    return _still(caption, Shot(plots), telling, 1.0)


def summary(parts: Sequence[str], telling: Telling) -> Beat:
    say = telling.script
    lines = [[say(f"lecture_titles.{part}").toned(Tone.WEIGHTS), say(f"lecture_summary.{part}")] for part in parts]
    plot = sheet(Rectangle(110, 1810, 150, 920), None, lines, (1, 2), size=34, flush=True)
    beat = _still(
        say("lecture.farewell"), Shot({"summary": plot}, title=say("lecture.summary")), telling, 1.2 * len(parts)
    )
    return replace(beat, chapter=say("lecture.summary"))
