"""What a film is about, from a topic and options as users give them; and which options each topic takes."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from linclass import solving, sources
from linclass.rendering.steps import Steps
from linclass.results import Observer
from linclass.solving import refuse, take
from linclass.toml_files import nearest
from linclass_core import METHODS, AnyDataset, BaseTrace, InputError, Recorded
from linclass_core.options import one_of, require
from linclass_scenes.stories.topics import PARTS, TOPICS

NEW_SAMPLES = ("test", "test_labels", "split", "predict")
BOUNDARY = ("map", "bias", "no_bias")


class Subject(NamedTuple):
    shown: Recorded | AnyDataset
    own: dict[str, Any]
    """The options of a topic that is no method."""
    files: tuple[Path, ...]


def topic_named(topic: object, *others: str) -> str:
    names = [*TOPICS, *others]
    if not isinstance(topic, str) or topic not in names:
        raise InputError(
            f"There is no topic {topic!r:.40}; choose from {', '.join(names)}.{nearest(str(topic), names)}"
        )
    return topic


def subject_of(
    topic: str, data: object, labels: object, options: dict[str, Any], book: str, observer: Observer
) -> Subject:
    if topic not in METHODS:
        refuse(take(options, NEW_SAMPLES), f"does not apply to {topic}, which ends with no one classifier")
    loaded = solving.load_for(topic, data, labels, options, observer)
    if topic in METHODS:
        return Subject(solving.solved(topic, loaded.dataset, book, options), {}, loaded.files)
    kind = TOPICS[topic].options
    own = kind.checked(take(options, kind.names()), loaded.dataset)
    refuse(options, f"does not apply to {topic}")
    return Subject(loaded.dataset, own, loaded.files)


def lecture_parts(parts: Sequence[str] | None) -> list[str]:
    if parts is None:
        return list(PARTS)
    chosen = [one_of("parts", part, PARTS) for part in (parts.split(",") if isinstance(parts, str) else parts)]
    require(chosen and len(set(chosen)) == len(chosen), "parts", "must name each part at most once")
    return chosen


def lecture_data(data: object, labels: object, options: dict[str, Any], observer: Observer) -> sources.Loaded | None:
    """None where each part is to use its built-in set."""
    refuse(take(options, (*NEW_SAMPLES, *BOUNDARY)), "does not apply to the lecture; a plan can give it to one part")
    if data is None and labels is None:
        refuse(options, "does not apply to the lecture without data of your own")
        return None
    loaded = solving.load(data, labels, options, observer)
    refuse(options, "does not apply to the lecture")
    return loaded


def check_quiz(topics: Sequence[str], quiz: bool) -> None:
    asking = ", ".join(name for name, each in TOPICS.items() if each.has_quiz)
    asks = any(TOPICS[topic].has_quiz for topic in topics)
    require(asks or not quiz, "quiz", f"has no questions for {', '.join(topics)}; it applies to {asking}")


def takes_steps(topic: str) -> bool:
    return topic in METHODS and "max_steps" in METHODS[topic].options.names()


def check_show(
    topics: Sequence[str], show: Steps | None, subject: object, observer: Observer, is_strict: bool = True
) -> None:
    """A plan is not strict about steps that the run lacks, since it should outlast a change of data."""
    if show is None:
        return
    stepping = ", ".join(filter(takes_steps, TOPICS))
    require(any(map(takes_steps, topics)), "show", f"does not apply to {', '.join(topics)}; it is for {stepping}")
    if isinstance(subject, BaseTrace) and show.last > subject.updates:
        ends = f"this run of {subject.method} ends at step {subject.updates:,}"
        require(not is_strict or show.up_to(subject.updates), "show", f"names no step that is there: {ends}")
        observer.note(f"Steps up to {show.last:,} were to be shown, but {ends}.")
