"""The whole chapter as one film: its parts, and the data that each of them uses."""

from collections.abc import Sequence

from linclass_core import BUILTIN, AnyDataset, MultiDataset
from linclass_core.analysis.reruns import attempt
from linclass_core.analysis.separability import is_separable
from linclass_scenes.stories.board import StoryOptions
from linclass_scenes.stories.chapters import Chapter, Teller, with_cards
from linclass_scenes.stories.topics import PARTS
from linclass_scenes.timeline.beat import Beat
from linclass_scenes.words.script import Script


def lecture_story(
    dataset: AnyDataset | None,
    options: StoryOptions,
    tell: Teller,
    parts: Sequence[str] = tuple(PARTS),
    title: str = "",
    author: str = "",
) -> list[Beat]:
    return with_cards([chapter(part, dataset, options.script) for part in parts], options, tell, title, author)


def chapter(part: str, dataset: AnyDataset | None, say: Script) -> Chapter:
    """One topic, on the user's data where that can show it."""
    if isinstance(dataset, MultiDataset) and part != "classes":
        dataset = dataset.two_classes(1, None)
    need = None if dataset is None else unmet_need(part, dataset)
    if dataset is None or need:
        dataset = BUILTIN[PARTS[part].data].load()
    return Chapter(part, part, PARTS[part].topic, dataset, notice=say(need, name=PARTS[part].data) if need else None)


def unmet_need(part: str, dataset: AnyDataset) -> str | None:
    """The phrase that says why a part cannot use this data."""
    if part in ("region", "perceptron", "ho-kashyap") and not is_separable(dataset):
        return "lecture.needs_gap"
    if part == "overlap" and is_separable(dataset):
        return "lecture.needs_overlap"
    if part == "classes" and len(dataset.classes) < 3:
        return "lecture.needs_classes"
    if part == "lift" and (dataset.dimension > 2 or is_separable(dataset)):
        return "lecture.needs_curve"
    if part == "fisher" and attempt("fisher", dataset) is None:
        return "lecture.needs_means"
    return None
