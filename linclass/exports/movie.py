"""An .mp4 or a .webm."""

from pathlib import Path

from linclass.production import Footage
from linclass.video.join import join


def write(footage: Footage, path: Path) -> None:
    join(footage.clips, path, footage.film, footage.speech)
