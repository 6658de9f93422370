"""A .png or an .svg: the one clip is the picture."""

from pathlib import Path

from linclass.production import Footage


def write(footage: Footage, path: Path) -> None:
    footage.clips[0].replace(path)
