"""Each topic's story. A new topic is one line here and one in `topics`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from linclass_core import (
    BUILTIN,
    METHODS,
    AnyDataset,
    BaseTrace,
    MachineTrace,
    MultiDataset,
    Recorded,
    SchemeTrace,
    record,
)
from linclass_core.analysis.reruns import in_better_units
from linclass_core.options import require
from linclass_scenes.stories.board import StoryOptions
from linclass_scenes.stories.compare import compare_story
from linclass_scenes.stories.discriminant import discriminant_story, with_example_points
from linclass_scenes.stories.endings import back_to_inputs
from linclass_scenes.stories.fisher.story import fisher_story
from linclass_scenes.stories.ho_kashyap.story import ho_kashyap_story
from linclass_scenes.stories.lecture import lecture_story
from linclass_scenes.stories.lift import lift_story
from linclass_scenes.stories.lms import lms_story
from linclass_scenes.stories.new_samples import classify_new
from linclass_scenes.stories.perceptron.story import perceptron_story
from linclass_scenes.stories.potential import potential_story
from linclass_scenes.stories.pseudo_inverse import pseudo_inverse_story
from linclass_scenes.stories.region.story import region_story
from linclass_scenes.stories.several import closed_forms
from linclass_scenes.stories.several.classes import classes_story
from linclass_scenes.stories.several.fisher import machine_fisher_story
from linclass_scenes.stories.several.perceptron import machine_perceptron_story
from linclass_scenes.stories.several.schemes import scheme_story
from linclass_scenes.stories.svm.story import svm_story
from linclass_scenes.stories.topics import TOPICS
from linclass_scenes.stories.vectors import vectors_story
from linclass_scenes.timeline.beat import Beat

Story = Callable[..., Iterable[Beat]]
STORIES: dict[str, Story] = {
    "discriminant": discriminant_story,
    "vectors": vectors_story,
    "region": region_story,
    "perceptron": perceptron_story,
    "pseudo-inverse": pseudo_inverse_story,
    "ho-kashyap": ho_kashyap_story,
    "lms": lms_story,
    "fisher": fisher_story,
    "compare": compare_story,
    "svm": svm_story,
    "classes": classes_story,
    "lift": lift_story,
    "potential": potential_story,
}
MACHINE_STORIES: dict[str, Story] = {
    "discriminant": closed_forms.given_story,
    "perceptron": machine_perceptron_story,
    "pseudo-inverse": closed_forms.least_squares_story,
    "fisher": machine_fisher_story,
}


def tell(
    topic: str, subject: Recorded | AnyDataset | None, options: StoryOptions, own: Mapping[str, Any] | None = None
) -> list[Beat]:
    """The beats of a topic or of the lecture, not yet timed. `own` holds the options of that topic alone."""
    if topic == "lecture":
        assert not isinstance(subject, BaseTrace)
        return lecture_story(subject, options, tell, **own or {})
    if subject is None:
        subject = BUILTIN[TOPICS[topic].data].load()
    if isinstance(subject, BaseTrace):
        return list(_of_run(with_example_points(subject), options))
    if topic in METHODS:
        return tell(topic, record(topic, subject, **own or {}), options)
    require(TOPICS[topic].takes_map or not subject.feature_map, "map", f"does not apply to {topic}; see lift")
    require(TOPICS[topic].takes_no_bias or subject.has_bias, "no_bias", f"does not apply to {topic}")
    if isinstance(subject, MultiDataset) and topic != "classes":
        subject = subject.two_classes(1, None)  # The legend names them.
    return list(STORIES[topic](subject, options, **own or {}))


def _of_run(trace: Recorded, options: StoryOptions) -> Iterator[Beat]:
    if isinstance(trace, SchemeTrace):
        story: Story = scheme_story
    elif isinstance(trace, MachineTrace) or (trace.method == "discriminant" and trace.dataset.feature_map):
        story = MACHINE_STORIES[trace.method]
    else:
        story = STORIES[trace.method]
    *beats, last = story(trace, options)
    yield from (*beats, last)
    yield from back_to_inputs(trace, options, last)
    if trace.test or trace.queries:
        # A film with a second act has ended on that run's result.
        again = in_better_units(trace) if last.step is None else None
        yield from classify_new(again or trace, options, last.step)
