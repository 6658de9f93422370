"""A .gif."""

from pathlib import Path

from linclass.production import Footage
from linclass.video.gif import join_gif


def write(footage: Footage, path: Path) -> None:
    join_gif(footage.clips, path, footage.recipe.size, footage.recipe.look.theme)
