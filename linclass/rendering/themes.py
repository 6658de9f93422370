"""A lecturer's own colours, from a theme file or a plan."""

import os
import re
from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from linclass.toml_files import check_keys, nearest, read_toml
from linclass_core import InputError
from linclass_core.options import require
from linclass_scenes.views.theme import THEMES, Theme, contrast, mixed

SURFACES = {"panel": 0.045, "shade": 0.02, "grid": 0.13}
"""How far each lies from the background towards the text, where only the background is given."""
LEGIBLE = 3.0
"""WCAG 2's least contrast for large text and for graphics."""


def theme_file(value: object) -> Path | None:
    """The file that a value of --theme names. A built-in name wins over a file."""
    return Path(value) if isinstance(value, str | os.PathLike) and value not in THEMES else None


def read_theme(value: object) -> Theme:
    """From a built-in name, the path of a file of colours, or a `Theme`."""
    if isinstance(value, Theme):
        return recoloured(value, asdict(value))
    if isinstance(value, str) and value in THEMES:
        return THEMES[value]
    path = theme_file(value)
    if path is None or not os.path.lexists(path):
        choices = f"{', '.join(THEMES)} or a file of colours"
        raise InputError(
            f"--theme must be {choices}, and there is no file {str(value)!r}.{nearest(str(value), THEMES)}"
        )
    table = read_toml(path, "theme")
    try:
        return _from_table(table)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _from_table(table: dict[str, Any]) -> Theme:
    """The colours may stand under [colours], so that they can be copied from a plan."""
    check_keys(table, ["theme", "colours", *asdict(THEMES["dark"])])
    base, colours = table.pop("theme", None), table.pop("colours", {})
    if base is not None and not (isinstance(base, str) and base in THEMES):
        raise InputError(f"theme must be one of {', '.join(THEMES)}, not {base!r}.{nearest(str(base), THEMES)}")
    if not isinstance(colours, dict):
        raise InputError("colours must be a table, written [colours].")
    require(base or table or colours, "theme", 'names a file that sets no colour, such as first = "#003d7c"')
    return recoloured(THEMES[base] if base else None, table | colours)


def recoloured(base: Theme | None, colours: Mapping[str, object]) -> Theme:
    """Without a base, the other colours are those of the built-in theme that suits the background."""
    check_keys(colours, asdict(THEMES["dark"]))
    own = {name: _hex(name, value) for name, value in colours.items()}
    if base is None:
        base = THEMES["dark" if replace(THEMES["dark"], **own).is_dark else "light"]
    if "background" in own:
        text = own.get("text", base.text)
        own = {name: mixed(own["background"], text, share) for name, share in SURFACES.items()} | own
    return replace(base, **own)


def _hex(name: str, value: object) -> str:
    from PIL import ImageColor

    text = str(value).strip()
    try:
        red, green, blue = ImageColor.getrgb(f"#{text}" if re.fullmatch("[0-9a-fA-F]{6}", text) else text)  # type: ignore[misc]
    except ValueError:
        red = green = blue = -1
    if not isinstance(value, str) or not all(0 <= level <= 255 for level in (red, green, blue)):
        raise InputError(f'{name} must be an opaque colour such as "#003d7c" or "navy", not {value!r:.60}.')
    return f"#{red:02x}{green:02x}{blue:02x}"


def hard_to_see(theme: Theme) -> str | None:
    """A note on the colours that a hall would not make out."""
    inks = ("text", "muted", "first", "second", "weights", "region", "mistake")
    faint = [name for name in inks if contrast(getattr(theme, name), theme.background) < LEGIBLE]
    if not faint:
        return None
    other = "light" if theme.is_dark else "dark"
    return f'Hard to see on the background {theme.background}: {", ".join(faint)}. Try theme = "{other}".'
