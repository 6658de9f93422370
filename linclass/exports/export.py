"""From a job to the finished file, and any subtitles beside it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from linclass.exports.formats import FORMATS
from linclass.exports.subtitles import subtitles
from linclass.output import staged
from linclass.rendering.footage import Footage
from linclass.rendering.job import RenderJob
from linclass.rendering.look import STILLS
from linclass.rendering.pool import Progress, WorkerPool, start_workers, usual_workers
from linclass_core import InputError


def export(job: RenderJob, output: Path, inputs: Sequence[Path], progress: Progress, workers: int | None) -> Footage:
    """Write the output, which may be none of the inputs. The footage's own files are gone on return."""
    side_files = [output.with_suffix(f".{job.look.subtitles}")] if job.look.subtitles else []
    count = 1 if job.suffix in STILLS else workers or usual_workers()
    with staged(output, *side_files, inputs=inputs) as scratch, start_workers(count, scratch) as pool:
        footage = _silent(job, pool, progress) if job.look.voice is None else _narrated(job, pool, progress)
        finished = pool.folder / f"finished{job.suffix}"
        FORMATS[job.suffix].write(footage, finished)
        finished.replace(scratch / output.name)
        for path in side_files:
            (scratch / path.name).write_text(subtitles(footage.film, path.suffix), encoding="utf-8")
    return footage


def _silent(job: RenderJob, pool: WorkerPool, progress: Progress) -> Footage:
    film = job.film()
    return Footage(job, film, pool.render(job, film, FORMATS[job.suffix].clip_suffix, progress))


def _narrated(job: RenderJob, pool: WorkerPool, progress: Progress) -> Footage:
    """The speech comes first, since it sets each beat's length. It gets the first half of the progress bar."""
    try:
        from linclass.exports.narration.speaker import least_seconds, record
        from linclass.exports.narration.voices import load_voice
    except ModuleNotFoundError:
        raise InputError('--voice needs an extra: in your clone of linclass, run pip install ".[voice]"') from None

    def first_half(done: int, total: int) -> None:
        progress(done, 2 * total)

    def second_half(done: int, total: int) -> None:
        progress(total + done, 2 * total)

    look, film = job.look, job.film()
    voice = load_voice(str(look.voice), look.lang)
    speech = record(film, voice, look.script, pool.folder, len(pool.workers), first_half)
    del voice  # It holds hundreds of megabytes.
    paced = replace(job, least_seconds=least_seconds(film, speech))
    return replace(_silent(paced, pool, second_half), speech=speech)
