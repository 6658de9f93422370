"""From a job to the finished file, and any subtitles beside it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from linclass.exports.formats import FORMATS, side_files
from linclass.exports.subtitles import subtitles
from linclass.output import staged
from linclass.rendering.capacity import usual_workers
from linclass.rendering.footage import Footage
from linclass.rendering.job import RenderJob
from linclass.rendering.look import STILLS
from linclass.rendering.pauses import pauses
from linclass.rendering.pool import WorkerPool, start_workers
from linclass.results import Observer
from linclass_core import InputError
from linclass_scenes.timeline.film import Film


def export(job: RenderJob, output: Path, inputs: Sequence[Path], observer: Observer, workers: int | None) -> Footage:
    """Write the output, which may be none of the inputs. The footage's own files are gone on return."""
    with staged(output, *side_files(output, job.look), inputs=inputs) as (draft, *side_drafts):
        if job.suffix in STILLS:
            job.check_fonts()
            footage = Footage(job, Film.still(*pauses(job, observer.warn)), clips=[])
        else:
            with start_workers(workers or usual_workers(job)) as pool:
                record = _silent if job.look.voice is None else _narrated
                footage = record(job, pool, draft.parent, observer)
        FORMATS[job.suffix].write(footage, draft)
        for path in side_drafts:
            path.write_text(subtitles(footage.film, path.suffix), encoding="utf-8")
    return footage


def _silent(job: RenderJob, pool: WorkerPool, folder: Path, observer: Observer) -> Footage:
    film = job.film(observer.warn)
    return Footage(job, film, pool.render(job, film, folder, FORMATS[job.suffix].clip_suffix, observer.progress))


def _narrated(job: RenderJob, pool: WorkerPool, folder: Path, observer: Observer) -> Footage:
    """The speech comes first, since it sets each beat's length. It gets the first half of the progress bar."""
    try:
        from linclass.exports.narration.speaker import least_seconds, record
        from linclass.exports.narration.voices import load_voice
    except ModuleNotFoundError:
        raise InputError('--voice needs an extra: in your clone of linclass, run pip install ".[voice]"') from None

    def first_half(done: int, total: int) -> None:
        observer.progress(done, 2 * total)

    def second_half(done: int, total: int) -> None:
        observer.progress(total + done, 2 * total)

    look, film = job.look, job.film(observer.warn)
    voice = load_voice(str(look.voice), look.lang, observer.note)
    speech = record(film, voice, look.script, folder, len(pool.workers), first_half)
    del voice  # It holds hundreds of megabytes.
    paced = replace(job, least_seconds=least_seconds(film, speech))
    return replace(_silent(paced, pool, folder, Observer(progress=second_half, warn=lambda _: None)), speech=speech)
