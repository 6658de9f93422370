"""What a plan may hold. A plan is stored data, so keys may be added here but never changed or taken away."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from linclass import preparation, sources
from linclass.toml_files import check_keys, nearest, read_toml
from linclass.typed_lists import typed_names, typed_numbers
from linclass_core import METHODS, InputError
from linclass_core.methods import MACHINES
from linclass_core.options import one_of, require, switch
from linclass_scenes.drawing.lettering import fits
from linclass_scenes.drawing.typeset import check_glyphs
from linclass_scenes.stories.topics import TOPICS
from linclass_scenes.timeline.edits import Edit
from linclass_scenes.views.marks import Note
from linclass_scenes.views.shot import caption_note
from linclass_scenes.words.text import Text, Tone
from linclass_scenes.words.typed_caption import read_caption

FORMAT = 1
MOST_PARTS = 20
MOST_CAPTIONS = 20
LONGEST_HOLD = 600

LOOK_KEYS = ("title", "author", "logo", "lang", "book", "theme")
TOP_KEYS = ("format", *LOOK_KEYS, "colours", "cards", "quiz", "part", "beats")
DATA_KEYS = ("data", "labels", *sources.OPTIONS)
FILE_KEYS = ("data", "labels", "test", "test_labels")
_SOLVERS: tuple[Any, ...] = (*METHODS.values(), *MACHINES.values(), *TOPICS.values())
_RUN_KEYS = dict.fromkeys(
    name for each in _SOLVERS for name in each.options.names() if name not in each.options.unlisted
)
PART_KEYS = ("topic", "title", "summary", "against_rest", "fallback", "show", "quiz", "beats")
OPTION_KEYS = (*DATA_KEYS, *preparation.OPTIONS, "scheme", *_RUN_KEYS)
BEAT_KEYS = ("caption", "skip", "hold")
RENDER_KEYS = ("quality", "fps", "duration", "captions", "subtitles", "voice", "step", "beat", "panel", "workers")
_SWITCHES = {"header", "transpose", "standardize", "bias", "no_bias"}
_SWITCHES |= {field.name for each in _SOLVERS for field in fields(each.options) if isinstance(field.default, bool)}
_NUMBER_LISTS = {"picks": int, **dict.fromkeys(("start", "targets", "priors", "weights", "predict"), float)}


@dataclass(frozen=True)
class Part:
    topic: str
    options: Mapping[str, Any]
    """As the Python API takes them, with `data`, but with files still named as the plan has them."""
    title: Text | None
    summary: Text | None
    against_rest: bool
    fallback: object
    show: object
    quiz: bool | None
    edits: Mapping[str, Edit]


@dataclass(frozen=True)
class Plan:
    folder: Path
    """Files are named from here."""
    look: Mapping[str, Any]
    colours: Mapping[str, Any]
    has_cards: bool
    quiz: bool
    parts: tuple[Part, ...]
    edits: Mapping[str, Edit]
    """Of the beats that are in no part."""


@contextmanager
def place(where: str) -> Iterator[None]:
    """Errors say where in the plan they arose, and name its keys where they would name options."""
    try:
        yield
    except InputError as error:
        keys = "|".join(key.replace("_", "[-_]") for key in (*TOP_KEYS, *PART_KEYS, *OPTION_KEYS, *BEAT_KEYS))
        message = re.sub(rf"(?<!\S)--({keys})(?![\w-])", lambda found: found[1].replace("-", "_"), str(error))
        if choice := re.search(r"must be one of (.+), not '(.*)'\.$", message):
            message += nearest(choice[2], choice[1].split(", "))
        raise InputError(f"{where}: {message}") from None


def part_place(number: int, topic: object) -> str:
    return f"part {number} ({topic})" if isinstance(topic, str) and topic in TOPICS else f"part {number}"


def read_plan(path: Path) -> Plan:
    table = read_toml(path, "plan")
    with place(str(path)):
        version = table.get("format", FORMAT)
        require(type(version) is int and version > 0, "format", f"must be {FORMAT}, not {version!r:.40}")
        require(version <= FORMAT, "format", f"is {version}, which needs a later release of linclass than this one")
        _check_keys(table, TOP_KEYS)
        tables = table.get("part")
        is_list = isinstance(tables, list) and tables and all(isinstance(each, dict) for each in tables)
        require(is_list, "part", "is needed once or more, each time as [[part]], with two pairs of brackets")
        assert tables
        require(len(tables) <= MOST_PARTS, "part", f"may stand up to {MOST_PARTS} times, not {len(tables):,}")
        parts = []
        for number, each in enumerate(tables, 1):
            with place(part_place(number, each.get("topic"))):
                parts.append(read_part(each))
        colours = _table("colours", table.get("colours", {}))
        for key in set(colours) & set(TOP_KEYS):
            raise InputError(f"{key} stands under [colours]; move it up, above every table.")
        return Plan(
            folder=path.parent,
            look={key: _text(key, table[key]) for key in LOOK_KEYS if key in table},
            colours=colours,
            has_cards=switch("cards", table.get("cards", len(parts) > 1)),
            quiz=switch("quiz", table.get("quiz", False)),
            parts=tuple(parts),
            edits=_edits(table.get("beats", {})),
        )


def read_part(given: Mapping[str, Any]) -> Part:
    table = {key.replace("-", "_"): value for key, value in given.items()}
    if len(table) < len(given):
        raise InputError("A key stands twice, once with a hyphen and once with an underscore.")
    _check_keys(table, (*PART_KEYS, *OPTION_KEYS))
    require("topic" in table, "topic", f"is missing; give one of {', '.join(TOPICS)}")
    return Part(
        topic=one_of("topic", table["topic"], TOPICS),
        options={key: _option(key, value) for key, value in table.items() if key in OPTION_KEYS},
        title=_words("title", table["title"], room=560) if "title" in table else None,
        summary=_words("summary", table["summary"], room=1050) if "summary" in table else None,
        against_rest=switch("against_rest", table.get("against_rest", False)),
        fallback=table.get("fallback"),
        show=table.get("show"),
        quiz=switch("quiz", table["quiz"]) if "quiz" in table else None,
        edits=_edits(table.get("beats", {})),
    )


def _check_keys(table: Mapping[str, Any], known: Collection[str]) -> None:
    """In TOML a key belongs to the last heading above it, so the commonest slip is a right key in the wrong place."""
    homes = {
        "at the top of the plan, above every table": TOP_KEYS,
        "just under its [[part]], above that part's beats": (*PART_KEYS, *OPTION_KEYS),
        "under a beat's heading, such as [part.beats.question]": BEAT_KEYS,
        "under [colours]": [tone.name.lower() for tone in Tone if tone != Tone.WEIGHTS],
        "on the command line of linclass render": RENDER_KEYS,
    }
    for key, value in table.items():
        for home, keys in homes.items():
            if key not in known and key.replace("-", "_") in keys and not isinstance(value, dict):
                raise InputError(f"The key {key!r} belongs {home}.")
    check_keys(table, known)


def _table(key: str, value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"{key} must be a table, with a heading in one pair of brackets, not {value!r:.40}.")
    return value


def _text(key: str, value: object) -> str:
    require(isinstance(value, str), key, f"takes text in quotes, not {value!r:.40}")
    return str(value)


def _option(key: str, value: Any, depth: int = 0) -> Any:
    """A list may be TOML's own, or text as on the command line."""
    if isinstance(value, list) and value and depth < (2 if key in ("weights", "predict") else 1):
        return [_option(key, item, depth + 1) for item in value]
    require(isinstance(value, str | int | float), key, f"takes text, a number or a list of those, not {value!r:.40}")
    require(not isinstance(value, bool) or key in _SWITCHES, key, "takes a value, not true or false")
    if key in FILE_KEYS:
        return _text(key, value)
    if isinstance(value, str) and key in _NUMBER_LISTS and value != "random":
        try:
            return typed_numbers(value, _NUMBER_LISTS[key])
        except ValueError:
            raise InputError(f"{key} takes numbers, not {value!r:.40}.") from None
    return typed_names(str(value)) if key in ("classes", "features") and not depth else value


