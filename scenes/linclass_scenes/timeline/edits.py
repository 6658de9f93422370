"""A lecturer's changes to a story that has been told. Beats are timed afterwards."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from linclass_scenes.timeline.beat import Beat, Glide, Motion
from linclass_scenes.views.shot import Banner
from linclass_scenes.words.text import Text


@dataclass(frozen=True)
class Edit:
    captions: tuple[Text, ...] = ()
    """The first takes the place of the beat's own. Any others follow it, over the same picture."""
    skip: bool = False
    hold: float = 0.0
    """Seconds that are added to the last pause."""


def edited(beats: Iterable[Beat], edits: Mapping[str, Edit]) -> list[Beat]:
    """A chapter whose first beat is skipped starts with its next one."""
    kept: list[Beat] = []
    chapter = None
    for beat in beats:
        chapter = beat.chapter or chapter
        if not _is_skipped(beat.name, edits):
            kept += _reworded(replace(beat, chapter=chapter), edits.get(beat.name, Edit()))
            chapter = None
    return kept


def _is_skipped(name: str, edits: Mapping[str, Edit]) -> bool:
    """An answer goes with its question."""
    part, slash, own = name.rpartition("/")
    question = f"{part}{slash}ask-{own.removeprefix('answer-')}" if own.startswith("answer-") else name
    return any(edits[each].skip for each in (name, question) if each in edits)


def _reworded(beat: Beat, edit: Edit) -> list[Beat]:
    first, *others = edit.captions or (beat.caption,)
    # A question stays with the last caption, which is where a player waits for the answer.
    beats = [replace(beat, caption=first, question=None)]
    for number, caption in enumerate(others, 2):
        stay = (Glide(beat.shot, 0.45),)
        beats.append(
            replace(beats[0], name=f"{beat.name}+{number}", caption=caption, moves=stay, linger=0, chapter=None)
        )
    beats[-1] = replace(beats[-1], question=beat.question, linger=beats[-1].linger + edit.hold)
    return beats


def with_banner(beats: Iterable[Beat], banner: Banner) -> list[Beat]:
    def headed(move: Glide | Motion) -> Glide | Motion:
        if isinstance(move, Glide):
            return replace(move, shot=replace(move.shot, banner=banner))
        return replace(move, shot_at=lambda t: replace(move.shot_at(t), banner=banner))

    return [replace(beat, moves=tuple(map(headed, beat.moves))) for beat in beats]
