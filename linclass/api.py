"""The Python API. The CLI is a thin layer over it, so both take the same options."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import linclass_core
from linclass import byline, solving
from linclass.output import check_targets
from linclass.rendering.look import Look
from linclass.results import SILENT, Observer, PrintableTrace, Rendered, printable
from linclass.solving import given, refuse, take
from linclass.subjects import Subject, check_quiz, check_show, lecture_data, lecture_parts, subject_of, topic_named
from linclass_core import AnyDataset, BaseTrace, InputError, Recorded
from linclass_core.choices import method_named
from linclass_core.options import require, whole
from linclass_scenes.stories.topics import PARTS
from linclass_scenes.words.script import Script

if TYPE_CHECKING:
    from linclass.rendering.job import RenderJob

PathLike = str | os.PathLike[str]
LOOK_OPTIONS = tuple(field.name for field in fields(Look))


def load(data: object, labels: object = None, **options: Any) -> AnyDataset:
    """A dataset from a built-in name, one or more files, arrays, lists or a data frame."""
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
    output: PathLike | None = None,
    observer: Observer = SILENT,
    **options: Any,
) -> PrintableTrace | Any:
    """Run a method and record every step. `start` and `weights` are in the order of `book`.

    `output` names a file for the worked solution, and goes with the options of the trace's `save`.
    """
    from linclass.solutions.files import SolutionFile

    method_named(method)
    Script(book=book)
    options = given(options)
    require(method != "discriminant" or "weights" in options, "weights", "is needed for discriminant, as in -7,1,1")
    written = take(options, ("lang", "full", *byline.OPTIONS))
    if output is None:
        refuse(written, "applies to a file that -o names")
    file = None if output is None else SolutionFile.of(Path(output), book=book, **written).checked()
    loaded = solving.load_for(method, data, labels, options, observer)
    trace = solving.solved(method, loaded.dataset, book, options, observer)
    if file:
        file.write(trace, loaded.files)
    return trace


def render(
    subject: str | Recorded | None = None,
    output: PathLike | None = None,
    data: object = None,
    labels: object = None,
    *,
    plan: PathLike | None = None,
    workers: int | None = None,
    observer: Observer = SILENT,
    keep: Iterable[PathLike] = (),
    **options: Any,
) -> Rendered:
    """Play a trace, a topic on some data, or a plan, into a file whose name gives the format.

    `keep` names files that the output must not replace.
    """
    options, path = given(options), _output(output)
    looks = take(options, LOOK_OPTIONS)
    if plan is not None:
        from linclass.plans.preparing import plan_job

        require(subject is None and data is None, "plan", "names its own topics and data, so it goes with no others")
        refuse(options | given({"labels": labels}), "does not go with --plan; write it under its [[part]]")
        job, read = plan_job(Path(plan), path.suffix.lower(), looks, observer, lambda look: _checked(look, path))
        return _produce(job, path, [*keep, *read], observer, workers)
    look = _checked(Look(**looks), path)
    topic = subject.method if isinstance(subject, BaseTrace) else topic_named(subject)
    check_quiz([topic], look.quiz)
    if isinstance(subject, BaseTrace):
        if data is not None or labels is not None:
            raise InputError("A trace holds its own data; give the data or the trace, not both.")
        refuse(options, "does not apply to a trace, which was recorded with its own settings")
        about = Subject(subject, {}, ())
    else:
        about = subject_of(topic, data, labels, options, look.book, observer)
    check_show([topic], look.shown, about.shown, observer)
    return _produce(_job(topic, about.shown, look, path, about.own), path, [*keep, *about.files], observer, workers)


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
    options, path, chosen = given(options), _output(output), lecture_parts(parts)
    look, topics = _checked(Look(**take(options, LOOK_OPTIONS)), path), [PARTS[part].topic for part in chosen]
    check_quiz(topics, look.quiz)
    check_show(topics, look.shown, None, observer)
    loaded = lecture_data(data, labels, options, observer)
    dataset, files = (loaded.dataset, loaded.files) if loaded else (None, ())
    return _produce(_job("lecture", dataset, look, path, {"parts": chosen}), path, files, observer, workers)


def plan(
    topic: str,
    output: PathLike,
    data: object = None,
    labels: object = None,
    *,
    observer: Observer = SILENT,
    **options: Any,
) -> Path:
    """Write a plan of a topic or of the "lecture", to edit and then to `render`. It never replaces a file."""
    from linclass.plans.writing import write_plan

    path = _output(output)
    write_plan(topic_named(topic, "lecture"), path, given({"data": data, "labels": labels, **options}), observer)
    return path


def exercise(
    method: str,
    output: PathLike,
    *,
    seed: int = 0,
    count: int = 1,
    book: str = "bian",
    lang: str = "en",
    title: str | None = None,
    author: str | None = None,
    logo: PathLike | None = None,
) -> tuple[Path, Path]:
    """Worksheets, each with a different problem, and their key: the paths of both."""
    from linclass.solutions.worksheets import write_worksheets

    script, own, inputs = Script(lang, book), byline.Byline.of(title, author, logo), [Path(logo)] if logo else []
    return write_worksheets(method, Path(output), seed=seed, count=count, script=script, byline=own, inputs=inputs)


def _output(output: object) -> Path:
    if not isinstance(output, str | os.PathLike):
        raise InputError("The output's path comes before the data, as in render(topic, 'film.mp4', data).")
    return Path(output)


def _checked(look: Look, output: Path) -> Look:
    """Against the output's format and place, before any slow work starts."""
    from linclass.exports.formats import check_format, side_files

    check_format(output, look)
    check_targets(output, *side_files(output, look), inputs=look.files)
    return look


def _job(
    topic: str, subject: Recorded | AnyDataset | None, look: Look, output: Path, options: dict[str, Any]
) -> "RenderJob":
    from linclass.rendering.job import RenderJob

    return RenderJob(topic, subject, look, output.suffix.lower(), options)


def _produce(
    job: "RenderJob", output: Path, keep: Iterable[PathLike], observer: Observer, workers: int | None
) -> Rendered:
    from linclass.exports.export import export
    from linclass.exports.formats import side_files
    from linclass.rendering.themes import hard_to_see
    from linclass.solutions import outcome_sentence

    workers = None if workers is None else whole("workers", workers, 1, 64)
    if faint := hard_to_see(job.look.colours):
        observer.note(faint)
    # The verdict comes first, since it may refuse the data.
    run: Any = job.subject
    sentence = outcome_sentence(run, job.look.script) if isinstance(job.subject, BaseTrace) else None
    film = export(job, output, [*map(Path, keep), *job.look.files], observer, workers).film
    outcome = sentence or film.cues[-1].beat.caption
    chapters = [(start, title) for start, _, title in film.chapters]
    return Rendered(output, film.seconds, outcome.plain, chapters, tuple(side_files(output, job.look)))
