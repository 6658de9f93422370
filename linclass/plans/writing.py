"""A new plan: the choices that were given, and an empty table for every beat with its caption as a comment."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from linclass import solving
from linclass.output import write_new
from linclass.plans.format import FILE_KEYS, FORMAT, LOOK_KEYS, OPTION_KEYS, Plan, read_part
from linclass.plans.preparing import Preparation
from linclass.rendering.look import Look
from linclass.results import Observer
from linclass.subjects import check_quiz, check_show, lecture_data, lecture_parts, takes_steps
from linclass_core import BUILTIN, InputError, MultiDataset
from linclass_core.options import require
from linclass_scenes.stories.lecture import chapter
from linclass_scenes.stories.topics import PARTS, TOPICS
from linclass_scenes.timeline.beat import Beat
from linclass_scenes.views.theme import THEMES
from linclass_scenes.words.text import printable

Table = dict[str, Any]


def write_plan(topic: str, output: Path, options: Table, observer: Observer) -> None:
    """`options` hold the data and its labels too."""
    if output.suffix.lower() != ".toml":
        raise InputError(f"A plan is a TOML file, so -o must end in .toml, not {output.name!r}.")
    if os.path.lexists(output):
        raise InputError(f"{output} is already there, and a plan is never replaced; give -o another name.")
    look = Look(**solving.take(dict(options), (*LOOK_KEYS, "show", "quiz")))
    # Reading it as any other command would gives the same notes and errors.
    parts = _lecture(options, look, observer) if topic == "lecture" else [{"topic": topic}]
    folder = output.parent
    top = {key: _stored(key, value, folder) for key, value in solving.take(options, LOOK_KEYS).items()}
    top |= {key: getattr(look.byline, key) for key in ("title", "author") if key in top}
    show, _ = options.pop("show", None), options.pop("quiz", None)
    own = {key: _stored(key, value, folder) for key, value in solving.take(options, OPTION_KEYS).items()}
    solving.refuse(options, "does not apply to a plan")
    check_quiz([part["topic"] for part in parts], look.quiz)
    check_show([part["topic"] for part in parts], look.shown, None, observer)
    for part in parts:
        usual = {} if "weights" in own else {"data": TOPICS[part["topic"]].data}
        part |= (usual | part | own) if "fallback" not in part else own
        if show is not None and takes_steps(part["topic"]):
            part["show"] = _stored("show", show, folder)
    has_cards = topic == "lecture"
    plan = Plan(folder, top, {}, has_cards, look.quiz, tuple(map(read_part, parts)), {})
    job = Preparation(plan, Observer() if has_cards else observer).job(look, ".toml", names_places=False)
    assert job.lesson
    top |= {"quiz": True} if look.quiz else {}
    top |= {"cards": True} if has_cards and len(parts) == 1 else {}
    names = [each.name for each in job.lesson.chapters]
    write_new(output, "\n".join(_lines(top, dict(zip(names, parts, strict=True)), job.story(), look, output)) + "\n")


def _lecture(options: Table, look: Look, observer: Observer) -> list[Table]:
    """Each part with its built-in set: as its data, or as its fallback where the user's data cannot show it."""
    chosen = lecture_parts(options.pop("parts", None))
    rest = {key: value for key, value in options.items() if key not in (*LOOK_KEYS, "show", "quiz")}
    _stored("data", rest.get("data", ""), Path())
    loaded = lecture_data(rest.pop("data", None), rest.pop("labels", None), rest, observer)
    parts: list[Table] = []
    for name in chosen:
        used = chapter(name, loaded.dataset if loaded else None, look.script)
        parts.append({"topic": PARTS[name].topic, "fallback" if used.notice else "data": PARTS[name].data})
        if loaded and isinstance(loaded.dataset, MultiDataset) and name != "classes":
            parts[-1]["against_rest"] = True
    return parts


def _stored(key: str, value: Any, folder: Path) -> Any:
    """A value as TOML can hold it. Files are named from the plan's folder."""
    if key in (*FILE_KEYS, "logo", "theme"):
        names = list(value) if isinstance(value, list | tuple) else [value]
        is_named = all(isinstance(name, str | os.PathLike) and os.fspath(name) != "-" for name in names)
        if not is_named:
            raise InputError(f"A plan names its {key} and holds no copy, so that must be in a file.")
        stored = [_file(key, os.fspath(name), folder) for name in names]
        return stored[0] if len(stored) == 1 else stored
    if isinstance(value, np.ndarray | np.generic):
        return _stored(key, value.tolist(), folder)
    if isinstance(value, list | tuple | range | set):
        return [_stored(key, item, folder) for item in value]
    require(isinstance(value, str | int | float), key, f"cannot be written in a plan as {value!r:.40}")
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 1e15 else value


def _file(key: str, name: str, folder: Path) -> str:
    is_built_in = (name in BUILTIN or name.startswith("exercise:")) and not Path(name).is_file()
    if name in THEMES if key == "theme" else is_built_in:
        return name
    require(name == printable(name), key, "names a file whose name a plan cannot hold; rename it")
    # Links among the folders are followed, since ".." in a plan will follow them too.
    path, home = Path(name).parent.resolve() / Path(name).name, folder.resolve()
    relative = Path(os.path.relpath(path, home)) if path.drive == home.drive else path
    return f"./{relative}" if str(relative) in (*BUILTIN, *THEMES) else relative.as_posix()


def _lines(top: Table, parts: Mapping[str, Table], beats: Sequence[Beat], look: Look, output: Path) -> Iterator[str]:
    def comment(key: str, **values: object) -> str:
        return f"# {look.script(f'plan.{key}', **values).plain}"

    def tables(part: str) -> Iterator[str]:
        for beat in beats:
            owner, _, name = beat.name.rpartition("/")
            if owner == part:
                key = name if name.isalpha() else _toml(name)
                yield from ("", f"[{'part.' if part else ''}beats.{key}]", f"# {beat.caption.plain}")

    yield comment("play", name=output.name)
    yield from (comment("edit"), comment("formulas"), "", f"format = {FORMAT}")
    for key in dict.fromkeys((*LOOK_KEYS, *top)):
        example = {"logo": "logo.png", "lang": look.lang, "book": look.book, "theme": "light"}.get(key, "")
        yield f"{key} = {_toml(top[key])}" if key in top else f"# {key} = {_toml(example)}"
    yield from ("", "# [colours]", f"# first = {_toml(look.colours.first)}", f"# second = {_toml(look.colours.second)}")
    yield from tables("")
    for name, part in parts.items():
        yield from ("", "", "[[part]]")
        yield from (f"{key} = {_toml(value)}" for key, value in part.items())
        yield from tables(name)


def _toml(value: object) -> str:
    """JSON's strings, numbers and lists are TOML's too, but for the one control character that JSON lets pass."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
