"""The captions as an .srt or a .vtt."""

import html
import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from linclass_scenes.timeline.film import Film

WORD_JOINER = "\u2060"


def subtitles(film: "Film", suffix: str) -> str:
    header, point, as_text = ("WEBVTT\n\n", ".", _for_vtt) if suffix == ".vtt" else ("", ",", _for_srt)
    blocks = []
    for number, cue in enumerate((cue for cue in film.cues if cue.beat.caption.plain), 1):
        start, end = (_timestamp(time, point) for time in film.span(cue))
        blocks.append(f"{number}\n{start} --> {end}\n{as_text(cue.beat.caption.plain)}\n\n")
    return header + "".join(blocks)


def _timestamp(time: float, point: str) -> str:
    seconds, thousandths = divmod(round(time * 1000), 1000)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}{point}{thousandths:03}"


def _for_vtt(caption: str) -> str:
    return html.escape(caption, quote=False)


def _for_srt(caption: str) -> str:
    """SRT has no escapes, so an invisible character breaks up what looks like a tag, an entity or a time line.

    Some players hide whatever stands in braces, so those become their full-width twins.
    """
    broken = re.sub(r"<(?=\S)|&(?=#?\w+;)|--(?=>)|\\", lambda found: found[0] + WORD_JOINER, caption)
    return broken.replace("{", "｛").replace("}", "｝")
