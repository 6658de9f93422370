"""The whole chapter as one film: its parts, and the data that each of them uses."""

from collections.abc import Sequence

from linclass_core import BUILTIN, Dataset
from linclass_core.analysis.reruns import attempt
from linclass_core.analysis.separability import is_separable
from linclass_scenes.stories.board import StoryOptions
from linclass_scenes.stories.chapters import Chapter, Teller, with_cards
from linclass_scenes.stories.topics import PARTS
from linclass_scenes.timeline.beat import Beat
from linclass_scenes.words.script import Script


def lecture_story(
    dataset: Dataset | None,
    options: StoryOptions,
    tell: Teller,
    parts: Sequence[str] = tuple(PARTS),
    title: str = "",
    author: str = "",
) -> list[Beat]:
    return with_cards([chapter(part, dataset, options.script) for part in parts], options, tell, title, author)


def chapter(part: str, dataset: Dataset | None, say: Script) -> Chapter:
    """One topic, on the user's data where that can show it."""
    need = None if dataset is None else unmet_need(part, dataset)
    if dataset is None or need:
        dataset = BUILTIN[PARTS[part].data].load()
    return Chapter(part, part, PARTS[part].topic, dataset, notice=say(need, name=PARTS[part].data) if need else None)


def unmet_need(part: str, dataset: Dataset) -> str | None:
    """The phrase that says why a part cannot use this data."""
    if part in ("region", "perceptron", "ho-kashyap") and not is_separable(dataset):
        return "lecture.needs_gap"
    if part == "overlap" and is_separable(dataset):
        return "lecture.needs_overlap"
    if part == "fisher" and attempt("fisher", dataset) is None:
        return "lecture.needs_means"
    return None
