"""Every topic by name. A new topic is one line here, and a module with its story."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

from linclass_core import BUILTIN, METHODS, Dataset, Trace, record

if TYPE_CHECKING:
    from linclass_scenes.stories.beat import Beat
    from linclass_scenes.stories.board import Telling


@dataclass(frozen=True)
class Topic:
    data: str
    """The built-in set that suits it."""
    options: tuple[str, ...] = ()
    """What its story takes. A topic that is a method takes that method's options, and gets its trace."""
    has_quiz: bool = False


TOPICS = {
    "vectors": Topic("six"),
    "region": Topic("line", ("margin",)),
    "perceptron": Topic("textbook", has_quiz=True),
    "pseudo-inverse": Topic("outliers"),
    "ho-kashyap": Topic("outliers", has_quiz=True),
    "lms": Topic("textbook", has_quiz=True),
    "fisher": Topic("parallel"),
    "compare": Topic("outliers", ("max_steps",)),
}

PARTS = {
    "fisher": ("fisher", "parallel"),
    "vectors": ("vectors", "line"),
    "region": ("region", "line"),
    "perceptron": ("perceptron", "textbook"),
    "pseudo-inverse": ("pseudo-inverse", "outliers"),
    "ho-kashyap": ("ho-kashyap", "outliers"),
    "overlap": ("ho-kashyap", "overlap"),
    "compare": ("compare", "outliers"),
}
"""The lecture's parts in order: each one's topic, and its built-in set."""


def tell(
    topic: str, subject: Trace | Dataset | None, telling: "Telling", options: Mapping[str, Any] | None = None
) -> list["Beat"]:
    """The beats of `perceptron_story` in `perceptron.py`, and so on. Stories load on demand, for a quick --help."""
    name = topic.replace("-", "_")
    story = getattr(import_module(f"linclass_scenes.stories.{name}"), f"{name}_story")
    if subject is None and topic in TOPICS:
        subject = BUILTIN[TOPICS[topic].data].load()
    if topic in METHODS and isinstance(subject, Dataset):
        subject = record(topic, subject)
    beats: Iterable[Beat] = story(subject, telling, **options or {})
    return list(beats)
