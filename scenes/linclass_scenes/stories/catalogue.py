"""Each topic's story. A new topic is one line here and one in `topics`."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from linclass_core import BUILTIN, METHODS, AnyDataset, Dataset, Recorded, record
from linclass_scenes.stories.board import StoryOptions
from linclass_scenes.stories.compare import compare_story
from linclass_scenes.stories.discriminant import discriminant_story
from linclass_scenes.stories.fisher.story import fisher_story
from linclass_scenes.stories.ho_kashyap.story import ho_kashyap_story
from linclass_scenes.stories.lecture import lecture_story
from linclass_scenes.stories.lms import lms_story
from linclass_scenes.stories.perceptron.story import perceptron_story
from linclass_scenes.stories.pseudo_inverse import pseudo_inverse_story
from linclass_scenes.stories.region.story import region_story
from linclass_scenes.stories.topics import TOPICS
from linclass_scenes.stories.vectors import vectors_story
from linclass_scenes.timeline.beat import Beat

STORIES: dict[str, Callable[..., Iterable[Beat]]] = {
    "discriminant": discriminant_story,
    "vectors": vectors_story,
    "region": region_story,
    "perceptron": perceptron_story,
    "pseudo-inverse": pseudo_inverse_story,
    "ho-kashyap": ho_kashyap_story,
    "lms": lms_story,
    "fisher": fisher_story,
    "compare": compare_story,
}


def tell(
    topic: str, subject: Recorded | AnyDataset | None, options: StoryOptions, own: Mapping[str, Any] | None = None
) -> list[Beat]:
    """The beats of a topic or of the lecture, not yet timed. `own` holds the options of that topic alone."""
    if topic == "lecture":
        assert subject is None or isinstance(subject, Dataset)
        return lecture_story(subject, options, tell, **own or {})
    if subject is None:
        subject = BUILTIN[TOPICS[topic].data].load()
    if topic in METHODS and isinstance(subject, AnyDataset):
        return tell(topic, record(topic, subject, **own or {}), options)
    return list(STORIES[topic](subject, options, **own or {}))