def _edits(tables: object) -> dict[str, Edit]:
    """Those that change something."""
    edits = {}
    for name, table in _table("beats", tables).items():
        with place(f"beat {name!r:.60}"):
            require("/" not in name, "beats", "of a part stand under that part, as [part.beats.question]")
            edits[name] = _edit(_table("A beat", table))
    return {name: edit for name, edit in edits.items() if edit != Edit()}


def _edit(table: Mapping[str, Any]) -> Edit:
    _check_keys(table, BEAT_KEYS)
    hold, captions = table.get("hold", 0), table.get("caption", [])
    is_seconds = type(hold) in (int, float) and 0 <= hold <= LONGEST_HOLD
    require(is_seconds, "hold", f"takes seconds from 0 to {LONGEST_HOLD}, not {hold!r:.40}")
    captions = captions if isinstance(captions, list) else [captions]
    require(len(captions) <= MOST_CAPTIONS, "caption", f"takes up to {MOST_CAPTIONS} sentences")
    return Edit(tuple(map(_caption, captions)), switch("skip", table.get("skip", False)), float(hold))


def _caption(typed: object) -> Text:
    text = _typeset("caption", typed)
    advice = 'shorten it, or give several that follow each other, as caption = ["First.", "Second."]'
    require(fits(caption_note(text)), "caption", f"does not fit in two lines; {advice}")
    return text


def _words(key: str, typed: object, room: float) -> Text:
    text = _typeset(key, typed)
    require(text.plain, key, "is empty")
    require(fits(Note(text, room=room)), key, "is too long for its place in the summary; shorten it")
    return text


def _typeset(key: str, typed: object) -> Text:
    source = _text(key, typed)
    with place(key):
        text = read_caption(source)
        check_glyphs(source)
    return text
