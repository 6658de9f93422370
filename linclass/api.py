"""The Python API. The CLI is a thin layer over it, so both take the same options."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

import linclass_core
from linclass import solving
from linclass.output import check_targets
from linclass.rendering.look import Look
from linclass.results import Observer, PrintableTrace, Rendered, printable
from linclass.solving import given, refuse, take
from linclass_core import METHODS, AnyDataset, BaseTrace, InputError, Recorded
from linclass_core.choices import method_named
from linclass_core.options import one_of, require, whole
from linclass_scenes.stories.topics import PARTS, TOPICS
from linclass_scenes.words.script import Script

PathLike = str | os.PathLike[str]
LOOK_OPTIONS = tuple(field.name for field in fields(Look))


SILENT = Observer()


def load(data: object, labels: object = None, **options: Any) -> AnyDataset:
    """A dataset from a built-in name, one or two files, arrays, lists or a data frame."""
    options = given(options)
    dataset = solving.load(data, labels, options, SILENT).dataset
    refuse(options, "does not apply to loading data")
    return dataset


def load_trace(path: PathLike) -> PrintableTrace | Any:
    try:
        return printable(linclass_core.from_json(Path(path).read_bytes()))
    except OSError as error:
        raise InputError(f"Cannot read the trace {os.fspath(path)}: {error.strerror}.") from None


def solve(
    method: str,
    data: object = None,
    labels: object = None,
    *,
    book: str = "bian",
    observer: Observer = SILENT,
    **options: Any,
) -> PrintableTrace | Any:
    """Run a method and record every step. `start` and `weights` are in the order of `book`."""
    method_named(method)
    Script(book=book)
    options = given(options)
    require(method != "discriminant" or "weights" in options, "weights", "is needed for discriminant, as in -7,1,1")
    return solving.solved(method, solving.load_for(method, data, labels, options, observer).dataset, book, options)


def render(
    subject: str | Recorded,
    output: PathLike,
    data: object = None,
    labels: object = None,
    *,
    workers: int | None = None,
    observer: Observer = SILENT,
    keep: Iterable[PathLike] = (),
    **options: Any,
) -> Rendered:
    """Play a trace, or a topic on some data, into a file whose name gives the format.

    `keep` names files that the output must not replace.
    """
    options = given(options)
    look = _look(options, output)
    if isinstance(subject, BaseTrace):
        if data is not None or labels is not None:
            raise InputError("A trace holds its own data; give the data or the trace, not both.")
        refuse(options, "does not apply to a trace, which was recorded with its own settings")
        _check_quiz([subject.method], look)
        return _produce(subject.method, subject, {}, look, output, keep, observer, workers)
    if not isinstance(subject, str) or subject not in TOPICS:
        raise InputError(f"There is no topic {subject!r:.40}; choose from {', '.join(TOPICS)}.")
    _check_quiz([subject], look)
    topic = TOPICS[subject]
    loaded = solving.load_for(subject, data, labels, options, observer)
    if subject in METHODS:
        trace = solving.solved(subject, loaded.dataset, look.book, options)
        return _produce(subject, trace, {}, look, output, [*keep, *loaded.files], observer, workers)
    own = topic.options.checked(take(options, topic.options.names()), loaded.dataset)
    refuse(options, f"does not apply to {subject}")
    return _produce(subject, loaded.dataset, own, look, output, [*keep, *loaded.files], observer, workers)


def lecture(
    output: PathLike,
    data: object = None,
    labels: object = None,
    *,
    parts: Sequence[str] | None = None,
    workers: int | None = None,
    observer: Observer = SILENT,
    **options: Any,
) -> Rendered:
    """The whole chapter as one film, or the chosen parts of it."""
    options = given(options)
    look = _look(options, output)
    require(look.step is None, "step", "does not apply to the lecture, which has several runs; use --beat")
    if parts is None:
        parts = list(PARTS)
    elif isinstance(parts, str):
        parts = parts.split(",")
    chosen = [one_of("parts", part, PARTS) for part in parts]
    require(chosen and len(set(chosen)) == len(chosen), "parts", "must name each part at most once")
    _check_quiz([PARTS[part].topic for part in chosen], look)
    loaded = None if data is None and labels is None else solving.load(data, labels, options, observer)
    refuse(
        options, "does not apply to the lecture" if loaded else "does not apply to the lecture without data of your own"
    )
    dataset, files = (loaded.dataset, loaded.files) if loaded else (None, ())
    return _produce("lecture", dataset, {"parts": chosen}, look, output, files, observer, workers)


def exercise(
    method: str, output: PathLike, *, seed: int = 0, count: int = 1, book: str = "bian", lang: str = "en"
) -> tuple[Path, Path]:
    """Worksheets, each with a different problem, and their key: the paths of both."""
    from linclass.solutions.worksheets import write_worksheets

    return write_worksheets(method, Path(output), seed=seed, count=count, script=Script(lang, book))


def _look(options: dict[str, Any], output: PathLike) -> Look:
    """Checked against the output's format and place before any slow work starts."""
    from linclass.exports.formats import check_format, side_files

    if not isinstance(output, str | os.PathLike):
        raise InputError("The output's path comes before the data, as in render(topic, 'film.mp4', data).")
    look = Look(**take(options, LOOK_OPTIONS))
    check_format(Path(output), look)
    check_targets(Path(output), *side_files(Path(output), look))
    return look


def _check_quiz(topics: list[str], look: Look) -> None:
    asking = ", ".join(name for name, each in TOPICS.items() if each.has_quiz)
    asks = any(TOPICS[topic].has_quiz for topic in topics)
    require(asks or not look.quiz, "quiz", f"has no questions for {', '.join(topics)}; it applies to {asking}")


def _produce(
    topic: str,
    subject: Recorded | AnyDataset | None,
    options: dict[str, Any],
    look: Look,
    output: PathLike,
    keep: Iterable[PathLike],
    observer: Observer,
    workers: int | None,
) -> Rendered:
    from linclass.exports.export import export
    from linclass.exports.formats import side_files
    from linclass.rendering.job import RenderJob
    from linclass.solutions import outcome_sentence

    workers = None if workers is None else whole("workers", workers, 1, 64)
    job = RenderJob(topic, subject, look, Path(output).suffix.lower(), options)
    # The verdict comes first, since it may refuse the data.
    run: Any = subject
    sentence = outcome_sentence(run, look.script) if isinstance(subject, BaseTrace) else None
    film = export(job, Path(output), [Path(path) for path in keep], observer, workers).film
    outcome = sentence or film.cues[-1].beat.caption
    chapters = [(start, title) for start, _, title in film.chapters]
    return Rendered(Path(output), film.seconds, outcome.plain, chapters, tuple(side_files(Path(output), look)))
