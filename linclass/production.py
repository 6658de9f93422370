"""From a recipe to the finished file, in the format that the file's name asks for."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from linclass.exports.subtitles import subtitles
from linclass.look import Look
from linclass.output import staged
from linclass.video.crew import Crew, Progress, hire, usual_workers
from linclass_core import Dataset, InputError, Trace
from linclass_core.options import require

if TYPE_CHECKING:
    from linclass.narration.track import Recording
    from linclass.recipe import Recipe
    from linclass_scenes.stories.film import Film


@dataclass(frozen=True)
class Format:
    clips: str
    """The kind of file that workers make of each beat."""
    writer: str
    """The module in `linclass.exports` whose `write` puts them together."""
    options: tuple[str, ...]
    """Which of the options that not every format has it takes."""


_MOVING = ("fps", "duration", "subtitles", "quiz")
FORMATS = {
    ".mp4": Format(".mp4", "movie", (*_MOVING, "voice")),
    ".webm": Format(".webm", "movie", (*_MOVING, "voice")),
    ".gif": Format(".gif", "animation", _MOVING),
    ".png": Format(".png", "picture", ("step", "beat", "quiz")),
    ".svg": Format(".svg", "picture", ("step", "beat", "quiz")),
    ".pptx": Format(".mp4", "slides", ("fps", "duration", "quiz", "voice")),
    ".html": Format(".mp4", "page", (*_MOVING, "voice")),
}


@dataclass(frozen=True, eq=False)
class Footage:
    """What an export is made from."""

    recipe: "Recipe"
    film: "Film"
    clips: list[Path]
    """One file for each of the film's cues, in a scratch folder that exports may use too."""
    speech: Sequence["Recording"] = ()
    """One for each cue, or none without a voice."""


def format_of(output: Path, look: Look) -> Format:
    suffix = output.suffix.lower()
    if suffix not in FORMATS:
        raise InputError(f"-o must name a file that ends in one of {', '.join(FORMATS)}, not {str(output)!r}.")
    for name in ("fps", "duration", "subtitles", "quiz", "voice", "step", "beat"):
        fitting = ", ".join(key for key, other in FORMATS.items() if name in other.options)
        unused = getattr(look, name) is None or getattr(look, name) is False
        require(unused or name in FORMATS[suffix].options, name, f"does not apply to {suffix}; it is for {fitting}")
    require(not look.quiz or look.beat or FORMATS[suffix].writer != "picture", "quiz", "needs --beat N for a still")
    require(suffix != ".gif" or (look.fps or 0) <= 50, "fps", "must be at most 50 for a GIF, or browsers slow it down")
    return FORMATS[suffix]


def produce(
    topic: str,
    subject: Trace | Dataset | None,
    options: dict[str, Any],
    look: Look,
    output: Path,
    inputs: Iterable[Path],
    progress: Progress,
    workers: int | None,
) -> "Film":
    kind, suffix = format_of(output, look), output.suffix.lower()
    beside = [output.with_suffix(f".{look.subtitles}")] if look.subtitles else []
    count = 1 if kind.writer == "picture" else workers or usual_workers()
    with staged(output, *beside, inputs=list(inputs)) as scratch, hire(count, scratch) as crew:
        # These load while the workers start.
        from linclass.recipe import Recipe

        recipe = Recipe(topic, subject, look, suffix, options)
        footage = (_silent if look.voice is None else _narrated)(recipe, crew, progress)
        finished = crew.folder / f"finished{suffix}"
        import_module(f"linclass.exports.{kind.writer}").write(footage, finished)
        finished.replace(scratch / output.name)
        for path in beside:
            (scratch / path.name).write_text(subtitles(footage.film, path.suffix), encoding="utf-8")
    return footage.film


def _silent(recipe: "Recipe", crew: Crew, progress: Progress) -> Footage:
    film = recipe.film()
    return Footage(recipe, film, crew.shoot(recipe, film, FORMATS[recipe.suffix].clips, progress))


def _narrated(recipe: "Recipe", crew: Crew, progress: Progress) -> Footage:
    """The speech comes first, since it sets each beat's length. It gets the first half of the progress bar."""
    try:
        from linclass.narration.speaker import record
        from linclass.narration.track import least_seconds
        from linclass.narration.voices import load_voice
    except ModuleNotFoundError:
        raise InputError('--voice needs an extra: in your clone of linclass, run pip install ".[voice]"') from None

    look, film = recipe.look, recipe.film()
    voice = load_voice(str(look.voice), look.lang)
    speech = record(film, voice, look.script, crew.folder, len(crew.workers), lambda n, total: progress(n, 2 * total))
    del voice  # It holds hundreds of megabytes.
    paced = replace(recipe, speech=least_seconds(film, speech))
    return replace(_silent(paced, crew, lambda n, total: progress(total + n, 2 * total)), speech=speech)
