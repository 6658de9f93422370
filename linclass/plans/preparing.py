"""From a plan to the job that plays it: its files are read, and its runs recorded."""

import os
import re
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from linclass import solving, sources
from linclass.plans.format import DATA_KEYS, FILE_KEYS, Part, Plan, part_place, place, read_plan
from linclass.rendering.job import RenderJob
from linclass.rendering.look import WHOLE_FRAME, Look
from linclass.rendering.steps import Steps
from linclass.rendering.themes import read_theme, recoloured
from linclass.results import Observer
from linclass.subjects import check_quiz, check_show, subject_of
from linclass.toml_files import nearest
from linclass_core import BUILTIN, AnyDataset, BaseTrace, InputError, MultiDataset, SchemeTrace
from linclass_core.analysis.separability import is_separable
from linclass_core.options import one_of
from linclass_scenes.stories.chapters import Chapter
from linclass_scenes.stories.lecture import unmet_need
from linclass_scenes.stories.lesson import Lesson
from linclass_scenes.stories.topics import PARTS, TOPICS
from linclass_scenes.views.theme import THEMES


class Preparation:
    """One plan on its way to a job. Data that several parts share is read once."""

    def __init__(self, plan: Plan, observer: Observer) -> None:
        self._plan, self._observer = plan, observer
        self._read: dict[str, AnyDataset] = {}
        self.files: list[Path] = []
        """All that was read, so that no output replaces it."""

    def look(self) -> Look:
        options = dict(self._plan.look)
        if options.get("logo"):
            options["logo"] = self._path(options["logo"])
        if options.get("theme", "dark") not in THEMES:
            if not os.path.lexists(path := self._path(options["theme"])):
                one_of("theme", options["theme"], THEMES)
            options["theme"] = path
        look = Look(**options)
        self.files += look.files
        if not self._plan.colours:
            return look
        with place("colours"):
            base = read_theme(look.theme) if "theme" in options else None
            return replace(look, theme=recoloured(base, self._plan.colours))

    def job(self, look: Look, suffix: str, names_places: bool = True) -> RenderJob:
        plan, chapters, counts = self._plan, [], Counter[str]()
        edits = dict(plan.edits)
        for number, part in enumerate(plan.parts, 1):
            with place(part_place(number, part.topic)) if names_places else nullcontext():
                chapter = self._chapter(part, look)
            counts[chapter.part] += 1
            name = chapter.part if counts[chapter.part] == 1 else f"{chapter.part}-{counts[chapter.part]}"
            chapters.append(replace(chapter, name=name))
            edits |= {f"{name}/{beat}": edit for beat, edit in part.edits.items()}
        lesson = Lesson(tuple(chapters), plan.has_cards, edits)
        if len(chapters) > 1:
            return RenderJob("lecture", None, look, suffix, lesson=lesson)
        return RenderJob(chapters[0].topic, chapters[0].subject, look, suffix, lesson=lesson)

    def _chapter(self, part: Part, look: Look) -> Chapter:
        options, notice = dict(part.options), None
        data = self._data(part.topic, options)
        if part.against_rest and isinstance(data, MultiDataset):
            data = data.two_classes(1, None)
        role = None
        if part.fallback is not None:
            spare = BUILTIN[one_of("fallback", part.fallback, BUILTIN)].load()
            role = _role(part.topic, spare)
            if data is not None and (need := unmet_need(role, data)):
                data, notice = spare, look.script(need, name=part.fallback)
                options.pop("standardize", None)
        # Weights are in the order of the plan's own book, even if the film is made in another's symbols.
        book = self._plan.look.get("book", "bian")
        subject, own, _ = subject_of(part.topic, data, None, options, book, Observer())
        show = None if part.show is None else Steps.of("show", part.show)
        check_show([part.topic], show, subject, self._observer, is_strict=False)
        check_quiz([part.topic], bool(part.quiz))
        role = role or _role(part.topic, subject)
        quiz = self._plan.quiz and not isinstance(subject, SchemeTrace) if part.quiz is None else part.quiz
        return Chapter(role, role, part.topic, subject, own, notice, part.title, part.summary, show, quiz)

    def _data(self, topic: str, options: dict[str, Any]) -> AnyDataset | None:
        """It takes the options that say how to read it. Given weights may go without data."""
        if "data" not in options and "weights" in options:
            return None
        reading = {"data": TOPICS[topic].data} | solving.take(options, DATA_KEYS)
        key = repr(sorted(reading.items()))
        if key not in self._read:
            named = [name for name in FILE_KEYS if name in reading]
            loaded = sources.load(**reading | {name: self._source(name, reading[name]) for name in named})
            if loaded.files:
                self._observer.note(loaded.note)
            self.files += loaded.files
            self._read[key] = loaded.dataset
        return self._read[key]

    def _source(self, key: str, value: str | list[str]) -> object:
        """Files beside the plan, or a built-in set. The folder that the command runs in plays no part."""
        if isinstance(value, list):
            return self._source(key, value[0]) if len(value) == 1 else [self._file(key, name) for name in value]
        if key in ("data", "test") and not os.path.isfile(self._path(value)):  # noqa: PTH113
            if value in BUILTIN:
                return BUILTIN[value].load()
            if re.fullmatch(r"exercise:[\w:-]+", value):
                return value
        return self._file(key, value)

    def _file(self, key: str, name: str) -> Path:
        path = self._path(name)
        if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises for a name that the system refuses)
            beside = [each.name for each in self._plan.folder.iterdir()]
            hint = nearest(name, [*BUILTIN, *beside]) or " Files are named from the plan's own folder."
            raise InputError(f"{key}: there is no file {str(path)!r:.200}.{hint}")
        return path if str(path) != "-" else path.absolute()

    def _path(self, name: str) -> Path:
        return self._plan.folder / name


def _role(topic: str, subject: Any) -> str:
    """The part of the lecture that this is. Ho-Kashyap has one for each of its two endings."""
    if topic != PARTS["overlap"].topic:
        return topic
    return topic if (subject.separable if isinstance(subject, BaseTrace) else is_separable(subject)) else "overlap"


def plan_job(
    path: Path, suffix: str, options: Mapping[str, Any], observer: Observer, check: Callable[[Look], object] = id
) -> tuple[RenderJob, list[Path]]:
    """The job, and the files that it was read from.

    `options` are those of a `Look`, and win over the plan's. `check` sees the look before any slow work starts.
    """
    preparation = Preparation(read_plan(path), observer)
    with place(str(path)):
        look = preparation.look()
    look = replace(look, **options)
    if look.cut != WHOLE_FRAME:
        # A figure for a handout has a heading only if it is asked for one.
        look = replace(look, title=options.get("title"), author=options.get("author"), logo=options.get("logo"))
    check(look)
    with place(str(path)):
        job = preparation.job(look, suffix)
    assert job.lesson
    topics = [chapter.topic for chapter in job.lesson.chapters]
    check_quiz(topics, look.quiz)
    check_show(topics, look.shown, job.subject, observer)
    return job, [path, *preparation.files]
